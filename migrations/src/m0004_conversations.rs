//! Model providers, conversations, the calls that change things, and withdrawn answers.

use crate::isolate;

const TABLES: &str = "
CREATE TABLE providers (
    tenant_id uuid NOT NULL REFERENCES tenants ON DELETE CASCADE,
    name text NOT NULL,
    -- All its settings, so that no stored key can be pointed at another address.
    sealed bytea NOT NULL,
    updated_at timestamptz NOT NULL,
    PRIMARY KEY (tenant_id, name)
);

CREATE TABLE conversation_turns (
    tenant_id uuid NOT NULL,
    -- A digest of the theme, the user and the conversation's name.
    thread bytea NOT NULL,
    at timestamptz NOT NULL DEFAULT clock_timestamp(),
    request_id uuid NOT NULL,
    theme_id uuid NOT NULL,
    end_user text,
    request text NOT NULL,
    answer text NOT NULL,
    -- The write that the turn asked about, or settled.
    write_id uuid,
    PRIMARY KEY (tenant_id, thread, at, request_id),
    FOREIGN KEY (tenant_id, theme_id) REFERENCES themes ON DELETE CASCADE
);

CREATE TABLE writes (
    tenant_id uuid NOT NULL,
    id uuid NOT NULL,
    request_id uuid NOT NULL,
    theme_id uuid NOT NULL,
    end_user text,
    at timestamptz NOT NULL DEFAULT clock_timestamp(),
    -- The tool and its arguments. JSON, as text: jsonb would refuse a NUL and reorder the keys.
    call text NOT NULL,
    state text NOT NULL CHECK (state IN ('waiting', 'dropped', 'outdated', 'unknown', 'done', 'failed')),
    -- The rest is for a call that waited: what the user was shown, and a digest of the tool.
    question text,
    definition bytea,
    expires_at timestamptz,
    thread bytea,
    conversation text,
    -- What ReAct starts again from, as JSON.
    resumption text,
    PRIMARY KEY (tenant_id, id),
    FOREIGN KEY (tenant_id, theme_id) REFERENCES themes ON DELETE CASCADE
);
CREATE INDEX ON writes (tenant_id, request_id);
CREATE INDEX ON writes (tenant_id, thread, at) WHERE thread IS NOT NULL;

CREATE TABLE cache_evictions (
    tenant_id uuid NOT NULL,
    theme_id uuid NOT NULL,
    -- A digest of one request; empty for all of them.
    request bytea NOT NULL,
    mark uuid NOT NULL,
    PRIMARY KEY (tenant_id, theme_id, request),
    FOREIGN KEY (tenant_id, theme_id) REFERENCES themes ON DELETE CASCADE
);
";

pub fn sql() -> String {
    TABLES.to_owned()
        + &isolate(&[
            "providers",
            "conversation_turns",
            "writes",
            "cache_evictions",
        ])
}
