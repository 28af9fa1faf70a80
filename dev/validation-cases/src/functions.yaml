syntax:
  spec: {type: integer}
  value: 2
  holds:
  - "!!true && --self == 2 && -self == -2 && -0x10 == -16 && 1u + 1u == 2u"
  - r"""a"b\d""" == 'a"b\\d' && "\u00e9\x41\101\'" == "éAA'" && b'\xff'.size() == 1
  - self * 3 / 4 == 1 && -7 % self == -1 && 1.0 / 0.0 > 1e308 && self < 2.5 && 3u > self
  - "{'a': 1}['a'] == 1 && {'a': 1}.a == 1 && 1 in {1: 2} && {'a': 1, 'b': 2} == {'b': 2, 'a': 1}"
  - dyn(self) == 2.0 && dyn(self) != 'a' && type(type(1)) == type && [1, 2][dyn(1.0)] == 2
  fails:
  - 1u - uint(self) > 0u
  - "{'a': 1}['b'] == 1"
macros:
  spec: {type: object, maxProperties: 9, additionalProperties: {type: integer}}
  value: {a: 1, b: 2}
  holds:
  - self.all(k, self[k] > 0) && self.exists_one(k, k == 'a') && self.filter(k, self[k] > 1) == ['b']
  - "[1, 2, 3].map(x, x > 1, x * 2) == [4, 6] && [[1], [2]].all(x, x.all(x, x > 0))"
  - self.all(k, v, self[k] == v) && [5, 6].exists(i, v, i == 1 && v == 6) && self.existsOne(k, v, v == 2)
  - "self.transformMap(k, v, v > 1, v * 2) == {'b': 4} && [5, 6].transformList(i, v, i + v) == [5, 7]"
  - "self.transformMapEntry(k, v, {v: k}) == {1: 'a', 2: 'b'}"
  fails:
  - "self.transformMapEntry(k, v, {1: k}).size() > 0"
optionals:
  spec: {type: object, properties: {a: {type: object, properties: {b: {type: integer}}}, c: {type: integer}}}
  value: {c: 1}
  holds:
  - self.?a.b.orValue(7) == 7 && self.?c.value() == 1 && self.?a.?b.or(self.?c) == optional.of(1)
  - self.?c.optMap(x, x + 1).value() == 2 && !self.?c.optFlatMap(x, optional.ofNonZeroValue(x - 1)).hasValue()
  - "[?self.?c, ?self.?a.b] == [1] && {?'a': self.?a.b}.size() == 0 && [1][?1] == optional.none()"
  - "!has(self.?a.b) && self.?c.orValue(self.a.b) == 1"
  - "[1, 2].first().value() == 1 && [1, 2].last().value() == 2 && optional.unwrap([self.?c, self.?a.b]) == [1]"
  fails:
  - self.?a.b.value() == 0
  - has(self.a.b) || true && has(self.a)
strings:
  spec: {type: string, maxLength: 20}
  value: "Té x,y "
  holds:
  - size(self) == 7 && self.charAt(1) == 'é' && self.indexOf('x') == 3 && self.lastIndexOf(' ') == 6
  - self.upperAscii() == 'Té X,Y ' && self.lowerAscii().trim() == 'té x,y' && self.substring(1, 2) == 'é'
  - self.split(',') == ['Té x', 'y '] && self.split('', 2) == ['T', 'é x,y ']
  - self.replace(' ', '_', 1) == 'Té_x,y ' && self.contains('é') && self < 'a' && self + '!' != self
  - self.find('[a-z]') == 'x' && self.findAll('\\w') == ['T', 'x', 'y'] && self.findAll('\\w', 1) == ['T']
  - "!self.matches('^\\\\w\\\\w') && matches(self, 'x') && 'aTé x,y '.matches(self)"
  - "'%s %d %.2f %x'.format([self, 1, 1.5, 255]) == 'Té x,y  1 1.50 ff' && strings.quote('a\"') == '\"a\\\\\"\"'"
  - "'%s %s %s'.format([[1, 2], true, 1.5]) == '[1, 2] true 1.5'"
  - "'%s'.format([['a', 'b']]) == '[\"a\", \"b\"]'"
  - "'%s'.format([{'a': 1}]) == '{\"a\":1}'"
  - "'%.1f %f %X %o %%'.format([-1234.5, 123.0, 'é', 8]) == '-1,234.5 123.000000 C3A9 10 %'"
  - self.indexOf('x', 20) == -1
  - "'%e %.14e %f %f'.format([-0.00012345, 1e100, -0.0, '-Infinity']) == '-1.234500×10⁻⁰⁴ 1.000000×10¹⁰⁰ 0.000000 -∞'"
  - >-
    '%s %s'.format([['\t\u200b"', 1.0 / 0.0], {1: 1, 10: 2}]) == r'["\t\u200b\"", "+Inf"] {1:1, 10:2}'
  fails:
  - self.substring(9) == ''
  - self.charAt(-1) == ''
  - "'a'.matches(self + '(')"
