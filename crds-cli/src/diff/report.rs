use std::collections::BTreeSet;
use std::fmt;

use serde_json::{Value, json};

use super::Diff;
use super::change::{Breaks, Change, Place, Topic};
use crate::terminal::{BOLD, DIM, GREEN, RED, count, printable};

impl Diff {
    pub fn to_json(&self) -> Value {
        let entry = |(change, places): &(Change, Vec<Place>)| {
            json!({
                "topic": change.topic,
                "summary": change.summary,
                "breaks_rust": change.breaks.rust(),
                "breaks_stored_objects": change.breaks.stored(),
                "places": places,
            })
        };
        json!({
            "breaking": self.is_breaking(),
            "changes": Vec::from_iter(self.sorted().into_iter().map(entry)),
            "description_edits": self.description_edits.len(),
        })
    }

    fn sorted(&self) -> Vec<&(Change, Vec<Place>)> {
        let mut entries = Vec::from_iter(&self.entries);
        entries.sort_by_key(|(change, _)| (change.breaks, change.topic != Topic::Kind, change.topic != Topic::Version));
        entries
    }
}

impl fmt::Display for Diff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for section in self.sorted().chunk_by(|(first, _), (next, _)| first.breaks == next.breaks) {
            let (style, heading) = match section[0].0.breaks {
                Breaks::Both => (RED, "Breaks Rust code and stored objects"),
                Breaks::Rust => (RED, "Breaks Rust code"),
                Breaks::Stored => (RED, "May break stored objects"),
                Breaks::Nothing => (GREEN, "Compatible"),
            };
            writeln!(f, "{style}{heading}{style:#}")?;
            section.iter().try_for_each(|(change, places)| write_entry(f, change, places))?;
            writeln!(f)?;
        }
        let breaking = self.entries.iter().filter(|(change, _)| change.breaks.anything()).count();
        let edits = count(self.description_edits.len(), "description");
        writeln!(f, "{}, {breaking} breaking; {edits} edited.", count(self.entries.len(), "change"))
    }
}

/// One line: the first place in full, the change, and a summary of the other places.
fn write_entry(f: &mut fmt::Formatter<'_>, change: &Change, places: &[Place]) -> fmt::Result {
    let first = &places[0];
    let (same, others): (Vec<_>, Vec<_>) = places
        .iter()
        .partition(|place| (&place.group, &place.kind, &place.path) == (&first.group, &first.kind, &first.path));
    let versions = same.iter().map(|place| place.version.as_str()).collect::<Vec<_>>().join(",");
    let location: String =
        [&versions, &first.path].iter().filter(|part| !part.is_empty()).map(|part| format!(" {part}")).collect();
    write!(f, "  {BOLD}{}{BOLD:#}{}: {}", first.kind, printable(location), printable(&change.summary))?;
    if !others.is_empty() {
        let kinds = Vec::from_iter(BTreeSet::from_iter(others.iter().map(|place| place.kind.as_str()))).join(", ");
        let paths = BTreeSet::from_iter(others.iter().map(|place| (&place.kind, &place.path))).len();
        if others.iter().all(|place| place.path == first.path) {
            write!(f, " {DIM}(also in {kinds}){DIM:#}")?;
        } else {
            write!(f, " {DIM}(also at {} in {kinds}){DIM:#}", count(paths, "more path"))?;
        }
    }
    writeln!(f)
}
