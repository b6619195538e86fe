//! A request's canonical form, its tokens, and the courtesy around it.

mod courtesy;
mod cursor;
mod tokens;

use unicode_normalization::UnicodeNormalization;

pub(crate) use courtesy::Margins;
pub use courtesy::{is_plain_no, is_plain_yes};
pub(crate) use cursor::Cursor;
pub(crate) use tokens::{Class, Gap, Key, Text};

/// NFC, with single plain spaces and plain apostrophes. Case and accents stay as typed.
pub fn canonical(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    let mut push = |c: char| match c {
        '’' | '‘' | 'ʼ' | '´' | '`' | '＇' => out.push('\''),
        c if !c.is_whitespace() && !c.is_control() => out.push(c),
        _ if out.is_empty() || out.ends_with(' ') => {}
        _ => out.push(' '),
    };
    // Below U+0300 nothing combines, so the text is NFC already.
    if text.chars().all(|c| c < '\u{300}' && !is_invisible(c)) {
        text.chars().for_each(&mut push);
    } else {
        text.chars()
            .filter(|c| !is_invisible(*c))
            .nfc()
            .for_each(&mut push);
    }
    out.truncate(out.trim_end().len());
    out
}

/// Marks that copying from a page or a document leaves in a text.
fn is_invisible(c: char) -> bool {
    matches!(
        c,
        '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}'
    )
}
