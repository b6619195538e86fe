//! Answers marked as wrong, and suggestions that an admin has turned down.

use crate::isolate;

const TABLES: &str = "
-- It goes with its request, so retention and erasure need not know of it.
CREATE TABLE feedback (
    tenant_id uuid NOT NULL,
    request_id uuid NOT NULL,
    -- The tool that should have answered.
    tool text,
    comment text,
    PRIMARY KEY (tenant_id, request_id),
    FOREIGN KEY (tenant_id, request_id) REFERENCES requests ON DELETE CASCADE
);

CREATE TABLE dismissals (
    tenant_id uuid NOT NULL,
    theme_id uuid NOT NULL,
    -- A digest, so that no user's text outlives the log here.
    suggestion text NOT NULL,
    PRIMARY KEY (tenant_id, theme_id, suggestion),
    FOREIGN KEY (tenant_id, theme_id) REFERENCES themes ON DELETE CASCADE
);
";

pub fn sql() -> String {
    TABLES.to_owned() + &isolate(&["feedback", "dismissals"])
}
