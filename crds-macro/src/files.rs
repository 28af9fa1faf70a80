//! The only part of the macro that touches the disk or the environment.

use std::env;
use std::fmt::Display;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use crds_schema::{Crd, LOCK_FILE, LoadError};
use crds_yaml::Problem;
use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::{Error, LitStr, Result};

/// The definitions that a call's paths lead to.
#[derive(Default)]
pub(crate) struct Files {
    pub crds: Vec<Crd>,
    /// Where each of them came from.
    origins: Vec<Origin>,
    /// The files and variables that the expansion depends on.
    tracked: Vec<PathBuf>,
    variables: Vec<String>,
}

#[derive(Clone)]
struct Origin {
    /// The path as the user would write it.
    name: String,
    span: Span,
}

impl Origin {
    fn error(&self, reason: impl Display) -> Error {
        Error::new(self.span, format!("{}: {reason}", self.name))
    }
}

impl Files {
    pub fn read(literals: &[LitStr]) -> Result<Self> {
        let mut files = Self::default();
        for literal in literals {
            let origin = Origin { name: literal.value(), span: literal.span() };
            let path = files.locate(&origin)?;
            if path.is_dir() {
                files.read_folder(&path, &origin)?;
            } else {
                files.read_file(&path, &origin).map_err(|error| explain(&error, &path, &origin))?;
            }
        }
        Ok(files)
    }

    fn locate(&mut self, origin: &Origin) -> Result<PathBuf> {
        let variable = |name: &str| {
            let hint = if name == "OUT_DIR" { "; Cargo sets it for crates with a build script" } else { "" };
            env::var_os(name).ok_or_else(|| origin.error(format_args!("the variable `{name}` is not set{hint}")))
        };
        let manifest = PathBuf::from(variable("CARGO_MANIFEST_DIR")?);
        let Some(rest) = origin.name.strip_prefix('$') else { return Ok(manifest.join(&origin.name)) };
        let (name, rest) = rest.split_once('/').unwrap_or((rest, ""));
        self.variables.push(name.to_owned());
        let mut path = manifest.join(variable(name)?);
        path.extend(Path::new(rest.trim_start_matches('/')));
        Ok(path)
    }

    fn read_folder(&mut self, folder: &Path, origin: &Origin) -> Result<()> {
        let before = self.crds.len();
        for path in crds_schema::crd_files(folder).map_err(|error| origin.error(error))? {
            let name = Path::new(&origin.name).join(path.strip_prefix(folder).unwrap_or(&path));
            let origin = Origin { name: name.display().to_string(), span: origin.span };
            match self.read_file(&path, &origin) {
                // Such as a `kustomization.yaml`.
                Ok(()) | Err(LoadError::NoDefinition { .. }) => {}
                Err(error) => return Err(explain(&error, &path, &origin)),
            }
        }
        if self.crds.len() == before {
            let reason =
                "no YAML or JSON file in this folder holds a CustomResourceDefinition; `cargo crds add` pins some";
            return Err(origin.error(reason));
        }
        // The compiler cannot watch a folder, but pinning a file changes the lock in or above it.
        self.tracked.extend(folder.ancestors().map(|folder| folder.join(LOCK_FILE)).find(|lock| lock.is_file()));
        Ok(())
    }

    fn read_file(&mut self, path: &Path, origin: &Origin) -> std::result::Result<(), LoadError> {
        self.tracked.push(path.to_owned());
        self.crds.extend(crds_schema::load(&crds_yaml::read_text(path)?)?);
        self.origins.resize(self.crds.len(), origin.clone());
        Ok(())
    }

    /// Points an error of generation at the files that it concerns.
    pub fn blame(&self, error: &crds_codegen::Error) -> Error {
        let mut names: Vec<_> = error.crds.iter().map(|&crd| self.origins[crd].name.as_str()).collect();
        names.dedup();
        let last = &self.origins[error.crds.last().copied().unwrap_or(0)];
        match names[..] {
            [] if self.origins.iter().any(|origin| origin.name != last.name) => Error::new(last.span, error),
            [] => last.error(error),
            _ => Origin { name: names.join(" and "), span: last.span }.error(error),
        }
    }

    /// Makes the compiler rebuild when a file or variable changes. The bytes stay out of the
    /// library's metadata because nothing can reach this function.
    pub fn tracking(&self) -> TokenStream {
        let files = self.tracked.iter().map(|path| path.to_string_lossy());
        let variables = &self.variables;
        quote! {
            const _: () = {
                fn _track() {
                    #(let _ = ::core::include_bytes!(#files);)*
                    #(let _ = ::core::option_env!(#variables);)*
                }
            };
        }
    }
}

fn explain(error: &LoadError, path: &Path, origin: &Origin) -> Error {
    match error {
        LoadError::Text(crds_yaml::Error { problem: Problem::Io(cause), .. })
            if cause.kind() == ErrorKind::NotFound =>
        {
            origin.error(format_args!(
                "there is no file or folder at {}; paths start from the folder of the crate's Cargo.toml",
                path.display()
            ))
        }
        _ => origin.error(error),
    }
}
