//! A theme's documents, their passages, and the work left to do on them.

use crate::isolate;

const TABLES: &str = "
-- One for each theme that ever had a document.
CREATE TABLE libraries (
    tenant_id uuid NOT NULL,
    theme_id uuid NOT NULL,
    -- Moves whenever a search could give another result.
    revision bigint NOT NULL DEFAULT 0,
    -- The embedding model that is searched, and the one that will be once it has embedded everything.
    model text NOT NULL,
    wanted_model text NOT NULL,
    passages bigint NOT NULL DEFAULT 0,
    documents bigint NOT NULL DEFAULT 0,
    bytes bigint NOT NULL DEFAULT 0,
    PRIMARY KEY (tenant_id, theme_id),
    FOREIGN KEY (tenant_id, theme_id) REFERENCES themes ON DELETE CASCADE
);

CREATE TABLE documents (
    tenant_id uuid NOT NULL,
    theme_id uuid NOT NULL,
    document_id text COLLATE \"C\" NOT NULL,
    -- As last sent.
    details jsonb NOT NULL,
    -- The bytes that count against the quota: the last upload's, or the live edition's if that failed.
    size bigint NOT NULL,
    live_size bigint NOT NULL DEFAULT 0,
    failure jsonb,
    updated_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (tenant_id, theme_id, document_id),
    FOREIGN KEY (tenant_id, theme_id) REFERENCES libraries ON DELETE CASCADE
);

CREATE TABLE editions (
    tenant_id uuid NOT NULL,
    id uuid NOT NULL DEFAULT gen_random_uuid(),
    theme_id uuid NOT NULL,
    document_id text COLLATE \"C\" NOT NULL,
    role text NOT NULL CHECK (role IN ('upload', 'next', 'live')),
    stage text NOT NULL CHECK (stage IN ('read', 'split', 'embed', 'done')),
    model text NOT NULL,
    details jsonb NOT NULL,
    format text NOT NULL,
    -- The file until it has been read, then its text.
    content bytea NOT NULL,
    total integer NOT NULL DEFAULT 0,
    embedded integer NOT NULL DEFAULT 0,
    -- The library's revision at which it went live.
    revision bigint,
    lease uuid,
    due_at timestamptz NOT NULL DEFAULT now(),
    attempts integer NOT NULL DEFAULT 0,
    -- These keys share no prefix: until the table is analysed, the planner takes one for the other.
    PRIMARY KEY (id, tenant_id),
    UNIQUE (theme_id, document_id, role, tenant_id),
    FOREIGN KEY (tenant_id, theme_id, document_id) REFERENCES documents ON DELETE CASCADE
);
CREATE INDEX editions_to_do ON editions (tenant_id, role DESC, due_at) WHERE stage <> 'done';
CREATE INDEX editions_published ON editions (tenant_id, theme_id, revision, id) WHERE revision IS NOT NULL;

CREATE TABLE passages (
    tenant_id uuid NOT NULL,
    edition_id uuid NOT NULL,
    position integer NOT NULL,
    heading text NOT NULL,
    -- What the model read before the text.
    context text NOT NULL,
    text text NOT NULL,
    -- One signed byte a dimension, from the edition's model.
    vector bytea,
    PRIMARY KEY (tenant_id, edition_id, position),
    FOREIGN KEY (edition_id, tenant_id) REFERENCES editions ON DELETE CASCADE
);
CREATE INDEX passages_to_embed ON passages (tenant_id, edition_id, position) WHERE vector IS NULL;

-- Recent deletions, for the indexes that replicas keep in memory.
CREATE TABLE removals (
    tenant_id uuid NOT NULL,
    theme_id uuid NOT NULL,
    revision bigint NOT NULL,
    document_id text NOT NULL,
    PRIMARY KEY (tenant_id, theme_id, revision),
    FOREIGN KEY (tenant_id, theme_id) REFERENCES libraries ON DELETE CASCADE
);
";

pub fn sql() -> String {
    TABLES.to_owned() + &isolate(&["libraries", "documents", "editions", "passages", "removals"])
}
