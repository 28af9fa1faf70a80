//! Changes to whole kinds, and to their settings.

use crds_schema::{Conversion, Crd};

use crate::paired::{Paired, paired};
use crate::recorder::Recorder;
use crate::wording::{comma_separated, edit};
use crate::{Breaks, Change, Location, Topic, versions};

pub(crate) fn compare(recorder: &mut Recorder, old: &[Crd], new: &[Crd]) {
    for pair in paired(old, new, |crd| (crd.kind(), crd.group())) {
        match pair {
            Paired::Removed(crd) => {
                recorder.record(Topic::Kind.change(Breaks::Both, "kind removed"), &crd.name(), &Location::of(crd));
            }
            Paired::Added(crd) => {
                let versions = comma_separated(crd.versions().iter().map(|version| version.name));
                let change = Topic::Kind.change(Breaks::Nothing, format!("new kind ({versions})"));
                recorder.record(change, &crd.name(), &Location::of(crd));
            }
            Paired::Kept(old, new) => {
                for change in setting_changes(old, new).chain(conversion_change(old, new)) {
                    recorder.record(change, "", &Location::of(new));
                }
                versions::compare(recorder, old, new);
            }
        }
    }
}

fn setting_changes(old: &Crd, new: &Crd) -> impl Iterator<Item = Change> {
    type Read = fn(&Crd) -> Option<String>;
    let stops_keeping = Breaks::stored_if(old.preserves_unknown_fields());
    let settings: [(&str, Topic, Breaks, Read); 9] = [
        // Every object is then at another URL, for code and for the server.
        ("scope", Topic::Kind, Breaks::Both, |crd| {
            Some(if crd.is_namespaced() { "Namespaced" } else { "Cluster" }.into())
        }),
        ("plural", Topic::Kind, Breaks::Stored, |crd| Some(crd.plural().into())),
        ("singular", Topic::Kind, Breaks::Nothing, |crd| Some(crd.singular())),
        ("list kind", Topic::Kind, Breaks::Nothing, |crd| Some(crd.list_kind())),
        ("short names", Topic::Kind, Breaks::Nothing, |crd| sorted(crd.short_names())),
        ("categories", Topic::Kind, Breaks::Nothing, |crd| sorted(crd.categories())),
        ("preserveUnknownFields", Topic::Kind, stops_keeping, |crd| {
            crd.preserves_unknown_fields().then(|| "true".into())
        }),
        // This is the version that a macro call with no `version` gives.
        ("preferred version", Topic::Version, Breaks::Nothing, |crd| Some(crd.preferred_version().name.into())),
        ("storage version", Topic::Version, Breaks::Nothing, |crd| {
            crd.versions().iter().find(|version| version.storage).map(|version| version.name.into())
        }),
    ];
    let changed = move |(setting, topic, breaks, read): (&str, Topic, Breaks, Read)| {
        edit(setting, read(old), read(new)).map(|summary| topic.change(breaks, summary))
    };
    settings.into_iter().filter_map(changed)
}

fn sorted(mut names: Vec<&str>) -> Option<String> {
    names.sort_unstable();
    names.dedup();
    (!names.is_empty()).then(|| comma_separated(names))
}

fn conversion_change(old: &Crd, new: &Crd) -> Option<Change> {
    let (breaks, summary) = match (old.conversion(), new.conversion()) {
        (old, new) if old == new => return None,
        // An object that is stored as another version is then read as it stands, and pruned.
        (_, Conversion::None) => (Breaks::stored_if(old.versions().len() > 1), "conversion Webhook -> None"),
        (Conversion::None, _) => (Breaks::Nothing, "conversion None -> Webhook"),
        // The settings are not quoted, since a URL may hold a secret.
        _ => (Breaks::Nothing, "conversion webhook's address, certificates or review versions changed"),
    };
    Some(Topic::Kind.change(breaks, summary))
}
