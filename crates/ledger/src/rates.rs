//! What a model call costs in money, energy and carbon.
//!
//! Energy follows the method of EcoLogits 0.11 (<https://ecologits.ai>), which ignores input tokens.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::Footprint;

const WORLD_GRID_G_PER_KWH: f64 = 458.29;
const USUAL_PUE: f64 = 1.2;
/// How many requests a server is taken to work on at once.
const BATCH: f64 = 64.0;

/// What is known of a provider's prices and model. What is left out shows as unknown.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Rates {
    /// For a million input tokens, in the currency that the installation counts in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input_price: Option<f64>,
    /// For a million output tokens.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub output_price: Option<f64>,
    /// The model's size, in billions.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parameters: Option<f64>,
    /// For a mixture of experts, the billions that work on each token. Default: all of them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub active_parameters: Option<f64>,
    /// Grams of CO2e for a kWh where the model runs. Default: the world's mean, 458.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grid_carbon: Option<f64>,
    /// The data centre's power usage effectiveness. Default: 1.2.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pue: Option<f64>,
}

impl Rates {
    /// Says which value cannot be right, if any.
    pub fn check(&self) -> Result<(), String> {
        let ranges = [
            ("input_price", self.input_price, 0.0, 1e9),
            ("output_price", self.output_price, 0.0, 1e9),
            ("parameters", self.parameters, 0.001, 1e5),
            ("active_parameters", self.active_parameters, 0.001, 1e5),
            ("grid_carbon", self.grid_carbon, 0.0, 2e3),
            ("pue", self.pue, 1.0, 5.0),
        ];
        for (field, value, least, most) in ranges {
            if value.is_some_and(|value| !(least..=most).contains(&value)) {
                let unit = if field.ends_with("parameters") {
                    " (billions)"
                } else {
                    ""
                };
                return Err(format!(
                    "`{field}` must be between {least} and {most}{unit}"
                ));
            }
        }
        if self.input_price.is_some() != self.output_price.is_some() {
            return Err("give both `input_price` and `output_price`, or neither".into());
        }
        if self.active_parameters > self.parameters {
            return Err("`active_parameters` needs `parameters`, and cannot exceed it".into());
        }
        Ok(())
    }

    pub(crate) fn cost(&self, input_tokens: u32, output_tokens: u32) -> Option<f64> {
        let input = f64::from(input_tokens) * self.input_price?;
        Some((input + f64::from(output_tokens) * self.output_price?) / 1e6)
    }

    pub(crate) fn footprint(
        &self,
        input_tokens: u32,
        output_tokens: u32,
        seconds: f64,
    ) -> Footprint {
        let energy_wh = self.energy_wh(output_tokens.into(), seconds);
        let grid = self.grid_carbon.unwrap_or(WORLD_GRID_G_PER_KWH);
        Footprint {
            llm_calls: Some(1.0),
            input_tokens: Some(input_tokens.into()),
            output_tokens: Some(output_tokens.into()),
            cost: self.cost(input_tokens, output_tokens),
            energy_wh,
            carbon_g: energy_wh.map(|wh| wh / 1e3 * grid),
        }
    }

    fn energy_wh(&self, tokens: f64, measured_seconds: f64) -> Option<f64> {
        let total = self.parameters?;
        let active = self.active_parameters.unwrap_or(total);
        // 16-bit weights and a fifth more, on cards of 80 GB.
        let gpus = (2.4 * total / 80.0).max(1.0).log2().ceil().exp2();
        let token_wh = 1.166_527_3e-6 * (-0.011_205_921 * BATCH).exp() * active + 4.052_928_1e-5;
        let token_seconds = 6.785_088_1e-4 * active + 3.119_310_3e-4 * BATCH + 0.019_473_718;
        let seconds = measured_seconds.min(tokens * token_seconds);
        // A server of eight cards draws 1,200 W without them.
        let server_wh = seconds / 3600.0 * 1200.0 * gpus / 8.0 / BATCH;
        Some(self.pue.unwrap_or(USUAL_PUE) * (server_wh + gpus * tokens * token_wh))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, from_value, json};

    use super::*;

    fn rates(fields: Value) -> Rates {
        from_value(fields).unwrap()
    }

    #[test]
    fn energy_matches_the_method() {
        for (parameters, wh) in [(8, 0.02675), (70, 0.19726)] {
            let rates = rates(json!({"parameters": parameters, "grid_carbon": 41.44}));
            let used = rates.footprint(5_000, 300, 600.0);
            assert!((used.energy_wh.unwrap() - wh).abs() < 1e-5, "{used:?}");
            assert!((used.carbon_g.unwrap() - wh * 0.04144).abs() < 1e-6);
            assert!(rates.footprint(5_000, 300, 1.0).energy_wh < used.energy_wh);
        }
    }

    #[test]
    fn unknown_is_not_zero() {
        let unknown = Rates::default().footprint(1_000, 100, 1.0);
        assert_eq!(
            (unknown.cost, unknown.energy_wh, unknown.carbon_g),
            (None, None, None)
        );
        let priced = rates(json!({"input_price": 2, "output_price": 10}));
        assert_eq!(priced.cost(1_000, 100), Some(0.003));
    }

    #[test]
    fn impossible_values_are_named() {
        for (fields, named) in [
            (json!({"input_price": -1, "output_price": 1}), "input_price"),
            (json!({"input_price": 1}), "output_price"),
            (json!({"parameters": 8e9}), "billions"),
            (json!({"parameters": 8, "active_parameters": 9}), "exceed"),
            (json!({"active_parameters": 9}), "needs `parameters`"),
            (json!({"pue": 0.5}), "pue"),
        ] {
            assert!(rates(fields).check().unwrap_err().contains(named));
        }
        assert_eq!(Rates::default().check(), Ok(()));
    }
}
