//! Notices a theme that is written in French and would be read as English.

use std::collections::HashSet;

use turnout_router::{Place, Problem};

use crate::{Document, Source};

/// Common words that the other language, and their neighbours, seldom have.
const FRENCH: &str = "je vous nous est sont êtes les des du une et pour avec dans sur pas mon mes votre vos \
                      quel quelle quels quelles où à au aux combien bonjour merci ouvert ouverte";
const ENGLISH: &str = "the is are you your we my what how where when to of and for with from it";
const FEWEST_FRENCH_WORDS: usize = 3;
const MOST_TEXTS: usize = 500;

pub(crate) fn undeclared(document: &Document, source: &Source) -> Option<Problem> {
    if document.language != Document::default().language {
        return None;
    }
    let tools = document.tools.iter();
    let texts = tools.flat_map(|tool| tool.examples.iter().chain(&tool.reply));
    let words: HashSet<String> = texts
        .take(MOST_TEXTS)
        .flat_map(|text| text.split(|c: char| !c.is_alphabetic()))
        .map(str::to_lowercase)
        .collect();
    let count = |list: &str| list.split(' ').filter(|word| words.contains(*word)).count();
    let is_french = count(FRENCH) >= FEWEST_FRENCH_WORDS + 2 * count(ENGLISH);
    let message = "the examples and replies look French, but with no `language` numbers, dates and \
                   confirmations are in English: set `language = \"fr\"`";
    (is_french && !source.sets("language"))
        .then(|| Problem::warning(Place::new("language"), message))
}
