//! What the front door could learn from the requests that went to a model.
//!
//! The inbox is worked out from the log each time, and only dismissals are stored. So it follows
//! retention and erasure, and an accepted suggestion leaves it simply by being in the theme.

mod cases;
mod dismissals;
mod ideas;
mod neighbours;
mod patterns;
mod phrases;

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};
use serde::Serialize;
use turnout_db::TenantId;
use turnout_router::gist;
use turnout_theme::{Document, Edit, Expected, MAX_EXAMPLES, Published, ThemeError};
use utoipa::ToSchema;

use crate::proposal::{id_of, phrases};
use crate::{Complaint, Kind, LearnError, Learner, Proposal, StageErrors, Subject};
pub use ideas::Idea;

#[derive(Debug, Serialize, ToSchema)]
pub struct Inbox {
    /// Grouped by tool. Groups, and suggestions within each, that would save most come first.
    pub suggestions: Vec<Suggestion>,
    /// What answers marked as wrong suggest, newest first. They are accepted in the same way.
    pub feedback: Vec<Suggestion>,
    /// Frequent requests that no tool serves.
    pub ideas: Vec<Idea>,
    /// Each stage's answers, and how many were marked as wrong.
    pub stages: Vec<StageErrors>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Suggestion {
    pub id: String,
    #[serde(flatten)]
    pub proposal: Proposal,
    /// The logged requests behind it.
    pub requests: usize,
    /// The LLM calls that those requests would have been spared.
    pub llm_calls: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub complaint: Option<Complaint>,
}

/// How much traffic something stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Weight {
    requests: usize,
    llm_calls: usize,
}

impl std::ops::AddAssign for Weight {
    fn add_assign(&mut self, other: Self) {
        self.requests += other.requests;
        self.llm_calls += other.llm_calls;
    }
}

impl Suggestion {
    fn new(proposal: Proposal, weight: Weight, document: &Document) -> Self {
        Self {
            id: proposal.id(document.language()),
            requests: weight.requests,
            llm_calls: if proposal.tool.is_some() {
                weight.llm_calls
            } else {
                0
            },
            proposal,
            complaint: None,
        }
    }
}

impl Inbox {
    /// The suggestions with these ids, in the inbox's order. It is an error if one is missing.
    pub fn take(self, ids: &[String]) -> Result<Vec<Proposal>, LearnError> {
        if ids.is_empty() {
            return Err(LearnError::Invalid(
                "`ids` must name at least one suggestion".into(),
            ));
        }
        let mut wanted: HashSet<_> = ids.iter().collect();
        let all = self.suggestions.into_iter().chain(self.feedback);
        let chosen = all.filter(|suggestion| wanted.remove(&suggestion.id));
        let proposals = chosen.map(|suggestion| suggestion.proposal).collect();
        match ids.iter().find(|id| wanted.contains(id)) {
            Some(missing) => Err(LearnError::NoSuchSuggestion(
                missing.chars().take(32).collect(),
            )),
            None => Ok(proposals),
        }
    }

    /// Leaves out what a draft already holds.
    pub fn beyond(mut self, draft: &Document) -> Self {
        let known = Proposal::ids_in(draft);
        for list in [&mut self.suggestions, &mut self.feedback] {
            list.retain(|suggestion| !known.contains(&suggestion.proposal.id(draft.language())));
        }
        self
    }
}

impl Learner {
    pub async fn inbox(&self, tenant: TenantId, theme: &str) -> Result<Inbox, LearnError> {
        self.inbox_of(&self.subject(tenant, theme).await?).await
    }

