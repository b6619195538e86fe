//! Writes the API's changes to the audit log. A route is audited unless it is listed here as
//! changing nothing, so a new one cannot be forgotten.

use actix_web::{
    HttpMessage, HttpRequest,
    dev::{ServiceRequest, ServiceResponse},
    http::Method,
};
use turnout_auth::{Bearer, Change, Realm};

use crate::{State, edge::Arrival, pages::Text};

pub const OPERATOR_TOKEN: &str = "TURNOUT_OPERATOR_TOKEN";

pub const MEMBER_INVITED: Text = Text("Member invited", "Membre invité");
pub const KEY_CREATED: Text = Text("API key created", "Clé d’API créée");
pub const KEY_REVOKED: Text = Text("API key revoked", "Clé d’API révoquée");
pub const THEME_PUBLISHED: Text = Text("Theme published", "Thème publié");
pub const THEME_DELETED: Text = Text("Theme deleted", "Thème supprimé");
pub const THEME_ROLLED_BACK: Text = Text("Theme rolled back", "Thème restauré");
pub const SECRET_SAVED: Text = Text("Secret saved", "Secret enregistré");
pub const SECRET_DELETED: Text = Text("Secret deleted", "Secret supprimé");
pub const PROVIDER_SAVED: Text = Text("Provider saved", "Fournisseur enregistré");
pub const PROVIDER_DELETED: Text = Text("Provider deleted", "Fournisseur supprimé");
pub const ORIGINS_SAVED: Text = Text("Sites saved", "Sites enregistrés");
pub const IDENTITY_SAVED: Text = Text(
    "Identity provider saved",
    "Fournisseur d’identité enregistré",
);
pub const IDENTITY_DELETED: Text =
    Text("Identity provider removed", "Fournisseur d’identité retiré");
pub const CONNECTION_LENT: Text = Text("Database lent", "Base prêtée");
pub const CONNECTION_WITHDRAWN: Text = Text("Database withdrawn", "Base retirée");
pub const DOCUMENT_SAVED: Text = Text("Document saved", "Document enregistré");
pub const DOCUMENT_DELETED: Text = Text("Document deleted", "Document supprimé");
pub const TENANT_CREATED: Text = Text("Tenant created", "Organisation créée");
pub const TENANT_CHANGED: Text = Text("Tenant changed", "Organisation modifiée");
pub const TENANT_DELETED: Text = Text("Tenant deleted", "Organisation supprimée");
pub const SUGGESTIONS_DISMISSED: Text = Text("Suggestions dismissed", "Suggestions écartées");
pub const LIMITS_CHANGED: Text = Text("Limits changed", "Limites modifiées");
pub const LOG_POLICY_CHANGED: Text = Text("Log policy changed", "Conservation modifiée");
pub const USER_ERASED: Text = Text("End user erased", "Utilisateur effacé");

/// Routes that are missing here are logged by their method and pattern.
const ACTIONS: &[(&str, Text)] = &[
    (
        "POST /v1/themes/{theme}/suggestions/dismiss",
        SUGGESTIONS_DISMISSED,
    ),
    ("POST /v1/keys", KEY_CREATED),
    ("DELETE /v1/keys/{id}", KEY_REVOKED),
    ("PUT /v1/secrets/{name}", SECRET_SAVED),
    ("DELETE /v1/secrets/{name}", SECRET_DELETED),
    ("PUT /v1/providers/{name}", PROVIDER_SAVED),
    ("DELETE /v1/providers/{name}", PROVIDER_DELETED),
    ("PUT /v1/origins", ORIGINS_SAVED),
    ("PUT /v1/identity-provider", IDENTITY_SAVED),
    ("DELETE /v1/identity-provider", IDENTITY_DELETED),
    (
        "DELETE /v1/themes/{theme}/cache",
        Text("Cache cleared", "Cache vidé"),
    ),
    ("PUT /v1/tenants/{id}/connections/{name}", CONNECTION_LENT),
    (
        "DELETE /v1/tenants/{id}/connections/{name}",
        CONNECTION_WITHDRAWN,
    ),
    ("POST /v1/tenants", TENANT_CREATED),
    ("PATCH /v1/tenants/{id}", TENANT_CHANGED),
    ("DELETE /v1/tenants/{id}", TENANT_DELETED),
    ("POST /v1/tenants/{id}/invitations", MEMBER_INVITED),
    ("PATCH /v1/log-policy", LOG_POLICY_CHANGED),
    ("DELETE /v1/users/{user}", USER_ERASED),
    ("PATCH /v1/tenants/{id}/limits", LIMITS_CHANGED),
    (
        "DELETE /v1/tenants/{id}/limits",
        Text("Limits lifted", "Limites levées"),
    ),
    ("PUT /v1/themes/{theme}", THEME_PUBLISHED),
    ("DELETE /v1/themes/{theme}", THEME_DELETED),
    ("POST /v1/themes/{theme}/rollback", THEME_ROLLED_BACK),
    (
        "POST /v1/themes/{theme}/suggestions/accept",
        Text("Suggestions accepted", "Suggestions acceptées"),
    ),
    ("PUT /v1/themes/{theme}/documents/{id}", DOCUMENT_SAVED),
    ("DELETE /v1/themes/{theme}/documents/{id}", DOCUMENT_DELETED),
];

