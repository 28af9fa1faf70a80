crds::object!(Sample {
    metadata: {
        name: "awkward",
        namespace: "prod",
        creation_timestamp: "2026-01-31T12:00:00Z".parse::<crds::jiff::Timestamp>().unwrap(),
        generation: 5000000000,
        labels: { "": "empty", "app.kubernetes.io/name": "shop" },
        managed_fields: [{ fields_v1: { "f:spec": { ".": {} } }, manager: "a" }],
        owner_references: [{
            name: "a",
            api_version: "v1",
            kind: "Pod",
            controller: true,
            uid: "1",
        }],
    },
    spec: {
        active: false,
        anything: [
            18446744073709551615u64,
            -0.5,
            1e-7,
            null,
            true,
            { "a\"b\n": { "type": null } },
        ],
        gaps: [1, null],
        grid: [{ "a": [1], "b": [] }, {}],
        large: -9223372036854775808,
        limits: { "cpu": 1, "memory": "1Gi" },
        mislabelled: 4294967295,
        mode: "Newer".into(),
        note: null,
        port: 5000000000,
        ports: [{ port: 80, target: { name: "web" } }],
        ratio: 1e21,
        small: -2147483648,
        tags: [
            "#!/bin/sh\n\
                \x20 echo \"$1\" \\\n\
                \n\
                \tdone\n",
            "\n\
                \n\
                ends without one",
            r"\d+\.\d+",
            "\"#\" and \"\\",
            "a\r\n\
                b\0\u{1b}[31m\u{202e}\u{301} \u{2028}é",
        ],
        template: { api_version: "v1", kind: "Pod", metadata: { "name": "a" }, data: "b" },
        toleration: {},
        values: { "empty": {}, "none": null },
        zone: r#""); std::process::exit(1); ("{}"#,
    },
    status: {
        conditions: [{ r#type: "Ready", unknown_fields: { "status": true } }],
        count: 0,
        leader: { name: "" },
    },
})
