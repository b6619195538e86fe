//! Reading the log. A reader sees all that this replica has recorded, in the themes that it may.

mod entries;
mod filter;
mod newest;
mod page;

use chrono::{TimeDelta, Utc};
use sea_orm::FromQueryResult;
use serde::Serialize;
use tokio::time::sleep;
use turnout_auth::ThemeScope;
use turnout_db::{TenantId, TenantTx, sql};
use utoipa::ToSchema;
use uuid::Uuid;

pub use filter::Filter;
pub(crate) use filter::unless_blank;
pub use newest::Traffic;

use crate::{
    Entry, Ledger, LedgerError, Savings, period::time_of, query::Query, usage,
    write::WRITTEN_ELSEWHERE,
};

const LONGEST_REQUEST: TimeDelta = TimeDelta::minutes(15);

#[derive(Debug, Serialize, ToSchema)]
pub struct RequestPage {
    /// Newest first, with no trail.
    pub requests: Vec<Entry>,
    /// Give it as `before` for the next page. Null on the last one.
    pub next: Option<Uuid>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct RequestDetail {
    #[serde(flatten)]
    pub entry: Entry,
    pub savings: Savings,
}

/// The values that the log has seen, for a filter's menus.
#[derive(Debug, Default, FromQueryResult)]
pub struct Seen {
    pub themes: Vec<String>,
    pub tools: Vec<String>,
    pub interfaces: Vec<String>,
}

impl Ledger {
    pub async fn requests(
        &self,
        tenant: TenantId,
        scope: &ThemeScope,
        filter: &Filter,
    ) -> Result<RequestPage, LedgerError> {
        let tx = self.read(tenant).await?;
        let (themes, size) = (
            themes_in(scope, filter.theme.as_deref()),
            filter.page_size(),
        );
        let mut requests = page::newest(&tx, themes, filter, size + 1).await?;
        let next = (requests.len() > size).then(|| requests[size - 1].request_id);
        requests.truncate(size);
        Ok(RequestPage { requests, next })
    }

    /// Also finds a request that another replica has only just answered.
    pub async fn request(
        &self,
        tenant: TenantId,
        scope: &ThemeScope,
        id: Uuid,
    ) -> Result<RequestDetail, LedgerError> {
        let is_recent = time_of(id).is_some_and(|began| Utc::now() - began < LONGEST_REQUEST);
        match self.look_up(tenant, scope, id).await {
            Err(LedgerError::NotFound(_)) if is_recent => {
                sleep(WRITTEN_ELSEWHERE).await;
                self.look_up(tenant, scope, id).await
            }
            found => found,
        }
    }

    async fn look_up(
        &self,
        tenant: TenantId,
        scope: &ThemeScope,
        id: Uuid,
    ) -> Result<RequestDetail, LedgerError> {
        let tx = self.read(tenant).await?;
        let row = sql(
            "SELECT to_json(requests) FROM requests WHERE request_id = $1",
            [id.into()],
        );
        let entry = entries::read(&tx, row)
            .await?
            .pop()
            .filter(|entry| scope.contains(&entry.theme));
        let mut entry = entry.ok_or(LedgerError::NotFound("request"))?;
        entry.trail.get_or_insert_default();
        let savings = usage::savings_of(&tx, &entry).await?;
        Ok(RequestDetail { entry, savings })
    }

    pub async fn seen(
        &self,
        tenant: TenantId,
        scope: &ThemeScope,
        theme: Option<&str>,
    ) -> Result<Seen, LedgerError> {
        let tx = self.read(tenant).await?;
        let mut query = Query::default();
        query.require_some("theme = ANY($)", themes_in(scope, None));
        let values = |column: &str, among: &str| {
            format!(
                "ARRAY(SELECT DISTINCT {column} FROM kinds WHERE {column} IS NOT NULL {among} ORDER BY 1)"
            )
        };
        let seen = format!(
            "WITH kinds AS (SELECT * FROM request_kinds WHERE {})
             SELECT {} AS themes, {} AS tools, {} AS interfaces",
            query.conditions(),
            values("theme", ""),
            values(
                "tool",
                &format!(
                    "AND theme = coalesce({}, theme)",
                    query.bind(theme.map(str::to_owned))
                )
            ),
            values("interface", ""),
        );
        Ok(Seen::find_by_statement(query.finish(seen))
            .one(&tx)
            .await?
            .unwrap_or_default())
    }

    pub(crate) async fn read(&self, tenant: TenantId) -> Result<TenantTx, LedgerError> {
        self.flush().await?;
        Ok(self.db.tenant(tenant).await?)
    }
}

/// The themes to read: the one `asked` for, or all in the scope. `None` stands for every theme.
pub(crate) fn themes_in(scope: &ThemeScope, asked: Option<&str>) -> Option<Vec<String>> {
    match asked {
        Some(theme) => Some(
            scope
                .contains(theme)
                .then(|| theme.to_owned())
                .into_iter()
                .collect(),
        ),
        None => scope.names().map(<[String]>::to_vec),
    }
}
