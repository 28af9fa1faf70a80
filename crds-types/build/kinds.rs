use crds_pins::Pin;

/// The source of the `for_each_kind!` macro.
pub fn for_each_kind(pins: &[&Pin]) -> String {
    let calls = pins.iter().flat_map(|pin| {
        let (family, kind) = (pin.path.family(), pin.defines.kind());
        pin.defines.versions().iter().map(move |version| {
            let path = format!("$crate::{family}::{version}::{kind}");
            format!("$callback!({family}, {version}, {kind}, {path}, {path}List, {path}Patch);\n")
        })
    });
    format!(
        "/// Calls `callback!(family, version, Kind, Resource, List, Patch);` for every version of every kind of\n\
         /// the enabled families: three identifiers, then three types, some of them deprecated.\n\
         #[doc(hidden)]\n#[macro_export]\n\
         macro_rules! for_each_kind {{ ($callback:ident) => {{\n{}}}; }}\n",
        calls.collect::<String>()
    )
}
