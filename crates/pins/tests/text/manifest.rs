use crds_pins::Manifest;

fn refusal(text: &str) -> String {
    text.parse::<Manifest>().err().unwrap().to_string()
}

#[test]
fn mistakes_are_named_without_quoting_a_source() {
    assert_eq!(refusal("[a]\nsources = 'https://me:secret@example.com/a'"), "[a]: `sources` must be a list of strings");
    assert_eq!(refusal("[a]\nsource = []"), "[a]: unknown key \"source\"; expected license, sources, kinds, exclude");
    assert!(refusal("['../a']\nsources = []").starts_with("[../a]: a family's name"));
    assert!(refusal("[a]\nlicense = '<b>'\nsources = []").contains("SPDX"));
    let unclosed = refusal("[a]\nsources = ['https://me:secret@example.com/a]");
    assert!(unclosed.starts_with("line 2: ") && !unclosed.contains("secret"), "{unclosed}");
}
