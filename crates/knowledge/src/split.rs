//! Cuts an outline into passages that fit an embedding model's window.
//!
//! Cuts fall at headings, then between blocks, then between sentences. Where they fall depends
//! only on nearby text, so an edit leaves most of a document's passages as they were.

use text_splitter::{ChunkConfig, ChunkSizer, TextSplitter};
use turnout_embed::Encoder;
use unicode_segmentation::UnicodeSegmentation;

use crate::read::Outline;

/// Bounds the passages whose tokens say little of their length: a tokenizer may count a whole
/// base64 blob as one unknown word.
const MAX_BYTES_PER_TOKEN: usize = 12;
const MAX_HEADING_CHARS: usize = 120;

/// One passage, before it has a vector.
#[derive(Debug, PartialEq, sea_orm::FromQueryResult)]
pub(crate) struct Piece {
    /// The headings above it, outermost first, joined by " > ".
    pub heading: String,
    pub text: String,
    /// What the model reads before the text: the title and the headings, as far as they fit.
    pub context: String,
}

impl Piece {
    /// What the model reads.
    pub fn input(&self) -> String {
        format!("{}\n{}", self.context, self.text)
    }
}

pub(crate) fn split_for(encoder: &Encoder, outline: &Outline, title: Option<&str>) -> Vec<Piece> {
    // The tokens that open and close a text come once a passage, not once a sentence.
    let frame = encoder.count_tokens("");
    split(outline, title, encoder.window() - frame, &|text| {
        encoder.count_tokens(text) - frame
    })
}

/// Splits with `count`, a model's token count, for a model that reads `window` tokens.
pub(crate) fn split(
    outline: &Outline,
    title: Option<&str>,
    window: usize,
    count: &dyn Fn(&str) -> usize,
) -> Vec<Piece> {
    let sizer = Tokens(count);
    let mut pieces = Vec::new();
    for (headings, blocks) in sections(outline) {
        let heading = headings.join(" > ");
        let named = title.into_iter().chain(
            headings
                .iter()
                .copied()
                .filter(|heading| Some(*heading) != title),
        );
        let context = named.collect::<Vec<_>>().join(" > ");
        let context = cut(&context, window / 4, sizer)
            .first()
            .copied()
            .unwrap_or_default();
        let budget = window - sizer.size(context);
        pieces.extend(pack(&blocks, budget, sizer).into_iter().map(|text| Piece {
            heading: heading.clone(),
            text,
            context: context.to_owned(),
        }));
    }
    pieces
}

#[derive(Clone, Copy)]
struct Tokens<'a>(&'a dyn Fn(&str) -> usize);

impl ChunkSizer for Tokens<'_> {
    fn size(&self, text: &str) -> usize {
        self.0(text).max(text.len() / MAX_BYTES_PER_TOKEN)
    }
}

/// Each section's headings and blocks. A heading is also the first block of its section, and
/// one with nothing under it joins the next section.
fn sections(outline: &Outline) -> Vec<(Vec<&str>, Vec<&str>)> {
    let mut sections = Vec::new();
    let mut open: Vec<(u8, &str)> = Vec::new();
    let mut blocks = Vec::new();
    let mut has_body = false;
    let names = |open: &[(u8, _)]| open.iter().map(|(_, name)| *name).collect();
    for block in &outline.blocks {
        if let Some(level) = block.level {
            if has_body {
                sections.push((names(&open), std::mem::take(&mut blocks)));
            }
            open.retain(|(above, _)| *above < level);
            let end = block
                .text
                .char_indices()
                .nth(MAX_HEADING_CHARS)
                .map_or(block.text.len(), |(end, _)| end);
            open.push((level, &block.text[..end]));
        }
        has_body = block.level.is_none();
        blocks.push(block.text.as_str());
    }
    sections.push((names(&open), blocks));
    sections
}

/// A sentence, or part of an overlong one, with the space that follows it.
struct Unit<'a> {
    text: &'a str,
    tokens: usize,
    opens_block: bool,
}

/// Gathers short blocks, and shares out long ones evenly.
fn pack(blocks: &[&str], budget: usize, sizer: Tokens) -> Vec<String> {
    let mut passages = Vec::new();
    let mut group: Vec<Unit> = Vec::new();
    let mut held = 0;
    for block in blocks {
        let units = units(block, budget, sizer);
        let tokens = total(&units);
        if held >= budget / 2 || (held >= budget / 6 && held + tokens > budget) {
            share_out(&std::mem::take(&mut group), budget, &mut passages);
            held = 0;
        }
        group.extend(units);
        held += tokens;
    }
    share_out(&group, budget, &mut passages);
    passages
}

