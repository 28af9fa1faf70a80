//! Server-side apply and the features around it, without a server. `dev/cluster` has the rest.

mod compact;
mod extract;
mod extract_errors;
#[cfg(feature = "schemars")]
mod json_schema;
#[cfg(feature = "kube")]
mod kube_traits;
mod readiness;
#[cfg(feature = "yaml")]
mod yaml;

use crds::CustomResource;
use crds::serde_json::{Value, from_value, json};

crds::crd_types!("tests/apply/gadget.yaml");

mod older {
    crds::crd_types!("tests/apply/older.yaml");
}

/// An entry of `managedFields`, as an apply leaves it.
fn entry(manager: &str, fields: Value) -> Value {
    json!({
        "manager": manager,
        "operation": "Apply",
        "apiVersion": "example.com/v1",
        "fieldsType": "FieldsV1",
        "fieldsV1": fields,
    })
}

/// An object as the server would return it.
fn live<K: CustomResource>(mut object: Value, entries: impl IntoIterator<Item = Value>) -> K {
    for (key, value) in [("name", "one"), ("namespace", "shop"), ("uid", "1234"), ("resourceVersion", "7")] {
        object["metadata"][key] = value.into();
    }
    object["metadata"]["managedFields"] = entries.into_iter().collect();
    from_value(object).unwrap()
}
