//! The list of tenants, and new ones.

use actix_web::web::{Data, Query, ServiceConfig, get, post};
use askama::Template;
use serde::Deserialize;
use turnout_auth::Tenant;
use turnout_db::TenantId;

use super::tenant::{NameForm, show};
use crate::{
    State, audit,
    pages::{Form, Operator, Page, PageResult},
};

/// The search box reaches the others.
const MOST_SHOWN: usize = 200;

pub fn routes(config: &mut ServiceConfig) {
    config
        .route("", get().to(list))
        .route("", post().to(create));
}

#[derive(Template)]
#[template(path = "operator/tenants.html")]
struct TenantsPage<'a> {
    page: &'a Page,
    search: &'a str,
    tenants: Vec<Tenant>,
    total: usize,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Search {
    search: String,
}

async fn list(Operator(page): Operator, state: Data<State>, query: Query<Search>) -> PageResult {
    let (mut tenants, wanted) = (
        state.auth.tenants.list().await?,
        query.search.trim().to_lowercase(),
    );
    tenants.retain(|tenant| {
        tenant.name.to_lowercase().contains(&wanted) || tenant.id.to_string() == wanted
    });
    tenants.sort_by_cached_key(|tenant| tenant.name.to_lowercase());
    let total = tenants.len();
    tenants.truncate(MOST_SHOWN);
    page.show(&TenantsPage {
        page: &page,
        search: &query.search,
        tenants,
        total,
    })
}

async fn create(Operator(page): Operator, state: Data<State>, form: Form<NameForm>) -> PageResult {
    match state
        .auth
        .tenants
        .create(TenantId::random(), &form.name)
        .await
    {
        Ok(created) => {
            page.audit(audit::TENANT_CREATED, &form.name).await?;
            show(&page, &state, created.id, None, Some(created.admin_key)).await
        }
        Err(error) => {
            list(
                Operator(page.refuse(&form, "name", error)?),
                state,
                Query(Search::default()),
            )
            .await
        }
    }
}
