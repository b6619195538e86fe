//! The API: a file for each resource.

mod ask;
pub(crate) mod documents;
mod embeddings;
mod export;
mod health;
mod invitations;
mod keys;
mod learning;
mod limits;
mod openai;
mod profile;
mod providers;
mod reference;
mod requests;
mod search;
mod secrets;
mod sign_in;
mod tenants;
mod themes;

use crate::routes::Table;

pub(crate) use reference::page as reference_page;

/// Paths are tried in this order, so the busiest come first.
pub(crate) fn table() -> Table {
    let mut table = Table::default();
    ask::routes(&mut table);
    openai::routes(&mut table);
    crate::mcp::routes(&mut table);
    health::routes(&mut table);
    search::routes(&mut table);
    embeddings::routes(&mut table);
    themes::routes(&mut table);
    learning::routes(&mut table);
    documents::routes(&mut table);
    keys::routes(&mut table);
    requests::routes(&mut table);
    limits::routes(&mut table);
    providers::routes(&mut table);
    secrets::routes(&mut table);
    sign_in::routes(&mut table);
    tenants::routes(&mut table);
    invitations::routes(&mut table);
    profile::routes(&mut table);
    export::routes(&mut table);
    reference::routes(&mut table);
    table
}
