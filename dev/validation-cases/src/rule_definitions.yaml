names and types:
  spec:
    type: object
    properties:
      replicas: {type: integer}
      name: {type: string, maxLength: 20}
      max-age: {type: string, format: duration}
      a_-b: {type: integer}
      namespace: {type: string, maxLength: 20}
      port: {x-kubernetes-int-or-string: true}
      free: {x-kubernetes-preserve-unknown-fields: true}
      frees: {type: array, items: {x-kubernetes-preserve-unknown-fields: true}}
      open: {type: object, additionalProperties: true}
      one: {type: object, properties: {a: {type: integer}}}
      other: {type: object, properties: {a: {type: integer}}}
      list: {type: array, maxItems: 9, items: {type: integer}}
  takes:
  - self.replicas < 2.5 && self.max__dash__age > duration('1h') && self.a___dash__b > 0 && .self.port == 'a'
  - self.namespace == self.__namespace__ && has(self.open) && self.one != null && self.port.x.y == 1
  - "[[], [1]].size() == 2 && '%s %d'.format([[1, 'a'], 2]) != '' && (true ? 1 : self.port) == 'a'"
  - self.list.all(format, format.uri() != null) && self.list.exists_one(x, self.list.existsOne(i, y, x == y))
  refuses:
  - ["!has(self.replcas) || self.replcas < 5", 'spec.versions[0].schema.openAPIV3Schema.properties[spec].x-kubernetes-validations[0].rule: doesn''t compile: unknown field "replcas"; did you mean "replicas"?']
  - [slef.replicas > 0, 'unknown name "slef"; did you mean "self"?']
  - [self.name.startWith('a'), 'unknown function "startWith"; did you mean "startsWith"?']
  - [has(self.max), 'did you mean "max__dash__age"?']
  - [has(self.__name__), unknown field]
  - [self.replicas <, "line 1, column 16"]
  - [self.replicas, "the result must be a bool, but is of type int"]
  - [self.port, "the result must be a bool, but is of type dyn"]
  - [self.replicas == 2.0, "== cannot be applied to (int, double)"]
  - [self.name == null, "== cannot be applied to (string, null_type)"]
  - [self.one == self.other, "== cannot be applied to (object, object)"]
  - [self.replicas.contains('a'), int has no contains(string)]
  - [size() > 0, size cannot be applied to ()]
  - [self.name.size > 0, string has no fields]
  - [has(self.free), holds data without a type]
  - [has(self.frees), holds data without a type]
  - [has(self.open.a), unknown field]
  - ["self.one.all(k, true)", needs a list or a map]
  - ["self.list.all(x, x)", "expected bool, but found int"]
  - ["self.list.all(x, x, true)", cannot have the variables x and x]
  - ["self.list.existsOne(x, x > 0)", write exists_one]
  - ["[?1] == []", expected an optional]
  - ["[].all(x, x == [x])", == cannot be applied]
  - ["self.list.sort() == self.list", a new CRD cannot use sort() (on Kubernetes 1.34)]
  - ["self.list.sortBy(x, -x) == self.list", a new CRD cannot use sortBy()]
  - [self.name.reverse() == '', string has no reverse()]
  - [cidr(self.name).isMask(), unknown function]
  - ["cel.bind(x, 1, x > 0)", unknown function]
