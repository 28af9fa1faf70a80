unchanged faults are forgiven:
  spec:
    type: object
    properties:
      size: {type: integer, maximum: 5}
      name: {type: string}
      inner: {type: object, required: [a], properties: {a: {type: integer}, b: {type: integer}}}
      map: {type: object, additionalProperties: {type: string, enum: [a]}}
  allows:
  - [{size: 9}, {size: 9, name: new}]
  - [{name: 1}, {name: 1, size: 1}]
  - [{inner: {b: 1}}, {inner: {b: 1}, size: 1}]
  - [{map: {a: x}}, {map: {a: x, b: a}}]
  forbids:
  - [{size: 9}, {size: 8}]
  - [{inner: {b: 1}}, {inner: {b: 2}}]
  - [{map: {a: x}}, {map: {b: x}}]
  - [{other: 1}, {other: 1}]
the root is never forgiven:
  root: {type: object, required: [spec], properties: {spec: {type: integer}}}
  forbids: [[{}, {}]]
nor are its rules:
  root: {type: object, properties: {spec: {type: integer}}, x-kubernetes-validations: [{rule: has(self.spec)}]}
  forbids: [[{}, {}]]
an atomic list is forgiven only whole:
  spec: {type: array, items: {type: integer, maximum: 5, x-kubernetes-validations: [{rule: self != 3}]}}
  allows: [[[9, 1], [9, 1]], [[3], [3]]]
  forbids: [[[9, 1], [9, 2]], [[3], [3, 1]], [[9, 1], [1, 9]]]
a set is forgiven only whole:
  spec: {type: array, x-kubernetes-list-type: set, items: {type: integer, maximum: 5}}
  allows: [[[9, 1], [9, 1]], [[1, 1], [2, 2]]]
  forbids: [[[9, 1], [1, 9]], [[1], [1, 1]]]
a keyed list is paired by key:
  spec:
    type: array
    maxItems: 2
    x-kubernetes-list-type: map
    x-kubernetes-list-map-keys: [name]
    items:
      type: object
      required: [name]
      properties:
        name: {type: string}
        size: {type: integer, maximum: 5, x-kubernetes-validations: [{rule: self >= oldSelf}]}
  accepts: [[{name: a, size: 1}]]
  allows:
  - [[{name: a, size: 9}], [{name: b}, {name: a, size: 9}]]
  - [[{name: a, size: 2}, {name: b, size: 1}], [{name: b, size: 1}, {name: c, size: 0}]]
  - [[{name: a}, {name: b}, {name: c}], [{name: c}, {name: b}, {name: a}]]
  - [[{name: a, size: 1}, {name: a, size: 3}], [{name: a, size: 2}]]
  forbids:
  - [[{name: a, size: 9}], [{name: b, size: 9}]]
  - [[{name: a, size: 2}, {name: b, size: 1}], [{name: b, size: 2}, {name: a, size: 1}]]
  - [[{size: 1}], [{size: 1}]]
  - [[{name: [a]}], [{name: [a]}]]
undeclared fields count as a change:
  spec: {type: object, x-kubernetes-preserve-unknown-fields: true, required: [a], properties: {a: {type: integer}}}
  allows: [[{}, {}]]
  forbids: [[{b: 1}, {b: 1}]]
junctors are forgiven only whole:
  spec: {type: object, properties: {a: {type: integer}, b: {type: integer}}, allOf: [{properties: {a: {maximum: 5}}}]}
  allows: [[{a: 9}, {a: 9}]]
  forbids: [[{a: 9}, {a: 9, b: 1}]]
errors and transition rules are not forgiven:
  spec:
    type: object
    properties:
      broken: {type: integer, x-kubernetes-validations: [{rule: 1 / self > 1}]}
      growing: {type: integer, nullable: true, x-kubernetes-validations: [{rule: self > oldSelf}]}
  allows: [[{broken: 1}, {broken: 1}], [{}, {growing: 1}], [{growing: 1}, {}], [{growing: null}, {growing: 1}]]
  forbids: [[{broken: 0}, {broken: 0}], [{growing: 1}, {growing: 1}], [{growing: x}, {growing: 1}], [{broken: x}, {broken: x}]]
an optional oldSelf:
  spec:
    type: integer
    x-kubernetes-validations: [{rule: "oldSelf.hasValue() ? self == oldSelf.value() + 1 : self == 0", optionalOldSelf: true}]
  accepts: [0]
  refuses: [1]
  allows: [[4, 5], [null, 0]]
  forbids: [[4, 4], [null, 1]]
immutable values:
  spec:
    type: object
    x-kubernetes-validations: [{rule: self == oldSelf}]
    properties:
      set: {type: array, maxItems: 9, x-kubernetes-list-type: set, items: {type: integer}}
      list: {type: array, maxItems: 9, items: {type: integer}}
      wait: {type: string, format: duration}
      free: {x-kubernetes-preserve-unknown-fields: true}
      open: {type: object, x-kubernetes-preserve-unknown-fields: true}
      bare: {type: object}
      note: {type: string, nullable: true}
      mode: {type: string, default: fast}
  allows:
  - [{set: [1, 2]}, {set: [2, 1]}]
  - [{wait: 1m}, {wait: 60s}]
  - [{free: [{a: 1}], open: {a: 1}, bare: {}, note: null}, {free: [{a: 1}], open: {a: 1}, bare: {}, note: null}]
  - [{}, {mode: fast}]
  forbids:
  - [{list: [1, 2]}, {list: [2, 1]}]
  - [{free: 1}, {free: 2}]
  - [{open: {a: 1}}, {open: {a: 2}}]
  - [{note: null}, {}]
  - [{note: null}, {note: a}]
a forgiven item troubles a rule only where it is read:
  spec:
    type: object
    additionalProperties: {type: array, maxItems: 9, items: {type: integer}}
    x-kubernetes-validations: [{rule: "(self.list + self.list)[self.at[0]] == 1"}]
  allows: [[{list: [null, 1]}, {list: [null, 1], at: [3]}]]
  forbids: [[{list: [null, 1]}, {list: [null, 1], at: [2]}]]
