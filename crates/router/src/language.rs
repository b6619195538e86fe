//! The languages whose numbers, dates and politeness the front door can read.

/// A theme's language.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Language {
    French,
    #[default]
    English,
    /// Any other language: words match as they are, and values are read from digits only.
    Other,
}

impl Language {
    /// Reads a tag such as `fr`, `fr-CA` or `en_GB`.
    pub fn from_tag(tag: &str) -> Self {
        let primary = tag.trim().split(['-', '_']).next().unwrap_or_default();
        match primary.to_ascii_lowercase().as_str() {
            "fr" => Self::French,
            "en" => Self::English,
            _ => Self::Other,
        }
    }

    /// The word list for this language.
    pub(crate) fn pick(self, french: &'static str, english: &'static str) -> &'static str {
        match self {
            Self::French => french,
            Self::English => english,
            Self::Other => "",
        }
    }
}
