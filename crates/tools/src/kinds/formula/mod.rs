//! `formula`: arithmetic on exact decimals.

mod parse;

use rust_decimal::Decimal;
use rust_decimal::prelude::ToPrimitive;
use serde_json::Value;
use turnout_router::Arguments;

use crate::compiler::Compiler;
use crate::outcome::Failure;
use crate::{decimal, locale};

const MAX_EXPONENT: u64 = 10_000;

/// Its terms, in postfix order.
#[derive(Debug)]
pub(crate) struct Formula(Vec<Term>);

#[derive(Debug)]
enum Term {
    Number(Decimal),
    Argument(String),
    /// With its number of operands.
    Apply(Operation, usize),
}

#[derive(Clone, Copy, Debug)]
enum Operation {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Negate,
    Round,
    Min,
    Max,
    Abs,
    Floor,
    Ceil,
}

impl Formula {
    pub fn compile(compiler: &mut Compiler<'_>) -> Option<Self> {
        let source = compiler.required("formula", &compiler.spec.formula)?;
        let (terms, mistakes) = parse::terms(source, compiler.names());
        compiler.report(source, &compiler.place.key("formula"), mistakes);
        Some(Self(terms))
    }

    pub fn run(&self, arguments: &Arguments) -> Result<Value, Failure> {
        let mut stack = Vec::new();
        for term in &self.0 {
            let value = match term {
                Term::Number(number) => *number,
                Term::Argument(name) => {
                    arguments.get(name).and_then(decimal::read).ok_or_else(|| {
                        Failure::bad_arguments(format!(
                            "`{name}` must be a number of at most 28 digits"
                        ))
                    })?
                }
                Term::Apply(operation, count) => {
                    let first = stack.len() - count;
                    let value = operation.apply(stack[first], &stack[first + 1..]);
                    stack.truncate(first);
                    value.map_err(Failure::bad_arguments)?
                }
            };
            stack.push(value);
        }
        Ok(decimal::to_json(
            &stack.pop().unwrap_or_default().to_string(),
        ))
    }
}

impl Operation {
    fn apply(self, first: Decimal, others: &[Decimal]) -> Result<Decimal, &'static str> {
        const BY_ZERO: &str = "the formula divides by zero";
        let second = others.first().copied().unwrap_or_default();
        let whole = || second.to_i64().filter(|_| second.is_integer());
        let value = match self {
            Self::Add => first.checked_add(second),
            Self::Subtract => first.checked_sub(second),
            Self::Multiply => first.checked_mul(second),
            Self::Divide | Self::Remainder if second.is_zero() => return Err(BY_ZERO),
            Self::Divide => first.checked_div(second),
            Self::Remainder => first.checked_rem(second),
            Self::Power => {
                let exponent = whole().filter(|exponent| exponent.unsigned_abs() <= MAX_EXPONENT);
                let exponent =
                    exponent.ok_or("an exponent must be a whole number, up to 10,000")?;
                let times = exponent.unsigned_abs();
                match exponent {
                    0.. => power(first, times),
                    // A small base's power would keep too few digits to divide by.
                    _ if first.abs() < Decimal::ONE => {
                        power(Self::Divide.apply(Decimal::ONE, &[first])?, times)
                    }
                    _ => power(first, times).and_then(|power| Decimal::ONE.checked_div(power)),
                }
            }
            Self::Negate => Some(-first),
            Self::Round => match whole().ok_or("`round` takes a whole number of decimals")? {
                decimals @ 0.. => Some(locale::round(first, decimals.min(28) as u32)),
                tens => power(Decimal::TEN, tens.unsigned_abs())
                    .and_then(|unit| locale::round(first / unit, 0).checked_mul(unit)),
            },
            Self::Min => Some(others.iter().copied().fold(first, Decimal::min)),
            Self::Max => Some(others.iter().copied().fold(first, Decimal::max)),
            Self::Abs => Some(first.abs()),
            Self::Floor => Some(first.floor()),
            Self::Ceil => Some(first.ceil()),
        };
        value.ok_or("the result has more than 28 digits")
    }
}

fn power(base: Decimal, exponent: u64) -> Option<Decimal> {
    if exponent == 0 {
        return Some(Decimal::ONE);
    }
    let half = power(base, exponent / 2)?;
    let square = half.checked_mul(half)?;
    if exponent.is_multiple_of(2) {
        Some(square)
    } else {
        square.checked_mul(base)
    }
}
