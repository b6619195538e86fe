//! One tenant's page.

use actix_web::web::{Data, Path, ServiceConfig, get, post};
use askama::Template;
use secrecy::SecretString;
use serde::Deserialize;
use turnout_auth::{Member, Realm, Tenant, TenantChange};
use turnout_db::TenantId;

use crate::{
    ApiError, ApiResult, State, audit,
    pages::{Area, Form, Operator, Page, PageResult, Text, members::Link, typed::items},
};

pub fn routes(config: &mut ServiceConfig) {
    config
        .route("/tenants/{id}", get().to(read))
        .route("/tenants/{id}", post().to(update))
        .route("/tenants/{id}/invite", post().to(invite))
        .route("/tenants/{id}/suspend", post().to(suspend))
        .route("/tenants/{id}/resume", post().to(resume))
        .route("/tenants/{id}/connections", post().to(lend))
        .route(
            "/tenants/{id}/connections/{name}/withdraw",
            post().to(withdraw),
        )
        .route("/tenants/{id}/delete", post().to(delete));
}

fn address(id: TenantId) -> String {
    format!("/operator/tenants/{id}")
}

#[derive(Template)]
#[template(path = "operator/tenant.html")]
struct TenantPage<'a> {
    page: &'a Page,
    here: String,
    tenant: &'a Tenant,
    members: Vec<Member>,
    link: Option<Link>,
    admin_key: Option<String>,
}

#[derive(Deserialize)]
pub struct NameForm {
    pub name: String,
}

#[derive(Deserialize)]
struct TenantForm {
    name: String,
    allowed_hosts: String,
}

#[derive(Deserialize)]
struct OwnerForm {
    email: String,
}

#[derive(Deserialize)]
struct ConnectionForm {
    name: String,
    url: SecretString,
}

pub async fn show(
    page: &Page,
    state: &State,
    id: TenantId,
    link: Option<Link>,
    admin_key: Option<String>,
) -> PageResult {
    let tenant = state.auth.tenants.get(id).await?;
    let members = state.auth.members.list(Realm::Tenant(id)).await?;
    page.show(&TenantPage {
        page,
        here: address(id),
        tenant: &tenant,
        members,
        link,
        admin_key,
    })
}

async fn read(Operator(page): Operator, state: Data<State>, id: Path<TenantId>) -> PageResult {
    show(&page, &state, *id, None, None).await
}

async fn update(
    Operator(page): Operator,
    state: Data<State>,
    id: Path<TenantId>,
    form: Form<TenantForm>,
) -> PageResult {
    let updating = async {
        let hosts: Result<Vec<_>, _> = items(&form.allowed_hosts)
            .iter()
            .map(|host| host.parse())
            .collect();
        let change = TenantChange {
            name: Some(form.name.clone()),
            allowed_hosts: Some(hosts.map_err(ApiError::invalid)?),
            ..TenantChange::default()
        };
        ApiResult::Ok(state.auth.tenants.update(*id, change).await?)
    };
    match updating.await {
        Ok(tenant) => {
            page.changed(audit::TENANT_CHANGED, &tenant.name, &address(*id))
                .await
        }
        Err(error) => {
            read(
                Operator(page.refuse(&form, "allowed_hosts", error)?),
                state,
                id,
            )
            .await
        }
    }
}

/// Also the way back in for a tenant whose only owner has lost their password.
async fn invite(
    Operator(page): Operator,
    state: Data<State>,
    id: Path<TenantId>,
    form: Form<OwnerForm>,
) -> PageResult {
    const INVITED: Text = Text(
        "Owner invited by the operator",
        "Propriétaire invité par l’opérateur",
    );
    let (tenant, realm) = (state.auth.tenants.get(*id).await?, Realm::Tenant(*id));
    match state.auth.members.owner_link(realm, &form.email).await {
        Ok(token) => {
            page.audit(INVITED, &format!("{} ({})", form.email, tenant.name))
                .await?;
            // The tenant must see whom the operator lets in.
            audit::record(&state, realm, INVITED.change(page.email(), &form.email)).await;
            show(
                &page,
                &state,
                *id,
                Some(Link::new(&page, Area::Admin, &form.email, &token)),
                None,
            )
            .await
        }
        Err(error) => read(Operator(page.refuse_member(&form, error)?), state, id).await,
    }
}

async fn suspend(Operator(page): Operator, state: Data<State>, id: Path<TenantId>) -> PageResult {
    set_suspended(
        &page,
        &state,
        *id,
        true,
        Text("Tenant suspended", "Organisation suspendue"),
    )
    .await
}

async fn resume(Operator(page): Operator, state: Data<State>, id: Path<TenantId>) -> PageResult {
    set_suspended(
        &page,
        &state,
        *id,
        false,
        Text("Tenant resumed", "Organisation réactivée"),
    )
    .await
}

async fn set_suspended(
    page: &Page,
    state: &State,
    id: TenantId,
    suspended: bool,
    action: Text,
) -> PageResult {
    let change = TenantChange {
        suspended: Some(suspended),
        ..TenantChange::default()
    };
    let tenant = state.auth.tenants.update(id, change).await?;
    page.changed(action, &tenant.name, &address(id)).await
}

async fn lend(
    Operator(page): Operator,
    state: Data<State>,
    id: Path<TenantId>,
    form: Form<ConnectionForm>,
) -> PageResult {
    let (tenant, name) = (state.auth.tenants.get(*id).await?, form.name.trim());
    match state
        .auth
        .tenants
        .lend_connection(*id, name, &form.url)
        .await
    {
        Ok(()) => {
            page.changed(
                audit::CONNECTION_LENT,
                &format!("{} / {name}", tenant.name),
                &address(*id),
            )
            .await
        }
        Err(error) => read(Operator(page.refuse(&form, "name", error)?), state, id).await,
    }
}

async fn withdraw(
    Operator(page): Operator,
    state: Data<State>,
    path: Path<(TenantId, String)>,
) -> PageResult {
    let (id, name) = path.into_inner();
    let tenant = state.auth.tenants.get(id).await?;
    state.auth.tenants.withdraw_connection(id, &name).await?;
    page.changed(
        audit::CONNECTION_WITHDRAWN,
        &format!("{} / {name}", tenant.name),
        &address(id),
    )
    .await
}

async fn delete(
    Operator(page): Operator,
    state: Data<State>,
    id: Path<TenantId>,
    form: Form<NameForm>,
) -> PageResult {
    let tenant = state.auth.tenants.get(*id).await?;
    if form.name.trim() != tenant.name {
        let message = page.t(
            "This is not the tenant’s name.",
            "Ce n’est pas le nom de l’organisation.",
        );
        return read(
            Operator(page.keep(&form).complain("name", message)),
            state,
            id,
        )
        .await;
    }
    state.auth.tenants.delete(*id).await?;
    page.changed(audit::TENANT_DELETED, &tenant.name, Area::Operator.home())
        .await
}
