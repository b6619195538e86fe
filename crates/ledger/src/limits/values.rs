//! The limits that exist, and sets of values for them.

use std::{collections::BTreeMap, fmt, str::FromStr};

use serde::{Deserialize, Serialize, de::IntoDeserializer};
use serde_json::Number;
use utoipa::ToSchema;

/// Whole numbers are exact as floats up to here.
const LARGEST: f64 = 9e15;

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, ToSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum Limit {
    RequestsPerMinute,
    RequestsPerMinutePerKey,
    RequestsPerMinutePerUser,
    ConcurrentLlmCalls,
    LlmCallsPerDay,
    TokensPerMonth,
    CostPerMonth,
    Themes,
    Documents,
    StorageBytes,
}

impl Limit {
    pub const ALL: [Self; 10] = [
        Self::RequestsPerMinute,
        Self::RequestsPerMinutePerKey,
        Self::RequestsPerMinutePerUser,
        Self::ConcurrentLlmCalls,
        Self::LlmCallsPerDay,
        Self::TokensPerMonth,
        Self::CostPerMonth,
        Self::Themes,
        Self::Documents,
        Self::StorageBytes,
    ];

    /// What holds when the operator has chosen nothing.
    pub(super) fn built_in(self) -> Option<u64> {
        match self {
            Self::ConcurrentLlmCalls => Some(256),
            Self::LlmCallsPerDay => Some(10_000),
            Self::TokensPerMonth => Some(50_000_000),
            Self::Themes => Some(1_000),
            Self::Documents => Some(100_000),
            Self::StorageBytes => Some(2_000_000_000),
            _ => None,
        }
    }

    /// Refuses what this limit cannot be, and spells a whole number as one.
    fn check(self, value: Option<f64>) -> Result<Number, String> {
        let whole = self != Self::CostPerMonth;
        let number = match value.filter(|value| (0.0..=LARGEST).contains(value)) {
            Some(amount) if amount.fract() == 0.0 => Some((amount as u64).into()),
            Some(amount) if !whole => Number::from_f64(amount),
            _ => None,
        };
        let kind = if whole { "a whole number" } else { "a number" };
        number.ok_or_else(|| format!("`{self}` must be {kind} from 0 to {LARGEST:e}"))
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl FromStr for Limit {
    type Err = serde::de::value::Error;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Self::deserialize(name.into_deserializer())
    }
}

type Values = BTreeMap<Limit, Option<Number>>;

/// Values for some of the limits, by name. Null is no limit.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(try_from = "Values")]
#[schema(value_type = BTreeMap<Limit, Option<f64>>)]
pub struct LimitValues(pub(super) Values);

impl LimitValues {
    /// Every limit, lifted.
    pub fn unlimited() -> Self {
        Self(Limit::ALL.map(|limit| (limit, None)).into())
    }

    pub fn get(&self, limit: Limit) -> Option<f64> {
        self.0.get(&limit)?.as_ref()?.as_f64()
    }

    /// The value of a limit that counts things.
    pub fn count(&self, limit: Limit) -> Option<u64> {
        self.0.get(&limit)?.as_ref()?.as_u64()
    }

    /// Takes a value as it was typed: a number, or for no limit `none` or nothing.
    pub fn set(&mut self, limit: Limit, typed: &str) -> Result<(), String> {
        let value = match typed.trim() {
            "" | "none" | "null" => None,
            number => Some(limit.check(number.replace('_', "").parse().ok())?),
        };
        self.0.insert(limit, value);
        Ok(())
    }

    /// These values, with `others` in their place where it has one.
    pub(super) fn overridden_by(&self, others: &Self) -> Self {
        Self(self.0.clone().into_iter().chain(others.0.clone()).collect())
    }
}

impl TryFrom<Values> for LimitValues {
    type Error = String;

    fn try_from(mut values: Values) -> Result<Self, String> {
        for (limit, value) in &mut values {
            *value = value
                .as_ref()
                .map(|value| limit.check(value.as_f64()))
                .transpose()?;
        }
        Ok(Self(values))
    }
}

/// Reads `llm_calls_per_day=500, themes=none`.
impl FromStr for LimitValues {
    type Err = String;

    fn from_str(list: &str) -> Result<Self, String> {
        let mut values = Self::default();
        for pair in list
            .split(',')
            .map(str::trim)
            .filter(|pair| !pair.is_empty())
        {
            let Some((name, value)) = pair.split_once('=').filter(|(_, value)| !value.is_empty())
            else {
                return Err(format!(
                    "`{pair}` must look like `themes=20` or `themes=none`"
                ));
            };
            values.set(
                Limit::from_str(name.trim()).map_err(|error| error.to_string())?,
                value,
            )?;
        }
        Ok(values)
    }
}

impl fmt::Display for LimitValues {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pairs = self.0.iter().map(|(limit, value)| match value {
            Some(value) => format!("{limit}={value}"),
            None => format!("{limit}=none"),
        });
        f.write_str(&pairs.collect::<Vec<_>>().join(","))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_are_read_as_people_write_them() {
        let values: LimitValues =
            " cost_per_month = 2.5, themes=none,tokens_per_month=1_000 ,documents=1e3,"
                .parse()
                .unwrap();
        let clean = "tokens_per_month=1000,cost_per_month=2.5,themes=none,documents=1000";
        assert_eq!(values.to_string(), clean);
        assert_eq!(clean.parse(), Ok(values));
    }

    #[test]
    fn mistakes_are_named() {
        for (list, named) in [
            ("theme=1", "unknown variant `theme`"),
            ("themes", "`themes=20`"),
            ("themes=many", "`themes` must be a whole number"),
            ("themes=-1", "whole number"),
            ("themes=1.5", "whole number"),
            ("cost_per_month=1e99", "a number from 0"),
        ] {
            let error = list.parse::<LimitValues>().unwrap_err();
            assert!(error.contains(named), "{error}");
        }
    }
}
