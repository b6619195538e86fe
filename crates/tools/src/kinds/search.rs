//! `search`: passages of the theme's documents.

use serde_json::{Value, json};

use super::Call;
use crate::compiler::Compiler;
use crate::limits::{DEFAULT_PASSAGES, MAX_PASSAGES};
use crate::outcome::Failure;
use crate::{Output, Search};

#[derive(Debug)]
pub(crate) struct Searcher {
    index: String,
    limit: usize,
}

/// The input of a search tool that declares none.
pub(crate) fn default_schema() -> Value {
    json!({
        "type": "object",
        "required": ["query"],
        "properties": { "query": { "type": "string", "description": "What to look for" } },
    })
}

impl Searcher {
    pub fn compile(compiler: &mut Compiler<'_>) -> Self {
        let spec = compiler.spec;
        if compiler
            .input
            .is_some_and(|input| input.property_names().next().is_none())
        {
            compiler.error(
                "input_schema",
                "a search needs a property to hold what it looks for",
            );
        }
        Self {
            index: spec.index.clone().unwrap_or_else(|| "default".into()),
            limit: compiler
                .count("limit", spec.limit, 1..=MAX_PASSAGES)
                .unwrap_or(DEFAULT_PASSAGES),
        }
    }

    pub async fn run(&self, call: &Call<'_>) -> Result<Output, Failure> {
        let properties = call.tool.input().property_names();
        let words: Vec<_> = properties
            .filter_map(|name| call.scope.arguments.get(name)?.as_str())
            .collect();
        let text = words.join(" ");
        if text.trim().is_empty() {
            return Err(Failure::bad_arguments("there is nothing to look for"));
        }
        let search = Search {
            text: &text,
            index: &self.index,
            limit: self.limit,
        };
        call.host
            .search(search)
            .await
            .map(Output::of)
            .map_err(Failure::host)
    }
}

/// Passages as a list that names their sources. `None` for a result that is not passages.
pub(crate) fn as_text(result: &Value) -> Option<String> {
    let item = |passage: &Value| {
        let text = passage
            .get("score")
            .and(passage.get("document"))
            .and(passage["text"].as_str())?
            .trim()
            .replace('\n', "\n  ");
        let source = ["title", "source", "document"]
            .iter()
            .find_map(|key| passage[key].as_str())?;
        Some(format!("- {text} ({source})"))
    };
    let items: Option<Vec<_>> = result.as_array()?.iter().map(item).collect();
    Some(items?.join("\n"))
}
