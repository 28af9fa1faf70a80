mod rust_code;
mod server;

use serde_json::json;

use crate::fixtures::{crd_with, gadget, widget};
use crate::sandbox::{Run, Sandbox};

fn diff(old: &str, new: &str, options: &str) -> Run {
    let project = Sandbox::new();
    project.write("old/crds.yaml", old);
    project.write("new.yaml", new);
    project.run(format!("diff old new.yaml {options}").trim_end())
}

/// Each change as its summary and what it breaks.
fn changes(old: &str, new: &str) -> Vec<String> {
    let run = diff(old, new, "--format json");
    let report = run.json();
    run.exits(i32::from(report["breaking"] == true));
    let line = |change: &serde_json::Value| {
        let mark = |key, word| if change[key] == true { word } else { "" };
        format!(
            "{}{}{}",
            change["summary"].as_str().unwrap(),
            mark("breaks_rust", " !rust"),
            mark("breaks_stored_objects", " !stored")
        )
    };
    report["changes"].as_array().unwrap().iter().map(line).collect()
}

fn with_spec(spec: &str) -> String {
    crd_with("example.com", "Widget", spec)
}

/// Each case is the keywords of the old `spec`, those of the new one, and the changes.
#[track_caller]
fn assert_changes(cases: &[(&str, &str, &[&str])]) {
    for (old, new, expected) in cases {
        let found = changes(&with_spec(&format!("{{{old}}}")), &with_spec(&format!("{{{new}}}")));
        assert_eq!(found, *expected, "{old} -> {new}");
    }
}

#[test]
fn each_change_to_a_value_says_what_it_breaks() {
    let keyed = "type: array, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [name]";
    let rule = |rule: &str| format!("x-kubernetes-validations: [{{rule: {rule}, message: odd}}]");
    assert_changes(&[
        ("type: string", "type: integer", &["type string -> int64 !rust !stored"]),
        ("type: integer, format: int32", "type: integer", &["type int32 -> int64 !rust"]),
        ("type: integer", "type: integer, format: int32", &["type int64 -> int32 !rust !stored"]),
        ("type: string", "type: string, enum: [a]", &["type string -> enum of \"a\" !rust !stored"]),
        ("type: string, enum: [a]", "type: string", &["type enum -> string !rust"]),
        (
            "type: string, enum: [a, b]",
            "type: string, enum: [c, a]",
            &["enum loses \"b\" !rust !stored", "enum gains \"c\""],
        ),
        ("type: string, enum: [a, b]", "type: string, enum: [b, a]", &[]),
        ("type: integer, enum: [1, 2]", "type: integer, enum: [2, 1]", &[]),
        ("type: integer, enum: [1, 2]", "type: integer, enum: [1]", &["enum loses 2 !stored"]),
        ("type: integer", "type: integer, enum: [1, 2]", &["now limited to 1, 2 !stored"]),
        ("type: integer, default: 1", "type: integer, default: 2", &["default 1 -> 2"]),
        ("type: number, minimum: 1", "type: number, minimum: 1.0", &[]),
        (
            "type: number, minimum: 1, maximum: 5",
            "type: number, minimum: 2, maximum: 6",
            &["minimum 1 -> 2 !stored", "maximum 5 -> 6"],
        ),
        ("type: string, pattern: a", "type: string", &["pattern \"a\" removed"]),
        (
            "type: string, nullable: true",
            "type: string",
            &["`with_spec_null` is gone !rust", "nullable true removed !stored"],
        ),
        ("type: array", "type: array, x-kubernetes-list-type: atomic", &[]),
        ("type: array", keyed, &["now merged by \"name\", not whole !stored"]),
        (
            "type: array, items: {type: string}",
            "type: array, items: {type: boolean}",
            &["type string -> boolean !rust !stored"],
        ),
        ("", &rule("a"), &["new rule: odd !stored"]),
        (&rule("a"), &rule("b"), &["rule rewritten: odd !stored"]),
        (&rule("a"), "", &["rule removed: odd"]),
    ]);
}

#[test]
fn each_change_to_a_field_says_what_it_breaks() {
    let object = |required: &str, field: &str| {
        with_spec(&format!("{{type: object, required: [{required}], properties: {{a: {{}}, {field}}}}}"))
    };
    let (plain, defaulted) = ("b: {type: string}", "b: {type: string, default: x}");
    let cases: [(_, _, &[&str]); 7] = [
        (object("", ""), object("", plain), &["new field (string)"]),
        (object("", ""), object("b", plain), &["new required field (string) !rust !stored"]),
        (object("", plain), object("", ""), &["field removed !rust !stored"]),
        (object("", plain), object("b", plain), &["now required !rust !stored"]),
        (object("b", plain), object("", plain), &["now optional !rust"]),
        (object("", defaulted), object("b", defaulted), &["now required"]),
        (
            object("b", defaulted),
            object("b", plain),
            &["must now be set, since it lost its default !rust !stored", "default \"x\" removed"],
        ),
    ];
    for (old, new, expected) in cases {
        assert_eq!(changes(&old, &new), expected);
    }
}

