//! The fields, methods and variants of one type.

use std::collections::HashMap;
use std::mem::discriminant;

use crds_codegen::{Container, Contents, RustBody, RustField, RustPath, RustStruct, RustVariant, Wrapper};

use super::paths::{CallComparison, body};
use crate::Topic;
use crate::paired::{Paired, paired};
use crate::wording::comma_separated;

/// A field as the Resource has it, with its path, and as the Patch has it where both sides have a Patch.
#[derive(Clone, Copy)]
struct FieldInRoles<'a> {
    path: &'a RustPath,
    resource: &'a RustField,
    patch: Option<&'a RustField>,
}

impl<'a> CallComparison<'a> {
    pub(super) fn compare_variants(&mut self, index: usize, old: &[RustVariant], new: &[RustVariant]) {
        if old == new {
            return;
        }
        let meanings: HashMap<_, _> = new.iter().map(|variant| (&variant.name, &variant.value)).collect();
        for pair in paired(old, new, |&variant| &variant.value) {
            match pair {
                Paired::Added(_) => self.mark_upwards(index, |path| &mut path.has_grown),
                Paired::Removed(old) => self.report(index, Topic::Enum, format!("variant `{}` is gone", old.name)),
                Paired::Kept(old, new) if old.name == new.name => {}
                Paired::Kept(RustVariant { name, value }, new) => {
                    let summary = match meanings.get(name) {
                        Some(other) => format!("variant `{name}` now means {other:?}, and {value:?} is `{}`", new.name),
                        None => format!("variant `{name}` is now `{}`", new.name),
                    };
                    self.report(index, Topic::Name, summary);
                }
            }
        }
    }

    pub(super) fn compare_structs(&mut self, index: usize) {
        let path = &self.paths[index];
        let structs = path.types().filter_map(|(old, new)| match (body(self.old, old)?, body(self.new, new)?) {
            (RustBody::Struct(old), RustBody::Struct(new)) => Some((old, new)),
            _ => None,
        });
        let (old, new): (Vec<_>, Vec<_>) = structs.unzip();
        let old_fields = fields(&old, &self.old.paths[path.old.children.clone()]);
        let new_fields = fields(&new, &self.new.paths[path.new.children.clone()]);

        for pair in paired(old_fields, new_fields, |field| &field.resource.key) {
            match pair {
                Paired::Removed(FieldInRoles { resource: RustField { key, name, .. }, .. }) => {
                    self.report_field(index, key, Topic::Field, format!("field `{name}` is gone"));
                }
                Paired::Added(FieldInRoles { resource, patch, .. }) => {
                    self.mark_upwards(index, |path| &mut path.has_grown);
                    // `new` takes it, and code that starts from `default()` would send an empty one.
                    if [resource].into_iter().chain(patch).any(|field| field.ty.wrapper == Wrapper::Bare) {
                        let summary = format!("field `{}` must now be set", resource.name);
                        self.report_field(index, &resource.key, Topic::Field, summary);
                    }
                }
                Paired::Kept(before, after) => self.compare_field(index, before, after, new[0]),
            }
        }
        for (old, new) in old.into_iter().zip(new) {
            self.compare_methods(index, old, new);
        }
    }

