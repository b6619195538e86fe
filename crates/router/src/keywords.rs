//! The keyword stage: whole words or phrases, singular or plural, that tell a request's complexity.

use std::ops::Range;

use crate::index::{Clause, Index, Keys};
use crate::limits::MAX_KEYWORD_CHARS;
use crate::text::{Class, Key, Text};
use crate::{Complexity, KeywordRule, Language, Place, Problem};

/// Endings, as (singular, plural).
const FRENCH_PLURALS: &[(&str, &str)] = &[
    ("", "s"),
    ("au", "aux"),
    ("eu", "eux"),
    ("ou", "oux"),
    ("al", "aux"),
    ("ail", "aux"),
    ("oeil", "yeux"),
];
const ENGLISH_PLURALS: &[(&str, &str)] = &[
    ("", "s"),
    ("s", "ses"),
    ("x", "xes"),
    ("z", "zes"),
    ("ch", "ches"),
    ("sh", "shes"),
    ("o", "oes"),
    ("y", "ies"),
    ("sis", "ses"),
    ("lf", "lves"),
    ("ife", "ives"),
    ("eaf", "eaves"),
    ("man", "men"),
    ("foot", "feet"),
    ("tooth", "teeth"),
    ("mouse", "mice"),
    ("quiz", "quizzes"),
    ("child", "children"),
    ("person", "people"),
    ("index", "indices"),
    ("criterion", "criteria"),
];
/// Words that look like the plural of another and are not: "mois" must not hit "moi".
const FRENCH_LOOKALIKES: &str = "mois|fois|cours|fonds|pays|sens|dans|sans|sous|vers|pas|plus|puis|tous|les|des|ses|ces|mes|tes|\
    nos|vos|fils|frais|pres|tres|apres|paris|taux|poids|temps|cas|bus|bas|dos|mais|suis|gros";
const ENGLISH_LOOKALIKES: &str =
    "news|its|his|has|was|this|does|yes|goods|means|plus|bus|gas|less|loss|pass|ios|https";

#[derive(Debug)]
pub(crate) struct Keywords {
    /// In the theme's order.
    keywords: Vec<Keyword>,
    index: Index,
    /// The lengths of the prefixes, in bytes, each once.
    prefix_lengths: Vec<usize>,
}

#[derive(Debug)]
struct Keyword {
    rule: usize,
    position: usize,
    complexity: Complexity,
    written: Text,
    /// For each word, the keys of its singular and plural.
    forms: Vec<Vec<Key>>,
    is_prefix: bool,
    exact: bool,
}

pub(crate) struct KeywordHit {
    pub complexity: Complexity,
    pub span: Range<usize>,
}

impl Keywords {
    pub fn compile(rules: &[KeywordRule], language: Language, problems: &mut Vec<Problem>) -> Self {
        let mut keywords = Vec::new();
        for (rule, source) in rules.iter().enumerate() {
            if source.words.is_empty() {
                problems.push(Problem::error(
                    words_of(rule),
                    "a keyword rule needs at least one word",
                ));
            }
            for position in 0..source.words.len() {
                match Keyword::compile(rule, position, source, language) {
                    Ok(keyword) => keywords.push(keyword),
                    Err(problem) => problems.push(problem),
                }
            }
        }
        let clauses = |keyword: &Keyword| {
            keyword
                .forms
                .iter()
                .map(|forms| Clause::from(&forms[..]))
                .collect()
        };
        let index = Index::new(&keywords.iter().map(clauses).collect::<Vec<_>>());
        let mut prefix_lengths: Vec<_> = keywords
            .iter()
            .filter_map(Keyword::prefix)
            .map(str::len)
            .collect();
        prefix_lengths.sort_unstable();
        prefix_lengths.dedup();
        let compiled = Self {
            keywords,
            index,
            prefix_lengths,
        };
        compiled.warn_of_shadows(problems);
        compiled
    }

    /// Every keyword that hits, in the theme's order.
    pub fn hits(&self, text: &Text) -> impl Iterator<Item = KeywordHit> {
        self.find(text).map(|(keyword, span)| KeywordHit {
            complexity: keyword.complexity,
            span,
        })
    }

    fn find(&self, text: &Text) -> impl Iterator<Item = (&Keyword, Range<usize>)> {
        let mut keys = Keys::new();
        for (at, token) in text.tokens.iter().enumerate() {
            keys.push(token.key);
            keys.extend(
                self.prefix_lengths
                    .iter()
                    .filter_map(|&length| text.word(at).get(..length))
                    .map(Key::of),
            );
        }
        self.index
            .candidates(keys)
            .into_iter()
            .filter_map(|candidate| {
                let keyword = &self.keywords[candidate];
                let start = (0..text.len()).find(|&start| keyword.stands_at(text, start))?;
                Some((keyword, start..start + keyword.forms.len()))
            })
    }

