//! The Rust API of one call, as data: what a program can name, and what each name stands for.
//!
//! Names are spelled as a program spells them, such as `r#type`. What every call generates alike, such as
//! `unknown_fields`, `metadata` and the constants, is left out.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::field_type::{Container, FieldType, ShapeId};
use crate::names::{ident, module_name, variants};
use crate::plan::{Method, Plan};
use crate::sites::{Leaf, Role, SiteId};
use crate::{Error, limits};

/// All that one call generates.
#[derive(Clone, Debug)]
pub struct RustApi {
    /// One for each version of each kind.
    pub kinds: Vec<RustKind>,
    /// One for each root and each field below it. A parent comes before its children.
    pub paths: Vec<RustPath>,
    /// Each struct and enum once, however many paths share it.
    pub types: BTreeMap<ShapeId, RustType>,
    /// The refusal of a type that is too large. A program can replace that type, and use the rest.
    pub past_limit: Option<Error>,
}

/// The Resource, List and Patch of one version of a kind.
#[derive(Clone, Debug)]
pub struct RustKind {
    /// The API group.
    pub group: String,
    /// The kind, as the definition spells it.
    pub kind: String,
    /// The API version within the group.
    pub version: String,
    /// The module that holds its types, or `None` for the call site.
    pub module: Option<String>,
    /// The index of its root in [`RustApi::paths`], which names the Resource and the Patch.
    pub root: usize,
    /// The name of the List.
    pub list: String,
    /// Whether its `Scope` is the namespace.
    pub is_namespaced: bool,
    /// Whether it is a `StatusSubresource`, with `extract_status` and the other status methods.
    pub has_status_methods: bool,
    /// The note of its `#[deprecated]`.
    pub deprecation: Option<String>,
}

/// A root or a field, with the type at the bottom of any lists and maps that it holds.
#[derive(Clone, Debug)]
pub struct RustPath {
    /// The field's name in JSON. A root's is empty.
    pub key: String,
    /// The lists and maps between the field and its type, the outermost first.
    pub containers: Vec<Container>,
    /// The indexes of its fields in [`RustApi::paths`], in the order of [`RustStruct::fields`].
    pub children: Range<usize>,
    /// Whether the server keeps those keys of its object that have no field.
    pub keeps_unknown: bool,
    /// Whether it holds the quantities of a built-in kind, which may be any number.
    pub is_quantity: bool,
    /// Its type in the Resource.
    pub resource: PathType,
    /// Its type in the Patch. That has no name of its own where the value must be sent whole.
    pub patch: PathType,
}

/// The type of one path, in the Resource or in the Patch.
#[derive(Clone, Debug)]
pub struct PathType {
    /// The name of the struct, enum or alias that is generated for it.
    pub name: Option<String>,
    /// Its key in [`RustApi::types`], unless it is a scalar or replaced. Paths with one key share a type.
    pub shape: Option<ShapeId>,
}

/// A struct or an enum.
#[derive(Clone, Debug)]
pub struct RustType {
    /// Its name in `crds`, if it is one of the ready-made types.
    pub ready_made: Option<&'static str>,
    /// What it holds.
    pub body: RustBody,
}

/// The members of a type.
#[derive(Clone, Debug)]
pub enum RustBody {
    /// A struct.
    Struct(RustStruct),
    /// An enum, which has `Other` besides these.
    Enum(Vec<RustVariant>),
}

/// The fields and methods of a struct.
#[derive(Clone, Debug)]
pub struct RustStruct {
    /// Sorted by key.
    pub fields: Vec<RustField>,
    /// The keys of the fields that `new` takes, in order, if there is a `new`. A root's takes a name before them.
    pub constructor: Option<Vec<String>>,
    /// The methods that it has because of what its schema holds, such as `condition`.
    pub methods: Vec<&'static str>,
    /// The types of k8s-openapi that it converts from.
    pub core_types: Vec<&'static str>,
}

/// A field, with its setters.
#[derive(Clone, Debug)]
pub struct RustField {
    /// Its name in JSON.
    pub key: String,
    /// Its name in Rust.
    pub name: String,
    /// Its type.
    pub ty: FieldType,
    /// The method that sets it.
    pub setter: String,
    /// The method that sets it to `null`, if it is nullable.
    pub null_setter: Option<String>,
}

/// A variant of an enum.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RustVariant {
    /// Its name in Rust.
    pub name: String,
    /// The string that it stands for.
    pub value: String,
}

impl RustApi {
    pub(crate) fn of(plan: &Plan<'_>) -> Self {
        let past_limit = limits::check(&plan.sites, &plan.names).err();
        let mut api = Self { kinds: Vec::new(), paths: Vec::new(), types: BTreeMap::new(), past_limit };
        for (id, site) in plan.sites.all.iter().enumerate() {
            if site.is_root() {
                api.kinds.push(kind(plan, id));
            }
            let [resource, patch] = [Role::Resource, Role::Patch].map(|role| {
                let shape = plan.shapes.id_of(id, role);
                if let Some(shape) = shape {
                    api.types.entry(shape).or_insert_with(|| rust_type(plan, id, role));
                }
                PathType { name: plan.has_name(id, role).then(|| spelled(plan.type_name(id, role))), shape }
            });
            let (key, containers, children) = (site.key.to_owned(), site.containers.clone(), site.children.clone());
            let (keeps_unknown, is_quantity) = (plan.sites.keeps_unknown(id), site.is_quantity);
            api.paths.push(RustPath { key, containers, children, keeps_unknown, is_quantity, resource, patch });
        }
        api
    }
}

fn kind(plan: &Plan<'_>, id: SiteId) -> RustKind {
    let root = plan.sites[id].root;
    RustKind {
        group: root.crd.group().to_owned(),
        kind: root.crd.kind().to_owned(),
        version: root.version.name.to_owned(),
        module: root.module.map(|version| spelled(&module_name(version))),
        root: id,
        list: spelled(&plan.names[id].list),
        is_namespaced: root.crd.is_namespaced(),
        has_status_methods: root.version.has_status_subresource(),
        deprecation: plan.deprecation(id),
    }
}

fn rust_type(plan: &Plan<'_>, id: SiteId, role: Role) -> RustType {
    let body = if let Leaf::Enum(values) = plan.sites[id].leaf {
        let variant = |(name, value): (String, &&str)| RustVariant { name: spelled(&name), value: (*value).to_owned() };
        RustBody::Enum(variants(values).into_iter().zip(values).map(variant).collect())
    } else {
        let key = |field: SiteId| plan.sites[field].key.to_owned();
        RustBody::Struct(RustStruct {
            fields: plan.sites[id].children.clone().map(|child| field(plan, child, role)).collect(),
            constructor: plan.constructor(id, role).map(|fields| fields.into_iter().map(key).collect()),
            methods: plan.methods(id, role).into_iter().map(Method::name).collect(),
            core_types: plan.core_types(id, role).iter().map(|core| core.name).collect(),
        })
    };
    RustType { ready_made: plan.shapes.of(id, role).and_then(|shape| shape.ready_made), body }
}

fn field(plan: &Plan<'_>, id: SiteId, role: Role) -> RustField {
    let site = &plan.sites[id];
    let contents = plan.shapes.contents(site, id, role);
    RustField {
        key: site.key.to_owned(),
        name: spelled(&plan.names[id].field),
        ty: FieldType { wrapper: site.wrapper(role), containers: site.containers.clone(), contents },
        setter: plan.setter(id),
        null_setter: plan.null_setter(id, role),
    }
}

fn spelled(name: &str) -> String {
    ident(name).to_string()
}
