//! What changed between two sets of CustomResourceDefinitions, and what each change breaks.
//!
//! `rust` compares the generator's descriptions of the old and the new types. `kinds` and `schema` compare what the
//! server reads. `recorder` joins the two, so that a break of Rust code shows on the change that caused it.
//!
//! This is a part of `cargo crds`, and has no stable interface of its own.

mod change;
mod kinds;
mod paired;
mod recorder;
mod rust;
mod schema;
mod versions;
mod wording;

use crds_schema::Crd;

pub use change::{Breaks, Change, Location, Topic};

use crate::recorder::Recorder;

/// The changes between two sets of definitions.
#[derive(Debug)]
pub struct Diff {
    /// Every change once, with all the locations where it shows. Those that break the most come first.
    pub changes: Vec<(Change, Vec<Location>)>,
    /// How many distinct descriptions were edited.
    pub description_edits: usize,
}

impl Diff {
    /// Compares two sets, each with one definition of a kind.
    pub fn between(mut old: Vec<Crd>, mut new: Vec<Crd>) -> Self {
        for crds in [&mut old, &mut new] {
            crds.sort_by(|a, b| (a.group(), a.kind()).cmp(&(b.group(), b.kind())));
        }
        let mut recorder = Recorder::new(rust::breakages(&old, &new));
        kinds::compare(&mut recorder, &old, &new);
        recorder.finish()
    }

    /// What the changes break between them.
    pub fn breaks(&self) -> Breaks {
        let any = |breaks: fn(Breaks) -> bool| self.changes.iter().any(|(change, _)| breaks(change.breaks));
        Breaks::new(any(Breaks::rust), any(Breaks::stored))
    }
}
