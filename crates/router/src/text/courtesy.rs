//! Greetings, politeness and punctuation at the two ends of a request, and the plain yes or no.

use std::ops::Range;
use std::sync::LazyLock;

use foldhash::{HashMap, HashSet};
use smallvec::{SmallVec, smallvec};

use super::{Class, Cursor, Text};
use crate::Language;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Courtesy {
    Please,
    /// May stand at either end.
    Greeting,
    /// Leads into the request.
    Opening,
}

const PHRASES: [(Language, Courtesy, &str); 6] = [
    (
        Language::French,
        Courtesy::Please,
        "s'il te plait|s'il vous plait|sil te plait|sil vous plait|s il te plait|s il vous plait|\
         s'il te plais|s'il vous plais|svp|stp|s . v . p|s . t . p|please",
    ),
    (
        Language::French,
        Courtesy::Greeting,
        "bonjour|bonsoir|salut|coucou|hello|hey|bjr|slt|rebonjour|bonjour a tous|bonjour madame|\
         bonjour monsieur|merci infiniment|merci a toi|merci a vous|d'avance merci|merci|merci beaucoup|merci bien|merci d'avance|\
         merci par avance|je te prie|je vous prie|cordialement|bonne journee|bonne soiree",
    ),
    (
        Language::French,
        Courtesy::Opening,
        "merci de|merci d'|veuillez|peux tu|pouvez vous|pourrais tu|pourriez vous|tu peux|\
         est ce que tu peux|est ce que vous pouvez|excuse moi|excusez moi|pardon",
    ),
    (Language::English, Courtesy::Please, "please|pls|plz"),
    (
        Language::English,
        Courtesy::Greeting,
        "hello|hi|hey|hello there|hi there|hey there|good morning|good afternoon|good evening|thanks|\
         thank you|thanks a lot|many thanks|thank you very much|thanks in advance|cheers|\
         thx|thanks so much|thank you so much|thank you in advance|hiya",
    ),
    (
        Language::English,
        Courtesy::Opening,
        "kindly|can you|could you|would you|will you|excuse me|sorry",
    ),
];
/// Only free text drops these. For a pattern or an example, "au revoir" may be the request.
const FAREWELLS: [(Language, &str); 2] = [
    (
        Language::French,
        "au revoir|a bientot|bien a vous|bien cordialement|cdlt|cdt|mille mercis|merci encore|merci d avance|\
         merci pour votre aide|merci pour ton aide|merci de votre aide|merci de votre reponse|merci pour votre reponse|\
         belle journee|bon week end|bonne fin de journee|et bonne journee|et bonne soiree",
    ),
    (
        Language::English,
        "bye|goodbye|regards|best regards|kind regards|thanks again|much appreciated|thanks for your help|\
         thank you for your help|have a nice day|have a good day|have a great day|and have a nice day",
    ),
];
const SMILEYS: &str = ": )|: - )|; )|; - )|= )|: d|^ ^";
const LONGEST_PHRASE: usize = 5;

fn courtesy(text: &Text, span: Range<usize>, language: Language) -> Option<Courtesy> {
    static TABLE: LazyLock<HashMap<(Language, &str), Courtesy>> = LazyLock::new(|| {
        let rows = PHRASES.iter().flat_map(|&(language, courtesy, phrases)| {
            phrases
                .split('|')
                .map(move |phrase| ((language, phrase), courtesy))
        });
        rows.collect()
    });
    TABLE.get(&(language, text.folded(span))).copied()
}

impl Cursor<'_> {
    /// Where the greeting or the "please" that stands here ends.
    pub fn courtesy_end(self) -> Option<usize> {
        let Self { text, language, at } = self;
        (at + 1..=text.len().min(at + LONGEST_PHRASE)).rfind(|&end| {
            courtesy(text, at..end, language).is_some_and(|kind| kind != Courtesy::Opening)
        })
    }

    /// Whether a word stands here that may bear on the value before it, as a "please" does not.
    pub fn says_more(self) -> bool {
        self.is(Class::Word) && self.courtesy_end().is_none()
    }
}

fn closes_sentence(word: &str) -> bool {
    matches!(
        word,
        "." | "!" | "?" | "…" | "," | ";" | ":" | "。" | "？" | "！"
    )
}

fn is_punctuation(text: &Text, at: usize) -> bool {
    let word = text.word(at);
    // In `-5` and `.5` the mark is part of the number.
    let starts_number = text.is(at + 1, Class::Digits)
        && (word == "-" || matches!(word, "." | ",") && text.is_glued(at + 1));
    let decorates =
        word.starts_with(|c| "\"'«»“”()-—¿¡🙏👋❤".contains(c) || ('😀'..='🙄').contains(&c));
    !starts_number && (closes_sentence(word) || decorates)
}

/// The token positions at which a pattern may start and end.
#[derive(Debug)]
pub(crate) struct Margins {
    /// In rising order.
    pub starts: SmallVec<[usize; 4]>,
    /// In falling order.
    pub ends: SmallVec<[usize; 4]>,
    /// What a free-text slot takes when it opens or closes the pattern. It keeps more than a literal
    /// may skip, since "merci" can be the very thing to note or to translate.
    pub free: Range<usize>,
}

impl Margins {
    pub fn of(text: &Text, language: Language) -> Self {
        let mut margins = Self {
            starts: smallvec![0],
            ends: smallvec![text.len()],
            free: 0..free_end(text, language),
        };
        margins.skip_opening(text, language);
        margins.skip_closing(text, language);
        margins
    }

