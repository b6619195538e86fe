//! The bounds that keep any tool within a small time and memory.

use std::time::Duration;

pub const MAX_NAME_CHARS: usize = 128;
pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);
pub const MAX_TIMEOUT: Duration = Duration::from_secs(120);
/// Of what another server sends, and of what a template writes.
pub const MAX_BYTES: usize = 1 << 20;

/// Of a template or a query.
pub const MAX_SOURCE_BYTES: usize = 64 << 10;
pub const MAX_FORMULA_BYTES: usize = 1_000;
/// The words and symbols of one `{{ }}` or `{% %}`.
pub const MAX_TAG_TOKENS: usize = 100;
/// Of a template's blocks, where each `elif` counts, and of a formula's brackets.
pub const MAX_NESTING: usize = 40;
/// Reported for one template, formula or query.
pub const MOST_MISTAKES: usize = 20;
/// The work of one rendering. A step is one tag, one turn of a loop or 16 bytes looked at.
pub const MAX_RENDER_STEPS: usize = 1_000_000;

pub const DEFAULT_ROWS: usize = 100;
pub const MAX_ROWS: usize = 10_000;
pub const DEFAULT_PASSAGES: usize = 5;
pub const MAX_PASSAGES: usize = 50;
/// Of a circuit, with those of the circuits that it calls.
pub const MAX_STEPS: usize = 32;

pub const MAX_MCP_SERVERS: usize = 20;
/// Of one MCP server's list.
pub const MAX_REMOTE_TOOLS: usize = 1_000;
pub const MAX_PAGES: usize = 100;
pub const MAX_LIST_BYTES: usize = 4 << 20;
pub const DISCOVERY_TIMEOUT: Duration = Duration::from_secs(20);