/// The ends of the admin routes that are POSTs and change nothing.
const HARMLESS: &[&str] = &["/replay", "/test", "/check", "/discover"];

/// The ends of the routes that end users call, besides MCP's.
const ASKING: &[&str] = &[
    "/ask",
    "/completions",
    "/route",
    "/search",
    "/embeddings",
    "/confirm",
];

struct Privileged;

/// Called by the extractors of admins and of the operator. Users' calls are never audited.
pub fn watch(request: &HttpRequest) {
    request.extensions_mut().insert(Privileged);
}

struct Subject(String);

/// Names what a request acted on, where its path does not.
pub fn name_subject(request: &HttpRequest, subject: &str) {
    request.extensions_mut().insert(Subject(subject.into()));
}

/// The change is already made, so a failure here is logged and not reported to the caller.
pub async fn record(state: &State, realm: Realm, change: Change) {
    if let Err(error) = state.auth.audit.record(realm, change.clone()).await {
        tracing::error!(%error, ?realm, ?change, "a change is missing from the audit log");
    }
}

/// Tells, before it is routed, whether a request to the API or the pages could be audited.
pub fn may_be_a_change(request: &ServiceRequest) -> bool {
    let path = request.path();
    let is_listed = |ends: &[&str]| ends.iter().any(|end| path.ends_with(end));
    match *request.method() {
        Method::POST => !(is_listed(ASKING) || is_listed(HARMLESS) || path.starts_with("/mcp/")),
        ref method => !method.is_safe(),
    }
}

pub fn is_change(response: &ServiceResponse) -> bool {
    let request = response.request();
    request.extensions().contains::<Privileged>()
        && !request.method().is_safe()
        && response.status().is_success()
}

/// What the audit log and a theme's history call an API key.
pub async fn actor(state: &State, admin: &turnout_auth::Principal) -> String {
    // A key that has just revoked itself has no name left.
    let name = state.auth.keys.name(admin.tenant, admin.key).await;
    format!("{} (API)", name.unwrap_or_else(|_| admin.key.to_string()))
}

pub async fn record_call(state: &State, request: &HttpRequest) {
    let route = format!(
        "{} {}",
        request.method(),
        request.match_pattern().unwrap_or_default()
    );
    if HARMLESS.iter().any(|end| route.ends_with(end)) {
        return;
    }
    let caller = Arrival::read(request, |arrival| arrival.caller.clone().transpose());
    let (realm, actor) = match caller {
        Ok(Some(Bearer::Tenant(admin))) => {
            (Realm::Tenant(admin.tenant), actor(state, &admin).await)
        }
        _ => (Realm::Operators, OPERATOR_TOKEN.into()),
    };
    let subject = request
        .extensions_mut()
        .remove()
        .map(|Subject(subject)| subject);
    let subject = subject.unwrap_or_else(|| {
        // An erased user must leave no trace here.
        let segments: Vec<_> = request
            .match_info()
            .iter()
            .filter(|(name, _)| *name != "user")
            .map(|(_, value)| value)
            .collect();
        segments.join(" / ")
    });
    let change = match ACTIONS.iter().find(|(known, _)| *known == route) {
        Some((_, action)) => action.change(&actor, &subject),
        None => Change {
            actor,
            action: route.clone(),
            action_fr: route,
            subject,
        },
    };
    record(state, realm, change).await;
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::ACTIONS;

    #[test]
    fn each_action_names_a_route_once() {
        let (document, mut seen) = (crate::api::table().document(), HashSet::new());
        for (route, _) in ACTIONS {
            let (method, path) = route.split_once(' ').unwrap();
            let operation = &document["paths"][path][method.to_lowercase()];
            assert!(operation.is_object() && seen.insert(route), "{route}");
        }
    }
}
