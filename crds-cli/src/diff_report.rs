//! A diff as text for people, and as JSON for programs.

use std::collections::BTreeSet;
use std::fmt;

use crds_diff::{Breaks, Change, Diff, Location};
use serde_json::{Value, json};

use crate::terminal::{BOLD, DIM, GREEN, RED, count, printable};

pub struct DiffReport<'a>(pub &'a Diff);

impl DiffReport<'_> {
    pub fn to_json(&self) -> Value {
        let entry = |(change, locations): &(Change, Vec<Location>)| {
            json!({
                "topic": change.topic.as_str(),
                "summary": change.summary,
                "breaks_rust": change.breaks.rust(),
                "breaks_stored_objects": change.breaks.stored(),
                "places": Vec::from_iter(locations.iter().map(location_json)),
            })
        };
        json!({
            "breaking": self.0.breaks().anything(),
            "changes": Vec::from_iter(self.0.changes.iter().map(entry)),
            "description_edits": self.0.description_edits,
        })
    }
}

fn location_json(Location { group, kind, version, path }: &Location) -> Value {
    let parts = [("group", group), ("kind", kind), ("version", version), ("path", path)];
    parts.into_iter().filter(|(_, part)| !part.is_empty()).map(|(name, part)| (name, part.as_str())).collect()
}

impl fmt::Display for DiffReport<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Diff { changes, description_edits } = self.0;
        for section in changes.chunk_by(|(first, _), (next, _)| first.breaks == next.breaks) {
            let (style, heading) = match section[0].0.breaks {
                Breaks::Both => (RED, "Breaks Rust code and stored objects"),
                Breaks::Rust => (RED, "Breaks Rust code"),
                Breaks::Stored => (RED, "May break stored objects"),
                Breaks::Nothing => (GREEN, "Compatible"),
            };
            writeln!(f, "{style}{heading}{style:#}")?;
            section.iter().try_for_each(|(change, locations)| write_entry(f, change, locations))?;
            writeln!(f)?;
        }
        let breaking = changes.iter().filter(|(change, _)| change.breaks.anything()).count();
        let edits = count(*description_edits, "description");
        writeln!(f, "{}, {breaking} breaking; {edits} edited.", count(changes.len(), "change"))
    }
}

/// One line: the first location in full, the change, and a summary of the other locations.
fn write_entry(f: &mut fmt::Formatter<'_>, change: &Change, locations: &[Location]) -> fmt::Result {
    let first = &locations[0];
    let (same, others): (Vec<_>, Vec<_>) = locations.iter().partition(|location| {
        (&location.group, &location.kind, &location.path) == (&first.group, &first.kind, &first.path)
    });
    let versions = same.iter().map(|location| location.version.as_str()).collect::<Vec<_>>().join(",");
    let location: String =
        [&versions, &first.path].iter().filter(|part| !part.is_empty()).map(|part| format!(" {part}")).collect();
    write!(f, "  {BOLD}{}{BOLD:#}{}: {}", first.kind, printable(location), printable(&change.summary))?;
    if !others.is_empty() {
        let kinds =
            Vec::from_iter(BTreeSet::from_iter(others.iter().map(|location| location.kind.as_str()))).join(", ");
        let paths = BTreeSet::from_iter(others.iter().map(|location| (&location.kind, &location.path))).len();
        if others.iter().all(|location| location.path == first.path) {
            write!(f, " {DIM}(also in {kinds}){DIM:#}")?;
        } else {
            write!(f, " {DIM}(also at {} in {kinds}){DIM:#}", count(paths, "more path"))?;
        }
    }
    writeln!(f)
}