literals:
  spec: {type: string, maxLength: 20}
  takes:
  - "self.matches('(?i)a{1000}\\\\pL') && duration('1h30m') > duration('1s') && self.format([1, 'a']) != ''"
  refuses:
  - ["self in ['a', 1]", "a list's items must have one type, not string and int"]
  - ["[self, dyn('a')] == []", must have one type]
  - ["{'a': 1, 'b': 'c'}.size() > 0", a map's values must have one type]
  - ["type(self) in [int, string]", must have one type]
  - [duration('1d') > duration('1h'), '"1d" is no duration']
  - [duration(1) > duration('1h'), expected string]
  - [timestamp('2024-01-01') < timestamp(self), is no timestamp]
  - [int('a') > 0, doesn't compile]
  - [self.matches('(?!a)'), look-ahead]
  - ["matches('(', self)", is not closed]
  - [self.find('a**') == '', a repetition is repeated]
  - ["matches(self, 'a{1001}')", more than 1000 times]
  - ["'%d'.format([self]) == ''", "%d cannot format a value of type string"]
  - ["'%s %s'.format([self]) == ''", fewer values]
  - ["'%s'.format([self, self]) == ''", more values]
  - ["'%z'.format([self]) == ''", no verb]
  - ["'%s'.format([[optional.of(1)]]) == ''", cannot format]
data without a type:
  spec: {x-kubernetes-preserve-unknown-fields: true, x-kubernetes-validations: [{rule: "true"}]}
  faults: ["x-kubernetes-validations: rules cannot stand on data without a type"]
a resource:
  root: {type: object, properties: {metadata: {type: object, properties: {name: {type: string, maxLength: 9}}}}}
  takes: [self.kind != self.apiVersion && self.metadata.name != self.metadata.generateName]
  refuses:
  - [has(self.metadata.labels), a rule sees only name and generateName in metadata]
  - [self.metadata.name.contains(self.metadata.name), give metadata.name a maxLength (which counts only if, all its rules', a large part]
a resource that declares all that a rule sees:
  root:
    type: object
    properties:
      apiVersion: {type: string}
      kind: {type: string}
      metadata: {type: object, properties: {name: {type: string, maxLength: 9}, generateName: {type: string}}}
  takes: [self.metadata.name.contains(self.metadata.name)]
a name's own rule:
  root: {type: object, properties: {metadata: &name {type: object, properties: {name: {type: string, maxLength: 9, x-kubernetes-validations: [{rule: self.contains(self)}]}}}}}
  faults: []
a name's own rule below another:
  root: {type: object, properties: {metadata: *name}}
  refuses: [["true", "properties[name].x-kubernetes-validations[0].rule: its estimated cost", "openAPIV3Schema: all its rules'", a large part]]
the texts of a rule:
  spec:
    type: object
    properties:
      a.b: {type: object, properties: {c: {type: integer}}}
      count: {type: integer}
      map: {type: object, additionalProperties: {type: integer}}
      list: {type: array, items: {type: object, properties: {a: {type: integer}}}}
  takes:
  - {rule: "true\n", message: " one line\n", reason: FieldValueInvalid, fieldPath: "['a.b'].c"}
  - {rule: "true ||\n false", message: a, fieldPath: ".map['it\\'s']"}
  - {rule: "true", messageExpression: "'%d is wrong'.format([self.count])", fieldPath: .map.key}
  refuses:
  - [{rule: " "}, "rule: is required"]
  - [{rule: "true", message: " "}, "message: must be one line"]
  - [{rule: "true", message: "a\nb"}, "message: must be one line"]
  - [{rule: "true ||\n false", messageExpression: "'a'"}, "message: is required"]
  - [{rule: "true", messageExpression: " "}, "messageExpression: must not be blank"]
  - [{rule: "true", messageExpression: self.count}, "messageExpression: doesn't compile: the result must be a string"]
  - [{rule: "true", messageExpression: "'is ' + string(self.count)"}, "messageExpression: its estimated cost has no bound, and the limit is 10000000; avoid going through the result of string", all its rules', a large part]
  - [{rule: "true", reason: Invalid}, "reason: must be one of"]
  - [{rule: "true", reason: ""}, "reason: must be one of"]
  - [{rule: "true", fieldPath: .cuont}, 'fieldPath: there is no field "cuont"; did you mean "count"?']
  - [{rule: "true", fieldPath: count}, "is neither .name nor ['name']"]
  - [{rule: "true", fieldPath: " .count"}, is neither]
  - [{rule: "true", fieldPath: ".list[0]"}, is neither]
  - [{rule: "true", fieldPath: .list.a}, there is no field]
  - [{rule: "true", fieldPath: .map.a.b}, there is no field]
  - [{rule: "true", fieldPath: ".map['\\d']"}, is neither]
  - [{rule: "true", fieldPath: ".map['a\\\\']"}, is neither]
  - [{rule: "true", fieldPath: ".map.a\nb"}, must be one line]
oldSelf:
  spec: {type: integer}
  takes:
  - self >= oldSelf
  - {rule: "!oldSelf.hasValue() || self >= oldSelf.value()", optionalOldSelf: true}
  - {rule: self >= oldSelf, optionalOldSelf: false, messageExpression: "'%d'.format([oldSelf])"}
  refuses:
  - [{rule: self > 0, optionalOldSelf: true}, "optionalOldSelf: needs a rule that uses oldSelf"]
  - [{rule: self > 0, optionalOldSelf: false}, "optionalOldSelf: needs a rule that uses oldSelf"]
  - [oldSelf.hasValue(), int has no hasValue()]
  - [{rule: oldSelf.hasValue(), optionalOldSelf: true, messageExpression: "'%d'.format([oldSelf])"}, "messageExpression: doesn't compile"]
oldSelf in lists:
  spec:
    type: object
    properties:
      atomic:
        type: array
        maxItems: 9
        items:
          type: object
          properties:
            keyed: &keyed
              type: array
              maxItems: 9
              x-kubernetes-list-type: map
              x-kubernetes-list-map-keys: [id]
              items: {type: object, required: [id], properties: {id: &immutable {type: integer, x-kubernetes-validations: [{rule: self == oldSelf}]}}}
      keyed: *keyed
      map: {type: object, x-kubernetes-map-type: atomic, additionalProperties: *immutable}
      set: {type: array, x-kubernetes-list-type: set, items: *immutable}
  faults:
  - "properties[id].x-kubernetes-validations[0].rule: cannot use oldSelf within spec.atomic,"
  - "properties[set].items.x-kubernetes-validations[0].rule: cannot use oldSelf within spec.set,"
what makes a rule costly:
  spec:
    type: object
    properties:
      count: {type: integer}
      name: {type: string}
      hosts: {type: array, items: {type: string}}
      few: {type: array, maxItems: 50, items: {type: string}}
      short: {type: array, items: {type: string, maxLength: 20}}
      many: {type: array, maxItems: 2000, items: {type: integer}}
      labels: {type: object, additionalProperties: {type: string, maxLength: 100}}
  takes: ["self.hosts.all(h, h != '')"]
  refuses:
  - ["self.hosts.all(h, h.matches('a'))", "; add maxItems to spec.hosts, add maxLength to spec.hosts[*]", all its rules', a large part]
  - ["self.few.all(h, h.contains('a'))", "its estimated cost is 15728853, and the limit is 10000000; add maxLength to spec.few[*]"]
  - ["self.short.all(h, h.contains('a')) && self.count > 0", "limit is 10000000; add maxItems to spec.short"]
  - ["self.labels.all(k, self.labels[k].contains('a'))", "limit is 10000000; add maxProperties to spec.labels"]
  - ["self.many.all(a, self.many.exists_one(b, a == b))", "limit is 10000000; lower the maxItems of spec.many"]
a rule on the items of a list without a limit:
  spec:
    type: array
    items: {type: string, maxLength: 63, x-kubernetes-validations: [{rule: self.contains('a')}]}
  faults: ["items.x-kubernetes-validations[0].rule: its estimated cost is 28311552, and the limit is 10000000; add maxItems to spec"]
a schema at its limit:
  spec:
    type: array
    maxItems: 5000000
    items: {type: boolean, x-kubernetes-validations: [&two {rule: "!self"}, *two, *two, *two, *two, *two, *two, *two, *two, *two]}
  faults: []
a schema past its limit:
  spec:
    type: array
    maxItems: 5000000
    items: {type: boolean, x-kubernetes-validations: [*two, *two, *two, *two, *two, *two, *two, *two, *two, *two]}
  refuses:
  - ["size(self) > 0", "openAPIV3Schema: all its rules' estimated cost is 100000003, and the limit is 100000000; lower the maxItems of spec", "[0].rule: is a large part", "[1].rule", "[2].rule", "[3].rule"]
a rule within data without a type:
  spec:
    type: object
    properties:
      free:
        x-kubernetes-preserve-unknown-fields: true
        properties: {text: {type: string, maxLength: 200, x-kubernetes-validations: [{rule: self.contains('abc')}]}}
  faults: []
  refuses:
  - ["true", "properties[text].x-kubernetes-validations: rules cannot stand below"]
a rule on the items of what is no list:
  spec:
    type: object
    properties: {size: {type: integer, items: {type: integer, x-kubernetes-validations: [{rule: self > 0}]}}}
  faults: []
  refuses:
  - ["true", "items.x-kubernetes-validations: rules cannot stand below"]
