//! Whether a request for a tool that writes is an order. Asking how to book a room, saying that one
//! is booked, and moving a booking all score as high as booking it.

use std::ops::Range;

use foldhash::HashSet;

use super::Abstention;
use super::mentions::{Mention, is_a_value};
use super::vocabulary::{Vocabulary, is_among, root};
use crate::Language;
use crate::request::Request;
use crate::text::{Class, Cursor};

/// Verbs that act on something that is there already, by meaning. A closing `*` makes a prefix.
const CHANGES: [(&str, &str); 7] = [
    (
        "liber*|rendre|rends|restitu*|abandonn*|renonc*|revoqu*|defai*",
        "free|freeing|releas*|vacat*|return|returning|undo|revert*|revok*|drop|scrap",
    ),
    (
        "decal*|deplac*|reporte|reporter|reportez|repouss*|avancer|avancez|reprogramm*|replanifi*",
        "move|moving|shift|reschedul*|postpon*|rebook*|defer",
    ),
    (
        "modifi*|chang*|remplac*|echang*|corrig*|rectifi*|renomm*",
        "chang*|modif*|edit|editing|updat*|amend*|alter|swap*|replac*|renam*",
    ),
    ("prolong*|rallong*|renouvel*", "extend*|prolong*|renew*"),
    ("raccourci*|ecourt*", "shorten*"),
    ("suspen*", "suspend*"),
    ("verifi*|consulte|consulter", "check|verify"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Question {
    How,
    HowMuch,
    Why,
    Which,
    Who,
    When,
    Where,
    Whether,
}

/// These ask wherever they stand. `None` marks a polite order.
const QUESTIONS: [(&str, &str, Option<Question>); 6] = [
    (
        "est il possible|quand meme|n'importe quel|n'importe quelle",
        "is it possible|how about|what about|why not",
        None,
    ),
    (
        "combien",
        "how much|how many|how long",
        Some(Question::HowMuch),
    ),
    ("comment", "how", Some(Question::How)),
    ("pourquoi", "why", Some(Question::Why)),
    (
        "quel|quelle|quels|quelles|quoi|qu'est ce",
        "",
        Some(Question::Which),
    ),
    (
        "est il|est elle|sont ils|sont elles|ai je|a t il|a t elle|savoir si|est ce que j'ai|est ce que le|est ce que la|\
         est ce que les|est ce que l'|est ce que mon|est ce que ma|est ce que mes",
        "whether|know if",
        Some(Question::Whether),
    ),
];
/// These also link clauses, as in "la salle qui est libre", so they ask only at the edge of one.
const EDGE_QUESTIONS: [(&str, &str, Question); 5] = [
    ("qui", "who|whose", Question::Who),
    ("quand", "when", Question::When),
    ("ou", "where", Question::Where),
    ("lequel|laquelle", "what|which", Question::Which),
    (
        "",
        "is|are|was|were|has|did|does|do i|have i|have you|am i",
        Question::Whether,
    ),
];
const BEFORE_QUESTIONS: (&str, &str) = (
    ",|.|?|!|:|;|savoir|moi|a|par|pour|avec|depuis",
    ",|.|?|!|:|;|know|me|until|by|for",
);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Aside {
    Asks(Question),
    /// With the root of the verb.
    Reports(String),
    /// With a row of [`CHANGES`].
    Changes(usize),
}

/// What a tool's examples say besides giving an order.
#[derive(Debug, Default)]
pub(super) struct Asides(HashSet<Aside>);

impl Asides {
    pub fn learn(&mut self, example: &Request, mentions: &[Mention<'_>]) {
        self.0.extend(
            asides(example, mentions)
                .into_iter()
                .map(|(aside, _)| aside),
        );
    }

    pub fn check(
        &self,
        request: &Request,
        mentions: &[Mention<'_>],
        vocabulary: &Vocabulary,
    ) -> Result<(), Abstention> {
        let has_reports = || {
            self.0
                .iter()
                .any(|aside| matches!(aside, Aside::Reports(_)))
        };
        for (aside, span) in asides(request, mentions) {
            let word = || request.text.typed(span).to_owned();
            match aside {
                _ if self.0.contains(&aside) => {}
                // "j'ai perdu ma carte" vouches for "j'ai égaré ma carte", but not for the past of
                // a verb that the examples order.
                Aside::Reports(verb) if has_reports() && !vocabulary.knows(&verb) => {}
                Aside::Reports(_) => return Err(Abstention::Report(word())),
                Aside::Asks(_) => return Err(Abstention::Question(word())),
                Aside::Changes(_) => return Err(Abstention::Change(word())),
            }
        }
        Ok(())
    }
}

/// Each with its words.
fn asides(request: &Request, mentions: &[Mention<'_>]) -> Vec<(Aside, Range<usize>)> {
    let (core, mut found) = (request.core(), Vec::new());
    let mut at = core.start;
    while at < core.end {
        let here = request.cursor(at);
        let mut cursor = here;
        let is_at_edge = at == core.start
            || at + 1 == core.end && request.language == Language::French
            || here.follows(BEFORE_QUESTIONS.0, BEFORE_QUESTIONS.1);
        let question = cursor
            .look_up(&QUESTIONS)
            .unwrap_or_else(|| is_at_edge.then(|| cursor.look_up(&EDGE_QUESTIONS))?);
        let question = question.or_else(|| {
            // "j'ai une salle demain ?"
            let asks = at == core.start && request.text.word(core.end) == "?";
            let has = asks && cursor.say("j'ai un|j'ai une|j'avais", "i have a|i had a");
            has.then_some(Question::Whether)
        });
        found.extend(question.map(|question| (Aside::Asks(question), at..cursor.at)));
        let reports = |verb: usize| {
            (
                Aside::Reports(root(request.text.word(verb)).into()),
                verb..verb + 1,
            )
        };
        found.extend(past_verb(here).map(reports));
        let change = CHANGES.iter().position(|(french, english)| {
            is_among(here.word(), request.language.pick(french, english))
        });
        found.extend(change.map(|row| (Aside::Changes(row), at..at + 1)));
        at = cursor.at.max(at + 1);
    }
    found.retain(|(_, span)| !is_a_value(mentions, span.start));
    found
}

/// The position of the verb, if a past tense starts here: "j'ai déjà réservé", "it was booked".
fn past_verb(mut cursor: Cursor<'_>) -> Option<usize> {
    let Cursor { text, at, .. } = cursor;
    if cursor.say(
        "viens de|viens d'|venons de|venons d'|vient de|vient d'",
        "",
    ) {
        return cursor.is(Class::Word).then_some(cursor.at);
    }
    // After these, "reserve" and "réserver" are misspelt participles.
    let needs_no_accent = cursor.sees("ai|avons|avais|avait|avions|ete|deja", "");
    let is_led = cursor.say(
        "ai|as|a|avons|avez|ont|avais|avait|avions|aviez|avaient|est|sont|etait|etaient|ete|deja|me suis",
        "i|we|you|he|she|they|someone|somebody|is|are|was|were|been|has|have|had|'ve|already|just",
    );
    if !is_led || text.typed(at..at + 1) == "à" {
        return None;
    }
    while cursor.say("bien|deja|aussi|juste|pas|ete", "also|not") {}
    if !cursor.is(Class::Word) {
        return None;
    }
    let (word, typed) = (
        cursor.word(),
        text.typed(cursor.at..cursor.at + 1).to_lowercase(),
    );
    let is_regular = match cursor.language {
        Language::French => {
            typed
                .trim_end_matches('s')
                .trim_end_matches('e')
                .ends_with('é')
                || needs_no_accent && word.len() > 4 && word.trim_end_matches('r').ends_with('e')
        }
        _ => word.len() > 4 && word.ends_with("ed") && !word.ends_with("eed"),
    };
    let is_irregular = cursor.sees(
        "pris|prise|mis|fait|faite|eu|perdu|rendu|recu|retenu|obtenu|vendu|choisi|fini|ecrit|inscrit|inscrite|ouvert|eteint",
        "took|taken|made|sent|paid|bought|sold|lost|stole|stolen|did|done|gave|given|wrote|written|forgot|forgotten|chose|chosen",
    );
    let is_a_wish = cursor.sees(
        "envie|encore|cette|votre|notre|quatre|besoin|oublie de|oublie d'|decide",
        "wanted|needed|wondered|hoped|interested|decided|forgot to|forgotten to",
    );
    ((is_regular || is_irregular) && !is_a_wish).then_some(cursor.at)
}
