//! What a handler and its template know of the visit, and the ways to answer it.

use std::{borrow::Borrow, fmt::Display, rc::Rc, sync::Arc};

use actix_web::{
    HttpResponse,
    cookie::{Cookie, SameSite, time::Duration},
    http::{
        StatusCode,
        header::{self, ContentType, HeaderValue},
    },
    web::Data,
};
use askama::filters::HtmlSafeOutput;
use chrono::{DateTime, Utc};
use turnout_auth::{Change, MemberRole, Session, Tenant};

use super::{Language, Text, form::Forms};
use crate::{ApiError, ApiResult, State};

pub(super) const FLASH_COOKIE: &str = "turnout_flash";

/// The guard turns an error into a page.
pub type PageResult = ApiResult<HttpResponse>;

/// Each area has its own cookie, so one browser can be signed in to both.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Area {
    Admin,
    Operator,
}

impl Area {
    pub fn home(self) -> &'static str {
        match self {
            Self::Admin => "/admin",
            Self::Operator => "/operator",
        }
    }

    pub fn cookie(self) -> &'static str {
        match self {
            Self::Admin => "turnout_admin",
            Self::Operator => "turnout_operator",
        }
    }
}

pub struct Visit {
    pub(super) state: Data<State>,
    pub area: Area,
    pub language: Language,
    /// Such as `https://turnout.example.com`, as the browser reached it.
    pub origin: String,
    pub path: String,
    /// The address to come back to, after signing in or changing language.
    pub here: String,
    pub session: Option<Session>,
    pub tenant: Option<Arc<Tenant>>,
    pub csrf: String,
    pub flash: Option<String>,
}

/// Every template has one, as `page`.
#[derive(Clone)]
pub struct Page {
    pub(super) visit: Rc<Visit>,
    pub(super) forms: Forms,
}

impl std::ops::Deref for Page {
    type Target = Visit;

    fn deref(&self) -> &Visit {
        &self.visit
    }
}

impl Page {
    pub fn t<T>(&self, english: T, french: T) -> T {
        self.language.pick(english, french)
    }

    pub fn say(&self, text: impl Borrow<Text>) -> &'static str {
        self.t(text.borrow().0, text.borrow().1)
    }

    pub fn number(&self, plain: impl Display) -> String {
        self.language.number(plain)
    }

    /// In UTC, until the browser rewrites it in its own time zone.
    pub fn time(&self, at: &DateTime<Utc>) -> HtmlSafeOutput<String> {
        let (exact, shown) = (at.format("%FT%TZ"), at.format("%F %R UTC"));
        HtmlSafeOutput(format!(
            r#"<time datetime="{exact}" data-local>{shown}</time>"#
        ))
    }

    /// One of the symbols of `web/static/icons.svg`.
    pub fn icon(&self, name: &'static str) -> HtmlSafeOutput<String> {
        HtmlSafeOutput(format!(
            r#"<svg class="icon" aria-hidden="true"><use href="/static/icons.svg#{name}"/></svg>"#
        ))
    }

    pub fn may_edit(&self) -> bool {
        self.has(MemberRole::Editor)
    }

    pub fn is_owner(&self) -> bool {
        self.has(MemberRole::Owner)
    }

    pub(super) fn has(&self, role: MemberRole) -> bool {
        self.session
            .as_ref()
            .is_some_and(|session| session.member.role >= role)
    }

    pub fn signed_in(&self) -> ApiResult<&Session> {
        self.session
            .as_ref()
            .ok_or_else(|| ApiError::unauthorized("sign in first"))
    }

    /// The member's address, for a version's or a draft's author.
    pub fn email(&self) -> &str {
        self.session
            .as_ref()
            .map_or("", |session| &session.member.email)
    }

    pub fn role_name(&self, role: impl Borrow<MemberRole>) -> &'static str {
        match role.borrow() {
            MemberRole::Viewer => self.t("Viewer", "Lecteur"),
            MemberRole::Editor => self.t("Editor", "Éditeur"),
            MemberRole::Owner => self.t("Owner", "Propriétaire"),
        }
    }

    /// Answers with a template: a whole page, or a piece for htmx.
    pub fn show(&self, template: &dyn askama::DynTemplate) -> PageResult {
        let html = template.dyn_render().map_err(ApiError::internal)?;
        let status = if self.forms.refused() {
            StatusCode::UNPROCESSABLE_ENTITY
        } else {
            StatusCode::OK
        };
        Ok(HttpResponse::build(status)
            .insert_header(ContentType::html())
            .body(html))
    }

    /// Goes to a page that shows `message`, once.
    pub fn flash(&self, message: &str, to: &str) -> PageResult {
        const LONGEST: usize = 300;
        let message: String = message.chars().take(LONGEST).collect();
        let mut response = redirect(to);
        self.set_cookie(&mut response, FLASH_COOKIE, &message, Duration::MINUTE)?;
        Ok(response)
    }

    /// The usual end of a POST: writes the audit log, and goes to a page that says what was done.
    pub async fn changed(&self, action: Text, subject: &str, to: &str) -> PageResult {
        self.audit(action, subject).await?;
        let (action, colon) = (self.say(action), self.t(": ", "\u{a0}: "));
        match subject {
            "" => self.flash(action, to),
            _ => self.flash(&format!("{action}{colon}{subject}"), to),
        }
    }

    /// `action` reads like "Key revoked", and `subject` names the key.
    pub async fn audit(&self, action: Text, subject: &str) -> ApiResult<()> {
        let change = action.change(self.email(), subject);
        crate::audit::record(&self.state, self.signed_in()?.realm, change).await;
        Ok(())
    }

    /// For this area alone.
    pub fn set_cookie(
        &self,
        response: &mut HttpResponse,
        name: &str,
        value: &str,
        life: Duration,
    ) -> ApiResult<()> {
        let cookie = Cookie::build(name, value)
            .path(self.area.home())
            .max_age(life);
        set_cookie(self, response, cookie.finish())
    }
}

impl Text {
    pub fn change(self, actor: &str, subject: &str) -> Change {
        Change {
            actor: actor.into(),
            action: self.0.into(),
            action_fr: self.1.into(),
            subject: subject.into(),
        }
    }
}

pub fn set_cookie(
    page: &Page,
    response: &mut HttpResponse,
    mut cookie: Cookie<'_>,
) -> ApiResult<()> {
    cookie.set_http_only(true);
    cookie.set_same_site(SameSite::Lax);
    cookie.set_secure(page.origin.starts_with("https:"));
    let value = HeaderValue::try_from(cookie.encoded().to_string()).map_err(ApiError::internal)?;
    response.headers_mut().append(header::SET_COOKIE, value);
    Ok(())
}

pub fn redirect(to: &str) -> HttpResponse {
    HttpResponse::SeeOther()
        .insert_header((header::LOCATION, to))
        .finish()
}

/// An address that came from the browser, if it stays inside the area; otherwise the area's home.
pub fn local(area: Area, address: &str) -> &str {
    let inside =
        address.starts_with(area.home()) && address.bytes().all(|byte| byte.is_ascii_graphic());
    if inside { address } else { area.home() }
}
