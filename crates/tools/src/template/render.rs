//! Runs templates, counting the work and the bytes written.

use std::borrow::Cow;
use std::iter::successors;

use secrecy::{ExposeSecret, SecretString};
use serde_json::Value;
use turnout_router::Arguments;

use super::Template;
use super::filters::Filter;
use super::syntax::{Expr, Node, Operator, Position};
use super::values::{BYTES_PER_STEP, from_end, is_true, part, relates, size};
use crate::limits::{MAX_BYTES, MAX_RENDER_STEPS};
use crate::locale::Locale;
use crate::outcome::Failure;
use crate::prose;

/// The values behind a template's names.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    pub locale: Locale,
    pub arguments: &'a Arguments,
    pub user: Option<&'a str>,
    pub result: &'a Value,
    pub status: Option<u16>,
    pub secrets: &'a [(&'a str, SecretString)],
}

impl<'a> Scope<'a> {
    pub fn new(locale: Locale, arguments: &'a Arguments, user: Option<&'a str>) -> Self {
        Self {
            locale,
            arguments,
            user,
            result: &Value::Null,
            status: None,
            secrets: &[],
        }
    }
}

/// Given the text so far and a value, spells the value for that place.
pub(crate) type Encoder<'e> = dyn FnMut(&str, &Value) -> Result<String, Failure> + 'e;

/// Renders any number of templates under one limit.
pub(crate) struct Renderer<'a> {
    scope: Scope<'a>,
    steps_left: usize,
    bytes_left: usize,
    is_lenient: bool,
}

/// One turn of a loop.
struct Turn<'v> {
    name: &'v str,
    item: &'v Value,
    index: usize,
    length: usize,
    outer: Option<&'v Turn<'v>>,
}

/// `None` is a field or an item that does not exist, or an argument that was not given.
type Found<'v> = Option<Cow<'v, Value>>;

impl<'a> Renderer<'a> {
    pub fn new(scope: Scope<'a>) -> Self {
        Self {
            scope,
            steps_left: MAX_RENDER_STEPS,
            bytes_left: MAX_BYTES,
            is_lenient: false,
        }
    }

    /// Takes a missing field for null.
    pub fn lenient(self) -> Self {
        Self {
            is_lenient: true,
            ..self
        }
    }

    /// Text for a person. A list that opens a line is written as a list.
    pub fn prose(&mut self, template: &Template) -> Result<String, Failure> {
        let locale = self.scope.locale;
        self.encoded(template, &mut |before, value| {
            let opens_line = before.is_empty() || before.ends_with('\n');
            Ok(if opens_line {
                prose::block(value, locale)
            } else {
                prose::inline(value, locale)
            })
        })
    }

    /// Text for a program, which needs no escaping.
    pub fn plain(&mut self, template: &Template) -> Result<String, Failure> {
        self.encoded(template, &mut |_, value| Ok(prose::plain(value)))
    }

    pub fn encoded(
        &mut self,
        template: &Template,
        encode: &mut Encoder<'_>,
    ) -> Result<String, Failure> {
        let mut text = String::new();
        self.block(&template.0, None, &mut text, encode)?;
        Ok(text)
    }

    /// A lone `{{ }}` keeps its value's type, and gives nothing for an argument that was not given.
    pub fn value(&mut self, template: &Template) -> Result<Option<Value>, Failure> {
        match template.lone() {
            None => self.plain(template).map(|text| Some(text.into())),
            Some(Expr::Argument(name)) if !self.scope.arguments.contains_key(name) => Ok(None),
            Some(expr) => {
                let value = self.require(expr, None)?;
                self.take_room(size(&value))?;
                Ok(Some(value.into_owned()))
            }
        }
    }

