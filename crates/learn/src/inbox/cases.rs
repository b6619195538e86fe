//! From the log's rows to cases: each wording once, with what the model made of it.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use chrono::{DateTime, Utc};
use foldhash::HashSet;
use futures_util::TryStreamExt;
use sea_orm::FromQueryResult;
use serde_json::Value;
use turnout_ledger::{Call, Step, Traffic};
use turnout_router::{Wording, canonical, gist};
use turnout_theme::{Document, Snapshot};
use turnout_tools::Kind;
use uuid::Uuid;

use super::findings::Weight;
use crate::log::{Logged, options};
use crate::{Complaint, LearnError, Learner, Subject};

const MOST_REQUESTS: usize = 50_000;
/// Each is embedded, and compared with all the others.
const MOST_CASES: usize = 10_000;
/// The share of a wording's decisions that must agree.
pub(super) const AGREEMENT: f64 = 0.9;

/// One wording that the live front door leaves to a model.
pub(super) struct Case {
    /// As its newest request had it.
    pub text: String,
    pub at: DateTime<Utc>,
    pub request_id: Uuid,
    pub verdict: Verdict,
    pub weight: Weight,
    /// How many times a model reached this verdict. An answer from the cache is not one more.
    pub decisions: usize,
    /// The version of the theme that its newest request met.
    version: i32,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Verdict {
    /// With no wording when the arguments do not stand in the text.
    Tool(String, Option<Wording>),
    NoTool,
    /// No model was there to decide.
    Unanswered,
    /// It took several tools, or was decided in several ways.
    Unclear,
    MarkedWrong,
}

impl Verdict {
    pub fn tool(&self) -> Option<&str> {
        match self {
            Self::Tool(tool, _) => Some(tool),
            _ => None,
        }
    }
}

#[derive(FromQueryResult)]
struct Row {
    request_id: Uuid,
    version: i32,
    at: DateTime<Utc>,
    text: String,
    status: String,
    agent: Option<String>,
    tool: Option<String>,
    arguments: Option<Value>,
    answer: Option<String>,
    llm_calls: i32,
    trail: Option<Value>,
}

impl Logged for Row {
    const TRAFFIC: Traffic = Traffic::LeftToModel;
    const COLUMNS: &str =
        "request_id, version, at, text, status, agent, tool, arguments, answer, llm_calls, trail";
    /// A long text is a message rather than a wording. A write counts once it has run.
    const CONDITION: &str = "decision = 'NO_MATCH' AND NOT follows_up AND length(text) <= 300
        AND (status <> 'needs_confirmation' OR agent = 'tool'
            AND EXISTS (SELECT FROM writes w WHERE w.request_id = r.request_id AND state = 'done'))";
}

/// All that the log says of one wording.
struct Votes {
    text: String,
    at: DateTime<Utc>,
    request_id: Uuid,
    version: i32,
    weight: Weight,
    verdicts: Vec<(Verdict, usize)>,
    unanswered: bool,
}

impl Learner {
    /// The most frequent first.
    pub(super) async fn cases(
        &self,
        subject: &Subject,
        complaints: &[Complaint],
    ) -> Result<Vec<Case>, LearnError> {
        let mut by_gist = BTreeMap::new();
        let mut pages = self.read::<Row>(subject, MOST_REQUESTS).await?.pages;
        while let Some(rows) = pages.try_next().await? {
            let live = subject.live.clone();
            let count = move || {
                rows.into_iter()
                    .for_each(|row| row.vote(&mut by_gist, &live));
                by_gist
            };
            by_gist = self.workers.background(subject.tenant.0, count).await;
        }
        let (live, wrong) = (subject.live.clone(), complaints.to_vec());
        let choose = move || most_frequent(by_gist, &wrong, &live.document);
        let mut cases = self.workers.background(subject.tenant.0, choose).await;

        let is_older = |case: &Case| case.version != subject.live.version;
        let requests: Vec<_> = cases
            .iter()
            .filter(|case| is_older(case))
            .map(|case| (case.text.clone(), options(case.at, false)))
            .collect();
        let mut today = subject.live.route_all(requests).await.into_iter();
        cases.retain(|case| {
            !is_older(case) || today.next().is_some_and(|decision| !decision.is_match())
        });
        Ok(cases)
    }
}

fn most_frequent(
    by_gist: BTreeMap<String, Votes>,
    complaints: &[Complaint],
    document: &Document,
) -> Vec<Case> {
    let gist = |text: &str| gist(text, document.language());
    let wrong: HashSet<_> = complaints.iter().map(|one| gist(&one.text)).collect();
    let examples = document.tools.iter().flat_map(|tool| &tool.examples);
    let learned: HashSet<_> = examples.map(|text| gist(text)).collect();
    let mut cases: Vec<_> = by_gist
        .into_iter()
        .filter_map(|(gist, votes)| {
            Some((
                learned.contains(&gist),
                votes.into_case(wrong.contains(&gist))?,
            ))
        })
        .collect();
    // What the theme has learned comes last, so that it leaves its place to the rest.
    cases.sort_by_key(|(learned, case)| (*learned, Reverse((case.weight.requests, case.at))));
    cases
        .into_iter()
        .take(MOST_CASES)
        .map(|(_, case)| case)
        .collect()
}

impl Row {
    fn vote(mut self, by_gist: &mut BTreeMap<String, Votes>, live: &Snapshot) {
        let votes = by_gist
            .entry(gist(&self.text, live.document.language()))
            .or_insert_with(|| Votes {
                text: canonical(&self.text),
                at: self.at,
                request_id: self.request_id,
                version: self.version,
                weight: Weight::default(),
                verdicts: Vec::new(),
                unanswered: false,
            });
        votes.weight += Weight {
            requests: 1,
            llm_calls: self.llm_calls as usize,
        };
        votes.unanswered |= self.status == "unanswered";
        if self.llm_calls == 0 {
            return;
        }
        let verdict = self.verdict(live).unwrap_or(Verdict::Unclear);
        match votes
            .verdicts
            .iter_mut()
            .find(|(known, _)| *known == verdict)
        {
            Some((_, count)) => *count += 1,
            None => votes.verdicts.push((verdict, 1)),
        }
    }

