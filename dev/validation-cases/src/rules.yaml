names are escaped:
  spec:
    type: object
    properties:
      my_field: {type: integer}
      a-b.c/d__e: {type: integer}
      namespace: {type: integer}
      map: {type: object, maxProperties: 9, additionalProperties: {type: integer}}
  value: {my_field: 1, a-b.c/d__e: 2, namespace: 3, map: {a-b: 4, a__dash__b: 5}}
  holds:
  - self.my_field == 1 && self.a__dash__b__dot__c__slash__d__underscores__e == 2
  - self.__namespace__ == 3 && self.namespace == 3 && self.?__namespace__.hasValue()
  - self.map['a-b'] == 4 && self.map.a__dash__b == 5
values have their schema's types:
  spec:
    type: object
    properties:
      ratio: {type: number}
      port: {x-kubernetes-int-or-string: true}
      wait: {type: string, format: duration}
      day: {type: string, format: date}
      time: {type: string, format: date-time}
      other: {type: string, format: datetime, maxLength: 30}
      data: {type: string, format: byte, maxLength: 8}
      signs: {type: string, format: byte, maxLength: 8}
      note: {type: string, nullable: true, maxLength: 8}
      notes: {type: object, maxProperties: 9, additionalProperties: {type: string, nullable: true, maxLength: 8}}
  value: {ratio: 3, port: http, wait: 1d, day: 2024-03-01, time: "2024-03-01T01:00:00+01:00", other: "2024-03-01T00:00:00Z", data: YWI=, signs: "+/+/", note: null, notes: {a: null}}
  holds:
  - self.ratio / 2.0 == 1.5 && type(self.ratio) == double && self.ratio > 2
  - type(self.port) == string && self.port != 80
  - self.wait == duration('24h') && type(self.wait) == google.protobuf.Duration
  - self.day == self.time && self.day - duration('1h') < self.time && self.day.getMonth() == 2
  - self.time.getHours() == 0 && self.time.getHours('Asia/Tokyo') == 9 && self.time.getHours('-02:00') == 22
  - string(self.time) == '2024-03-01T01:00:00+01:00' && string(self.wait + self.time) == '2024-03-02T01:00:00+01:00'
  - self.other.endsWith('Z')
  - self.data == b'ab' && size(self.data) == 2
  - "!has(self.note) && !self.?note.hasValue()"
  - has(self.notes.a) && 'a' in self.notes && type(self.notes.a) == null_type
  fails:
  - self.port > 80
  - size(self.signs) == 3
  - self.note == ''
a path that starts at an optional reads plain JSON:
  spec:
    type: object
    properties:
      a-b: {type: integer}
      wait: {type: string, format: duration}
      ratio: {type: number}
      port: {x-kubernetes-int-or-string: true}
      inner: {type: object, properties: {wait: {type: string, format: duration}, set: {type: array, maxItems: 2, x-kubernetes-list-type: set, items: {type: integer}}}}
  value: {a-b: 1, wait: 1h, ratio: 3, port: 80, inner: {wait: 1h, set: [1, 2]}}
  holds:
  - "!optional.of(self).a__dash__b.hasValue() && optional.of(self).value().a__dash__b == 1"
  - dyn(optional.of(self).wait.value()) == '1h' && self.?inner.wait.value() == duration('1h')
  - type(optional.of(self).ratio.value()) == int && optional.of(self).inner.set.value() != [2, 1]
  - optional.of(self).inner.set[1].value() == 2 && optional.of(self).inner.value() != self.inner
  - "!self.?port.percent.hasValue() && !has(self.port.percent)"
