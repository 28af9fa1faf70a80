//! The projects in `tests/released`, whose pins the first two releases wrote from every form of source that they had.

use std::fs;
use std::path::Path;

use crate::sandbox::Sandbox;
use crate::server::Server;

/// A copy of one, whose URLs lead to its folder `site`. That has the unsigned file only.
pub fn released(release: &str) -> Sandbox {
    let project = Sandbox::new();
    copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released").join(release), &project.path(""));
    let server = Server::of_folder(project.path("site"));
    project.write("site/vase.yaml?ref=v1", project.read("crds/url/vase.yaml"));
    for file in ["crds/crds.toml", "crds/crds.lock"] {
        project.write(file, project.read(file).replace("127.0.0.1:18471", &server.address));
    }
    project
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let target = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy(&entry.path(), &target)
        } else {
            fs::copy(entry.path(), target).unwrap();
        }
    }
}
