//! Changes to kinds and versions.

use crds_schema::{Crd, Version, VersionPriority};

use super::change::{Breaks, Change, Place, Topic};
use super::{Diff, Pair, paired, schema};

pub fn compare(diff: &mut Diff, old: &[Crd], new: &[Crd]) {
    for pair in paired(old, new, |crd| (crd.kind(), crd.group())) {
        match pair {
            Pair::Removed(crd) => {
                diff.record(Topic::Kind.change(Breaks::Both, "kind removed"), &crd.name(), &place(crd))
            }
            Pair::Added(crd) => {
                let versions: Vec<_> = crd.versions().iter().map(|version| version.name).collect();
                let change = Topic::Kind.change(Breaks::Nothing, format!("new kind ({})", versions.join(", ")));
                diff.record(change, &crd.name(), &place(crd));
            }
            Pair::Kept(old, new) => {
                for change in kind_changes(old, new) {
                    diff.record(change, "", &place(new));
                }
                compare_versions(diff, old, new);
            }
        }
    }
}

fn place(crd: &Crd) -> Place {
    Place { group: crd.group().into(), kind: crd.kind().into(), ..Place::default() }
}

fn kind_changes(old: &Crd, new: &Crd) -> Vec<Change> {
    type Fact = fn(&Crd) -> String;
    let facts: [(&str, Topic, Breaks, Fact); 5] = [
        ("scope", Topic::Kind, Breaks::Both, |crd| if crd.is_namespaced() { "Namespaced" } else { "Cluster" }.into()),
        ("plural", Topic::Kind, Breaks::Stored, |crd| crd.plural().into()),
        ("list kind", Topic::Kind, Breaks::Nothing, Crd::list_kind),
        // This is the version that a macro call with no `version` gives.
        ("preferred version", Topic::Version, Breaks::Nothing, |crd| crd.preferred_version().name.into()),
        ("storage version", Topic::Version, Breaks::Nothing, |crd| {
            crd.versions().iter().find(|version| version.storage).map_or("none", |version| version.name).into()
        }),
    ];
    let changed = |(label, topic, breaks, fact): (&str, Topic, Breaks, Fact)| {
        let (old, new) = (fact(old), fact(new));
        (old != new).then(|| topic.change(breaks, format!("{label} {old} -> {new}")))
    };
    facts.into_iter().filter_map(changed).collect()
}

fn compare_versions(diff: &mut Diff, old: &Crd, new: &Crd) {
    let at = |version: &str| Place { version: version.into(), ..place(new) };
    for pair in paired(old.versions(), new.versions(), |version| VersionPriority::of(version.name)) {
        match pair {
            Pair::Removed(version) => {
                diff.record(Topic::Version.change(Breaks::Both, "version removed"), version.name, &at(version.name));
            }
            Pair::Added(version) => {
                let summary = if version.served { "new version" } else { "new version, not served" };
                diff.record(Topic::Version.change(Breaks::Nothing, summary), version.name, &at(version.name));
            }
            Pair::Kept(before, after) => {
                for change in version_changes(before, after) {
                    diff.record(change, after.name, &at(after.name));
                }
                schema::compare(diff, &before.schema(), &after.schema(), "", &at(after.name));
            }
        }
    }
    // Most users have only the preferred version's types, so for them this is the upgrade.
    let (before, after) = (old.preferred_version(), new.preferred_version());
    if before.name != after.name {
        schema::compare(diff, &before.schema(), &after.schema(), "", &at(&format!("{}->{}", before.name, after.name)));
    }
}

fn version_changes(old: Version, new: Version) -> impl Iterator<Item = Change> {
    let flags = [
        (old.served, new.served, (Breaks::Nothing, "now served"), (Breaks::Rust, "no longer served")),
        (
            old.deprecated,
            new.deprecated,
            (Breaks::Nothing, "now deprecated"),
            (Breaks::Nothing, "no longer deprecated"),
        ),
        (
            old.has_status_subresource(),
            new.has_status_subresource(),
            (Breaks::Rust, "status is now a subresource, so ordinary writes drop it"),
            (Breaks::Rust, "status is no longer a subresource"),
        ),
    ];
    flags.into_iter().filter(|(old, new, ..)| old != new).map(|(_, is_on, on, off)| {
        let (breaks, summary) = if is_on { on } else { off };
        Topic::Version.change(breaks, summary)
    })
}
