//! rust-analyzer drops an expansion that has too many tokens, and the editor then knows none of its types.

use std::path::Path;

use crds_codegen::{Options, Versions};
use crds_pins::{Fetcher, Folder};
use proc_macro2::{TokenStream, TokenTree};

/// `TOKEN_LIMIT` in rust-analyzer's `hir-expand`. It applies to each expansion by itself, so the calls
/// of `macro_rules!` in ours count as they are written.
const CAP: usize = 2_097_152;

/// More than the macro adds for each file, and for the lock, so that the compiler watches it.
const TRACKING: usize = 64;

/// rust-analyzer keeps a flat list, with one entry for each leaf and one for each pair of delimiters.
fn count(tokens: TokenStream) -> usize {
    let inner = |token| if let TokenTree::Group(group) = token { count(group.stream()) } else { 0 };
    tokens.into_iter().map(|token| 1 + inner(token)).sum()
}

#[test]
fn each_family_stays_under_it() {
    let (folder, fetcher) = (Folder::open(Path::new("../../crds/upstream")).unwrap(), Fetcher::offline().unwrap());
    let mut counts = Vec::new();
    let families = folder.manifest().families().keys();
    for (module, pins) in families.flat_map(|name| crds_pins::catalogue::by_module(&folder.lock().family(name))) {
        let options = Options {
            // `$crate` is one token.
            crate_path: "crds".parse().unwrap(),
            versions: Versions::All,
            files: pins.iter().map(|pin| pin.path.to_string()).collect(),
            ..Options::default()
        };
        let types = crds_codegen::generate(&folder.crds(&pins, &fetcher).unwrap(), &options).unwrap();
        counts.push((count(types) + TRACKING * (pins.len() + 1), module.join("::")));
    }
    counts.sort();
    println!("{counts:?}");
    assert!(counts.last().unwrap().0 <= CAP);
}
