//! What a command leaves as it found it, and what its exit code says when it cannot report.

use std::fs;

use crate::check::pinned;
use crate::fixtures::{bundle, crd, gadget, widget};
use crate::sandbox::Sandbox;

/// `crds.toml` after `command`, where `w.yaml` and `g.yaml` were pinned at `v1`.
fn rewritten(manifest: &str, command: &str) -> String {
    let project = Sandbox::new();
    for (file, text) in [("v1/w.yaml", widget()), ("v1/g.yaml", gadget()), ("v2/g.yaml", gadget())] {
        project.write(&format!("mirror/o/r/{file}"), text);
    }
    project.write("z.yaml", crd("Gizmo", "size"));
    project.run("add tools github:o/r@v1/w.yaml github:o/r@v1/g.yaml").exits(0);
    project.write("crds/crds.toml", manifest);
    project.run(command).exits(0);
    project.run("check").exits(0);
    project.read("crds/crds.toml")
}

const COMMENTED: &str = "\
# About the file.

# About the family.
[tools] # beside the header
license = 'MIT' # beside the licence
# Above the list.
sources = [ # beside the bracket
  # Above w.
  'github:o/r@v1/w.yaml', # beside w
  'github:o/r@v1/g.yaml' # beside g
  # Below g.
] # beside the end
# At the end.
";

#[test]
fn comments_stay_where_they_are() {
    let added = COMMENTED.replace("g.yaml'", "g.yaml',").replace("# Below g.", "# Below g.\n  \"../z.yaml\"");
    assert_eq!(rewritten(COMMENTED, "add tools z.yaml --license ISC"), added.replace("'MIT'", "\"ISC\""));
    let moved =
        COMMENTED.replace("'github:o/r@v1/w.yaml', ", "").replace("'github:o/r@v1/g.yaml'", "\"github:o/r@v2/g.yaml\"");
    assert_eq!(rewritten(COMMENTED, "update tools --to v2 --drop-missing"), moved);
    let extended = format!("{COMMENTED}\n[more]\nsources = [\n    \"../z.yaml\",\n]\n");
    assert_eq!(rewritten(COMMENTED, "add more z.yaml"), extended);
    assert_eq!(rewritten(&COMMENTED.replace('\n', "\r\n"), "add more z.yaml"), extended.replace('\n', "\r\n"));
    assert_eq!(rewritten(COMMENTED, "remove tools"), "# About the file.\n# At the end.\n");
    let last_dropped = COMMENTED.replace("w.yaml',", "w.yaml'").replace("'github:o/r@v1/g.yaml' ", "");
    assert_eq!(rewritten(COMMENTED, "update tools github:o/r@v1/w.yaml"), last_dropped);
}

#[test]
fn a_list_on_one_line_stays_so() {
    let manifest = "tools = { sources = ['github:o/r@v1/w.yaml', 'github:o/r@v1/g.yaml'] } # mine\n";
    assert_eq!(rewritten(manifest, "add tools z.yaml"), manifest.replace(']', ", \"../z.yaml\"]"));
    assert_eq!(
        rewritten(manifest, "update tools github:o/r@v1/g.yaml"),
        manifest.replace("'github:o/r@v1/w.yaml', ", "")
    );
}

#[cfg(unix)]
#[test]
fn links_and_modes_stay() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let project = pinned();
    project.write("mirror/acme/tools/v2/all.yaml", bundle().replace("size", "colour"));
    for file in ["crds.toml", "crds.lock"] {
        fs::rename(project.path(&format!("crds/{file}")), project.path(file)).unwrap();
        symlink(format!("../{file}"), project.path(&format!("crds/{file}"))).unwrap();
    }
    let modes = [("crds.toml", 0o600), ("crds.lock", 0o664), ("crds/tools/widget.yaml", 0o444)];
    modes
        .iter()
        .for_each(|(file, mode)| fs::set_permissions(project.path(file), PermissionsExt::from_mode(*mode)).unwrap());
    project.run("update tools --to v2").exits(0);
    assert!(project.path("crds/crds.toml").is_symlink() && project.read("crds.toml").contains("@v2"));
    assert!(project.path("crds/crds.lock").is_symlink() && project.read("crds.lock").contains("@v2"));
    for (file, mode) in modes {
        assert_eq!(project.path(file).metadata().unwrap().permissions().mode() & 0o777, mode, "{file}");
    }

    fs::rename(project.path("crds/tools/gadget.yaml"), project.path("shared.yaml")).unwrap();
    symlink("../../shared.yaml", project.path("crds/tools/gadget.yaml")).unwrap();
    project.refuses("update tools --to v1", "was not written by this tool");
    project.delete("crds.toml");
    project.refuses("add more shared.yaml", "is a link to a file that does not exist");
}

#[cfg(unix)]
#[test]
fn what_a_killed_command_left_is_cleared() {
    let project = pinned();
    let before = project.snapshot();
    project.write("crds/.stageAb12Cd/0.new", "half");
    project.run("sync").exits(0);
    assert!(project.snapshot() == before);
    project.write("crds/.staged/notes.md", "mine");
    project.run("sync").exits(0);
    assert_eq!(project.read("crds/.staged/notes.md"), "mine");
}

#[cfg(target_os = "linux")]
#[test]
fn the_exit_code_tells_whether_anything_changed_when_output_fails() {
    use crate::sandbox::Run;

    let project = pinned();
    project.write("mirror/acme/tools/v2/all.yaml", bundle().replace("size", "colour"));
    let (before, full) = (project.snapshot(), || fs::File::create("/dev/full").unwrap());
    for command in ["update tools --to v2", "list", "--help"] {
        Run::of(project.command(command).stdout(full())).exits(2).says("cannot write to standard output");
    }
    assert!(project.snapshot() == before);
    Run::of(project.command("update absent").stderr(full())).exits(2);
    Run::of(project.command("update tools --to v2").stderr(full())).exits(0);
    assert!(project.read("crds/crds.lock").contains("@v2"));
}
