//! Who changed what, for a tenant and for the operators.

use actix_web::web::{Data, Query};
use askama::Template;
use serde::Deserialize;
use turnout_auth::AuditEntry;
use uuid::Uuid;

use super::{Area, Page, PageResult, Reader};
use crate::State;

const PAGE_SIZE: usize = 50;

#[derive(Template)]
#[template(path = "audit.html")]
struct AuditPage<'a> {
    page: &'a Page,
    entries: Vec<AuditEntry>,
    older: Option<Uuid>,
}

#[derive(Deserialize)]
pub struct Position {
    before: Option<Uuid>,
}

pub async fn show(
    Reader(page): Reader,
    state: Data<State>,
    position: Query<Position>,
) -> PageResult {
    let mut entries = state
        .auth
        .audit
        .list(
            page.signed_in()?.realm,
            position.before,
            PAGE_SIZE as u32 + 1,
        )
        .await?;
    let older = (entries.len() > PAGE_SIZE).then(|| entries[PAGE_SIZE - 1].id);
    entries.truncate(PAGE_SIZE);
    page.show(&AuditPage {
        page: &page,
        entries,
        older,
    })
}
