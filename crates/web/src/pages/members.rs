//! A tenant's members, and the operators: one page for both.

use actix_web::web::{Data, Path, ServiceConfig, get, post};
use askama::Template;
use serde::Deserialize;
use turnout_auth::{Member, MemberRole};
use uuid::Uuid;

use super::{Area, Form, Keeper, Owner, Page, PageResult, Reader, Text};
use crate::{State, audit};

const ROLES: [MemberRole; 3] = [MemberRole::Viewer, MemberRole::Editor, MemberRole::Owner];

/// Below `/admin/settings`, or `/operator`.
pub fn routes(config: &mut ServiceConfig, base: &str) {
    config
        .route(&format!("{base}/members"), get().to(list))
        .route(&format!("{base}/members"), post().to(invite))
        .route(&format!("{base}/members/{{id}}/role"), post().to(set_role))
        .route(&format!("{base}/members/{{id}}/reset"), post().to(reset))
        .route(&format!("{base}/members/{{id}}/remove"), post().to(remove));
}

fn here(page: &Page) -> &'static str {
    match page.area {
        Area::Admin => "/admin/settings/members",
        Area::Operator => "/operator/members",
    }
}

/// An invitation or a reset, to pass on by hand: Turnout sends no mail.
pub struct Link {
    pub email: String,
    pub url: String,
}

impl Link {
    pub fn new(page: &Page, area: Area, email: &str, token: &str) -> Self {
        Self {
            email: email.into(),
            url: format!("{}{}/join/{token}", page.origin, area.home()),
        }
    }
}

#[derive(Template)]
#[template(path = "members.html")]
struct MembersPage<'a> {
    page: &'a Page,
    here: &'static str,
    members: Vec<Member>,
    link: Option<Link>,
}

#[derive(Deserialize)]
struct Invitation {
    email: String,
    /// Operators have none to choose.
    role: Option<MemberRole>,
}

#[derive(Deserialize)]
struct RoleForm {
    role: MemberRole,
}

async fn show(page: &Page, state: &State, link: Option<Link>) -> PageResult {
    let members = state.auth.members.list(page.signed_in()?.realm).await?;
    page.show(&MembersPage {
        page,
        here: here(page),
        members,
        link,
    })
}

async fn list(Reader(page): Reader, state: Data<State>) -> PageResult {
    show(&page, &state, None).await
}

async fn invite(
    Keeper(page, realm): Keeper,
    state: Data<State>,
    form: Form<Invitation>,
) -> PageResult {
    let role = match page.area {
        Area::Admin => form.role.unwrap_or(MemberRole::Viewer),
        Area::Operator => MemberRole::Owner,
    };
    match state.auth.members.invite(realm, &form.email, role).await {
        Ok(token) => {
            page.audit(audit::MEMBER_INVITED, &format!("{} ({role})", form.email))
                .await?;
            show(
                &page,
                &state,
                Some(Link::new(&page, page.area, &form.email, &token)),
            )
            .await
        }
        Err(error) => show(&page.refuse_member(&form, error)?, &state, None).await,
    }
}

async fn set_role(
    Owner(page, _): Owner,
    state: Data<State>,
    id: Path<Uuid>,
    form: Form<RoleForm>,
) -> PageResult {
    match state
        .auth
        .members
        .set_role(page.signed_in()?.realm, *id, form.role)
        .await
    {
        Ok(Member { email, role, .. }) => {
            page.changed(
                Text("Role changed", "Rôle modifié"),
                &format!("{email} ({role})"),
                here(&page),
            )
            .await
        }
        Err(error) => show(&page.refuse_member(&form, error)?, &state, None).await,
    }
}

async fn reset(Keeper(page, realm): Keeper, state: Data<State>, id: Path<Uuid>) -> PageResult {
    let (member, token) = state.auth.members.reset_link(realm, *id).await?;
    page.audit(
        Text("Reset link made", "Lien de réinitialisation créé"),
        &member.email,
    )
    .await?;
    show(
        &page,
        &state,
        Some(Link::new(&page, page.area, &member.email, &token)),
    )
    .await
}

async fn remove(Keeper(page, realm): Keeper, state: Data<State>, id: Path<Uuid>) -> PageResult {
    match state.auth.members.remove(realm, *id).await {
        Ok(member) => {
            page.changed(
                Text("Member removed", "Membre retiré"),
                &member.email,
                here(&page),
            )
            .await
        }
        Err(error) => show(&page.complain_of_member(error)?, &state, None).await,
    }
}
