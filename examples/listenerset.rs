//! Builds a Resource, a List and a Patch from one CRD file, and prints them as JSON.

use crds::prelude::*;
use crds::serde_json;

crds::crd_types!("crds/gateway/listenerset.yaml");

fn main() -> serde_json::Result<()> {
    let web = ListenerSetSpecListeners::new("web", 80, "HTTP").with_hostname("shop.example.com");
    let spec = ListenerSetSpec::new([web], ListenerSetSpecParentRef::new("edge"));
    let set = ListenerSet::new("shop", spec).in_namespace("prod");
    println!("A {}:\n{}\n", ListenerSet::KIND, serde_json::to_string_pretty(&set)?);

    let list = ListenerSetList::new([set]);
    println!("A {}:\n{}\n", ListenerSetList::KIND, serde_json::to_string_pretty(&list)?);

    // A patch holds only what its sender wants to own: here one label and one listener's port.
    let port = ListenerSetSpecListenersPatch::new("web").with_port(8080);
    let spec = ListenerSetSpecPatch::default().with_listeners([port]);
    let patch = ListenerSetPatch::new("shop").with_label("team", "web").with_spec(spec);
    println!("A patch:\n{}", serde_json::to_string_pretty(&patch)?);
    Ok(())
}
