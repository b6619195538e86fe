//! Usage reports, made from the hourly totals, which outlive the requests themselves.

mod across_tenants;
mod report;
mod rows;
mod savings;
mod span;

use std::collections::BTreeMap;

use serde::Serialize;
use turnout_auth::ThemeScope;
use turnout_db::TenantId;
use utoipa::ToSchema;

pub use report::{CacheUse, Caches, ModelUse, Outcomes, Point, Totals, Usage};
pub use savings::Savings;
pub(crate) use savings::savings_of;
pub use span::{Interval, Span, UsageQuery};

use crate::{Ledger, LedgerError, log::themes_in};
use rows::Rows;

#[derive(Debug, Serialize, ToSchema)]
pub struct TenantUsage {
    #[serde(flatten)]
    pub usage: Usage,
    pub by_theme: BTreeMap<String, Totals>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct OverallUsage {
    #[serde(flatten)]
    pub usage: Usage,
    /// By id. A tenant with no request in the period is left out.
    #[schema(value_type = BTreeMap<String, Totals>)]
    pub by_tenant: BTreeMap<TenantId, Totals>,
}

impl Ledger {
    pub async fn usage(
        &self,
        tenant: TenantId,
        scope: &ThemeScope,
        query: &UsageQuery,
    ) -> Result<TenantUsage, LedgerError> {
        let (span, themes) = (Span::of(query)?, themes_in(scope, query.theme.as_deref()));
        let rows = Rows::read(&self.read(tenant).await?, themes, &span).await?;
        let by_theme = rows.totals_by(|_, _, theme| theme.to_owned());
        Ok(TenantUsage {
            usage: rows.usage(span),
            by_theme,
        })
    }

    /// For operators: every tenant's usage.
    pub async fn overall_usage(&self, query: &UsageQuery) -> Result<OverallUsage, LedgerError> {
        if query.theme.is_some() {
            return Err(LedgerError::Invalid(
                "`theme` applies only inside a tenant".into(),
            ));
        }
        let span = Span::of(query)?;
        self.flush().await?;
        let rows = across_tenants::rows(&self.db, &span).await?;
        let by_tenant = rows.totals_by(|_, tenant, _| tenant);
        Ok(OverallUsage {
            usage: rows.usage(span),
            by_tenant,
        })
    }
}
