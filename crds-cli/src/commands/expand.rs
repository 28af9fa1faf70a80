use anyhow::Result;
use clap::ValueHint;
use crds_codegen::{Options, Versions};

use crate::{Outcome, input, terminal};

/// Print the Rust that `crd_types!` generates, formatted
#[derive(clap::Args)]
pub struct Args {
    /// A file, a folder, or any other source that `add` takes
    #[arg(value_name = "PATH", required = true, value_hint = ValueHint::AnyPath)]
    paths: Vec<String>,

    /// This API version, in place of the one that kubectl prefers
    #[arg(long, conflicts_with = "versions")]
    version: Option<String>,

    /// A module for each of these API versions, or for `all`
    #[arg(long, value_delimiter = ',')]
    versions: Option<Vec<String>>,

    /// Only these kinds
    #[arg(long, value_delimiter = ',')]
    kinds: Option<Vec<String>>,
}

impl Args {
    pub fn run(self) -> Result<Outcome> {
        let versions = match (self.version, self.versions) {
            (Some(version), _) => Versions::One(version),
            (_, Some(versions)) if versions == ["all"] => Versions::All,
            (_, Some(versions)) => Versions::Listed(versions),
            (None, None) => Versions::Preferred,
        };
        let options = Options { versions, kinds: self.kinds, ..Options::default() };
        let tokens = crds_codegen::generate(&input::crds(&self.paths)?, &options)?;
        let source = prettyplease::unparse(&syn::parse2(tokens)?);
        terminal::print(source.lines().map(|line| terminal::printable(line) + "\n").collect::<String>())?;
        Ok(Outcome::Clean)
    }
}
