use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use crds_pins::{FamilyName, Folder, LocalEdits, Manifest, Transaction};

use crate::terminal;

const DEFAULT_FOLDER: &str = "crds";

/// The folder of pins that a command works on.
pub struct Project {
    dir: PathBuf,
}

#[derive(clap::Args)]
pub struct Force {
    /// Overwrite or delete files that have local edits
    #[arg(long)]
    force: bool,
}

impl Force {
    pub fn edits(&self) -> LocalEdits {
        if self.force { LocalEdits::Discard } else { LocalEdits::Keep }
    }
}

impl Project {
    /// Like Cargo, it works from any folder inside a package.
    pub fn find(dir: Option<PathBuf>) -> Result<Self> {
        if let Some(dir) = dir {
            return Ok(Self { dir });
        }
        let is_root = |folder: &Path| {
            folder.join("Cargo.toml").is_file() || folder.join(DEFAULT_FOLDER).join(Manifest::FILE).is_file()
        };
        let levels = std::env::current_dir()?.ancestors().position(is_root).unwrap_or(0);
        Ok(Self { dir: std::iter::repeat_n("..", levels).chain([DEFAULT_FOLDER]).collect() })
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
        transaction.written().for_each(|path| terminal::status("Wrote", path.under(&self.dir).display()));
        transaction.deleted().for_each(|path| terminal::status("Removed", path.under(&self.dir).display()));
        Ok(())
    }
}

/// The family of this name, which the manifest or the lock must know.
pub fn pinned_family(folder: &Folder, name: &str) -> Result<FamilyName> {
    let name = name.parse()?;
    if !folder.manifest().families().contains_key(&name) && folder.lock().family(&name).is_empty() {
        bail!("`{name}` is not pinned; the pinned families are: {}", family_names(folder.manifest()));
    }
    Ok(name)
}

pub fn family_names(manifest: &Manifest) -> String {
    manifest.families().keys().map(FamilyName::as_str).collect::<Vec<_>>().join(", ")
}