    fn compare_field(&mut self, index: usize, old: FieldInRoles<'a>, new: FieldInRoles<'a>, holder: &RustStruct) {
        let (before, after) = (old.resource, new.resource);
        let mut report = |topic, summary| self.report_field(index, &before.key, topic, summary);
        let is_renamed = before.name != after.name;
        if is_renamed {
            let (name, key) = (&before.name, &before.key);
            let summary = match holder.fields.iter().find(|field| field.name == *name) {
                Some(other) => format!("field `{name}` now means {:?}, and {key:?} is `{}`", other.key, after.name),
                None => format!("field `{name}` is now `{}`", after.name),
            };
            report(Topic::Name, summary);
        } else {
            let methods = [
                (Some(&before.setter), Some(&after.setter)),
                (before.null_setter.as_ref(), after.null_setter.as_ref()),
            ];
            for methods in methods {
                match methods {
                    (Some(old), None) => report(Topic::Name, format!("`{old}` is gone")),
                    (Some(old), Some(new)) if old != new => report(Topic::Name, format!("`{old}` is now `{new}`")),
                    _ => {}
                }
            }
        }

        let optionality = |old: &RustField, new: &RustField| match (old.ty.wrapper, new.ty.wrapper) {
            (Wrapper::Bare, Wrapper::Option | Wrapper::OptionBox) => Some("now an Option"),
            (Wrapper::Option | Wrapper::OptionBox, Wrapper::Bare) => Some("no longer an Option"),
            _ => None,
        };
        if let Some(summary) = optionality(before, after) {
            report(Topic::Required, summary.into());
        } else if let Some(summary) = old.patch.zip(new.patch).and_then(|(old, new)| optionality(old, new)) {
            // In a Patch, only the keys of its list are not optional.
            self.report(index, Topic::Merge, format!("`{}` is {summary} in the Patch", before.name));
        }

        let bodies = body(self.old, &old.path.resource).zip(body(self.new, &new.path.resource));
        let has_like_contents = match (before.ty.contents, after.ty.contents) {
            (Contents::Shape(_), Contents::Shape(_)) => {
                bodies.is_some_and(|(old, new)| discriminant(old) == discriminant(new))
            }
            (old, new) => old == new,
        };
        let is_boxed = |field: &RustField| field.ty.wrapper == Wrapper::OptionBox;
        let changes_box = is_boxed(before) != is_boxed(after) && optionality(before, after).is_none();
        if !has_like_contents || before.ty.containers != after.ty.containers || changes_box {
            let [from, to] = [old, new]
                .map(|field| field.resource.ty.unwrapped(field.path.resource.name.as_deref().unwrap_or_default()));
            self.report_field(index, &before.key, Topic::Type, format!("Rust type `{from}` -> `{to}`"));
        }
        let nesting =
            |path: &'a RustPath| path.containers.iter().filter(|&&container| container != Container::Nullable);
        if has_like_contents && bodies.is_some() && nesting(old.path).eq(nesting(new.path)) {
            self.descend(index, old.path, new.path, is_renamed);
        }
    }

    /// A method mostly changes because of a broken field, which then is the one to report.
    fn compare_methods(&mut self, index: usize, old: &RustStruct, new: &RustStruct) {
        let is_explained = self.paths[index].is_broken;
        if let Some(before) = &old.constructor
            && old.constructor != new.constructor
        {
            let after = new.constructor.as_deref().unwrap_or_default();
            // Code then still compiles, if the types are alike, and mixes the values up.
            let is_reordered = before.len() == after.len() && before.iter().all(|key| after.contains(key));
            if is_reordered || !is_explained {
                let name = self.paths[index].parent.is_none().then(|| "name".to_owned());
                let [from, to] = [before, after].map(|keys| comma_separated(name.iter().chain(keys)));
                self.report(index, Topic::Name, format!("`new` now takes ({to}), not ({from})"));
            }
        }
        for method in old.methods.iter().filter(|method| !new.methods.contains(method) && !is_explained).take(1) {
            self.report(index, Topic::Name, format!("`{method}` is gone"));
        }
        for core in old.core_types.iter().filter(|core| !new.core_types.contains(core) && !is_explained).take(1) {
            self.report(index, Topic::Name, format!("no longer converts from and into k8s-openapi's `{core}`"));
        }
    }
}

/// `structs` holds the Resource's struct and perhaps the Patch's, whose fields are in the order of `paths`.
fn fields<'a>(structs: &[&'a RustStruct], paths: &'a [RustPath]) -> Vec<FieldInRoles<'a>> {
    let field = |(at, path)| FieldInRoles {
        path,
        resource: &structs[0].fields[at],
        patch: structs.get(1).map(|patch| &patch.fields[at]),
    };
    paths.iter().enumerate().map(field).collect()
}
