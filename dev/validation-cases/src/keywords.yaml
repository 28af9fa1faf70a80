types:
  spec:
    type: object
    properties:
      text: {type: string}
      count: {type: integer}
      ratio: {type: number}
      flag: {type: boolean}
      port: {x-kubernetes-int-or-string: true}
      list: {type: array, items: {type: string}}
  accepts: [{text: "", count: 1, ratio: 1, flag: false, port: http}, {port: 9007199254740993}, {count: 1.0000000001}, {text: null}]
  refuses: [{text: 1}, {count: 1.5}, {count: -1.0000000001}, {count: 1.0e+19}, {ratio: "1"}, {flag: "true"}, {port: 0.5}, {port: true}, {list: [null]}, {list: {}}, [], x]
bounds:
  spec: {type: number, minimum: 1.5, maximum: 4.5, exclusiveMaximum: true}
  accepts: [1, 1.5, 3, 4.25]
  refuses: [0, 1.25, 4, 4.5]
an exclusive minimum:
  spec: {type: integer, minimum: 0, exclusiveMinimum: true, maximum: 9007199254740992}
  accepts: [1, 9007199254740992]
  refuses: [0, 9007199254740993]
a whole multiple:
  spec: {type: number, multipleOf: 3}
  accepts: [0, -6, 9]
  refuses: [4, 4.5]
a fractional multiple:
  spec: {type: number, multipleOf: 0.1}
  accepts: [0.3, 1.5, -0.5]
  refuses: [0.25, 2]
lengths are in code points:
  spec: {type: string, minLength: 2, maxLength: 3}
  accepts: [éé, 😀😀😀]
  refuses: [😀, abcd]
sizes:
  spec: {type: object, minProperties: 1, maxProperties: 2, additionalProperties: {type: array, minItems: 1, maxItems: 2, items: {type: integer}}}
  accepts: [{a: [1], b: [1, 1]}, {a: [1], b: [1], c: null}]
  refuses: [{}, {a: null}, {a: []}, {a: [1, 2, 3]}, {a: [1], b: [1], c: [x]}]
too few fields leave the rules to run:
  spec: {type: object, minProperties: 3, required: [b], properties: {a: {type: integer, x-kubernetes-validations: [{rule: self > 1}]}, b: {type: integer}}}
  refuses: [{a: 1}, {a: 1, b: x}, {a: 1, b: 1}]
enums:
  spec:
    type: object
    properties:
      text: {type: string, enum: [A, b], nullable: true}
      ratio: {type: number, enum: [1, 2.5]}
      port: {x-kubernetes-int-or-string: true, enum: [A, 1]}
      list: {type: array, items: {type: integer}, enum: [[1, 2]]}
  accepts: [{text: A}, {ratio: 2.5}, {ratio: 1.5}, {port: 65}, {list: [1, 2]}]
  refuses: [{text: a}, {text: null}, {ratio: 2}, {port: "1"}, {list: [2, 1]}]
perl classes are ascii:
  spec: {type: string, pattern: '^\d\w\s\S\b'}
  accepts: ["1_ a", "1a\taé"]
  refuses: ["٣a a", "1é a", "1a\u00a0a", "1a\va", "1a é"]
classes neither nest nor intersect:
  spec: {type: string, pattern: '^[[a&&b~~][]\d-_][^]\W][[:alpha:]-][+--]$'}
  accepts: ["[]a-,", "&-_z+", "~_0Z-"]
  refuses: ["c]a-,", "aAa-,", "a]é-,"]
braces, quotes and octals:
  spec: {type: string, pattern: '^{a}b{,2}c{2}\Q.*\E\101\<\x41\x{e9}\0?(?P<name>d){01}$'}
  accepts: ["{a}b{,2}cc.*A<Aéd{01}"]
  refuses: ["{a}bcc.*A<Aéd"]
