//! A tenant's secrets, connections and documents, as its tools ask for them.

use std::sync::Arc;

use futures_util::{FutureExt, future::BoxFuture};
use secrecy::ExposeSecret;
use serde_json::Value;
use turnout_auth::Auth;
use turnout_db::TenantId;
use turnout_knowledge::{Knowledge, Query};
use turnout_outbound::{Database, Outbound};
use turnout_theme::Snapshot;
use turnout_tools::{Host, HostError, LentServer, Reach, Search, Secret, StdioServers};

/// The ways to other systems that all tenants draw on. Cheap to clone.
#[derive(Clone)]
pub struct Resources(Arc<Shared>);

struct Shared {
    auth: Auth,
    outbound: Outbound,
    stdio: StdioServers,
}

/// One tenant's share of the [`Resources`].
pub struct TenantReach {
    shared: Arc<Shared>,
    tenant: TenantId,
}

/// What one theme's tools run against.
pub struct TenantHost {
    pub(crate) reach: TenantReach,
    pub(crate) knowledge: Knowledge,
    pub(crate) theme: Arc<Snapshot>,
}

impl Resources {
    pub fn new(auth: Auth, outbound: Outbound, stdio: StdioServers) -> Self {
        Self(Arc::new(Shared {
            auth,
            outbound,
            stdio,
        }))
    }

    pub fn of(&self, tenant: TenantId) -> TenantReach {
        TenantReach {
            shared: self.0.clone(),
            tenant,
        }
    }
}

impl Reach for TenantReach {
    fn outbound(&self) -> BoxFuture<'_, Result<Outbound, HostError>> {
        let Shared { auth, outbound, .. } = &*self.shared;
        async { Ok(auth.tenants.outbound(self.tenant, outbound).await?) }.boxed()
    }

    fn secret<'a>(&'a self, name: &'a str) -> BoxFuture<'a, Result<Option<Secret>, HostError>> {
        async move {
            let secret = self.shared.auth.secrets.get(self.tenant, name).await?;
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
        let Shared { auth, outbound, .. } = &*self.shared;
        async move {
            let url = auth.tenants.lent_connection(self.tenant, name).await?;
            let database = url.map(|url| outbound.trusted().database(url.expose_secret()));
            Ok(database.transpose()?)
        }
        .boxed()
    }

    fn lent_server<'a>(
        &'a self,
        name: &'a str,
    ) -> BoxFuture<'a, Result<Option<LentServer>, HostError>> {
        async move {
            let tenant = self.shared.auth.tenants.get(self.tenant).await?;
            let lent = tenant.mcp_servers.iter().find(|lent| *lent == name);
            Ok(lent.and_then(|name| self.shared.stdio.lend(name, self.tenant.0)))
        }
        .boxed()
    }
}

impl Host for TenantHost {
    fn reach(&self) -> &dyn Reach {
        &self.reach
    }

    fn search<'a>(&'a self, search: Search<'a>) -> BoxFuture<'a, Result<Vec<Value>, HostError>> {
        async move {
            let query = Query {
                index: Some(search.index.to_owned()),
                ..Query::new(search.text, search.limit)
            };
            let found = self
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
