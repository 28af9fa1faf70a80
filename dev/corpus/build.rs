//! Writes one macro call for each file of the data that the features ask for.

use std::path::{Path, PathBuf};
use std::{env, fs};

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if cfg!(feature = "mirror") {
        let sources: Vec<serde_json::Value> =
            serde_json::from_str(&crds_outside_data::read("mirror/sources.json")).unwrap();
        let files = sources.iter().map(|source| {
            let path: PathBuf = ["repo", "ref", "path"].iter().map(|part| source[part].as_str().unwrap()).collect();
            (source["family"].as_str().unwrap(), crds_outside_data::path("mirror").join(path))
        });
        write("mirror.rs", files.collect(), 125);
    }
    if cfg!(feature = "wild") {
        let files = crds_schema::crd_files(&crds_outside_data::path("wild")).unwrap();
        let files = files.into_iter().filter(|path| !path.ends_with("sources.json"));
        write("wild.rs", files.map(|path| ("wild", path)).collect(), 692);
    }
}

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

fn write(name: &str, files: Vec<(&str, PathBuf)>, expected: usize) {
    assert_eq!(files.len(), expected, "the number of files for {name}");
    let (mut modules, mut kinds) = (TokenStream::new(), Vec::new());
    for (index, (family, path)) in files.into_iter().enumerate() {
        let (module, file) = (format_ident!("file{index}"), path.to_str().unwrap());
        modules.extend(quote!(#[doc = #file] pub mod #module { crds::crd_types!(#file, versions = all); }));
        for crd in crds_schema::load(&read(&path)).unwrap_or_else(|error| panic!("{file}: {error}")) {
            for version in crd.versions() {
                let (version, kind) = (format_ident!("{}", version.name), format_ident!("{}", crd.kind()));
                kinds.push(quote!(crate::Kind::of::<#module::#version::#kind>(#family)));
            }
        }
    }
    let code = quote! {
        #modules
        /// Every version of every kind.
        #[allow(deprecated)]
        pub fn kinds() -> Vec<crate::Kind> { vec![#(#kinds),*] }
    };
    fs::write(Path::new(&env::var_os("OUT_DIR").unwrap()).join(name), code.to_string()).unwrap();
}
