//! From a formula's text to its terms.

use rust_decimal::Decimal;

use super::{Operation, Term};
use crate::limits::{MAX_FORMULA_BYTES, MAX_NESTING};
use crate::template::{Mistake, Names};

/// Each with its most operands.
const FUNCTIONS: [(&str, Operation, usize); 6] = [
    ("round", Operation::Round, 2),
    ("min", Operation::Min, usize::MAX),
    ("max", Operation::Max, usize::MAX),
    ("abs", Operation::Abs, 1),
    ("floor", Operation::Floor, 1),
    ("ceil", Operation::Ceil, 1),
];

/// The terms in postfix order, which mean nothing if there are mistakes.
pub(super) fn terms(source: &str, names: Names<'_>) -> (Vec<Term>, Vec<Mistake>) {
    let mut parser = Parser {
        source,
        rest: source,
        names,
        terms: Vec::new(),
        mistakes: Vec::new(),
    };
    let syntax = parser.whole().err();
    parser.mistakes.extend(syntax);
    (parser.terms, parser.mistakes)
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
