//! Reads the files that a call names.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};
use std::{env, io};

use crds_schema::{Crd, CrdSet, FolderError, LOCK_FILE, LoadError, SelectError};
use crds_yaml::ErrorKind;
use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::{Error, LitStr, Result};

use crate::package::{from_package, is_lost_by_vendoring, package_folder};

/// The definitions that a call asks for.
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
    /// Where that is on this machine, once it is known.
    path: PathBuf,
    span: Span,
}

impl Origin {
    fn error(&self, reason: impl Display) -> Error {
        Error::new(self.span, format!("{}: {reason}", self.name))
    }
}

impl Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

impl Files {
    /// There is at least one of `literals`.
    pub fn read(literals: &[LitStr], kinds: Option<&[String]>) -> Result<Self> {
        let (mut files, mut set) = (Self::default(), CrdSet::default());
        let named: Vec<_> = literals
            .iter()
            .map(|path| Origin { name: path.value(), path: PathBuf::new(), span: path.span() })
            .collect();
        for origin in &named {
            let path = files.locate(origin)?;
            if path.is_dir() {
                files.read_folder(&path, origin, &mut set)?;
            } else {
                set.extend(
                    read_file(&path, origin)?
                        .into_iter()
                        .map(|crd| (crd, Origin { path: path.clone(), ..origin.clone() })),
                );
                files.tracked.push(path);
            }
        }
        let selected = set.select(kinds).map_err(|error| match &error {
            SelectError::Conflict(conflict) => Error::new(conflict.origins[1].span, &error),
            SelectError::Unknown { .. } => about_all(&named, &error),
        })?;
        (files.crds, files.origins) = selected.into_iter().map(|member| (member.crd, member.origin)).unzip();
        Ok(files)
    }

    fn locate(&mut self, origin: &Origin) -> Result<PathBuf> {
        let variable = |name: &str| {
            let hint = if name == "OUT_DIR" { "; Cargo sets it for crates with a build script" } else { "" };
            env::var_os(name).ok_or_else(|| origin.error(format_args!("the variable `{name}` is not set{hint}")))
        };
        let package = package_folder(Path::new(&variable("CARGO_MANIFEST_DIR")?))
            .map_err(|error| origin.error(format_args!("CARGO_MANIFEST_DIR: {error}")))?;
        let path = match origin.name.strip_prefix('$').map(|rest| rest.split_once('/').unwrap_or((rest, ""))) {
            None => from_package(&package, &origin.name),
            Some((name, rest)) => {
                self.variables.push(name.to_owned());
                let mut path =
                    if name == "CARGO_MANIFEST_DIR" { package.clone() } else { package.join(variable(name)?) };
                path.extend(Path::new(rest.trim_start_matches('/')));
                path
            }
        };
        if is_lost_by_vendoring(&package, &path) {
            return Err(origin.error(
                "this crate is vendored, and its copy holds only its own folder; put the CRDs in that folder, or \
                 link to them from there",
            ));
        }
        Ok(path)
    }

    fn read_folder(&mut self, folder: &Path, origin: &Origin, set: &mut CrdSet<Origin>) -> Result<()> {
        let origin_of = |path: &Path| {
            let mut name = PathBuf::from(&origin.name);
            name.extend(path.strip_prefix(folder).unwrap_or(path));
            Origin { name: name.display().to_string(), path: path.to_owned(), span: origin.span }
        };
        let files = crds_schema::read_folder(folder).map_err(|FolderError { path, cause }| match cause {
            LoadError::EmptyFolder => origin.error(format_args!("{cause}; `cargo crds add` pins some")),
            _ => origin_of(&path).error(cause),
        })?;
        for (path, file) in files {
            set.extend(file.into_crds().map(|crd| (crd, origin_of(&path))));
            self.tracked.push(path);
        }
        // The compiler cannot watch a folder, but pinning a file changes the lock in or above it.
        self.tracked.extend(folder.ancestors().map(|folder| folder.join(LOCK_FILE)).find(|lock| lock.is_file()));
        Ok(())
    }

    /// The file of each definition.
    pub fn paths(&self) -> Vec<String> {
        self.origins.iter().map(|origin| origin.path.to_string_lossy().into_owned()).collect()
    }

    /// Points an error of generation at the files that it concerns.
    pub fn blame(&self, error: &crds_codegen::Error) -> Error {
        let Some(&last) = error.crds.last() else { return about_all(&self.origins, error) };
        let mut names: Vec<_> = error.crds.iter().map(|&crd| self.origins[crd].name.as_str()).collect();
        names.dedup();
        Origin { name: names.join(" and "), ..self.origins[last].clone() }.error(error)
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

/// An error that is no one file's names the file only if there is just one.
fn about_all(origins: &[Origin], error: impl Display) -> Error {
    let first = &origins[0];
    if origins.iter().all(|origin| origin.name == first.name) {
        first.error(error)
    } else {
        Error::new(first.span, error)
    }
}

fn read_file(path: &Path, origin: &Origin) -> Result<Vec<Crd>> {
    let text = crds_yaml::read_text(path).map_err(|error| match &error.kind {
        ErrorKind::Io(cause) if cause.kind() == io::ErrorKind::NotFound => origin.error(format_args!(
            "there is no file or folder at {}; paths start from the folder of the crate's Cargo.toml",
            path.display()
        )),
        _ => origin.error(error),
    })?;
    crds_schema::load(&text).map_err(|error| origin.error(error))
}
