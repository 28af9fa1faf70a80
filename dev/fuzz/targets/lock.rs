//! Any text is refused, or gives a lock that survives being saved and whose files stay in their folder.

#![no_main]

use std::path::{Component, Path};

use crds_pins::{Lock, Manifest};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(manifest) = text.parse::<Manifest>() {
        assert_eq!(manifest.to_string().parse::<Manifest>().unwrap().families(), manifest.families());
    }
    let Ok(lock) = text.parse::<Lock>() else { return };
    assert_eq!(lock.to_string().parse::<Lock>().unwrap(), lock);
    for pin in lock.pins() {
        assert!(Path::new(&pin.path.to_string()).components().all(|part| matches!(part, Component::Normal(_))));
    }
});
