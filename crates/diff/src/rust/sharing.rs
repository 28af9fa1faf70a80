//! Which paths have the same type.
//!
//! Where a type splits, code that passes one path's value as another's stops compiling. Where two types become one,
//! their impls conflict.

use std::collections::BTreeMap;

use crds_codegen::{RustApi, ShapeId};

use super::paths::CallComparison;
use crate::Topic;

/// The type of one kept path, in the Resource or in the Patch.
struct TypeUse<'a> {
    path: usize,
    name: &'a str,
    is_patch: bool,
    /// Its shape on the other side.
    counterpart: ShapeId,
}

impl<'a> CallComparison<'a> {
    pub(super) fn compare_sharing(&mut self) {
        let (mut by_old, mut by_new) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::<_, Vec<_>>::new());
        for (path, kept) in self.paths.iter().enumerate() {
            for (role, (old, new)) in kept.types().enumerate() {
                if let (Some(name), Some(before), Some(after)) = (&old.name, old.shape, new.shape) {
                    let type_use = |counterpart| TypeUse { path, name, is_patch: role > 0, counterpart };
                    by_old.entry(before).or_default().push(type_use(after));
                    by_new.entry(after).or_default().push(type_use(before));
                }
            }
        }
        // Inner types have the lower ids. So they come first, and the types around them are not reported again.
        for (shape, uses) in by_old {
            self.report_strays(self.old.types[&shape].ready_made, uses, self.new, "no longer");
        }
        for (shape, uses) in by_new {
            self.report_strays(self.new.types[&shape].ready_made, uses, self.old, "now");
        }
    }

    /// The `uses` have one type on one side. This reports those that don't keep together in `other`.
    fn report_strays(&mut self, ready_made: Option<&str>, mut uses: Vec<TypeUse<'a>>, other: &RustApi, when: &str) {
        uses.retain(|it| !self.paths[it.path].is_broken);
        // The blame is for those that changed.
        let Some(anchor) = uses.iter().min_by_key(|it| self.paths[it.path].has_grown) else { return };
        let anchor_module = self.paths[anchor.path].module();
        let mut strays = Vec::from_iter(uses.iter().filter(|it| match ready_made {
            Some(_) => other.types[&it.counterpart].ready_made != ready_made,
            None => it.counterpart != anchor.counterpart,
        }));
        strays.dedup_by_key(|it| it.path);
        for stray in strays {
            let peer = match (ready_made, anchor_module) {
                (Some(ready_made), _) => format!("crds::{ready_made}"),
                (None, Some(module)) if self.paths[stray.path].module() != anchor_module => {
                    format!("{module}::{}", anchor.name)
                }
                _ => anchor.name.to_owned(),
            };
            let subject = if stray.is_patch { "its Patch is " } else { "" };
            self.report(stray.path, Topic::Sharing, format!("{subject}{when} the same type as `{peer}`"));
        }
    }
}
