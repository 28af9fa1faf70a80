//! Each default must be a value that its own schema accepts.

use crds_schema::{Additional, Schema};
use serde_json::{Value, json};

use super::Faults;
use crate::formats::Format;
use crate::path::Path;
use crate::prune::{RESOURCE_FIELDS, prune};
use crate::release::Release;
use crate::schema::{Compiler, Node};
use crate::violation::{Reason, Violation};
use crate::{metadata, openapi, rules};

pub(super) fn check(root: &Schema, release: &Release, path: &Path, faults: &mut Faults) {
    Walk { compiler: Compiler::default(), release, faults }.node(root, true, None, path);
}

/// Puts a value where its schema is in the header of an embedded resource, and gives that resource.
type Enclose<'a> = &'a dyn Fn(Value) -> Value;

struct Walk<'a> {
    compiler: Compiler,
    release: &'a Release,
    faults: &'a mut Faults,
}

impl Walk<'_> {
    /// The server doesn't look at the defaults below `additionalProperties`.
    fn node(&mut self, schema: &Schema, is_resource: bool, enclose: Option<Enclose>, path: &Path) {
        if let Some(default) = schema.default {
            let mut node = self.compiler.node(schema);
            node.is_resource = is_resource;
            let mut keywords = self.compiler.node(schema);
            as_for_default(&mut keywords, schema);
            let found = judge(default, &node, &keywords, enclose, self.release);
            self.faults.0.extend(found.into_iter().map(|violation| violation.below(&path.field("default"))));
        }
        if let Some(items) = &schema.items {
            let in_list = enclose.map(|enclose| move |item| enclose(json!([item])));
            self.node(items, items.embedded, in_list.as_ref().map(|it| it as Enclose), &path.field("items"));
        }
        for property in &schema.properties {
            let key = property.key;
            let in_field = |value| match enclose {
                Some(enclose) => enclose(json!({key: value})),
                None => json!({"apiVersion": "example.com/v1", "kind": "Example", key: value}),
            };
            let in_header = enclose.is_some() || (is_resource && RESOURCE_FIELDS.contains(&key));
            let enclose = in_header.then_some(&in_field as Enclose);
            self.node(&property.schema, property.schema.embedded, enclose, &path.field("properties").key(key));
        }
    }
}

/// The server checks a default with a plainer reading of the keywords than it uses for objects.
fn as_for_default(node: &mut Node, schema: &Schema) {
    node.ty = schema.written_type();
    node.format = Format::in_default(schema.format);
    let properties = node.properties.values_mut().zip(schema.properties.iter().map(|property| &property.schema));
    let items = node.items.as_deref_mut().zip(schema.items.as_deref());
    let values = if let Additional::Schema(values) = &mut node.additional { Some(&mut **values) } else { None };
    let junctors = schema.junctors();
    let parts = node.junctors.iter_mut().flat_map(|it| it.iter_mut()).zip(junctors.iter().flat_map(|it| it.iter()));
    for (node, schema) in properties.chain(items).chain(values.zip(schema.additional.schema())).chain(parts) {
        as_for_default(node, schema);
    }
}

/// Unlike an object, a default gets no defaults of its own first, and its lists may repeat items.
fn judge(default: &Value, node: &Node, keywords: &Node, enclose: Option<Enclose>, release: &Release) -> Vec<Violation> {
    let mut default = default.clone();
    openapi::huge_integers_to_floats(&mut default);
    let mut found = Vec::new();
    if let Some(enclose) = enclose {
        let resource = Node { is_resource: true, ..Node::default() };
        let gives = |fault| Violation::new(&Path::Root, Reason::Invalid, format!("gives a resource with {fault}"));
        found.extend(header_faults(&mut enclose(default.clone()), &resource).into_iter().map(gives));
    } else {
        prune(&mut default, node, &mut found);
        found.extend(header_faults(&mut default, node));
    }
    openapi::check(&default, None, keywords, release, &mut found);
    // A default may be what is stored, and it may be new.
    for old in [Some(&default), None] {
        if found.is_empty() {
            rules::check(&default, old, node, release, &mut found);
        }
    }
    found
}

/// The faults in the `apiVersion`, `kind` and `metadata` of each resource at or below a value.
fn header_faults(value: &mut Value, node: &Node) -> Vec<Violation> {
    let mut found = Vec::new();
    metadata::normalize_all(value, node, &Path::Root, &mut found);
    // In a default, the server drops these from metadata without a word.
    found.retain(|fault| fault.reason != Reason::UnknownField);
    if node.is_resource && value.is_object() {
        metadata::check_resource(value, &Path::Root, &mut found);
    }
    metadata::check_embedded(value, node, &Path::Root, &mut found);
    found
}
