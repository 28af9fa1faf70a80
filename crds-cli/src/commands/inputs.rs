//! The arguments of the commands that read manifests.

use std::path::PathBuf;

use clap::ValueHint;

#[derive(clap::Args)]
pub struct Inputs {
    /// YAML or JSON files, folders of them, or - for standard input
    #[arg(required = true, value_name = "FILE_OR_FOLDER", value_hint = ValueHint::AnyPath)]
    pub manifests: Vec<PathBuf>,

    /// More CRDs, which win over pinned ones and those among the manifests: a file, a folder, or any other source that `add` takes
    #[arg(long = "crd", value_name = "PATH", value_hint = ValueHint::AnyPath)]
    pub crds: Vec<String>,
}
