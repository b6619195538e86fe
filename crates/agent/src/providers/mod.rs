//! Model providers: each tenant's own, sealed in Postgres, and the operator's.

mod settings;

use std::{sync::Arc, time::Duration};

use chrono::{DateTime, Utc};
use sea_orm::{ConnectionTrait, DbErr, FromQueryResult};
use secrecy::ExposeSecret;
use turnout_auth::{Auth, AuthError, check_name};
use turnout_db::{Db, TenantCache, TenantId, TenantTx, sql};
use turnout_outbound::Outbound;

pub(crate) use settings::Model;
pub use settings::{Provider, ProviderDraft};

use crate::{
    ModelError,
    model::{Completion, Message, Prompt},
};

const MOST_PROVIDERS: usize = 50;
const CACHED_PROVIDERS: u64 = 10_000;
const TEST_PATIENCE: Duration = Duration::from_secs(20);

#[derive(Debug, thiserror::Error)]
pub enum ProviderError {
    #[error("no such provider")]
    NotFound,
    #[error("{0}")]
    Invalid(String),
    #[error("provider `{0}` can no longer be used: {1}")]
    Unusable(String, String),
    /// A connection test failed.
    #[error(transparent)]
    Model(#[from] ModelError),
    #[error(transparent)]
    Auth(#[from] AuthError),
}

impl From<DbErr> for ProviderError {
    fn from(error: DbErr) -> Self {
        Self::Auth(error.into())
    }
}

impl From<turnout_db::DbError> for ProviderError {
    fn from(error: turnout_db::DbError) -> Self {
        Self::Auth(error.into())
    }
}

/// Cheap to clone.
#[derive(Clone)]
pub struct Providers {
    db: Db,
    auth: Auth,
    outbound: Outbound,
    operators: Option<Arc<Model>>,
    models: TenantCache<String, Option<Arc<Model>>>,
}

#[derive(FromQueryResult)]
struct Row {
    name: String,
    sealed: Vec<u8>,
    updated_at: DateTime<Utc>,
}

impl Providers {
    /// `operators` serves as `default` to each tenant that has no provider of that name.
    pub fn new(
        db: &Db,
        auth: &Auth,
        outbound: &Outbound,
        operators: Option<ProviderDraft>,
    ) -> Result<Self, ProviderError> {
        let operators = operators
            .map(|draft| draft.model("default", &outbound.trusted(), true))
            .transpose()?;
        Ok(Self {
            db: db.clone(),
            auth: auth.clone(),
            outbound: outbound.clone(),
            operators: operators.map(Arc::new),
            models: TenantCache::new(db, CACHED_PROVIDERS),
        })
    }

    /// The name of the model behind the operator's `default`, if there is one.
    pub fn operators_model(&self) -> Option<&str> {
        self.operators
            .as_ref()
            .map(|model| model.endpoint.model.as_str())
    }

    pub async fn put(
        &self,
        tenant: TenantId,
        name: &str,
        mut draft: ProviderDraft,
    ) -> Result<Provider, ProviderError> {
        check_name(name)?;
        let outbound = self.auth.tenants.outbound(tenant, &self.outbound).await?;
        let tx = self.db.tenant(tenant).await?;
        let stored = rows(&tx, None).await?;
        match stored.iter().find(|row| row.name == name) {
            Some(row) => draft.inherit(self.open(tenant, row)?),
            None if stored.len() < MOST_PROVIDERS => {}
            None => {
                return Err(ProviderError::Invalid(format!(
                    "a tenant has at most {MOST_PROVIDERS} providers"
                )));
            }
        }
        draft.model(name, &outbound, false)?;
        let sealed = self
            .auth
            .vault
            .seal(tenant, &label(name), &draft.to_json().into())?;
        let now = Utc::now();
        tx.execute_raw(sql(
            "INSERT INTO providers (tenant_id, name, sealed, updated_at) VALUES ($1, $2, $3, $4)
             ON CONFLICT (tenant_id, name) DO UPDATE SET sealed = $3, updated_at = $4",
            [tenant.into(), name.into(), sealed.into(), now.into()],
        ))
        .await?;
        tx.commit_change().await?;
        Ok(draft.describe(name.to_owned(), now))
    }

    pub async fn list(&self, tenant: TenantId) -> Result<Vec<Provider>, ProviderError> {
        let rows = rows(&self.db.tenant(tenant).await?, None).await?;
        rows.into_iter()
            .map(|row| Ok(self.open(tenant, &row)?.describe(row.name, row.updated_at)))
            .collect()
    }

    /// For a publish to check a theme's providers against.
    pub fn names(&self) -> turnout_theme::ProviderNames {
        let db = self.db.clone();
        Arc::new(move |tenant| {
            let db = db.clone();
            Box::pin(async move {
                let rows = rows(&db.tenant(tenant).await.ok()?, None).await.ok()?;
                Some(rows.into_iter().map(|row| row.name).collect())
            })
        })
    }

    pub async fn delete(&self, tenant: TenantId, name: &str) -> Result<(), ProviderError> {
        let tx = self.db.tenant(tenant).await?;
        let deleted = tx
            .execute_raw(sql("DELETE FROM providers WHERE name = $1", [name.into()]))
            .await?;
        if deleted.rows_affected() == 0 {
            return Err(ProviderError::NotFound);
        }
        Ok(tx.commit_change().await?)
    }

    /// Asks one of the tenant's own providers for a word, and returns how long that took.
    pub async fn test(&self, tenant: TenantId, name: &str) -> Result<Duration, ProviderError> {
        let model = self
            .model(tenant, name)
            .await?
            .filter(|model| !model.is_operators)
            .ok_or(ProviderError::NotFound)?;
        let messages = [Message::user("Reply with the single word: ready")];
        let (started, mut completion) = (std::time::Instant::now(), Completion::default());
        let call = model.endpoint.complete(
            Prompt {
                messages: &messages,
                ..Prompt::default()
            },
            &mut completion,
            None,
        );
        tokio::time::timeout(TEST_PATIENCE, call)
            .await
            .unwrap_or(Err(ModelError::TimedOut))?;
        Ok(started.elapsed())
    }

    /// The tenant's provider of that name, else the operator's. Makes no round trip when warm.
    pub(crate) async fn model(
        &self,
        tenant: TenantId,
        name: &str,
    ) -> Result<Option<Arc<Model>>, ProviderError> {
        let load = async |_| {
            let Some(row) = rows(&self.db.tenant(tenant).await?, Some(name))
                .await?
                .pop()
            else {
                return Ok(self
                    .operators
                    .clone()
                    .filter(|model| model.provider == name));
            };
            let outbound = self.auth.tenants.outbound(tenant, &self.outbound).await?;
            match self.open(tenant, &row)?.model(name, &outbound, false) {
                Ok(model) => Ok(Some(Arc::new(model))),
                Err(error) => Err(ProviderError::Unusable(row.name, error.to_string())),
            }
        };
        self.models.get(tenant, name, load).await
    }

    fn open(&self, tenant: TenantId, row: &Row) -> Result<ProviderDraft, ProviderError> {
        let json = self
            .auth
            .vault
            .open(tenant, &label(&row.name), &row.sealed)?;
        serde_json::from_str(json.expose_secret()).map_err(|_| {
            ProviderError::Unusable(row.name.clone(), "its settings are unreadable".into())
        })
    }
}

async fn rows(tx: &TenantTx, name: Option<&str>) -> Result<Vec<Row>, DbErr> {
    let query = "SELECT name, sealed, updated_at FROM providers WHERE name = coalesce($1, name) ORDER BY name";
    Row::find_by_statement(sql(query, [name.into()]))
        .all(tx)
        .await
}

fn label(name: &str) -> String {
    format!("provider/{name}")
}
