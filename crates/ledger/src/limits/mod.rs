//! What each tenant may use: rates, model calls at once, budgets and quotas.

mod across_tenants;
mod budget;
mod pace;
mod refusal;
mod standing;
mod values;

use std::sync::Arc;

use sea_orm::{ConnectionTrait, DbErr};
use turnout_auth::Principal;
use turnout_db::{Db, DbError, TenantCache, TenantId, sql};

pub use budget::ModelPermit;
pub use refusal::Refusal;
pub use standing::{Allowance, Standing};
pub use values::{Limit, LimitValues};

use budget::Budget;
use pace::{Pace, Who};

const CACHED: u64 = 100_000;

/// Cheap to clone: clones share their counts.
#[derive(Clone)]
pub struct Limits {
    db: Db,
    defaults: Arc<LimitValues>,
    tenants: TenantCache<(), Arc<TenantLimits>>,
    pace: Pace,
}

struct TenantLimits {
    /// What the operator set for this tenant in particular.
    own: LimitValues,
    /// The same, completed by the defaults.
    all: LimitValues,
}

impl TenantLimits {
    /// A default budget guards the operator's bill, so it leaves a tenant's own providers alone.
    fn budget(&self, operators_provider: bool) -> Budget {
        let values = if operators_provider {
            &self.all
        } else {
            &self.own
        };
        Budget {
            calls: values.get(Limit::LlmCallsPerDay),
            tokens: values.get(Limit::TokensPerMonth),
            cost: values.get(Limit::CostPerMonth),
        }
    }
}

impl Limits {
    /// `defaults` are the operator's, and take the place of the built-in ones.
    pub fn new(db: &Db, defaults: &LimitValues) -> Self {
        let built_in = Limit::ALL.map(|limit| (limit, limit.built_in().map(Into::into)));
        Self {
            db: db.clone(),
            defaults: Arc::new(LimitValues(built_in.into()).overridden_by(defaults)),
            tenants: TenantCache::new(db, CACHED),
            pace: Pace::new(),
        }
    }

    /// Counts one request against the rates. Makes no round trip when warm.
    pub async fn admit(&self, caller: &Principal, user: Option<&str>) -> Result<(), Refusal> {
        let limits = self.load(caller.tenant).await?;
        let count = |limit, who: &dyn Fn() -> Who| match limits.all.count(limit) {
            Some(most) => self.pace.request(caller.tenant, who(), limit, most),
            None => Ok(()),
        };
        // Narrowest first, so that one user's refused flood takes nothing from the others.
        if let Some(user) = caller.user.as_deref().or(user) {
            count(Limit::RequestsPerMinutePerUser, &|| Who::User(user.into()))?;
        }
        count(Limit::RequestsPerMinutePerKey, &|| Who::Key(caller.key))?;
        count(Limit::RequestsPerMinute, &|| Who::Tenant)
    }

    /// Waits for the tenant's turn, and counts one call before it is sent. Makes no round trip
    /// when no budget applies.
    pub async fn model_call(
        &self,
        tenant: TenantId,
        operators_provider: bool,
    ) -> Result<ModelPermit, Refusal> {
        let limits = self.load(tenant).await?;
        let turn = match limits.all.count(Limit::ConcurrentLlmCalls) {
            Some(most) => Some(self.pace.model_turn(tenant, most).await?),
            None => None,
        };
        let counted = limits
            .budget(operators_provider)
            .claim(&self.db, tenant)
            .await?;
        Ok(ModelPermit {
            _turn: turn,
            counted,
        })
    }

    /// The most `Themes`, `Documents` or `StorageBytes` that a tenant may have. The crate that
    /// stores them enforces it. Makes no round trip when warm.
    pub async fn quota(&self, tenant: TenantId, limit: Limit) -> Result<Option<u64>, DbError> {
        Ok(self.load(tenant).await?.all.count(limit))
    }

    async fn load(&self, tenant: TenantId) -> Result<Arc<TenantLimits>, DbError> {
        let load = async |_| {
            let tx = self.db.tenant(tenant).await?;
            let own = match tx
                .query_one_raw(sql("SELECT limits FROM tenant_limits", []))
                .await?
            {
                Some(row) => serde_json::from_value(row.try_get_by_index(0)?)
                    .map_err(|error| DbErr::Json(error.to_string()))?,
                None => LimitValues::default(),
            };
            Ok(Arc::new(TenantLimits {
                all: self.defaults.overridden_by(&own),
                own,
            }))
        };
        self.tenants.get(tenant, &(), load).await
    }
}
