//! The suggestions and ideas that an admin does not want to see again.

use foldhash::HashSet;
use sea_orm::{ConnectionTrait, FromQueryResult};
use turnout_db::{TenantId, sql};

use crate::proposal::id_of;
use crate::{LearnError, Learner, Subject};

/// Several times what one inbox can list.
const MOST_DISMISSALS: i64 = 200_000;

#[derive(FromQueryResult)]
struct Dismissal {
    suggestion: String,
}

impl Learner {
    pub async fn dismiss(
        &self,
        tenant: TenantId,
        theme: &str,
        ids: &[String],
    ) -> Result<(), LearnError> {
        let live = self.themes.live(tenant, theme).await?;
        let length = id_of("").len();
        let is_id =
            |id: &String| id.len() == length && id.bytes().all(|byte| byte.is_ascii_hexdigit());
        if ids.is_empty() || !ids.iter().all(is_id) {
            return Err(LearnError::Invalid(
                "`ids` must list the ids of suggestions or ideas".into(),
            ));
        }
        let tx = self.db.tenant(tenant).await?;
        let added = tx.execute_raw(sql(
            "INSERT INTO dismissals (tenant_id, theme_id, suggestion) SELECT $1, $2, unnest($3::text[])
             ON CONFLICT DO NOTHING",
            [tenant.into(), live.id.into(), ids.to_vec().into()],
        ));
        added.await?;
        let past_the_limit = "SELECT FROM dismissals WHERE theme_id = $1 OFFSET $2 LIMIT 1";
        if tx
            .query_one_raw(sql(
                past_the_limit,
                [live.id.into(), MOST_DISMISSALS.into()],
            ))
            .await?
            .is_some()
        {
            return Err(LearnError::Invalid(format!(
                "a theme keeps {MOST_DISMISSALS} dismissals at most"
            )));
        }
        Ok(tx.commit().await?)
    }

    pub(super) async fn dismissed(&self, subject: &Subject) -> Result<HashSet<String>, LearnError> {
        let query = subject.query("SELECT suggestion FROM dismissals WHERE theme_id = $2");
        let rows: Vec<Dismissal> = self.rows(subject.tenant, query).await?;
        Ok(rows.into_iter().map(|row| row.suggestion).collect())
    }
}
