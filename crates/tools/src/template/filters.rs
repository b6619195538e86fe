//! The filters.

use serde_json::Value;

use super::syntax::{Expr, Node};
use crate::limits::MAX_BYTES;
use crate::locale::Locale;
use crate::{decimal, prose};

const DEFAULT_CURRENCY: &str = "EUR";
const MAX_DECIMALS: u64 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Filter {
    Money,
    Number,
    Date,
    Default,
    Join,
    Length,
    First,
    Last,
}

const FILTERS: [(&str, Filter); 8] = [
    ("money", Filter::Money),
    ("number", Filter::Number),
    ("date", Filter::Date),
    ("default", Filter::Default),
    ("join", Filter::Join),
    ("length", Filter::Length),
    ("first", Filter::First),
    ("last", Filter::Last),
];

impl Filter {
    pub fn named(name: &str) -> Option<Self> {
        FILTERS
            .iter()
            .find(|(known, _)| *known == name)
            .map(|(_, filter)| *filter)
    }

    pub fn unknown(name: &str) -> String {
        match name {
            "urlencode" | "tojson" | "escape" | "e" | "safe" => {
                format!("leave out `{name}`: each value is already encoded for where it lands")
            }
            _ => {
                let known = FILTERS.map(|(name, _)| name).join(", ");
                format!("`{name}` is not a filter; they are {known}")
            }
        }
    }

    pub fn takes_option(self) -> bool {
        matches!(
            self,
            Self::Money | Self::Number | Self::Default | Self::Join
        )
    }

    /// The error is what the value should have been. `None` is a value that does not exist.
    pub fn apply(
        self,
        value: &Value,
        option: Option<&Value>,
        locale: Locale,
    ) -> Result<Option<Value>, &'static str> {
        let number = || decimal::read(value).ok_or("a number of at most 28 digits");
        let list = || value.as_array().ok_or("a list");
        let text_option = |default| option.and_then(Value::as_str).unwrap_or(default);
        Ok(Some(match self {
            Self::Default if value.is_null() => option.cloned().unwrap_or_default(),
            Self::Default => value.clone(),
            Self::Length => match value {
                Value::Null => 0.into(),
                Value::String(text) => text.chars().count().into(),
                Value::Object(fields) => fields.len().into(),
                _ => list()?.len().into(),
            },
            _ if value.is_null() => Value::Null,
            Self::Money => locale
                .money(number()?, text_option(DEFAULT_CURRENCY))
                .into(),
            Self::Number => {
                let decimals = option
                    .and_then(Value::as_u64)
                    .map(|n| n.min(MAX_DECIMALS) as u32);
                locale.number(number()?, decimals).into()
            }
            Self::Date => {
                let written = value.as_str().and_then(|text| locale.date(text));
                written.ok_or("an ISO 8601 date or time")?.into()
            }
            Self::Join => {
                let (items, separator) = (list()?, text_option(", "));
                if items.len().saturating_mul(separator.len()) > MAX_BYTES {
                    return Err("short enough to join");
                }
                let items: Vec<_> = items
                    .iter()
                    .map(|item| prose::inline(item, locale))
                    .collect();
                items.join(separator).into()
            }
            Self::First => return Ok(list()?.first().cloned()),
            Self::Last => return Ok(list()?.last().cloned()),
        }))
    }
}

/// In `${{ price | money }}` or `{{ prix | money }} €`, the author has written the currency.
pub(super) fn leave_out_written_currencies(nodes: &mut [Node]) {
    const SIGNS: [char; 4] = ['€', '$', '£', '¥'];
    const WORDS: [&str; 9] = [
        "euro", "euros", "dollar", "dollars", "EUR", "USD", "GBP", "CHF", "CAD",
    ];
    for position in 0..nodes.len() {
        let text = |position: usize| match nodes.get(position) {
            Some(Node::Text(text)) => text.trim_matches([' ', '\u{a0}', '\u{202f}']),
            _ => "",
        };
        let (before, after) = (text(position.wrapping_sub(1)), text(position + 1));
        let next_word = after
            .split(|c: char| !c.is_alphabetic())
            .next()
            .unwrap_or_default();
        if (before.ends_with(SIGNS) || after.starts_with(SIGNS) || WORDS.contains(&next_word))
            && let Node::Emit(Expr::Filter(Filter::Money, _, currency @ None)) =
                &mut nodes[position]
        {
            *currency = Some(Box::new(Expr::Constant("".into())));
        }
    }
}
