//! Which methods a struct has, and what they are called.

use crds_schema::status::CONDITIONS;

use super::Plan;
use crate::field_type::Container;
use crate::sites::{Leaf, Presence, Role, SiteId};

/// The prelude's `with_*` methods, which a root's own setter of the same name would silently hide.
const METADATA_SETTERS: [&str; 8] =
    ["label", "labels", "annotation", "annotations", "owner", "finalizer", "uid", "resource_version"];

/// A method that only some structs have.
#[derive(Clone, Copy)]
pub(crate) enum Method {
    Condition,
    SetCondition,
    /// The setter of a field `condition` keeps its name, if there is one.
    WithCondition {
        is_taken: bool,
    },
    /// It holds the site of the spec.
    SpecOrDefault(SiteId),
}

impl Method {
    pub fn name(self) -> &'static str {
        match self {
            Self::Condition => "condition",
            Self::SetCondition => "set_condition",
            Self::WithCondition { is_taken: false } => "with_condition",
            Self::WithCondition { is_taken: true } => "with_condition_",
            Self::SpecOrDefault(_) => "spec_or_default",
        }
    }
}

impl Plan<'_> {
    /// The fields that `new` takes, in order, if the struct has a `new`. A root's takes a name before them.
    pub fn constructor(&self, id: SiteId, role: Role) -> Option<Vec<SiteId>> {
        if self.sites[id].is_root() {
            return Some(self.sites.child(id, "spec").filter(|_| role == Role::Resource).into_iter().collect());
        }
        let is_required = |&field: &SiteId| self.sites[field].presence_in(role) == Presence::Required;
        let mut required: Vec<_> = self.sites[id].children.clone().filter(is_required).collect();
        required.sort_by_key(|&field| &self.names[field].field);
        (!required.is_empty()).then_some(required)
    }

    pub fn setter(&self, field: SiteId) -> String {
        let word = self.names[field].field.as_str();
        let is_taken = self.sites[field].is_root_field && METADATA_SETTERS.contains(&word);
        ["with_", word, if is_taken { "_" } else { "" }].concat()
    }

    /// The method that sets a nullable field to `null`.
    pub fn null_setter(&self, field: SiteId, role: Role) -> Option<String> {
        let site = &self.sites[field];
        let parent = site.parent.filter(|_| site.presence_in(role) == Presence::Nullable)?;
        let word = format!("{}_null", self.names[field].field);
        let is_taken = self.sites[parent].children.clone().any(|sibling| self.names[sibling].field == word);
        Some(["with_", &word, if is_taken { "_" } else { "" }].concat())
    }

    /// The methods that the struct has because of what its schema holds.
    pub fn methods(&self, id: SiteId, role: Role) -> Vec<Method> {
        let (is_root, mut methods) = (self.sites[id].is_root(), Vec::new());
        if self.holds_conditions(id) || self.status_holds_conditions(id) {
            methods.extend([Method::Condition, Method::SetCondition]);
            if is_root && role == Role::Patch {
                let is_taken = self.sites[id].children.clone().any(|field| self.names[field].field == "condition");
                methods.push(Method::WithCondition { is_taken });
            }
        }
        if is_root && role == Role::Resource {
            let spec =
                self.sites.child(id, "spec").filter(|&spec| self.sites[spec].presence_in(role) != Presence::Required);
            methods.extend(spec.map(Method::SpecOrDefault));
        }
        methods
    }

    pub fn status_holds_conditions(&self, id: SiteId) -> bool {
        let is_struct =
            |id: SiteId| matches!(self.sites[id].leaf, Leaf::Struct(_)) && self.sites[id].containers.is_empty();
        let status = if self.sites[id].is_root() { self.sites.child(id, "status") } else { None };
        status.is_some_and(|status| is_struct(status) && self.holds_conditions(status))
    }

    fn holds_conditions(&self, id: SiteId) -> bool {
        self.sites.child(id, CONDITIONS).is_some_and(|list| {
            matches!(self.sites[list].containers[..], [Container::List] | [Container::List, Container::Nullable])
                && matches!(self.sites[list].leaf, Leaf::Struct(_))
                && ["type", "status"].iter().all(|key| self.sites.child(list, key).is_some())
        })
    }
}
