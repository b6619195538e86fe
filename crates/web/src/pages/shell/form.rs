//! Posted forms. A refused one comes back with what was typed, and each error beside its field.

use std::{
    cell::Cell,
    fmt::Display,
    hash::{DefaultHasher, Hash, Hasher},
    ops::Deref,
    rc::Rc,
};

use actix_web::{FromRequest, HttpRequest, ResponseError, dev::Payload, http::StatusCode};
use futures_util::future::LocalBoxFuture;
use serde::de::DeserializeOwned;

use super::Page;
use crate::{ApiError, ApiResult, RawBody};

type Typed = Rc<[(String, String)]>;

/// A form of at most `LIMIT` bytes. A repeated name fills a `Vec`, and a checkbox a
/// `#[serde(default)] bool`. What may be mistyped should be a `String`, parsed by the handler: a
/// failure here is an error page.
pub struct Form<T, const LIMIT: usize = { 64 * 1024 }> {
    pub value: T,
    typed: Typed,
}

impl<T, const LIMIT: usize> Deref for Form<T, LIMIT> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: DeserializeOwned, const LIMIT: usize> FromRequest for Form<T, LIMIT> {
    type Error = ApiError;
    type Future = LocalBoxFuture<'static, ApiResult<Self>>;

    fn from_request(request: &HttpRequest, payload: &mut Payload) -> Self::Future {
        let body = RawBody::<LIMIT>::from_request(request, payload);
        Box::pin(async move {
            let RawBody(bytes) = body.await?;
            Ok(Self {
                value: serde_html_form::from_bytes(&bytes).map_err(ApiError::invalid)?,
                typed: url::form_urlencoded::parse(&bytes).into_owned().collect(),
            })
        })
    }
}

/// What a page knows of the form that was posted, and of the one that it is writing.
#[derive(Clone, Default)]
pub(super) struct Forms {
    typed: Typed,
    errors: Vec<Rc<Complaint>>,
    writing_posted: Cell<bool>,
    next_id: Cell<u32>,
}

struct Complaint {
    field: String,
    message: String,
    shown: Cell<bool>,
}

impl Forms {
    pub fn refused(&self) -> bool {
        !self.errors.is_empty()
    }

    /// `None` outside a refused form. A checkbox that was left empty reads as `""`.
    pub fn typed(&self, field: &str) -> Option<&str> {
        let kept = self.writing_posted.get() && !self.typed.is_empty();
        kept.then(|| find(&self.typed, field).unwrap_or_default())
    }

    pub fn error(&self, field: &str) -> Option<&str> {
        let mut errors = self.errors.iter().filter(|_| self.writing_posted.get());
        let error = errors.find(|error| error.field == field)?;
        error.shown.set(true);
        Some(&error.message)
    }

    pub fn new_id(&self) -> u32 {
        self.next_id.replace(self.next_id.get().wrapping_add(1))
    }
}

impl Page {
    /// This page, with the form as it was typed. Pass it to the function that shows the form.
    pub fn keep<T, const LIMIT: usize>(mut self, form: &Form<T, LIMIT>) -> Self {
        self.forms.typed = form.typed.clone();
        self
    }

    /// Puts a message beside a field, or with `""` at the top of the form.
    pub fn complain(mut self, field: &str, message: impl Display) -> Self {
        self.forms.errors.push(Rc::new(Complaint {
            field: field.into(),
            message: message.to_string(),
            shown: Cell::new(false),
        }));
        self
    }

    /// The errors that no form or field has shown. The layout asks last, so that none is lost.
    pub fn stray_errors(&self) -> impl Iterator<Item = &str> {
        let strays = self.forms.errors.iter().filter(|error| !error.shown.get());
        strays.map(|error| error.message.as_str())
    }

    /// [`Page::keep`] and [`Page::complain`], for another crate's error. A message that has
    /// a field's name in backquotes goes to that field, and any other to `field`. An error that the
    /// member cannot mend in the form is passed on.
    pub fn refuse<T, const LIMIT: usize>(
        self,
        form: &Form<T, LIMIT>,
        field: &str,
        error: impl Into<ApiError>,
    ) -> ApiResult<Self> {
        self.keep(form).place(field, error.into())
    }

    fn place(self, field: &str, error: ApiError) -> ApiResult<Self> {
        let mendable = [
            StatusCode::UNPROCESSABLE_ENTITY,
            StatusCode::CONFLICT,
            StatusCode::PAYLOAD_TOO_LARGE,
        ];
        if !mendable.contains(&error.status_code()) {
            return Err(error);
        }
        let message = error.to_string();
        let mut quoted = message.split('`').skip(1).step_by(2);
        let named = quoted.find(|name| find(&self.forms.typed, name).is_some());
        let field = named.unwrap_or(field);
        let rest = message
            .strip_prefix(&format!("`{field}`"))
            .unwrap_or(&message);
        Ok(self.complain(field, sentence(rest.trim_start_matches([':', ' ']))))
    }

    /// Called by the `form` macro. Returns the error that belongs to no field.
    pub fn begin_form(&self, action: impl Display) -> Option<&str> {
        let action = action.to_string();
        let path = action.split(['?', '#']).next();
        self.forms.writing_posted.set(path == Some(&self.path));
        // Ids start from the action, so that those of a piece from htmx meet none of the page's.
        let mut hasher = DefaultHasher::new();
        (action, self.forms.new_id()).hash(&mut hasher);
        self.forms.next_id.set(hasher.finish() as u32);
        self.forms.error("")
    }
}

fn find<'a>(pairs: &'a [(String, String)], name: &str) -> Option<&'a str> {
    let pair = pairs.iter().find(|(known, _)| known == name);
    pair.map(|(_, value)| value.as_str())
}

/// Errors are written to follow a colon; on a page they stand alone.
pub(super) fn sentence(message: impl Display) -> String {
    let mut text = message.to_string();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}
