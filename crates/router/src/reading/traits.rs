//! The turns of phrase that can reverse or extend a request while leaving its score high.

use std::fmt;

use super::mentions::{Mention, Sense, is_a_value};
use crate::request::Request;
use crate::text::{Class, Cursor};
use crate::values::{date, number};

/// Each is allowed only to a tool that has an example with the same trait. They are told apart
/// finely, so that "my card does not work" among the examples does not let "don't block it" in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trait {
    Forbids,
    Negated,
    Without,
    /// A value is named in order to be ruled out: "pas la bleue".
    Excludes,
    AddsRequest,
    Joins,
    StrayNumber,
    StrayDate,
    /// A percentage went to a property that does not list `%` among its units.
    Percentage,
    /// "chaque jeudi", for a tool that would act on one.
    Recurs,
}

const ALL: [Trait; 10] = [
    Trait::Forbids,
    Trait::Negated,
    Trait::Without,
    Trait::Excludes,
    Trait::AddsRequest,
    Trait::Joins,
    Trait::StrayNumber,
    Trait::StrayDate,
    Trait::Percentage,
    Trait::Recurs,
];

impl fmt::Display for Trait {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Forbids => "says not to do something",
            Self::Negated | Self::Without => "is negated",
            Self::Excludes => "rules a value out",
            Self::AddsRequest | Self::Joins => "has two parts",
            Self::StrayNumber => "holds a number that no property takes",
            Self::StrayDate => "holds a date or a time that no property takes",
            Self::Percentage => "gives a percentage",
            Self::Recurs => "speaks of something that recurs",
        })
    }
}

/// The first row that stands at a token decides; `None` marks an idiom that only looks like a trait.
const MARKERS: [(&str, &str, Option<Trait>); 6] = [
    (
        "n'est ce pas|ou pas|ou non|n'importe|n'oublie pas|n'oubliez pas|ne pas oublier|ne sais pas|ne sais plus|pas cher|pas chere|pas mal",
        "or not|don't forget|do not forget|don't know|dont know|do not know|not sure|don't understand|do not understand|\
         can't remember|don't remember|no idea|go ahead and",
        None,
    ),
    (
        "ne veux pas|ne veux plus|veux pas|veux plus|ne souhaite pas|ne souhaite plus|ne pas|ne plus|ne faut pas|faut pas|\
         pas besoin|pas la peine|inutile|surtout pas|hors de question|evite|evitez",
        "don't want|dont want|do not want|don't need|dont need|do not need|no need|no longer want|no longer need|not to|\
         rather not|must not|mustn't|never mind|avoid",
        Some(Trait::Forbids),
    ),
    (
        "ne|n'|pas|jamais|aucun|aucune|non|ni|rien",
        "not|never|no|nor|neither|nothing|cannot|dont|doesnt|didnt|cant|wont|isnt|arent|wasnt|hasnt|havent|couldnt|shouldnt",
        Some(Trait::Negated),
    ),
    (
        "sans|sauf|excepte|hormis|a part|autre que|autres que|au lieu|plutot que",
        "without|except|excluding|other than|apart from|instead of|rather than|anything but",
        Some(Trait::Without),
    ),
    (
        "et aussi|et egalement|et puis|et ensuite|et apres|mais aussi|ainsi que|ainsi qu'|ensuite|apres ca|par ailleurs|, aussi",
        "and also|and then|but also|as well as|after that|afterwards|, then|, also|. also|? also|, plus",
        Some(Trait::AddsRequest),
    ),
    ("et|&", "and|then|&", Some(Trait::Joins)),
];

/// The words that may stand between a negation and the value that it rules out.
const EXCLUSION_REACH: usize = 2;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Traits(u16);

