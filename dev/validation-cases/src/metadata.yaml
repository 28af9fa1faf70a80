metadata:
  root: {type: object}
  accepts:
  - metadata: {name: a.b-c, namespace: a-1, labels: {a.b/C_d: "", e: null}, annotations: {A.B/c: "any thing"}}
  - metadata: {generateName: web-}
  - metadata: {generateName: web_-, name: a}
  - metadata: {name: a, generation: -1, uid: x, creationTimestamp: null, deletionTimestamp: "2024-01-01T00:00:00Z", labels: null}
  - metadata: {name: a, finalizers: [a, b/c, a], ownerReferences: [{apiVersion: v1, kind: Pod, name: a, uid: b, controller: true}]}
  - metadata: {name: a, managedFields: [{manager: a, operation: Guess}]}
  - metadata:
      name: a
      ownerReferences:
      - {apiVersion: v1, kind: A, name: a, uid: a, controller: true}
      - {apiVersion: v1, kind: A, name: a, uid: a, controller: true, blockOwnerDeletion: null}
  refuses:
  - metadata: null
  - metadata: {}
  - metadata: x
  - metadata: {name: A}
  - metadata: {name: a..b}
  - metadata: {name: 1}
  - metadata: {generateName: web.}
  - metadata: {generateName: web_-}
  - metadata: {name: a, namespace: a.b}
  - metadata: {name: a, label: {}}
  - metadata: {name: a, labels: {a: true}}
  - metadata: {name: a, labels: {a: b c}}
  - metadata: {name: a, labels: {A.B/c: d}}
  - metadata: {name: a, labels: {a/b/c: d}}
  - metadata: {name: a, annotations: {"": a}}
  - metadata: {name: a, creationTimestamp: yesterday}
  - metadata: {name: a, creationTimestamp: ""}
  - metadata: {name: a, generation: 1.5}
  - metadata: {name: a, finalizers: [orphan, foregroundDeletion]}
  - metadata: {name: a, finalizers: [null]}
  - metadata: {name: a, ownerReferences: [{}]}
  - metadata: {name: a, ownerReferences: [{apiVersion: v1, kind: Event, name: a, uid: b}]}
  - metadata: {name: a, ownerReferences: [{apiVersion: a/, kind: A, name: a, uid: b}]}
  - metadata: {name: a, ownerReferences: [{apiVersion: v1, kind: A, name: a, uid: b, owner: true}]}
  - metadata:
      name: a
      ownerReferences:
      - {apiVersion: v1, kind: A, name: a, uid: a, controller: true}
      - {apiVersion: v1, kind: A, name: b, uid: b, controller: true}
  - metadata:
      name: a
      ownerReferences:
      - {apiVersion: v1, kind: A, name: a, uid: a, controller: true}
      - {apiVersion: v1, kind: A, name: a, uid: a, controller: true, blockOwnerDeletion: false}
  - {kind: Other}
  - {apiVersion: example.com/v2}
  - {spec: {}}
  allows:
  - [{}, {metadata: {name: thing, labels: {a: b}, generateName: Not_Checked}}]
  forbids:
  - [{}, {metadata: {name: other}}]
  - [{metadata: {name: thing, uid: one}}, {metadata: {name: thing, uid: other}}]
  - [{}, {metadata: {name: thing, labels: {a: b c}}}]
  - [{}, {metadata: {name: thing, finalizers: [a b]}}]
  - [{}, {metadata: {name: thing, deletionTimestamp: "2024-01-01T00:00:00Z"}}]
  - [{}, {metadata: {name: thing, deletionGracePeriodSeconds: 0}}]
a cluster-scoped object's namespace is dropped:
  root: {type: object}
  scope: Cluster
  accepts: [{metadata: {name: a, namespace: Not.Valid}}]
the schema restricts the name:
  root:
    type: object
    properties: {metadata: {type: object, properties: {name: {type: string, maxLength: 8}}}}
    x-kubernetes-validations:
    - rule: self.metadata.name.startsWith('web') && self.kind == 'Thing' && !has(self.metadata.generateName) == (self.metadata.name == 'web')
  accepts: [{metadata: {name: web, generateName: ""}}, {metadata: {generateName: web}}]
  refuses: [{metadata: {name: db}}, {metadata: {generateName: web-}}]
embedded resources:
  spec:
    type: object
    additionalProperties: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
  accepts:
  - a: {apiVersion: v1, kind: Pod}
  - a: {apiVersion: a/v1, kind: Pod, metadata: {name: "Any Name", labels: {}, creationTimestamp: null}, spec: {}}
  - a: {apiVersion: a/, kind: Pod, metadata: null}
  - a: {apiVersion: v1, kind: Pod, metadata: {creationTimestamp: "2024-01-01T01:00:00.5+01:00", managedFields: [{operation: Apply}]}}
  refuses:
  - a: {}
  - a: {apiVersion: "", kind: ""}
  - a: {apiVersion: a/b/c, kind: Pod}
  - a: {apiVersion: 1, kind: Pod}
  - a: {apiVersion: v1, kind: My_Pod}
  - a: {apiVersion: v1, kind: null}
  - a: {apiVersion: v1, kind: Pod, metadata: {name: a/b}}
  - a: {apiVersion: v1, kind: Pod, metadata: {namespace: A}}
  - a: {apiVersion: v1, kind: Pod, metadata: {generation: -1}}
  - a: {apiVersion: v1, kind: Pod, metadata: {nmae: a}}
  - a: {apiVersion: v1, kind: Pod, metadata: {labels: {a: 1}}}
  - a: {apiVersion: v1, kind: Pod, metadata: {managedFields: [{}]}}
  forbids:
  - [{a: {apiVersion: v1}}, {a: {apiVersion: v1}}]
rules on an embedded resource:
  spec:
    type: object
    x-kubernetes-embedded-resource: true
    properties: {size: {type: integer}}
    x-kubernetes-validations: [{rule: "self.kind == 'Pod' && self.metadata.name == 'a'"}]
  accepts: [{apiVersion: v1, kind: Pod, metadata: {name: a}}]
  refuses: [{apiVersion: v1, kind: Pod}, {apiVersion: v1, kind: Job, metadata: {name: a}}]
status as a subresource:
  root: &with-status
    type: object
    properties:
      spec: {type: integer}
      status: {type: object, properties: {ready: {type: integer, maximum: 5}}}
    x-kubernetes-validations: [{rule: "!has(self.status) || has(self.spec)"}]
  subresources: {status: {}}
  accepts: [{status: {ready: 9}}, {status: x}]
  refuses: [{status: {redy: 1}}]
  allows: [[{}, {status: {ready: 9}}], [{status: {ready: 9}}, {spec: 1}]]
  forbids: [[{status: {ready: 1}}, {}]]
status as a field:
  root: *with-status
  accepts: [{spec: 1, status: {ready: 5}}]
  refuses: [{spec: 1, status: {ready: 9}}, {status: {}}]
scale:
  root: {type: object, x-kubernetes-preserve-unknown-fields: true}
  subresources: {scale: {specReplicasPath: .spec.replicas, statusReplicasPath: .status.replicas, labelSelectorPath: .status.selector}}
  accepts: [{}, {spec: null}, {spec: {replicas: 2147483647}, status: {replicas: 0, selector: a=b}}]
  refuses: [{spec: {replicas: -1}}, {spec: {replicas: 2147483648}}, {spec: {replicas: "1"}}, {spec: {replicas: null}}, {spec: 1}, {status: {replicas: 1.5}}, {status: {selector: {}}}]
  forbids: [[{spec: {replicas: -1}}, {spec: {replicas: -1}}]]
