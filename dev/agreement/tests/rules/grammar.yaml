schema:
  type: object
  properties:
    flag: {type: boolean}
    count: {type: integer}
    absent: {type: integer}
    ratio: {type: number}
    name: {type: string, maxLength: 40}
    namespace: {type: string, maxLength: 9}
    a-b: {type: string, maxLength: 30}
    mode: {type: string, enum: [fast, very-very-slow]}
    data: {type: string, format: byte, maxLength: 24}
    wait: {type: string, format: duration}
    time: {type: string, format: date-time}
    port: {x-kubernetes-int-or-string: true, maxLength: 9}
    host: {x-kubernetes-int-or-string: true, maxLength: 30}
    address: {type: string, maxLength: 45}
    numbers: {type: array, maxItems: 5, items: {type: integer}}
    none: {type: array, maxItems: 4, items: {type: number}}
    names: {type: array, maxItems: 3, x-kubernetes-list-type: set, items: {type: string, maxLength: 25}}
    labels: {type: object, maxProperties: 2, additionalProperties: {type: string, maxLength: 12}}
    items:
      type: array
      maxItems: 3
      items:
        type: object
        properties:
          id: {type: integer}
          note: {type: string, maxLength: 7}
          tags: {type: array, maxItems: 2, items: {type: string, maxLength: 15}}
value:
  {flag: true, count: 3, ratio: 1.5, name: "a name, of some 字字字字字字 length", namespace: prod, a-b: "12", mode: fast,
   data: YWJjZGVmZ2hpamtsbQ==, wait: 90m, time: "2024-03-01T01:02:03+01:00", port: 80, host: www.example.com,
   address: "2001:db8::1234:5678", numbers: [3, 1, 2], none: [], names: [b, an-item-of-some-length], labels: {app: web-frontend},
   items: [{id: 1, note: first, tags: [x, longer-than-ten]}, {id: 2, tags: []}]}
