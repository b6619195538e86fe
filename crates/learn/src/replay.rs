//! Runs a draft's front door over the logged requests, beside the live version's.

use std::cmp::Reverse;
use std::hash::BuildHasher;
use std::sync::Arc;

use chrono::{DateTime, Utc};
use foldhash::HashMap;
use futures_util::{TryStreamExt, stream::BoxStream};
use sea_orm::FromQueryResult;
use serde::Serialize;
use serde_json::Value;
use turnout_db::TenantId;
use turnout_ledger::{Traffic, excerpt};
use turnout_router::{Decision, Options, Outcome};
use turnout_theme::Snapshot;
use utoipa::ToSchema;

use crate::log::{self, Logged, PAGE_ROWS};
use crate::{LearnError, Learner};

pub const MAX_REPLAYED: usize = 100_000;
const LONGEST_LIST: usize = 200;
/// The wordings of each kind that are kept, newest first, to pick the most frequent from.
const MOST_KEPT: usize = 5_000;

/// What publishing a draft would do to past requests.
#[derive(Debug, Default, Serialize, ToSchema)]
pub struct Replay {
    /// The requests replayed.
    pub total: usize,
    /// `NO_MATCH` with the live version, `MATCH` with the draft.
    pub gained: usize,
    /// `MATCH` with the live version, `NO_MATCH` with the draft.
    pub lost: usize,
    /// `MATCH` with both, but with another tool or other arguments.
    pub changed: usize,
    /// `MATCH` with the live version.
    pub matched_before: usize,
    /// `MATCH` with the draft.
    pub matched_after: usize,
    pub lists: Lists,
}

/// Up to 200 wordings of each kind, the most frequent first.
#[derive(Debug, Default, Serialize, ToSchema)]
#[schema(as = ReplayLists)]
pub struct Lists {
    pub gained: Vec<Change>,
    pub lost: Vec<Change>,
    pub changed: Vec<Change>,
}

#[derive(Debug, Serialize, ToSchema)]
#[schema(as = ReplayChange)]
pub struct Change {
    pub text: String,
    /// How often it was asked.
    pub requests: usize,
    /// Null for a `NO_MATCH`.
    pub before: Option<Route>,
    pub after: Option<Route>,
    /// The tool that a model picked for it, if one did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model_picked: Option<String>,
}

/// Where a `MATCH` goes.
#[derive(Debug, PartialEq, Serialize, ToSchema)]
#[schema(as = ReplayRoute)]
pub struct Route {
    pub tool: String,
    #[schema(value_type = Object)]
    pub arguments: Value,
}

