//! English and French. Each text is written in both, side by side, where it is used: none can be
//! missing or left over, and no page depends on another's wording.

use std::fmt::Display;

use actix_web::{
    HttpRequest,
    http::header::{AcceptLanguage, Header, Preference},
};

/// In English, then in French.
#[derive(Debug, Clone, Copy)]
pub struct Text(pub &'static str, pub &'static str);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Language {
    English,
    French,
}

impl Language {
    pub const COOKIE: &str = "turnout_language";

    /// The one that was chosen, or else the browser's.
    pub fn of(request: &HttpRequest) -> Self {
        let chosen = request
            .cookie(Self::COOKIE)
            .and_then(|cookie| Self::parse(cookie.value()));
        let accepted = || {
            let ranked = AcceptLanguage::parse(request).ok()?.ranked();
            ranked
                .iter()
                .filter_map(Preference::item)
                .find_map(|tag| Self::parse(tag.primary_language()))
        };
        chosen.or_else(accepted).unwrap_or(Self::English)
    }

    pub fn parse(code: &str) -> Option<Self> {
        [Self::English, Self::French]
            .into_iter()
            .find(|known| known.code() == code)
    }

    pub fn code(self) -> &'static str {
        self.pick("en", "fr")
    }

    pub fn pick<T>(self, english: T, french: T) -> T {
        match self {
            Self::English => english,
            Self::French => french,
        }
    }

    /// Rewrites `-1234.5` as `-1,234.5` or `-1 234,5`.
    pub fn number(self, plain: impl Display) -> String {
        let plain = plain.to_string();
        let (whole, fraction) = plain.split_once('.').unwrap_or((&plain, ""));
        let mut written = String::new();
        for (at, c) in whole.char_indices() {
            written.push(c);
            let left = whole.len() - at - 1;
            if c.is_ascii_digit() && left > 0 && left % 3 == 0 {
                written.push(self.pick(',', '\u{202f}'));
            }
        }
        if !fraction.is_empty() {
            written.push(self.pick('.', ','));
        }
        written + fraction
    }
}

#[cfg(test)]
mod tests {
    use actix_web::test::TestRequest;

    use super::Language::{self, *};

    #[test]
    fn numbers_are_grouped() {
        assert_eq!(English.number(-123_456.5), "-123,456.5");
        assert_eq!(English.number(999), "999");
        assert_eq!(French.number("1234567.80"), "1\u{202f}234\u{202f}567,80");
    }

    #[test]
    fn the_browsers_best_known_language_is_taken() {
        for (header, expected) in [
            ("de, en;q=0.5, fr-CA;q=0.8", French),
            ("de", English),
            ("é;;", English),
        ] {
            let request = TestRequest::default().insert_header(("accept-language", header));
            assert_eq!(
                Language::of(&request.to_http_request()),
                expected,
                "{header}"
            );
        }
    }
}
