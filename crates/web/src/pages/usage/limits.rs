//! A tenant's limits, and what is left of them.

use askama::{Template, filters::HtmlSafe};
use turnout_ledger::{Allowance, Limit, Standing};

use super::words::Unit;
use crate::pages::{Page, Text};

#[derive(Template)]
#[template(path = "usage/limits.html")]
pub struct LimitsCard<'a> {
    pub page: &'a Page,
    pub standing: &'a Standing,
}

impl HtmlSafe for LimitsCard<'_> {}

struct Line<'a> {
    name: &'static str,
    caveat: &'static str,
    unit: Unit,
    most: f64,
    allowance: Option<&'a Allowance>,
}

impl LimitsCard<'_> {
    /// The limits that are set; first those that can be used up.
    fn lines(&self) -> Vec<Line<'_>> {
        let line = |limit| {
            let (name, unit) = describe(limit);
            let (most, allowance) = (
                self.standing.limits.get(limit)?,
                self.standing.usage.get(&limit),
            );
            Some(Line {
                name: self.page.say(name),
                caveat: caveat(self.page, limit),
                unit,
                most,
                allowance,
            })
        };
        let mut lines: Vec<_> = Limit::ALL.into_iter().filter_map(line).collect();
        lines.sort_by_key(|line| line.allowance.is_none());
        lines
    }
}

/// What a limit does not see, or nothing.
pub fn caveat(page: &Page, limit: Limit) -> &'static str {
    match limit {
        Limit::CostPerMonth => page.t(
            "Calls to a provider that has no prices count as 0, so this limit does not stop them. Set its prices, or limit calls or tokens.",
            "Les appels à un fournisseur sans prix comptent pour 0 : cette limite ne les arrête pas. Renseignez ses prix, ou limitez les appels ou les jetons.",
        ),
        _ => "",
    }
}

pub fn describe(limit: Limit) -> (Text, Unit) {
    let count = |english, french| (Text(english, french), Unit::Count);
    match limit {
        Limit::RequestsPerMinute => count("Requests a minute", "Requêtes par minute"),
        Limit::RequestsPerMinutePerKey => count(
            "Requests a minute, each key",
            "Requêtes par minute et par clé",
        ),
        Limit::RequestsPerMinutePerUser => count(
            "Requests a minute, each user",
            "Requêtes par minute et par utilisateur",
        ),
        Limit::ConcurrentLlmCalls => count("LLM calls at once", "Appels simultanés au LLM"),
        Limit::LlmCallsPerDay => count("LLM calls a day", "Appels au LLM par jour"),
        Limit::TokensPerMonth => count("Tokens a month", "Jetons par mois"),
        Limit::CostPerMonth => (Text("Cost a month", "Coût par mois"), Unit::Money),
        Limit::Themes => count("Themes", "Thèmes"),
        Limit::Documents => count("Documents", "Documents"),
        Limit::StorageBytes => (Text("Storage (bytes)", "Stockage (octets)"), Unit::Bytes),
    }
}