    /// A keyword is shadowed when an earlier rule hits on the keyword's own words.
    fn warn_of_shadows(&self, problems: &mut Vec<Problem>) {
        for keyword in &self.keywords {
            let earlier = self.find(&keyword.written).next().filter(|(first, span)| {
                let reaches_prefix = keyword.is_prefix && span.end == keyword.forms.len();
                first.rule < keyword.rule
                    && (first.is_prefix || !reaches_prefix)
                    && (keyword.exact || !first.exact)
            });
            if let Some((first, _)) = earlier {
                let message = format!(
                    "this keyword is shadowed: \"{}\" at {} (complexity `{}`) hits first",
                    first.written.as_str(),
                    first.place(),
                    first.complexity
                );
                problems.push(Problem::warning(keyword.place(), message));
            }
        }
    }
}

impl Keyword {
    fn compile(
        rule: usize,
        position: usize,
        source: &KeywordRule,
        language: Language,
    ) -> Result<Self, Problem> {
        let error = |message: String| Problem::error(words_of(rule).index(position), message);
        let word = source.words[position].trim_end();
        if word.chars().count() > MAX_KEYWORD_CHARS {
            return Err(error(format!(
                "a keyword has at most {MAX_KEYWORD_CHARS} characters"
            )));
        }
        let stem = word.strip_suffix('*');
        if let Some(offset) = stem.unwrap_or(word).chars().position(|c| c == '*') {
            return Err(error("a `*` can only close a keyword".into()).at(offset));
        }
        let written = Text::new(stem.unwrap_or(word));
        if written.len() == 0 {
            return Err(error("the keyword is empty".into()));
        }
        let forms = (0..written.len()).map(|at| {
            let inflects =
                written.is(at, Class::Word) && !(stem.is_some() && at + 1 == written.len());
            forms(
                written.word(at),
                if inflects { language } else { Language::Other },
            )
        });
        Ok(Self {
            rule,
            position,
            complexity: source.complexity,
            forms: forms.collect(),
            is_prefix: stem.is_some(),
            exact: source.exact,
            written,
        })
    }

    fn place(&self) -> Place {
        words_of(self.rule).index(self.position)
    }

    fn prefix(&self) -> Option<&str> {
        self.is_prefix
            .then(|| self.written.word(self.written.len() - 1))
    }

    fn stands_at(&self, text: &Text, start: usize) -> bool {
        self.forms.iter().enumerate().all(|(offset, forms)| {
            let at = start + offset;
            let same = match self.prefix().filter(|_| offset + 1 == self.forms.len()) {
                Some(prefix) => text.word(at).starts_with(prefix),
                None => text
                    .tokens
                    .get(at)
                    .is_some_and(|token| forms.contains(&token.key)),
            };
            same && (!self.exact || self.is_typed_alike(offset, text, at))
        })
    }

    /// Whether case and accents agree, up to where singular and plural part.
    fn is_typed_alike(&self, offset: usize, text: &Text, at: usize) -> bool {
        let shared = self
            .written
            .word(offset)
            .chars()
            .zip(text.word(at).chars())
            .take_while(|(a, b)| a == b)
            .count();
        let (own, typed) = (
            self.written.typed(offset..offset + 1),
            text.typed(at..at + 1),
        );
        own.chars().take(shared).eq(typed.chars().take(shared))
    }
}

fn words_of(rule: usize) -> Place {
    Place::new("keywords").index(rule).key("words")
}

/// The keys of a folded word, and of what may be its plural or its singular.
fn forms(word: &str, language: Language) -> Vec<Key> {
    let endings = match language {
        Language::French => FRENCH_PLURALS,
        Language::English => ENGLISH_PLURALS,
        Language::Other => &[],
    };
    let is_plural = |word: &str| {
        word.len() > 2
            && !language
                .pick(FRENCH_LOOKALIKES, ENGLISH_LOOKALIKES)
                .split('|')
                .any(|other| other == word)
    };
    let mut keys = vec![Key::of(word)];
    for (singular, plural) in endings {
        let as_plural = word
            .strip_suffix(singular)
            .map(|stem| format!("{stem}{plural}"))
            .filter(|form| is_plural(form));
        let as_singular = word
            .strip_suffix(plural)
            .filter(|_| is_plural(word))
            .map(|stem| format!("{stem}{singular}"));
        keys.extend(
            as_plural
                .iter()
                .chain(&as_singular)
                .map(|form| Key::of(form)),
        );
    }
    keys.sort_unstable();
    keys.dedup();
    keys
}
