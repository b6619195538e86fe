//! `formula`: arithmetic on exact decimals.

use rust_decimal::Decimal;
use rust_decimal::prelude::ToPrimitive;
use serde_json::Value;
use turnout_router::Arguments;

use crate::compiler::Compiler;
use crate::limits::{MAX_FORMULA_BYTES, MAX_NESTING};
use crate::outcome::Failure;
use crate::template::{Mistake, Names};
use crate::{decimal, locale};

const MAX_EXPONENT: u64 = 10_000;
/// Each with its most operands.
const FUNCTIONS: [(&str, Operation, usize); 6] = [
    ("round", Operation::Round, 2),
    ("min", Operation::Min, usize::MAX),
    ("max", Operation::Max, usize::MAX),
    ("abs", Operation::Abs, 1),
    ("floor", Operation::Floor, 1),
    ("ceil", Operation::Ceil, 1),
];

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
        let mut parser = Parser {
            source,
            rest: source,
            names: compiler.names(),
            terms: Vec::new(),
            mistakes: Vec::new(),
        };
        let syntax = parser.whole().err();
        compiler.report(
            source,
            &compiler.place.key("formula"),
            parser.mistakes.into_iter().chain(syntax),
        );
        Some(Self(parser.terms))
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
                match power(first, exponent.unsigned_abs()) {
                    Some(power) if exponent < 0 => {
                        return Self::Divide.apply(Decimal::ONE, &[power]);
                    }
                    power => power,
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

struct Parser<'a> {
    source: &'a str,
    rest: &'a str,
    names: Names<'a>,
    terms: Vec<Term>,
    /// Those that do not stop the reading.
    mistakes: Vec<Mistake>,
}

impl<'a> Parser<'a> {
    fn whole(&mut self) -> Result<(), Mistake> {
        if self.source.len() > MAX_FORMULA_BYTES {
            return Err(self.mistake(format!("a formula is limited to {MAX_FORMULA_BYTES} bytes")));
        }
        self.sum(0)?;
        match self.rest.chars().next() {
            None => Ok(()),
            Some(',') => Err(self.mistake("decimals are written with a point, as in 5.5")),
            Some(_) => Err(self.mistake("an operator is expected here")),
        }
    }

    fn sum(&mut self, depth: usize) -> Result<(), Mistake> {
        self.chain(
            &[("+", Operation::Add), ("-", Operation::Subtract)],
            |parser| parser.product(depth),
        )
    }

    fn product(&mut self, depth: usize) -> Result<(), Mistake> {
        let operators = [
            ("*", Operation::Multiply),
            ("/", Operation::Divide),
            ("%", Operation::Remainder),
        ];
        self.chain(&operators, |parser| parser.signed(depth))
    }

    fn chain(
        &mut self,
        operators: &[(&str, Operation)],
        operand: impl Fn(&mut Self) -> Result<(), Mistake>,
    ) -> Result<(), Mistake> {
        operand(self)?;
        while let Some((_, operation)) = operators.iter().find(|(sign, _)| self.eat(sign)) {
            operand(self)?;
            self.terms.push(Term::Apply(*operation, 2));
        }
        Ok(())
    }

    /// A power binds tighter than the sign before it: `-2 ^ 2` is -4.
    fn signed(&mut self, depth: usize) -> Result<(), Mistake> {
        if depth > MAX_NESTING {
            return Err(self.mistake(format!("a formula is limited to {MAX_NESTING} levels")));
        }
        if self.eat("-") {
            self.signed(depth + 1)?;
            self.terms.push(Term::Apply(Operation::Negate, 1));
            return Ok(());
        }
        self.atom(depth + 1)?;
        if self.eat("^") || self.eat("**") {
            self.signed(depth + 1)?;
            self.terms.push(Term::Apply(Operation::Power, 2));
        }
        Ok(())
    }

    fn atom(&mut self, depth: usize) -> Result<(), Mistake> {
        if self.eat("(") {
            self.sum(depth)?;
            return self.close();
        }
        let at = self.position();
        let word = self.word();
        if word.is_empty() {
            return Err(self.mistake("a number, an argument or `(` is expected here"));
        }
        if word.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
            let number = Decimal::from_str_exact(word);
            let number = number.map_err(|_| {
                Mistake::new(at, format!("`{word}` is not a number of at most 28 digits"))
            })?;
            self.terms.push(Term::Number(number));
        } else if self.eat("(") {
            self.function(word, at, depth)?;
        } else {
            self.mistakes.extend(
                self.check_argument(word)
                    .err()
                    .map(|message| Mistake::new(at, message)),
            );
            self.terms.push(Term::Argument(word.to_owned()));
        }
        Ok(())
    }

    fn function(&mut self, name: &str, at: usize, depth: usize) -> Result<(), Mistake> {
        let Some(&(_, operation, most)) = FUNCTIONS.iter().find(|(known, ..)| *known == name)
        else {
            let known = FUNCTIONS.map(|(name, ..)| name).join(", ");
            return Err(Mistake::new(
                at,
                format!("`{name}` is not a function; they are {known}"),
            ));
        };
        let mut count = 0;
        while count == 0 || self.eat(",") {
            self.sum(depth)?;
            count += 1;
        }
        if count > most {
            return Err(Mistake::new(
                at,
                format!("`{name}` does not take {count} values"),
            ));
        }
        self.terms.push(Term::Apply(operation, count));
        self.close()
    }

    fn check_argument(&self, name: &str) -> Result<(), String> {
        if !self.names.has_argument(name) {
            return Err(self.names.unknown(name));
        }
        let kind = self
            .names
            .arguments
            .and_then(|schema| schema.plain()["properties"][name]["type"].as_str());
        match kind {
            None | Some("number" | "integer") => Ok(()),
            Some(other) => Err(format!(
                "`{name}` must be a number, but its type is `{other}`"
            )),
        }
    }

    fn close(&mut self) -> Result<(), Mistake> {
        if self.eat(")") {
            Ok(())
        } else {
            Err(self.mistake("`)` is expected here"))
        }
    }

    fn eat(&mut self, sign: &str) -> bool {
        self.rest = self.rest.trim_start();
        self.rest
            .strip_prefix(sign)
            .map(|rest| self.rest = rest)
            .is_some()
    }

    fn word(&mut self) -> &'a str {
        let end = self
            .rest
            .find(|c: char| !(c.is_alphanumeric() || matches!(c, '_' | '.')));
        let (word, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        self.rest = rest;
        word
    }

    fn position(&self) -> usize {
        self.source.len() - self.rest.len()
    }

    fn mistake(&self, message: impl Into<String>) -> Mistake {
        Mistake::new(self.position(), message)
    }
}
