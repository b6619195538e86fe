//! The sites whose pages may call the API for a tenant.

use sea_orm::ConnectionTrait;
use turnout_db::{TenantId, sql};
use url::Url;

use crate::{AuthError, Tenants, across_tenants};

const MOST_ORIGINS: usize = 100;
const LONGEST_ORIGIN: usize = 300;

impl Tenants {
    /// Replaces the list, and returns it as browsers spell it.
    pub async fn set_origins(
        &self,
        id: TenantId,
        origins: &[String],
    ) -> Result<Vec<String>, AuthError> {
        if origins.len() > MOST_ORIGINS {
            return Err(AuthError::Invalid(format!(
                "list at most {MOST_ORIGINS} origins"
            )));
        }
        let mut listed = Vec::new();
        for text in origins {
            let origin = spelled(text).ok_or_else(|| {
                AuthError::Invalid(format!(
                    "{text:?} is not an origin, such as https://app.example.com: it has no path and no `*`"
                ))
            })?;
            if !listed.contains(&origin) {
                listed.push(origin);
            }
        }
        let tx = self.db.tenant(id).await?;
        tx.execute_raw(sql(
            "UPDATE tenants SET origins = $2 WHERE id = $1",
            [id.into(), listed.clone().into()],
        ))
        .await?;
        tx.commit_change().await?;
        Ok(listed)
    }

    /// For the requests that name no tenant, such as a browser's preflight.
    pub async fn any_lists_origin(&self, origin: &str) -> Result<bool, AuthError> {
        let look_up = across_tenants::any_lists_origin(&self.db, origin);
        self.db.for_a_stranger(look_up).await
    }
}

/// Any scheme is taken, since extensions and mobile shells have their own.
fn spelled(text: &str) -> Option<String> {
    let url = Url::parse(text.trim()).ok()?;
    let host = url.host_str()?;
    let port = url
        .port()
        .map(|port| format!(":{port}"))
        .unwrap_or_default();
    let origin = format!("{}://{host}{port}", url.scheme());
    // An origin is also written into headers, where other characters have a meaning.
    let is_plain = host
        .chars()
        .all(|c| c.is_ascii_alphanumeric() || "-._[]:".contains(c));
    let is_whole = url.as_str().trim_end_matches('/') == origin;
    (is_plain && is_whole && origin.len() <= LONGEST_ORIGIN).then_some(origin)
}

#[cfg(test)]
mod tests {
    use super::spelled;

    #[test]
    fn an_origin_is_spelled_as_a_browser_sends_it() {
        for (typed, origin) in [
            (
                " HTTPS://App.Example.com:443/ ",
                Some("https://app.example.com"),
            ),
            ("http://localhost:5173", Some("http://localhost:5173")),
            ("http://[::1]:3000", Some("http://[::1]:3000")),
            ("https://café.example", Some("https://xn--caf-dma.example")),
            ("capacitor://localhost", Some("capacitor://localhost")),
            ("app.example.com", None),
            ("localhost:5173", None),
            ("https://example.com/app", None),
            ("https://example.com/?a", None),
            ("https://me@example.com", None),
            ("https://*.example.com", None),
            ("https://a;b", None),
            ("*", None),
            ("null", None),
        ] {
            assert_eq!(spelled(typed).as_deref(), origin, "{typed}");
        }
    }
}
