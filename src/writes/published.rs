//! Nothing in a definition's status says which schema the server is using. But the server publishes its OpenAPI documents
//! in answer to the same event that makes it drop the old schema, and that takes it longer.

use kube::Client;
use kube::api::GetParams;
use kube::core::Request;
use serde_json::Value;

/// The keywords that the server adds to a schema when it publishes it, or rewrites.
const REWRITTEN: [&str; 5] = ["allOf", "anyOf", "description", "oneOf", "x-kubernetes-group-version-kind"];

/// The fields whose schema the server publishes as its own, in a root and in an embedded resource.
const HEADER: [&str; 3] = ["apiVersion", "kind", "metadata"];

/// Whether the documents show each served version as the definition has it. Every signed-in client may read them.
pub(super) async fn is_published(client: &Client, definition: &Value) -> bool {
    let (spec, text) = (&definition["spec"], |json: &Value| json.as_str().unwrap_or_default().to_owned());
    let (group, names) = (text(&spec["group"]), &spec["names"]);
    for version in spec["versions"].as_array().into_iter().flatten().filter(|version| version["served"] == true) {
        let name = text(&version["name"]);
        let Ok(request) = Request::new(format!("/openapi/v3/apis/{group}")).get(&name, &GetParams::default()) else {
            return false;
        };
        let Ok(document) = client.request::<Value>(request).await else { return false };
        let schema_name = group.rsplit('.').chain([&*name, &text(&names["kind"])]).collect::<Vec<_>>().join(".");
        let status_path = format!("/{}/{{name}}/status", text(&names["plural"]));
        let mut paths = document["paths"].as_object().into_iter().flatten();
        if paths.any(|(path, _)| path.ends_with(&status_path)) != version["subresources"]["status"].is_object()
            || !is_same_schema(
                &version["schema"]["openAPIV3Schema"],
                &document["components"]["schemas"][schema_name],
                true,
            )
        {
            return false;
        }
    }
    true
}

fn is_same_schema(defined: &Value, published: &Value, is_root: bool) -> bool {
    let has_header = is_root || defined["x-kubernetes-embedded-resource"] == true;
    let is_same = |keyword: &str, defined: &Value, published: &Value| match keyword {
        "properties" => keys(defined, published)
            .filter(|key| !(has_header && HEADER.contains(key)))
            .all(|key| is_same_schema(&defined[key], &published[key], false)),
        "items" | "additionalProperties" => is_same_schema(defined, published, false),
        "required" if has_header && !is_root => true,
        // Go leaves a false out.
        _ => REWRITTEN.contains(&keyword) || defined == published || (defined == false && published.is_null()),
    };
    match (defined, published) {
        (Value::Object(_), Value::Object(_)) => {
            keys(defined, published).all(|it| is_same(it, &defined[it], &published[it]))
        }
        _ => defined == published,
    }
}

fn keys<'a>(one: &'a Value, other: &'a Value) -> impl Iterator<Item = &'a str> {
    let only_other = other.as_object().into_iter().flatten().filter(|(key, _)| one.get(key).is_none());
    one.as_object().into_iter().flatten().chain(only_other).map(|(key, _)| key.as_str())
}
