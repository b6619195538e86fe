//! Extractors that prove a role. Those of a tenant yield the same [`Principal`] as an admin key.

use std::future::{Ready, ready};

use actix_web::{FromRequest, HttpMessage, HttpRequest, dev::Payload};
use turnout_auth::{MemberRole, Principal, Realm};

use super::Page;
use crate::{ApiError, ApiResult};

/// Anyone, signed in or not.
pub struct Visitor(pub Page);

/// Any member. The handler must change nothing, and call no tool or model.
pub struct Viewer(pub Page, pub Principal);

/// May change themes and documents, and run them.
pub struct Editor(pub Page, pub Principal);

/// May also change the settings.
pub struct Owner(pub Page, pub Principal);

pub struct Operator(pub Page);

/// On a page that both areas have: a viewer, or an operator.
pub struct Reader(pub Page);

/// On a page that both areas have: an owner, or an operator.
pub struct Keeper(pub Page, pub Realm);

fn member(page: Page, role: MemberRole) -> ApiResult<(Page, Principal)> {
    let principal = page.signed_in()?.principal();
    if page.tenant.as_ref().is_some_and(|tenant| tenant.suspended) {
        return Err(ApiError::forbidden(page.t(
            "The operator has suspended this organisation. Nothing of it is lost.",
            "L’opérateur a suspendu cette organisation. Aucune donnée n’est perdue.",
        )));
    }
    match principal {
        Some(principal) if page.has(role) => Ok((page, principal)),
        _ => Err(ApiError::forbidden(page.t(
            "Your role does not allow this. An owner can change it.",
            "Votre rôle ne le permet pas. Un propriétaire peut le modifier.",
        ))),
    }
}

fn operator(page: Page) -> ApiResult<Operator> {
    match page.signed_in()?.realm {
        Realm::Operators => Ok(Operator(page)),
        Realm::Tenant(_) => Err(ApiError::forbidden("this page is for operators")),
    }
}

fn either(page: Page, role: MemberRole) -> ApiResult<(Page, Realm)> {
    match page.signed_in()?.realm {
        Realm::Operators => Ok((page, Realm::Operators)),
        realm => Ok((member(page, role)?.0, realm)),
    }
}

fn page_of(request: &HttpRequest) -> ApiResult<Page> {
    let page = request.extensions().get::<Page>().cloned();
    page.ok_or_else(|| ApiError::internal("a page did not pass the guard"))
}

macro_rules! extractor {
    ($proof:ty, $prove:expr) => {
        impl FromRequest for $proof {
            type Error = ApiError;
            type Future = Ready<ApiResult<Self>>;

            fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
                ready(page_of(request).and_then($prove))
            }
        }
    };
    ($role:ident) => {
        extractor!($role, |page| member(page, MemberRole::$role)
            .map(|(page, admin)| Self(page, admin)));
    };
}

extractor!(Visitor, |page| Ok(Self(page)));
extractor!(Viewer);
extractor!(Editor);
extractor!(Owner);
extractor!(Operator, operator);
extractor!(Reader, |page| either(page, MemberRole::Viewer)
    .map(|(page, _)| Self(page)));
extractor!(Keeper, |page| either(page, MemberRole::Owner)
    .map(|(page, realm)| Self(page, realm)));