# Templates, divided by " ; ". `$int` stands for an expression of that type, and `$int<s:string>` for one
# that may use the variable `s`.
types:
  bool:
  - self.flag ; true ; false ; has(self.absent) ; has(self.labels.app) ; has(self.host.a) ; self.absent > 0
  - '!($bool) ; ($bool && $bool) ; ($bool || $bool) ; ($bool ? $bool : $bool) ; has($item.note) ; has($map.app)'
  - ($int < $int) ; ($int >= $double) ; ($uint > $int) ; ($string <= $string) ; ($bytes < $bytes) ; ($dyn < $dyn)
  - ($time > $time) ; ($duration <= $duration) ; ($int == $int) ; ($string == $string) ; ($string != $string)
  - ($dyn == $string) ; ($dyn != $dyn) ; ($strings == $strings) ; ($ints != $ints) ; ($map == $map) ; ($item == $item)
  - ($item != null) ; ($maybe == $maybe) ; ($ip == $ip) ; ($ip != $ip) ; ($cidr != $cidr) ; ($url == $url) ; ($double == $double)
  - ($quantity == $quantity) ; ($version == $version) ; ($format == $format) ; (type($dyn) == string) ; (type($int) == type($ints))
  - ($int in $ints) ; ($string in $strings) ; ($string in $map) ; ($item in $items) ; ($dyn in $ints) ; ($int in $dyn)
  - $string.contains($string) ; $string.startsWith($string) ; $string.endsWith($string) ; $string.matches('^[a-z ]+,')
  - matches($string, 'a|b') ; $string.matches($string) ; bool($string) ; $maybe.hasValue() ; $ints.isSorted() ; $strings.isSorted()
  - $strings.all(s, $bool<s:string>) ; $ints.exists(n, $bool<n:int>) ; $items.exists_one(i, $bool<i:item>) ; $items.all(i, $bool<i:item>)
  - $map.all(k, $bool<k:string>) ; $map.exists(k, v, $bool<k:string,v:string>) ; $strings.all(n, s, $bool<n:int,s:string>)
  - $ints.existsOne(m, n, $bool<n:int>) ; $dyn.all(d, $bool<d:dyn>) ; self.items.all(i, i.tags.exists(s, $bool<i:item,s:string>))
  - sets.contains($ints, $ints) ; sets.intersects($strings, $strings) ; sets.equivalent($ints, $ints)
  - isIP($string) ; isCIDR($string) ; ip.isCanonical($string) ; $ip.isLoopback() ; $ip.isGlobalUnicast() ; $cidr.containsIP($ip)
  - $cidr.containsIP(self.address) ; $cidr.containsCIDR($cidr) ; $cidr.containsCIDR('2001:db8::/126') ; isURL($string)
  - isQuantity($string) ; isSemver($string) ; isSemver($string, $bool) ; $quantity.isInteger() ; $quantity.isLessThan($quantity)
  - $version.isGreaterThan($version) ; $format.validate($string).hasValue() ; format.named($string).hasValue()
  int:
  - self.count ; 0 ; 1 ; 2 ; self.absent ; self.numbers[1] ; self.port ; int('7')
  - ($int + $int) ; ($int - $int) ; ($int * $int) ; ($int / $int) ; ($int % $int) ; -($int) ; $item.id ; $ints[$int]
  - '($bool ? $int : $int) ; size($string) ; $strings.size() ; size($map) ; $bytes.size() ; size($dyn) ; $item.?id.orValue($int)'
  - int($string) ; int($double) ; int($uint) ; int($time) ; int($duration) ; int($dyn) ; $ints.sum() ; $ints.min() ; $ints.max()
  - $ints.indexOf($int) ; $strings.lastIndexOf($string) ; $items.indexOf($item) ; $string.indexOf($string) ; $dyn.indexOf($string)
  - $string.lastIndexOf($string, $int) ; $string.indexOf($string, $int) ; $time.getHours() ; $time.getDayOfYear('Asia/Tokyo')
  - $duration.getMinutes() ; $ip.family() ; $cidr.prefixLength() ; sign($quantity) ; $quantity.asInteger() ; $version.minor()
  - $quantity.compareTo($quantity) ; $ints.first().value() ; $ints[?$int].orValue(0) ; $format.validate($string).value().size()
  uint:
  - 1u ; uint($int) ; uint($string) ; ($uint - $uint) ; [$uint].filter(u, false).sum()
  double:
  - self.ratio ; 0.5 ; self.none.sum() ; double($int) ; double($string) ; ($double * $double) ; ($double / $double)
  - $quantity.asApproximateFloat() ; $ints.map(n, $double<n:int>).sum()
  string:
  - self.name ; self.mode ; self.a__dash__b ; self.namespace ; self.__namespace__ ; self.address ; self.labels.app ; self.host
  - "'' ; 'a' ; 'app' ; 'a literal of several units' ; 'true' ; '1.2.3' ; self.names[1] ; self.labels['app']"
  - '($string + $string) ; ($bool ? $string : $string) ; $item.note ; $strings[$int] ; $map[$string] ; $map.app ; $strings.max()'
  - string($int) ; string($double) ; string($bytes) ; string($string) ; string($dyn) ; string($time) ; string($duration) ; string($ip)
  - $string.lowerAscii() ; $string.upperAscii() ; $string.trim() ; $string.substring($int) ; $string.substring($int, $int)
  - $string.charAt($int) ; $string.replace($string, $string) ; $string.replace('a', 'bcd', $int) ; strings.quote($string)
  - $strings.join() ; $strings.join($string) ; $string.find('[a-z]+') ; $maybe.orValue($string) ; $maybe.value() ; $url.getHost()
  - "'%s is %d'.format([$string, $int]) ; '%.2f %e'.format([$double, $double]) ; '%s'.format([$strings]) ; $string.format($ints)"
  bytes:
  - self.data ; b'ab' ; bytes($string) ; bytes($dyn) ; ($bytes + $bytes)
  duration:
  - self.wait ; duration('1h') ; duration($string + 's') ; ($time - $time) ; ($duration + $duration) ; $ints.map(n, $duration).sum()
  time:
  - self.time ; timestamp('2024-01-01T00:00:00Z') ; timestamp($int) ; ($time + $duration) ; ($time - $duration)
  dyn:
  - self.port ; self.host ; dyn($int) ; dyn($string) ; dyn($ints) ; dyn($map) ; dyn($item).id ; ($dyn + $dyn)
  ints:
  - self.numbers ; [1, 2] ; [] ; [$int, $int] ; ($ints + $ints) ; $ints.filter(n, $bool<n:int>) ; $items.map(i, $int<i:item>)
  - '$strings.map(s, $bool<s:string>, $int<s:string>) ; $strings.transformList(n, s, $int<n:int,s:string>) ; ($bool ? $ints : $ints)'
  strings:
  - self.names ; ['a', 'fast'] ; self.items[0].tags ; [$string] ; [?$maybe, $string] ; ($strings + $strings) ; $item.tags
  - $string.split($string) ; $string.split(' ', 2) ; $string.findAll('[a-z]') ; $string.findAll('.', $int) ; $map.map(k, $string<k:string>)
  - $strings.filter(s, $bool<s:string>) ; $items.map(i, $string<i:item>) ; optional.unwrap([$maybe]) ; $url.getQuery()['a']
  map:
  - "self.labels ; {'app': 'web'} ; {} ; {$string: $string} ; {?'app': $maybe} ; $map.transformMap(k, v, $string<k:string,v:string>)"
  - '$strings.transformMapEntry(n, s, $bool<n:int>, {s: $string<s:string>}) ; ($bool ? $map : $map)'
  item:
  - 'self.items[0] ; self.items[1] ; $items[$int] ; ($bool ? $item : $item) ; $items.last().value()'
  items:
  - self.items ; [$item] ; $items.filter(i, $bool<i:item>) ; ($items + $items)
  maybe:
  - self.?name ; optional.none() ; self.labels.?other ; self.?labels.app ; self.?items[1].note ; $item.?note ; $map[?$string]
  - optional.of($string) ; optional.ofNonZeroValue($string) ; $maybe.or($maybe) ; $strings.first() ; $items[?$int].note
  - $maybe.optMap(s, s + $string) ; $maybe.optFlatMap(s, self.labels[?s])
  ip:
  - ip(self.address) ; ip('10.0.0.1') ; ip($string) ; $cidr.ip()
  cidr:
  - cidr('10.0.0.0/8') ; cidr(self.address + '/120') ; cidr('::/0') ; $cidr.masked() ; cidr($string)
  url:
  - url('https://example.com/a?a=b') ; url('https://' + self.host) ; url($string)
  quantity:
  - quantity('700m') ; quantity('1.5Gi') ; quantity('2k') ; quantity('0m') ; quantity($string) ; $quantity.add($int) ; $quantity.sub($quantity)
  version:
  - semver('1.2.3') ; semver($string) ; semver($string, true)
  format:
  - format.dns1123Label() ; format.dns1123Subdomain() ; format.dns1035Label() ; format.qualifiedName() ; format.labelValue()
  - format.dns1123LabelPrefix() ; format.dns1123SubdomainPrefix() ; format.dns1035LabelPrefix() ; format.uri() ; format.uuid()
  - format.byte() ; format.date() ; format.datetime()
