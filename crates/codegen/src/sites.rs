//! Flattens schemas into a table with one entry for each root and each field below it.

use std::ops::{Index, Range};

use crds_schema::{ListType, Property, Schema, Type};

use crate::field_type::{Container, Scalar, Wrapper};
use crate::select::Root;
use crate::{Error, MAX_TYPES};

pub(crate) type SiteId = usize;

/// A schema path: a field, and the type at the bottom of any lists and maps that it holds.
pub(crate) struct Site<'a> {
    pub root: &'a Root<'a>,
    /// `None` for a root.
    pub parent: Option<SiteId>,
    pub is_root_field: bool,
    pub key: &'a str,
    /// That of the field, with its lists and maps.
    pub schema: &'a Schema<'a>,
    presence: Presence,
    /// Its presence in the parent's Patch.
    patch_presence: Presence,
    /// The outermost first.
    pub containers: Vec<Container>,
    pub leaf: Leaf<'a>,
    pub type_description: &'a str,
    /// The full name of its struct in an OpenAPI document.
    pub reference: Option<&'a str>,
    /// Whether a Patch can hold a part of this struct, which then has a second name, ending in `Patch`.
    pub is_patchable: bool,
    pub under_status: bool,
    /// Whether it is an object that declares nothing, so that the server prunes all that it holds.
    pub is_emptied: bool,
    /// Whether its object is an item of a list that preserves unknown fields, which then holds for the items.
    is_in_preserving_list: bool,
    /// Whether it holds the quantities of a built-in kind, which unlike those of a CRD may have a fraction.
    pub is_quantity: bool,
    /// Whether it is a spec that the Resource always has, although the JSON may not.
    pub is_implied: bool,
    /// The fields that identify this struct in a keyed list.
    list_keys: &'a [String],
    pub children: Range<SiteId>,
}

/// Which of a site's two types is meant.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Role {
    Resource,
    Patch,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Presence {
    Required,
    Optional,
    Nullable,
}

#[derive(Clone, Copy)]
pub(crate) enum Leaf<'a> {
    Scalar(Scalar),
    Enum(&'a [&'a str]),
    Struct(&'a Schema<'a>),
    /// An index into the `replace` option.
    Replaced(usize),
}

/// Each module's sites, breadth first and in the order of their keys. So a parent comes before its
/// children, and a shorter path before a longer one.
pub(crate) struct Sites<'a> {
    pub all: Vec<Site<'a>>,
    pub modules: Vec<Range<SiteId>>,
}

/// The root's own fields, which are not the schema's to type.
const OBJECT_HEADER: [&str; 3] = ["apiVersion", "kind", "metadata"];

/// A root that says nothing of its fields keeps them all as unknown ones.
static FREE_ROOT: Schema<'_> = {
    let mut root = Schema::of_type(Type::Object);
    root.preserves_unknown = true;
    root
};

