//! SQL whose conditions depend on what was asked. Values are always bound, never written in.

use sea_orm::{ConnectionTrait, DbErr, Statement, TryGetable, Value};
use turnout_db::sql;

#[derive(Default, Clone)]
pub(crate) struct Query {
    conditions: Vec<String>,
    values: Vec<Value>,
}

impl Query {
    /// Returns the value's placeholder.
    pub fn bind(&mut self, value: impl Into<Value>) -> String {
        self.values.push(value.into());
        format!("${}", self.values.len())
    }

    /// Adds a condition, in which `$` stands for the value.
    pub fn require(&mut self, condition: &str, value: impl Into<Value>) {
        let placeholder = self.bind(value);
        self.conditions.push(condition.replace('$', &placeholder));
    }

    pub fn require_some(&mut self, condition: &str, value: Option<impl Into<Value>>) {
        if let Some(value) = value {
            self.require(condition, value);
        }
    }

    pub fn is_unconditional(&self) -> bool {
        self.conditions.is_empty()
    }

    pub fn conditions(&self) -> String {
        if self.is_unconditional() {
            "true".into()
        } else {
            self.conditions.join(" AND ")
        }
    }

    pub fn finish(self, text: String) -> Statement {
        sql(text, self.values)
    }

    pub async fn column<T: TryGetable>(
        self,
        db: &impl ConnectionTrait,
        text: String,
    ) -> Result<Vec<T>, DbErr> {
        column(db, self.finish(text)).await
    }
}

/// The first column of each row.
pub(crate) async fn column<T: TryGetable>(
    db: &impl ConnectionTrait,
    query: Statement,
) -> Result<Vec<T>, DbErr> {
    let rows = db.query_all_raw(query).await?;
    rows.iter().map(|row| row.try_get_by_index(0)).collect()
}