#[test]
fn kinds_and_versions_are_compared() {
    assert_eq!(changes(&widget(), &gadget()), ["kind removed !rust !stored", "new kind (v1)"]);
    assert_eq!(
        changes(&widget(), &widget().replace("Namespaced", "Cluster")),
        ["scope Namespaced -> Cluster !rust !stored"]
    );
    assert_eq!(
        changes(&widget(), &widget().replace("served: true", "deprecated: true")),
        ["no longer served !rust", "now deprecated"]
    );
    assert_eq!(
        changes(&widget(), &widget().replace("name: v1", "name: v2").replace("size", "colour")),
        [
            "version removed !rust !stored",
            "field removed !rust !stored",
            "preferred version v1 -> v2",
            "storage version v1 -> v2",
            "new version",
            "new field (string)",
        ]
    );
}

#[test]
fn a_shared_shape_changes_once_and_descriptions_are_a_count() {
    let kinds = |reference: &str| {
        let spec =
            format!("{{type: object, properties: {{from: {reference}, to: {{type: array, items: {reference}}}}}}}");
        format!("{}---\n{}", crd_with("example.com", "Gadget", &spec), with_spec(&spec))
    };
    let old = kinds("{type: object, description: Old., properties: {name: {type: string}}}");
    let new = kinds("{type: object, description: New., properties: {name: {type: string}, port: {type: integer}}}");
    assert_eq!(
        diff(&old, &new, "").exits(0).stdout,
        "Compatible\n  Gadget v1 spec.from.port: new field (int64) (also at 3 more paths in Gadget, Widget)\n\n\
         1 change, 0 breaking; 1 description edited.\n"
    );
    let last = json!({"group": "example.com", "kind": "Widget", "version": "v1", "path": "spec.to[].port"});
    assert_eq!(diff(&old, &new, "--format json").json()["changes"][0]["places"][3], last);
}

#[test]
fn text_from_a_crd_cannot_drive_the_terminal() {
    let new = with_spec(r#"{type: object, properties: {"a\e]0;x\a\nb\x9b": {}}}"#);
    diff(&widget(), &new, "--color always").says(r"spec.a\u{1b}]0;x\u{7}\nb\u{9b}: new field");
    let report = diff(&widget(), &new, "--format json").never_says("\u{9b}").json();
    assert_eq!(report["changes"][1]["places"][0]["path"], "spec.a\x1b]0;x\x07\nb\u{9b}");
}

#[test]
fn two_definitions_of_a_kind_on_one_side_are_refused() {
    let project = Sandbox::new();
    project.write("both/a.yaml", widget());
    project.write("both/b.yaml", with_spec("{}"));
    project.refuses("diff both both/a.yaml", "two different definitions of `Widget`");
}

#[test]
fn fail_on_chooses_the_breaks_that_fail_and_hides_none() {
    let pipe = |from: &str, to: &str| {
        let end = |more| format!("{{type: object, properties: {{host: {{type: string}}{more}}}}}");
        crd_with(
            "example.com",
            "Pipe",
            &format!("{{type: object, properties: {{from: {}, to: {}}}}}", end(from), end(to)),
        )
    };
    let (old, split) = (pipe("", ""), pipe("", ", port: {type: integer}"));
    let (tighter, removed) =
        (old.replace("{type: string}", "{type: string, maxLength: 9}"), old.replace("host", "name"));
    for (new, codes) in [(&old, [0, 0, 0]), (&split, [1, 1, 0]), (&tighter, [1, 0, 1]), (&removed, [1, 1, 1])] {
        for (breaks, code) in ["any", "rust", "stored-objects"].into_iter().zip(codes) {
            assert_eq!(diff(&old, new, &format!("--fail-on {breaks}")).exits(code).stdout, diff(&old, new, "").stdout);
        }
    }
}

#[test]
fn the_old_side_may_come_from_git() {
    let project = Sandbox::new();
    let git = |arguments: &str| {
        let mut git = std::process::Command::new("git");
        git.env_clear().envs(std::env::var_os("PATH").map(|path| ("PATH", path))).current_dir(project.path(""));
        let output =
            git.args(["-c", "user.name=test", "-c", "user.email=test@example.test"]).args(arguments.split(' '));
        let output = output.output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    };
    project.write("config/pool.yaml", widget());
    for arguments in ["init --initial-branch main", "add config", "commit --message first"] {
        git(arguments);
    }
    project.write("config/pool.yaml", widget().replace("size", "count"));
    let piped = project.pipe(&git("show main:config/pool.yaml"), "diff - config/pool.yaml --fail-on stored-objects");
    git("worktree add --detach old main");
    let of_folders = project.run("diff old/config config --fail-on stored-objects").exits(1).says("spec.size");
    assert_eq!(piped.exits(1).stdout, of_folders.stdout);
    // A ref that git lacks pipes nothing, which must not pass for a set of new kinds.
    project.pipe("", "diff - config --fail-on stored-objects").exits(2);
}