/// What an embedded resource has, whether or not its schema says so.
static EMBEDDED_HEADER: [Property<'_>; 3] =
    [undeclared("apiVersion", Type::String), undeclared("kind", Type::String), undeclared("metadata", Type::Object)];

const fn undeclared(key: &'static str, ty: Type) -> Property<'static> {
    Property { key, required: false, schema: Schema::of_type(ty) }
}

impl<'a> Sites<'a> {
    pub fn of(roots: &'a [Root<'a>]) -> Result<Self, Error> {
        let mut sites = Self { all: Vec::new(), modules: Vec::new() };
        let mut types = 0;
        for module in roots.chunk_by(|a, b| a.module == b.module) {
            let start = sites.all.len();
            sites.all.extend(module.iter().map(Site::root));
            let mut next = start;
            while let Some(site) = sites.all.get(next) {
                types += usize::from(site.is_named());
                if types > MAX_TYPES {
                    let message = format!("the schemas hold more than the limit of {MAX_TYPES} types; split the call");
                    return Err(Error::new([site.root.crd_index], message));
                }
                sites.add_children(next);
                next += 1;
            }
            sites.modules.push(start..next);
        }
        Ok(sites)
    }

    fn add_children(&mut self, id: SiteId) {
        let Leaf::Struct(object) = self.all[id].leaf else { return };
        let mut properties: Vec<_> = object.properties.iter().collect();
        if self.all[id].is_root() {
            properties.retain(|property| !OBJECT_HEADER.contains(&property.key));
        } else if object.embedded {
            properties.extend(EMBEDDED_HEADER.iter().filter(|header| object.property(header.key).is_none()));
            properties.sort_by_key(|property| property.key);
        }
        let start = self.all.len();
        for property in properties {
            self.all.push(self.all[id].child(id, property));
        }
        self.all[id].children = start..self.all.len();
    }

    /// Makes each spec that may be absent a plain field of its Resource.
    pub fn imply_specs(&mut self) {
        for spec in self.all.iter_mut().filter(|site| site.is_root_field && site.key == "spec") {
            spec.is_implied = std::mem::replace(&mut spec.presence, Presence::Required) != Presence::Required;
        }
    }

    /// The field with this key.
    pub fn child(&self, parent: SiteId, key: &str) -> Option<SiteId> {
        self[parent].children.clone().find(|&child| self[child].key == key)
    }

    /// Whether the server keeps those keys of the site's object that have no field.
    pub fn keeps_unknown(&self, id: SiteId) -> bool {
        let site = &self[id];
        match site.leaf {
            Leaf::Struct(_) => {
                site.preserves_unknown() || site.parent.is_some_and(|parent| self[parent].embeds_metadata(site.key))
            }
            _ => !site.is_emptied,
        }
    }

    /// The keys from the root down to this site.
    pub fn path(&self, id: SiteId) -> Vec<&'a str> {
        let ancestors = std::iter::successors(Some(&self[id]), |site| site.parent.map(|parent| &self[parent]));
        let mut keys: Vec<_> = ancestors.filter(|site| !site.is_root()).map(|site| site.key).collect();
        keys.reverse();
        keys
    }
}

impl<'a> Index<SiteId> for Sites<'a> {
    type Output = Site<'a>;

    fn index(&self, id: SiteId) -> &Site<'a> {
        &self.all[id]
    }
}

impl<'a> Site<'a> {
    fn root(root: &'a Root<'a>) -> Self {
        Self {
            root,
            parent: None,
            is_root_field: false,
            key: "",
            schema: &root.schema,
            presence: Presence::Required,
            patch_presence: Presence::Required,
            containers: Vec::new(),
            leaf: Leaf::Struct(if root.schema.is_object() { &root.schema } else { &FREE_ROOT }),
            type_description: root.schema.description,
            reference: None,
            is_patchable: true,
            under_status: false,
            is_emptied: false,
            is_in_preserving_list: false,
            is_quantity: false,
            is_implied: false,
            list_keys: &[],
            children: 0..0,
        }
    }

    fn child(&self, id: SiteId, property: &'a Property<'a>) -> Self {
        let Property { key, required, ref schema } = *property;
        let is_status = self.is_root() && key == "status";
        let presence = |needed: bool| match schema {
            Schema { nullable: true, .. } => Presence::Nullable,
            Schema { default: None, .. } if needed => Presence::Required,
            _ => Presence::Optional,
        };
        let mut site = Self {
            root: self.root,
            parent: Some(id),
            is_root_field: self.is_root(),
            key,
            schema,
            // A new object has no status, whatever the schema requires.
            presence: presence(required && !is_status),
            patch_presence: presence(self.list_keys.iter().any(|list_key| list_key == key)),
            containers: Vec::new(),
            leaf: Leaf::Scalar(Scalar::Json),
            type_description: schema.description,
            reference: None,
            is_patchable: self.is_patchable,
            under_status: self.under_status || is_status,
            is_emptied: false,
            is_in_preserving_list: false,
            is_quantity: false,
            is_implied: false,
            list_keys: &[],
            children: 0..0,
        };
        site.leaf = site.descend(schema);
        if let (Leaf::Struct(object), true) = (site.leaf, self.root.version.is_built_in)
            && let Some(named) = object.named_type()
        {
            (site.reference, site.type_description) = (Some(named.name), named.description);
        }
        site.is_emptied &= !self.embeds_metadata(key);
        site.is_patchable &= matches!(site.leaf, Leaf::Struct(_));
        site
    }