conversions:
  spec: {type: string, maxLength: 20}
  value: "12"
  holds:
  - int(self) == 12 && uint(self) == 12u && double(self) == 12.0 && bytes(self) == b'12' && int('+1') == 1 && int(-1.9) == -1
  - string(1.5) == '1.5' && string(2.0) == '2' && string(true) == 'true' && bool('true') && string(b'a') == 'a'
  - string(1e21) == '1e+21' && string(0.00001) == '1e-05' && string(1234567.0) == '1.234567e+06'
  - string(duration('90m')) == '5400s' && string(duration('1.5ms')) == '0.0015s'
  - duration(self + 'h').getMinutes() == 720 && duration('1µs') < duration('1ms') && duration('1.5s').getSeconds() == 1
  - duration('1.5s').getMilliseconds() == 1500 && int(duration(self + 's')) == 12000000000 && bool('T')
  - double('1_0') == 10.0 && double('0x1.8p4') == 24.0 && double('-Infinity') < 0.0 && double('1e-400') == 0.0
  - timestamp(0).getHours('Local') == 0 && timestamp(0).getHours('25:00') == 1 && timestamp(0).getMinutes('-00:20') == 40
  - "!optional.ofNonZeroValue(timestamp('0001-01-01T00:00:00Z')).hasValue()"
  - int(timestamp('1970-01-01T00:01:00Z')) == 60 && timestamp('2024-01-02T00:00:00Z') - timestamp('2024-01-01T00:00:00Z') == duration('24h')
  - string(timestamp('2024-01-01T00:00:00.50Z')) == '2024-01-01T00:00:00.5Z'
  fails:
  - int(self + 'a') != 0
  - int(' ' + self) != 0
  - uint('+' + self) != 0u
  - double(self + 'e400') != 0.0
  - double('0x' + self) != 0.0
  - timestamp(0) - timestamp('0001-01-01T00:00:00Z') != duration('1s')
  - duration(self) != duration('1s')
  - duration(self + 'd') != duration('1s')
  - duration(self + 'e1s') != duration('1s')
  - timestamp(self) != timestamp('2024-01-01T00:00:00Z')
  - int(double(self) * 1e300) != 0
lists:
  spec: {type: array, maxItems: 9, items: {type: integer}}
  value: [3, 1, 3]
  holds:
  - self.sum() == 7 && self.min() == 1 && self.max() == 3 && !self.isSorted() && [1, 1, 2].isSorted()
  - self.indexOf(3) == 0 && self.lastIndexOf(3) == 2 && self.indexOf(9) == -1 && self.filter(x, x > 9).sum() == 0
  - sets.contains(self, [1]) && sets.equivalent(self, [1, 3]) && !sets.intersects(self, [2])
  - "[duration('1s'), duration('2s')].sum() == duration('3s') && [0.5, 1.0].sum() == 1.5"
  - self.map(x, x > 9, 0.5).sum() * 2.0 == 0.0 && self.map(x, x > 9, 1u).sum() + 1u == 1u
  - self.map(x, x > 9, duration('1s')).sum() < duration('1s') && [0.0 / 0.0, 1.0].isSorted()
  fails:
  - "[dyn('a')].sum() == 'a'"
  - self.filter(x, x > 9).min() != 1
joining:
  spec: {type: array, maxItems: 3, items: {type: string, maxLength: 3}}
  value: [a, b]
  holds:
  - self.join() == 'ab' && self.join('-') == 'a-b'
urls:
  spec: {type: string, maxLength: 60}
  value: "HTTPS://Example.com:443/a b/%2f?x=1&x=a+b&y#top"
  holds:
  - isURL(self) && isURL('/a') && !isURL('a/b') && !isURL('https://a:b') && url('/a').getHost() == ''
  - url(self).getScheme() == 'https' && url(self).getHost() == 'Example.com:443' && url(self).getPort() == '443'
  - url(self).getEscapedPath() == '/a%20b//' && url('/a%2fb').getEscapedPath() == '/a%2fb' && url('http://a').getEscapedPath() == ''
  - "url(self).getQuery() == {'x': ['1', 'a b'], 'y': ['']} && url('http://[::1]:80').getHostname() == '::1'"
  - url('http://localhost').getScheme() == 'http' && url(self) == url(self)
  fails:
  - url('a' + self.substring(6)).getHost() != 'x'
