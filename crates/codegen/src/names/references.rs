//! The names that an OpenAPI document gives its types, such as `PodSpec` for `io.k8s.api.core.v1.PodSpec`.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::Range;

use super::{Names, words};
use crate::sites::{Leaf, SiteId, Sites};

/// The Rust name for each named type of one module.
pub(super) struct References<'a>(BTreeMap<&'a str, String>);

impl<'a> References<'a> {
    /// Where packages share a name, Kubernetes' core keeps it and the others add their own:
    /// `DiscoveryEndpointPort`. One that is still taken is left to the paths.
    pub fn choose(sites: &Sites<'a>, module: Range<SiteId>, taken: &mut HashSet<String>) -> Self {
        let mut by_name = BTreeMap::<_, BTreeSet<_>>::new();
        for reference in module.filter_map(|id| sites[id].reference) {
            by_name.entry(segment(reference, 0)).or_default().insert(reference);
        }
        let mut names = BTreeMap::new();
        for (name, references) in by_name {
            for &reference in &references {
                let package = segment(reference, 2);
                let name = if references.len() == 1 || package == "Core" { name.clone() } else { package + &name };
                let patch = format!("{name}Patch");
                if !taken.contains(&name) && !taken.contains(&patch) {
                    taken.extend([name.clone(), patch]);
                    names.insert(reference, name);
                }
            }
        }
        Self(names)
    }

    pub fn name_of(&self, sites: &Sites<'a>, id: SiteId) -> Option<&str> {
        self.0.get(sites[id].reference?).map(String::as_str)
    }

    /// Gives each name to one site of its type, whose path names become aliases. A site whose path spells the name
    /// has it already, and otherwise the first that has a Patch gets it.
    pub fn bestow(&self, sites: &Sites<'a>, module: Range<SiteId>, names: &mut Names) {
        let mut bearers = BTreeMap::new();
        for id in module.filter(|&id| matches!(sites[id].leaf, Leaf::Struct(_)) && !names[id].is_dropped) {
            let Some(name) = self.name_of(sites, id) else { continue };
            let rank = (names[id].ty != name, !sites[id].is_patchable, id);
            bearers.entry(name).and_modify(|best| *best = rank.min(*best)).or_insert(rank);
        }
        for (name, (has_another_name, _, id)) in bearers {
            let site = &mut names.0[id];
            site.is_renamed = true;
            if has_another_name {
                let patch = if sites[id].is_patchable { format!("{name}Patch") } else { String::new() };
                site.by_path =
                    Some([std::mem::replace(&mut site.ty, name.to_owned()), std::mem::replace(&mut site.patch, patch)]);
            }
        }
    }
}

/// One of the dotted parts of a reference, counted from its end, as a type's name.
fn segment(reference: &str, from_end: usize) -> String {
    let part = reference.rsplit('.').nth(from_end).unwrap_or_default();
    let is_name = part.starts_with(|c: char| c.is_ascii_uppercase()) && part.bytes().all(|b| b.is_ascii_alphanumeric());
    if is_name { part.to_owned() } else { words::pascal_case(&words::snake_case(part)) }
}
