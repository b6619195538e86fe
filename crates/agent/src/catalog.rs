//! A theme's tools as a model sees them, and its FAQ as the search does. Made once a version.

use std::{
    collections::{HashMap, HashSet},
    fmt::Write,
    sync::Arc,
    time::Duration,
};

use moka::sync::Cache;
use serde_json::{Value, json, value::RawValue};
use turnout_knowledge::{Text, Texts};
use turnout_theme::Snapshot;
use turnout_tools::Tool;
use uuid::Uuid;

use crate::cache::Key;

const MAX_ALIAS_CHARS: usize = 64;
const REFUSED_AT_THE_TOP: [&str; 6] = ["anyOf", "oneOf", "allOf", "enum", "const", "not"];
const CACHED_TOOLS: u64 = 200_000;

pub struct Catalogs(Cache<(Uuid, i32), Arc<Catalog>>);

impl Default for Catalogs {
    fn default() -> Self {
        let catalogs = Cache::builder()
            .max_capacity(CACHED_TOOLS)
            .weigher(|_, catalog: &Arc<Catalog>| {
                u32::try_from(catalog.names.len() + 1).unwrap_or(u32::MAX)
            })
            .time_to_idle(Duration::from_secs(3_600));
        Self(catalogs.build())
    }
}

impl Catalogs {
    pub fn of(&self, theme: &Snapshot) -> Arc<Catalog> {
        self.0
            .get_with((theme.id, theme.version), || Arc::new(Catalog::new(theme)))
    }
}

pub struct Catalog {
    /// The tools on offer, in the theme's order.
    pub names: Vec<String>,
    functions: HashMap<String, Function>,
    names_by_alias: HashMap<String, String>,
    pub search_documents: Function,
    pub find_tools: Function,
    pub faq: Option<Texts>,
}

/// One entry of a prompt's `tools`.
pub struct Function {
    pub alias: String,
    pub json: Box<RawValue>,
    /// It takes a time of day, so the model may need the clock.
    pub takes_a_time: bool,
}

impl Catalog {
    fn new(theme: &Snapshot) -> Self {
        let tools: Vec<&Tool> = theme
            .toolbox
            .tools()
            .iter()
            .filter(|tool| !tool.spec().internal)
            .collect();
        let names: Vec<String> = tools.iter().map(|tool| tool.name().to_owned()).collect();
        let aliases = aliases(&names);
        let built_in = |name: &str, description: &str, query: &str| {
            let mut alias = name.to_owned();
            while aliases.contains(&alias) {
                alias.push('_');
            }
            let query = json!({"query": {"type": "string", "description": query}});
            Function::new(
                alias,
                description,
                &json!({"type": "object", "required": ["query"], "properties": query}),
            )
        };
        let faq: Vec<Text> = tools.iter().filter_map(|tool| faq_entry(tool)).collect();
        let function = |(tool, alias): (&&Tool, &String)| {
            Function::new(alias.clone(), &describe(tool), tool.input().plain())
        };
        Self {
            search_documents: built_in(
                "search_documents",
                "Searches the organisation's documents.",
                "What to look for",
            ),
            find_tools: built_in(
                "find_tools",
                "Makes more tools available, when none of these fits.",
                "What the tool should do",
            ),
            functions: names
                .iter()
                .cloned()
                .zip(tools.iter().zip(&aliases).map(function))
                .collect(),
            names_by_alias: aliases.into_iter().zip(names.iter().cloned()).collect(),
            faq: (!faq.is_empty()).then(|| Texts::new(faq)),
            names,
        }
    }

    pub fn function(&self, name: &str) -> Option<&Function> {
        self.functions.get(name)
    }

    /// The name of the tool that a model called.
    pub fn name_of<'a>(&'a self, alias: &'a str) -> &'a str {
        self.names_by_alias.get(alias).map_or(alias, String::as_str)
    }
}

impl Function {
    fn new(alias: String, description: &str, parameters: &Value) -> Self {
        // OpenAI refuses the whole prompt over these. Arguments are checked against the real schema.
        let mut parameters = parameters.as_object().cloned().unwrap_or_default();
        parameters.retain(|keyword, _| !REFUSED_AT_THE_TOP.contains(&keyword.as_str()));
        parameters.insert("type".into(), "object".into());
        let function = json!({"type": "function", "function": {"name": alias, "description": description, "parameters": parameters}});
        let json = serde_json::value::to_raw_value(&function).expect("a JSON value can be written");
        let takes_a_time = [r#""format":"time""#, r#""format":"date-time""#]
            .iter()
            .any(|format| json.get().contains(format));
        Self {
            alias,
            json,
            takes_a_time,
        }
    }
}

/// The wire format has no place for an output schema, so the description names what comes back.
fn describe(tool: &Tool) -> String {
    let mut text = tool.spec().description.clone();
    let output = tool
        .spec()
        .output_schema
        .as_ref()
        .filter(|_| !tool.has_reply());
    if let Some(returned) = output.and_then(|schema| schema["description"].as_str()) {
        let _ = write!(text, " Returns: {returned}");
    }
    text
}

fn faq_entry(tool: &Tool) -> Option<Text> {
    Some(Text {
        id: tool.name().to_owned(),
        title: tool.spec().description.clone(),
        text: tool.fixed_reply()?.to_owned(),
    })
}

/// Names that servers accept (64 of `A-Za-z0-9_-`), unique, and the same from version to version.
fn aliases(names: &[String]) -> Vec<String> {
    let plain = |name: &str| name.replace(|c: char| !c.is_ascii_alphanumeric() && c != '-', "_");
    let mut seen = HashSet::new();
    let shared: HashSet<String> = names
        .iter()
        .map(|name| plain(name))
        .filter(|plain| !seen.insert(plain.clone()))
        .collect();
    let alias = |name: &String| {
        let mut alias = plain(name);
        if alias.len() > MAX_ALIAS_CHARS || (alias != *name && shared.contains(&alias)) {
            alias.truncate(MAX_ALIAS_CHARS - 9);
            alias.push('_');
            alias.extend(
                Key::of(name).to_vec()[..4]
                    .iter()
                    .map(|byte| format!("{byte:02x}")),
            );
        }
        alias
    };
    names.iter().map(alias).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parameters_are_a_plain_object_at_the_top() {
        let properties = json!({"a": {"enum": [1, 2]}});
        let schema = json!({"properties": properties, "anyOf": [{"required": ["a"]}]});
        let function = Function::new("f".into(), "", &schema);
        let sent: Value = serde_json::from_str(function.json.get()).unwrap();
        assert_eq!(
            sent["function"]["parameters"],
            json!({"properties": properties, "type": "object"})
        );
    }

    #[test]
    fn aliases_are_valid_unique_and_independent_of_order() {
        let long = "x".repeat(100);
        let mut names = [
            "a.b",
            "a_b",
            "math.gcd",
            "écart",
            &format!("{long}1"),
            &format!("{long}2"),
        ]
        .map(String::from);
        let forward = aliases(&names);
        assert_eq!(forward[1..3], ["a_b", "math_gcd"]);
        assert_eq!(forward.iter().collect::<HashSet<_>>().len(), names.len());
        assert!(
            forward
                .iter()
                .all(|alias| alias.len() <= 64 && alias.is_ascii() && !alias.contains('.'))
        );

        names.reverse();
        assert!(aliases(&names).iter().eq(forward.iter().rev()));
    }
}
