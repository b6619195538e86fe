//! What was used and saved, as a table.

use askama::{Template, filters::HtmlSafe};
use turnout_ledger::{Footprint, Savings};

use super::words::Unit;
use crate::pages::{Page, Text};

/// A line of a table of savings.
struct Measure {
    name: Text,
    unit: Unit,
    of: fn(&Footprint) -> Option<f64>,
}

const MEASURES: [Measure; 5] = [
    Measure {
        name: Text("LLM calls", "Appels au LLM"),
        unit: Unit::Count,
        of: |all| all.llm_calls,
    },
    Measure {
        name: Text("Tokens", "Jetons"),
        unit: Unit::Count,
        of: Footprint::tokens,
    },
    Measure {
        name: Text("Cost", "Coût"),
        unit: Unit::Money,
        of: |all| all.cost,
    },
    Measure {
        name: Text("Energy", "Énergie"),
        unit: Unit::WattHours,
        of: |all| all.energy_wh,
    },
    Measure {
        name: Text("CO₂e", "CO₂e"),
        unit: Unit::Grams,
        of: |all| all.carbon_g,
    },
];

#[derive(Template)]
#[template(path = "usage/savings.html")]
pub struct SavingsTable<'a> {
    pub page: &'a Page,
    pub savings: &'a Savings,
}

impl HtmlSafe for SavingsTable<'_> {}

impl SavingsTable<'_> {
    /// Each measure's name, then what was used, the baseline, and what was saved.
    fn rows(&self) -> [(&'static str, [String; 3]); 5] {
        let (
            page,
            Savings {
                used,
                baseline,
                saved,
                ..
            },
        ) = (self.page, self.savings);
        MEASURES.map(|Measure { name, unit, of }| {
            let estimate = |footprint: &Footprint| page.about(of(footprint), unit);
            let used = match unit {
                Unit::WattHours | Unit::Grams => estimate(used),
                _ => page.known(of(used), unit),
            };
            (page.say(name), [used, estimate(baseline), estimate(saved)])
        })
    }
}