    /// The tokens that are left once all courtesy is skipped.
    pub fn core(&self) -> Range<usize> {
        let [start, end] = [&self.starts, &self.ends].map(|all| all.last().copied().unwrap_or(0));
        start..end.max(start)
    }

    fn skip_opening(&mut self, text: &Text, language: Language) {
        let mut at = 0;
        loop {
            let before = at;
            if is_punctuation(text, at) {
                at += 1;
                self.starts.push(at);
                if closes_sentence(text.word(before)) {
                    self.free.start = at;
                }
                continue;
            }
            for end in before + 1..=text.len().min(before + LONGEST_PHRASE) {
                if let Some(kind) = courtesy(text, before..end, language) {
                    at = end;
                    self.starts.push(end);
                    if kind == Courtesy::Please {
                        self.free.start = end;
                    }
                }
            }
            if at == before {
                return;
            }
        }
    }

    fn skip_closing(&mut self, text: &Text, language: Language) {
        let mut at = text.len();
        while at > 0 {
            let is_closing = |start: &usize| {
                courtesy(text, *start..at, language).is_some_and(|kind| kind != Courtesy::Opening)
            };
            let start = if is_punctuation(text, at - 1) {
                Some(at - 1)
            } else {
                (at.saturating_sub(LONGEST_PHRASE)..at).find(is_closing)
            };
            let Some(start) = start else { return };
            at = start;
            self.ends.push(at);
        }
    }
}

/// Where free text stops: before the closing punctuation and "please", and before any thanks or
/// smiley that a "please" or the end of a sentence sets apart from it.
fn free_end(text: &Text, language: Language) -> usize {
    let (mut end, mut at) = (text.len(), text.len());
    while at > 0 {
        let phrase = (at.saturating_sub(LONGEST_PHRASE)..at).find_map(|start| {
            let kind =
                courtesy(text, start..at, language).filter(|kind| *kind != Courtesy::Opening);
            let is_please = kind == Some(Courtesy::Please);
            (kind.is_some() || signs_off(text.folded(start..at), language))
                .then_some((start, is_please))
        });
        let mark = text.word(at - 1);
        // Otherwise thanks or a smiley follow, which may yet belong to the text.
        let is_last = end == at;
        let (start, cuts) = match (phrase, mark) {
            (Some(phrase), _) => phrase,
            (None, "," | ";") => (at - 1, is_last),
            // A colon brings in what follows, and the point of "example.hello" ends nothing.
            (None, ":") if !is_last => break,
            (None, ".") if !is_last && text.is_glued(at) && text.is(at, Class::Word) => break,
            _ if closes_sentence(mark) => (at - 1, true),
            _ => break,
        };
        at = start;
        if cuts {
            end = at;
        }
    }
    end
}

/// Whether folded tokens are a farewell or a smiley.
fn signs_off(words: &str, language: Language) -> bool {
    static TABLE: LazyLock<HashSet<(Language, &str)>> = LazyLock::new(|| {
        let rows = FAREWELLS.iter().flat_map(|&(language, phrases)| {
            let all = phrases.split('|').chain(SMILEYS.split('|'));
            all.map(move |phrase| (language, phrase))
        });
        rows.collect()
    });
    let is_emoji =
        |c| matches!(c, '\u{1f300}'..='\u{1faff}' | '\u{2600}'..='\u{27bf}' | '\u{200d}');
    words.chars().all(is_emoji) || TABLE.contains(&(language, words))
}

/// Whether a text agrees and says nothing more: "oui merci", but not "oui mais demain" or "ok ?".
pub fn is_plain_yes(text: &str, language: Language) -> bool {
    let own = language.pick(
        "oui|ouais|d'accord|daccord|je confirme|je le confirme|confirme|confirmer|je valide|valide|valider|vas y|allez y|\
         c'est bon|c'est ca|c'est parti|bien sur|tout a fait|parfait|entendu|volontiers|fais le|faites le|\
         c'est bien ca|ca marche|ca me va|tres bien|exactement|absolument|avec plaisir|je suis d'accord|ok pour moi|go|oki",
        "yeah|yep|yup|sure|i confirm|confirm|confirmed|go ahead|do it|proceed|of course|absolutely|correct|\
         that's right|sounds good|all right|alright|that's correct|that's fine|go for it|please do|approved|y",
    );
    says_only(text, language, [own, "ok|okay|yes|👍"])
}

/// Whether a text refuses and says nothing more.
pub fn is_plain_no(text: &str, language: Language) -> bool {
    let own = language.pick(
        "non|nan|annule|annuler|annulez|j'annule|je refuse|laisse tomber|laissez tomber|surtout pas|pas maintenant|\
         pas question|ne fais rien|finalement non|pas du tout",
        "no way|nope|nah|cancel it|cancel that|cancel|never mind|nevermind|not now|don't do it|don't|do not|forget it|abort|n",
    );
    says_only(text, language, [own, "no|stop|👎"])
}

fn says_only(text: &str, language: Language, answers: [&str; 2]) -> bool {
    const LONGEST_ANSWER: usize = 200;
    if text.len() > LONGEST_ANSWER {
        return false;
    }
    let text = Text::new(text);
    let mut cursor = Cursor {
        text: &text,
        language,
        at: 0,
    };
    let mut answered = false;
    while cursor.at < text.len() {
        let at = cursor.at;
        let polite_end = cursor.courtesy_end();
        if answers.iter().any(|answers| cursor.eat(answers)) {
            answered = true;
        } else if let Some(end) = polite_end {
            cursor.at = end;
        } else if is_punctuation(&text, at) && !matches!(cursor.word(), "?" | "？") {
            cursor.at += 1;
        } else {
            return false;
        }
    }
    answered
}
