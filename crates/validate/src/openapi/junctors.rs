//! `allOf`, `anyOf`, `oneOf` and `not`.

use crds_schema::Junctors;
use serde_json::Value;

use super::Check;
use crate::path::Path;
use crate::schema::Node;
use crate::violation::Reason;

impl Check<'_> {
    pub(super) fn junctors(&mut self, value: &Value, junctors: &Junctors<Node>, path: &Path) {
        for node in &junctors.all_of {
            self.keywords(value, None, node, path);
        }
        if !junctors.any_of.is_empty() {
            let outcomes = junctors.any_of.iter().map(|node| self.attempt(value, node, path)).collect();
            self.adopt_best(outcomes, "anyOf", path);
        }
        if !junctors.one_of.is_empty() {
            let outcomes: Vec<_> = junctors.one_of.iter().map(|node| self.attempt(value, node, path)).collect();
            match outcomes.iter().filter(|outcome| outcome.found.is_empty()).count() {
                0 | 1 => self.adopt_best(outcomes, "oneOf", path),
                fits => {
                    let message = format!("must fit one alternative of oneOf, but fits {fits}");
                    self.report(path, Reason::Invalid, message);
                }
            }
        }
        if let Some(node) = &junctors.not
            && self.attempt(value, node, path).found.is_empty()
        {
            self.report(path, Reason::Invalid, "has a form that the schema rules out".to_owned());
        }
    }

    /// Checks one alternative on its own. What could not be checked is reported at once, since a
    /// failure of that kind must not count in an object's favour.
    fn attempt(&mut self, value: &Value, node: &Node, path: &Path) -> Self {
        let mut outcome = Check::new(self.release);
        outcome.keywords(value, None, node, path);
        self.found.extend(outcome.found.extract_if(.., |it| it.reason == Reason::NotChecked));
        outcome
    }

    /// Takes over the first success, or else the first failure with the highest score.
    fn adopt_best(&mut self, outcomes: Vec<Check>, keyword: &str, path: &Path) {
        let rank = |outcome: &Check| if outcome.found.is_empty() { usize::MAX } else { outcome.score };
        let Some(mut best) = outcomes.into_iter().rev().max_by_key(rank) else { return };
        if !best.found.is_empty() {
            self.report(path, Reason::Invalid, format!("fits no alternative of {keyword}"));
        }
        self.score += best.score;
        self.found.append(&mut best.found);
    }
}
