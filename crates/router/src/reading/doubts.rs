//! Wordings under which a property's value, or its default, is not what the request means.

use std::ops::Range;

use foldhash::HashSet;

use super::mentions::{Mention, Sense};
use super::vocabulary::Vocabulary;
use crate::request::Request;
use crate::schema::Property;
use crate::text::{Class, Cursor};
use crate::values::Kind;

/// An example excuses only the same cue on the same property: a deadline "avant jeudi" among the
/// examples says nothing of "après jeudi", nor "mon livre" of "mes livres".
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Cue {
    Bound(Bound),
    /// The word before a number that lacks its unit: "salle 3".
    Label(String),
    /// A unit or a quantity with no number: "livres", "plusieurs".
    Uncounted(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Bound {
    Before,
    Until,
    After,
    AtMost,
    AtLeast,
    Range,
}

/// The words that make a value a bound, in French and in English.
struct Bounds {
    leading: &'static [(&'static str, &'static str, Bound)],
    trailing: &'static [(&'static str, &'static str, Bound)],
}

const OF_MOMENTS: Bounds = Bounds {
    leading: &[
        (
            "avant|d'ici|au plus tard|plus tot que|veille",
            "before|by|prior to|ahead of|no later than|earlier than",
            Bound::Before,
        ),
        (
            "jusqu'|jusque|jusqu",
            "until|till|til|up to|through",
            Bound::Until,
        ),
        (
            "apres|a partir|a compter|des|depuis|au plus tot|plus tard que|au dela|lendemain",
            "after|past|since|starting|as of|as from|later than",
            Bound::After,
        ),
        ("entre", "between", Bound::Range),
    ],
    trailing: &[
        (
            "au plus tard|ou avant|ou plus tot|dernier delai",
            "at the latest|or earlier|or before|or sooner",
            Bound::Before,
        ),
        (
            "au plus tot|ou apres|ou plus tard",
            "at the earliest|or later|or after|onward|onwards",
            Bound::After,
        ),
    ],
};
const OF_AMOUNTS: Bounds = Bounds {
    leading: &[
        (
            "moins de|moins d'|au plus|jusqu'|maximum|maxi|max|en dessous|<",
            "less than|fewer than|at most|up to|under|below|maximum|max|<",
            Bound::AtMost,
        ),
        (
            "plus de|plus d'|au moins|a partir|minimum|au dessus|au dela|>",
            "more than|at least|over|above|minimum|>",
            Bound::AtLeast,
        ),
        ("entre", "between", Bound::Range),
    ],
    trailing: &[
        (
            "au plus|ou moins|maximum|maxi|max",
            "at most|or less|or fewer|maximum|max",
            Bound::AtMost,
        ),
        (
            "au moins|ou plus|et plus|minimum",
            "at least|or more|minimum",
            Bound::AtLeast,
        ),
    ],
};
/// How many tokens before and after a value its bound may start.
const REACH_BEFORE: usize = 5;
const REACH_AFTER: usize = 2;

const VAGUE: (&str, &str) = (
    "plusieurs|quelques|beaucoup|plein de|plein d'|nombreux|nombreuses|dizaine|douzaine|quinzaine|vingtaine|trentaine|\
     quarantaine|cinquantaine|centaine|millier|dizaines|centaines|milliers|paire|poignee|couple|duo|trio|binome|groupe|\
     classe|equipe|famille|amis|amies|collegues|nous tous|tout le monde",
    "several|few|many|multiple|numerous|lots of|a lot of|bunch|handful|dozen|dozens|hundreds|thousands|pair|couple|both|\
     duo|trio|group|class|team|family|friends|colleagues|all of us|everyone|everybody",
);
/// After these, a number with no unit is still an amount. After a noun it is that thing's number.
const BEFORE_AMOUNTS: (&str, &str) = (
    "pour|de|d'|sur|a|avec|en|par|est|sommes|sera|serons|fait|font|vaut|coute",
    "for|of|on|at|to|with|by|is|are|be|costs",
);
const LEADS: (&str, &str) = ("pour|avec", "for|with");
const DETERMINERS: (&str, &str) = (
    "un|une|des|le|la|les|l'|mon|ma|mes|notre|nos|son|sa|ses|ces|toute|tous",
    "a|an|the|some|my|our|his|her|their|these|those|all",
);

/// What a tool's examples show of one property.
#[derive(Debug, Default)]
pub(super) struct Usage {
    cues: HashSet<Cue>,
    /// Whether one of [`LEADS`] brings its value in.
    is_led: bool,
}

impl Usage {
    pub fn learn(&mut self, example: &Request, mentions: &[Mention<'_>], property: &Property) {
        let found = cues(example, mentions, property);
        self.cues.extend(found.into_iter().map(|(cue, _)| cue));
        let is_led = |span: Range<usize>| example.cursor(span.start).follows(LEADS.0, LEADS.1);
        self.is_led |= values(mentions, property).any(is_led);
    }

    /// The first words that put the property in doubt, and that no example excuses.
    pub fn doubt(
        &self,
        request: &Request,
        mentions: &[Mention<'_>],
        property: &Property,
        vocabulary: &Vocabulary,
    ) -> Option<Range<usize>> {
        let mut found = cues(request, mentions, property).into_iter();
        if let Some((_, span)) = found.find(|(cue, _)| !self.cues.contains(cue)) {
            return Some(span);
        }
        if !self.is_led || !counts_things(property) || !is_left_out(mentions, property) {
            return None;
        }
        // "pour mon club" or "avec un ami", where the examples say "pour 4 personnes".
        let mut leads = request
            .core()
            .filter(|at| request.cursor(*at).sees(LEADS.0, LEADS.1));
        leads.find_map(|lead| {
            let mut noun = request.cursor(lead + 1);
            while noun.say(DETERMINERS.0, DETERMINERS.1) {}
            let is_unknown = noun.at > lead + 1
                && noun.is(Class::Word)
                && !vocabulary.knows(noun.word())
                && !mentions
                    .iter()
                    .any(|mention| mention.span.contains(&noun.at));
            is_unknown.then_some(lead..noun.at + 1)
        })
    }
}

fn cues(
    request: &Request,
    mentions: &[Mention<'_>],
    property: &Property,
) -> Vec<(Cue, Range<usize>)> {
    if is_left_out(mentions, property) {
        let spans = request.core().filter_map(|at| {
            let is_free = !mentions.iter().any(|mention| mention.span.contains(&at));
            is_free.then(|| uncounted(request.cursor(at), property))?
        });
        let cue = |span: Range<usize>| {
            (
                Cue::Uncounted(request.text.folded(span.clone()).into()),
                span,
            )
        };
        return spans.map(cue).collect();
    }
    let of_value = |value: Range<usize>| {
        let bound = bound(request, &value, property).or_else(|| range(request, mentions, &value));
        let bound = bound.map(|(bound, span)| (Cue::Bound(bound), span));
        bound.or_else(|| label(request, &value, property))
    };
    values(mentions, property).filter_map(of_value).collect()
}

fn values(mentions: &[Mention<'_>], property: &Property) -> impl Iterator<Item = Range<usize>> {
    let is_own = |mention: &&Mention<'_>| matches!(&mention.sense, Sense::Value(owners) if owners[0].0.name == property.name);
    mentions
        .iter()
        .filter(is_own)
        .map(|mention| mention.span.clone())
}

fn is_left_out(mentions: &[Mention<'_>], property: &Property) -> bool {
    !property.required && values(mentions, property).next().is_none()
}

fn counts_things(property: &Property) -> bool {
    let is_a_rate = property.units.iter().any(|unit| unit.folded() == "%");
    !is_a_rate && (matches!(property.kind, Kind::Integer) || !property.units.is_empty())
}

fn uncounted(mut cursor: Cursor<'_>, property: &Property) -> Option<Range<usize>> {
    let Cursor { text, at, .. } = cursor;
    if counts_things(property) && cursor.say(VAGUE.0, VAGUE.1) {
        return Some(at..cursor.at);
    }
    let end = property
        .units
        .iter()
        .filter_map(|unit| unit.end(text, at))
        .max()?;
    // The letters of "j'ai" and "it's" are no units.
    let is_elided = text.word(at).len() == 1 && (text.word(end) == "'" || cursor.follows("'", "'"));
    (!is_elided).then_some(at..end)
}

fn bound(
    request: &Request,
    value: &Range<usize>,
    property: &Property,
) -> Option<(Bound, Range<usize>)> {
    let bounds = match property.kind {
        Kind::Date { .. } | Kind::Time => OF_MOMENTS,
        Kind::Number | Kind::Integer | Kind::Duration => OF_AMOUNTS,
        _ if !property.units.is_empty() => OF_AMOUNTS,
        _ => return None,
    };
    let leading = (value.start.saturating_sub(REACH_BEFORE)..value.start).find_map(|start| {
        let mut cursor = request.cursor(start);
        let bound = cursor.look_up(bounds.leading)?;
        while cursor.at < value.start && cursor.say("a|au|de|du|d'|le|ce", "the|at|on|of|from|this")
        {
        }
        (cursor.at >= value.start).then_some((bound, start..value.end))
    });
    leading.or_else(|| {
        (value.end..=value.end + REACH_AFTER).find_map(|start| {
            let mut cursor = request.cursor(start);
            let bound = cursor.look_up(bounds.trailing)?;
            // The "au plus" of "au plus tard" bounds no amount.
            (!cursor.sees("tard|tot|vite", "")).then_some((bound, value.start..cursor.at))
        })
    })
}

/// "de 14 à 16h" or "3-4 personnes", whose first number no property took.
fn range(
    request: &Request,
    mentions: &[Mention<'_>],
    value: &Range<usize>,
) -> Option<(Bound, Range<usize>)> {
    let link = request.cursor(value.start.checked_sub(1)?);
    let first = mentions
        .iter()
        .find(|mention| mention.span.end == link.at && !matches!(mention.sense, Sense::Value(_)))?;
    let is_number = matches!(first.sense, Sense::Number | Sense::One);
    let is_opened = request
        .cursor(first.span.start)
        .follows("de|du", "from|for");
    let is_range = is_number && link.sees("ou", "or")
        || request.text.links_numbers(link.at)
        || is_opened && link.sees("a|au", "to");
    is_range.then_some((Bound::Range, first.span.start..value.end))
}

fn label(
    request: &Request,
    value: &Range<usize>,
    property: &Property,
) -> Option<(Cue, Range<usize>)> {
    let Request { text, .. } = request;
    let names_unit = |at| {
        property
            .units
            .iter()
            .any(|unit| unit.end(text, at).is_some())
    };
    let mut before = value.start.checked_sub(1)?;
    if matches!(text.word(before), ":" | "=") {
        before = before.checked_sub(1)?;
    }
    let number = request.cursor(value.start);
    let is_amount = property.units.is_empty()
        || (before..value.end).any(names_unit)
        || value.start <= request.core().start
        || number.follows(BEFORE_AMOUNTS.0, BEFORE_AMOUNTS.1)
        || property
            .name
            .split('_')
            .any(|part| part.eq_ignore_ascii_case(text.word(before)));
    (!is_amount).then(|| (Cue::Label(text.word(before).into()), before..value.end))
}
