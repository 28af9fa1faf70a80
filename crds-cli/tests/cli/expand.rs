use crate::check::pinned;
use crate::fixtures::crd_with;
use crate::sandbox::Sandbox;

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