    fn block(
        &mut self,
        nodes: &[Node],
        turn: Option<&Turn<'_>>,
        text: &mut String,
        encode: &mut Encoder<'_>,
    ) -> Result<(), Failure> {
        self.spend(1 + nodes.len())?;
        for node in nodes {
            let piece = match node {
                Node::Text(literal) => Cow::from(literal),
                Node::Emit(expr) => {
                    let value = self.require(expr, turn)?;
                    self.inspect(&value)?;
                    encode(text, &value)?.into()
                }
                Node::Secret(name) => {
                    let secret = self.scope.secrets.iter().find(|(known, _)| known == name);
                    encode(text, &secret.map(|(_, value)| value.expose_secret()).into())?.into()
                }
                Node::If {
                    test,
                    then,
                    otherwise,
                } => {
                    let chosen = if self.holds(test, turn)? {
                        then
                    } else {
                        otherwise
                    };
                    self.block(chosen, turn, text, encode)?;
                    continue;
                }
                Node::For {
                    name,
                    list,
                    keep,
                    body,
                    otherwise,
                } => {
                    let all = self.require(list, turn)?;
                    let all = as_list(&all, list)?;
                    self.spend(all.len())?;
                    let at = |item, index, length| Turn {
                        name,
                        item,
                        index,
                        length,
                        outer: turn,
                    };
                    let mut items = Vec::new();
                    for (index, item) in all.iter().enumerate() {
                        let turn = at(item, index, all.len());
                        if keep
                            .as_ref()
                            .map_or(Ok(true), |keep| self.holds(keep, Some(&turn)))?
                        {
                            items.push(item);
                        }
                    }
                    for (index, item) in items.iter().enumerate() {
                        self.block(body, Some(&at(item, index, items.len())), text, encode)?;
                    }
                    if items.is_empty() {
                        self.block(otherwise, turn, text, encode)?;
                    }
                    continue;
                }
            };
            self.take_room(piece.len())?;
            text.push_str(&piece);
        }
        Ok(())
    }

    fn holds(&mut self, expr: &Expr, turn: Option<&Turn<'_>>) -> Result<bool, Failure> {
        Ok(is_true(self.find(expr, turn)?.as_deref()))
    }

