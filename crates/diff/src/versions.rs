//! Changes to the versions of one kind, and to their settings.

use crds_schema::{Crd, PrinterColumn, Scale, Version, VersionPriority};

use crate::paired::{Paired, lost_and_gained, paired};
use crate::recorder::Recorder;
use crate::wording::{comma_separated, edit, quoted};
use crate::{Breaks, Change, Location, Topic, schema};

pub(crate) fn compare(recorder: &mut Recorder, old: &Crd, new: &Crd) {
    let at = |before: Version, after: Version| Location::of(new).versions(before.name, after.name);
    for pair in paired(old.versions(), new.versions(), |version| (VersionPriority::of(version.name), version.name)) {
        match pair {
            Paired::Removed(version) => {
                let change = Topic::Version.change(Breaks::Both, "version removed");
                recorder.record(change, version.name, &at(version, version));
            }
            Paired::Added(version) => {
                let summary = if version.served { "new version" } else { "new version, not served" };
                recorder.record(Topic::Version.change(Breaks::Nothing, summary), version.name, &at(version, version));
            }
            Paired::Kept(before, after) => {
                let location = at(before, after);
                let status = status_change(before, after).map(|change| recorder.explain(change, &location));
                for change in setting_changes(before, after).chain(status) {
                    recorder.record(change, after.name, &location);
                }
                for (old, new) in before.printer_columns().iter().zip(after.printer_columns()) {
                    if old.name == new.name {
                        recorder.record_description(old.description, new.description);
                    }
                }
                schema::compare(recorder, (old, before), (new, after), &location);
            }
        }
    }
    // Most users have only the preferred version's types, so for them this is the upgrade.
    let (before, after) = (old.preferred_version(), new.preferred_version());
    if before.name != after.name {
        schema::compare(recorder, (old, before), (new, after), &at(before, after));
    }
}

/// Where an endpoint or a selector goes away, code still compiles but its requests fail.
fn setting_changes(old: Version, new: Version) -> impl Iterator<Item = Change> {
    let served = match (old.served, new.served) {
        (false, true) => Some((Breaks::Nothing, "now served".into())),
        (true, false) => Some((Breaks::Rust, "no longer served".into())),
        _ => None,
    };
    let deprecation = match (old.deprecated, new.deprecated) {
        (false, true) => Some("now deprecated".into()),
        (true, false) => Some("no longer deprecated".into()),
        (true, true) => edit("deprecation warning", old.deprecation_warning(), new.deprecation_warning()),
        (false, false) => None,
    };
    let (lost, gained) = lost_and_gained(old.selectable_fields(), new.selectable_fields(), |&path| path);
    let selectable = |breaks, label: &str, paths: Vec<&str>| {
        (!paths.is_empty()).then(|| (breaks, format!("{label} selectable: {}", comma_separated(paths))))
    };
    let changes = [
        served,
        deprecation.map(|summary| (Breaks::Nothing, summary)),
        scale_change(old.scale(), new.scale()),
        selectable(Breaks::Rust, "no longer", lost),
        selectable(Breaks::Nothing, "now", gained),
        column_change(&old.printer_columns(), &new.printer_columns()).map(|summary| (Breaks::Nothing, summary)),
    ];
    changes.into_iter().flatten().map(|(breaks, summary)| Topic::Version.change(breaks, summary))
}

fn status_change(old: Version, new: Version) -> Option<Change> {
    let (breaks, summary) = match (old.has_status_subresource(), new.has_status_subresource()) {
        (false, true) => {
            // A create then has no status, whatever was sent.
            let root = new.schema();
            let is_needed = root.required().contains(&"status") || schema::looks_at(&root, "status", true);
            (Breaks::new(true, is_needed), "status is now a subresource, so ordinary writes drop it")
        }
        (true, false) => (Breaks::Nothing, "status is no longer a subresource"),
        _ => return None,
    };
    Some(Topic::Version.change(breaks, summary))
}

/// The server checks the values at the subresource's paths, so a new path may refuse an object.
fn scale_change(old: Option<Scale>, new: Option<Scale>) -> Option<(Breaks, String)> {
    let paths = |scale| format!("({})", comma_separated(scale_paths(scale)));
    let breaks = if new.is_some() { Breaks::Stored } else { Breaks::Rust };
    Some((breaks, edit("scale subresource", old.map(paths), new.map(paths))?))
}

pub(crate) fn scale_paths(scale: Scale<'_>) -> impl Iterator<Item = &str> {
    [scale.spec_replicas, scale.status_replicas].into_iter().chain(scale.label_selector)
}

fn column_change(old: &[PrinterColumn], new: &[PrinterColumn]) -> Option<String> {
    fn shown<'a>(column: &PrinterColumn<'a>) -> PrinterColumn<'a> {
        PrinterColumn { description: "", ..*column }
    }

    if old.iter().map(shown).eq(new.iter().map(shown)) {
        return None;
    }
    let (mut removed, mut added, mut changed) = (Vec::new(), Vec::new(), Vec::new());
    for pair in paired(old, new, |column| column.name) {
        match pair {
            Paired::Removed(column) => removed.push(column.name),
            Paired::Added(column) => added.push(column.name),
            Paired::Kept(old, new) => changed.extend((shown(old) != shown(new)).then_some(new.name)),
        }
    }
    let parts = [(added, "added"), (removed, "removed"), (changed, "changed")].into_iter();
    let parts = parts.filter(|(names, _)| !names.is_empty()).map(|(names, what)| format!("{} {what}", quoted(names)));
    let parts = Vec::from_iter(parts).join("; ");
    Some(format!("printer columns {}", if parts.is_empty() { "reordered" } else { &parts }))
}
