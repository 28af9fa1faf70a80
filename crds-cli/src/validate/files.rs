//! From the paths on the command line to the texts of manifests.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use crds_pins::{Fetcher, Glob};
use crds_yaml::{Document, ErrorKind, Scalars};
use ignore::{IncrementalIgnore, WalkBuilder};

use super::Report;
use super::recognize::{NoManifest, Surroundings};

pub struct File {
    pub name: String,
    /// A file that is not text is a finding.
    pub text: Result<String, crds_yaml::Error>,
}

/// A file that cannot be opened stops the command.
pub fn read(arguments: &[PathBuf], excluded: &[Glob], report: &mut Report) -> Result<Vec<File>> {
    let (mut files, mut surroundings) = (Vec::new(), Surroundings::default());
    for argument in arguments {
        if argument == Path::new("-") {
            files.push(File { name: "<stdin>".to_owned(), text: crds_yaml::decode(&Fetcher::read_stdin()?) });
            continue;
        }
        for path in files_at(argument, report).with_context(|| argument.display().to_string())? {
            if Glob::any_covers(excluded, &path) {
                continue;
            }
            let (name, text) = (path.display().to_string(), crds_yaml::read_text(&path));
            if let Err(error @ crds_yaml::Error { kind: ErrorKind::Io(_), .. }) = &text {
                bail!("{name}: {error}");
            }
            match surroundings.recognize(&path, text.as_deref().unwrap_or_default())? {
                Some(why) => report.skip_file(&name, why),
                None => files.push(File { name, text }),
            }
        }
    }
    Ok(files)
}

/// The documents of a text, as kubectl would send them.
pub fn parse(text: &str) -> Result<Vec<Document<'_>>, crds_yaml::Error> {
    let mut documents = crds_yaml::read_documents(text, Scalars::Kubectl)?;
    documents.iter_mut().for_each(|document| crds_validate::whole_floats_to_integers(&mut document.value));
    Ok(documents)
}

fn files_at(path: &Path, report: &mut Report) -> io::Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let (mut rules, mut ignored) = (gitignore_rules(path)?, BTreeSet::new());
    let files = crds_schema::crd_files_except(path, |entry| {
        let relative = entry.strip_prefix(path).expect("it was found there");
        rules.matched(relative, entry.is_dir()).is_ignore() && ignored.insert(entry.to_owned())
    })?;
    // Whoever names a folder of rendered manifests means them.
    if files.is_empty() {
        return crds_schema::crd_files(path);
    }
    ignored.iter().for_each(|entry| report.skip_file(&entry.display().to_string(), NoManifest::Ignored));
    Ok(files)
}

/// Outside a repository, as in an unpacked archive, only the folder's own `.gitignore` files count.
fn gitignore_rules(folder: &Path) -> io::Result<IncrementalIgnore> {
    let is_in_repository = folder.canonicalize()?.ancestors().any(|above| above.join(".git").exists());
    let mut walk = WalkBuilder::new(folder);
    walk.hidden(false).ignore(false);
    walk.require_git(is_in_repository).parents(is_in_repository).git_global(is_in_repository);
    Ok(walk.build_matchers().remove(0))
}