    /// An argument that was not given is null, but a missing field is the template's mistake.
    fn require<'v>(
        &mut self,
        expr: &'v Expr,
        turn: Option<&'v Turn<'v>>,
    ) -> Result<Cow<'v, Value>, Failure>
    where
        'a: 'v,
    {
        match (self.find(expr, turn)?, expr) {
            (Some(value), _) => Ok(value),
            (None, Expr::Argument(_)) => Ok(Cow::Owned(Value::Null)),
            (None, _) if self.is_lenient => Ok(Cow::Owned(Value::Null)),
            (None, _) => {
                let hint = match expr {
                    Expr::Part(whole, key) if matches!(**key, Expr::Constant(Value::String(_))) => {
                        let is_list = self
                            .find(whole, turn)?
                            .is_some_and(|whole| whole.is_array());
                        is_list.then(|| {
                            format!("; `{whole}` is a list, so loop over it or take `{whole}[0]`")
                        })
                    }
                    _ => None,
                };
                let hint = hint.unwrap_or_default();
                Err(Failure::failed(format!(
                    "the template uses `{expr}`, which is missing{hint}"
                )))
            }
        }
    }

    fn find<'v>(&mut self, expr: &'v Expr, turn: Option<&'v Turn<'v>>) -> Result<Found<'v>, Failure>
    where
        'a: 'v,
    {
        self.spend(1)?;
        let made = |value: Value| Some(Cow::Owned(value));
        Ok(match expr {
            Expr::Constant(value) => Some(Cow::Borrowed(value)),
            Expr::Argument(name) => self.scope.arguments.get(name).map(Cow::Borrowed),
            Expr::Item(name) => successors(turn, |turn| turn.outer)
                .find(|turn| turn.name == name)
                .map(|turn| Cow::Borrowed(turn.item)),
            Expr::Loop(position) => turn.and_then(|turn| made(turn.position(*position))),
            Expr::Result => Some(Cow::Borrowed(self.scope.result)),
            Expr::Status => made(self.scope.status.into()),
            Expr::User => made(self.scope.user.into()),
            Expr::Part(whole, key) => {
                let key = self.require(key, turn)?;
                self.inspect(&key)?;
                match self.find(whole, turn)? {
                    Some(Cow::Borrowed(whole)) => part(whole, &key).map(Cow::Borrowed),
                    Some(Cow::Owned(whole)) => part(&whole, &key).cloned().map(Cow::Owned),
                    None => None,
                }
            }
            Expr::Slice(list, start, stop) => {
                let value = self.require(list, turn)?;
                self.inspect(&value)?;
                let items = as_list(&value, list)?;
                let clamp =
                    |bound| from_end(bound, items.len()).clamp(0, items.len() as i64) as usize;
                let range = start.map_or(0, clamp)..stop.map_or(items.len(), clamp);
                made(items.get(range).unwrap_or_default().into())
            }
            Expr::Not(inner) => made((!self.holds(inner, turn)?).into()),
            Expr::Defined(inner) => made(self.find(inner, turn)?.is_some().into()),
            Expr::Binary(operator @ (Operator::And | Operator::Or), left, right) => {
                let left = self.find(left, turn)?;
                if is_true(left.as_deref()) == matches!(operator, Operator::Or) {
                    left
                } else {
                    self.find(right, turn)?
                }
            }
            Expr::Binary(operator, left, right) => {
                made(self.compare(*operator, [left, right], turn)?.into())
            }
            Expr::Choice {
                test,
                then,
                otherwise,
            } => {
                let chosen = if self.holds(test, turn)? {
                    then
                } else {
                    otherwise
                };
                Some(self.require(chosen, turn)?)
            }
            Expr::Filter(filter, subject, option) => {
                let value = match filter {
                    Filter::Default => self.find(subject, turn)?.unwrap_or_default(),
                    _ => self.require(subject, turn)?,
                };
                let option = option
                    .as_ref()
                    .map(|option| self.require(option, turn))
                    .transpose()?;
                if *filter != Filter::Length || value.is_string() {
                    self.inspect(&value)?;
                }
                let filtered = filter
                    .apply(&value, option.as_deref(), self.scope.locale)
                    .map_err(|wanted| is_not(subject, wanted))?;
                filtered.iter().try_for_each(|value| self.inspect(value))?;
                filtered.map(Cow::Owned)
            }
        })
    }

    fn compare(
        &mut self,
        operator: Operator,
        sides: [&Expr; 2],
        turn: Option<&Turn<'_>>,
    ) -> Result<bool, Failure> {
        let [left, right] = sides.map(|side| {
            let value = match operator {
                Operator::Order(_) => self.require(side, turn)?,
                _ => self.find(side, turn)?.unwrap_or_default(),
            };
            self.inspect(&value).map(|()| value)
        });
        let (left, right) = (left?, right?);
        Ok(relates(operator, &left, &right))
    }

    /// Pays for work that grows with a value's size.
    fn inspect(&mut self, value: &Value) -> Result<(), Failure> {
        self.spend(size(value) / BYTES_PER_STEP)
    }

    fn spend(&mut self, steps: usize) -> Result<(), Failure> {
        let over = || {
            Failure::failed(format!(
                "the template takes more than {MAX_RENDER_STEPS} steps"
            ))
        };
        self.steps_left = self.steps_left.checked_sub(steps).ok_or_else(over)?;
        Ok(())
    }

    fn take_room(&mut self, bytes: usize) -> Result<(), Failure> {
        let over = || Failure::failed(format!("the template writes more than {MAX_BYTES} bytes"));
        self.bytes_left = self.bytes_left.checked_sub(bytes).ok_or_else(over)?;
        Ok(())
    }
}

impl Turn<'_> {
    fn position(&self, position: Position) -> Value {
        match position {
            Position::Index => (self.index + 1).into(),
            Position::Index0 => self.index.into(),
            Position::First => (self.index == 0).into(),
            Position::Last => (self.index + 1 == self.length).into(),
            Position::Length => self.length.into(),
        }
    }
}

fn is_not(expr: &Expr, wanted: &str) -> Failure {
    Failure::failed(format!("the template needs `{expr}` to be {wanted}"))
}

fn as_list<'v>(value: &'v Value, expr: &Expr) -> Result<&'v [Value], Failure> {
    match value {
        Value::Array(items) => Ok(items),
        Value::Null => Ok(&[]),
        _ => Err(is_not(expr, "a list")),
    }
}
