//! Writes what MCP servers say of their tools into a version, so that it cannot change afterwards.

use std::sync::Arc;

use turnout_db::TenantId;
use turnout_embed::Workers;
use turnout_router::{Place, Problem};
use turnout_tools::{Reach, ToolSpec};

use crate::{Document, Report, Source};

/// Gives a tenant's ways to other systems.
pub type Reaches = Arc<dyn Fn(TenantId) -> Box<dyn Reach> + Send + Sync>;

/// A theme, completed by its servers.
pub(crate) struct Pinned {
    pub document: Document,
    /// The text to store. Findings point into the author's own.
    pub source: Source,
    pub problems: Vec<Problem>,
}

/// `None` if the theme names no server, or is too faulty to say. `live` has the tools that serve now.
pub(crate) async fn pin(
    source: &Source,
    live: &[ToolSpec],
    reach: &dyn Reach,
    workers: &Workers,
    tenant: TenantId,
) -> Result<Option<Pinned>, Report> {
    let text = source.clone();
    let read = move || Some((text.document().ok()?, text));
    let Some((written, text)) = workers.background(tenant.0, read).await else {
        return Ok(None);
    };
    let mut document = written.clone();
    let mut problems =
        turnout_tools::pin(&mut document.mcp_servers, &mut document.tools, reach).await;
    problems.extend(changes(&written.tools, &document.tools, live));
    let write = move || {
        let source = if document == written {
            text
        } else {
            text.patched(&written, &document)?
        };
        Ok(Some(Pinned {
            document,
            source,
            problems,
        }))
    };
    workers.background(tenant.0, write).await
}

/// Warns of each tool that its server now describes otherwise than the live version does.
fn changes<'a>(
    written: &'a [ToolSpec],
    pinned: &'a [ToolSpec],
    live: &'a [ToolSpec],
) -> impl Iterator<Item = Problem> {
    pinned.iter().enumerate().filter_map(|(index, tool)| {
        let before = live
            .iter()
            .find(|old| old.name == tool.name && old.server == tool.server)?;
        let has_new_schema = before.input_schema != tool.input_schema;
        let has_changed = match written.get(index) {
            Some(own) => own.input_schema.is_none() && has_new_schema,
            None => has_new_schema || before.description != tool.description,
        };
        let message = format!(
            "the server's description or schema of `{}` differs from the live version's",
            tool.name
        );
        has_changed.then(|| Problem::warning(Place::new("mcp_servers"), message))
    })
}
