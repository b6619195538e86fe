//! Examples and counterexamples from the cases that their neighbours bear out.

use std::sync::Arc;
use std::time::Duration;

use foldhash::{HashMap, HashSet};
use futures_util::{StreamExt, stream};
use turnout_embed::Vector;
use turnout_router::{canonical, gist};
use turnout_theme::{Document, Snapshot};

use super::cases::{Case, Verdict};
use super::findings::Finding;
use super::ideas;
use super::neighbours::Neighbours;
use crate::proposal::phrases;
use crate::{Learner, Proposal, Subject};

/// A verdict that a model reached this often is no slip, whatever its neighbours are.
const SETTLED: usize = 3;
/// Past this wait for the embedding model, phrases are proposed without a look at their neighbours.
const MODEL_WAIT: Duration = Duration::from_secs(30);
const CASES_A_JOB: usize = 128;
/// The theme's own phrases that serve as neighbours. With the cases, they fit in the default
/// cache of query vectors.
const MOST_OWN: usize = 5_000;

pub(super) struct Phrases {
    pub suggestions: Vec<Finding>,
    pub ideas: Vec<Finding>,
    /// The embedding model was needed, and not there.
    pub lacked_model: bool,
}

impl Learner {
    pub(super) async fn phrases(&self, subject: &Subject, mut cases: Vec<Case>) -> Phrases {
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
            Phrases {
                suggestions: suggest(standing().map(|position| &cases[position]), &live),
                ideas: ideas::gather(unserved, live.document.language()),
                lacked_model: vectors.len() < cases.len(),
            }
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
    let labels: HashMap<_, _> = tools
        .iter()
        .map(|tool| Some(tool.name.as_str()))
        .zip(1..)
        .chain([(None, 0)])
        .collect();
    let label = |tool| labels.get(&tool).copied();
    let own: Vec<_> = own_phrases(&live.document)
        .into_iter()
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

/// The descriptions, then as many phrases for each tool as there is room for.
fn own_phrases(document: &Document) -> Vec<(Option<&str>, &str)> {
    let tools = document.tools.iter();
    let descriptions = tools.map(|tool| (Some(tool.name.as_str()), tool.description.as_str()));
    let mut own: Vec<_> = descriptions.chain(phrases(document)).collect();
    let mut seen = HashMap::<_, usize>::default();
    own.sort_by_cached_key(|(tool, _)| {
        *seen
            .entry(*tool)
            .and_modify(|count| *count += 1)
            .or_default()
    });
    own.truncate(MOST_OWN);
    own
}

fn suggest<'a>(cases: impl Iterator<Item = &'a Case>, live: &Snapshot) -> Vec<Finding> {
    let document = &live.document;
    // What an admin wrote stands, whatever a model made of it.
    let written: HashSet<_> = phrases(document)
        .map(|(_, text)| gist(text, document.language()))
        .collect();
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
            Finding::suggestion(
                Proposal::phrase(case.verdict.tool(), &case.text),
                case.request_id,
                case.weight,
                document.language(),
            )
        })
        .collect()
}
