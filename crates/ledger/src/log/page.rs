//! Finds a page of the log in a time that depends on the page, and not on the size of the log.
//!
//! Postgres cannot tell a rare value from a common one in a table that grows this fast, and a
//! wrong guess reads all of it. So each query is written for one index, and leaves no choice.

use sea_orm::{ConnectionTrait, DbErr, RuntimeErr};
use turnout_db::TenantTx;
use uuid::Uuid;

use super::{Filter, entries};
use crate::{
    Entry, LedgerError,
    period::{Period, first_id_at},
    query::Query,
};

/// Kinds that make up one request in so many are found sooner by reading the newest requests.
const COMMON: usize = 20;
pub(super) const FOLLOW_INDEXES: &str = "
    SET LOCAL enable_seqscan = off; SET LOCAL enable_bitmapscan = off; SET LOCAL enable_sort = off;
    SET LOCAL jit = off; SET LOCAL max_parallel_workers_per_gather = 0;
    SET LOCAL statement_timeout = '30s'";

struct Search<'a> {
    tx: &'a TenantTx,
    filter: &'a Filter,
    /// `None` stands for all.
    kinds: Option<Vec<i64>>,
    patterns: Vec<String>,
    since: Uuid,
    before: Uuid,
    count: usize,
}

/// The newest `count` requests that pass the filter, in `themes` if given, with no trail.
pub(super) async fn newest(
    tx: &TenantTx,
    themes: Option<Vec<String>>,
    filter: &Filter,
    count: usize,
) -> Result<Vec<Entry>, LedgerError> {
    let period = Period::read(filter.from.as_deref(), filter.to.as_deref())?;
    let search = Search {
        tx,
        filter,
        patterns: filter.patterns()?,
        kinds: kinds(tx, themes, filter).await?,
        since: period.from.map_or(Uuid::nil(), first_id_at),
        before: period
            .to
            .map(first_id_at)
            .into_iter()
            .chain(filter.before)
            .min()
            .unwrap_or(Uuid::max()),
        count,
    };
    if search.kinds.as_ref().is_some_and(Vec::is_empty) {
        return Ok(Vec::new());
    }
    tx.execute_unprepared(FOLLOW_INDEXES).await?;
    let ids = search.ids().await?;
    let mut query = Query::default();
    let rows = format!(
        "SELECT to_json(r) FROM unnest({}::uuid[]) WITH ORDINALITY AS page (id, position),
         LATERAL (SELECT {} FROM requests WHERE request_id = id LIMIT 1) AS r ORDER BY position",
        query.bind(ids),
        entries::SUMMARY,
    );
    entries::read(tx, query.finish(rows)).await
}

async fn kinds(
    tx: &TenantTx,
    themes: Option<Vec<String>>,
    filter: &Filter,
) -> Result<Option<Vec<i64>>, LedgerError> {
    let mut query = Query::default();
    query.require_some("theme = ANY($)", themes);
    query.require_some("without_llm = $", filter.without_llm);
    for (column, value) in filter.kind() {
        query.require(
            &format!("lower(coalesce({column}, 'none')) = lower($)"),
            value,
        );
    }
    if query.is_unconditional() {
        return Ok(None);
    }
    let kinds = format!(
        "SELECT kind FROM request_kinds WHERE {}",
        query.conditions()
    );
    Ok(Some(query.column(tx, kinds).await?))
}

impl Search<'_> {
    async fn ids(&self) -> Result<Vec<Uuid>, LedgerError> {
        match (&self.filter.conversation, &self.filter.user, &self.kinds) {
            (Some(conversation), ..) => self.along("conversation", conversation).await,
            (_, Some(user), _) => self.along(r#""user""#, user).await,
            (.., Some(kinds)) if self.patterns.is_empty() => {
                let recent = self.among_newest(Some(self.count * COMMON)).await?;
                if recent.len() == self.count {
                    Ok(recent)
                } else {
                    self.kind_by_kind(kinds).await
                }
            }
            _ => self.among_newest(None).await,
        }
    }

    /// Reads the log backwards, up to `most` rows of it.
    async fn among_newest(&self, most: Option<usize>) -> Result<Vec<Uuid>, LedgerError> {
        let mut query = self.conditions();
        let rows = format!(
            "SELECT * FROM requests WHERE request_id >= {} AND request_id < {}
             ORDER BY request_id DESC LIMIT {}",
            query.bind(self.since),
            query.bind(self.before),
            most.map_or("ALL".into(), |most| most.to_string()),
        );
        self.first_of(query, &rows, "request_id DESC").await
    }

    /// Reads one user's or one conversation's requests backwards.
    async fn along(&self, column: &str, value: &str) -> Result<Vec<Uuid>, LedgerError> {
        let mut query = self.conditions();
        let range = range_of(column, &query.bind(value), &query.bind(self.before));
        let rows = format!("SELECT * FROM requests WHERE {range}");
        query.require("request_id >= $", self.since);
        self.first_of(query, &rows, &format!("{column} DESC, request_id DESC"))
            .await
    }

    /// Merges the newest requests of each kind.
    async fn kind_by_kind(&self, kinds: &[i64]) -> Result<Vec<Uuid>, LedgerError> {
        let mut query = Query::default();
        let rows = format!(
            "SELECT request_id FROM unnest({}::bigint[]) AS wanted, LATERAL (
                 SELECT request_id FROM requests WHERE {}
                 ORDER BY kind DESC, request_id DESC LIMIT {}) AS newest",
            query.bind(kinds.to_vec()),
            range_of("kind", "wanted", &query.bind(self.before)),
            self.count,
        );
        query.require("request_id >= $", self.since);
        self.first_of(query, &rows, "request_id DESC").await
    }

    fn conditions(&self) -> Query {
        let mut query = Query::default();
        query.require_some("kind = ANY($)", self.kinds.clone());
        // As an expression, so that it tempts the planner with no other index.
        query.require_some(r#""user" || '' = $"#, self.filter.user.clone());
        for pattern in &self.patterns {
            query.require("coalesce(folded_text, text) LIKE $", pattern.as_str());
        }
        query
    }

    async fn first_of(
        &self,
        query: Query,
        rows: &str,
        order: &str,
    ) -> Result<Vec<Uuid>, LedgerError> {
        let (conditions, count) = (query.conditions(), self.count);
        let ids = format!(
            "SELECT request_id FROM ({rows}) AS rows WHERE {conditions} ORDER BY {order} LIMIT {count}"
        );
        query
            .column(self.tx, ids)
            .await
            .map_err(|error| match &error {
                DbErr::Query(RuntimeErr::SqlxError(cause)) if is_timeout(cause) => {
                    LedgerError::Invalid(
                        "`from` and `to` must narrow this search, which took too long".into(),
                    )
                }
                _ => error.into(),
            })
    }
}

fn is_timeout(error: &sqlx::Error) -> bool {
    let state = error.as_database_error().and_then(|error| error.code());
    state.is_some_and(|state| state == "57014")
}

/// `column = value AND request_id < before`, in a form that only the column's own index can serve.
fn range_of(column: &str, value: &str, before: &str) -> String {
    format!("{column} >= {value} AND ({column}, request_id) < ({value}, {before})")
}
