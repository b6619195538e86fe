//! The people who sign in to the console, and the log of what they change.

use crate::isolate;

/// Operators share these tables under the nil id, which names no row of `tenants`.
const REALM: &str = "
    tenant_id uuid NOT NULL,
    real_tenant_id uuid REFERENCES tenants ON DELETE CASCADE
        GENERATED ALWAYS AS (nullif(tenant_id, '00000000-0000-0000-0000-000000000000')) STORED";

pub fn sql() -> String {
    let tables = format!(
        "
CREATE TABLE members (
    {REALM},
    id uuid NOT NULL,
    email text NOT NULL,
    role text NOT NULL CHECK (role IN ('viewer', 'editor', 'owner')),
    -- An argon2 hash. NULL until the invitation is accepted.
    password text,
    signed_in_at timestamptz,
    PRIMARY KEY (tenant_id, id),
    UNIQUE (email, tenant_id)
);

-- Sessions and one-time links, by the hash of their token.
CREATE TABLE tickets (
    tenant_id uuid NOT NULL,
    hash bytea NOT NULL,
    purpose text NOT NULL CHECK (purpose IN ('session', 'password', 'entry', 'setup')),
    -- NULL for the set-up link, which comes before anyone.
    member_id uuid,
    expires_at timestamptz NOT NULL,
    PRIMARY KEY (tenant_id, hash),
    FOREIGN KEY (tenant_id, member_id) REFERENCES members ON DELETE CASCADE
);

-- Counted for any address, known or not, so that a refusal does not tell which exist.
CREATE TABLE sign_in_attempts (
    address_hash bytea PRIMARY KEY,
    attempts integer NOT NULL DEFAULT 1,
    since timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON sign_in_attempts (since);

CREATE TABLE audit_log (
    {REALM},
    -- Version 7, so in the order of time.
    id uuid NOT NULL,
    at timestamptz NOT NULL DEFAULT now(),
    actor text NOT NULL,
    action text NOT NULL,
    action_fr text NOT NULL,
    subject text NOT NULL,
    PRIMARY KEY (tenant_id, id)
);
CREATE INDEX ON audit_log (real_tenant_id);
"
    );
    tables + &isolate(&["members", "tickets", "audit_log"])
}
