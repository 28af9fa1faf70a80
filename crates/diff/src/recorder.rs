use std::collections::{HashMap, HashSet};

use crate::rust::Breakages;
use crate::{Breaks, Change, Diff, Location, Topic};

/// Gathers the changes of one diff.
pub(crate) struct Recorder {
    changes: Vec<(Change, Vec<Location>)>,
    /// A change's index, by the change and its subject.
    indexes: HashMap<(Change, String), usize>,
    description_edits: HashSet<(String, String)>,
    /// The breaks of Rust code that no change has explained yet.
    unexplained: Breakages,
}

impl Recorder {
    pub fn new(breakages: Breakages) -> Self {
        Self { changes: Vec::new(), indexes: HashMap::new(), description_edits: HashSet::new(), unexplained: breakages }
    }

    /// Equal changes with one `subject`, such as the name of a field, count as one change in several locations.
    pub fn record(&mut self, change: Change, subject: &str, location: &Location) {
        let index = *self.indexes.entry((change.clone(), subject.into())).or_insert(self.changes.len());
        if index == self.changes.len() {
            self.changes.push((change, Vec::new()));
        }
        let locations = &mut self.changes[index].1;
        if locations.last() != Some(location) {
            locations.push(location.clone());
        }
    }

    /// Makes the change stand for any breaks of Rust code that have its topic at this field, version or kind.
    pub fn explain(&mut self, change: Change, location: &Location) -> Change {
        let rust = self.unexplained.remove(&(location.clone(), change.topic)).is_some();
        Change { breaks: Breaks::new(rust || change.breaks.rust(), change.breaks.stored()), ..change }
    }

    pub fn record_description(&mut self, old: &str, new: &str) {
        if old != new {
            self.description_edits.insert((old.into(), new.into()));
        }
    }

    /// Each break that is still unexplained becomes a change of its own, so none is lost.
    pub fn finish(mut self) -> Diff {
        for ((_, topic), breakages) in std::mem::take(&mut self.unexplained) {
            for breakage in breakages {
                self.record(topic.change(Breaks::Rust, breakage.summary), &breakage.subject, &breakage.location);
            }
        }
        let mut changes = self.changes;
        changes.sort_by_key(|(change, _)| (change.breaks, change.topic != Topic::Kind, change.topic != Topic::Version));
        Diff { changes, description_edits: self.description_edits.len() }
    }
}
