//! All that a template can say.

use std::cmp::Ordering;
use std::fmt;

use serde_json::Value;

use super::filters::Filter;

#[derive(Debug)]
pub(super) enum Node {
    Text(String),
    Emit(Expr),
    /// A secret is not an expression, so nothing can slice, measure or compare it.
    Secret(String),
    If {
        test: Expr,
        then: Vec<Node>,
        otherwise: Vec<Node>,
    },
    For {
        name: String,
        list: Expr,
        keep: Option<Expr>,
        body: Vec<Node>,
        otherwise: Vec<Node>,
    },
}

#[derive(Debug)]
pub(super) enum Expr {
    Constant(Value),
    Argument(String),
    /// A loop's variable.
    Item(String),
    Loop(Position),
    Result,
    Status,
    User,
    /// `a.b`, `a["b"]` or `a[0]`.
    Part(Box<Expr>, Box<Expr>),
    Slice(Box<Expr>, Option<i64>, Option<i64>),
    Not(Box<Expr>),
    Defined(Box<Expr>),
    Binary(Operator, Box<Expr>, Box<Expr>),
    Choice {
        test: Box<Expr>,
        then: Box<Expr>,
        otherwise: Box<Expr>,
    },
    Filter(Filter, Box<Expr>, Option<Box<Expr>>),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Position {
    Index,
    Index0,
    First,
    Last,
    Length,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Operator {
    And,
    Or,
    Equal,
    In,
    Order(fn(Ordering) -> bool),
}

/// Names a value in an error, as the template spells it.
impl fmt::Display for Expr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Constant(value) => write!(f, "{value}"),
            Self::Argument(name) | Self::Item(name) => f.write_str(name),
            Self::Result => f.write_str("result"),
            Self::Status => f.write_str("status"),
            Self::User => f.write_str("user.id"),
            Self::Part(whole, key) => match &**key {
                Self::Constant(Value::String(field)) => write!(f, "{whole}.{field}"),
                key => write!(f, "{whole}[{key}]"),
            },
            Self::Slice(inner, ..) | Self::Filter(_, inner, _) => inner.fmt(f),
            _ => f.write_str("…"),
        }
    }
}
