//! Tells a mistyped `apiVersion` or `kind` from a real one that there is no CRD for.
//!
//! Real kinds and groups can be very close: `VMSingle` and `VLSingle`, `Route` and `Router`,
//! `ecs.aws.upbound.io` and `eks.aws.upbound.io`. So only the slips that make no new name count.

use std::collections::HashSet;

use crds_schema::{Crd, VersionPriority};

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
    let (start, written_rest, known_rest) = difference(&written_labels, &known_labels);
    match (written_rest, known_rest) {
        _ if letters(written) == letters(known) => true,
        ([written], [known]) if start == 0 => is_slip(written, known),
        ([written], [known]) => edit(written, known).is_some(),
        // Upbound has each group with and without an `m`.
        ([], [dropped]) => start > 0 && dropped.len() > 1,
        _ => false,
    }
}

/// Whether one key was missed, hit twice or hit too early. Another capital or digit makes another name, as does
/// another letter in a short word, and an `r` at the end.
fn is_slip(written: &str, known: &str) -> bool {
    let is_long = written.len().max(known.len()) >= 5;
    let adds_r = |longer: &str, shorter| longer.strip_suffix('r') == Some(shorter) && longer.ends_with("er");
    match edit(written, known) {
        Some(Edit::Swapped | Edit::Doubled) => written.len().max(known.len()) >= 4,
        Some(Edit::Letters { all_lower_case }) => {
            all_lower_case && is_long && !adds_r(written, known) && !adds_r(known, written)
        }
        None => false,
    }
}

/// One change to a name.
enum Edit {
    Swapped,
    Doubled,
    /// One was added, dropped or replaced.
    Letters {
        all_lower_case: bool,
    },
}

fn edit(written: &str, known: &str) -> Option<Edit> {
    let (start, written_rest, known_rest) = difference(written.as_bytes(), known.as_bytes());
    match (written_rest, known_rest) {
        ([a, b], [c, d]) if (a, b) == (d, c) => Some(Edit::Swapped),
        ([extra], []) | ([], [extra]) if known.as_bytes()[..start].last() == Some(extra) => Some(Edit::Doubled),
        ([] | [_], [] | [_]) => {
            Some(Edit::Letters { all_lower_case: written_rest.iter().chain(known_rest).all(u8::is_ascii_lowercase) })
        }
        _ => None,
    }
}

/// How much the two share at the start, and what is left of each without their shared start and end.
fn difference<'a, T: PartialEq>(left: &'a [T], right: &'a [T]) -> (usize, &'a [T], &'a [T]) {
    let start = left.iter().zip(right).take_while(|(a, b)| a == b).count();
    let (left, right) = (&left[start..], &right[start..]);
    let end = left.iter().rev().zip(right.iter().rev()).take_while(|(a, b)| a == b).count();
    (start, &left[..left.len() - end], &right[..right.len() - end])
}
