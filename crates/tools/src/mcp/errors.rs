//! rmcp's errors in our words. Its own quote URLs and whole replies.

use rmcp::ServiceError;
use rmcp::model::{ErrorCode, ErrorData};
use rmcp::service::ClientInitializeError;
use rmcp::transport::DynamicTransportError;
use rmcp::transport::streamable_http_client::StreamableHttpError;
use turnout_outbound::OutboundError;

use crate::limits::MAX_BYTES;
use crate::outcome::Failure;

const CLOSED: &str = "the MCP server closed the connection";
const NONSENSE: &str = "the server's reply is not MCP over Streamable HTTP";

pub(crate) fn describe(error: ServiceError) -> Failure {
    Failure::failed(match error {
        ServiceError::McpError(refusal) => of_refusal(&refusal),
        ServiceError::TransportSend(error) => of_transport(error),
        ServiceError::TransportClosed => CLOSED.into(),
        ServiceError::ResponseTooLarge { .. } => OutboundError::TooLarge(MAX_BYTES).to_string(),
        ServiceError::Timeout { .. } => return Failure::timed_out(),
        _ => NONSENSE.into(),
    })
}

/// Whether a new connection might fare better.
pub(crate) fn is_stale(error: &ServiceError) -> bool {
    match error {
        ServiceError::TransportSend(_) | ServiceError::TransportClosed => true,
        // How servers that do not answer 404 say that they have forgotten a session.
        ServiceError::McpError(refusal) => matches!(
            refusal.code,
            ErrorCode::INVALID_REQUEST | ErrorCode(-32001..=-32000)
        ),
        _ => false,
    }
}

pub(super) fn of_handshake(error: ClientInitializeError) -> String {
    match error {
        ClientInitializeError::LegacyFallbackFailed { fallback, .. } => of_handshake(*fallback),
        ClientInitializeError::TransportError { error, .. } => of_transport(error),
        ClientInitializeError::JsonRpcError(refusal) => of_refusal(&refusal),
        ClientInitializeError::ConnectionClosed(_) => CLOSED.into(),
        ClientInitializeError::NoCompatibleProtocolVersion { .. } => {
            "the MCP server speaks no revision that we know".into()
        }
        _ => NONSENSE.into(),
    }
}

fn of_refusal(refusal: &ErrorData) -> String {
    format!("the MCP server refused: {}", refusal.message)
}

fn of_transport(error: DynamicTransportError) -> String {
    let Ok(error) = error
        .error
        .downcast::<StreamableHttpError<reqwest::Error>>()
    else {
        return CLOSED.into();
    };
    match *error {
        StreamableHttpError::Client(error) => OutboundError::from(error).to_string(),
        StreamableHttpError::AuthRequired(_) | StreamableHttpError::InsufficientScope(_) => {
            "the MCP server refused our credentials".into()
        }
        StreamableHttpError::ResponseBodyTooLarge { .. } => {
            OutboundError::TooLarge(MAX_BYTES).to_string()
        }
        StreamableHttpError::SessionExpired => "the MCP server has forgotten the session".into(),
        StreamableHttpError::HttpStatus(status) => format!("the MCP server answered {status}"),
        // `HTTP 404 Not Found: ` and then the page.
        StreamableHttpError::UnexpectedServerResponse(text) if text.starts_with("HTTP ") => {
            format!(
                "the MCP server answered {}",
                text.split(':').next().unwrap_or_default()
            )
        }
        StreamableHttpError::TransportChannelClosed
        | StreamableHttpError::UnexpectedEndOfStream => CLOSED.into(),
        _ => NONSENSE.into(),
    }
}
