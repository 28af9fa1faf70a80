bsonobjectid:
  spec: {type: string, format: bsonobjectid}
  accepts: [0123456789abcdefABCDEF01]
  refuses: ["", 0123456789abcdef, 0123456789abcdefABCDEF0g]
byte:
  spec: {type: string, format: byte}
  accepts: [YQ==, YWI=, YWJj, "+/+/", YR==]
  refuses: ["", YQ, YQ=, Y===, "====", "-_-_", "YQ==\n", YQ==YQ==, 1, {}]
cidr:
  spec: {type: string, format: cidr}
  accepts: [10.0.0.1/8, 010.0.0.0/08, "::/0", "fe80::1/128", "::ffff:1.2.3.4/120", "00001::/8"]
  refuses: [10.0.0.0, 10.0.0.0/33, 10.0.0/8, 10.0.0.0/+8, 10.0.0.0/, "::/129", "fe80::1%eth0/64"]
creditcard:
  spec: {type: string, format: creditcard}
  accepts: ["4111111111111111", 4111-1111-1111-1111, "378282246310005", "30569309025904"]
  refuses: ["4111111111111112", "0000000000000000", ""]
date:
  spec: {type: string, format: date}
  accepts: [2024-02-29, 0000-01-01]
  refuses: [2023-02-29, 2024-2-9, 2024-13-01, "2024-01-01T00:00:00Z", ""]
date-time:
  spec: {type: string, format: date-time}
  accepts: ["2024-02-29T23:59:59Z", "2024-01-01t00:00:00.5z", "2024-01-01T00:00:00x1+99:99", "2024-01-01T00:00:00ZTail", []]
  refuses: ["2024-01-01T00:00:00", "2024-01-01 00:00:00Z", "2024-01-01T23:59:60Z", "2024-01-01T24:00:00Z", 2024-01-01, "", 5, true]
dashes in a format's name mean nothing:
  spec: {type: string, format: u-u-i-d}
  accepts: [123e4567-e89b-12d3-a456-426614174000]
  refuses: [x]
duration:
  spec: {type: string, format: duration}
  accepts: ["0", 1h30m, -1.5s, .5µs, 1d, 2 weeks, about 3 Hours or so, 1e3s, 9999999999h]
  refuses: ["", "1", s, 1y, 1 hrs, 99999999999999999999d]
