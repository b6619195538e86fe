//! From minijinja's tree to ours, refusing all that is not substitution, choice or a loop.

use std::cmp::Ordering;

use minijinja::machinery::ast::{self, BinOpKind, CallArg, Stmt, UnaryOpKind};
use minijinja::machinery::{Token, parse, tokenize};
use serde_json::Value;
use turnout_router::did_you_mean;

use super::filters::{self, Filter};
use super::syntax::{Expr, Node, Operator, Position};
use super::{Mistake, Names, Uses};
use crate::limits::{MAX_NESTING, MAX_SOURCE_BYTES, MAX_TAG_TOKENS, MOST_MISTAKES};

const ONLY: &str = "a template only substitutes, chooses and loops";

pub(super) fn template(
    source: &str,
    names: Names<'_>,
    uses: &mut Uses,
) -> Result<Vec<Node>, Vec<Mistake>> {
    check_size(source).map_err(|mistake| vec![mistake])?;
    let tree = parse(source, "", Default::default()).map_err(|error| {
        let at = error.range().map_or(0, |range| range.start);
        let detail = error.detail().unwrap_or("bad syntax");
        vec![Mistake::new(at, format!("not a valid template: {detail}"))]
    })?;
    let mut lowering = Lowering {
        names,
        uses,
        items: Vec::new(),
        mistakes: Vec::new(),
    };
    let nodes = match &tree {
        Stmt::Template(template) => lowering.block(&template.children),
        _ => Vec::new(),
    };
    if lowering.mistakes.is_empty() {
        Ok(nodes)
    } else {
        Err(lowering.mistakes)
    }
}

/// Bounds the tree's depth before the parser, which recurses, is let near it.
fn check_size(source: &str) -> Result<(), Mistake> {
    if source.len() > MAX_SOURCE_BYTES {
        return Err(Mistake::new(
            0,
            format!("a template is limited to {MAX_SOURCE_BYTES} bytes"),
        ));
    }
    let mut open_blocks: Vec<usize> = Vec::new();
    let mut in_tag = 0;
    let mut opens_block = false;
    for (token, span) in tokenize(source, false, Default::default()).map_while(Result::ok) {
        let at = span.start_offset as usize;
        in_tag += 1;
        match token {
            Token::BlockStart | Token::VariableStart => in_tag = 0,
            Token::Ident(word) if opens_block => match word {
                "if" | "for" => open_blocks.push(1),
                "elif" => open_blocks
                    .last_mut()
                    .into_iter()
                    .for_each(|depth| *depth += 1),
                "endif" | "endfor" => drop(open_blocks.pop()),
                "else" => {}
                _ => {
                    return Err(Mistake::new(
                        at,
                        format!("`{word}` is not available: {ONLY}"),
                    ));
                }
            },
            _ => {}
        }
        opens_block = matches!(token, Token::BlockStart);
        if in_tag > MAX_TAG_TOKENS {
            return Err(Mistake::new(
                at,
                format!("a tag is limited to {MAX_TAG_TOKENS} words and symbols"),
            ));
        }
        if open_blocks.iter().sum::<usize>() > MAX_NESTING {
            return Err(Mistake::new(
                at,
                format!("blocks and `elif`s are limited to {MAX_NESTING} levels"),
            ));
        }
    }
    Ok(())
}

struct Lowering<'a> {
    names: Names<'a>,
    uses: &'a mut Uses,
    /// The variables of the open loops.
    items: Vec<String>,
    mistakes: Vec<Mistake>,
}