flags and unicode classes:
  spec: {type: string, pattern: '^(?i)k\p{Greek}\PL\p{^Nd}.$'}
  accepts: [Kα1aé]
  refuses: [Ka1aa, "Kα1a\n", "Kα1aa\n", Kα11a]
a pattern is not anchored:
  spec: {x-kubernetes-int-or-string: true, pattern: b, maximum: 5}
  accepts: [abc, 5]
  refuses: [ac, 6]
nulls and defaults:
  spec:
    type: object
    required: [mode, note]
    properties:
      mode: {type: string, default: fast}
      note: {type: string, nullable: true}
      kept: {type: string, nullable: true, default: kept}
      retry: {type: object, default: {}, properties: {times: {type: integer, default: 3}}}
      absent: {type: object, properties: {times: {type: integer, default: 3}}}
      list: {type: array, items: {type: integer, default: 7}}
      map: {type: object, additionalProperties: {type: integer, default: 8}}
  accepts: [{note: null}, {note: "", mode: null, kept: null, retry: null, list: [null, 1], map: {a: null}}]
  refuses: [{}, {note: a, other: null}]
unknown fields:
  spec:
    type: object
    properties:
      bare: {type: object}
      open: {type: object, additionalProperties: true}
      closed: {type: object, additionalProperties: false}
      free: {type: object, x-kubernetes-preserve-unknown-fields: true, properties: {known: {type: object}}}
      rows: {type: array, x-kubernetes-preserve-unknown-fields: true, items: {type: object}}
      any: {x-kubernetes-preserve-unknown-fields: true}
  accepts: [{open: {a: 1, b: [{}], c: null}}, {free: {a: {b: null}}}, {rows: [{a: 1}]}, {any: [{a: 1}]}, {any: null}, {closed: {}}]
  refuses: [{Bare: {}}, {bare: {a: 1}}, {open: {a: {b: 1}}}, {closed: {a: 1}}, {free: {known: {a: 1}}}, {bare: [{a: 1}]}, {kind: x}]
sets:
  spec: {type: array, x-kubernetes-list-type: set, items: {x-kubernetes-int-or-string: true}}
  accepts: [[], [1, "1", a]]
  refuses: [[a, b, a], [1, 1, 1]]
sets of objects:
  spec: {type: array, x-kubernetes-list-type: set, items: {type: object, x-kubernetes-map-type: atomic, additionalProperties: {type: number}}}
  accepts: [[{a: 1}, {a: 2}]]
  refuses: [[{a: 1, b: 2}, {b: 2, a: 1}]]
keyed lists:
  spec:
    type: object
    additionalProperties:
      type: array
      x-kubernetes-list-type: map
      x-kubernetes-list-map-keys: [port, protocol]
      items: {type: object, required: [port], properties: {port: {type: integer}, protocol: {type: string, default: TCP}, name: {type: string}}}
  accepts: [{a: [{port: 1}, {port: 1, protocol: UDP}]}]
  refuses: [{a: [{port: 1, name: a}, {port: 1, protocol: TCP}]}, {a: [{}, {}]}, {a: [1]}, {a: [null, null]}]
junctors:
  spec:
    type: object
    properties: {a: {type: integer}, b: {type: string}, c: {type: integer, x-kubernetes-validations: [{rule: self != 9}]}}
    oneOf: [{required: [a]}, {required: [b], properties: {b: {minLength: 2}}}]
    anyOf: [{properties: {a: {maximum: 1}}}, {required: [c], properties: {c: {minimum: 5}}}]
    allOf: [{properties: {c: {maximum: 10}}}]
    not: {required: [b, c]}
  accepts: [{a: 1}, {b: xx}, {a: 2, c: 5}, {a: 1, b: x}]
  refuses: [{}, {b: x}, {a: 1, b: xx}, {a: 2}, {a: 2, c: 4}, {a: 1, c: 11}, {b: xx, c: 1}, {c: 9}, {a: 2, b: xx, c: 9}]

a maximum beyond int64:
  spec: {type: integer, maximum: 9223372036854775807}
  refuses: [0, 1]