fn total(units: &[Unit]) -> usize {
    units.iter().map(|unit| unit.tokens).sum()
}

fn units<'a>(block: &'a str, budget: usize, sizer: Tokens) -> Vec<Unit<'a>> {
    let mut units = Vec::new();
    for sentence in block.split_sentence_bounds() {
        let tokens = sizer.size(sentence);
        if tokens <= budget {
            units.push(Unit {
                text: sentence,
                tokens,
                opens_block: false,
            });
        } else {
            let parts = cut(sentence, budget / 2, sizer).into_iter();
            units.extend(parts.map(|text| Unit {
                text,
                tokens: sizer.size(text),
                opens_block: false,
            }));
        }
    }
    if let Some(first) = units.first_mut() {
        first.opens_block = true;
    }
    units
}

/// Cuts between words where it can. Cutting by length first keeps the token counting linear.
fn cut<'a>(text: &'a str, tokens: usize, sizer: Tokens) -> Vec<&'a str> {
    let by_length =
        TextSplitter::new(ChunkConfig::new(tokens * MAX_BYTES_PER_TOKEN).with_trim(false));
    let by_tokens = TextSplitter::new(ChunkConfig::new(tokens).with_sizer(sizer).with_trim(false));
    by_length
        .chunks(text)
        .flat_map(|part| by_tokens.chunks(part))
        .collect()
}

fn share_out(units: &[Unit], budget: usize, passages: &mut Vec<String>) {
    let mut left = total(units);
    let mut units = units.iter().peekable();
    while units.peek().is_some() {
        let share = left.div_ceil(left.div_ceil(budget).max(1));
        let (mut text, mut held) = (String::new(), 0);
        while let Some(unit) = units.next_if(|unit| {
            held == 0 || (held + unit.tokens <= budget && held + unit.tokens / 2 <= share)
        }) {
            if unit.opens_block {
                text.push('\n');
            }
            text.push_str(unit.text);
            held += unit.tokens;
        }
        left -= held;
        if !text.trim().is_empty() {
            passages.push(text.trim().to_owned());
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::read::{Format, read};

    fn words(text: &str) -> usize {
        text.split_whitespace().count()
    }

    fn pieces(markdown: &str, window: usize) -> Vec<Piece> {
        split(
            &read(Format::Markdown, markdown.as_bytes()).unwrap(),
            Some("Guide"),
            window,
            &words,
        )
    }

    #[test]
    fn passages_follow_the_headings() {
        let pieces = pieces(
            "# Guide\n## Leave\nAsk first.\n### Sick\nCall us.\n## Pay\nMonthly.",
            40,
        );
        let found: Vec<_> = pieces
            .iter()
            .map(|piece| (&*piece.heading, &*piece.context, &*piece.text))
            .collect();
        assert_eq!(
            found,
            [
                ("Guide > Leave", "Guide > Leave", "Guide\nLeave\nAsk first."),
                (
                    "Guide > Leave > Sick",
                    "Guide > Leave > Sick",
                    "Sick\nCall us."
                ),
                ("Guide > Pay", "Guide > Pay", "Pay\nMonthly."),
            ]
        );
    }

    #[test]
    fn an_edit_leaves_the_other_passages_alone() {
        let body: String = (0..50)
            .map(|n| format!("{}Number {n}.\n\n", "Some more words. ".repeat(n % 9 + 1)))
            .collect();
        let before = pieces(&body, 40);
        let after = pieces(&format!("A new opening of seven words here.\n\n{body}"), 40);
        assert!(before.len() > 20);
        assert!(after.iter().filter(|piece| !before.contains(piece)).count() <= 3);
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(5), ..ProptestConfig::default() })]

        #[test]
        fn passages_fit_and_lose_nothing(text in "A([a-zé]{1,9}( | | | |\\. B|\n|\n\n)){0,300}", window in 16..80usize) {
            let pieces = pieces(&text, window);
            for piece in &pieces {
                prop_assert!(words(&piece.context) + words(&piece.text) <= window);
            }
            let kept: String = pieces.iter().flat_map(|piece| piece.text.split_whitespace()).collect();
            prop_assert_eq!(kept, text.split_whitespace().collect::<String>());
        }
    }
}