impl Lowering<'_> {
    fn block(&mut self, statements: &[Stmt<'_>]) -> Vec<Node> {
        let mut nodes: Vec<_> = statements
            .iter()
            .map_while(|statement| {
                (self.mistakes.len() < MOST_MISTAKES).then(|| self.node(statement))
            })
            .flatten()
            .collect();
        filters::leave_out_written_currencies(&mut nodes);
        nodes
    }

    fn node(&mut self, statement: &Stmt<'_>) -> Option<Node> {
        Some(match statement {
            Stmt::EmitRaw(raw) => Node::Text(raw.raw.to_owned()),
            Stmt::EmitExpr(emit) => match self.field_of("secrets", &emit.expr) {
                Some(name) if self.names.secrets => {
                    self.uses.secrets.insert(name.clone());
                    Node::Secret(name)
                }
                _ => Node::Emit(self.expr(&emit.expr)),
            },
            Stmt::IfCond(choice) => Node::If {
                test: self.expr(&choice.expr),
                then: self.block(&choice.true_body),
                otherwise: self.block(&choice.false_body),
            },
            Stmt::ForLoop(each) => {
                let (ast::Expr::Var(variable), false) = (&each.target, each.recursive) else {
                    self.refuse(&each.target, "a loop is written `{% for item in list %}`");
                    return None;
                };
                let list = self.expr(&each.iter);
                self.items.push(variable.id.to_owned());
                let keep = each.filter_expr.as_ref().map(|keep| self.expr(keep));
                let body = self.block(&each.body);
                let name = self.items.pop()?;
                Node::For {
                    name,
                    list,
                    keep,
                    body,
                    otherwise: self.block(&each.else_body),
                }
            }
            // `check_size` has refused every other block.
            _ => return None,
        })
    }

    fn expr(&mut self, expr: &ast::Expr<'_>) -> Expr {
        if let Some(special) = self.special(expr) {
            return special;
        }
        match expr {
            ast::Expr::Var(variable) => self.variable(variable.id, expr),
            ast::Expr::GetAttr(part) => field(self.expr(&part.expr), part.name),
            ast::Expr::GetItem(part) => {
                Expr::Part(self.boxed(&part.expr), self.boxed(&part.subscript_expr))
            }
            ast::Expr::Slice(slice) if slice.step.is_none() => {
                let [start, stop] =
                    [&slice.start, &slice.stop].map(|bound| self.bound(bound.as_ref()?));
                Expr::Slice(self.boxed(&slice.expr), start, stop)
            }
            ast::Expr::UnaryOp(unary) if matches!(unary.op, UnaryOpKind::Not) => {
                Expr::Not(self.boxed(&unary.expr))
            }
            ast::Expr::BinOp(binary) => self.binary(binary, expr),
            ast::Expr::IfExpr(choice) => Expr::Choice {
                test: self.boxed(&choice.test_expr),
                then: self.boxed(&choice.true_expr),
                otherwise: match &choice.false_expr {
                    Some(otherwise) => self.boxed(otherwise),
                    None => Box::new(Expr::Constant(Value::Null)),
                },
            },
            ast::Expr::Filter(filter) => self.filter(filter, expr),
            ast::Expr::Test(test) => {
                let subject = self.boxed(&test.expr);
                match test.name {
                    "defined" => Expr::Defined(subject),
                    "undefined" => Expr::Not(Box::new(Expr::Defined(subject))),
                    "none" => Expr::Binary(
                        Operator::Equal,
                        subject,
                        Box::new(Expr::Constant(Value::Null)),
                    ),
                    _ => self.refuse(expr, "the tests are `defined`, `undefined` and `none`"),
                }
            }
            ast::Expr::Compare(_) => self.refuse(expr, "join comparisons with `and`"),
            _ => match constant(expr) {
                Some(value) => Expr::Constant(value),
                None => self.refuse(
                    expr,
                    format!("this {} is not available: {ONLY}", expr.description()),
                ),
            },
        }
    }

    /// The fields of `user`, `secrets`, `loop` and a circuit's `result`, which are known at publish.
    fn special(&mut self, expr: &ast::Expr<'_>) -> Option<Expr> {
        if self.field_of("user", expr).is_some_and(|name| name == "id") {
            self.uses.user = true;
            return Some(Expr::User);
        }
        if self.field_of("secrets", expr).is_some() {
            let message = "a secret can only be written as it is, and only in `url` and `headers`";
            return Some(self.refuse(expr, message));
        }
        if let Some(steps) = self.names.steps
            && let Some(name) = self.field_of("result", expr)
            && !steps.contains(&name.as_str())
        {
            let hint = did_you_mean(&name, steps.iter().copied());
            return Some(self.refuse(expr, format!("no earlier step is named `{name}`{hint}")));
        }
        let position = self
            .field_of("loop", expr)
            .filter(|_| !self.items.is_empty())?;
        Some(Expr::Loop(match position.as_str() {
            "index" => Position::Index,
            "index0" => Position::Index0,
            "first" => Position::First,
            "last" => Position::Last,
            "length" => Position::Length,
            _ => {
                return Some(self.refuse(expr, "`loop` has index, index0, first, last and length"));
            }
        }))
    }

    /// The `name` of `root.name` or `root["name"]`, unless a loop's variable hides `root`.
    fn field_of(&self, root: &str, expr: &ast::Expr<'_>) -> Option<String> {
        let (whole, name) = match expr {
            ast::Expr::GetAttr(part) => (&part.expr, part.name.to_owned()),
            ast::Expr::GetItem(part) => (
                &part.expr,
                constant(&part.subscript_expr)?.as_str()?.to_owned(),
            ),
            _ => return None,
        };
        let is_root = matches!(whole, ast::Expr::Var(variable) if variable.id == root);
        (is_root && !self.items.iter().any(|item| item == root)).then_some(name)
    }

    fn variable(&mut self, name: &str, expr: &ast::Expr<'_>) -> Expr {
        let names = self.names;
        match name {
            _ if self.items.iter().any(|item| item == name) => Expr::Item(name.to_owned()),
            "result" if names.result => Expr::Result,
            _ if names.has_argument(name) => {
                self.uses.arguments.insert(name.to_owned());
                Expr::Argument(name.to_owned())
            }
            _ if names.steps.is_some_and(|steps| steps.contains(&name)) => {
                field(Expr::Result, name)
            }
            "status" if names.status => Expr::Status,
            "result" => self.refuse(expr, "there is no `result` yet in this field"),
            "user" => self.refuse(expr, "`user` has only `user.id`"),
            _ if names.steps.is_some() => self.refuse(
                expr,
                format!("`{name}` is neither an argument nor an earlier step"),
            ),
            _ => self.refuse(expr, names.unknown(name)),
        }
    }

    fn binary(&mut self, binary: &ast::BinOp<'_>, expr: &ast::Expr<'_>) -> Expr {
        let operator = match binary.op {
            BinOpKind::ScAnd => Operator::And,
            BinOpKind::ScOr => Operator::Or,
            BinOpKind::Eq | BinOpKind::Ne => Operator::Equal,
            BinOpKind::In => Operator::In,
            BinOpKind::Lt => Operator::Order(Ordering::is_lt),
            BinOpKind::Lte => Operator::Order(Ordering::is_le),
            BinOpKind::Gt => Operator::Order(Ordering::is_gt),
            BinOpKind::Gte => Operator::Order(Ordering::is_ge),
            _ => return self.refuse(expr, format!("{ONLY}; compute in a formula or a query")),
        };
        let lowered = Expr::Binary(
            operator,
            self.boxed(&binary.left),
            self.boxed(&binary.right),
        );
        match binary.op {
            BinOpKind::Ne => Expr::Not(Box::new(lowered)),
            _ => lowered,
        }
    }

    fn filter(&mut self, call: &ast::Filter<'_>, expr: &ast::Expr<'_>) -> Expr {
        let (Some(filter), Some(subject)) = (Filter::named(call.name), &call.expr) else {
            return self.refuse(expr, Filter::unknown(call.name));
        };
        let subject = self.boxed(subject);
        match call.args.as_slice() {
            [] => Expr::Filter(filter, subject, None),
            [CallArg::Pos(option)] if filter.takes_option() => {
                Expr::Filter(filter, subject, Some(self.boxed(option)))
            }
            _ => self.refuse(
                expr,
                format!("`{}` does not take these arguments", call.name),
            ),
        }
    }

    fn bound(&mut self, expr: &ast::Expr<'_>) -> Option<i64> {
        let bound = constant(expr).as_ref().and_then(Value::as_i64);
        if bound.is_none() {
            self.refuse(expr, "a slice's bounds are whole numbers");
        }
        bound
    }

    fn boxed(&mut self, expr: &ast::Expr<'_>) -> Box<Expr> {
        Box::new(self.expr(expr))
    }

    /// Notes the mistake, and gives a stand-in so that the next ones are found too.
    fn refuse(&mut self, expr: &ast::Expr<'_>, message: impl Into<String>) -> Expr {
        self.mistakes
            .push(Mistake::new(expr.span().start_offset as usize, message));
        Expr::Constant(Value::Null)
    }
}

fn field(whole: Expr, name: &str) -> Expr {
    Expr::Part(Box::new(whole), Box::new(Expr::Constant(name.into())))
}

/// A literal, a negative number or a list of literals.
fn constant(expr: &ast::Expr<'_>) -> Option<Value> {
    let is_literal = match expr {
        ast::Expr::Const(_) | ast::Expr::List(_) | ast::Expr::Tuple(_) => true,
        ast::Expr::UnaryOp(unary) => matches!(unary.expr, ast::Expr::Const(_)),
        _ => false,
    };
    serde_json::to_value(is_literal.then(|| expr.as_const())??).ok()
}