impl Route {
    pub fn has_arguments(&self) -> bool {
        self.arguments
            .as_object()
            .is_some_and(|all| !all.is_empty())
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Progress {
    pub done: usize,
    pub total: usize,
}

#[derive(FromQueryResult)]
struct Past {
    at: DateTime<Utc>,
    text: String,
    version: i32,
    follows_up: bool,
    matched: bool,
    llm_required: bool,
    tool: Option<String>,
    arguments: Option<Value>,
}

impl Logged for Past {
    const TRAFFIC: Traffic = Traffic::Routed;
    const COLUMNS: &str = "at, text, version, follows_up, decision = 'MATCH' AS matched, llm_required, tool, arguments";
}

/// A replay under way. It calls no tool and no LLM, and dropping it ends the work.
pub struct Replaying {
    pages: BoxStream<'static, Result<Vec<Past>, LearnError>>,
    live: Arc<Snapshot>,
    draft: Arc<Snapshot>,
    progress: Progress,
    tally: Tally,
}

impl Learner {
    /// Starts to replay up to `limit` of the newest requests.
    pub async fn replay(
        &self,
        tenant: TenantId,
        theme: &str,
        draft: Arc<Snapshot>,
        limit: usize,
    ) -> Result<Replaying, LearnError> {
        if !(1..=MAX_REPLAYED).contains(&limit) {
            return Err(LearnError::Invalid(format!(
                "`limit` must be from 1 to {MAX_REPLAYED}"
            )));
        }
        let subject = self.subject(tenant, theme).await?;
        let reading = self.read(&subject, limit).await?;
        Ok(Replaying {
            pages: reading.pages,
            live: subject.live,
            draft,
            progress: Progress {
                done: 0,
                total: reading.requests,
            },
            tally: Tally::default(),
        })
    }
}

impl Replaying {
    /// Replays some more requests. `None` once there are none left.
    pub async fn advance(&mut self) -> Result<Option<Progress>, LearnError> {
        let Some(page) = self.pages.try_next().await? else {
            return Ok(None);
        };
        self.tally.add(page, &self.live, &self.draft).await;
        self.progress.done = self.progress.total.min(self.progress.done + PAGE_ROWS);
        Ok(Some(self.progress))
    }

    /// Replays the rest.
    pub async fn finish(mut self) -> Result<Replay, LearnError> {
        while self.advance().await?.is_some() {}
        Ok(self.tally.finish())
    }
}

/// A wording is routed once, as of its newest request, however often it was asked.
#[derive(Default)]
struct Tally {
    replay: Replay,
    /// By a hash of the wording, so that memory does not grow with the texts' length.
    verdicts: HashMap<u64, Verdict>,
}

#[derive(Clone, Copy, Default)]
struct Verdict {
    before: bool,
    after: bool,
    differs: bool,
    /// Its place in its list.
    listed: Option<usize>,
}

impl Tally {
    async fn add(&mut self, page: Vec<Past>, live: &Snapshot, draft: &Snapshot) {
        let hasher = self.verdicts.hasher().clone();
        let key = |past: &Past| hasher.hash_one((&past.text, past.follows_up));
        let keys: Vec<_> = page.iter().map(key).collect();
        let mut new = page;
        new.retain(|past| {
            let is_new = !self.verdicts.contains_key(&key(past));
            self.verdicts.entry(key(past)).or_default();
            is_new
        });

        let unsettled = new.iter().filter(|past| !past.is_settled_by(live));
        let mut again = live
            .route_all(unsettled.map(Past::request).collect())
            .await
            .into_iter();
        let drafted = draft
            .route_all(new.iter().map(Past::request).collect())
            .await;
        for (past, after) in new.into_iter().zip(drafted) {
            let before = if past.is_settled_by(live) {
                past.logged()
            } else {
                again.next().and_then(route)
            };
            self.verdicts
                .insert(key(&past), self.replay.judge(past, before, route(after)));
        }
        for key in keys {
            self.replay.count(self.verdicts[&key]);
        }
    }

    fn finish(mut self) -> Replay {
        let Lists {
            gained,
            lost,
            changed,
        } = &mut self.replay.lists;
        for list in [gained, lost, changed] {
            list.sort_by_key(|change| Reverse(change.requests));
            list.truncate(LONGEST_LIST);
        }
        self.replay
    }
}

impl Replay {
    fn judge(&mut self, past: Past, before: Option<Route>, after: Option<Route>) -> Verdict {
        let mut verdict = Verdict {
            before: before.is_some(),
            after: after.is_some(),
            differs: before != after,
            listed: None,
        };
        if let Some((_, list)) = self
            .kind_of(verdict)
            .filter(|(_, list)| list.len() < MOST_KEPT)
        {
            verdict.listed = Some(list.len());
            let model_picked = past.tool.filter(|_| !past.matched);
            list.push(Change {
                text: excerpt(&past.text),
                requests: 0,
                before,
                after,
                model_picked,
            });
        }
        verdict
    }

    fn count(&mut self, verdict: Verdict) {
        self.total += 1;
        self.matched_before += usize::from(verdict.before);
        self.matched_after += usize::from(verdict.after);
        if let Some((count, list)) = self.kind_of(verdict) {
            *count += 1;
            if let Some(place) = verdict.listed {
                list[place].requests += 1;
            }
        }
    }

    fn kind_of(&mut self, verdict: Verdict) -> Option<(&mut usize, &mut Vec<Change>)> {
        verdict
            .differs
            .then_some(match (verdict.before, verdict.after) {
                (false, _) => (&mut self.gained, &mut self.lists.gained),
                (true, false) => (&mut self.lost, &mut self.lists.lost),
                (true, true) => (&mut self.changed, &mut self.lists.changed),
            })
    }
}

impl Past {
    fn request(&self) -> (String, Options) {
        (self.text.clone(), log::options(self.at, self.follows_up))
    }

    /// Whether the log already says what this version decides. It does not for a later turn, whose
    /// history is gone, or for a request that ended before it was routed.
    fn is_settled_by(&self, live: &Snapshot) -> bool {
        self.version == live.version && !self.follows_up && (self.matched || self.llm_required)
    }

    fn logged(&self) -> Option<Route> {
        Some(Route {
            tool: self.tool.clone().filter(|_| self.matched)?,
            arguments: self.arguments.clone()?,
        })
    }
}

fn route(decision: Decision) -> Option<Route> {
    match decision.outcome {
        Outcome::Match { tool, arguments } => Some(Route {
            tool,
            arguments: arguments.into(),
        }),
        Outcome::NoMatch { .. } => None,
    }
}
