//! Requests labelled with the tool that should take them.

use std::collections::HashMap;

use serde::Deserialize;
use turnout_knowledge::decode;
use turnout_router::did_you_mean;

use super::{Columns, ImportError, Row};
use crate::Document;

/// A request. Its label is one of the theme's tools, or `None` if no tool should take it.
pub type Case = Row<Option<String>>;

/// Reads JSON Lines or CSV, which the first character tells apart.
pub fn read_cases(bytes: &[u8], theme: &Document) -> Result<Vec<Case>, ImportError> {
    let text = decode(bytes)?;
    let names = Names::of(theme);
    if text.trim_start().starts_with('{') {
        return json_lines(&text, &names);
    }
    if let Some(list) = text.trim_start().strip_prefix('[')
        && list.trim_start().starts_with('{')
    {
        let cause = "write one JSON object a line, with no list around them".into();
        return Err(ImportError::Row { line: 1, cause });
    }
    let columns = Columns {
        text: "text texte request requete demande question example exemple phrase sentence utterance",
        label: "label tool outil intent intention etiquette category categorie",
        read: |label: &str| names.find(label),
    };
    columns.read_all(&text)
}

fn json_lines(text: &str, names: &Names<'_>) -> Result<Vec<Case>, ImportError> {
    #[derive(Deserialize)]
    #[serde(expecting = "an object with `text` and `label`")]
    struct Line {
        text: String,
        /// Required, so that a misspelt key does not turn every case into one for no tool.
        #[serde(deserialize_with = "Option::deserialize")]
        label: Option<String>,
    }
    let read = |(line, row): (usize, &str)| {
        let fault = |cause| ImportError::Row { line, cause };
        let Line { text, label } = serde_json::from_str(row)
            .map_err(|error| fault(error.to_string().replace(" at line 1 ", " at ")))?;
        let label = names
            .find(label.unwrap_or_default().trim())
            .map_err(fault)?;
        Ok(Case { line, text, label })
    };
    let rows = (1..).zip(text.lines().map(str::trim));
    rows.filter(|(_, row)| !row.is_empty()).map(read).collect()
}

/// A theme's tools, by their name and by that name in lower case.
struct Names<'a>(HashMap<String, &'a str>);

impl<'a> Names<'a> {
    fn of(theme: &'a Document) -> Self {
        let names = theme.tools.iter().map(|tool| tool.name.as_str());
        let lower = names.clone().map(|name| (name.to_lowercase(), name));
        Self(
            lower
                .chain(names.map(|name| (name.to_owned(), name)))
                .collect(),
        )
    }

    fn find(&self, label: &str) -> Result<Option<String>, String> {
        let lower = label.to_lowercase();
        match self.0.get(label).or_else(|| self.0.get(&lower)) {
            Some(name) => Ok(Some((*name).to_owned())),
            None if matches!(lower.as_str(), "" | "null") => Ok(None),
            None => {
                let hint = did_you_mean(label, self.0.values().copied());
                Err(format!("the theme has no tool “{label:.80}”{hint}"))
            }
        }
    }
}
