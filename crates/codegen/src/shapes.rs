//! Finds the sites that have the same shape, and so one type.

use std::collections::HashMap;

use crate::field_type::{Container, Contents, Scalar, ShapeId};
use crate::names::Names;
use crate::sites::{Leaf, Presence, Role, Site, SiteId, Sites};

/// One struct or enum.
pub(crate) struct Shape {
    /// The sites that have it. The first gives it its name.
    pub sharers: Vec<SiteId>,
    /// The name of the type in `crds` that has this shape, if one does.
    pub ready_made: Option<&'static str>,
    /// How many steps the compiler takes to prove an auto trait, such as `Send`, of it.
    proof_depth: usize,
}

impl Shape {
    /// Whether that proof must be cut short here. The compiler gives up at 128 steps, and JSON values
    /// at the bottom and a user's futures at the top need their share.
    pub fn is_deep(&self) -> bool {
        self.proof_depth >= 80
    }
}

pub(crate) struct Shapes {
    all: Vec<Shape>,
    resource: Vec<Option<ShapeId>>,
    /// Each site's shape in a Patch, which is that of `resource` where a Patch adds nothing.
    patch: Vec<Option<ShapeId>>,
}

/// All that tells one shape from another.
#[derive(PartialEq, Eq, Hash)]
enum Outline<'a> {
    /// No other site shares a root's type.
    Root(SiteId, Role, Vec<FieldOutline<'a>>),
    Enum(&'a [&'a str]),
    Struct(Role, Vec<FieldOutline<'a>>),
    /// Types that an OpenAPI document tells apart stay apart.
    Named(&'a str, Role, Vec<FieldOutline<'a>>),
}

#[derive(PartialEq, Eq, Hash)]
struct FieldOutline<'a> {
    key: &'a str,
    presence: Presence,
    containers: &'a [Container],
    contents: Contents,
}

impl Shapes {
    pub fn share(sites: &Sites<'_>, names: &Names) -> Self {
        let count = sites.all.len();
        let mut shapes = Self { all: Vec::new(), resource: vec![None; count], patch: vec![None; count] };
        let mut known = HashMap::new();
        shapes.add_builtins(&mut known);
        // Backwards, so that a struct's fields have their shapes before it.
        for id in (0..count).rev().filter(|&id| !names[id].is_dropped) {
            shapes.add_site(sites, id, &mut known);
        }
        for shape in &mut shapes.all {
            shape.sharers.sort_by_key(|&id| (!names[id].is_renamed, id));
        }
        shapes
    }

    /// The shape of a site's struct or enum.
    pub fn of(&self, id: SiteId, role: Role) -> Option<&Shape> {
        self.id_of(id, role).map(|shape| &self.all[shape])
    }

    /// The sites that have the same type as this one, itself included.
    pub fn sharers(&self, id: SiteId, role: Role) -> &[SiteId] {
        self.of(id, role).map_or(&[], |shape| &shape.sharers)
    }

    /// Whether the site's Patch is a type apart from its Resource type.
    pub fn has_own_patch(&self, id: SiteId) -> bool {
        self.patch[id] != self.resource[id]
    }

    /// The innermost type of the field at site `id`.
    pub fn contents(&self, site: &Site<'_>, id: SiteId, role: Role) -> Contents {
        match site.leaf {
            Leaf::Scalar(scalar) => Contents::Scalar(scalar),
            Leaf::Replaced(index) => Contents::Replaced(index),
            Leaf::Enum(_) | Leaf::Struct(_) => Contents::Shape(self.id_of(id, role).expect("children come first")),
        }
    }

    pub fn id_of(&self, id: SiteId, role: Role) -> Option<ShapeId> {
        match role {
            Role::Resource => self.resource[id],
            Role::Patch => self.patch[id],
        }
    }

