//! What a tenant takes away: every table under row-level security, so that none is forgotten.

/// Gives the text of one query, whose rows are lines of JSON: `{"table", "row"}`.
///
/// Binary columns are left out, being sealed secrets, hashes and vectors. So are password hashes,
/// and the tables that hold only what is made from others.
pub const EXPORT_QUERY: &str = r#"
SELECT string_agg(format(
    'SELECT json_build_object(''table'', %L, ''row'', r)::text FROM (SELECT %s FROM %I %s) AS r',
    relname, concat_ws(', ', plain_columns, more_columns), relname, condition
), ' UNION ALL ' ORDER BY relname)
FROM pg_policy JOIN pg_class c ON c.oid = polrelid
CROSS JOIN LATERAL (
    SELECT string_agg(quote_ident(attname), ', ' ORDER BY attnum) FROM pg_attribute
    WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped
      AND atttypid <> 'bytea'::regtype AND attname <> 'password'
) AS plain (plain_columns)
LEFT JOIN (VALUES
    ('editions', $$convert_from(content, 'UTF8') AS text$$, $$WHERE role = 'live'$$)
) AS special (name, more_columns, condition) ON name = relname
WHERE polname = 'own_rows' AND pg_table_is_visible(c.oid) AND relname NOT IN (
    'cache_evictions', 'findings', 'passages', 'removals', 'request_kinds', 'surveys',
    'theme_trainings', 'theme_vectors', 'tickets'
)"#;
