//! Reading as kubectl does.

use crds_yaml::{ErrorKind, MAX_BYTES, MAX_VALUES, Scalars, decode, read_documents};
use serde_json::{Value, json};

fn read(text: &str) -> Vec<Value> {
    read_documents(text, Scalars::Kubectl).unwrap().into_iter().map(|document| document.value).collect()
}

fn error(text: &str) -> crds_yaml::Error {
    read_documents(text, Scalars::Kubectl).unwrap_err()
}

#[test]
fn plain_scalars_follow_yaml_1_1() {
    assert_eq!(
        read(
            "- [y, No, on, OFF, oN, ~, 0755, 0o755, 0x1F, -0b11, 1_000, 08, 1e3, .5, 1., 1:30, 2001-01-01, -, inf]\n- ="
        ),
        [json!([
            [
                true,
                false,
                true,
                false,
                "oN",
                null,
                493,
                493,
                31,
                -3,
                1000,
                8,
                1000,
                0.5,
                1,
                "1:30",
                "2001-01-01",
                "-",
                "inf"
            ],
            "="
        ])]
    );
}

#[test]
fn quoted_tagged_and_block_scalars_are_strings() {
    let text = "- 'on'\n- \"0755\"\n- !!str no\n- |-\n  yes\n- \"\\x79\"\n- ''\n- !mine 1";
    assert_eq!(read(text), [json!(["on", "0755", "no", "yes", "y", "", "1"])]);
}

#[test]
fn keys_are_resolved_for_kubectl_but_not_as_written() {
    let text = "n: on\n010: 1\n1.0: 2\n'y': 3";
    assert_eq!(read(text), [json!({ "false": true, "8": 1, "1": 2, "y": 3 })]);
    let as_written = &read_documents(text, Scalars::AsWritten).unwrap()[0].value;
    assert_eq!(*as_written, json!({ "n": "on", "010": 1, "1.0": 2, "y": 3 }));
}

#[test]
fn merges_apply_where_they_stand() {
    let text = "- &a {p: 1, q: 1}\n- &b {<<: *a, q: 2, r: 2}\n- {p: 0, <<: [*a, *b], '<<': 3}";
    assert_eq!(read(text)[0][2], json!({ "p": 1, "q": 1, "r": 2, "<<": 3 }));
}

#[test]
fn documents_know_their_lines() {
    let text = "%YAML 1.1\n---\na: 1\n...\n---\n# nothing\n--- # two\r\nb:\r\n- 1\r\n- c: |\r\n    ---\r\n  d: 2\r\n";
    let documents = read_documents(text, Scalars::Kubectl).unwrap();
    assert_eq!(documents.iter().map(|document| document.line).collect::<Vec<_>>(), [1, 7]);
    let line = |last| documents[1].lines().root().entry("b").item(1).entry(last).line();
    assert_eq!([line("d"), line("absent")], [12, 10]);
}

#[test]
fn json_is_read_as_json() {
    assert_eq!(
        read("\u{feff}{\n\t\"a\": \"\\ud83d\\ude00\"\n}\n{\"b\": 2}"),
        [json!({ "a": "😀" }), json!({ "b": 2 })]
    );
    assert_eq!(read("{a: yes}"), [json!({ "a": true })]);
}

#[test]
fn bytes_are_utf_8_unless_marked() {
    let utf16: Vec<u8> = "\u{feff}a: é".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(decode(&utf16).unwrap(), "a: é");
    assert_eq!(decode(b"a: 1\nb: \xe9").unwrap_err().to_string(), "line 2: not UTF-8 text; save the file as UTF-8");
}

#[test]
fn what_would_be_misread_is_refused() {
    assert!(matches!(error("kind: A\nkind: B").kind, ErrorKind::MissingSeparator));
    assert!(matches!(error("a: .inf").kind, ErrorKind::Syntax(_)));
    assert_eq!(read("a: &x 1\nb: *x\n---\na: &x 2\nb: *x")[1], json!({ "a": 2, "b": 2 }));
}

#[test]
fn anchors_in_text_are_not_anchors() {
    let example = "- |\n  base: &defaults 1\n  other: *defaults\n";
    assert_eq!(read(&example.repeat(3)), [json!(vec!["base: &defaults 1\nother: *defaults\n"; 3])]);
}

#[test]
fn joined_files_may_each_have_a_byte_order_mark() {
    assert_eq!(read("\u{feff}a: 1\n---\n\u{feff}b: 2\n\u{feff}---\nc: 3").len(), 3);
}

#[test]
fn errors_count_lines_from_the_start_of_the_file() {
    assert_eq!(
        error("a: 1\n---\nb: 1\n  c: 2").to_string(),
        "line 4: invalid YAML: mapping values are not allowed in this context"
    );
    for (template, line) in
        [("a: {{ .Values.a }}", 1), ("a: 1\n{{- if .b }}\nb: 2", 2), ("a:\n  {{- include \"x\" . }}", 2)]
    {
        assert!(
            matches!(error(template), crds_yaml::Error { line: Some(at), kind: ErrorKind::Template } if at == line)
        );
    }
}

