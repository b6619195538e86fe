//! A tenant's secrets, connections and documents, as its tools ask for them.

use std::sync::Arc;

use futures_util::{FutureExt, future::BoxFuture};
use secrecy::ExposeSecret;
use serde_json::Value;
use turnout_db::TenantId;
use turnout_knowledge::Query;
use turnout_outbound::{Database, Outbound};
use turnout_theme::Snapshot;
use turnout_tools::{Host, HostError, Search, Secret};

use crate::Assistant;

/// What one theme's tools run against.
pub struct TenantHost {
    pub(crate) assistant: Assistant,
    pub(crate) tenant: TenantId,
    pub(crate) theme: Arc<Snapshot>,
}

impl Host for TenantHost {
    fn outbound(&self) -> BoxFuture<'_, Result<Outbound, HostError>> {
        let services = self.assistant.services();
        async {
            Ok(services
                .auth
                .tenants
                .outbound(self.tenant, &services.outbound)
                .await?)
        }
        .boxed()
    }

    fn secret<'a>(&'a self, name: &'a str) -> BoxFuture<'a, Result<Option<Secret>, HostError>> {
        async move {
            let secret = self
                .assistant
                .services()
                .auth
                .secrets
                .get(self.tenant, name)
                .await?;
            Ok(secret.map(|secret| Secret {
                value: secret.value,
                host: secret.host,
            }))
        }
        .boxed()
    }

    fn lent_connection<'a>(
        &'a self,
        name: &'a str,
    ) -> BoxFuture<'a, Result<Option<Database>, HostError>> {
        let services = self.assistant.services();
        async move {
            let url = services
                .auth
                .tenants
                .lent_connection(self.tenant, name)
                .await?;
            Ok(url
                .map(|url| services.outbound.trusted().database(url.expose_secret()))
                .transpose()?)
        }
        .boxed()
    }

    fn search<'a>(&'a self, search: Search<'a>) -> BoxFuture<'a, Result<Vec<Value>, HostError>> {
        async move {
            let query = Query {
                index: Some(search.index.to_owned()),
                ..Query::new(search.text, search.limit)
            };
            let found = self
                .assistant
                .services()
                .knowledge
                .search(&self.theme.library(), &query, None)
                .await?;
            let relevant = found.passages.iter().filter(|passage| passage.relevant);
            Ok(relevant
                .map(serde_json::to_value)
                .collect::<Result<_, _>>()?)
        }
        .boxed()
    }
}