    fn verdict(&mut self, live: &Snapshot) -> Option<Verdict> {
        let steps: Vec<Step> = serde_json::from_value(self.trail.take()?).ok()?;
        let mut calls = steps.iter().filter_map(|step| match &step.call {
            Call::Tool { tool, arguments } => Some((tool, arguments, step.error.is_none())),
            _ => None,
        });
        let (name, arguments) = match (self.agent.as_deref(), calls.next(), calls.next()) {
            (Some("tool"), ..) => (self.tool.as_ref()?, self.arguments.take()?),
            (_, Some((tool, arguments, true)), None) => {
                (tool, serde_json::from_str(arguments).ok()?)
            }
            (_, None, _) => return self.needed_no_tool(&steps, live).then_some(Verdict::NoTool),
            _ => return None,
        };
        let tool = live
            .toolbox
            .get(name)
            .filter(|tool| !tool.spec().internal && tool.spec().kind != Kind::Strategy)?;
        let (document, schema) = (&live.document, tool.input());
        let arguments = schema
            .complete(serde_json::from_value(arguments).ok()?)
            .ok()?;
        let wording = Wording::of(
            &self.text,
            &arguments,
            schema,
            document.language(),
            (self.at, document.timezone),
        );
        Some(Verdict::Tool(name.clone(), wording))
    }

    /// Not so if the model asked for a missing value, or answered from a tool of the FAQ.
    fn needed_no_tool(&self, steps: &[Step], live: &Snapshot) -> bool {
        let answer = self.answer.as_deref().unwrap_or_default();
        let asked_back = self.agent.as_deref() == Some("react") && answer.trim_end().ends_with('?');
        let searches = steps
            .iter()
            .filter(|step| matches!(step.call, Call::Search { .. }));
        let mut sources = searches
            .filter_map(|step| step.output.as_deref())
            .flat_map(|found| found.split(", "))
            .zip(1..);
        let cites_a_tool = sources.any(|(source, number)| {
            live.toolbox.get(source).is_some() && answer.contains(&format!("[{number}]"))
        });
        !asked_back && !cites_a_tool
    }
}

impl Votes {
    fn into_case(self, marked_wrong: bool) -> Option<Case> {
        let all: usize = self.verdicts.iter().map(|(_, count)| count).sum();
        let (verdict, decisions) = match self.verdicts.into_iter().max_by_key(|(_, count)| *count) {
            Some(_) if marked_wrong => (Verdict::MarkedWrong, 0),
            Some((verdict, count)) if count as f64 >= AGREEMENT * all as f64 => (verdict, count),
            Some(_) => (Verdict::Unclear, 0),
            None => self.unanswered.then_some((Verdict::Unanswered, 0))?,
        };
        Some(Case {
            text: self.text,
            at: self.at,
            request_id: self.request_id,
            version: self.version,
            verdict,
            weight: self.weight,
            decisions,
        })
    }
}
