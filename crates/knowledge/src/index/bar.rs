//! Whether a passage has to do with a query at all. Scores cannot tell: some passage is always the best.

/// The more passages there are, the closer one of them comes by chance, in meaning and in words.
#[derive(Clone, Copy)]
pub(super) struct Bar {
    /// Low, since a missed answer costs more than a needless passage.
    likeness: f32,
    /// Discounts a part of the query's words, and never the whole.
    coverage_power: f32,
}

impl Bar {
    pub fn among(passages: usize) -> Self {
        let passages = passages as f32;
        Self {
            likeness: (0.25 + 0.025 * passages.ln()).min(0.48),
            coverage_power: passages.log10().clamp(1.0, 2.0),
        }
    }

    /// `coverage` is the share of the query's words that the passage's section holds. There is no
    /// `cosine` until the embedding model is ready.
    pub fn is_met(self, coverage: f32, cosine: Option<f32>) -> bool {
        let words = coverage.powf(self.coverage_power);
        match cosine {
            Some(cosine) => coverage >= 0.99 || cosine + 0.5 * words >= self.likeness,
            None => words >= 0.3,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_in_common_counts_among_a_few_passages_and_not_among_many() {
        for (case, coverage, cosine, among_few, among_many) in [
            (
                "half the words, and little else",
                0.5,
                Some(0.2),
                true,
                false,
            ),
            ("half the words, with no model", 0.5, None, true, false),
            ("a paraphrase", 0.0, Some(0.45), true, true),
            (
                "a code that the model cannot read",
                1.0,
                Some(-0.1),
                true,
                true,
            ),
            ("nothing in common", 0.0, Some(0.2), false, false),
        ] {
            let met = [5, 1_000].map(|passages| Bar::among(passages).is_met(coverage, cosine));
            assert_eq!(met, [among_few, among_many], "{case}");
        }
    }
}
