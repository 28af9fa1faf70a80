//! If nothing breaks Rust code, a program that uses all of the old types compiles against the new and means the same.
//!
//! The build script writes the programs, so half of this test is that it compiles.

#![allow(deprecated, non_local_definitions, unused, clippy::all)]

use prelude::Log;

struct Upgrade {
    /// The one program, compiled against each side's types.
    old: fn(&mut Log),
    new: fn(&mut Log),
    has_new_types: bool,
    /// How many other mutations the diff said would break Rust code.
    refused: usize,
}

include!(concat!(env!("OUT_DIR"), "/upgrades.rs"));

#[test]
fn old_programs_mean_the_same_with_the_new_types() {
    let mut telling = 0;
    for (seed, upgrade) in UPGRADES.iter().enumerate() {
        let [old, new] = [upgrade.old, upgrade.new].map(|run| {
            let mut log = Log::default();
            run(&mut log);
            log.0
        });
        assert_eq!(old, new, "seed {seed}");
        telling += usize::from(upgrade.has_new_types && upgrade.refused > 0 && old.len() >= 10);
    }
    assert!(telling * 4 >= UPGRADES.len() * 3, "only {telling} of {} seeds tell anything", UPGRADES.len());
}

/// What the programs call.
mod prelude {
    pub use std::collections::BTreeMap;
    pub use std::convert::identity;

    pub use crds::{DateTime, IntOrString};
    pub use serde_json::Value;

    #[derive(Default)]
    pub struct Log(pub Vec<Value>);

    impl Log {
        pub fn add(&mut self, value: &impl crds::serde::Serialize) {
            self.push(serde_json::to_value(value).unwrap());
        }

        /// A call with no version follows the preferred one, as it is meant to.
        fn push(&mut self, mut json: Value) {
            if json["apiVersion"].as_str().is_some_and(|version| version.starts_with("example.com/")) {
                json["apiVersion"] = Value::Null;
            }
            self.0.push(json);
        }
    }

    pub trait Is<T> {}

    impl<T> Is<T> for T {}

    pub fn same<A: Is<B>, B>() {}

    pub fn entry<T>(value: T) -> BTreeMap<String, T> {
        let mut map = BTreeMap::new();
        map.insert("key".to_owned(), value);
        map
    }

    pub fn mark(index: u32) -> crds::UnknownFields {
        crds::UnknownFields::from_iter([("mark", index)])
    }
}