    fn add_site<'a>(&mut self, sites: &'a Sites<'a>, id: SiteId, known: &mut HashMap<Outline<'a>, ShapeId>) {
        let site = &sites[id];
        let (resource, patch) = match site.leaf {
            Leaf::Scalar(_) | Leaf::Replaced(_) => return,
            Leaf::Enum(values) => (Outline::Enum(values), None),
            Leaf::Struct(_) if site.is_root() => {
                let outline = |role| Outline::Root(id, role, self.fields(sites, id, role));
                (outline(Role::Resource), Some(outline(Role::Patch)))
            }
            Leaf::Struct(_) => {
                let fields = self.fields(sites, id, Role::Resource);
                let patch =
                    site.is_patchable.then(|| self.fields(sites, id, Role::Patch)).filter(|patch| *patch != fields);
                let outline = |role, fields| match (Outline::Struct(role, fields), site.reference) {
                    (outline, _) if site.reference.is_some() && self.is_ready_made(&outline, known) => outline,
                    (Outline::Struct(role, fields), Some(name)) => Outline::Named(name, role, fields),
                    (outline, _) => outline,
                };
                (outline(Role::Resource, fields), patch.map(|patch| outline(Role::Patch, patch)))
            }
        };
        let mut join = |outline| {
            let shape = self.intern(outline, None, known);
            self.all[shape].sharers.push(id);
            shape
        };
        let (resource, patch) = (join(resource), patch.map(join));
        self.resource[id] = Some(resource);
        self.patch[id] = patch.or(Some(resource));
    }

    fn is_ready_made<'a>(&self, outline: &Outline<'a>, known: &HashMap<Outline<'a>, ShapeId>) -> bool {
        known.get(outline).is_some_and(|&shape| self.all[shape].ready_made.is_some())
    }

    fn fields<'a>(&self, sites: &'a Sites<'a>, parent: SiteId, role: Role) -> Vec<FieldOutline<'a>> {
        let field = |id: SiteId| {
            let site = &sites[id];
            let contents = self.contents(site, id, role);
            FieldOutline { key: site.key, presence: site.presence_in(role), containers: &site.containers, contents }
        };
        sites[parent].children.clone().map(field).collect()
    }

    fn intern<'a>(
        &mut self,
        outline: Outline<'a>,
        ready_made: Option<&'static str>,
        known: &mut HashMap<Outline<'a>, ShapeId>,
    ) -> ShapeId {
        *known.entry(outline).or_insert_with_key(|outline| {
            let fields = match outline {
                Outline::Root(.., fields) | Outline::Named(.., fields) | Outline::Struct(_, fields) => &fields[..],
                Outline::Enum(_) => &[],
            };
            let proof_depth = fields.iter().map(|field| self.proof_depth(field)).max().unwrap_or(0);
            self.all.push(Shape { sharers: Vec::new(), ready_made, proof_depth });
            self.all.len() - 1
        })
    }

    /// Each figure is for the trait that takes the most steps through that type, which is `RefUnwindSafe`.
    fn proof_depth(&self, field: &FieldOutline<'_>) -> usize {
        const STRUCT_AND_OPTION_STEPS: usize = 2;
        const BOX_STEPS: usize = 4;

        let below = match field.contents {
            Contents::Shape(shape) if !self.all[shape].is_deep() => self.all[shape].proof_depth,
            _ => 0,
        };
        let steps = |container: &Container| match container {
            Container::List => 3,
            Container::Map => 11,
            Container::Nullable => 1,
        };
        let within = if field.containers.is_empty() { BOX_STEPS } else { field.containers.iter().map(steps).sum() };
        STRUCT_AND_OPTION_STEPS + within + below
    }

    /// Kubernetes' `Condition` and `LabelSelector`, which `crds` has ready-made.
    fn add_builtins(&mut self, known: &mut HashMap<Outline<'_>, ShapeId>) {
        use Presence::{Optional, Required};

        let mut add = |name, outline| Contents::Shape(self.intern(outline, Some(name), known));
        let field = |key, presence, containers, contents| FieldOutline { key, presence, containers, contents };
        let text = Contents::Scalar(Scalar::String);

        let status = add("ConditionStatus", Outline::Enum(&["False", "True", "Unknown"]));
        for (name, role, presence) in
            [("Condition", Role::Resource, Required), ("ConditionPatch", Role::Patch, Optional)]
        {
            let fields = vec![
                field("lastTransitionTime", presence, &[], Contents::Scalar(Scalar::DateTime)),
                field("message", presence, &[], text),
                field("observedGeneration", Optional, &[], Contents::Scalar(Scalar::I64)),
                field("reason", presence, &[], text),
                field("status", presence, &[], status),
                field("type", Required, &[], text),
            ];
            add(name, Outline::Struct(role, fields));
        }

        let fields = vec![
            field("key", Required, &[], text),
            field("operator", Required, &[], text),
            field("values", Optional, &[Container::List], text),
        ];
        let requirement = add("LabelSelectorRequirement", Outline::Struct(Role::Resource, fields));
        let fields = vec![
            field("matchExpressions", Optional, &[Container::List], requirement),
            field("matchLabels", Optional, &[Container::Map], text),
        ];
        add("LabelSelector", Outline::Struct(Role::Resource, fields));
    }
}
