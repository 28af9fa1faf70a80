use crds_pins::{Digest, Lock};

const FORMAT_1: &str = include_str!("../fixtures/format-1.lock");

fn refusal(from: &str, to: &str) -> String {
    assert!(FORMAT_1.contains(from));
    FORMAT_1.replacen(from, to, 1).parse::<Lock>().unwrap_err().to_string()
}

#[test]
fn format_1_opens_whole_and_prints_the_same() {
    let lock: Lock = FORMAT_1.parse().unwrap();
    let rows: Vec<_> = lock
        .pins()
        .map(|pin| {
            format!(
                "{} {} {} {:?} {:.2}",
                pin.path,
                pin.source,
                pin.defines,
                pin.defines.versions(),
                pin.sha256.to_string()
            )
        })
        .collect();
    assert_eq!(
        rows,
        [
            r#"cluster/gadget.yaml - Gadget.example.com ["v1"] 11"#,
            r#"local/sprocket.example.org.yaml ../config/sprocket.yaml Sprocket.example.org ["v1alpha1"] 22"#,
            r#"widgets/gizmo.yaml https://example.com/install.yaml?ref=v2 Gizmo.example.com ["v2"] 33"#,
            r#"widgets/widget.yaml github:owner/repo@v1.2.0/config/widget.yaml Widget.example.com ["v1", "v1beta1"] 44"#,
        ]
    );
    assert_eq!(lock.to_string(), FORMAT_1.replace("\r\n", "\n"));
}

#[test]
fn an_empty_lock_reads_back() {
    assert_eq!(Lock::default().to_string().parse(), Ok(Lock::default()));
}

#[test]
fn a_later_format_asks_for_an_upgrade() {
    assert_eq!(
        refusal("format = 1", "format = 4\nnew = true"),
        "it has format 4, and this release reads up to format 3; upgrade cargo-crds"
    );
}

#[test]
fn no_path_leaves_the_folder() {
    for path in [
        "../x.yaml",
        "/etc/x.yaml",
        "a/../../x.yaml",
        "a/b/c.yaml",
        "a/..\\x.yaml",
        "c:/x.yaml",
        "a/.yaml",
        "a/x.rs",
        ".git/x.yaml",
        "a/X.yaml",
    ] {
        assert!(
            refusal("\"cluster/gadget.yaml\"", &format!("'{path}'")).contains("not of the form FAMILY/KIND.yaml"),
            "{path}"
        );
    }
}

#[test]
fn damage_is_named() {
    assert_eq!(refusal("widgets/gizmo.yaml", "widgets/widget.yaml"), "widgets/widget.yaml is listed twice");
    assert_eq!(refusal("\"2222", "\"22"), "[[file]] number 2: a SHA-256 digest is 64 hexadecimal digits");
    assert!(refusal("\"Gadget\"", "\"<b>\"").contains("not a kind"));
    assert!(refusal("[[file]]", "<<<<<<< HEAD\n[[file]]").starts_with("line 4: "));
}

#[test]
fn every_prefix_is_refused_or_reads_back() {
    for end in 0..FORMAT_1.len() {
        if let Ok(lock) = FORMAT_1[..end].parse::<Lock>() {
            assert_eq!(lock.to_string().parse(), Ok(lock));
        }
    }
}

#[test]
fn a_digest_is_sha_256_and_allows_for_line_ends_only() {
    assert_eq!(Digest::of(b"abc").to_string(), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
    assert!(Digest::of(b"a\nb\n").matches(b"a\r\nb\r\n"));
    assert!(Digest::of(b"a\r\nb\r\n").matches(b"a\nb\n"));
    assert!(!Digest::of(b"a\nb\n").matches(b"a\nb"));
}

#[test]
fn a_source_with_withheld_credentials_makes_it_format_2() {
    let text = FORMAT_1.replace("\r\n", "\n").replace("format = 1", "format = 2").replace("?ref=v2", "?ref=v2&***");
    assert_eq!(text.parse::<Lock>().unwrap().to_string(), text);
}
