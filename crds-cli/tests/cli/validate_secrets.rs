//! Reports end up in the logs of CI.

use serde_json::json;

use crate::sandbox::Sandbox;

fn pinned() -> Sandbox {
    let identity = json!({"group": "", "version": "v1", "kind": "Secret"});
    let map = |format| json!({"type": "object", "additionalProperties": {"type": "string", "format": format}});
    let document = json!({
        "openapi": "3.0.0",
        "paths": {"/api/v1/secrets": {"get": {"x-kubernetes-group-version-kind": identity}}},
        "components": {"schemas": {"test.core.v1.Secret": {
            "type": "object",
            "x-kubernetes-group-version-kind": [identity],
            "properties": {"data": map("byte"), "stringData": map("")},
        }}},
    });
    let sandbox = Sandbox::new();
    sandbox.pipe(&document.to_string(), "add kubernetes -").exits(0);
    sandbox
}

#[test]
fn no_report_holds_a_value_of_a_secret() {
    let sandbox = pinned();
    for (field, problem) in [
        ("data: {password: hunter2}", "data[password]: must be base64\n"),
        ("data: {password: 271828}", "data[password]: must be a string, but is a number\n"),
        ("data: hunter2", "data: must be an object\n"),
        ("data: [hunter2]", "data: must be an object, but is a list\n"),
        ("stringData: {password: 2.71828}", "must be a string, but is a number\n"),
        ("stringData: {password: yes}", "must be a string, but is a boolean\n"),
        ("stringData: {password: {user: hunter2}}", "must be a string, but is an object\n"),
        ("stringData: 271828", "stringData: must be an object, but is a number\n"),
        ("stringData: {password: !!bool hunter2}", "does not fit its tag"),
        ("stringData: {password: !!binary hunter2}", "not base64"),
        ("stringData: {password: *hunter2}", "invalid YAML"),
        ("stringData: {password: @hunter2}", "invalid YAML"),
        ("stringData: {password: 'hunter2}", "invalid YAML"),
        ("stringData: {? {password: hunter2} : a}", "invalid YAML"),
    ] {
        let secret = format!("{{apiVersion: v1, kind: Secret, metadata: {{name: a}}, {field}}}");
        for input in [format!("{{apiVersion: v1, kind: List, items: [{secret}]}}"), secret] {
            let text = sandbox.pipe(&input, "validate -").exits(1).says(problem);
            let json = sandbox.pipe(&input, "validate - --format json").exits(1);
            for run in [text, json, sandbox.pipe(&input, "add more -").exits(2)] {
                run.never_says("hunter2").never_says("71828").never_says("true");
            }
        }
    }
}
