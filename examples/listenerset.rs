//! Builds a Resource, a List and a Patch from one CRD file, and prints them as JSON.

use crds::{object, serde_json};

crds::crd_types!("crds/gateway/listenerset.yaml");

fn main() -> serde_json::Result<()> {
    let set = object!(ListenerSet {
        metadata: { name: "shop", namespace: "prod" },
        spec: {
            parent_ref: { name: "edge" },
            listeners: [{ name: "web", port: 80, protocol: "HTTP", hostname: "shop.example.com" }],
        },
    });
    println!("A {}:\n{}\n", ListenerSet::KIND, serde_json::to_string_pretty(&set)?);

    let list = object!(ListenerSetList { items: [set] });
    println!("A {}:\n{}\n", ListenerSetList::KIND, serde_json::to_string_pretty(&list)?);

    // A patch holds only what its sender wants to own: here one label and one listener's port.
    let patch = object!(ListenerSetPatch {
        metadata: { name: "shop", labels: { "team": "web" } },
        spec: { listeners: [{ name: "web", port: 8080 }] },
    });
    println!("A patch:\n{}", serde_json::to_string_pretty(&patch)?);
    Ok(())
}
