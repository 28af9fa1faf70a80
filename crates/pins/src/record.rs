//! What was last written to this copy of a folder.
//!
//! Where git ignores the pinned files, a pull changes the lock and leaves them. The record tells such a
//! file from one with local edits. It has the form of a lock, and lies in a folder that git ignores.

use std::path::Path;
use std::{fs, io};

use crate::Lock;

const FOLDER: &str = ".written";
const FILE: &str = "pins";

/// Without a record every unknown file counts as edited, which loses nothing.
pub(crate) fn read(root: &Path) -> Lock {
    let text = crds_yaml::read_text(&root.join(FOLDER).join(FILE));
    text.ok().and_then(|text| text.parse().ok()).unwrap_or_default()
}

pub(crate) fn write(root: &Path, record: &Lock) -> io::Result<()> {
    let folder = root.join(FOLDER);
    if folder.is_symlink() {
        return Err(io::ErrorKind::NotADirectory.into());
    }
    fs::create_dir_all(&folder)?;
    for (name, text) in [(".gitignore", "*\n".to_owned()), (FILE, record.to_string())] {
        // A new file, since the old one may be a link.
        let _ = fs::remove_file(folder.join(name));
        io::Write::write_all(&mut fs::File::create_new(folder.join(name))?, text.as_bytes())?;
    }
    Ok(())
}
