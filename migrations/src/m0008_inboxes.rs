//! What the last survey of each theme's log found, and indexes for the operator's reports.

use crate::isolate;

const TABLES: &str = "
CREATE TABLE surveys (
    tenant_id uuid NOT NULL,
    theme_id uuid NOT NULL,
    began_at timestamptz NOT NULL,
    -- Stands for all that it read. NULL when it must be made again in any case.
    basis text,
    PRIMARY KEY (tenant_id, theme_id),
    FOREIGN KEY (tenant_id, theme_id) REFERENCES themes ON DELETE CASCADE
);

-- A suggestion, or one wording of an idea, which has no kind. It goes with the request that it
-- quotes, so retention and erasure need not know of it.
CREATE TABLE findings (
    tenant_id uuid NOT NULL,
    theme_id uuid NOT NULL,
    began_at timestamptz NOT NULL,
    place bigint NOT NULL,
    request_id uuid NOT NULL,
    listed_at timestamptz NOT NULL,
    requests bigint NOT NULL,
    llm_calls bigint NOT NULL,
    id text NOT NULL,
    kind text,
    tool text,
    text text NOT NULL,
    PRIMARY KEY (tenant_id, theme_id, began_at, place),
    FOREIGN KEY (tenant_id, theme_id) REFERENCES surveys ON DELETE CASCADE,
    FOREIGN KEY (tenant_id, request_id) REFERENCES requests ON DELETE CASCADE
);
CREATE INDEX ON findings (tenant_id, request_id);
";

/// Totals are kept for good. Without these, a report on all tenants would read every year of them.
const TOTALS_BY_HOUR: &str = "
CREATE INDEX ON request_totals (hour);
CREATE INDEX ON latency_totals (hour);
CREATE INDEX ON model_totals (hour);
";

pub fn sql() -> String {
    [TABLES, TOTALS_BY_HOUR].concat() + &isolate(&["surveys", "findings"])
}
