//! Keywords and examples from CSV, as spreadsheets save it.

use std::collections::HashMap;

use turnout_knowledge::decode;
use turnout_router::Complexity;

use crate::Document;
use crate::import::{Case, Columns, ImportError, read_cases};

impl Document {
    /// Returns how many rows were read.
    pub fn import_keywords(&mut self, csv: &[u8]) -> Result<usize, ImportError> {
        let columns = Columns {
            text: "word keyword mot motcle text texte phrase",
            label: "complexity complexite",
            read: |label: &str| {
                let mut known = Complexity::ALL.into_iter();
                known
                    .find(|known| known.as_str().eq_ignore_ascii_case(label))
                    .ok_or_else(|| {
                        format!("the complexity is `simple`, `tool` or `react`, not “{label}”")
                    })
            },
        };
        let words = columns.read_all(&decode(csv)?)?;
        let count = words.len();
        self.add_keywords(words.into_iter().map(|row| (row.text, row.label)));
        Ok(count)
    }

    /// Returns how many rows were read. One whose tool is empty is a counterexample.
    pub fn import_examples(&mut self, csv: &[u8]) -> Result<usize, ImportError> {
        let names = self.tools.iter().map(|tool| &tool.name);
        let positions: HashMap<_, _> = names.zip(0..).collect();
        let lesson = |case: Case| (case.text, case.label.map(|tool| positions[&tool]));
        let lessons: Vec<_> = read_cases(csv, self)?.into_iter().map(lesson).collect();
        let count = lessons.len();
        self.teach(lessons);
        Ok(count)
    }
}
