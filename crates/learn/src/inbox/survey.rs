//! Reads a theme's log for suggestions and ideas, when it has changed since the last time.

use std::cmp::Reverse;
use std::sync::Arc;
use std::time::Duration;

use chrono::{DateTime, Utc};
use foldhash::HashMap;
use sea_orm::{ConnectionTrait, DbErr, FromQueryResult};
use tokio::sync::Mutex;
use turnout_db::{TenantId, sql};
use turnout_theme::MAX_EXAMPLES;
use uuid::Uuid;

use super::findings::{self, Finding};
use super::patterns;
use crate::proposal::phrases;
use crate::{Kind, LearnError, Learner, Proposal, Subject, joined};

/// The basis moves with whatever could change the findings: requests that went past the front
/// door, feedback and retention. It is read from totals and indexes, whatever the log's size.
const STANDING: &str = "
    SELECT now(), began_at AS last_began_at, basis AS last_basis, concat_ws(' ',
        (SELECT sum(requests) FROM request_totals
         WHERE hour >= date_trunc('day', now(), 'UTC') - interval '24 hours'
           AND theme = $1 AND stage NOT IN ('rule', 'example') AND status <> 'routed'),
        (now() AT TIME ZONE 'UTC')::date,
        (SELECT count(*) FROM feedback),
        (SELECT request_id FROM requests ORDER BY request_id LIMIT 1)) AS basis
    FROM (SELECT) AS always LEFT JOIN surveys ON theme_id = $2";

/// A survey that is due.
pub struct Survey {
    /// It is to cover the log up to this time, at least.
    pub until: DateTime<Utc>,
    learner: Learner,
    subject: Subject,
}

/// Lets this replica survey each theme once at a time.
#[derive(Clone)]
pub(crate) struct Turns(moka::sync::Cache<Uuid, Arc<Mutex<()>>>);

/// How the last survey compares with the log. Times are the database's, which replicas share.
#[derive(FromQueryResult)]
struct Standing {
    now: DateTime<Utc>,
    basis: String,
    last_began_at: Option<DateTime<Utc>>,
    last_basis: Option<String>,
}

impl Survey {
    /// Once it has begun, it goes on even if nobody waits for it any more.
    pub async fn run(self) -> Result<(), LearnError> {
        joined(tokio::spawn(self.learner.survey_in_turn(self.subject, self.until)).await)
    }
}

impl Default for Turns {
    fn default() -> Self {
        let hour = Duration::from_secs(3600);
        Self(moka::sync::Cache::builder().time_to_idle(hour).build())
    }
}

impl Standing {
    fn covers(&self, until: DateTime<Utc>) -> bool {
        self.last_began_at >= Some(until) || self.last_basis.as_ref() == Some(&self.basis)
    }
}

impl Learner {
    /// `None` if the last survey covers the log `until` that time, or until now.
    pub async fn due_survey(
        &self,
        tenant: TenantId,
        theme: &str,
        until: Option<DateTime<Utc>>,
    ) -> Result<Option<Survey>, LearnError> {
        let subject = self.subject(tenant, theme).await?;
        let standing = self.standing(&subject).await?;
        let until = until.unwrap_or(standing.now);
        Ok((!standing.covers(until)).then(|| Survey {
            until,
            learner: self.clone(),
            subject,
        }))
    }

    async fn survey_in_turn(
        self,
        waiting: Subject,
        until: DateTime<Utc>,
    ) -> Result<(), LearnError> {
        let turn = self.turns.0.get_with(waiting.live.id, Arc::default);
        let _turn = turn.lock().await;
        let subject = self.subject(waiting.tenant, &waiting.name).await?;
        let standing = self.standing(&subject).await?;
        if standing.covers(until) {
            return Ok(());
        }
        let (found, is_whole) = self.find(&subject).await?;

        // Another replica may have stored a later one, or the theme may be gone.
        let record = sql(
            "INSERT INTO surveys AS last SELECT tenant_id, id, $2, $3 FROM themes WHERE id = $1
             ON CONFLICT (tenant_id, theme_id) DO UPDATE SET began_at = $2, basis = $3
             WHERE last.began_at < $2",
            [
                subject.live.id.into(),
                standing.now.into(),
                is_whole.then_some(standing.basis).into(),
            ],
        );
        let tx = self.db.tenant(subject.tenant).await?;
        if tx.execute_raw(record).await?.rows_affected() > 0 {
            findings::replace(&tx, &subject, standing.now, found).await?;
        }
        Ok(tx.commit().await?)
    }

    async fn standing(&self, subject: &Subject) -> Result<Standing, LearnError> {
        let standing = self
            .rows(subject.tenant, subject.query(STANDING))
            .await?
            .pop();
        let mut standing: Standing = standing.ok_or(DbErr::RecordNotUpdated)?;
        standing.basis += &format!(" v{}", subject.live.version);
        Ok(standing)
    }

    /// The findings, and whether they were made with all that they needed.
    async fn find(&self, subject: &Subject) -> Result<(Vec<Finding>, bool), LearnError> {
        let tenant = subject.tenant.0;
        let complaints = self.complaints(subject).await?;
        let cases = self.cases(subject, &complaints).await?;
        let live = subject.live.clone();
        let generalise = move || (patterns::propose(&cases, &live), cases);
        let (mut found, cases) = self.workers.background(tenant, generalise).await;
        let phrased = self.phrases(subject, cases).await;
        let is_whole = !phrased.lacked_model;

        let (mut gone, live) = (self.dismissed(subject).await?, subject.live.clone());
        let order = move || {
            gone.extend(Proposal::ids_in(&live.document));
            found.extend(phrased.suggestions);
            found.retain(|finding| !gone.contains(&finding.id));
            rank(
                &mut found,
                MAX_EXAMPLES.saturating_sub(phrases(&live.document).count()),
            );
            found.extend(phrased.ideas);
            found
        };
        Ok((self.workers.background(tenant, order).await, is_whole))
    }
}

/// `room` is how many more phrases the theme may hold, so that the whole list can be accepted.
fn rank(suggestions: &mut Vec<Finding>, room: usize) {
    suggestions.sort_by_cached_key(|one| {
        (
            Reverse((one.llm_calls, one.requests)),
            one.kind,
            one.id.clone(),
        )
    });
    let mut places = 0..room;
    suggestions.retain(|one| one.kind == Some(Kind::Pattern) || places.next().is_some());
    let mut by_tool = HashMap::<_, usize>::default();
    for one in suggestions.iter() {
        *by_tool.entry(one.tool.clone()).or_default() += one.llm_calls;
    }
    suggestions.sort_by_cached_key(|one| (Reverse(by_tool[&one.tool]), one.tool.clone()));
}
