//! The form in which the log is searched: no case, no accents, one kind of apostrophe.

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

pub(crate) fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let letters = text
        .nfkd()
        .filter(|&c| !is_combining_mark(c))
        .flat_map(char::to_lowercase);
    letters
        .collect::<String>()
        .replace(['’', '‘', 'ʼ'], "'")
        .replace('œ', "oe")
}
