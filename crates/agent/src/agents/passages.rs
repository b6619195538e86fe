//! The passages that a model is given, under the numbers that it cites them by.

use std::fmt::Write;

use turnout_knowledge::Query;
use turnout_ledger::{Call, excerpt};

use crate::{AgentError, Event, Source, run::Run};

const PER_SEARCH: usize = 5;

/// The relevant passages of the theme's documents and FAQ, numbered from 1.
pub async fn search(run: &Run<'_>, text: &str) -> Result<Vec<Source>, AgentError> {
    let catalog = run.assistant.0.catalogs.of(&run.theme);
    let (knowledge, library) = (&run.services().knowledge, run.theme.library());
    if catalog.faq.is_none() && knowledge.revision(&library).await? == 0 {
        return Ok(Vec::new());
    }
    let mut step = run.meter.step(Call::Search {
        text: excerpt(text),
    });
    let query = Query::new(text, PER_SEARCH);
    let found = run
        .in_time(knowledge.search(&library, &query, catalog.faq.as_ref()))
        .await?;
    let found = found.inspect_err(|error| step.ended(Err(error)))?;
    if !found.complete {
        run.forbid_reuse();
    }
    let relevant = found
        .passages
        .iter()
        .filter(|passage| passage.relevant)
        .cloned();
    let sources: Vec<_> = relevant
        .zip(1..)
        .map(|(passage, number)| Source { number, passage })
        .collect();
    step.ended(Ok(&sources
        .iter()
        .map(|source| source.passage.document.as_str())
        .collect::<Vec<_>>()
        .join(", ")));
    let mut entry = run.meter.entry();
    entry.search_cache_hit = Some(found.cached);
    entry.embedding_cache_hit = found.embedding_cached.or(entry.embedding_cache_hit);
    drop(entry);
    Ok(sources)
}

/// Adds `found` to all that was `given` before, and writes it out for the model. A passage that was
/// already given keeps its number.
pub fn give(run: &Run<'_>, given: &mut Vec<Source>, found: Vec<Source>) -> String {
    let mut written = String::new();
    for Source { passage, .. } in found {
        let known = given.iter().position(|known| {
            known.passage.document == passage.document && known.passage.text == passage.text
        });
        let position = known.unwrap_or_else(|| {
            given.push(Source {
                number: given.len() + 1,
                passage,
            });
            given.len() - 1
        });
        write_out(&mut written, &given[position]);
    }
    run.events.send(|| Event::Sources(given.clone()));
    written
}

fn write_out(out: &mut String, Source { number, passage }: &Source) {
    let source = passage.details.source.as_ref().unwrap_or(&passage.document);
    let attributes = [
        ("title", passage.details.title.as_ref()),
        ("section", passage.heading.as_ref()),
        ("source", Some(source)),
        ("author", passage.details.author.as_ref()),
        ("date", passage.details.date.as_ref()),
    ];
    let _ = write!(out, "<passage number=\"{number}\"");
    for (name, value) in attributes {
        if let Some(value) = value {
            let _ = write!(out, " {name}=\"{}\"", as_data(value).replace('"', "&quot;"));
        }
    }
    let _ = writeln!(out, ">\n{}\n</passage>", as_data(&passage.text));
}

/// A document cannot close its own tag, and so pass for the user's words.
fn as_data(text: &str) -> String {
    text.replace('<', "&lt;")
}
