# Values that are hard to spell in Rust. `sample.rs` is what `cargo crds import` makes of it.
apiVersion: example.com/v1
kind: Sample
metadata:
  name: awkward
  namespace: prod
  creationTimestamp: "2026-01-31T12:00:00Z"
  generation: 5000000000
  labels: { app.kubernetes.io/name: shop, "": empty }
  ownerReferences: [{ apiVersion: v1, kind: Pod, name: a, uid: "1", controller: true }]
  managedFields: [{ manager: a, fieldsV1: { "f:spec": { .: {} } } }]
spec:
  zone: "\"); std::process::exit(1); (\"{}"
  active: false
  small: -2147483648
  large: -9223372036854775808
  mislabelled: 4294967295
  ratio: 1.0e+21
  mode: Newer
  port: 5000000000
  note: null
  gaps: [1, null]
  limits: { cpu: 1, memory: 1Gi }
  grid: [{ a: [1], b: [] }, {}]
  tags:
    - |
      #!/bin/sh
        echo "$1" \

      	done
    - "\n\nends without one"
    - "\\d+\\.\\d+"
    - "\"#\" and \"\\"
    - "a\r\nb\0\e[31m\u202e\u0301 \u2028é"
  anything: [18446744073709551615, -0.5, 1.0e-7, null, true, { "a\"b\n": { type: null } }]
  values: { none: null, empty: {} }
  template: { apiVersion: v1, kind: Pod, metadata: { name: a }, data: b }
  toleration: {}
  ports: [{ port: 80, target: { name: web } }]
status:
  count: 0
  leader: { name: "" }
  conditions: [{ type: Ready, status: true }]
