//! Examples and counterexamples from the cases that their neighbours bear out.

use std::sync::Arc;
use std::time::Duration;

use foldhash::HashSet;
use futures_util::{StreamExt, stream};
use turnout_embed::Vector;
use turnout_router::{canonical, gist};
use turnout_theme::Snapshot;

use super::cases::{Case, Verdict};
use super::ideas::{self, Idea};
use super::neighbours::Neighbours;
use super::{Suggestion, gists};
use crate::proposal::phrases;
use crate::{Learner, Proposal, Subject};

/// A verdict that a model reached this often is no slip, whatever its neighbours are.
const SETTLED: usize = 3;
/// Past this wait for the embedding model, phrases are proposed without a look at their neighbours.
const MODEL_WAIT: Duration = Duration::from_secs(30);
const CASES_A_JOB: usize = 128;

impl Learner {
    pub(super) async fn phrases(
        &self,
        subject: &Subject,
        mut cases: Vec<Case>,
    ) -> (Vec<Suggestion>, Vec<Idea>) {
        let Subject { tenant, live, .. } = subject;
        cases.retain(|case| !matches!(case.verdict, Verdict::Unclear | Verdict::MarkedWrong));
        let (mut slips, mut vectors) = (vec![false; cases.len()], Vec::new());
        if let Some(labelled) = embed(subject, &cases).await {
            vectors = labelled[..cases.len()]
                .iter()
                .map(|(_, vector)| vector.clone())
                .collect();
            let neighbours = Arc::new(Neighbours::new(labelled));
            let jobs = (0..cases.len()).step_by(CASES_A_JOB).map(|start| {
                let (neighbours, block) = (
                    neighbours.clone(),
                    start..cases.len().min(start + CASES_A_JOB),
                );
                self.workers
                    .background(tenant.0, move || neighbours.contradict(block))
            });
            slips = stream::iter(jobs)
                .buffered(self.workers.threads())
                .concat()
                .await;
        }
        let live = live.clone();
        let propose = move || {
            let stands =
                |position: &usize| !slips[*position] || cases[*position].decisions >= SETTLED;
            let standing = || (0..cases.len()).filter(stands);
            let unserved = standing().filter(|&position| cases[position].verdict.tool().is_none());
            let unserved = unserved.map(|position| (&cases[position], vectors.get(position)));
            (
                suggest(standing().map(|position| &cases[position]), &live),
                ideas::gather(unserved, live.document.language()),
            )
        };
        self.workers.background(tenant.0, propose).await
    }
}

/// Who a text belongs to, by the tool's place in the theme. `None` for a text that nobody judged.
type Labelled = Vec<(Option<usize>, Vector)>;

/// The cases, then the theme's own phrases and descriptions. "No tool" is the label 0.
async fn embed(Subject { tenant, live, .. }: &Subject, cases: &[Case]) -> Option<Labelled> {
    if cases.is_empty() {
        return None;
    }
    let tools = &live.document.tools;
    let labels: foldhash::HashMap<_, _> = tools
        .iter()
        .map(|tool| Some(tool.name.as_str()))
        .zip(1..)
        .chain([(None, 0)])
        .collect();
    let label = |tool| labels.get(&tool).copied();
    let descriptions = tools
        .iter()
        .map(|tool| (Some(tool.name.as_str()), tool.description.as_str()));
    let own: Vec<_> = phrases(&live.document)
        .chain(descriptions)
        .map(|(tool, text)| (label(tool), canonical(text)))
        .collect();
    let judged = cases.iter().map(|case| {
        (
            label(case.verdict.tool()).filter(|_| case.decisions > 0),
            case.text.as_str(),
        )
    });
    let (labels, texts): (Vec<_>, Vec<_>) = judged
        .chain(own.iter().map(|(label, text)| (*label, text.as_str())))
        .unzip();

    let model = live.embedding_model();
    tokio::time::timeout(MODEL_WAIT, model.ready())
        .await
        .ok()?
        .ok()?;
    let queries = model.queries(tenant.0, &texts).await.ok()?;
    Some(
        labels
            .into_iter()
            .zip(queries.into_iter().map(|query| query.vector))
            .collect(),
    )
}

fn suggest<'a>(cases: impl Iterator<Item = &'a Case>, live: &Snapshot) -> Vec<Suggestion> {
    let document = &live.document;
    // What an admin wrote stands, whatever a model made of it.
    let written = gists(phrases(document).map(|(_, text)| text), document);
    let mut shapes = HashSet::default();
    let mut teaches = |case: &'a Case| match &case.verdict {
        // Only one of the requests that differ in nothing but their values.
        Verdict::Tool(tool, Some(wording)) => {
            let is_readable = live
                .toolbox
                .get(tool)
                .is_some_and(|tool| tool.input().can_be_read_unaided());
            is_readable && wording.personal_slots == 0 && shapes.insert((tool, &wording.pattern))
        }
        verdict => *verdict == Verdict::NoTool,
    };
    cases
        .filter(|case| !written.contains(&gist(&case.text, document.language())))
        .filter(|case| !case.text.contains('@') && teaches(case))
        .map(|case| {
            Suggestion::new(
                Proposal::phrase(case.verdict.tool(), &case.text),
                case.weight,
                document,
            )
        })
        .collect()
}
