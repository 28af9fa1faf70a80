//! How a family is divided among calls of the macro. The tests of `dev/corpus` compile this file too.

use std::collections::BTreeMap;

use crds_pins::Pin;

/// The pins of each call, by the path of the module that it stands in.
///
/// That is the family's own module, except where two groups have a kind of one name, which one call
/// cannot hold. Each of those goes in a module named after its group.
pub fn by_module<'a>(family: &[&'a Pin]) -> BTreeMap<Vec<String>, Vec<&'a Pin>> {
    let mut calls = BTreeMap::<_, Vec<_>>::new();
    for &pin in family {
        let mut module = vec![pin.path.family().to_string()];
        if family.iter().any(|&other| other != pin && other.defines.kind() == pin.defines.kind()) {
            module.push(pin.defines.group().replace(['.', '-'], "_"));
        }
        calls.entry(module).or_default().push(pin);
    }
    calls
}
