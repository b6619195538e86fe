//! The few sentences that Turnout itself says to an end user.

use std::fmt::Write;

use serde_json::Value;
use turnout_router::Language;

use crate::WriteState;

fn pick(language: Language, english: &'static str, french: &'static str) -> &'static str {
    if language == Language::French {
        french
    } else {
        english
    }
}

/// Shows what is about to run, with every argument, and asks for a yes.
pub fn ask_to_confirm(
    language: Language,
    description: &str,
    arguments: impl Iterator<Item = (String, Value)>,
) -> String {
    let colon = pick(language, ": ", " : ");
    let opening = pick(language, "To confirm", "À confirmer");
    let mut text = format!("{opening}{colon}{}\n", description.trim());
    for (name, value) in arguments {
        let value = value.as_str().map_or_else(|| value.to_string(), one_line);
        let _ = writeln!(text, "- {}{colon}{value}", one_line(&name));
    }
    text + shall_i(language)
}

/// A text with line breaks is quoted, so that it cannot pass for further arguments.
fn one_line(text: &str) -> String {
    if text.contains(char::is_control) {
        Value::from(text).to_string()
    } else {
        text.to_owned()
    }
}

/// How every request for confirmation ends.
pub fn shall_i(language: Language) -> &'static str {
    pick(
        language,
        "Shall I go ahead (yes or no)?",
        "Confirmez-vous (oui ou non) ?",
    )
}

/// Stands in a conversation for a confirmation that was not typed.
pub fn yes(language: Language) -> &'static str {
    pick(language, "yes", "oui")
}

/// Answers a yes or a no that runs nothing.
pub fn nothing_ran(language: Language, state: WriteState) -> &'static str {
    match state {
        WriteState::Waiting | WriteState::Dropped => pick(
            language,
            "Cancelled: nothing was changed.",
            "C'est annulé : rien n'a été modifié.",
        ),
        WriteState::Expired => pick(
            language,
            "That request has expired, and nothing was changed. Please ask again.",
            "Cette demande a expiré et rien n'a été modifié. Merci de la refaire.",
        ),
        WriteState::Outdated => pick(
            language,
            "That action has been modified since, and nothing was changed. Please ask again.",
            "Cette action a été redéfinie entre-temps et rien n'a été modifié. Merci de refaire la demande.",
        ),
        WriteState::Done => pick(language, "That has already been done.", "C'est déjà fait."),
        WriteState::Failed => pick(
            language,
            "That did not go through. Please ask again.",
            "Cela n'a pas abouti. Merci de refaire la demande.",
        ),
        WriteState::Unknown => pick(
            language,
            "That was already confirmed, and will not run a second time.",
            "C'était déjà confirmé : l'action ne sera pas lancée une seconde fois.",
        ),
    }
}

pub fn gave_up(language: Language) -> &'static str {
    pick(
        language,
        "I could not finish this request within my limits.",
        "Je n'ai pas pu mener cette demande à son terme dans mes limites.",
    )
}

pub fn no_answer(language: Language) -> &'static str {
    pick(
        language,
        "I have no answer to that.",
        "Je n'ai pas de réponse à cela.",
    )
}
