//! What the front door could learn from the requests that went to a model.
//!
//! A [`Survey`] reads the log, which is slow, and stores its findings. The inbox is those findings
//! and the feedback, less what is dismissed or in the theme, so that to list or accept it is quick.

mod cases;
mod dismissals;
mod findings;
mod ideas;
mod neighbours;
mod patterns;
mod phrases;
mod survey;

use std::sync::Arc;

use chrono::{DateTime, Utc};
use foldhash::HashSet;
use serde::Serialize;
use turnout_db::TenantId;
use turnout_theme::{Document, Edit, Expected, Published, Snapshot, ThemeError};
use utoipa::ToSchema;

use crate::proposal::id_of;
use crate::{Complaint, Kind, LearnError, Learner, Proposal, StageErrors, Subject};
use findings::Finding;
pub use survey::Survey;
pub(crate) use survey::Turns;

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
    /// Since when it has been in the inbox.
    #[serde(skip)]
    pub listed_at: DateTime<Utc>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Idea {
    pub id: String,
    /// Up to five, the most frequent first.
    pub wordings: Vec<String>,
    pub requests: usize,
    pub llm_calls: usize,
}

impl Inbox {
    fn add(&mut self, finding: Finding) {
        let Finding {
            id,
            kind,
            tool,
            text,
            requests,
            llm_calls,
            listed_at,
            ..
        } = finding;
        match (kind, self.ideas.last_mut()) {
            (Some(kind), _) => self.suggestions.push(Suggestion {
                id,
                proposal: Proposal { kind, tool, text },
                requests,
                llm_calls,
                complaint: None,
                listed_at: listed_at.unwrap_or_default(),
            }),
            (None, Some(idea)) if idea.id == id => idea.wordings.push(text),
            (None, _) => self.ideas.push(Idea {
                id,
                wordings: vec![text],
                requests,
                llm_calls,
            }),
        }
    }

    /// Leaves out what is dismissed, what the document holds, and what is for a tool that it lacks.
    fn narrow(&mut self, mut gone: HashSet<String>, document: &Document) {
        gone.extend(Proposal::ids_in(document));
        let tools: HashSet<_> = document.tools.iter().map(|tool| &tool.name).collect();
        let stays = |one: &Suggestion| {
            !gone.contains(&one.id) && one.proposal.tool.iter().all(|tool| tools.contains(tool))
        };
        self.suggestions.retain(stays);
        self.feedback
            .retain(|one| stays(one) && !gone.contains(&one.proposal.id(document.language())));
        self.ideas.retain(|idea| !gone.contains(&idea.id));
    }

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
}

impl Learner {
    /// The inbox, once it reflects all that this replica has answered.
    pub async fn inbox(&self, tenant: TenantId, theme: &str) -> Result<Inbox, LearnError> {
        if let Some(survey) = self.due_survey(tenant, theme, None).await? {
            survey.run().await?;
        }
        self.last_inbox(tenant, theme, None).await
    }

    /// The inbox as the last survey left it: what it would add to `draft`, or to the live version.
    pub async fn last_inbox(
        &self,
        tenant: TenantId,
        theme: &str,
        draft: Option<Arc<Document>>,
    ) -> Result<Inbox, LearnError> {
        self.inbox_of(&self.subject(tenant, theme).await?, draft)
            .await
    }

    /// Publishes the live version with these suggestions added. A saved draft is left as it is.
    pub async fn accept(&self, edit: &Edit<'_>, ids: &[String]) -> Result<Published, LearnError> {
        let subject = self.subject(edit.tenant, edit.name).await?;
        let version = subject.live.version;
        edit.expected.check(Some(version))?;
        let proposals = self.inbox_of(&subject, None).await?.take(ids)?;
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

    async fn inbox_of(
        &self,
        subject: &Subject,
        draft: Option<Arc<Document>>,
    ) -> Result<Inbox, LearnError> {
        let findings = self.findings(subject).await?;
        let complaints = self.complaints(subject).await?;
        let dismissed = self.dismissed(subject).await?;
        let stages = self.stage_errors(subject).await?;
        let live = subject.live.clone();
        let list = move || {
            let mut inbox = Inbox {
                suggestions: Vec::new(),
                feedback: complaints
                    .into_iter()
                    .map(|one| remedy(one, &live))
                    .collect(),
                ideas: Vec::new(),
                stages,
            };
            findings.into_iter().for_each(|finding| inbox.add(finding));
            inbox.narrow(dismissed, draft.as_deref().unwrap_or(&live.document));
            inbox
        };
        Ok(self.workers.urgent(subject.tenant.0, list).await)
    }
}

/// Examples can mend only what the example stage may decide. For the rest, a test holds the theme
/// to the right result.
fn remedy(complaint: Complaint, live: &Snapshot) -> Suggestion {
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
        listed_at: complaint.at,
        complaint: Some(complaint),
    }
}
