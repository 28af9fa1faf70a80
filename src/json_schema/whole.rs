//! A part of one CRD's schema inside another CRD, with all its keywords.

use crds_schema::Schema;
use serde_json::Value;

use super::{allow_null, contents};
use crate::CustomResource;

/// Gives a field of your own CRD the whole schema that `K` has at this path, with its bounds, defaults, list keys and rules.
///
/// A generated type's own `JsonSchema` has none of those, since one type can stand for several paths. In the path, `[]`
/// stands for the items of a list or the values of a map.
///
/// ```
/// crds::crd_types!("crds/gateway/listenerset.yaml");
///
/// #[derive(schemars::JsonSchema)]
/// struct ShopSpec {
///     #[schemars(transform = crds::whole_schema::<ListenerSet>("spec.listeners[]"))]
///     listener: Option<ListenerSetSpecListeners>,
/// }
///
/// let schema = schemars::schema_for!(ShopSpec).to_value();
/// assert_eq!(schema["properties"]["listener"]["properties"]["port"]["maximum"], 65535);
/// ```
///
/// # Panics
///
/// If `K` has no such path.
pub fn whole_schema<K: CustomResource>(path: &str) -> impl FnMut(&mut schemars::Schema) + use<K> {
    let node = find(K::definition().schema(K::VERSION), &format!(".{path}"));
    let node =
        node.unwrap_or_else(|| panic!("{} has no path {path:?}; write one such as \"spec.rules[].timeouts\"", K::KIND));
    move |schema| {
        let mut whole = node.to_json();
        if schema.get("type").is_some_and(Value::is_array) || schema.get("nullable").is_some() {
            allow_null(&mut whole);
        }
        // The field's doc comment, or else the type's description.
        schema.get("description").into_iter().for_each(|description| whole["description"] = description.clone());
        *schema = whole.try_into().expect("every node is an object");
    }
}

/// A key may hold dots itself.
fn find<'a>(node: &'a Schema<'a>, path: &str) -> Option<&'a Schema<'a>> {
    match (path.strip_prefix("[]"), path.strip_prefix('.')) {
        (Some(rest), _) => find(contents(node)?, rest),
        (_, Some(rest)) => node.properties.iter().find_map(|it| find(&it.schema, rest.strip_prefix(it.key)?)),
        _ => path.is_empty().then_some(node),
    }
}
