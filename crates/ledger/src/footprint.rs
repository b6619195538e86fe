//! What model calls use, with arithmetic in which unknown stays unknown.

use std::{
    iter::Sum,
    ops::{Add, Mul, Sub},
};

use serde::Serialize;
use utoipa::ToSchema;

/// Null is unknown, which is not zero.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, ToSchema)]
pub struct Footprint {
    pub llm_calls: Option<f64>,
    pub input_tokens: Option<f64>,
    pub output_tokens: Option<f64>,
    /// In the currency of the providers' prices.
    pub cost: Option<f64>,
    /// Always an estimate.
    pub energy_wh: Option<f64>,
    /// Grams of CO2e. Always an estimate.
    pub carbon_g: Option<f64>,
}

impl Footprint {
    pub(crate) const ZERO: Self = Self {
        llm_calls: Some(0.0),
        input_tokens: Some(0.0),
        output_tokens: Some(0.0),
        cost: Some(0.0),
        energy_wh: Some(0.0),
        carbon_g: Some(0.0),
    };

    pub fn tokens(&self) -> Option<f64> {
        Some(self.input_tokens? + self.output_tokens?)
    }

    fn combine(self, other: Self, operation: impl Fn(f64, f64) -> f64) -> Self {
        let combine = |left: Option<f64>, right: Option<f64>| Some(operation(left?, right?));
        Self {
            llm_calls: combine(self.llm_calls, other.llm_calls),
            input_tokens: combine(self.input_tokens, other.input_tokens),
            output_tokens: combine(self.output_tokens, other.output_tokens),
            cost: combine(self.cost, other.cost),
            energy_wh: combine(self.energy_wh, other.energy_wh),
            carbon_g: combine(self.carbon_g, other.carbon_g),
        }
    }
}

impl Add for Footprint {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.combine(other, f64::add)
    }
}

impl Sub for Footprint {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        // What rounding leaves of two equal sums is no saving.
        self.combine(other, |left, right| {
            if (left - right).abs() < left.abs() * 1e-9 {
                0.0
            } else {
                left - right
            }
        })
    }
}

impl Mul<f64> for Footprint {
    type Output = Self;

    fn mul(self, times: f64) -> Self {
        self.combine(self, |amount, _| amount * times)
    }
}

impl Sum for Footprint {
    fn sum<I: Iterator<Item = Self>>(footprints: I) -> Self {
        footprints.fold(Self::ZERO, Self::add)
    }
}
