//! Cuts a text into words, and reduces each to the term under which it is indexed.

use tantivy::tokenizer::{
    AsciiFoldingFilter, Language, LowerCaser, RawTokenizer, Stemmer, StopWordFilter, TextAnalyzer,
};
use unicode_normalization::char::is_combining_mark;

const MAX_WORD_BYTES: usize = 64;
const ROOT_LETTERS: usize = 5;

/// Words of a question that say nothing of its subject, beyond the usual stop words.
const ENGLISH_ASKING: &str = "what which who whom whose when where why how many much do does did done can could \
    should would may might must i me my we our you your he she his her its was were been has have had am from \
    about please any some s t";
const FRENCH_ASKING: &str = "quel quelle quels quelles quoi qui quand comment combien pourquoi est sont etre \
    etait ete ou a ca cela ce cet cette ces il ils elle elles les peut peux puis dois doit faut svp plait";

/// French endings as typed with no accent, and as the stemmer knows them.
const FRENCH_ENDINGS: [(&str, &str); 9] = [
    ("ees", "ées"),
    ("ee", "ée"),
    ("ites", "ités"),
    ("ite", "ité"),
    ("ieres", "ières"),
    ("iere", "ière"),
    ("ierement", "ièrement"),
    ("erent", "èrent"),
    ("ie", "i"),
];

/// The words of a text. Scripts written with no spaces give one for each character.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_alphanumeric() && !is_combining_mark(character))
        .flat_map(|run| {
            run.split_inclusive(|character| matches!(character, '\u{3040}'..='\u{9fff}'))
        })
        .filter(|word| word.len() <= MAX_WORD_BYTES)
}

/// One language's way from a word to its term.
#[derive(Clone)]
pub struct Terms {
    language: Option<Language>,
    fold: TextAnalyzer,
    stem: TextAnalyzer,
    stop: TextAnalyzer,
}

/// A word without its case, accents and inflection.
pub(super) struct Term {
    pub stem: String,
    /// False for a word such as "the" or "combien".
    pub meaningful: bool,
}

impl Term {
    /// The stem's start, which joins words that a stemmer leaves apart, such as "peintre" and "peinture".
    pub fn root(&self) -> Option<String> {
        let root: String = self
            .stem
            .chars()
            .take(ROOT_LETTERS)
            .take_while(|letter| letter.is_alphabetic())
            .collect();
        (self.meaningful && root.chars().count() == ROOT_LETTERS).then(|| root + "*")
    }
}

impl Terms {
    pub fn new(language_tag: &str) -> Self {
        let language = language(language_tag);
        let whole = || TextAnalyzer::builder(RawTokenizer::default()).dynamic();
        let stem = language.map_or_else(whole, |language| {
            whole().filter_dynamic(Stemmer::new(language))
        });
        let stop = language
            .and_then(StopWordFilter::new)
            .map_or_else(whole, |list| whole().filter_dynamic(list));
        Self {
            language,
            fold: whole()
                .filter_dynamic(LowerCaser)
                .filter_dynamic(AsciiFoldingFilter)
                .build(),
            stem: stem.filter_dynamic(AsciiFoldingFilter).build(),
            stop: stop.build(),
        }
    }

    /// The stems of the words that tell what a text is about.
    pub fn subjects(&mut self, text: &str) -> Vec<String> {
        let terms = words(text).map(|word| self.of(word));
        terms
            .filter(|term| term.meaningful)
            .map(|term| term.stem)
            .collect()
    }

    /// Folding comes first, so that a word has one term whether or not its accents were typed.
    pub(super) fn of(&mut self, word: &str) -> Term {
        let mut folded = apply(&mut self.fold, word).unwrap_or_default();
        let asking = match self.language {
            Some(Language::English) => ENGLISH_ASKING,
            Some(Language::French) => FRENCH_ASKING,
            _ => "",
        };
        let meaningful = apply(&mut self.stop, &folded).is_some()
            && !asking.split(' ').any(|word| word == folded);
        let french = self.language == Some(Language::French);
        if french {
            let restored =
                |(typed, accented)| Some(format!("{}{accented}", folded.strip_suffix(typed)?));
            folded = FRENCH_ENDINGS
                .into_iter()
                .find_map(restored)
                .unwrap_or(folded);
        }
        let mut stem = apply(&mut self.stem, &folded).unwrap_or_default();
        // The stemmer makes "pai" of "payer", but "pay" of "paye".
        if french && stem.len() > 1 && stem.ends_with('y') {
            stem.replace_range(stem.len() - 1.., "i");
        }
        Term { stem, meaningful }
    }
}

fn apply(analyzer: &mut TextAnalyzer, word: &str) -> Option<String> {
    analyzer
        .token_stream(word)
        .next()
        .map(|token| token.text.clone())
}

fn language(tag: &str) -> Option<Language> {
    Some(
        match tag
            .trim()
            .split(['-', '_'])
            .next()?
            .to_ascii_lowercase()
            .as_str()
        {
            "ar" => Language::Arabic,
            "da" => Language::Danish,
            "de" => Language::German,
            "el" => Language::Greek,
            "en" => Language::English,
            "es" => Language::Spanish,
            "fi" => Language::Finnish,
            "fr" => Language::French,
            "hu" => Language::Hungarian,
            "it" => Language::Italian,
            "nb" | "no" => Language::Norwegian,
            "nl" => Language::Dutch,
            "pt" => Language::Portuguese,
            "ro" => Language::Romanian,
            "ru" => Language::Russian,
            "sv" => Language::Swedish,
            "ta" => Language::Tamil,
            "tr" => Language::Turkish,
            _ => return None,
        },
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn forms_of_a_word_share_a_term() {
        for (language, forms) in [
            ("fr", "payé payée payées PAYEES payer paye"),
            ("fr", "congé congés conges CONGÉS"),
            ("fr", "sécurité securite sécurités"),
            ("fr-CA", "œuvre oeuvres"),
            ("fr", "infirmier infirmière infirmieres"),
            ("en", "refund Refunds refunded"),
            ("xx", "Zażółć zazolc"),
        ] {
            let mut terms = Terms::new(language);
            let stems: Vec<String> = words(forms).map(|word| terms.of(word).stem).collect();
            assert!(
                stems.iter().all(|stem| *stem == stems[0]),
                "{forms}: {stems:?}"
            );
        }
    }

    #[test]
    fn only_the_subject_of_a_question_is_meaningful() {
        let mut terms = Terms::new("fr");
        let kept: Vec<_> = words("Où est l’accueil à Lyon ?")
            .filter(|word| terms.of(word).meaningful)
            .collect();
        assert_eq!(kept, ["accueil", "Lyon"]);
    }
}
