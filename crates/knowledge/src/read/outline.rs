//! The one shape that every reader produces.

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

/// A document's text, in reading order.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Outline {
    /// The title that the file gives itself.
    pub title: Option<String>,
    pub blocks: Vec<Block>,
}

/// A heading, a paragraph, a list item, a table row or a piece of code.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Block {
    /// For a heading, its depth from 1.
    pub level: Option<u8>,
    pub text: String,
}

impl Outline {
    /// Adds a block whose line breaks and runs of spaces mean nothing.
    pub fn push_flowing(&mut self, level: Option<u8>, text: &str) {
        self.push(level, &one_line(text));
    }

    /// Adds a block, unless it is blank.
    pub fn push(&mut self, level: Option<u8>, text: &str) {
        let text = clean(text);
        if !text.is_empty() {
            self.blocks.push(Block { level, text });
        }
    }

    pub fn set_title(&mut self, title: &str) {
        let title: String = clean(&one_line(title)).chars().take(200).collect();
        self.title = Some(title).filter(|title| !title.is_empty());
    }

    pub fn bytes(&self) -> usize {
        self.blocks.iter().map(|block| block.text.len()).sum()
    }
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Removes what word processors leave in a text and no reader sees.
fn clean(text: &str) -> String {
    let mut cleaned = String::with_capacity(text.len());
    for character in text.nfc() {
        match character {
            '\n' => {
                cleaned.truncate(cleaned.trim_end_matches([' ', '\t']).len());
                cleaned.push('\n');
            }
            '\t' => cleaned.push('\t'),
            '\u{ad}' | '\u{200b}' | '\u{2060}' | '\u{feff}' => {}
            // Ligatures, such as "ﬁ".
            '\u{fb00}'..='\u{fb06}' => cleaned.extend(character.nfkc()),
            _ if character.is_whitespace() => cleaned.push(' '),
            _ if character.is_control() => {}
            _ => cleaned.push(character),
        }
    }
    cleaned.trim().to_owned()
}