lists have their schema's equality:
  spec:
    type: object
    properties:
      set: {type: array, maxItems: 9, x-kubernetes-list-type: set, items: {type: integer}}
      list: {type: array, maxItems: 9, items: {type: integer}}
      pairs:
        type: array
        maxItems: 3
        items:
          type: array
          maxItems: 3
          x-kubernetes-list-type: map
          x-kubernetes-list-map-keys: [id]
          items: {type: object, required: [id], properties: {id: {type: integer}, size: {type: integer}}}
  value: {set: [1, 2], list: [2, 1], pairs: [[{id: 1, size: 1}, {id: 2}], [{id: 2}, {id: 1, size: 1}], [{id: 1, size: 5}, {id: 3}]]}
  holds:
  - self.set == self.list && self.list != self.set && self.set == [2, 1] && self.set == [1, 1]
  - size(self.set + [2, 3]) == 3 && size(self.list + [2, 3]) == 4 && self.set + [3] == [3, 2, 1]
  - self.pairs[0] == self.pairs[1] && self.pairs[0] != self.pairs[2]
  - (self.pairs[0] + self.pairs[2]).map(x, x.id) == [1, 2, 3] && (self.pairs[0] + self.pairs[2])[0].size == 5
  - self.pairs[0][0] in self.pairs[1] && self.pairs[1].indexOf(self.pairs[0][0]) == 1
  - optional.ofNonZeroValue(self.list).hasValue()
  fails:
  - "[2, 1] == self.set"
errors give way to what decides:
  spec: {type: object, properties: {absent: {type: integer}, list: {type: array, maxItems: 9, items: {type: integer}}}}
  value: {list: [0, 1, 2]}
  holds:
  - self.absent > 0 || true
  - "!(self.absent > 0 && false)"
  - self.list.exists(x, 2 / x == 1)
  - "!self.list.all(x, 2 / x == 1)"
  - "true ? true : self.absent > 0"
  fails:
  - self.absent > 0 || false
  - "!(self.absent > 0 && true)"
  - self.list.exists_one(x, 2 / x == 1)
  - self.list.all(x, 2 / x > 0)
  - self.list.map(x, 2 / x).size() == 3
  - self.list[3] == 0 || self.list[-1] == 2
  - 9223372036854775807 + self.list[1] != 0
  - self.list[1] % self.list[0] != 7
rules name fields and reasons:
  spec:
    type: object
    properties:
      a.b: {type: object, properties: {c: {type: integer}}}
      map: {type: object, maxProperties: 9, additionalProperties: {type: integer, x-kubernetes-validations: [{rule: self != 0}]}}
      fault: {type: integer}
    x-kubernetes-validations:
    - {rule: self.fault != 1, fieldPath: "['a.b'].c", reason: FieldValueRequired}
    - {rule: self.fault != 2, fieldPath: .map.key, reason: FieldValueForbidden}
    - {rule: self.fault != 3, messageExpression: "'%d is too many'.format([self.fault])"}
  accepts: [{fault: 0, map: {a: 1}}]
  refuses: [{fault: 1}, {fault: 2}, {fault: 3}, {fault: 0, map: {a.b: 0}}, {}]
a rule passes over a null:
  spec: {type: array, maxItems: 9, items: {type: integer, nullable: true, x-kubernetes-validations: [{rule: self > 0}]}}
  accepts: [[null, 1]]
  refuses: [[null, 0]]
no rule runs below what a rule cannot see:
  spec:
    type: object
    properties:
      free:
        x-kubernetes-preserve-unknown-fields: true
        properties: {count: {type: integer, x-kubernetes-validations: [{rule: self > 0}]}}
      template:
        type: object
        x-kubernetes-embedded-resource: true
        properties:
          metadata:
            type: object
            properties:
              name: {type: string, x-kubernetes-validations: [{rule: self == 'a'}]}
              labels: {type: object, additionalProperties: {type: string}, x-kubernetes-validations: [{rule: size(self) == 0}]}
  accepts: [{free: {count: 0}}, {template: {apiVersion: v1, kind: A, metadata: {name: a, labels: {a: b}}}}]
  refuses: [{template: {apiVersion: v1, kind: A, metadata: {name: b}}}]
