//! HTML, by way of Markdown.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use htmd::element_handler::Handlers;
use htmd::node::Node;
use htmd::options::{NestingDepthLimit, Options};
use htmd::{Element, HtmlToMarkdown};

use super::{Cause, Failure, Outline, markdown, raised::raised};

const MAX_DEPTH: usize = 256;
/// Elements that hold nothing of the page's own text. Word writes its settings in `xml`.
const SKIPPED: [&str; 11] = [
    "script", "style", "noscript", "template", "svg", "img", "iframe", "nav", "select", "xml", "hr",
];
pub(super) const STRUCK: [&str; 3] = ["del", "s", "strike"];

pub(super) fn read(source: &str) -> Result<Outline, Failure> {
    let tree = HtmlToMarkdown::new()
        .html_to_tree(source)
        .map_err(|error| Failure::corrupt("HTML", error))?;
    // The converter takes handlers by tag, and any tag may be hidden.
    let mut withdrawn_tags = BTreeSet::from(STRUCK.map(str::to_owned));
    tree.root().find(|node| {
        if is_withdrawn(node) {
            withdrawn_tags.extend(node.tag_name().map(str::to_owned));
        }
        false
    });
    let title = Arc::new(OnceLock::new());
    let found = Arc::clone(&title);
    let converter = HtmlToMarkdown::builder()
        .options(Options {
            nesting_depth_limit: NestingDepthLimit::Error(MAX_DEPTH),
            bare_pre_as_code_block: true,
            ..Options::default()
        })
        .skip_tags(SKIPPED.to_vec())
        .add_handler(
            vec!["title"],
            move |handlers: &dyn Handlers, element: &Element| {
                found.get_or_init(|| inside(handlers, element));
                None
            },
        )
        // Emphasis that starts or ends inside a word would leave its asterisks behind.
        .add_handler(
            vec!["b", "strong", "i", "em"],
            |handlers: &dyn Handlers, element: &Element| Some(inside(handlers, element).into()),
        )
        // A Markdown table needs a header and even rows, which tables on pages seldom have.
        // The converter would trim an ordinary space after the bar.
        .add_handler(
            vec!["td", "th"],
            |handlers: &dyn Handlers, element: &Element| {
                Some(format!("{} |\u{a0}", inside(handlers, element).trim()).into())
            },
        )
        .add_handler(
            vec!["table", "thead", "tbody", "tr"],
            |handlers: &dyn Handlers, element: &Element| {
                let cells = inside(handlers, element);
                Some(format!("\n\n{}\n\n", cells.trim_matches([' ', '\u{a0}', '|', '\n'])).into())
            },
        )
        .add_handler(vec!["sup"], |handlers: &dyn Handlers, element: &Element| {
            Some(
                raised(
                    &inside(handlers, element)
                        .replace("\\-", "-")
                        .replace("\\+", "+"),
                )
                .into(),
            )
        })
        .add_handler(
            withdrawn_tags.iter().map(String::as_str).collect(),
            |handlers: &dyn Handlers, element: &Element| match is_withdrawn(element.node) {
                true => None,
                false => handlers.fallback(element),
            },
        )
        .build();
    let converted = converter.convert(&tree).map_err(|_| {
        Failure::new(
            Cause::TooComplex,
            format!("The page nests its elements more than {MAX_DEPTH} deep."),
        )
    })?;
    let mut outline = markdown::read_converted(&converted)?;
    if let Some(title) = title.get()
        && let Some(block) = markdown::read_converted(title)?.blocks.first()
    {
        outline.set_title(&block.text);
    }
    Ok(outline)
}

/// Whether an element is hidden or struck out. A page that its script reveals is not.
fn is_withdrawn(node: &Node) -> bool {
    let Some(tag) = node
        .tag_name()
        .filter(|tag| !["html", "body"].contains(tag))
    else {
        return false;
    };
    let attributes = node.attrs();
    let style = attributes.get("style").unwrap_or_default();
    let style = style.to_ascii_lowercase().replace(char::is_whitespace, "");
    STRUCK.contains(&tag)
        || attributes
            .get("hidden")
            .is_some_and(|how| how != "until-found")
        || ["display:none", "visibility:hidden", "line-through"]
            .iter()
            .any(|rule| style.contains(rule))
}

fn inside(handlers: &dyn Handlers, element: &Element) -> String {
    handlers
        .walk_children(element.node, element.context)
        .content
}
