//! Every decision about the Rust API of one call. The emitter writes these down as tokens, and
//! [`RustApi`](crate::RustApi) as data, so neither may decide a name or a type for itself.

mod derives;
mod methods;

pub(crate) use methods::Method;

use crate::core_types::{self, CoreType};
use crate::field_type::ShapeId;
use crate::names::Names;
use crate::select::Root;
use crate::shapes::Shapes;
use crate::sites::{Role, SiteId, Sites};
use crate::{Error, Options};

pub(crate) struct Plan<'a> {
    pub sites: Sites<'a>,
    pub names: Names,
    pub shapes: Shapes,
    /// The shapes that the `derive` option names, each with the index of a derive.
    named_derives: Vec<(ShapeId, usize)>,
}

impl<'a> Plan<'a> {
    pub fn of(roots: &'a [Root<'a>], options: &Options) -> Result<Self, Error> {
        let mut sites = Sites::of(roots)?;
        if options.always_has_spec {
            sites.imply_specs();
        }
        let names = Names::choose(&mut sites, options)?;
        let shapes = Shapes::share(&sites, &names);
        let mut plan = Self { sites, names, shapes, named_derives: Vec::new() };
        plan.named_derives = plan.resolve_derives(options)?;
        Ok(plan)
    }

    /// Whether a struct, an enum or an alias is generated for the site in this role.
    pub fn has_name(&self, id: SiteId, role: Role) -> bool {
        let site = &self.sites[id];
        site.is_named() && !self.names[id].is_dropped && (role == Role::Resource || site.is_patchable)
    }

    /// The name of the type that the site has in this role.
    pub fn type_name(&self, id: SiteId, role: Role) -> &str {
        if role == Role::Patch && self.sites[id].is_patchable { &self.names[id].patch } else { &self.names[id].ty }
    }

    /// Whether the site's name is that of a struct or enum, and not an alias.
    pub fn declares(&self, id: SiteId, role: Role) -> bool {
        let is_first =
            self.shapes.of(id, role).is_some_and(|shape| shape.ready_made.is_none() && shape.sharers[0] == id);
        is_first && (role == Role::Resource || self.shapes.has_own_patch(id))
    }

    /// The Kubernetes types that the site's struct converts from and into.
    pub fn core_types(&self, id: SiteId, role: Role) -> Vec<&'static CoreType> {
        core_types::of(&self.sites, self.shapes.sharers(id, role))
    }

    /// The note on the Resource, List and Patch of a deprecated version.
    pub fn deprecation(&self, root: SiteId) -> Option<String> {
        let Root { crd, version, .. } = self.sites[root].root;
        version.deprecated.then(|| match version.deprecation_warning() {
            Some(warning) => crate::docs::note(warning),
            None => format!("{} {} is deprecated", version.api_version(), crd.kind()),
        })
    }
}