    /// Publishes the live version with these suggestions added. A saved draft is left as it is.
    pub async fn accept(&self, edit: &Edit<'_>, ids: &[String]) -> Result<Published, LearnError> {
        let subject = self.subject(edit.tenant, edit.name).await?;
        let version = subject.live.version;
        edit.expected.check(Some(version))?;
        let proposals = self.inbox_of(&subject).await?.take(ids)?;
        let stored = self
            .themes
            .get(edit.tenant, edit.name, Some(version))
            .await?;
        let change = move || {
            stored
                .source
                .changed(|document| Proposal::apply(proposals, document))
        };
        let source = self
            .workers
            .background(edit.tenant.0, change)
            .await
            .map_err(ThemeError::from)?;
        let edit = Edit {
            expected: Expected::OneOf(vec![version]),
            ..edit.clone()
        };
        Ok(self.themes.publish(&edit, source).await?)
    }

    async fn inbox_of(&self, subject: &Subject) -> Result<Inbox, LearnError> {
        let (tenant, document) = (subject.tenant.0, &subject.live.document);
        let complaints = self.complaints(subject).await?;
        let cases = self.cases(subject, &complaints).await?;
        let live = subject.live.clone();
        let generalise = move || {
            (
                patterns::propose(&cases, &live),
                cases,
                Proposal::ids_in(&live.document),
            )
        };
        let (patterns, cases, known) = self.workers.background(tenant, generalise).await;
        let (examples, mut ideas) = self.phrases(subject, cases).await;

        let mut gone = self.dismissed(subject).await?;
        gone.extend(known);
        let mut suggestions: Vec<_> = patterns.into_iter().chain(examples).collect();
        let mut feedback: Vec<_> = complaints
            .into_iter()
            .map(|complaint| remedy(complaint, subject))
            .collect();
        ideas.retain(|idea| !gone.contains(&idea.id));
        suggestions.retain(|suggestion| !gone.contains(&suggestion.id));
        feedback.retain(|suggestion| {
            !gone.contains(&suggestion.id)
                && !gone.contains(&suggestion.proposal.id(document.language()))
        });
        rank(
            &mut suggestions,
            MAX_EXAMPLES.saturating_sub(phrases(document).count()),
        );
        Ok(Inbox {
            suggestions,
            feedback,
            ideas,
            stages: self.stage_errors(subject).await?,
        })
    }
}

/// `room` is how many more phrases the theme may hold, so that the whole list can be accepted.
fn rank(suggestions: &mut Vec<Suggestion>, room: usize) {
    suggestions.sort_by_cached_key(|one| {
        (
            Reverse((one.llm_calls, one.requests)),
            one.proposal.kind,
            one.id.clone(),
        )
    });
    let mut places = 0..room;
    suggestions.retain(|one| one.proposal.kind == Kind::Pattern || places.next().is_some());
    let mut by_tool = HashMap::<_, usize>::default();
    for one in suggestions.iter() {
        *by_tool.entry(one.proposal.tool.clone()).or_default() += one.llm_calls;
    }
    suggestions.sort_by_cached_key(|one| {
        (
            Reverse(by_tool[&one.proposal.tool]),
            one.proposal.tool.clone(),
        )
    });
}

/// Examples can mend only what the example stage may decide. For the rest, a test holds the theme
/// to the right result.
fn remedy(complaint: Complaint, Subject { live, .. }: &Subject) -> Suggestion {
    let right_tool = complaint
        .right_tool
        .as_deref()
        .and_then(|name| live.toolbox.get(name));
    let teachable = match (complaint.stage.as_deref(), right_tool) {
        (Some("rule"), _) => false,
        (_, Some(tool)) => tool.input().can_be_read_unaided(),
        (stage, None) => stage == Some("example"),
    };
    let mut proposal = Proposal::phrase(right_tool.map(|tool| tool.name()), &complaint.text);
    if !teachable {
        proposal.kind = Kind::Test;
    }
    Suggestion {
        // Its own id, so that dismissing one complaint does not silence the next.
        id: id_of(&complaint.request_id.to_string()),
        proposal,
        requests: 1,
        llm_calls: 0,
        complaint: Some(complaint),
    }
}

fn gists<'a>(texts: impl Iterator<Item = &'a str>, document: &Document) -> HashSet<String> {
    texts.map(|text| gist(text, document.language())).collect()
}
