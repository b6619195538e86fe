//! MCP over HTTP: each theme as a server, and a look at other servers for admins.
//!
//! No session is kept for any revision of the protocol, so any replica can take any message.

mod listing;
mod server;

use std::sync::Arc;

use actix_web::{
    HttpRequest, HttpResponse,
    http::{StatusCode, header},
    web::{Data, Json, Path, Query},
};
use http_body_util::{BodyExt, Full};
use rmcp::transport::streamable_http_server::{
    StreamableHttpServerConfig, StreamableHttpService, session::never::NeverSessionManager,
};
use serde::{Deserialize, Serialize};
use turnout_agent::{Caller, Interface};
use turnout_tools::{DiscoveryError, RemoteTool, ServerSpec};
use url::{Host, Url};
use utoipa::{IntoParams, ToSchema};

use crate::{
    Admin, ApiError, ApiResult, Body, RawBody, RequestId, State, User,
    routes::{Table, routes},
};
use server::ThemeServer;

const MAX_MESSAGE_BYTES: usize = 256 << 10;

pub fn routes(table: &mut Table) {
    routes!(table, message, discover);
}

/// Set by whoever configures the client, and so out of its model's hands.
#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Options {
    /// The end user that an API key acts for.
    user: Option<String>,
    /// `ask` hands every `NO_MATCH` back, and never calls a model.
    route: Option<bool>,
}

#[derive(Serialize, ToSchema)]
struct RemoteTools {
    tools: Vec<RemoteTool>,
}

/// Send an MCP message to a theme, over Streamable HTTP.
#[utoipa::path(post, path = "/mcp/{theme}", params(Options), request_body = Object,
    responses(
        (status = 200, description = "A JSON-RPC reply", content((Object = "application/json"), (String = "text/event-stream"))),
        (status = 202, description = "A notification was taken"),
        (status = "4XX", description = "A JSON-RPC error, or one of the API's", body = Object)))]
async fn message(
    User(user): User,
    id: RequestId,
    state: Data<State>,
    request: HttpRequest,
    name: Path<String>,
    options: Query<Options>,
    RawBody(body): RawBody<MAX_MESSAGE_BYTES>,
) -> ApiResult<HttpResponse> {
    check_origin(
        &request,
        &state.auth.tenants.get(user.tenant).await?.origins,
    )?;
    let server = ThemeServer {
        theme: state.themes.live(user.tenant, &name).await?,
        name: name.into_inner(),
        assistant: state.assistant.clone(),
        is_admin: user.is_admin(),
        caller: Caller::new(id.0, Interface::Mcp, user, options.user.as_deref())?,
        id,
        front_door_only: options.route.unwrap_or_default(),
    };
    // Every call carries a credential, which a page that rebinds our name lacks.
    let config = StreamableHttpServerConfig::default()
        .disable_allowed_hosts()
        .with_legacy_session_mode(false)
        .with_json_response(true);
    let server = Arc::new(server);
    let service = StreamableHttpService::new(
        move || Ok(server.clone()),
        Arc::new(NeverSessionManager::default()),
        config,
    );

    // actix and rmcp are built on two versions of the `http` crate.
    let mut message = http::Request::post(request.path());
    for (name, value) in request
        .headers()
        .iter()
        .filter(|(name, _)| **name != header::AUTHORIZATION)
    {
        message = message.header(name.as_str(), value.as_bytes());
    }
    let message = message.body(Full::new(body)).map_err(ApiError::invalid)?;
    let (head, body) = service.handle(message).await.into_parts();

    let status = StatusCode::from_u16(head.status.as_u16()).map_err(ApiError::internal)?;
    let media_type = head
        .headers
        .get("content-type")
        .map(http::HeaderValue::as_bytes);
    let mut response = HttpResponse::build(status);
    for (name, value) in &head.headers {
        response.append_header((name.as_str(), value.as_bytes()));
    }
    if media_type.is_some_and(|media_type| media_type.starts_with(b"text/event-stream")) {
        return Ok(response.streaming(body.into_data_stream()));
    }
    let Ok(body) = body.collect().await;
    if status.is_success()
        || media_type.is_some_and(|media_type| media_type.starts_with(b"application/json"))
    {
        return Ok(response.body(body.to_bytes()));
    }
    Err(ApiError::new(
        status,
        "not_mcp",
        String::from_utf8_lossy(&body.to_bytes()),
    ))
}

/// The rest of the API trusts an `Origin` that repeats `Host`. MCP forbids that, as it is what DNS
/// rebinding looks like; browsers send `Sec-Fetch-Site` only to sites that cannot be rebound.
fn check_origin(request: &HttpRequest, listed: &[String]) -> ApiResult<()> {
    let text = |name| {
        request
            .headers()
            .get(name)
            .map(|value| value.to_str().unwrap_or_default())
    };
    let Some(origin) = text("origin") else {
        return Ok(());
    };
    let is_loopback = Url::parse(origin).is_ok_and(|url| match url.host() {
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        name => name == Some(Host::Domain("localhost")),
    });
    if is_loopback
        || text("sec-fetch-site") == Some("same-origin")
        || listed.iter().any(|site| site == origin)
    {
        return Ok(());
    }
    Err(ApiError::forbidden(
        "pages on this site may not call MCP; an admin lists sites at /v1/origins",
    ))
}

/// List an MCP server's tools, to choose some for a theme.
///
/// The body is an entry of `mcp_servers`. Nothing is stored.
#[utoipa::path(post, path = "/v1/mcp/discover", request_body = ServerSpec,
    responses((status = 200, description = "In the server's order", body = RemoteTools)))]
async fn discover(
    Admin(admin): Admin,
    state: Data<State>,
    Body(server): Body<ServerSpec>,
) -> ApiResult<Json<RemoteTools>> {
    let tools = turnout_tools::discover(&server, &state.assistant.reach(admin.tenant)).await?;
    Ok(Json(RemoteTools { tools }))
}

impl From<DiscoveryError> for ApiError {
    fn from(error: DiscoveryError) -> Self {
        let message = error.to_string();
        match error {
            DiscoveryError::Invalid(problems) => Self::invalid(message).details(problems),
            DiscoveryError::Failed(error) => Self::from(*error).reworded(message),
        }
    }
}
