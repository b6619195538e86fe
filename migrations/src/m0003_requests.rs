//! The request log, its hourly totals, and each tenant's limits.

use crate::isolate;

const LOG: &str = r#"
-- Every request writes here, so there is no foreign key and few indexes: each is paid by the row.
CREATE TABLE requests (
    tenant_id uuid NOT NULL,
    request_id uuid NOT NULL,
    kind bigint NOT NULL,
    at timestamptz NOT NULL,
    input_tokens bigint NOT NULL,
    output_tokens bigint NOT NULL,
    routing_us bigint NOT NULL,
    total_us bigint NOT NULL,
    version integer NOT NULL,
    llm_calls integer NOT NULL,
    follows_up boolean NOT NULL,
    llm_required boolean NOT NULL,
    tokens_estimated boolean NOT NULL,
    -- The text as it is searched, if that differs.
    folded_text text,
    text text NOT NULL,
    theme text NOT NULL,
    interface text NOT NULL,
    decision text NOT NULL,
    status text NOT NULL,
    stage text,
    agent text,
    tool text,
    "user" text,
    conversation text,
    answer text,
    error text,
    embedding_cache_hit boolean,
    search_cache_hit boolean,
    answer_cache_hit boolean,
    arguments json,
    trail json,
    PRIMARY KEY (tenant_id, request_id)
);
CREATE INDEX requests_by_kind ON requests (tenant_id, kind, request_id);
CREATE INDEX requests_by_user ON requests (tenant_id, "user", request_id)
    WHERE "user" IS NOT NULL;
CREATE INDEX requests_by_conversation ON requests (tenant_id, conversation, request_id)
    WHERE conversation IS NOT NULL;

CREATE FUNCTION delete_requests_of_tenant() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM requests WHERE tenant_id = OLD.id;
    RETURN NULL;
END $$;
CREATE TRIGGER delete_requests AFTER DELETE ON tenants
    FOR EACH ROW EXECUTE FUNCTION delete_requests_of_tenant();

-- Each mix of values that the log has seen. A filter picks kinds, so one index serves all filters.
CREATE TABLE request_kinds (
    tenant_id uuid NOT NULL REFERENCES tenants ON DELETE CASCADE,
    kind bigint NOT NULL,
    theme text NOT NULL,
    interface text NOT NULL,
    decision text NOT NULL,
    status text NOT NULL,
    stage text,
    agent text,
    tool text,
    without_llm boolean NOT NULL,
    PRIMARY KEY (tenant_id, kind)
);

-- With no row, or a NULL, the operator's setting holds.
CREATE TABLE log_settings (
    tenant_id uuid PRIMARY KEY REFERENCES tenants ON DELETE CASCADE,
    log_text boolean,
    retention_days integer
);
"#;

const TOTALS: &str = "
CREATE TABLE request_totals (
    tenant_id uuid NOT NULL REFERENCES tenants ON DELETE CASCADE,
    hour timestamptz NOT NULL,
    theme text NOT NULL,
    stage text NOT NULL,
    status text NOT NULL,
    requests bigint NOT NULL,
    without_llm bigint NOT NULL,
    served bigint NOT NULL,
    llm_calls bigint NOT NULL,
    input_tokens bigint NOT NULL,
    output_tokens bigint NOT NULL,
    estimated bigint NOT NULL,
    embedding_lookups bigint NOT NULL,
    embedding_hits bigint NOT NULL,
    search_lookups bigint NOT NULL,
    search_hits bigint NOT NULL,
    answer_lookups bigint NOT NULL,
    answer_hits bigint NOT NULL,
    PRIMARY KEY (tenant_id, hour, theme, stage, status)
);

CREATE TABLE latency_totals (
    tenant_id uuid NOT NULL REFERENCES tenants ON DELETE CASCADE,
    hour timestamptz NOT NULL,
    theme text NOT NULL,
    bucket integer NOT NULL,
    requests bigint NOT NULL,
    PRIMARY KEY (tenant_id, hour, theme, bucket)
);

-- Cost is that of the priced calls; energy and carbon, of the calls to a model of known size.
CREATE TABLE model_totals (
    tenant_id uuid NOT NULL REFERENCES tenants ON DELETE CASCADE,
    hour timestamptz NOT NULL,
    theme text NOT NULL,
    classifier boolean NOT NULL,
    provider text NOT NULL,
    model text NOT NULL,
    requests bigint NOT NULL,
    calls bigint NOT NULL,
    input_tokens bigint NOT NULL,
    output_tokens bigint NOT NULL,
    priced_calls bigint NOT NULL,
    cost double precision NOT NULL,
    sized_calls bigint NOT NULL,
    energy_wh double precision NOT NULL,
    carbon_g double precision NOT NULL,
    PRIMARY KEY (tenant_id, hour, theme, classifier, provider, model)
);
";

const LIMITS: &str = "
-- The limits set for this tenant, by name. The others are the operator's defaults.
CREATE TABLE tenant_limits (
    tenant_id uuid PRIMARY KEY REFERENCES tenants ON DELETE CASCADE,
    limits jsonb NOT NULL
);

-- What counts against budgets. Unlike the totals, it is committed before each call.
CREATE TABLE spending (
    tenant_id uuid NOT NULL REFERENCES tenants ON DELETE CASCADE,
    day date NOT NULL,
    calls bigint NOT NULL DEFAULT 0,
    tokens bigint NOT NULL DEFAULT 0,
    cost double precision NOT NULL DEFAULT 0,
    PRIMARY KEY (tenant_id, day)
);
";

pub fn sql() -> String {
    [LOG, TOTALS, LIMITS].concat()
        + &isolate(&["requests", "request_kinds", "log_settings"])
        + &isolate(&["request_totals", "latency_totals", "model_totals"])
        + &isolate(&["tenant_limits", "spending"])
}
