//! Tells a mistyped `apiVersion` or `kind` from a real one that there is no CRD for.
//!
//! Real kinds and groups can be very close: `VMSingle` and `VLSingle`, `Route` and `Router`,
//! `ecs.aws.upbound.io` and `eks.aws.upbound.io`. So only the slips that make no new name count.

use std::collections::HashSet;

use crds_schema::{Crd, VersionPriority, slips};

use super::kinds::split;

pub struct KnownKinds {
    /// Those that there is a CRD for.
    checked: Vec<KnownKind>,
    /// Groups and kinds that exist, with or without a CRD at hand.
    real: HashSet<(String, String)>,
}

struct KnownKind {
    group: String,
    api_version: String,
    kind: String,
    plural: String,
}

impl KnownKinds {
    pub fn new<'a>(crds: impl Iterator<Item = &'a Crd>, real: impl Iterator<Item = (&'a str, &'a str)>) -> Self {
        let known = |group: &str, api_version: &str, kind: &str, plural: &str| KnownKind {
            group: group.into(),
            api_version: api_version.into(),
            kind: kind.into(),
            plural: plural.into(),
        };
        let mut checked =
            vec![known(split(crds_schema::V1).0, crds_schema::V1, crds_schema::KIND, "customresourcedefinitions")];
        checked.extend(
            crds.map(|crd| known(crd.group(), &crd.preferred_version().api_version(), crd.kind(), crd.plural())),
        );
        Self { checked, real: real.map(|(group, kind)| (group.to_owned(), kind.to_owned())).collect() }
    }

    /// The field at fault and what is wrong with it, for an object that there is no CRD for.
    pub fn mistake(&self, api_version: &str, kind: &str) -> Option<(&'static str, String)> {
        let (group, version) = split(api_version);
        let is_malformed = version.is_empty() || version.contains('/');
        let is_real = self.real.contains(&(group.to_owned(), kind.to_owned()));
        if is_real && !is_malformed && (!group.is_empty() || version == "v1") {
            return None;
        }
        let is_near_kind = |known: &&KnownKind| {
            [&known.kind, &known.plural].iter().any(|name| letters(name) == letters(kind)) || is_slip(kind, &known.kind)
        };
        if let Some(meant) = self.checked.iter().filter(|known| known.group == group).find(is_near_kind) {
            return Some(("kind", format!("did you mean {:?}?", meant.kind)));
        }
        let lacks_version = group.is_empty() && matches!(VersionPriority::of(version), VersionPriority::Other(_));
        let group = if lacks_version { version } else { group };
        let in_near_group = self.checked.iter().filter(is_near_kind).find(|known| is_near_group(group, &known.group));
        // Only built-in kinds have a group without a dot, and this is none of them.
        let is_impossible = lacks_version || is_malformed || !group.contains('.');
        let same_kind = || self.checked.iter().find(|known| known.kind == kind && is_impossible);
        match in_near_group.or_else(same_kind) {
            Some(meant) => Some(("apiVersion", format!("did you mean {:?}?", meant.api_version))),
            None if lacks_version || is_malformed => Some(("apiVersion", "must be GROUP/VERSION".to_owned())),
            None => [("apiVersion", api_version), ("kind", kind)]
                .into_iter()
                .find(|(_, name)| !name.chars().all(|next| next.is_ascii_alphanumeric() || "-./".contains(next)))
                .map(|(field, _)| (field, "has a character that no such name can have".to_owned())),
        }
    }
}

/// Without case and punctuation.
fn letters(name: &str) -> String {
    name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

/// The first label names a service or a part of a project, and has many real neighbours. The others don't.
fn is_near_group(written: &str, known: &str) -> bool {
    let [written_labels, known_labels] = [written, known].map(|group| group.split('.').collect::<Vec<_>>());
    let start = written_labels.iter().zip(&known_labels).take_while(|(written, known)| written == known).count();
    match (&written_labels[start..], &known_labels[start..]) {
        _ if letters(written) == letters(known) => true,
        ([written, rest @ ..], [known, known_rest @ ..]) if rest == known_rest => {
            if start == 0 {
                is_slip(written, known)
            } else {
                slips(written, known) == 1
            }
        }
        // Upbound has each group with and without an `m`.
        (rest, [dropped, known_rest @ ..]) => rest == known_rest && start > 0 && dropped.len() > 1,
        _ => false,
    }
}

/// Whether one key was missed, hit twice or hit too early. Another capital or digit makes another name, as does
/// another letter in a short word, and an `r` at the end.
fn is_slip(written: &str, known: &str) -> bool {
    let is_same_after = |change: fn(&mut Vec<u8>)| {
        let mut names = [written, known].map(|name| name.as_bytes().to_vec());
        names.iter_mut().for_each(change);
        names[0] == names[1]
    };
    let is_swapped_or_doubled = is_same_after(|name| name.sort_unstable()) || is_same_after(Vec::dedup);
    let is_lower_case = is_same_after(|name| name.retain(|byte| !byte.is_ascii_lowercase()));
    let adds_r = |longer: &str, shorter| longer.strip_suffix('r') == Some(shorter) && longer.ends_with("er");
    let is_other_letter = is_lower_case && !adds_r(written, known) && !adds_r(known, written);
    let length = written.len().max(known.len());
    slips(written, known) == 1 && ((is_swapped_or_doubled && length >= 4) || (is_other_letter && length >= 5))
}
