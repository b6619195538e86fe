//! Markdown, written out as the text that a reader of the rendered page would see.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::{Failure, Outline, html, raised::raised};

pub(super) fn read(source: &str) -> Result<Outline, Failure> {
    let (front_matter, body) = source.split_at(front_matter_length(source));
    let mut outline = render(body, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH)?;
    if let Some(title) = front_matter
        .lines()
        .find_map(|line| line.strip_prefix("title:"))
    {
        outline.set_title(title.trim().trim_matches(['"', '\'']));
    }
    Ok(outline)
}

/// Reads what was HTML, whose tildes are text.
pub(super) fn read_converted(source: &str) -> Result<Outline, Failure> {
    render(source, Options::ENABLE_TABLES)
}

/// Only the top of a file counts. The parser would take any text between two rules.
fn front_matter_length(source: &str) -> usize {
    if !source.trim_start().starts_with("---") {
        return 0;
    }
    let parser = Parser::new_ext(source, Options::ENABLE_YAML_STYLE_METADATA_BLOCKS);
    match parser.into_offset_iter().next() {
        Some((Event::Start(Tag::MetadataBlock(_)), range)) => range.end,
        _ => 0,
    }
}

fn render(source: &str, options: Options) -> Result<Outline, Failure> {
    let mut page = Page::default();
    for (event, range) in Parser::new_ext(source, options).into_offset_iter() {
        match event {
            // One tilde more often means "about" or "to".
            Event::Start(Tag::Strikethrough) | Event::End(TagEnd::Strikethrough)
                if !source[range.start..].starts_with("~~") =>
            {
                page.block.push('~')
            }
            Event::Start(Tag::Strikethrough) => page.inline_tag("<del>"),
            Event::End(TagEnd::Strikethrough) => page.inline_tag("</del>"),
            Event::Start(tag) => page.open(tag),
            Event::End(tag) => page.close(tag)?,
            Event::Text(text) | Event::Code(text) | Event::Html(text) => page.block.push_str(&text),
            Event::SoftBreak | Event::HardBreak => page.block.push(' '),
            Event::InlineHtml(tag) => page.inline_tag(&tag.to_ascii_lowercase()),
            _ => {}
        }
    }
    let mut outline = page.outline;
    if let Some(first) = outline
        .blocks
        .first()
        .filter(|block| block.level == Some(1))
    {
        outline.set_title(&first.text.clone());
    }
    Ok(outline)
}

#[derive(Default)]
struct Page {
    outline: Outline,
    block: String,
    /// The next number of each open list; none for bullets.
    lists: Vec<Option<u64>>,
    link: Option<String>,
    /// Where in the block each open superscript or struck text starts.
    spans: Vec<usize>,
}

impl Page {
    fn inline_tag(&mut self, tag: &str) {
        let mut words = tag.split(|c: char| !c.is_ascii_alphanumeric());
        let name = words.find(|word| !word.is_empty()).unwrap_or_default();
        if name == "br" {
            self.block.push(' ');
        }
        if name != "sup" && !html::STRUCK.contains(&name) {
            return;
        }
        if !tag.starts_with("</") {
            self.spans.push(self.block.len());
        } else if let Some(start) = self.spans.pop() {
            let inside = self.block.split_off(start);
            if name == "sup" {
                self.block.push_str(&raised(&inside));
            }
        }
    }

    fn open(&mut self, tag: Tag) {
        match tag {
            Tag::List(first) => {
                self.end_block(None);
                self.lists.push(first);
            }
            Tag::Item => match self.lists.last_mut() {
                Some(Some(number)) => {
                    self.block.push_str(&format!("{number}. "));
                    *number += 1;
                }
                _ => self.block.push_str("- "),
            },
            Tag::CodeBlock(_) | Tag::HtmlBlock | Tag::Heading { .. } | Tag::Table(_) => {
                self.end_block(None)
            }
            Tag::TableCell if !self.block.is_empty() => self.block.push_str(" | "),
            // An address is worth keeping only if it works outside the page.
            Tag::Link { dest_url, .. } if dest_url.starts_with("http") => {
                self.link = Some(dest_url.into_string())
            }
            _ => {}
        }
    }

    fn close(&mut self, tag: TagEnd) -> Result<(), Failure> {
        match tag {
            TagEnd::Heading(level) => self.end_block(Some(level as u8)),
            TagEnd::Paragraph | TagEnd::Item | TagEnd::TableHead | TagEnd::TableRow => {
                self.end_block(None)
            }
            TagEnd::CodeBlock => self.outline.push(None, &std::mem::take(&mut self.block)),
            TagEnd::HtmlBlock => {
                let inner = html::read(&std::mem::take(&mut self.block))?;
                self.outline.blocks.extend(inner.blocks);
            }
            TagEnd::List(_) => drop(self.lists.pop()),
            TagEnd::Link => {
                if let Some(address) = self
                    .link
                    .take()
                    .filter(|address| !self.block.ends_with(address))
                {
                    self.block.push_str(&format!(" ({address})"));
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn end_block(&mut self, level: Option<u8>) {
        self.spans.clear();
        self.outline
            .push_flowing(level, &std::mem::take(&mut self.block));
    }
}
