//! Walks the paths that the old and the new types of one call both have.

use crds_codegen::{Container, PathType, RustApi, RustBody, RustKind, RustPath};

use super::{Breakage, Breakages};
use crate::paired::{Paired, paired};
use crate::{Location, Topic};

pub(super) struct CallComparison<'a> {
    pub old: &'a RustApi,
    pub new: &'a RustApi,
    /// A parent comes before its children.
    pub paths: Vec<KeptPath<'a>>,
    breakages: Breakages,
}

/// A path that has a struct in both, or an enum in both.
pub(super) struct KeptPath<'a> {
    pub old: &'a RustPath,
    pub new: &'a RustPath,
    pub parent: Option<usize>,
    kinds: (&'a RustKind, &'a RustKind),
    /// Whether it, or a path above it, has another name. The names below then follow.
    pub is_renamed: bool,
    /// Whether it, or a path above it, gained or lost a Patch type.
    pub has_other_patch: bool,
    /// Whether its type, or one in it, gained a field or a variant.
    pub has_grown: bool,
    /// Whether a break was found in its type. That then accounts for what follows from it higher up.
    pub is_broken: bool,
}

impl<'a> KeptPath<'a> {
    pub fn module(&self) -> Option<&'a str> {
        self.kinds.0.module.as_deref()
    }

    /// Its old and new type in the Resource, and then in the Patch if both sides have a name for that.
    pub fn types(&self) -> impl Iterator<Item = (&'a PathType, &'a PathType)> + use<'a> {
        let (old, new) = (self.old, self.new);
        let has_patch = old.patch.name.is_some() && new.patch.name.is_some();
        [(&old.resource, &new.resource)].into_iter().chain(has_patch.then_some((&old.patch, &new.patch)))
    }
}

impl<'a> CallComparison<'a> {
    pub fn run(old: &'a RustApi, new: &'a RustApi) -> Breakages {
        let mut comparison = Self { old, new, paths: Vec::new(), breakages: Breakages::new() };
        // A kind or a version that is gone is a change of its own.
        for pair in paired(&old.kinds, &new.kinds, |&kind| (&kind.group, &kind.kind, &kind.module)) {
            if let Paired::Kept(before, after) = pair {
                comparison.compare_kind(before, after);
            }
        }
        comparison.compare_sharing();
        comparison.breakages
    }

    fn compare_kind(&mut self, old: &'a RustKind, new: &'a RustKind) {
        let root = self.paths.len();
        self.paths.push(KeptPath {
            old: &self.old.paths[old.root],
            new: &self.new.paths[new.root],
            parent: None,
            kinds: (old, new),
            is_renamed: false,
            has_other_patch: false,
            has_grown: false,
            is_broken: false,
        });
        self.compare_path(root);
        if old.has_status_methods && !new.has_status_methods {
            self.report(root, Topic::Version, "the status methods are gone".into());
        }
    }

    /// Compares the types of a field of the path at `parent`.
    pub fn descend(&mut self, parent: usize, old: &'a RustPath, new: &'a RustPath, is_renamed: bool) {
        let above = &self.paths[parent];
        let is_renamed = is_renamed || above.is_renamed;
        let path =
            KeptPath { old, new, parent: Some(parent), is_renamed, has_grown: false, is_broken: false, ..*above };
        self.paths.push(path);
        self.compare_path(self.paths.len() - 1);
    }

    fn compare_path(&mut self, index: usize) {
        self.compare_names(index);
        let path = &self.paths[index];
        match (body(self.old, &path.old.resource), body(self.new, &path.new.resource)) {
            (Some(RustBody::Enum(old)), Some(RustBody::Enum(new))) => self.compare_variants(index, old, new),
            _ => self.compare_structs(index),
        }
    }

    fn compare_names(&mut self, index: usize) {
        let KeptPath { old, new, is_renamed, has_other_patch, .. } = self.paths[index];
        if let (Some(before), Some(after), false) = (&old.resource.name, &new.resource.name, is_renamed)
            && before != after
        {
            self.report(index, Topic::Name, format!("type `{before}` is now `{after}`"));
            self.paths[index].is_renamed = true;
        }
        let summary = match (&old.patch.name, &new.patch.name) {
            _ if has_other_patch => return,
            (Some(before), None) => format!("type `{before}` is gone"),
            (None, Some(after)) if new.patch.shape != new.resource.shape => format!("the Patch now holds `{after}`"),
            _ => return,
        };
        self.report(index, Topic::Merge, summary);
        self.paths[index].has_other_patch = true;
    }

    /// Records a break of the path's own type.
    pub fn report(&mut self, index: usize, topic: Topic, summary: String) {
        let (field, location) = self.locations(index);
        self.insert(index, topic, field, Breakage { summary, subject: String::new(), location });
    }

    /// Records a break of the path's field with this key.
    pub fn report_field(&mut self, index: usize, key: &str, topic: Topic, summary: String) {
        let location = self.locations(index).1.field(key);
        self.insert(index, topic, location.clone(), Breakage { summary, subject: key.into(), location });
    }

    fn insert(&mut self, index: usize, topic: Topic, field: Location, breakage: Breakage) {
        self.breakages.entry((field, topic)).or_default().push(breakage);
        self.mark_upwards(index, |path| &mut path.is_broken);
    }

    /// Sets a flag on the path and on those above it.
    pub fn mark_upwards(&mut self, index: usize, flag: for<'p> fn(&'p mut KeptPath<'a>) -> &'p mut bool) {
        let mut next = Some(index);
        while let Some(index) = next.filter(|&index| !std::mem::replace(flag(&mut self.paths[index]), true)) {
            next = self.paths[index].parent;
        }
    }

    /// The location of the path's field, and that of the type inside its lists and maps.
    fn locations(&self, index: usize) -> (Location, Location) {
        let KeptPath { old, parent, kinds: (before, after), .. } = self.paths[index];
        let field = match parent {
            Some(parent) => self.locations(parent).1.field(&old.key),
            None => Location::of_kind(&after.group, &after.kind).versions(&before.version, &after.version),
        };
        let inside = old.containers.iter().fold(field.clone(), |location, container| match container {
            Container::List => location.items(),
            Container::Map => location.values(),
            Container::Nullable => location,
        });
        (field, inside)
    }
}

pub(super) fn body<'a>(api: &'a RustApi, ty: &PathType) -> Option<&'a RustBody> {
    ty.shape.map(|shape| &api.types[&shape].body)
}
