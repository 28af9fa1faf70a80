use anyhow::Result;
use clap::ValueHint;
use crds_codegen::{Options, Versions};
use syn::visit_mut::VisitMut;
use syn::{Attribute, Expr, ExprLit, Lit, Meta, MetaNameValue, parse_quote};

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

    /// Only these kinds, each as KIND or KIND.GROUP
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
        let options = Options { versions, ..Options::default() };
        let tokens = crds_codegen::generate(&input::crds(&self.paths, self.kinds.as_deref())?, &options)?;
        let mut file = syn::parse2(tokens)?;
        DocLines.visit_file_mut(&mut file);
        let source = prettyplease::unparse(&file);
        terminal::print(source.lines().map(|line| terminal::printable(line) + "\n").collect::<String>())?;
        Ok(Outcome::Clean)
    }
}

/// Splits each doc text into lines, which then print as `///` comments.
struct DocLines;

impl VisitMut for DocLines {
    fn visit_attributes_mut(&mut self, attributes: &mut Vec<Attribute>) {
        for attribute in std::mem::take(attributes) {
            match &attribute.meta {
                Meta::NameValue(MetaNameValue {
                    path, value: Expr::Lit(ExprLit { lit: Lit::Str(text), .. }), ..
                }) if path.is_ident("doc") => {
                    let lines: Vec<_> = text.value().lines().map(|line| format!(" {line}")).collect();
                    attributes.extend(lines.iter().map(|line| -> Attribute { parse_quote!(#[doc = #line]) }));
                }
                _ => attributes.push(attribute),
            }
        }
    }
}
