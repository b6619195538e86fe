//! What each kind of tool does to get its result.

pub(crate) mod circuit;
mod error_reply;
mod formula;
pub(crate) mod http;
pub(crate) mod mcp;
pub(crate) mod search;
mod sql;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use futures_util::future::BoxFuture;
use tokio::time::{Instant, timeout_at};

use crate::compiler::Compiler;
use crate::mcp::Servers;
use crate::outcome::Failure;
use crate::template::{Renderer, Scope, Template};
use crate::{Host, Kind, Output, Reach, Tool, Toolbox};
use error_reply::ErrorReply;

#[derive(Debug)]
pub(crate) enum Action {
    Reply(Template),
    Formula(formula::Formula),
    Http(Box<http::Http>),
    Sql(sql::Sql),
    Mcp(mcp::Mcp),
    Search(search::Searcher),
    Circuit(circuit::Circuit),
    Strategy(Template),
}

/// One run of one tool, whose arguments are valid.
pub(crate) struct Call<'a> {
    pub toolbox: &'a Toolbox,
    pub tool: &'a Tool,
    pub scope: Scope<'a>,
    pub host: &'a dyn Host,
    pub deadline: Instant,
    pub began: &'a AtomicBool,
}

impl Call<'_> {
    /// Notes whether the other system may have heard the call.
    fn set_began(&self, began: bool) {
        self.began.store(began, Relaxed);
    }

    fn write_began(&self) -> bool {
        self.tool.traits.writes && self.began.load(Relaxed)
    }
}

impl Action {
    pub fn compile(compiler: &mut Compiler<'_>, servers: &Servers) -> Option<Self> {
        let spec = compiler.spec;
        let mut text = |field, source| {
            let source = compiler.required(field, source)?;
            Some(compiler.template(source, &compiler.place.key(field), compiler.names()))
        };
        Some(match spec.kind {
            Kind::Reply => Self::Reply(text("reply", &spec.reply)?),
            Kind::Strategy => Self::Strategy(text("instructions", &spec.instructions)?),
            Kind::Formula => Self::Formula(formula::Formula::compile(compiler)?),
            Kind::Http => Self::Http(Box::new(http::Http::compile(compiler)?)),
            Kind::Sql => Self::Sql(sql::Sql::compile(compiler)?),
            Kind::Mcp => Self::Mcp(mcp::Mcp::compile(compiler, servers)?),
            Kind::Search => Self::Search(search::Searcher::compile(compiler)),
            Kind::Circuit => Self::Circuit(circuit::Circuit::compile(compiler)),
        })
    }

    pub fn writes_by_default(&self) -> bool {
        match self {
            Self::Http(http) => http.writes_by_default(),
            Self::Mcp(_) => true,
            _ => false,
        }
    }

    /// What would make every run fail, each with the field at fault. Nothing is sent.
    pub async fn obstacles(&self, reach: &dyn Reach) -> Vec<(&'static str, String)> {
        match self {
            Self::Http(http) => http.endpoint.obstacles(reach).await,
            Self::Sql(sql) => {
                let failure = sql.database(reach).await.err();
                Vec::from_iter(failure.map(|failure| ("connection", failure.cause)))
            }
            _ => Vec::new(),
        }
    }

    pub async fn run(&self, call: &Call<'_>) -> Result<Output, Failure> {
        // Boxed, so that a tool which answers at once does not carry the others' large futures.
        let exchange: BoxFuture<'_, _> = match self {
            Self::Reply(template) => {
                let text = Renderer::new(call.scope).prose(template)?;
                return Ok(Output {
                    reply: Some(text.clone()),
                    ..Output::of(text)
                });
            }
            Self::Strategy(template) => {
                return Renderer::new(call.scope).prose(template).map(Output::of);
            }
            Self::Formula(formula) => return formula.run(call.scope.arguments).map(Output::of),
            // Each step keeps the deadline, so that a circuit can still say how far it got.
            Self::Circuit(circuit) => return circuit.run(call).await,
            Self::Http(http) => Box::pin(http.run(call)),
            Self::Sql(sql) => Box::pin(sql.run(call)),
            Self::Mcp(mcp) => Box::pin(mcp.run(call)),
            Self::Search(searcher) => Box::pin(searcher.run(call)),
        };
        if Instant::now() >= call.deadline {
            return Err(Failure::timed_out());
        }
        timeout_at(call.deadline, exchange)
            .await
            .unwrap_or_else(|_| Err(Failure::timed_out()))
    }
}
