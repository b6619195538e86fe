//! Reads one theme's requests from the log, newest first, a page at a time.

use chrono::{DateTime, Utc};
use futures_util::stream::{self, BoxStream, StreamExt};
use sea_orm::FromQueryResult;
use turnout_db::sql;
use turnout_ledger::Traffic;
use uuid::Uuid;

use crate::{LearnError, Learner, Subject, joined};

pub(crate) const PAGE_ROWS: usize = 2_000;

/// When the theme with the id `$2` was made. The log knows themes by name, so the requests of an
/// earlier theme of that name are told apart by their time.
pub(crate) const CREATED: &str = "(SELECT date_trunc('milliseconds', published_at)
    FROM theme_versions WHERE theme_id = $2 AND version = 1)";

/// What to read of `requests r`.
pub(crate) trait Logged: FromQueryResult + Send + 'static {
    const TRAFFIC: Traffic;
    const COLUMNS: &str;
    /// Leaves out more of that traffic.
    const CONDITION: &str = "true";
}

pub(crate) struct Reading<T> {
    /// With those that the pages leave out.
    pub requests: usize,
    pub pages: BoxStream<'static, Result<Vec<T>, LearnError>>,
}

#[derive(FromQueryResult)]
struct Created {
    at: Option<DateTime<Utc>>,
}

impl Learner {
    pub(crate) async fn read<T: Logged>(
        &self,
        subject: &Subject,
        limit: usize,
    ) -> Result<Reading<T>, LearnError> {
        let (tenant, learner) = (subject.tenant, self.clone());
        let created = subject.query(format!("SELECT {CREATED} AS at"));
        let created: Option<Created> = self.rows(tenant, created).await?.pop();
        let since = created
            .and_then(|created| created.at)
            .unwrap_or_else(Utc::now);
        let ids = self
            .ledger
            .newest_ids(tenant, &subject.name, T::TRAFFIC, since, limit)
            .await?;
        let query = format!(
            "SELECT r.* FROM unnest($1::uuid[]) WITH ORDINALITY AS page (id, place), LATERAL (
                 SELECT {} FROM requests r WHERE request_id = page.id AND text <> '' AND ({}) LIMIT 1
             ) AS r ORDER BY place",
            T::COLUMNS,
            T::CONDITION
        );
        // As a task, so that the next page is read while this one is worked on.
        let read = move |ids: Vec<Uuid>| {
            let (learner, query) = (learner.clone(), sql(&query, [ids.into()]));
            tokio::spawn(async move { learner.rows(tenant, query).await })
        };
        Ok(Reading {
            requests: ids.len(),
            pages: stream::iter(ids)
                .chunks(PAGE_ROWS)
                .map(read)
                .buffered(2)
                .map(joined)
                .boxed(),
        })
    }
}

/// How the front door saw a request that came at this time.
pub(crate) fn options(at: DateTime<Utc>, follows_up: bool) -> turnout_router::Options {
    let mut options = turnout_router::Options::at(at);
    options.turn.follows_up = follows_up;
    options
}
