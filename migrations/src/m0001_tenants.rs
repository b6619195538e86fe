//! Tenants, their keys and secrets, and what the operator grants them.

use crate::{isolate, isolate_by};

const TABLES: &str = "
-- One row: the key that seals all secrets, itself sealed by the operator's secret key.
CREATE TABLE installation (
    singleton boolean PRIMARY KEY DEFAULT true CHECK (singleton),
    sealed_key bytea NOT NULL
);

CREATE TABLE tenants (
    id uuid PRIMARY KEY,
    name text NOT NULL,
    -- Moves with every change that replicas keep in memory.
    revision bigint NOT NULL DEFAULT 0,
    suspended boolean NOT NULL DEFAULT false,
    allowed_hosts text[] NOT NULL DEFAULT '{}',
    mcp_servers text[] NOT NULL DEFAULT '{}',
    origins text[] NOT NULL DEFAULT '{}',
    created_at timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE api_keys (
    tenant_id uuid NOT NULL REFERENCES tenants ON DELETE CASCADE,
    id uuid NOT NULL,
    name text NOT NULL,
    role text NOT NULL CHECK (role IN ('user', 'admin')),
    -- NULL: every theme.
    themes text[],
    hash bytea NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (tenant_id, id)
);

CREATE TABLE secrets (
    tenant_id uuid NOT NULL REFERENCES tenants ON DELETE CASCADE,
    name text NOT NULL,
    host text,
    sealed bytea NOT NULL,
    updated_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (tenant_id, name)
);

CREATE TABLE lent_connections (
    tenant_id uuid NOT NULL REFERENCES tenants ON DELETE CASCADE,
    name text NOT NULL,
    sealed bytea NOT NULL,
    PRIMARY KEY (tenant_id, name)
);

CREATE TABLE identity_providers (
    tenant_id uuid PRIMARY KEY REFERENCES tenants ON DELETE CASCADE,
    issuer text NOT NULL,
    audience text NOT NULL,
    jwks_url text NOT NULL,
    themes text[],
    -- Across tenants on purpose: this pair is all that ties a token to its tenant.
    CONSTRAINT one_tenant_an_audience UNIQUE (issuer, audience)
);
";

pub fn sql() -> String {
    TABLES.to_owned()
        + &isolate_by("tenants", "id")
        + &isolate(&[
            "api_keys",
            "secrets",
            "lent_connections",
            "identity_providers",
        ])
}
