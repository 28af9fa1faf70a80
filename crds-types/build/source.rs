//! The Rust source that the library includes.

use crds_pins::{Family, FamilyName, Pin, catalogue};

/// A family's module. Its files are under `OUT_DIR`.
pub fn module(name: &FamilyName, family: &Family, pins: &[&Pin]) -> String {
    let call = |(module, pins): (Vec<String>, Vec<&Pin>)| {
        let files: String = pins.iter().map(|pin| format!("\"$OUT_DIR/{}\", ", pin.path)).collect();
        let call = format!("crds::crd_types!({files}versions = all);\n");
        match module.get(1) {
            Some(group) => format!(
                "/// The kinds of `{}` whose names, or whose types' names, another group has too.\npub mod {group} {{\n{call}}}\n",
                pins[0].defines.group()
            ),
            None => call,
        }
    };
    let calls: String = catalogue::by_module(pins).into_iter().map(call).collect();
    format!("#[doc = {:?}]\npub mod {name} {{\n{calls}}}\n", module_doc(family, pins))
}

/// Each pin of a family, with the path of the module that holds its versions.
fn with_modules<'a>(pins: &[&'a Pin]) -> impl Iterator<Item = (&'a Pin, String)> + use<'a> {
    let calls = catalogue::by_module(pins).into_iter();
    calls.flat_map(|(module, pins)| pins.into_iter().map(move |pin| (pin, module.join("::"))))
}

fn module_doc(family: &Family, pins: &[&Pin]) -> String {
    let row = |(pin, module): (&Pin, String)| {
        let (kind, group) = (pin.defines.kind(), pin.defines.group());
        let link = |version| format!("[`{version}`](struct@crate::{module}::{version}::{kind})");
        format!("| `{kind}` | `{group}` | {} |\n", Vec::from_iter(pin.defines.versions().iter().map(link)).join(", "))
    };
    format!(
        "The CRDs of {}.\n\n{}\n\n| Kind | Group | Versions |\n|---|---|---|\n{}",
        catalogue::links(family),
        terms(family),
        with_modules(pins).map(row).collect::<String>(),
    )
}

fn terms(family: &Family) -> String {
    let license = catalogue::license(family);
    if catalogue::is_copyleft(family) {
        format!(
            "**The upstream files are under {license}, a copyleft licence.** These types and their docs are \
             generated from them, and a program that calls `crd()` or validates holds a copy."
        )
    } else {
        format!("The upstream files are under {license}.")
    }
}

/// The `for_each_kind!` macro, for the pins of each enabled family.
pub fn for_each_kind(families: &[Vec<&Pin>]) -> String {
    let calls = families.iter().flat_map(|pins| with_modules(pins)).flat_map(|(pin, module)| {
        let (family, kind) = (pin.path.family(), pin.defines.kind());
        pin.defines.versions().iter().map(move |version| {
            let path = format!("$crate::{module}::{version}::{kind}");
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
