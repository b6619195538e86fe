//! HTML, by way of Markdown.

use std::sync::{Arc, OnceLock};

use htmd::element_handler::Handlers;
use htmd::options::{NestingDepthLimit, Options};
use htmd::{Element, HtmlToMarkdown};

use super::{Cause, Failure, Outline, markdown};

const MAX_DEPTH: usize = 256;
/// Elements that hold nothing of the page's own text. Word writes its settings in `xml`.
const SKIPPED: [&str; 11] = [
    "script", "style", "noscript", "template", "svg", "img", "iframe", "nav", "select", "xml", "hr",
];

pub(super) fn read(source: &str) -> Result<Outline, Failure> {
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
        .build();
    let converted = converter.convert(source).map_err(|_| {
        Failure::new(
            Cause::TooComplex,
            format!("The page nests its elements more than {MAX_DEPTH} deep."),
        )
    })?;
    let mut outline = markdown::read(&converted)?;
    if let Some(title) = title.get()
        && let Some(block) = markdown::read(title)?.blocks.first()
    {
        outline.set_title(&block.text);
    }
    Ok(outline)
}

fn inside(handlers: &dyn Handlers, element: &Element) -> String {
    handlers
        .walk_children(element.node, element.context)
        .content
}
