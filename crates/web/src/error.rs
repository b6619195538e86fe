//! The one error that the API answers with. Each crate's errors are translated to it once.

use std::{fmt, time::Duration};

use actix_web::{
    HttpResponse, ResponseError,
    http::{
        StatusCode,
        header::{self, HeaderName, HeaderValue},
    },
};
use serde::Serialize;
use serde_json::Value;
use turnout_auth::AuthError;
use turnout_db::DbError;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::RequestId;

pub type ApiResult<T> = Result<T, ApiError>;

#[derive(Debug, Clone)]
pub struct ApiError(Box<Parts>);

#[derive(Debug, Clone)]
struct Parts {
    status: StatusCode,
    code: &'static str,
    message: String,
    details: Option<Value>,
    headers: Vec<(HeaderName, HeaderValue)>,
    cause: Option<String>,
}

/// The body of every reply that is not a success.
#[derive(Serialize, ToSchema)]
pub struct ErrorReply<'a> {
    #[schema(inline)]
    error: ErrorFields<'a>,
}

#[derive(Serialize, ToSchema)]
struct ErrorFields<'a> {
    /// A stable word for programs, such as `not_found`.
    code: &'a str,
    message: &'a str,
    request_id: Uuid,
    #[serde(skip_serializing_if = "Option::is_none")]
    details: Option<&'a Value>,
}

impl ApiError {
    /// The caller reads `message`, so it holds no secret and nothing of another tenant's.
    pub fn new(status: StatusCode, code: &'static str, message: impl fmt::Display) -> Self {
        Self(Box::new(Parts {
            status,
            code,
            message: message.to_string(),
            details: None,
            headers: Vec::new(),
            cause: None,
        }))
    }

    pub fn unauthorized(message: impl fmt::Display) -> Self {
        Self::new(StatusCode::UNAUTHORIZED, "unauthorized", message)
            .header(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"))
    }

    pub fn forbidden(message: impl fmt::Display) -> Self {
        Self::new(StatusCode::FORBIDDEN, "forbidden", message)
    }

    pub fn not_found(message: impl fmt::Display) -> Self {
        Self::new(StatusCode::NOT_FOUND, "not_found", message)
    }

    pub fn conflict(message: impl fmt::Display) -> Self {
        Self::new(StatusCode::CONFLICT, "conflict", message)
    }

    pub fn too_large(message: impl fmt::Display) -> Self {
        Self::new(StatusCode::PAYLOAD_TOO_LARGE, "too_large", message)
    }

    pub fn unsupported_type(message: impl fmt::Display) -> Self {
        Self::new(
            StatusCode::UNSUPPORTED_MEDIA_TYPE,
            "unsupported_type",
            message,
        )
    }

    pub fn invalid(message: impl fmt::Display) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, "invalid", message)
    }

    pub fn unavailable(message: impl fmt::Display) -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, "unavailable", message)
            .retry_after(Duration::from_secs(1))
    }

    pub(crate) fn database_away() -> Self {
        Self::unavailable("the database is unreachable; try again shortly")
    }

    pub(crate) fn overloaded() -> Self {
        let message = "too many requests are running; try again shortly";
        Self::new(StatusCode::SERVICE_UNAVAILABLE, "overloaded", message)
            .retry_after(Duration::from_secs(1))
    }

    /// Our own fault. The cause is logged, and hidden from the caller.
    pub fn internal(cause: impl fmt::Display) -> Self {
        let message = "the server failed; its log has the cause, under this request's id";
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, "internal", message).cause(cause)
    }

    pub fn reworded(mut self, message: String) -> Self {
        self.0.message = message;
        self
    }

    pub fn details(mut self, details: impl Serialize) -> Self {
        self.0.details = serde_json::to_value(details).ok();
        self
    }

    pub fn header(mut self, name: HeaderName, value: HeaderValue) -> Self {
        self.0.headers.push((name, value));
        self
    }

    pub fn retry_after(self, wait: Duration) -> Self {
        let seconds = wait.as_secs() + u64::from(wait.subsec_nanos() > 0);
        self.header(header::RETRY_AFTER, seconds.max(1).into())
    }

    /// OpenAI's SDKs try a 409 or a 5xx again, unless told this.
    pub fn not_to_retry(self) -> Self {
        let name = HeaderName::from_static("x-should-retry");
        self.header(name, HeaderValue::from_static("false"))
    }

    /// For the server's log only.
    pub fn cause(mut self, cause: impl fmt::Display) -> Self {
        self.0.cause = Some(cause.to_string());
        self
    }

    pub fn code(&self) -> &'static str {
        self.0.code
    }

    /// Logs the hidden cause, and gives what the caller sees: as a body, or as a stream's event.
    pub fn report(&self, RequestId(request_id): RequestId) -> ErrorReply<'_> {
        if let Some(cause) = &self.0.cause {
            tracing::error!(%request_id, code = self.0.code, cause, "a request failed");
        }
        ErrorReply {
            error: ErrorFields {
                code: self.0.code,
                message: &self.0.message,
                request_id,
                details: self.0.details.as_ref(),
            },
        }
    }

    pub(crate) fn response(&self, id: RequestId) -> HttpResponse {
        let mut response = HttpResponse::build(self.0.status);
        for header in &self.0.headers {
            response.insert_header(header.clone());
        }
        response.json(self.report(id))
    }
}

impl fmt::Display for ApiError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.message)
    }
}

/// The body is written by the edge, which knows the request's id.
impl ResponseError for ApiError {
    fn status_code(&self) -> StatusCode {
        self.0.status
    }
}

impl From<DbError> for ApiError {
    fn from(error: DbError) -> Self {
        match error {
            DbError::Unreachable(_) => Self::database_away().cause(error),
            DbError::NulInText => Self::invalid(error),
            DbError::Failed(_) => Self::internal(error),
        }
    }
}

impl From<AuthError> for ApiError {
    fn from(error: AuthError) -> Self {
        match error {
            AuthError::BadCredential | AuthError::Expired => Self::unauthorized(error),
            AuthError::Suspended => Self::new(StatusCode::FORBIDDEN, "suspended", error),
            AuthError::Forbidden(_) => Self::forbidden(error),
            AuthError::NotFound(_) => Self::not_found(error),
            AuthError::Invalid(_) => Self::invalid(error),
            AuthError::Taken(_) => Self::conflict(error),
            AuthError::NoKeySet => {
                Self::new(StatusCode::BAD_GATEWAY, "identity_provider_failed", error)
            }
            AuthError::WrongSecretKey | AuthError::Crypto(_) => Self::internal(error),
            AuthError::Db(error) => error.into(),
        }
    }
}