    /// Whether this key is the metadata of an embedded resource, which the server reads whatever the schema says.
    fn embeds_metadata(&self, key: &str) -> bool {
        key == "metadata" && matches!(self.leaf, Leaf::Struct(object) if object.embedded)
    }

    /// Goes down through lists and maps to the type of their contents.
    fn descend(&mut self, schema: &'a Schema<'a>) -> Leaf<'a> {
        static ANY: Schema<'_> = Schema::of_type(Type::Any);
        let (container, contents) = match schema.ty {
            Type::Any if schema.is_untyped() => return Leaf::Scalar(Scalar::Json),
            Type::Boolean => return Leaf::Scalar(Scalar::Bool),
            Type::Integer => return Leaf::Scalar(if schema.fits_i32() { Scalar::I32 } else { Scalar::I64 }),
            Type::Number => return Leaf::Scalar(Scalar::F64),
            Type::String if !schema.string_choices.is_empty() => return Leaf::Enum(&schema.string_choices),
            Type::String if schema.is_date_time() => return Leaf::Scalar(Scalar::DateTime),
            Type::String => return Leaf::Scalar(Scalar::String),
            Type::IntOrString => {
                self.is_quantity = self.root.version.is_built_in && schema.format == "quantity";
                return Leaf::Scalar(Scalar::IntOrString);
            }
            Type::Array => {
                self.is_in_preserving_list |= schema.preserves_unknown;
                match &schema.list_type {
                    ListType::Map(keys) => self.list_keys = keys,
                    ListType::Atomic | ListType::Set => self.is_patchable = false,
                }
                (Container::List, schema.items.as_deref().unwrap_or(&ANY))
            }
            Type::Object | Type::Any => {
                self.is_patchable &= !schema.atomic;
                match schema.additional.schema() {
                    _ if !schema.properties.is_empty() => return Leaf::Struct(schema),
                    Some(values) if !values.is_untyped() => {
                        self.is_in_preserving_list = false;
                        (Container::Map, values)
                    }
                    _ => {
                        self.is_emptied = !(schema.keeps_unknown() || schema.embedded || self.is_in_preserving_list);
                        return Leaf::Scalar(Scalar::JsonMap);
                    }
                }
            }
        };
        self.containers.push(container);
        if contents.nullable && !contents.is_untyped() {
            self.containers.push(Container::Nullable);
        }
        if !contents.description.is_empty() {
            self.type_description = contents.description;
        }
        self.descend(contents)
    }

    pub fn presence_in(&self, role: Role) -> Presence {
        match role {
            Role::Resource => self.presence,
            Role::Patch => self.patch_presence,
        }
    }

    /// Optional objects below the root are boxed, which keeps structs with many alternatives small.
    pub fn wrapper(&self, role: Role) -> Wrapper {
        // A replaced struct keeps its children, and its box.
        let is_object = matches!(self.leaf, Leaf::Struct(_)) || !self.children.is_empty();
        match self.presence_in(role) {
            Presence::Required => Wrapper::Bare,
            _ if is_object && !self.is_root_field && self.containers.is_empty() => Wrapper::OptionBox,
            _ => Wrapper::Option,
        }
    }

    /// The field's own description, or else that of its items.
    pub fn description(&self) -> &'a str {
        if self.schema.description.is_empty() { self.type_description } else { self.schema.description }
    }

    /// Whether it is a struct whose schema asks the server to keep unknown fields.
    pub fn preserves_unknown(&self) -> bool {
        matches!(self.leaf, Leaf::Struct(object) if object.keeps_unknown() || self.is_in_preserving_list)
    }

    pub fn is_root(&self) -> bool {
        self.parent.is_none()
    }

    /// Whether a type is generated for it.
    pub fn is_named(&self) -> bool {
        !matches!(self.leaf, Leaf::Scalar(_))
    }
}
