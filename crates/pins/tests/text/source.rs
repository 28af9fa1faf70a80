use crds_pins::Source;

#[test]
fn a_url_prints_without_credentials() {
    for (given, shown) in [
        ("https://me:secret@example.com/a.yaml", "https://***@example.com/a.yaml"),
        ("HTTPS://secret@example.com:8443/a@v1/b#secret", "https://***@example.com:8443/a@v1/b"),
        ("https://me:se@cret@example.com/a", "https://***@example.com/a"),
        (
            "https://example.com/a?private_token=secret&ref=main&X-Amz-Signature=secret",
            "https://example.com/a?ref=main&***",
        ),
        ("http://[::1]:80/a?secret", "http://[::1]:80/a?***"),
        ("https://example.com/a?&raw&", "https://example.com/a?raw"),
    ] {
        let source: Source = given.parse().unwrap();
        assert_eq!(source.to_string(), shown);
        assert_eq!(shown.parse::<Source>().unwrap(), source);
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

#[test]
fn a_source_prints_as_it_is_read() {
    for text in [
        "github:o/r@v1/config/crd",
        "github:o/r@release/v1:config/crd",
        "helm:https://charts.test/stable/shop@1.2.0+7?values=../a%26b.yaml&set=a.b=c,d=50%25&kube-version=1.34.0",
        "helm:https://charts.test/shop-1.2.0.tgz",
        "helm:../why%3F",
        "oci://registry.test:5000/charts/shop@v1.2.0?set=a=b",
    ] {
        assert_eq!(text.parse::<Source>().unwrap().to_string(), text);
    }
    assert_eq!("helm:oci://r.test/shop:1.0".parse::<Source>().unwrap().to_string(), "oci://r.test/shop@1.0");
    assert_eq!("github:o/r@a/b:c".parse::<Source>(), "github:o/r@a/b/c".parse());
}

#[test]
fn a_chart_cannot_spell_an_option_or_a_plugin() {
    for given in [
        "helm:https://charts.test/--post-renderer=x@1",
        "helm:https://charts.test/shop@--post-renderer=x",
        "helm:https://charts.test/shop@1?post-renderer=secret",
        "helm:https://me:secret@charts.test/shop",
        "helm:s3://bucket/shop@1",
        "oci://me:secret@registry.test/shop@1",
        "oci://registry.test/../shop@1",
        "helm:",
    ] {
        assert!(!given.parse::<Source>().unwrap_err().to_string().contains("secret"), "{given}");
    }
}