email:
  spec: {type: string, format: email}
  accepts: [a@b, a.b+c@example.com, " a@b ", A B <a@b>, '"a b"@c', <a@b>, a@b (note), é@é, "team: a@b;", "a@[10.0.0.1]", "A. B <a@b>"]
  refuses: ["", a, a@, "@b", a..b@c, a@b., .a@b, a b@c, "a@b, c@d", A <a@b, '""@b', "a@[b]", a@b@c, "team:;", a@b (note]
hexcolor:
  spec: {type: string, format: hexcolor}
  accepts: ["#fff", A0b1C2]
  refuses: ["#ffff", "#ggg", ""]
hostname:
  spec: {type: string, format: hostname}
  accepts: [a, a-b, a-, localhost, my-host.example.com, 1a.Example.org, é.fr, "a+b.com", a--b.com]
  refuses: ["", my-host, -a, a.b, a.b1, example.com., a_b.com, a-.com, 1.2.3.4, "*.example.com", a..com]
ipv4:
  spec: {type: string, format: ipv4}
  accepts: [1.2.3.4, 001.02.3.0004, "::ffff:1.2.3.4"]
  refuses: [1.2.3, 1.2.3.256, 1.2.3.4.5, "::1", " 1.2.3.4", 1.2.3.4/8, ""]
ipv6:
  spec: {type: string, format: ipv6}
  accepts: ["::", "fe80::1", "::ffff:1.2.3.4", "1:2:3:4:5:6:7:8", "1:2:3:4:5:6:7::"]
  refuses: [1.2.3.4, "fe80::1%eth0", "1::2::3", "00001::", "::ffff:01.2.3.4", "1:2:3:4::5:6:7:8", ""]
isbn:
  spec: {type: string, format: isbn}
  accepts: [0-306-40615-2, 080442957X, 978 0 306 40615 7]
  refuses: [0-306-40615-3, 080442957x, 978-0-306-40615-8, ""]
isbn10:
  spec: {type: string, format: isbn10}
  accepts: [0-306-40615-2]
  refuses: [978-0-306-40615-7]
isbn13:
  spec: {type: string, format: isbn13}
  accepts: [978-0-306-40615-7]
  refuses: [0-306-40615-2]
k8s-short-name is not enforced:
  spec: {type: string, format: k8s-short-name}
  accepts: [Not a name]
mac:
  spec: {type: string, format: mac}
  accepts: ["00:1a:2B:3c:4d:5e", 00-1a-2b-3c-4d-5e-6f-70, 001a.2b3c.4d5e]
  refuses: ["00:1a:2b:3c:4d", "00:1a-2b:3c:4d:5e", 001a2b3c4d5e, ""]
password:
  spec: {type: string, format: password}
  accepts: ["", []]
  refuses: [1]
rgbcolor:
  spec: {type: string, format: rgbcolor}
  accepts: ["rgb(0,10,255)", "rgb( 1 , 2 , 3 )"]
  refuses: ["rgb(0,0,256)", "rgb(01,0,0)", "RGB(0,0,0)"]
ssn:
  spec: {type: string, format: ssn}
  accepts: [000-00-0000, 000 00 0000]
  refuses: ["000000000", 000-00-000]
uri:
  spec: {type: string, format: uri}
  accepts: ["https://a.b:80/c?d#e", /x, "*", "mailto:a", "a:", "//a b", "http://", "http://[::1]:80", "http://u:p@h/a b", "/?%zz", "http://é"]
  refuses: ["", x, a/b, ":a", "http://a b", "http://a:b", "http://a#b", /%zz, "http://[::1", "/\n", "http://%41", "http://a^@b", "http://[a]"]
uuid:
  spec: {type: string, format: uuid}
  accepts: [123e4567-E89B-12d3-a456-426614174000, 123e4567e89b12d3a456426614174000]
  refuses: [123e4567-e89b-12d3-a456-42661417400, ""]
uuid3:
  spec: {type: string, format: uuid3}
  accepts: [123e4567-e89b-32d3-0456-426614174000]
  refuses: [123e4567-e89b-42d3-a456-426614174000]
uuid4:
  spec: {type: string, format: uuid4}
  accepts: [123e4567-e89b-42d3-A456-426614174000]
  refuses: [123e4567-e89b-42d3-7456-426614174000]
uuid5:
  spec: {type: string, format: uuid5}
  accepts: [123e4567-e89b-52d3-8456-426614174000]
  refuses: [123e4567-e89b-42d3-8456-426614174000]
an unknown format is ignored:
  spec: {type: string, format: colour}
  accepts: [x]
  refuses: [[]]
int32 is not range-checked:
  spec: {type: integer, format: int32}
  accepts: [2147483648, -9223372036854775808]
  refuses: [9223372036854775808, 1.5, "1"]
float is not range-checked:
  spec: {type: number, format: float}
  accepts: [1.0e+300, 1]
  refuses: ["1"]
a string's format on an integer:
  spec: {type: integer, format: date}
  accepts: [1]
  refuses: [2024-01-01, []]
a string's format on an object:
  spec: {type: object, format: byte}
  accepts: [{}, YQ==, []]
  refuses: [x, 1]
a format on int-or-string:
  spec: {x-kubernetes-int-or-string: true, format: duration}
  accepts: [1, 1s]
  refuses: [x, []]
a format without a type:
  spec: {x-kubernetes-preserve-unknown-fields: true, format: ipv4}
  accepts: [1.2.3.4, []]
  refuses: [x, 1, {}, true]
