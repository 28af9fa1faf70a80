//! Finds the sites that have the same shape, and so one type.

use std::collections::HashMap;

use crate::names::Names;
use crate::sites::{Container, Leaf, Presence, Role, Scalar, SiteId, Sites};

pub(crate) type ShapeId = usize;

/// One struct or enum.
pub(crate) struct Shape {
    /// The sites that have it. The first gives it its name.
    pub sharers: Vec<SiteId>,
    /// The name of the type in `crds` that has this shape, if one does.
    pub builtin: Option<&'static str>,
    /// How many steps the compiler takes to prove it `Send`.
    proof_depth: usize,
}

impl Shape {
    /// Whether that proof must be cut short here. The compiler gives up at 128 steps, and a user's
    /// futures need their share.
    pub fn is_deep(&self) -> bool {
        self.proof_depth >= 80
    }
}

pub(crate) struct Shapes {
    all: Vec<Shape>,
    resource: Vec<Option<ShapeId>>,
    /// The same as `resource` where a Patch adds nothing.
    patch: Vec<Option<ShapeId>>,
}

#[derive(PartialEq, Eq, Hash)]
enum Outline<'a> {
    Root(SiteId, Role),
    Enum(&'a [&'a str]),
    Struct(Role, Vec<Field<'a>>),
}

#[derive(PartialEq, Eq, Hash)]
struct Field<'a> {
    key: &'a str,
    presence: Presence,
    containers: &'a [Container],
    contents: Contents,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Contents {
    Scalar(Scalar),
    Shape(ShapeId),
    Replaced(usize),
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

    fn id_of(&self, id: SiteId, role: Role) -> Option<ShapeId> {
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
                (Outline::Root(id, Role::Resource), Some(Outline::Root(id, Role::Patch)))
            }
            Leaf::Struct(_) => {
                let fields = self.fields(sites, id, Role::Resource);
                let twin = site.has_twin.then(|| self.fields(sites, id, Role::Patch)).filter(|twin| *twin != fields);
                (Outline::Struct(Role::Resource, fields), twin.map(|twin| Outline::Struct(Role::Patch, twin)))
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

    fn fields<'a>(&self, sites: &'a Sites<'a>, parent: SiteId, role: Role) -> Vec<Field<'a>> {
        let field = |id: SiteId| {
            let site = &sites[id];
            let contents = match site.leaf {
                Leaf::Scalar(scalar) => Contents::Scalar(scalar),
                Leaf::Replaced(index) => Contents::Replaced(index),
                Leaf::Enum(_) | Leaf::Struct(_) => Contents::Shape(self.id_of(id, role).expect("children come first")),
            };
            Field { key: site.key, presence: site.presence_in(role), containers: &site.containers, contents }
        };
        sites[parent].children.clone().map(field).collect()
    }

    fn intern<'a>(
        &mut self,
        outline: Outline<'a>,
        builtin: Option<&'static str>,
        known: &mut HashMap<Outline<'a>, ShapeId>,
    ) -> ShapeId {
        *known.entry(outline).or_insert_with_key(|outline| {
            let fields = if let Outline::Struct(_, fields) = outline { &fields[..] } else { &[] };
            let proof_depth = fields.iter().map(|field| self.proof_depth(field)).max().unwrap_or(0);
            self.all.push(Shape { sharers: Vec::new(), builtin, proof_depth });
            self.all.len() - 1
        })
    }

    /// An `Option<Box<_>>`, a `Vec` and a map each take about four steps.
    fn proof_depth(&self, field: &Field<'_>) -> usize {
        let below = match field.contents {
            Contents::Shape(shape) if !self.all[shape].is_deep() => self.all[shape].proof_depth,
            _ => 0,
        };
        below + 4 * field.containers.len().max(1) + 1
    }

    /// Kubernetes' `Condition` and `LabelSelector`, which `crds` has ready-made.
    fn add_builtins(&mut self, known: &mut HashMap<Outline<'_>, ShapeId>) {
        use Presence::{Optional, Required};

        let mut add = |name, outline| Contents::Shape(self.intern(outline, Some(name), known));
        let field = |key, presence, containers, contents| Field { key, presence, containers, contents };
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
