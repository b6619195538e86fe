//! A URL and headers, with the secrets that they name.

use std::collections::{BTreeMap, BTreeSet};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use reqwest::header::{HeaderMap, HeaderName, HeaderValue};
use secrecy::{ExposeSecret, SecretString};
use serde_json::Value;
use turnout_outbound::AllowedHost;
use turnout_router::Place;
use url::Url;

use crate::compiler::Compiler;
use crate::outcome::Failure;
use crate::redact::Redactor;
use crate::template::{Names, Renderer, Scope, Template};
use crate::{Reach, prose};

/// All but RFC 3986's unreserved characters.
const RESERVED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'.')
    .remove(b'_')
    .remove(b'~');
/// They frame the request, or choose which site of a server gets it.
const OWN_HEADERS: [&str; 5] = [
    "host",
    "content-length",
    "transfer-encoding",
    "connection",
    "upgrade",
];

#[derive(Debug)]
pub(crate) struct Endpoint {
    /// The scheme, host and port, which no value can change.
    origin: Url,
    url: Template,
    headers: Vec<(HeaderName, Template)>,
    secrets: BTreeSet<String>,
}

/// An endpoint with its values written in.
pub(crate) struct Address {
    pub url: Url,
    pub headers: HeaderMap,
    pub redactor: Redactor,
}

pub(crate) fn percent_encoded(text: &str) -> String {
    utf8_percent_encode(text, RESERVED).to_string()
}

impl Endpoint {
    pub fn compile<Spec>(
        url: &str,
        headers: Option<&BTreeMap<String, String>>,
        compiler: &mut Compiler<'_, Spec>,
    ) -> Option<Self> {
        let names = Names {
            secrets: true,
            ..compiler.names()
        };
        let (place, url) = (compiler.place.clone(), url.trim());
        let template = compiler.template(url, &place.key("url"), names);
        let headers = headers.into_iter().flatten().filter_map(|(name, value)| {
            header(
                name,
                value,
                &place.key("headers").key(name),
                names,
                compiler,
            )
        });
        let headers = headers.collect();
        let origin = origin(url)
            .map_err(|message| compiler.error("url", message))
            .ok()?;
        Some(Self {
            origin,
            url: template,
            headers,
            secrets: compiler.uses.secrets.clone(),
        })
    }

    pub async fn address(&self, scope: Scope<'_>, reach: &dyn Reach) -> Result<Address, Failure> {
        let mut redactor = Redactor::default();
        let mut secrets = Vec::new();
        for name in &self.secrets {
            let value = self.secret(name, reach).await?;
            redactor.add(value.expose_secret());
            secrets.push((name.as_str(), value));
        }
        let mut renderer = Renderer::new(Scope {
            secrets: &secrets,
            ..scope
        });
        let url = self.url(&mut renderer)?;
        let mut headers = HeaderMap::new();
        for (name, template) in &self.headers {
            let mut value =
                HeaderValue::from_bytes(renderer.plain(template)?.as_bytes()).map_err(|_| {
                    Failure::bad_arguments(format!(
                        "the header `{name}` cannot hold a line break or a control character"
                    ))
                })?;
            value.set_sensitive(!template.is_fixed());
            headers.append(name, value);
        }
        Ok(Address {
            url,
            headers,
            redactor,
        })
    }

    /// What would make every call fail, each with the field at fault. Nothing is sent.
    pub async fn obstacles(&self, reach: &dyn Reach) -> Vec<(&'static str, String)> {
        let mut found = Vec::new();
        if let Ok(outbound) = reach.outbound().await
            && let Err(error) = outbound.foresee(&self.origin)
        {
            found.push(("url", error.to_string()));
        }
        let field = if self.headers.is_empty() {
            "url"
        } else {
            "headers"
        };
        for name in &self.secrets {
            if let Err(failure) = self.secret(name, reach).await {
                found.push((field, failure.cause));
            }
        }
        found
    }

    async fn secret(&self, name: &str, reach: &dyn Reach) -> Result<SecretString, Failure> {
        let secret = reach.secret(name).await.map_err(Failure::host)?;
        let secret =
            secret.ok_or_else(|| Failure::failed(format!("there is no secret named `{name}`")))?;
        let bound_to = secret
            .host
            .and_then(|host| host.parse::<AllowedHost>().ok());
        if !bound_to.is_some_and(|host| host.covers(&self.origin)) {
            let cause = format!(
                "the secret `{name}` is sent only to its own `host`, which is not this URL's"
            );
            return Err(Failure::failed(cause));
        }
        // A pasted secret often ends in a line break.
        Ok(secret.value.expose_secret().trim().into())
    }

    fn url(&self, renderer: &mut Renderer<'_>) -> Result<Url, Failure> {
        let (mut scanned, mut in_path) = (0, true);
        let text = renderer.encoded(&self.url, &mut |before, value| {
            in_path &= !before[scanned..].contains(['?', '#']);
            scanned = before.len();
            let text = match value {
                Value::Array(items) => items.iter().map(prose::plain).collect::<Vec<_>>().join(","),
                _ => prose::plain(value),
            };
            // `DELETE /orders/` is not the deletion of one order.
            if in_path && text.is_empty() && before.ends_with('/') {
                return Err(Failure::bad_arguments("a value in the URL's path is empty"));
            }
            Ok(percent_encoded(&text))
        })?;
        // No encoding protects these: URL parsers read `%2E%2E` as `..` too.
        if climbs(&text) {
            return Err(Failure::bad_arguments(
                "a value in the URL's path cannot be `.` or `..`",
            ));
        }
        let url = Url::parse(&text)
            .ok()
            .filter(|url| url.origin() == self.origin.origin());
        url.ok_or_else(|| Failure::failed("its URL is malformed"))
    }
}

fn climbs(url: &str) -> bool {
    let path = url.split(['?', '#']).next().unwrap_or_default();
    path.split(['/', '\\']).any(|segment| {
        matches!(
            segment.to_ascii_lowercase().replace("%2e", ".").as_str(),
            "." | ".."
        )
    })
}

fn origin(url: &str) -> Result<Url, &'static str> {
    let (scheme, rest) = url.split_once("://").unwrap_or_default();
    if !["http", "https"].contains(&scheme.to_ascii_lowercase().as_str()) {
        return Err("a URL begins with http:// or https://, then its host, written out");
    }
    let authority = rest.split(['/', '\\', '?', '#']).next().unwrap_or_default();
    if authority.contains('@') {
        return Err("a URL holds no user or password: send a secret in `headers`");
    }
    if authority.contains('{') {
        return Err(
            "the host and port must be written out: a value can only follow the next `/` or `?`",
        );
    }
    if climbs(url) {
        return Err("the path cannot have a `.` or `..` segment");
    }
    Url::parse(&format!("{scheme}://{authority}"))
        .map_err(|_| "the URL's host or port is malformed")
}

fn header<Spec>(
    name: &str,
    value: &str,
    place: &Place,
    names: Names<'_>,
    compiler: &mut Compiler<'_, Spec>,
) -> Option<(HeaderName, Template)> {
    let template = compiler.template(value, place, names);
    let message = match HeaderName::try_from(name) {
        Err(_) => "this is not a valid header name",
        Ok(name) if OWN_HEADERS.contains(&name.as_str()) => "this header cannot be set",
        Ok(_) if HeaderValue::from_bytes(template.opening().as_bytes()).is_err() => {
            "a header cannot hold a line break or a control character"
        }
        Ok(name) => return Some((name, template)),
    };
    compiler.error_at(place.clone(), message);
    None
}
