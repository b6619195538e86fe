//! Lets the operator's automation give people access to a tenant's console.

use actix_web::{
    HttpResponse,
    web::{Data, Path},
};
use serde::{Deserialize, Serialize};
use turnout_auth::{MemberError, MemberRole, Realm};
use turnout_db::TenantId;
use utoipa::ToSchema;

use crate::{
    ApiError, ApiResult, Body, Operator, State, audit,
    routes::{Table, routes},
};

pub fn routes(table: &mut Table) {
    routes!(table, create);
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewInvitation {
    email: String,
    role: MemberRole,
}

#[derive(Serialize, ToSchema)]
struct Invitation {
    /// The page where the member chooses a password. It works once, within three days.
    path: String,
}

/// Invite someone to a tenant's console.
#[utoipa::path(post, path = "/v1/tenants/{id}/invitations", params(("id" = Uuid, Path)), request_body = NewInvitation,
    responses((status = 201, description = "The link to pass on, shown this once", body = Invitation)))]
async fn create(
    _: Operator,
    state: Data<State>,
    id: Path<TenantId>,
    Body(new): Body<NewInvitation>,
) -> ApiResult<HttpResponse> {
    let realm = Realm::Tenant(state.auth.tenants.get(*id).await?.id);
    let token = state
        .auth
        .members
        .invite(realm, &new.email, new.role)
        .await
        .map_err(|error| match error {
            MemberError::Other(error) => error.into(),
            MemberError::AlreadyMember => ApiError::conflict(error),
            _ => ApiError::invalid(error),
        })?;
    // The tenant must see whom the operator lets in.
    audit::record(
        &state,
        realm,
        audit::MEMBER_INVITED.change(audit::OPERATOR_TOKEN, &new.email),
    )
    .await;
    Ok(HttpResponse::Created().json(Invitation {
        path: format!("/admin/join/{token}"),
    }))
}