addresses:
  spec: {type: string, maxLength: 40}
  value: 10.0.0.1
  holds:
  - isIP(self) && !isIP('010.0.0.1') && !isIP('::ffff:1.2.3.4') && !isIP('fe80::1%a') && ip(self).family() == 4
  - ip(self).isGlobalUnicast() && ip('::1').isLoopback() && !ip.isCanonical('::A') && string(ip(self)) == self
  - cidr('10.0.0.0/8').containsIP(self) && cidr('10.0.0.0/8').containsCIDR(cidr('10.1.0.0/16')) && isCIDR(self + '/8')
  - cidr(self + '/8').masked() == cidr('10.0.0.0/8') && cidr(self + '/8').ip() == ip(self) && cidr('::/9').prefixLength() == 9
  - type(ip(self)) == net.IP && !isCIDR(self + '/08')
  fails:
  - ip(self + '.').family() != 0
  - "!(dyn(ip(self)) == 'none')"
quantities:
  spec: {type: string, maxLength: 20}
  value: 1.5Gi
  holds:
  - isQuantity(self) && isQuantity('+.5e-3') && isQuantity('1e99') && isQuantity('k') && !isQuantity('Ei')
  - "!isQuantity('') && !isQuantity(' 1') && !isQuantity('1K') && !isQuantity('1e1.5') && !isQuantity('1ki')"
  - quantity(self) == quantity('1536Mi') && quantity(self).isGreaterThan(quantity('1.6G')) && quantity('1').compareTo(quantity('1001m')) == -1
  - quantity('2k').add(1).sub(quantity('1')).asInteger() == 2000 && sign(quantity('-1n')) == -1 && quantity('0.1n') == quantity('1n')
  - quantity('1Gi').isInteger() && quantity('1.5k').isInteger() && !quantity('1000m').isInteger() && !quantity(self).isInteger()
  - quantity('500m').asApproximateFloat() == 0.5 && quantity('99Ei') == quantity('9223372036854775807') && !quantity('10E').isInteger()
  - quantity('700m').asApproximateFloat() > 0.7 && quantity('2').sub(quantity('0m')).isInteger() && quantity('1e40').isGreaterThan(quantity(self))
  - quantity('1').add(1) == quantity('2') && [quantity('2')] == [quantity('1').add(5)] && !(quantity('2') in [quantity('1').add(1)])
  fails:
  - quantity('2') == quantity('1').add(1)
  - quantity(self + 'B').isInteger() || quantity('0.5').asInteger() >= 0
versions:
  spec: {type: string, maxLength: 20}
  value: 1.2.3-rc.1+build
  holds:
  - isSemver(self) && !isSemver('v1.2.3') && !isSemver('1.2') && isSemver('v01.2', true) && !isSemver('1.2-rc', true)
  - semver(self).isLessThan(semver('1.2.3')) && semver(self) == semver('1.2.3-rc.1') && semver('v1', true).compareTo(semver('1.0.0')) == 0
  - semver(self).major() == 1 && semver(self).minor() == 2 && semver(self).patch() == 3
  fails:
  - semver('v' + self).major() == 1
named formats:
  spec: {type: string, maxLength: 20}
  value: 1a-
  holds:
  - format.dns1123Label().validate(self).hasValue() && !format.dns1123LabelPrefix().validate(self).hasValue()
  - format.dns1035LabelPrefix().validate(self).hasValue() && !format.qualifiedName().validate('a.b/C').hasValue()
  - format.qualifiedName().validate('/').value().size() == 3 && format.dns1123Label().validate(self.replace('', '0123456789abcdef')).value().size() == 1
  - format.named('uuid').value().validate(self).value().size() == 1 && !format.named('other').hasValue()
  - "!format.uri().validate('/a').hasValue() && !format.datetime().validate('2024-01-01T00:00:00Z').hasValue()"
  - "!format.labelValue().validate('').hasValue() && !format.byte().validate('YQ==').hasValue()"
patterns from the object:
  spec: {type: string, maxLength: 40, x-kubernetes-validations: [{rule: "'aab'.matches(self)"}]}
  accepts: ['a{2}', '(?i)A(?ii-s)*B', '(?P<n>a)(?<n>b)', 'b|((a{1000}){0}){5}', '[[:alpha:]\x{D800}-\x{DFFF}]', '\p{Latin}\PN', 'a\Q\E*b|{,2}']
  refuses: ['a{1001}|b', '(a{500}){3}|b', 'a{2,1}|b', 'a**', 'a*+', '*|b', '(?x)a', '(?-)a', '(?=a)', '(?P<a b>a)', 'a)', '[[:foo:]a]', '[b-a]|b', '\p{Alphabetic}', '\p{Latn}', '\1|a']
