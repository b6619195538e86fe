//! The changes that an editor makes to a document, each with what it implies elsewhere in it.

mod import;
mod keywords;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use turnout_router::{Rule, canonical, literal};
use turnout_tools::{ServerSpec, ToolSpec};

use crate::{Document, Test};

pub use keywords::Word;

/// Which way something moves in a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Shift {
    Up,
    Down,
}

impl Shift {
    /// Swaps an item with its neighbour, if it has one on that side.
    pub fn apply<T>(self, list: &mut [T], index: usize) {
        let first = match self {
            Self::Up => index.checked_sub(1),
            Self::Down => Some(index),
        };
        if let Some([first, second, ..]) = first.and_then(|first| list.get_mut(first..)) {
            std::mem::swap(first, second);
        }
    }
}

impl Document {
    pub fn tool_index(&self, name: &str) -> Option<usize> {
        self.tools.iter().position(|tool| tool.name == name)
    }

    /// Replaces the tool at `index`, or adds one. Rules, tests and circuits follow a new name.
    pub fn put_tool(&mut self, index: Option<usize>, tool: ToolSpec) {
        let Some(old) = index.and_then(|index| self.tools.get_mut(index)) else {
            return self.tools.push(tool);
        };
        let name = tool.name.clone();
        let old_name = std::mem::replace(old, tool).name;
        let rules = self.rules.iter_mut().map(|rule| &mut rule.tool);
        let tests = self.tests.iter_mut().filter_map(|test| test.tool.as_mut());
        let steps = self
            .tools
            .iter_mut()
            .flat_map(|tool| tool.steps.iter_mut().flatten());
        let mentions = rules.chain(tests).chain(steps.map(|step| &mut step.tool));
        for mention in mentions.filter(|mention| **mention == old_name) {
            mention.clone_from(&name);
        }
    }

    /// Its rules and tests go with it. A circuit that used it is left to be mended.
    pub fn remove_tool(&mut self, name: &str) {
        if let Some(index) = self.tool_index(name) {
            let tool = self.tools.remove(index);
            // Or the next publish would bring it back.
            for server in self
                .mcp_servers
                .iter_mut()
                .filter(|server| server.serves(&tool))
            {
                server.include.retain(|remote| remote != tool.remote_name());
            }
        }
        self.rules.retain(|rule| rule.tool != name);
        self.tests.retain(|test| test.tool.as_deref() != Some(name));
    }

    /// Replaces the MCP server at `index`, or adds one. Its tools follow a new name.
    pub fn put_server(&mut self, index: Option<usize>, server: ServerSpec) {
        let Some(old) = index.and_then(|index| self.mcp_servers.get_mut(index)) else {
            return self.mcp_servers.push(server);
        };
        for tool in self.tools.iter_mut().filter(|tool| old.serves(tool)) {
            tool.server = Some(server.name.clone());
        }
        *old = server;
    }

    /// Its tools go with it.
    pub fn remove_server(&mut self, name: &str) {
        self.mcp_servers.retain(|server| server.name != name);
        let tools = self
            .tools
            .iter()
            .filter(|tool| tool.server.as_deref() == Some(name));
        for tool in tools.map(|tool| tool.name.clone()).collect::<Vec<_>>() {
            self.remove_tool(&tool);
        }
    }

    /// Makes each phrase an example of its tool, or with none a counterexample, and of nothing else.
    pub fn teach(&mut self, lessons: impl IntoIterator<Item = (String, Option<usize>)>) {
        let mut wanted = Placements::new(lessons.into_iter());
        for (index, tool) in self.tools.iter_mut().enumerate() {
            wanted.sift(Some(index), &mut tool.examples);
        }
        wanted.sift(None, &mut self.counterexamples);
        for (phrase, owner) in wanted.missing() {
            match owner.map(|index| self.tools.get_mut(index)) {
                Some(Some(tool)) => tool.examples.push(phrase),
                Some(None) => {}
                None => self.counterexamples.push(phrase),
            }
        }
    }

    /// Adds a rule that takes this very sentence.
    pub fn add_sentence_rule(&mut self, sentence: &str, tool: &str, position: usize) {
        let pattern = literal(canonical(sentence).trim_end_matches([' ', '?', '!', '.']));
        let rule = Rule {
            tool: tool.to_owned(),
            patterns: vec![pattern],
            ..Rule::default()
        };
        self.rules.insert(position.min(self.rules.len()), rule);
    }

    /// Replaces the test of the same text, if there is one.
    pub fn put_test(&mut self, test: Test) {
        let text = canonical(&test.text);
        match self
            .tests
            .iter_mut()
            .find(|known| canonical(&known.text) == text)
        {
            Some(known) => *known = test,
            None => self.tests.push(test),
        }
    }
}

/// Where each of some phrases should be, and whether it is there already.
struct Placements<Owner> {
    /// The last word on a phrase holds.
    owners: HashMap<String, (Owner, bool)>,
    phrases: Vec<String>,
}

impl<Owner: Copy + PartialEq> Placements<Owner> {
    fn new(wanted: impl Iterator<Item = (String, Owner)>) -> Self {
        let (phrases, owners) = wanted
            .map(|(phrase, owner)| (canonical(&phrase), (Self::key(&phrase), (owner, false))))
            .unzip();
        Self { owners, phrases }
    }

    /// Takes out of a list the phrases that belong elsewhere.
    fn sift(&mut self, owner: Owner, list: &mut Vec<String>) {
        list.retain(|phrase| match self.owners.get_mut(&Self::key(phrase)) {
            Some((wanted, is_placed)) if *wanted == owner => {
                *is_placed = true;
                true
            }
            elsewhere => elsewhere.is_none(),
        });
    }

    /// Those that no sifted list had in the right place, once each and in order.
    fn missing(mut self) -> impl Iterator<Item = (String, Owner)> {
        self.phrases.into_iter().filter_map(move |phrase| {
            let (owner, is_placed) = self.owners.remove(&Self::key(&phrase))?;
            (!is_placed && !phrase.is_empty()).then_some((phrase, owner))
        })
    }

    fn key(phrase: &str) -> String {
        canonical(phrase).to_lowercase()
    }
}
