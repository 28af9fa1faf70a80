use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use crds_pins::{Family, FamilyName, Folder, Losses, Manifest, Transaction};
use crds_workspace::PINS_FOLDER;

use crate::terminal;

/// The folder of pins that a command works on.
pub struct Project {
    dir: PathBuf,
    /// Whether `--dir` chose it.
    pub is_named: bool,
}

#[derive(clap::Args)]
pub struct Force {
    /// Overwrite or delete files that have local edits, or that cannot be fetched again
    #[arg(long)]
    force: bool,
}

impl Force {
    pub fn losses(&self) -> Losses {
        if self.force { Losses::Allow } else { Losses::Refuse }
    }
}

impl Project {
    /// Like Cargo, it works from any folder inside a package.
    pub fn find(dir: Option<PathBuf>) -> Result<Self> {
        if let Some(dir) = dir {
            return Ok(Self { dir, is_named: true });
        }
        let is_root = |folder: &Path| {
            folder.join("Cargo.toml").is_file() || folder.join(PINS_FOLDER).join(Manifest::FILE).is_file()
        };
        let here = std::env::current_dir()?;
        let package = here.ancestors().find(|folder| is_root(folder)).unwrap_or(&here);
        let root = crds_workspace::shared_pins(package).unwrap_or(package);
        let levels = here.components().count() - root.components().count();
        Ok(Self { dir: std::iter::repeat_n("..", levels).chain([PINS_FOLDER]).collect(), is_named: false })
    }

    pub fn dir(&self) -> &Path {
        &self.dir
    }

    /// The folder, which may have no pins yet.
    pub fn open(&self) -> Result<Folder> {
        Ok(Folder::open(&self.dir)?)
    }

    /// The folder, which must have a manifest or a lock.
    pub fn open_pinned(&self) -> Result<Folder> {
        let folder = self.open()?;
        if !folder.exists() {
            bail!(
                "nothing is pinned in {}; start with `cargo crds add`, or name another folder with --dir",
                self.dir.display()
            );
        }
        Ok(folder)
    }

    /// Commits, and names each file that it touched.
    pub fn commit(&self, transaction: &Transaction) -> Result<()> {
        // Until here an interrupt ends the program with nothing written. From here it must not.
        ctrlc::set_handler(|| {})?;
        transaction.commit()?;
        self.name_files(transaction, ["Wrote", "Removed"]);
        Ok(())
    }

    pub fn name_files(&self, transaction: &Transaction, [written, deleted]: [&str; 2]) {
        transaction.written().for_each(|path| terminal::status(written, path.under(&self.dir).display()));
        transaction.deleted().for_each(|path| terminal::status(deleted, path.under(&self.dir).display()));
    }
}

/// The family of this name, where `-` may stand for `_`, as in the names of crates.
pub fn spelled_as_in<'m>(manifest: &'m Manifest, name: &FamilyName) -> Option<(&'m FamilyName, &'m Family)> {
    let families = manifest.families();
    families.get_key_value(name).or_else(|| families.get_key_value(&name.as_str().replace('-', "_").parse().ok()?))
}

/// The family of this name, which the manifest or the lock must know.
pub fn pinned_family(folder: &Folder, name: &str) -> Result<FamilyName> {
    let name = name.parse()?;
    match spelled_as_in(folder.manifest(), &name) {
        _ if !folder.lock().family(&name).is_empty() => Ok(name),
        Some((listed, _)) => Ok(listed.clone()),
        None => bail!("`{name}` is not pinned; the pinned families are: {}", family_names(folder.manifest())),
    }
}

pub fn family_names(manifest: &Manifest) -> String {
    manifest.families().keys().map(FamilyName::as_str).collect::<Vec<_>>().join(", ")
}