#[test]
fn errors_name_the_likely_cause() {
    assert!(error("```yaml\na: 1\n```").to_string().ends_with("remove the Markdown fences"));
    assert!(error("// mine\n{\n  \"a\": 1\n}").to_string().contains("starts no comment"));
    assert!(error("a:\n\tb: 1").to_string().ends_with("indent with spaces, not tabs"));
    assert!(error("a:\u{a0}1\nb: 2").to_string().contains("non-breaking space"));
}

#[test]
fn any_line_ending_separates_documents() {
    assert_eq!(read_documents("a: 1\rb: 2\r\nc: 3", Scalars::Kubectl).unwrap()[0].lines().root().entry("c").line(), 3);
    assert_eq!(read("a: 1\r---\rb: 2\r\n---\r\nc: 3"), [json!({ "a": 1 }), json!({ "b": 2 }), json!({ "c": 3 })]);
}

#[test]
fn input_past_a_limit_is_refused() {
    assert!(matches!(error(&" ".repeat(MAX_BYTES + 1)).kind, ErrorKind::TooLarge));
    for opener in ["[", "{a: ", "- ", "{\"a\":"] {
        assert!(matches!(error(&opener.repeat(2_000_000)).kind, ErrorKind::TooDeep), "{opener}");
    }
    let laughs: String = (1..12).map(|n| format!("- &a{n} [{}]\n", format!("*a{},", n - 1).repeat(9))).collect();
    assert!(matches!(error(&format!("- &a0 x\n{laughs}")).kind, ErrorKind::TooManyAliases));
    let long = format!("- &a {}\n{}", "x".repeat(1 << 20), "- *a\n".repeat(1000));
    assert!(matches!(error(&long).kind, ErrorKind::TooManyAliases));
}

#[test]
fn brackets_in_text_are_not_nesting() {
    let text = "[".repeat(5000);
    assert_eq!(read(&format!("a: '{text}'")), [json!({ "a": text })]);
}

#[test]
fn an_alias_yields_the_latest_definition_of_its_anchor() {
    for second in ["&a 2", "# a comment\n  &a 2", "!!int &a 2", "&a !!int 2", "&a\n  2 # not &a 9"] {
        let text = format!("- &a 1\n- *a\n- {second}\n- &b 3\n- '&a 8'\n- [*a, *b]");
        assert_eq!(read(&text), [json!([1, 1, 2, 3, "&a 8", [2, 3]])], "{second}");
    }
    assert_eq!(read("&a k: 1\n&a l: 2\nm: &b 3\nlast: *a")[0]["last"], "l");
    assert_eq!(error("- &a 1\n- &a 2\n- *a\n- *b").to_string(), "line 4: invalid YAML: unknown anchor");
}

#[test]
fn tags_mean_what_they_mean_to_kubectl() {
    let text = "- !!binary aGk=\n- !Ref 12\n- !!str &a on\n- *a\n- !Ref\n- !!int '0755'\n- !!bool yes\n- !Set [on]\n\
                - !<tag:yaml.org,2002:str> 1.0\n- {!Ref on: 1, !!binary aGk=: 2, off: 3}\n- a !!str b";
    let keys = json!({ "on": 1, "hi": 2, "false": 3 });
    assert_eq!(read(text), [json!(["hi", "12", "on", "on", "", 493, true, [true], "1.0", keys, "a !!str b"])]);
    assert_eq!(read("!Ref on: 1"), [json!({ "on": 1 })]);
    assert_eq!(error("a: 1\nb: !!int x").line, Some(2));
}

#[test]
fn a_respelled_document_keeps_its_lines() {
    let documents = read_documents("---# one\na: !Ref 1\nb: !Map\n  c: 2", Scalars::Kubectl).unwrap();
    assert_eq!(documents[0].lines().root().entry("b").entry("c").line(), 4);
}

#[test]
fn a_file_ends_with_a_line_break_even_if_it_was_saved_without_one() {
    assert_eq!(read("a: |\n  text"), [json!({ "a": "text\n" })]);
    assert_eq!(read("a: >\n  text"), [json!({ "a": "text\n" })]);
}

#[test]
fn a_comment_may_touch_the_separator() {
    assert_eq!(read("---# one\na: 1\n---# two\na: 2"), [json!({ "a": 1 }), json!({ "a": 2 })]);
}

#[test]
fn numbers_are_the_same_in_yaml_and_json() {
    for text in [
        "[100000000000000000000, 1.0, 1.2345678901234567e18]",
        "- 100000000000000000000\n- 1.0\n- 1.2345678901234567e18",
    ] {
        assert_eq!(read(text), [json!([1e20, 1, 1_234_567_890_123_456_800_i64])]);
    }
    assert_eq!(read("- 0xFFFFFFFFFFFFFFFFFF"), [json!(["0xFFFFFFFFFFFFFFFFFF"])]);
}

#[test]
fn too_many_values_are_refused() {
    let list = format!("[{}1]", "1,".repeat(MAX_BYTES / 2 - 2));
    assert!(matches!(error(&list).kind, ErrorKind::TooManyValues));
    let commas = format!(r#"["{}"]"#, ",,".repeat(MAX_VALUES));
    assert_eq!(read(&commas).len(), 1);
}

#[test]
fn what_only_stands_for_a_file_is_named() {
    assert!(decode(b"\x1f\x8b\x08\x00").unwrap_err().to_string().contains("Helm chart"));
    let pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n";
    assert!(error(pointer).to_string().contains("git lfs pull"));
}
