//! A theme whose MCP servers have not been asked: what depends on them neither passes nor fails.

use chrono::Utc;
use turnout_router::{Options, Problem, Segment, Severity};
use turnout_tools::awaited;

use crate::{Document, Snapshot, Verdict};

const UNCHECKED: &str = "only a publish asks the MCP server";

/// Turns into warnings the errors that a server's answer may remove.
pub(crate) fn excuse_problems(document: &Document, problems: &mut Vec<Problem>) {
    let is_awaited = awaited(&document.mcp_servers, &document.tools);
    problems.retain_mut(|problem| {
        let Some(tool) = problem.wanting.as_deref().filter(|tool| is_awaited(tool)) else {
            return true;
        };
        problem.severity = Severity::Warning;
        problem.message = format!("this was not checked: {UNCHECKED} about `{tool}`");
        // A test gets its warning when it is not run.
        index_in("tests", problem).is_none()
    });
}

/// Withdraws the verdicts that a server's answer may change. `problems` have been excused.
pub(crate) fn excuse_tests(snapshot: &Snapshot, problems: &[Problem], verdicts: &mut [Verdict]) {
    let (document, options) = (&snapshot.document, Options::at(Utc::now()));
    let is_awaited = awaited(&document.mcp_servers, &document.tools);
    let excused = problems.iter().filter(|problem| problem.wanting.is_some());
    let first_unchecked = excused
        .filter_map(|problem| index_in("rules", problem))
        .min();
    for (test, verdict) in document.tests.iter().zip(verdicts) {
        let may_be_taken = |unchecked| {
            let taking = snapshot.router.patterns_taking(&test.text, &options);
            taking.first().is_none_or(|first| first.rule >= unchecked)
        };
        let is_doubtful = match verdict {
            Verdict::Passed => first_unchecked.is_some_and(may_be_taken),
            _ => test.tool.as_deref().is_some_and(&is_awaited),
        };
        if is_doubtful {
            *verdict = Verdict::NotRun(UNCHECKED);
        }
    }
}

/// The item of a top-level list that a problem is in.
fn index_in(list: &str, problem: &Problem) -> Option<usize> {
    match problem.place.segments() {
        [Segment::Key(key), Segment::Index(index), ..] if key == list => Some(*index),
        _ => None,
    }
}
