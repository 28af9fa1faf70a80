//! How the releases of Kubernetes differ, and how one verdict covers them all.
//!
//! A check asks about a [`Change`] only where the answer decides its outcome. So a pass that asked about none holds
//! for every release, and most objects need only that one.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering};

use crate::KubeVersion;
use crate::violation::{Violation, Violations};

/// Something that a release does and the one before it doesn't.
#[derive(Clone, Copy)]
pub(crate) enum Change {
    /// The formats `k8s-short-name` and `k8s-long-name` are checked.
    NameFormats,
    /// A new CRD may use `sort`, `sortBy`, `distinct`, `flatten`, `slice`, `reverse` and `lists.range`.
    NewerListFunctions,
    /// A number must fit its type and format exactly. If one of its bounds doesn't, every number is refused.
    NumberRanges,
    /// The format of a boolean, a list or an object is dropped, and so no longer lets a string pass for one.
    FormatsFollowTypes,
    /// The host of an HTTP or HTTPS URL has at most one colon outside brackets.
    OneColonInHosts,
    /// A MAC address needs no separators.
    BareMacAddresses,
    /// A set or a keyed list is unequal to a list that repeats one of its items.
    RepeatsAreUnequal,
    /// Sets and sums of lists keep their items' types. Before, they hold a mix of JSON and Go's values.
    TypedListItems,
    /// `add` and `sub` leave their receiver as it is, however large or fine a quantity it is.
    ImmutableQuantities,
    /// `or` and `orValue` fail on what is no optional.
    StrictFallbacks,
    /// `duration(int)` doesn't compile. Before, it fails when it runs.
    NoDurationOfInt,
    /// A field's name may stand in backticks.
    QuotedFields,
    /// Estimates take `metadata.name` and `metadata.generateName` to have at most 253 characters.
    BoundedNames,
}

impl Change {
    fn since(self) -> KubeVersion {
        use Change::*;
        match self {
            NameFormats | NewerListFunctions => KubeVersion::V1_35,
            NumberRanges | FormatsFollowTypes | OneColonInHosts | BareMacAddresses => KubeVersion::V1_36,
            RepeatsAreUnequal | TypedListItems | ImmutableQuantities | StrictFallbacks => KubeVersion::V1_37,
            NoDurationOfInt | QuotedFields | BoundedNames => KubeVersion::V1_37,
        }
    }
}

/// The release that one pass stands for. Its clones note their questions in the same place.
#[derive(Clone)]
pub(crate) struct Release {
    version: KubeVersion,
    /// The minor number of the first later release that would answer a question differently.
    next_to_differ: Arc<AtomicU8>,
}

impl Release {
    fn new(version: KubeVersion) -> Self {
        Self { version, next_to_differ: Arc::new(u8::MAX.into()) }
    }

    pub fn has(&self, change: Change) -> bool {
        let is_later = change.since() > self.version;
        if is_later {
            self.next_to_differ.fetch_min(change.since() as u8, Ordering::Relaxed);
        }
        !is_later
    }

    fn stands_for(&self, version: KubeVersion) -> bool {
        (version as u8) < self.next_to_differ.load(Ordering::Relaxed)
    }
}

/// For work that all releases do alike.
impl Default for Release {
    fn default() -> Self {
        Self::new(KubeVersion::ALL[0])
    }
}

/// What any release finds. A violation that only some of them find says which.
pub(crate) fn verdict_of_all(mut pass: impl FnMut(&Release) -> Vec<Violation>) -> Result<(), Violations> {
    let (mut all, mut places, mut unjudged) = (Vec::<Violation>::new(), HashMap::new(), KubeVersion::ALL);
    while let Some(&oldest) = unjudged.first() {
        let release = Release::new(oldest);
        let found = pass(&release);
        let judged;
        (judged, unjudged) = unjudged.split_at(unjudged.partition_point(|version| release.stands_for(*version)));
        if judged == KubeVersion::ALL {
            return Violations::verdict(found);
        }
        for violation in found {
            let place = *places.entry(violation.clone()).or_insert(all.len());
            if place == all.len() {
                all.push(Violation { refused_by: Vec::new(), ..violation });
            }
            if !all[place].refused_by.contains(&oldest) {
                all[place].refused_by.extend(judged);
            }
        }
    }
    for violation in all.iter_mut().filter(|violation| violation.refused_by != KubeVersion::ALL) {
        violation.message += &format!(" (on Kubernetes {})", KubeVersion::listed(&violation.refused_by));
    }
    Violations::verdict(all)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn passes(questions: &[Change]) -> Vec<KubeVersion> {
        let mut versions = Vec::new();
        let verdict = verdict_of_all(|release| {
            versions.push(release.version);
            questions.iter().for_each(|change| _ = release.clone().has(*change));
            Vec::new()
        });
        assert_eq!(verdict, Ok(()));
        versions
    }

    #[test]
    fn there_is_a_pass_only_for_each_release_that_could_differ() {
        use KubeVersion::{V1_34, V1_35, V1_36, V1_37};
        assert_eq!(passes(&[]), [V1_34]);
        assert_eq!(passes(&[Change::NumberRanges, Change::OneColonInHosts]), [V1_34, V1_36]);
        assert_eq!(passes(&[Change::QuotedFields, Change::NameFormats]), [V1_34, V1_35, V1_37]);
    }
}
