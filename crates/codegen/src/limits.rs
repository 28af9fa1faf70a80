//! How much one call may generate. Beyond these, the compiler would crash, overflow or take minutes.

use crate::Error;
use crate::field_type::{Container, Wrapper};
use crate::names::Names;
use crate::sites::{Leaf, Role, Site, SiteId, Sites};

/// The most structs and enums, before sharing, that one call names.
pub const MAX_TYPES: usize = 100_000;

/// The most fields of one struct.
pub const MAX_FIELDS: usize = 2_000;

/// The most values of one enum.
pub const MAX_ENUM_VALUES: usize = 2_000;

/// The most layers of types from a root down. The compiler's drop check stops at 128, no impl can cut it
/// short, and `UnknownFields` and JSON values need the rest.
pub const MAX_LAYERS: usize = 120;

/// The most levels of braces and brackets in one `object!`. No manifest that we read has more.
pub const MAX_LITERAL_DEPTH: usize = 128;

/// Runs after `replace`, which is the way to use a schema that is past a limit.
pub(crate) fn check(sites: &Sites<'_>, names: &Names) -> Result<(), Error> {
    let mut layers = Vec::with_capacity(sites.all.len());
    for (id, site) in sites.all.iter().enumerate() {
        layers.push(own_layers(site) + if let Some(parent) = site.parent { layers[parent] } else { 0 });
        let (count, counted, limit) = match site.leaf {
            _ if layers[id] > MAX_LAYERS => (layers[id], "layers of structs, boxes, lists and maps", MAX_LAYERS),
            Leaf::Struct(_) => (site.children.len(), "fields", MAX_FIELDS),
            Leaf::Enum(values) => (values.len(), "enum values", MAX_ENUM_VALUES),
            Leaf::Scalar(_) | Leaf::Replaced(_) => continue,
        };
        if count > limit && !names[id].is_dropped {
            let (subject, kind) = (subject(sites, id), site.root.crd.kind());
            // A replacement keeps the lists and maps around it, so for depth it must stand higher up.
            let replaced = if layers[id] > MAX_LAYERS { site.parent.unwrap_or(id) } else { id };
            let remedy = if sites[replaced].is_root() {
                format!("leave `{kind}` out with `kinds`")
            } else {
                format!("use a type of your own, with `replace = {{ {} = ... }}`", names[replaced].ty)
            };
            let message = format!("{subject} has {count} {counted}, more than the limit of {limit}; {remedy}");
            return Err(Error::new([site.root.crd_index], message));
        }
    }
    Ok(())
}

/// The steps that the drop check takes from the parent's struct to this site's.
fn own_layers(site: &Site<'_>) -> usize {
    let mut layers = 0;
    for container in &site.containers {
        layers += if let Container::Map = container { 2 } else { 1 };
    }
    if let Leaf::Struct(_) = site.leaf {
        let is_boxed = |role| site.wrapper(role) == Wrapper::OptionBox;
        layers += 1 + usize::from(is_boxed(Role::Resource) || (site.is_patchable && is_boxed(Role::Patch)));
    }
    layers
}

fn subject(sites: &Sites<'_>, id: SiteId) -> String {
    let kind = sites[id].root.crd.kind();
    if sites[id].is_root() {
        return format!("`{kind}`");
    }
    format!("`{}` in `{kind}`", sites.path(id).join(".").escape_debug())
}
