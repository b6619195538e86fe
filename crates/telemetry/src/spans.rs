//! A request and its trail as OTLP spans, in JSON, named by OpenTelemetry's GenAI conventions.
//!
//! The trace's id is the request's id, so that either leads to the other.

use serde_json::{Value, json};
use turnout_db::TenantId;
use turnout_ledger::{Call, Entry, Step};

const KIND_INTERNAL: u8 = 1;
const KIND_SERVER: u8 = 2;
const KIND_CLIENT: u8 = 3;
const STATUS_ERROR: u8 = 2;

struct Span<'a> {
    operation: &'static str,
    subject: &'a str,
    kind: u8,
    started_us: i64,
    took_us: i64,
    failed: bool,
    attributes: Value,
}

/// The body of one export.
pub(crate) fn export(requests: &[(TenantId, Entry)]) -> Value {
    let spans: Vec<_> = requests
        .iter()
        .flat_map(|(tenant, entry)| spans(*tenant, entry))
        .collect();
    let service = json!({"service.name": "turnout", "service.version": env!("CARGO_PKG_VERSION")});
    json!({"resourceSpans": [{
        "resource": {"attributes": attributes(&service)},
        "scopeSpans": [{"scope": {"name": "turnout"}, "spans": spans}],
    }]})
}

fn spans(tenant: TenantId, entry: &Entry) -> impl Iterator<Item = Value> {
    let root = Span {
        operation: "invoke_agent",
        subject: &entry.theme,
        kind: KIND_SERVER,
        started_us: 0,
        took_us: entry.total_us,
        failed: entry.status == "error",
        attributes: json!({
            "gen_ai.agent.name": entry.theme,
            "gen_ai.agent.version": entry.version.to_string(),
            "turnout.tenant": tenant,
            "turnout.interface": entry.interface,
            "turnout.decision": entry.decision,
            "turnout.stage": entry.stage,
            "turnout.agent": entry.agent,
            "turnout.tool": entry.tool,
            "turnout.status": entry.status,
            "turnout.llm_calls": entry.llm_calls,
        }),
    };
    let steps = entry
        .steps()
        .iter()
        .map(|step| Span::of(step, &entry.theme));
    [root]
        .into_iter()
        .chain(steps)
        .zip(0..)
        .map(|(span, position)| span.encode(entry, position))
}

impl<'a> Span<'a> {
    fn of(step: &'a Step, theme: &'a str) -> Self {
        let (operation, subject, kind, attributes) = match &step.call {
            Call::Model {
                purpose,
                provider,
                model,
                input_tokens,
                output_tokens,
                ..
            } => {
                let attributes = json!({
                    // The conventions name the API that is spoken, whoever serves it.
                    "gen_ai.provider.name": "openai",
                    "gen_ai.request.model": model,
                    "gen_ai.usage.input_tokens": input_tokens,
                    "gen_ai.usage.output_tokens": output_tokens,
                    "turnout.provider": provider,
                    "turnout.purpose": purpose,
                });
                ("chat", model.as_str(), KIND_CLIENT, attributes)
            }
            Call::Tool { tool, .. } => (
                "execute_tool",
                tool.as_str(),
                KIND_INTERNAL,
                json!({"gen_ai.tool.name": tool}),
            ),
            Call::Search { .. } => (
                "retrieval",
                theme,
                KIND_INTERNAL,
                json!({"gen_ai.data_source.id": theme}),
            ),
        };
        Self {
            operation,
            subject,
            kind,
            started_us: step.started_us,
            took_us: step.took_us,
            failed: step.error.is_some(),
            attributes,
        }
    }

    /// The request's own span is at position 0, and is the parent of the others.
    fn encode(mut self, entry: &Entry, position: u64) -> Value {
        let id = |position| {
            format!(
                "{:016x}",
                entry.request_id.as_u64_pair().1.wrapping_add(position)
            )
        };
        let time = |offset_us: i64| ((entry.at.timestamp_micros() + offset_us) * 1000).to_string();
        self.attributes["gen_ai.operation.name"] = self.operation.into();
        // An error's text may quote what a user typed.
        self.attributes["error.type"] = self.failed.then_some("_OTHER").into();
        json!({
            "traceId": entry.request_id.simple().to_string(),
            "spanId": id(position),
            "parentSpanId": if position == 0 { String::new() } else { id(0) },
            "name": format!("{} {}", self.operation, self.subject),
            "kind": self.kind,
            "startTimeUnixNano": time(self.started_us),
            "endTimeUnixNano": time(self.started_us + self.took_us),
            "attributes": attributes(&self.attributes),
            "status": if self.failed { json!({"code": STATUS_ERROR}) } else { json!({}) },
        })
    }
}

fn attributes(fields: &Value) -> Vec<Value> {
    let attribute = |(key, value): (&String, &Value)| match value {
        Value::Null => None,
        Value::Number(number) => {
            Some(json!({"key": key, "value": {"intValue": number.to_string()}}))
        }
        text => Some(json!({"key": key, "value": {"stringValue": text}})),
    };
    fields
        .as_object()
        .into_iter()
        .flatten()
        .filter_map(attribute)
        .collect()
}
