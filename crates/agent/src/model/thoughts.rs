//! The `<think>` block that some models open a reply with, which is not for the user.

const OPEN: &str = "<think>";
const CLOSE: &str = "</think>";
/// A reply that opens with more blank space than this has no such block.
const MOST_HELD_BYTES: usize = 64;

/// Where a reply stands, as its pieces come. A tag may be cut anywhere.
#[derive(Debug)]
pub(super) enum Thoughts {
    /// What has come so far may yet turn out to be the opening tag.
    Undecided(String),
    /// The last bytes seen, which may begin the closing tag.
    Inside(String),
    JustClosed,
    Over,
}

impl Default for Thoughts {
    fn default() -> Self {
        Self::Undecided(String::new())
    }
}

impl Thoughts {
    /// Adds to `text` what the user may see of the next piece.
    pub fn sift(&mut self, piece: &str, text: &mut String) {
        match std::mem::replace(self, Self::Over) {
            Self::Undecided(held) => {
                let held = held + piece;
                if let Some(rest) = held.trim_start().strip_prefix(OPEN) {
                    *self = Self::Inside(String::new());
                    self.sift(rest, text);
                } else if held.len() < MOST_HELD_BYTES && OPEN.starts_with(held.trim_start()) {
                    *self = Self::Undecided(held);
                } else {
                    text.push_str(&held);
                }
            }
            Self::Inside(tail) => {
                let seen = tail + piece;
                if let Some((_, rest)) = seen.split_once(CLOSE) {
                    *self = Self::JustClosed;
                    self.sift(rest, text);
                } else {
                    let kept = seen.floor_char_boundary(seen.len().saturating_sub(CLOSE.len()));
                    *self = Self::Inside(seen[kept..].into());
                }
            }
            Self::JustClosed if piece.trim_start().is_empty() => *self = Self::JustClosed,
            Self::JustClosed => text.push_str(piece.trim_start()),
            Self::Over => text.push_str(piece),
        }
    }

    /// The reply has ended: what was held back was no tag.
    pub fn end(&mut self, text: &mut String) {
        if let Self::Undecided(held) = std::mem::replace(self, Self::Over) {
            text.push_str(&held);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_opening_block_is_left_out_wherever_the_reply_is_cut() {
        for (reply, shown) in [
            ("\n<think>déjà <b></think>\n\nÀ 9 h.", "À 9 h."),
            ("<think>never closed", ""),
            (" <thing> is a tag", " <thing> is a tag"),
            ("Write <think>x</think>", "Write <think>x</think>"),
            ("<th", "<th"),
        ] {
            let letters: Vec<char> = reply.chars().collect();
            for size in 1..=letters.len() {
                let (mut thoughts, mut text) = (Thoughts::default(), String::new());
                for piece in letters.chunks(size) {
                    thoughts.sift(&String::from_iter(piece), &mut text);
                }
                thoughts.end(&mut text);
                assert_eq!(text, shown, "{reply:?} in pieces of {size}");
            }
        }
    }
}
