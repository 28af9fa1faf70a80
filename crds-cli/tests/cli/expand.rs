use crate::check::pinned;
use crate::fixtures::crd_with;
use crate::sandbox::{Run, Sandbox};

#[test]
fn the_macros_options_choose_what_is_printed() {
    let project = pinned();
    project.run("expand crds/tools").exits(0).says("\npub struct Widget {\n").says("pub struct Gadget {");
    project.run("expand crds/tools --kinds Widget --versions all").exits(0).says("pub mod v1 {").never_says("Gadget");
    project.refuses("expand crds/tools --version v9", "`v1`");
}

#[test]
fn a_description_stays_a_comment() {
    let crd = crd_with("example.com", "Widget", r#"{type: string, description: "*/ \e[2J\r\u202e\nfn injected() {}"}"#);
    let run = Sandbox::new().pipe(&crd, "expand - --color always").exits(0).says("injected");
    let file = syn::parse_file(&run.never_says("\x1b").never_says("\u{202e}").stdout).unwrap();
    assert!(!file.items.iter().any(|item| matches!(item, syn::Item::Fn(_))));
}

/// To accept a change, write the output of `cargo crds expand timer.yaml` over `timer.rs`.
#[test]
fn a_small_crd_expands_to_its_golden_file() {
    let run = Sandbox::new().pipe(include_str!("../golden/timer.yaml"), "expand -").exits(0);
    let golden = include_str!("../golden/timer.rs");
    assert_eq!(run.stdout.lines().zip(golden.lines()).find(|(new, old)| new != old), None);
    assert_eq!(run.stdout.lines().count(), golden.lines().count());
}

fn expansion_of(field: &str) -> Run {
    Sandbox::new().pipe(&crd_with("example.com", "Widget", field), "expand -").exits(0)
}

#[test]
fn a_field_shows_what_its_schema_says() {
    let cases = [
        ("{type: integer, enum: [301, 302], default: 302}", "- Default: `302`\n    /// - One of `301`, `302`."),
        ("{type: number, minimum: 0, exclusiveMinimum: true, maximum: 9}", "- More than 0.\n    /// - At most 9."),
        ("{type: integer, multipleOf: 5}", "- A multiple of 5."),
        ("{type: string, format: uri, minLength: 1, maxLength: 9}", "- Format: `uri`\n    /// - Characters: 1 to 9."),
        ("{type: string, pattern: '^`[a]`$'}", "- Pattern: `` ^`[a]`$ ``"),
        ("{type: array, maxItems: 4, items: {type: string, maxLength: 2}}", "- Each item: Characters: at most 2."),
        ("{type: array, items: {type: string}}", "- Atomic: an apply replaces the whole list."),
        ("{type: array, x-kubernetes-list-type: set, items: {type: string}}", "- A set: an apply merges its values."),
        (
            "{type: array, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [id], \
             items: {type: object, required: [id], properties: {id: {type: string}}}}",
            "- Keyed by `id`: an apply merges its items.",
        ),
        (
            "{type: object, x-kubernetes-map-type: atomic, additionalProperties: {type: integer, minimum: 2}}",
            "- Atomic: an apply replaces it whole.\n    /// - Each value: At least 2.",
        ),
        (
            "{type: string, x-kubernetes-validations: [{rule: self != 'a', message: 'not <a>'}, {rule: self != 'b'}]}",
            "- Rule: not \\<a>\n    /// - Rule: `self != 'b'`",
        ),
    ];
    for (field, docs) in cases {
        expansion_of(field).says(docs);
    }
}

#[test]
fn a_setter_shows_the_first_sentence() {
    let cases = [
        (r"One line\nand the next. A second sentence.", "`: One line and the next.\n"),
        ("A size, e.g. Small. Another.", "`: A size, e.g. Small.\n"),
        (r"No full stop\n\nA paragraph.", "`: No full stop\n"),
        ("See v1.2 of [it]. Then more.", "`: See v1.2 of \\[it\\].\n"),
    ];
    for (description, docs) in cases {
        expansion_of(&format!(r#"{{type: string, description: "{description}"}}"#)).says(docs);
    }
}

#[test]
fn a_name_in_a_field_has_a_page_and_one_below_a_shared_type_is_found_by_search() {
    let part = "{type: object, properties: {inner: {type: object, properties: {id: {type: string}}}}}";
    expansion_of(&format!("{{type: object, properties: {{a: {part}, b: {{type: array, items: {part}}}}}}}"))
        .says("/// - `spec.b[]` in `Widget`\npub type WidgetSpecB = WidgetSpecA;")
        .says("#[doc(hidden)]\npub type WidgetSpecBInner = WidgetSpecAInner;")
        .says(r#"doc(alias("WidgetSpecAInnerPatch", "WidgetSpecBInner"))"#);
}
