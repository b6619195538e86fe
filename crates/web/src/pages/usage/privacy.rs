//! What the log keeps, and erasing an end user.

use actix_web::web::Data;
use askama::Template;
use serde::Deserialize;
use turnout_auth::Principal;
use turnout_ledger::{LogPolicy, LogPolicyChange};

use crate::{
    State, audit,
    pages::{Form, Owner, Page, PageResult, Viewer},
};

const HERE: &str = "/admin/settings/privacy";

#[derive(Template)]
#[template(path = "usage/privacy.html")]
struct PrivacyPage<'a> {
    page: &'a Page,
    policy: LogPolicy,
    widest: LogPolicy,
}

#[derive(Deserialize)]
pub struct PolicyForm {
    #[serde(default)]
    log_text: bool,
    retention_days: String,
}

#[derive(Deserialize)]
pub struct EraseForm {
    user: String,
}

async fn render(page: &Page, state: &State, admin: &Principal) -> PageResult {
    let policy = state.ledger.policy(admin.tenant).await?;
    page.show(&PrivacyPage {
        page,
        policy,
        widest: state.ledger.widest_policy(),
    })
}

pub async fn show(Viewer(page, admin): Viewer, state: Data<State>) -> PageResult {
    render(&page, &state, &admin).await
}

pub async fn save(
    Owner(page, admin): Owner,
    state: Data<State>,
    form: Form<PolicyForm>,
) -> PageResult {
    let change = LogPolicyChange {
        log_text: state
            .ledger
            .widest_policy()
            .log_text
            .then_some(form.log_text),
        // What is no number is refused with the range, like zero.
        retention_days: Some(form.retention_days.trim().parse().unwrap_or(0)),
    };
    match state.ledger.change_policy(admin.tenant, change).await {
        Ok(_) => page.changed(audit::LOG_POLICY_CHANGED, "", HERE).await,
        Err(error) => render(&page.refuse(&form, "", error)?, &state, &admin).await,
    }
}

pub async fn erase(
    Owner(page, admin): Owner,
    state: Data<State>,
    form: Form<EraseForm>,
) -> PageResult {
    let page = match state
        .assistant
        .erase_user(admin.tenant, form.user.trim())
        .await
    {
        // The audit log would otherwise keep the very name that was erased.
        Ok(erased) if erased.deleted > 0 => {
            return page.changed(audit::USER_ERASED, "", HERE).await;
        }
        Ok(_) => {
            let nothing = page.t(
                "Nothing is stored under this identifier.",
                "Rien n’est enregistré sous cet identifiant.",
            );
            page.keep(&form).complain("user", nothing)
        }
        Err(error) => page.refuse(&form, "user", error)?,
    };
    render(&page, &state, &admin).await
}
