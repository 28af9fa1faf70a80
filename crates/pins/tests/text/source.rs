use crds_pins::Source;

#[test]
fn a_url_prints_without_credentials() {
    for (given, shown) in [
        ("https://me:secret@example.com/a.yaml", "https://example.com/a.yaml"),
        ("HTTPS://secret@example.com:8443/a@v1/b#secret", "https://example.com:8443/a@v1/b"),
        ("https://me:se@cret@example.com/a", "https://example.com/a"),
        (
            "https://example.com/a?private_token=secret&ref=main&X-Amz-Signature=secret",
            "https://example.com/a?ref=main",
        ),
        ("http://[::1]:80/a?secret", "http://[::1]:80/a"),
    ] {
        let source: Source = given.parse().unwrap();
        assert_eq!(source.to_string(), shown);
        assert!(!format!("{source:?}").contains("cret"));
    }
}

#[test]
fn a_broken_url_is_refused_without_being_repeated() {
    for given in [
        "ftp://me:secret@example.com/a",
        "https://me:secret/x@example.com/a",
        "https://me:secret#x@example.com",
        "https://me:secret@/a",
    ] {
        assert!(!given.parse::<Source>().unwrap_err().to_string().contains("secret"), "{given}");
    }
}

#[test]
fn a_github_source_stays_inside_a_mirror() {
    for given in [
        "a/b@v1/../../../x",
        "../b@v1/x",
        "a/b@../x",
        "a/b@v1//etc/x",
        "a/b@v1/%2e%2e/x",
        "a/b@v1/x?y",
        "a/b@v1/..\\x",
        "a/b@v1",
        "a@v1/x",
    ] {
        assert!(format!("github:{given}").parse::<Source>().is_err(), "{given}");
    }
}

#[test]
fn a_file_never_prints_as_another_kind_of_source() {
    for name in ["-", "github:a/b@v1/x"] {
        assert!(matches!(Source::File(name.into()).to_string().parse(), Ok(Source::File(_))));
    }
}
