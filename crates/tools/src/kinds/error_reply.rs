//! What to tell the user when another server refuses in an everyday way.

use serde_json::Value;

use super::Call;
use crate::compiler::Compiler;
use crate::template::{Names, Renderer, Scope, Template};
use crate::{Kind, Output};

#[derive(Debug)]
pub(super) struct ErrorReply(Template);

impl ErrorReply {
    pub fn compile(compiler: &mut Compiler<'_>) -> Option<Self> {
        let source = compiler.spec.error_reply.as_ref()?;
        let names = Names {
            result: true,
            status: compiler.spec.kind == Kind::Http,
            ..compiler.names()
        };
        Some(Self(compiler.template(
            source,
            &compiler.place.key("error_reply"),
            names,
        )))
    }

    /// Servers word each refusal their own way, so a body that the template did not foresee is no outage.
    pub fn decline(&self, call: &Call<'_>, result: Value, status: Option<u16>) -> Output {
        let scope = Scope {
            result: &result,
            status,
            ..call.scope
        };
        let reply = match Renderer::new(scope).lenient().prose(&self.0) {
            Ok(reply) if !reply.trim().is_empty() => reply,
            _ => scope
                .locale
                .pick("La demande a été refusée.", "The request was refused.")
                .to_owned(),
        };
        Output {
            declined: true,
            reply: Some(reply),
            ..Output::of(result)
        }
    }
}
