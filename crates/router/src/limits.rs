//! The bounds that keep any pattern on any text within a small time and memory.

/// A longer request matches no rule, example or keyword.
pub const MAX_TEXT_CHARS: usize = 4_000;
pub const MAX_PATTERN_CHARS: usize = 2_000;
pub const MAX_KEYWORD_CHARS: usize = 200;
/// Of brackets and fragments together.
pub const MAX_NESTING: usize = 16;
/// The characters of a pattern or a fragment, once its fragments are written out.
pub const MAX_EXPANDED_CHARS: usize = 100_000;
/// The different slots of one pattern.
pub const MAX_SLOTS: usize = 32;
/// Past this many faults, a wrong name gets no "did you mean", which costs a look at every name.
pub const MAX_HINTS: usize = 100;
/// The spellings of one word that has choices inside, as `allum(e|er|ez)` has three.
pub const MAX_SPELLINGS: usize = 512;
/// The characters of all such spellings in a theme.
pub const MAX_SPELLED_CHARS: usize = 4_000_000;
/// The work of matching one request against the rules, in comparisons of two words.
pub const MAX_MATCH_STEPS: usize = 500_000;
/// The work of a look at every pattern: an explanation, or the search for shadowed rules.
pub const MAX_SURVEY_STEPS: usize = 20_000_000;
/// A request with more words and symbols would overflow the embedding model's window.
pub const MAX_EXAMPLE_TOKENS: usize = 80;

/// What is left of a limit on work.
#[derive(Debug)]
pub(crate) struct Budget(usize);

/// A limit on work was reached.
#[derive(Debug)]
pub(crate) struct Exhausted;

impl Budget {
    pub fn new(steps: usize) -> Self {
        Self(steps)
    }

    pub fn spend(&mut self, steps: usize) -> Result<(), Exhausted> {
        self.0 = self.0.saturating_sub(steps);
        if self.0 == 0 { Err(Exhausted) } else { Ok(()) }
    }
}
