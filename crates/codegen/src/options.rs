use proc_macro2::{Ident, TokenStream};
use quote::quote;

/// The options of a `crd_types!` call.
#[derive(Clone, Debug)]
pub struct Options {
    /// The path by which generated code reaches the `crds` crate.
    pub crate_path: TokenStream,
    /// Which versions get types.
    pub versions: Versions,
    /// Generated names, each with the name to use instead.
    pub renames: Vec<(String, Ident)>,
    /// Generated names, each with the type to use instead.
    pub replacements: Vec<(String, TokenStream)>,
    /// The file of each definition, in their order, for the generated method that checks it as written.
    pub files: Vec<String>,
    /// The user's own derives.
    pub derives: Vec<Derive>,
    /// Whether a Resource's `spec` is there even where the schema doesn't require it.
    pub always_has_spec: bool,
    /// Whether the call site has Rust's prelude, without which `#[diagnostic::..]` does not compile.
    pub has_prelude: bool,
}

/// One derive macro to add.
#[derive(Clone, Debug)]
pub struct Derive {
    /// Its path, as written at the call site.
    pub path: TokenStream,
    /// The name of the type that gets it, or `None` for every struct and enum.
    pub on: Option<String>,
}

impl Derive {
    /// The trait's name, if `crds` implements it itself. A derive would disagree with our `==` and our JSON, and clash with
    /// the impl that a feature adds.
    pub(crate) fn own_trait(&self) -> Option<&'static str> {
        let name = self.path.clone().into_iter().last()?.to_string();
        ["Eq", "Hash", "PartialOrd", "Ord", JSON_SCHEMA].into_iter().find(|own| *own == name)
    }
}

pub(crate) const JSON_SCHEMA: &str = "JsonSchema";

impl Default for Options {
    fn default() -> Self {
        Self {
            crate_path: quote!(::crds),
            versions: Versions::Preferred,
            renames: Vec::new(),
            replacements: Vec::new(),
            files: Vec::new(),
            derives: Vec::new(),
            always_has_spec: false,
            has_prelude: true,
        }
    }
}

/// Which versions get types, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Versions {
    /// The one that kubectl prefers, at the call site.
    Preferred,
    /// This one, at the call site.
    One(String),
    /// Each one, in a module of its name.
    All,
    /// Each of these, in a module of its name.
    Listed(Vec<String>),
}

impl Versions {
    pub(crate) fn has_modules(&self) -> bool {
        matches!(self, Self::All | Self::Listed(_))
    }
}
