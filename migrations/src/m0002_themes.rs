//! Themes, their immutable versions, and what they have learned from their examples.

use crate::isolate;

const TABLES: &str = "
CREATE TABLE themes (
    tenant_id uuid NOT NULL REFERENCES tenants ON DELETE CASCADE,
    id uuid NOT NULL,
    name text NOT NULL,
    -- The live version, which is always the last; then that version's language and model.
    version integer NOT NULL,
    language text NOT NULL,
    embedding_model text NOT NULL,
    PRIMARY KEY (tenant_id, id),
    UNIQUE (tenant_id, name)
);

CREATE TABLE theme_versions (
    tenant_id uuid NOT NULL,
    theme_id uuid NOT NULL,
    version integer NOT NULL,
    -- The text as published, TOML or JSON, with its comments and its order.
    source text NOT NULL,
    is_toml boolean NOT NULL,
    published_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    published_by text NOT NULL,
    -- The version that a rollback brought back.
    restores integer,
    PRIMARY KEY (tenant_id, theme_id, version),
    FOREIGN KEY (tenant_id, theme_id) REFERENCES themes ON DELETE CASCADE
);

CREATE TABLE theme_drafts (
    tenant_id uuid NOT NULL,
    theme_id uuid NOT NULL,
    base_version integer NOT NULL,
    source text NOT NULL,
    is_toml boolean NOT NULL,
    saved_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    saved_by text NOT NULL,
    PRIMARY KEY (tenant_id, theme_id),
    FOREIGN KEY (tenant_id, theme_id) REFERENCES themes ON DELETE CASCADE
);

CREATE TABLE theme_trainings (
    tenant_id uuid NOT NULL,
    theme_id uuid NOT NULL,
    -- A digest of all that the training depends on, so that versions share it until that changes.
    lesson bytea NOT NULL,
    trained bytea NOT NULL,
    PRIMARY KEY (tenant_id, theme_id, lesson),
    FOREIGN KEY (tenant_id, theme_id) REFERENCES themes ON DELETE CASCADE
);
-- Weights do not compress, and trying is slow.
ALTER TABLE theme_trainings ALTER trained SET STORAGE EXTERNAL;

CREATE TABLE theme_vectors (
    tenant_id uuid NOT NULL,
    theme_id uuid NOT NULL,
    -- A digest of the model's identity and the text.
    phrase bytea NOT NULL,
    vector bytea NOT NULL,
    PRIMARY KEY (tenant_id, theme_id, phrase),
    FOREIGN KEY (tenant_id, theme_id) REFERENCES themes ON DELETE CASCADE
);
";

pub fn sql() -> String {
    TABLES.to_owned()
        + &isolate(&[
            "themes",
            "theme_versions",
            "theme_drafts",
            "theme_trainings",
            "theme_vectors",
        ])
}
