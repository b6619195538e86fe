//! Why a sign-in or a change of members was refused, in the visitor's language.

use actix_web::http::StatusCode;
use turnout_auth::MemberError;

use super::{Form, Page, Text};
use crate::{ApiError, ApiResult};

impl Page {
    pub(super) fn refuse_member<T>(self, form: &Form<T>, error: MemberError) -> ApiResult<Self> {
        self.keep(form).complain_of_member(error)
    }

    pub(super) fn complain_of_member(self, error: MemberError) -> ApiResult<Self> {
        let (field, message) = reword(&self, error)?;
        Ok(self.complain(field, message))
    }

    /// For a refusal that no form can show.
    pub(super) fn member_error(&self, error: MemberError) -> ApiError {
        reword(self, error).map_or_else(|error| error, |(_, message)| ApiError::conflict(message))
    }
}

/// Words a refusal, and names the field that it belongs beside.
fn reword(page: &Page, error: MemberError) -> ApiResult<(&'static str, &'static str)> {
    let (field, text) = match error {
        MemberError::BadEmail => (
            "email",
            Text(
                "This is not an email address.",
                "Ce n’est pas une adresse e-mail.",
            ),
        ),
        MemberError::AlreadyMember => (
            "email",
            Text(
                "This address is already a member.",
                "Cette adresse est déjà membre.",
            ),
        ),
        MemberError::ShortPassword => (
            "password",
            Text(
                "This password is too short.",
                "Ce mot de passe est trop court.",
            ),
        ),
        MemberError::WrongPassword => (
            "current",
            Text(
                "The address or the password is wrong.",
                "L’adresse ou le mot de passe est incorrect.",
            ),
        ),
        MemberError::Throttled => (
            "current",
            Text(
                "Too many attempts. Try again in 15 minutes.",
                "Trop de tentatives. Réessayez dans 15 minutes.",
            ),
        ),
        MemberError::LastOwner => (
            "",
            Text(
                "The last owner must stay. Let another one sign in first.",
                "Le dernier propriétaire doit rester. Attendez qu’un autre se soit connecté.",
            ),
        ),
        MemberError::DeadLink => {
            return Err(ApiError::new(
                StatusCode::GONE,
                "gone",
                page.t(
                    "It has expired, or was already used. Ask for a new one.",
                    "Il a expiré, ou a déjà servi. Demandez-en un nouveau.",
                ),
            ));
        }
        MemberError::Other(error) => return Err(error.into()),
    };
    Ok((field, page.say(text)))
}
