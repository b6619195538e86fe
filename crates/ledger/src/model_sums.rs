//! Model calls added up, as `model_totals` stores them.

use sea_orm::FromQueryResult;
use serde::Serialize;

use crate::Footprint;

pub(crate) const MODEL_SUMS: &str = "
    sum(requests)::int8 AS requests, sum(calls)::int8 AS calls,
    sum(input_tokens)::int8 AS input_tokens, sum(output_tokens)::int8 AS output_tokens,
    sum(priced_calls)::int8 AS priced_calls, sum(cost) AS cost,
    sum(sized_calls)::int8 AS sized_calls, sum(energy_wh) AS energy_wh, sum(carbon_g) AS carbon_g";

#[derive(Default, Serialize, FromQueryResult)]
pub(crate) struct ModelSums {
    requests: i64,
    calls: i64,
    input_tokens: i64,
    output_tokens: i64,
    priced_calls: i64,
    cost: f64,
    sized_calls: i64,
    energy_wh: f64,
    carbon_g: f64,
}

impl ModelSums {
    /// A request is counted with the first call of its classifier, and with that of its agent.
    pub fn add(&mut self, used: Footprint, is_first: bool) {
        self.requests += i64::from(is_first);
        self.calls += 1;
        self.input_tokens += used.input_tokens.unwrap_or_default() as i64;
        self.output_tokens += used.output_tokens.unwrap_or_default() as i64;
        self.priced_calls += i64::from(used.cost.is_some());
        self.cost += used.cost.unwrap_or_default();
        self.sized_calls += i64::from(used.energy_wh.is_some());
        self.energy_wh += used.energy_wh.unwrap_or_default();
        self.carbon_g += used.carbon_g.unwrap_or_default();
    }

    /// An amount is known only if it is for every call.
    pub fn footprint(&self) -> Footprint {
        self.amounts(|sum, known| (known == self.calls).then_some(sum))
    }

    /// What one request uses on average. This is an estimate anyway, so some known calls will do.
    pub fn mean_run(&self) -> Footprint {
        let per_call = self.amounts(|sum, known| (known > 0).then(|| sum / known as f64));
        per_call * (self.calls as f64 / self.requests.max(1) as f64)
    }

    /// `amount` gets each sum, and the number of calls that it covers.
    fn amounts(&self, amount: impl Fn(f64, i64) -> Option<f64>) -> Footprint {
        Footprint {
            llm_calls: amount(self.calls as f64, self.calls),
            input_tokens: amount(self.input_tokens as f64, self.calls),
            output_tokens: amount(self.output_tokens as f64, self.calls),
            cost: amount(self.cost, self.priced_calls),
            energy_wh: amount(self.energy_wh, self.sized_calls),
            carbon_g: amount(self.carbon_g, self.sized_calls),
        }
    }
}
