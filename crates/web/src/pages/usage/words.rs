//! Measures, stages and statuses, as the pages write them.

use std::borrow::Borrow;

use askama::filters::HtmlSafeOutput;

use crate::pages::{Page, Text};

/// From the cheapest to the dearest.
pub const STAGES: [(&str, Text); 7] = [
    ("rule", Text("Rule", "Règle")),
    ("example", Text("Example", "Exemple")),
    ("cache", Text("Cache", "Cache")),
    ("confirmation", Text("Confirmation", "Confirmation")),
    ("keyword", Text("Keyword", "Mot-clé")),
    ("classifier", Text("Classifier", "Classifieur")),
    ("none", Text("No stage", "Aucune étape")),
];

/// Each with its badge's tone.
pub const STATUSES: [(&str, Text, &str); 8] = [
    ("answered", Text("Answered", "Répondue"), "ok"),
    ("routed", Text("Routed", "Aiguillée"), ""),
    (
        "needs_confirmation",
        Text("To confirm", "À confirmer"),
        "info",
    ),
    ("declined", Text("Declined", "Refusée"), "warn"),
    ("incomplete", Text("Incomplete", "Incomplète"), "warn"),
    ("unanswered", Text("Unanswered", "Sans réponse"), "warn"),
    ("cancelled", Text("Cancelled", "Annulée"), ""),
    ("error", Text("Error", "Erreur"), "bad"),
];

#[derive(Clone, Copy)]
pub enum Unit {
    Count,
    Money,
    /// From 0 to 1.
    Share,
    Milliseconds,
    WattHours,
    Grams,
    Bytes,
}

impl Page {
    pub fn amount(&self, amount: impl Borrow<f64>, unit: impl Borrow<Unit>) -> String {
        let amount = *amount.borrow();
        let (mut amount, suffixes): (f64, &[&str]) = match unit.borrow() {
            Unit::Count if amount.abs() >= 10.0 => return self.number(amount.round()),
            Unit::Money if amount.abs() >= 1.0 => return self.number(format!("{amount:.2}")),
            Unit::Count | Unit::Money => (amount, &[""]),
            Unit::Share if amount < 0.001 => (amount * 100.0, self.t(&["%"], &["\u{a0}%"])),
            // Rounded down, so that 100% means all.
            Unit::Share => (
                (amount * 1e3 + 1e-9).floor() / 10.0,
                self.t(&["%"], &["\u{a0}%"]),
            ),
            Unit::Milliseconds if amount >= 1e3 => (amount / 1e3, &["\u{a0}s"]),
            Unit::Milliseconds => (amount, &["\u{a0}ms"]),
            Unit::WattHours => (amount, &["\u{a0}Wh", "\u{a0}kWh", "\u{a0}MWh"]),
            Unit::Grams => (amount, &["\u{a0}g", "\u{a0}kg", "\u{a0}t"]),
            Unit::Bytes => (
                amount,
                self.t(
                    &["\u{a0}B", "\u{a0}kB", "\u{a0}MB", "\u{a0}GB"],
                    &["\u{a0}o", "\u{a0}ko", "\u{a0}Mo", "\u{a0}Go"],
                ),
            ),
        };
        let mut step = 0;
        while amount.abs() >= 1e3 && step + 1 < suffixes.len() {
            (amount, step) = (amount / 1e3, step + 1);
        }
        self.number(three_digits(amount)) + suffixes[step]
    }

    /// Says so if the amount is not known.
    pub fn known(&self, amount: impl Borrow<Option<f64>>, unit: impl Borrow<Unit>) -> String {
        amount.borrow().map_or_else(
            || self.t("unknown", "inconnu").into(),
            |amount| self.amount(amount, unit),
        )
    }

    /// Rounds the amount, and marks it as an estimate.
    pub fn about(&self, amount: impl Borrow<Option<f64>>, unit: impl Borrow<Unit>) -> String {
        let mark = if amount.borrow().is_some_and(|amount| amount != 0.0) {
            "≈\u{a0}"
        } else {
            ""
        };
        format!(
            "{mark}{}",
            self.known(amount.borrow().map(three_digits), unit)
        )
    }

    pub fn share(&self, part: impl Borrow<i64>, whole: impl Borrow<i64>) -> String {
        share(*part.borrow(), *whole.borrow())
            .map_or("–".into(), |share| self.amount(share, Unit::Share))
    }

    pub fn microseconds(&self, time: impl Borrow<i64>) -> String {
        self.amount(*time.borrow() as f64 / 1e3, Unit::Milliseconds)
    }

    pub fn logged_stage(&self, stage: &Option<String>) -> HtmlSafeOutput<String> {
        let known = STAGES
            .iter()
            .find(|(name, _)| Some(*name) == stage.as_deref());
        let (name, label) = known.unwrap_or(&STAGES[STAGES.len() - 1]);
        HtmlSafeOutput(format!(
            r#"<span class="badge" data-stage="{name}">{}</span>"#,
            self.say(label)
        ))
    }

    pub fn logged_status(&self, status: &str) -> HtmlSafeOutput<String> {
        let known = STATUSES.iter().find(|(name, ..)| *name == status);
        let badge = known.map(|(_, label, tone)| {
            format!(r#"<span class="badge {tone}">{}</span>"#, self.say(label))
        });
        HtmlSafeOutput(badge.unwrap_or_default())
    }
}

pub fn share(part: i64, whole: i64) -> Option<f64> {
    (whole > 0).then(|| part as f64 / whole as f64)
}

/// Rounds to three significant digits.
fn three_digits(amount: f64) -> f64 {
    // Adding zero turns -0 into 0.
    format!("{amount:.2e}").parse().unwrap_or(amount) + 0.0
}
