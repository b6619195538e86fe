//! The commonest messages of other crates, in French. They are written in English, for the API.

use super::{Page, Text, form::sentence};

/// Each `{}` stands for a part that varies.
const KNOWN: &[Text] = &[
    Text(
        "a name has 1 to {} letters, digits, `_`, `-` or `.`",
        "un nom compte de 1 à {} lettres, chiffres, `_`, `-` ou `.`, sans espace",
    ),
    Text(
        "a name has 1 to 64 characters among A-Z, a-z, 0-9, `_` and `-`",
        "un nom compte de 1 à 64 caractères parmi A-Z, a-z, 0-9, `_` et `-`",
    ),
    Text(
        "must be one line of 1 to {} characters",
        "saisissez une seule ligne de 1 à {} caractères",
    ),
    Text(
        "a URL begins with http:// or https://, then its host, written out",
        "une URL commence par http:// ou https://, puis son hôte en toutes lettres",
    ),
    Text(
        "there is no secret named `{}`",
        "aucun secret ne s’appelle `{}`",
    ),
    Text(
        "there is no secret or lent connection named `{}`",
        "aucun secret ni aucune base prêtée ne s’appelle `{}`",
    ),
    Text(
        "there is no provider named `{}`",
        "aucun fournisseur ne s’appelle `{}`",
    ),
    Text(
        "{} is a private address; only the operator can allow it, under this tenant's \"Private hosts\" (`allowed_hosts`), or for every tenant with TURNOUT_ALLOW_HOSTS",
        "{} est une adresse privée ; seul l’opérateur peut l’autoriser, dans les « Hôtes privés » de cette organisation, ou pour toutes avec TURNOUT_ALLOW_HOSTS",
    ),
];

impl Page {
    /// A message in the member's language if it is a known one, and else as it is.
    pub fn translate(&self, message: &str) -> String {
        let translated = KNOWN.iter().find_map(|known| {
            let wording = self.say(*known);
            match parts(known.0, message) {
                Some(parts) => Some(fill(wording, &parts)),
                None => Some(sentence(fill(
                    wording,
                    &parts(&sentence(known.0), message)?,
                ))),
            }
        });
        translated.unwrap_or_else(|| message.to_owned())
    }
}

fn fill(wording: &str, parts: &[&str]) -> String {
    let mut parts = parts.iter().copied();
    let pieces = wording.split("{}");
    pieces
        .map(|piece| piece.to_owned() + parts.next().unwrap_or_default())
        .collect()
}

/// What stands in `message` for each `{}` of `wording`, if the rest is the same.
fn parts<'a>(wording: &str, message: &'a str) -> Option<Vec<&'a str>> {
    let mut pieces = wording.split("{}");
    let mut rest = message.strip_prefix(pieces.next()?)?;
    let mut parts = Vec::new();
    for piece in pieces {
        let (part, after) = if piece.is_empty() {
            (rest, "")
        } else {
            rest.split_once(piece)?
        };
        parts.push(part);
        rest = after;
    }
    rest.is_empty().then_some(parts)
}