impl Traits {
    /// `acts_once` is for a tool that writes, or that takes a moment or a duration.
    pub fn of(request: &Request, mentions: &[Mention<'_>], acts_once: bool) -> Self {
        let of_mentions = mentions.iter().filter_map(|mention| match &mention.sense {
            Sense::Number | Sense::UnreadableNumber => Some(Trait::StrayNumber),
            Sense::Date | Sense::Time => Some(Trait::StrayDate),
            Sense::One => None,
            Sense::Value(owners) => {
                let mut after = request.cursor(mention.span.end);
                let is_percentage =
                    after.eat("%") || after.say("pour cent|pourcent", "percent|per cent");
                (is_percentage && owners[0].1.is_number()).then_some(Trait::Percentage)
            }
        });
        let mut traits: Vec<_> = of_mentions.collect();
        let core = request.core();
        let recurs = |at| recurs(request.cursor(at), mentions, acts_once);
        traits.extend(core.clone().any(recurs).then_some(Trait::Recurs));
        let mut cursor = request.cursor(core.start);
        while cursor.at < core.end {
            // The "et" of "vingt et un" joins nothing.
            let at = cursor.at;
            let inside = mentions.iter().find(|mention| mention.span.contains(&at));
            if inside.is_none() {
                let found = marker(&mut cursor, core.start);
                let precedes_value = |mention: &Mention<'_>| {
                    matches!(mention.sense, Sense::Value(_))
                        && (cursor.at..=cursor.at + EXCLUSION_REACH).contains(&mention.span.start)
                };
                if matches!(found, Some(Trait::Negated | Trait::Without))
                    && mentions.iter().any(precedes_value)
                {
                    traits.push(Trait::Excludes);
                }
                traits.extend(found);
            }
            cursor.at = inside.map_or(cursor.at.max(at + 1), |mention| mention.span.end);
        }
        traits.into_iter().collect()
    }

    pub fn contains(self, which: Trait) -> bool {
        self.0 & (1 << which as u8) != 0
    }

    pub fn iter(self) -> impl Iterator<Item = Trait> {
        ALL.into_iter().filter(move |which| self.contains(*which))
    }
}

impl FromIterator<Trait> for Traits {
    fn from_iter<I: IntoIterator<Item = Trait>>(traits: I) -> Self {
        Self(
            traits
                .into_iter()
                .fold(0, |bits, which| bits | (1 << which as u8)),
        )
    }
}

fn recurs(mut cursor: Cursor<'_>, mentions: &[Mention<'_>], acts_once: bool) -> bool {
    // An enum may list "weekly" among its values.
    if is_a_value(mentions, cursor.at) {
        return false;
    }
    if !cursor.say("chaque|tous les|toutes les", "every other|every|each") {
        return acts_once
            && cursor.sees(
                "lundis|mardis|mercredis|jeudis|vendredis|samedis|dimanches|quotidien|quotidienne|quotidiennement|\
                 hebdo|hebdomadaire|mensuel|mensuelle|mensuellement|recurrent|recurrente|regulierement|fois par|sur deux",
                "mondays|tuesdays|wednesdays|thursdays|fridays|saturdays|sundays|weekdays|weekends|everyday|hourly|daily|\
                 nightly|weekly|biweekly|monthly|yearly|recurring|regularly|once a|twice a|times a",
            );
    }
    let names_period = date::skip_period(&mut { cursor })
        || !number::readings(cursor).is_empty()
        || cursor.sees(
            "heure|heures|jour|jours|matin|matins|midi|midis|apres midi|soir|soirs|nuit|nuits|semaine|semaines|week end|\
             week ends|mois|an|ans|annee|premier|dernier",
            "hour|day|weekday|morning|afternoon|evening|night|week|weekend|month|year|first|second|last",
        );
    names_period && (acts_once || is_a_value(mentions, cursor.at))
}

fn marker(cursor: &mut Cursor<'_>, first: usize) -> Option<Trait> {
    let here = *cursor;
    let (text, at) = (here.text, here.at);
    let opens_clause = at == first
        || matches!(text.word(at - 1), "," | "." | ";" | "!" | "?")
        || here.follows("mais|surtout|svp|stp", "but|please|just");
    let listed = cursor.look_up(&MARKERS);
    let asks = text.as_str().ends_with('?');
    match listed {
        Some(None) => None,
        _ if opens_clause
            && here.sees("ne|n'", "don't|dont|do not|never")
            && !(asks && here.sees("ne|n'", "")) =>
        {
            Some(Trait::Forbids)
        }
        Some(listed) => listed,
        None if here.sees("", "'t") && text.word(at.saturating_sub(1)).ends_with('n') => {
            Some(Trait::Negated)
        }
        // "active plus les alertes", with the "ne" left out as in speech.
        None if at == first + 1
            && text.is(first, Class::Word)
            && here.sees("plus le|plus la|plus les|plus l'", "") =>
        {
            Some(Trait::Forbids)
        }
        None if here.sees("puis", "") && !here.sees("puis je", "") && !here.follows("je", "") => {
            Some(Trait::AddsRequest)
        }
        // A second sentence.
        None if matches!(here.word(), "?" | ";" | "." | "!")
            && text.is(at + 1, Class::Word)
            && !text.is_glued(at + 1) =>
        {
            Some(Trait::Joins)
        }
        None => None,
    }
}
