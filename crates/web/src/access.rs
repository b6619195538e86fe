//! Extractors that prove access. One of them is a handler's first argument, so that a refusal
//! comes before any complaint about the path or the body.
//!
//! On a route with a `{theme}` segment, they also prove that the credential reaches that theme.

use std::future::{Ready, ready};

use actix_web::{FromRequest, HttpRequest, dev::Payload};
use turnout_auth::{Bearer, Principal};

use crate::{ApiError, ApiResult, audit, edge::Arrival};

/// Any key or token of a tenant.
pub struct User(pub Principal);

/// An admin, perhaps of some themes only.
pub struct Admin(pub Principal);

/// An admin of every theme, who may change what themes share, such as secrets and providers.
pub struct Owner(pub Principal);

pub struct Operator;

fn caller(request: &HttpRequest) -> ApiResult<Bearer> {
    Arrival::read(request, |arrival| {
        arrival.caller.clone().unwrap_or_else(|| {
            Err(ApiError::unauthorized(
                "send a key or a token in the header `Authorization: Bearer …`",
            ))
        })
    })
}

impl User {
    pub(crate) fn of(request: &HttpRequest) -> ApiResult<Self> {
        let Bearer::Tenant(principal) = caller(request)? else {
            return Err(ApiError::forbidden(
                "the operator's token opens no tenant; use one of the tenant's keys",
            ));
        };
        match request.match_info().get("theme") {
            Some(theme) if !principal.may_use(theme) => Err(ApiError::forbidden(
                "this key or token is limited to other themes",
            )),
            _ => Ok(Self(principal)),
        }
    }
}

impl Admin {
    fn of(request: &HttpRequest) -> ApiResult<Self> {
        match User::of(request)? {
            User(principal) if principal.is_admin() => {
                audit::watch(request);
                Ok(Self(principal))
            }
            _ => Err(ApiError::forbidden("this needs an admin key")),
        }
    }
}

impl Owner {
    fn of(request: &HttpRequest) -> ApiResult<Self> {
        let Admin(principal) = Admin::of(request)?;
        principal.require_all_themes()?;
        Ok(Self(principal))
    }
}

impl Operator {
    fn of(request: &HttpRequest) -> ApiResult<Self> {
        match caller(request)? {
            Bearer::Operator => {
                audit::watch(request);
                Ok(Self)
            }
            Bearer::Tenant(_) => Err(ApiError::forbidden("this needs the operator's token")),
        }
    }
}

macro_rules! extractors {
    ($($proof:ty),*) => {$(
        impl FromRequest for $proof {
            type Error = ApiError;
            type Future = Ready<ApiResult<Self>>;

            fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
                ready(Self::of(request))
            }
        }
    )*};
}

extractors!(User, Admin, Owner, Operator);
