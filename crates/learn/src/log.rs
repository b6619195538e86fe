//! Reads one theme's requests from the log, newest first, a page at a time.

use chrono::{DateTime, Utc};
use sea_orm::{ConnectionTrait, FromQueryResult};
use turnout_db::{Db, sql};
use uuid::Uuid;

use crate::{LearnError, Subject};

const PAGE_ROWS: usize = 2_000;

/// The requests `r` of the theme named `$1` with the id `$2`. The log knows themes by name, so
/// those of an earlier theme of that name are told apart by their time.
pub(crate) const OF_THEME: &str = "r.theme = $1 AND r.at >= (
    SELECT date_trunc('milliseconds', published_at) FROM theme_versions
    WHERE theme_id = $2 AND version = 1)";

/// Columns of `requests r`, and the condition that its rows must meet.
pub(crate) trait Logged: FromQueryResult {
    const COLUMNS: &str;
    const CONDITION: &str;
}

pub(crate) struct Pages {
    db: Db,
    subject: Subject,
    before: Uuid,
    left: usize,
}

impl Pages {
    pub fn new(db: &Db, subject: &Subject, limit: usize) -> Self {
        // Requests that arrive from now on are not read, so a count made first stays true.
        Self {
            db: db.clone(),
            subject: subject.clone(),
            before: Uuid::now_v7(),
            left: limit,
        }
    }

    /// How many rows are still to come.
    pub async fn count<T: Logged>(&self) -> Result<usize, LearnError> {
        let query = format!("SELECT count(*) FROM ({}) page", select::<T>("1"));
        let rows = self.run(query, self.left).await?;
        let count: Option<i64> = rows
            .first()
            .map(|row| row.try_get_by_index(0))
            .transpose()?;
        Ok(count.unwrap_or_default() as usize)
    }

    pub async fn next<T: Logged>(&mut self) -> Result<Option<Vec<T>>, LearnError> {
        if self.left == 0 {
            return Ok(None);
        }
        let query = select::<T>(&format!("r.request_id, {}", T::COLUMNS));
        let rows = self.run(query, self.left.min(PAGE_ROWS)).await?;
        let Some(last) = rows.last() else {
            return Ok(None);
        };
        self.before = last.try_get_by_index(0)?;
        self.left = if rows.len() < PAGE_ROWS {
            0
        } else {
            self.left - rows.len()
        };
        let rows = rows.iter().map(|row| T::from_query_result(row, ""));
        Ok(Some(rows.collect::<Result<_, _>>()?))
    }

    async fn run(
        &self,
        query: String,
        rows: usize,
    ) -> Result<Vec<sea_orm::QueryResult>, LearnError> {
        let Subject { tenant, name, live } = &self.subject;
        let values = [
            name.into(),
            live.id.into(),
            self.before.into(),
            (rows as i64).into(),
        ];
        let tx = self.db.tenant(*tenant).await?;
        let rows = tx.query_all_raw(sql(query, values)).await?;
        tx.commit().await?;
        Ok(rows)
    }
}

fn select<T: Logged>(columns: &str) -> String {
    format!(
        "SELECT {columns} FROM requests r
         WHERE {OF_THEME} AND r.text <> '' AND ({}) AND r.request_id < $3
         ORDER BY r.request_id DESC LIMIT $4",
        T::CONDITION
    )
}

/// How the front door saw a request that came at this time.
pub(crate) fn options(at: DateTime<Utc>, follows_up: bool) -> turnout_router::Options {
    let mut options = turnout_router::Options::at(at);
    options.turn.follows_up = follows_up;
    options
}
