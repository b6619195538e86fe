//! Markdown, written out as the text that a reader of the rendered page would see.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::{Failure, Outline, html};

pub(super) fn read(source: &str) -> Result<Outline, Failure> {
    let options = Options::ENABLE_TABLES | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    let mut page = Page::default();
    for event in Parser::new_ext(source, options) {
        match event {
            Event::Start(tag) => page.open(tag),
            Event::End(tag) => page.close(tag)?,
            Event::Text(text) | Event::Code(text) | Event::Html(text) => page.block.push_str(&text),
            Event::SoftBreak | Event::HardBreak => page.block.push(' '),
            Event::InlineHtml(tag) if tag.starts_with("<br") => page.block.push(' '),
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
}

impl Page {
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
            TagEnd::CodeBlock | TagEnd::MetadataBlock(_) => {
                self.outline.push(None, &std::mem::take(&mut self.block))
            }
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
        self.outline
            .push_flowing(level, &std::mem::take(&mut self.block));
    }
}
