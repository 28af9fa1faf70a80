//! Breaks of Rust code, from the generator's own descriptions of the old and the new types.
//!
//! Names and sharing depend on what else a macro call holds. So this compares the calls that people make: one for
//! each kind, one for each group and one for everything, each with no options and with `versions = all`.

mod members;
mod paths;
mod sharing;

use std::collections::{BTreeMap, BTreeSet};

use crds_codegen::{Options, Versions, describe};
use crds_schema::Crd;

use self::paths::CallComparison;
use crate::paired::{Paired, paired};
use crate::{Location, Topic};

/// One way in which a program for the old types fails with the new ones.
pub(crate) struct Breakage {
    pub summary: String,
    pub subject: String,
    pub location: Location,
}

/// By the field, version or kind where a change of that topic would explain them.
pub(crate) type Breakages = BTreeMap<(Location, Topic), Vec<Breakage>>;

/// Both sets are sorted by group and kind.
pub(crate) fn breakages(old: &[Crd], new: &[Crd]) -> Breakages {
    let mut all = Breakages::new();
    for (old, new) in calls(old, new).into_iter().filter(|(old, new)| old != new) {
        let names = BTreeSet::from_iter(old.iter().chain(new).flat_map(Crd::versions).map(|version| version.name));
        for versions in [Versions::Preferred].into_iter().chain((names.len() > 1).then_some(Versions::All)) {
            // The smallest call comes first, and its words hold for the most programs.
            for (key, breakages) in compare_call(old, new, &Options { versions, ..Options::default() }) {
                all.entry(key).or_insert(breakages);
            }
        }
    }
    all
}

/// The old and the new definitions of each call.
fn calls<'a>(old: &'a [Crd], new: &'a [Crd]) -> Vec<(&'a [Crd], &'a [Crd])> {
    let runs = |key: fn(&Crd) -> (&str, &str)| {
        let [old, new] = [old, new].map(|crds| crds.chunk_by(move |a, b| key(a) == key(b)));
        paired(old, new, move |&run| key(&run[0])).filter_map(|pair| match pair {
            Paired::Kept(old, new) => Some((old, new)),
            Paired::Removed(_) | Paired::Added(_) => None,
        })
    };
    let kinds = runs(|crd| (crd.group(), crd.kind()));
    let is_smaller = |(before, after): &(&[Crd], &[Crd])| before.len() < old.len() || after.len() < new.len();
    let groups = runs(|crd| (crd.group(), "")).filter(is_smaller);
    kinds.chain(groups.chain([(old, new)]).filter(|(old, new)| old.len() > 1 || new.len() > 1)).collect()
}

fn compare_call(old: &[Crd], new: &[Crd], options: &Options) -> Breakages {
    // No program makes a call that the macro refuses.
    let Ok(old_api) = describe(old, options) else { return Breakages::new() };
    let (mut breakages, refusal) = match describe(new, options) {
        Ok(new_api) => {
            // A program that was past a limit already uses `replace`.
            let refusal = new_api.past_limit.clone().filter(|_| old_api.past_limit.is_none());
            (CallComparison::run(&old_api, &new_api), refusal)
        }
        Err(refusal) => (Breakages::new(), Some(refusal)),
    };
    if let Some(refusal) = refusal {
        let location = Location::of(&new[refusal.crds.last().copied().unwrap_or(0)]);
        let summary = format!("the macro now fails: {refusal}");
        breakages.insert((location.clone(), Topic::Kind), vec![Breakage { summary, subject: String::new(), location }]);
    }
    breakages
}
