# Each row has the verdicts, a schema, a value and perhaps a rule. The live tests check the first verdict.

# Formats
- [arrr, {type: string, format: k8s-short-name}, web.shop]
- [aaaa, {type: string, format: k8s-long-name}, web.shop]
- [arrr, {type: string, format: k8slongname}, Web]
- [aarr, {type: boolean, format: hexcolor}, "#fff"]
- [aarr, {type: array, items: {type: string}, format: hexcolor}, "#fff"]
- [aarr, {type: string, format: uri}, "https://shop:8:80"]
- [aaaa, {type: string, format: uri}, "mongodb://one:1,two:2/shop"]
- [aarr, {type: string, maxLength: 30}, "https://shop:8:80", "url(self).getPort() == '80'"]
- [rraa, {type: string, format: mac}, 0a1b2c3d4e5f6071]
- [rrrr, {type: string, format: mac}, 0a1b2c3d4e5f60]

# Numbers
- [aarr, {type: integer, format: int32}, 3000000000]
- [aaaa, {type: integer, format: uint32}, -5]
- [aarr, {type: integer}, 7.0000000001]
- [aarr, {type: number, format: float}, -4.0e+38]
- [aarr, {type: integer, format: int32, minimum: 0, maximum: 4294967295}, 64512]
- [aaaa, {type: integer, format: int64, minimum: 0, maximum: 4294967295}, 64512]
- [aarr, {type: integer, minimum: -9223372036854775808}, 0]
- [aarr, {type: integer, multipleOf: 1.5}, 3]
- [aacc, {type: object, properties: {size: {type: integer, format: int32, default: 3000000000}}}, {}]
- [aacc, {type: object, properties: {size: {type: integer, format: int32, maximum: 3000000000, default: 1}}}, {}]

# Sets and sums
- [aaar, &words {type: array, maxItems: 5, x-kubernetes-list-type: set, items: {type: string, maxLength: 9}}, [a, b], "self == ['b', 'b']"]
- [aaaa, *words, [a, b], "self == ['b', 'a'] && size(self + ['c', 'a', 'c']) == 3"]
- [rrra, &waits {type: array, maxItems: 5, x-kubernetes-list-type: set, items: {type: string, format: duration}}, [5m], self == self]
- [aaar, *waits, [5m], "!(self == self)"]
- [aaar, *waits, [5m], "size(self + self) == 2"]
- [aaaa, *waits, [], self == self]
- [rrra, {type: array, maxItems: 5, x-kubernetes-list-type: set, items: {type: string, format: date}}, [2024-03-01], self == self]
- [rrra, &ratios {type: array, maxItems: 5, x-kubernetes-list-type: set, items: {type: number}}, [0.5, 2], "self == [2.0, 0.5]"]
- [aaaa, *ratios, [0.5, 2.5], self == self]
- [aaaa, *ratios, [2], "self == dyn([2])"]
- [aaar, *ratios, [0.5, 2], "size(self + self) == 3"]
- [rrra, {type: array, maxItems: 5, x-kubernetes-list-type: set, items: {type: string, format: byte, maxLength: 8}}, [YWI=], self == self || true]
- [rrrr, &pairs {type: array, maxItems: 5, x-kubernetes-list-type: set, items: {type: object, x-kubernetes-map-type: atomic, properties: {id: {type: integer}}}}, [{id: 1}], self != self]
- [rrrr, *pairs, [{id: 1}], size(self + self) > 0 || true]
- [aaaa, *pairs, [{id: 1}], "self != [] && self[0] in self"]
- [rrra, &times {type: array, maxItems: 5, items: {type: string, format: date-time}}, ["2024-03-01T00:00:00Z"], "(self + self)[1] == self[0]"]
- [aaaa, *times, ["2024-03-01T00:00:00Z"], "(self + self)[0] == self[0] && ([self[0]] + self)[1] == self[0]"]
- [rrra, *times, ["2024-03-01T00:00:00Z"], "(self + [] + self)[1] == self[0]"]

# Functions and syntax
- [rrra, &text {type: string, maxLength: 30}, 1.5Gi, "[quantity(self)].all(q, q.add(1).isGreaterThan(q))"]
- [aaaa, *text, 2Gi, "[quantity(self)].all(q, q.add(1).isGreaterThan(q))"]
- [aaaa, *text, 1.5Gi, "quantity(self).add(1).isGreaterThan(quantity(self))"]
- [aaar, *text, a, "dyn(self).orValue('b') == 'a'"]
- [aaac, {type: integer}, 5, "self == 5 || duration(self) > duration('1s')"]
- [ccca, {type: object, maxProperties: 5, additionalProperties: {type: integer}}, {a.b: 1}, "self.`a.b` == 1"]
- [aaaa, *text, "`", "self == '`'"]
- [caaa, {type: array, maxItems: 100, items: {type: integer}}, [2, 1], "self.sortBy(x, -x).reverse() == [1, 2]"]
- [cccc, {type: array, items: {type: integer}}, [1], "size(self.distinct()) == 1"]
- [cccc, {type: array, items: {type: integer}}, [1], "size(self.sortBy(x, x)) == 1"]
- [cccc, {type: integer}, 1, "size(lists.range(self)) == 1"]
- - ccca
  - {type: array, maxItems: 100, items: {type: object, x-kubernetes-embedded-resource: true, properties: {size: {type: integer}}}}
  - [{apiVersion: v1, kind: Pod, metadata: {name: web}}]
  - self.all(it, it.metadata.name.matches('^[a-z]+$'))
