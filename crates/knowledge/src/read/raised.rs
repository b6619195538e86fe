//! Superscripts, written so that 10³ does not become 103.

pub(super) fn raised(text: &str) -> String {
    if let Some(figures) = text.chars().map(raise).collect() {
        return figures;
    }
    // Other letters end an ordinal or an abbreviation, as in "1er", and brackets hold a note's number.
    let is_exponent = matches!(text, "n" | "k" | "x")
        || text.contains(|c: char| c.is_ascii_digit()) && !text.contains('[');
    match is_exponent {
        true => format!("^({text})"),
        false => text.to_owned(),
    }
}

fn raise(character: char) -> Option<char> {
    match character {
        '+' => Some('⁺'),
        '-' | '−' | '–' => Some('⁻'),
        '(' => Some('⁽'),
        ')' => Some('⁾'),
        ' ' => Some(' '),
        _ => "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(character.to_digit(10)? as usize),
    }
}
