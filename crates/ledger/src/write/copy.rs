//! Log rows in the binary format of `COPY`, which is the cheapest way into a Postgres table.
//!
//! Postgres stores no NUL character, so each becomes U+FFFD.

use serde::Serialize;
use turnout_db::TenantId;

use crate::{Entry, folding::fold};

pub(super) const STATEMENT: &str = r#"
    COPY requests (
        tenant_id, request_id, kind, at, input_tokens, output_tokens, routing_us, total_us,
        version, llm_calls, follows_up, llm_required, tokens_estimated,
        embedding_cache_hit, search_cache_hit, answer_cache_hit,
        folded_text, text, theme, interface, decision, status,
        stage, agent, tool, "user", conversation, answer, error, arguments, trail
    ) FROM STDIN (FORMAT binary)"#;
const COLUMNS: i16 = 31;
/// The signature, no flags, and no header extension.
const HEADER: &[u8] = b"PGCOPY\n\xff\r\n\0\0\0\0\0\0\0\0\0";
/// 2000-01-01, from which Postgres counts, in Unix microseconds.
const POSTGRES_EPOCH: i64 = 946_684_800_000_000;

pub(super) struct RowWriter(Vec<u8>);

impl RowWriter {
    pub fn new() -> Self {
        Self(HEADER.to_vec())
    }

    pub fn row(&mut self, tenant: TenantId, kind: i64, e: &Entry) {
        self.0.extend(COLUMNS.to_be_bytes());
        self.field(Some(tenant.0));
        self.field(Some(e.request_id));
        let at = e.at.timestamp_micros() - POSTGRES_EPOCH;
        for number in [
            kind,
            at,
            e.input_tokens,
            e.output_tokens,
            e.routing_us,
            e.total_us,
        ] {
            self.field(Some(number.to_be_bytes()));
        }
        for number in [e.version, e.llm_calls] {
            self.field(Some(number.to_be_bytes()));
        }
        let flags = [e.follows_up, e.llm_required, e.tokens_estimated].map(Some);
        let hits = [
            e.embedding_cache_hit,
            e.search_cache_hit,
            e.answer_cache_hit,
        ];
        for flag in flags.into_iter().chain(hits) {
            self.field(flag.map(|flag| [u8::from(flag)]));
        }
        let folded = fold(&e.text);
        self.text((folded != e.text).then_some(&folded));
        for text in [&e.text, &e.theme, &e.interface, &e.decision, &e.status] {
            self.text(Some(text));
        }
        for text in [
            &e.stage,
            &e.agent,
            &e.tool,
            &e.user,
            &e.conversation,
            &e.answer,
            &e.error,
        ] {
            self.text(text.as_deref());
        }
        self.field(e.arguments.as_ref().map(storable_json));
        self.field(e.trail.as_ref().map(storable_json));
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.0.extend((-1_i16).to_be_bytes());
        self.0
    }

    fn text(&mut self, text: Option<&str>) {
        match text {
            Some(text) if text.contains('\0') => self.field(Some(text.replace('\0', "\u{fffd}"))),
            text => self.field(text),
        }
    }

    fn field(&mut self, value: Option<impl AsRef<[u8]>>) {
        let bytes = value.as_ref().map(AsRef::as_ref);
        let length = bytes.map_or(-1, |bytes| bytes.len() as i32);
        self.0.extend(length.to_be_bytes());
        self.0.extend(bytes.unwrap_or_default());
    }
}

pub(super) fn storable_json(value: &impl Serialize) -> String {
    const NUL: &str = r"\u0000";
    let json = serde_json::to_string(value).unwrap_or_else(|_| "null".into());
    if !json.contains(NUL) {
        return json;
    }
    // After an escaped backslash, `u0000` is plain text.
    let parts = json.split(r"\\").map(|part| part.replace(NUL, r"\ufffd"));
    parts.collect::<Vec<_>>().join(r"\\")
}
