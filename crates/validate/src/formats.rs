//! The string formats that the server knows. It ignores all others, and those of numbers.

use crds_schema::Type;
use serde_json::Value;

use crate::go::{self, regex::go_regex};
use crate::names::Name;
use crate::release::{Change, Release};

#[derive(Clone, Copy)]
pub(crate) struct Format {
    /// The usual spelling. Dashes mean nothing to the server's checks.
    pub name: &'static str,
    /// Whether the schema has the usual spelling, the only one that gives a CEL value its type.
    pub is_spelled_as_usual: bool,
    /// The server drops formats from a schema only when it checks objects.
    is_in_default: bool,
    accepts: Accepts,
}

type Accepts = fn(&str, &Release) -> bool;

const FORMATS: &[(&str, Accepts)] = &[
    ("bsonobjectid", |text, _| go_regex!("^[0-9a-fA-F]{24}$").is_match(text)),
    ("byte", |text, _| is_base64(text)),
    ("cidr", |text, _| go::net::is_cidr(text)),
    ("creditcard", |text, _| is_credit_card(text)),
    ("date", |text, _| go::time::parse_date(text).is_some()),
    ("date-time", |text, _| is_date_time(text)),
    ("duration", |text, _| parse_duration(text).is_some()),
    ("email", |text, _| go::mail::is_address(text)),
    ("hexcolor", |text, _| go_regex!("^#?([0-9a-fA-F]{3}){1,2}$").is_match(text)),
    ("hostname", |text, _| is_hostname(text)),
    ("ipv4", |text, _| text.contains('.') && go::net::parse_sloppy_ip(text).is_some()),
    ("ipv6", |text, _| text.parse::<std::net::Ipv6Addr>().is_ok()),
    ("isbn", |text, _| is_isbn10(text) || is_isbn13(text)),
    ("isbn10", |text, _| is_isbn10(text)),
    ("isbn13", |text, _| is_isbn13(text)),
    ("k8s-long-name", |text, _| Name::Subdomain.accepts(text)),
    ("k8s-short-name", |text, _| Name::Label.accepts(text)),
    ("mac", go::net::is_mac),
    ("password", |_, _| true),
    ("rgbcolor", |text, _| is_rgb_color(text)),
    ("ssn", |text, _| go_regex!(r"^\d{3}[- ]\d{2}[- ]\d{4}$").is_match(text)),
    ("uri", |text, release| go::url::Url::parse_request(text, release).is_some()),
    ("uuid", |text, _| uuid_version(text).is_some()),
    ("uuid3", |text, _| matches!(uuid_version(text), Some(('3', _)))),
    ("uuid4", |text, _| uuid_version(text) == Some(('4', true))),
    ("uuid5", |text, _| uuid_version(text) == Some(('5', true))),
];

impl Format {
    pub fn named(spelling: &str) -> Option<Self> {
        let letters = |name| str::bytes(name).filter(|byte| *byte != b'-');
        let &(name, accepts) = FORMATS.iter().find(|(name, _)| letters(name).eq(letters(spelling)))?;
        Some(Self { name, is_spelled_as_usual: name == spelling, is_in_default: false, accepts })
    }

    /// In a CRD's default, even an unknown format counts as one.
    pub fn in_default(spelling: &str) -> Option<Self> {
        let unknown = Self { name: "unknown", is_spelled_as_usual: false, is_in_default: true, accepts: |_, _| true };
        (!spelling.is_empty()).then(|| Self { is_in_default: true, ..Self::named(spelling).unwrap_or(unknown) })
    }

    /// Whether the release keeps this format in a schema of the type `ty`, as far as that matters to `value`.
    pub fn applies(self, value: &Value, ty: Type, release: &Release) -> bool {
        let passes_either_way = || ty == Type::String && value.as_str().is_some_and(|it| self.accepts(it, release));
        let is_known = || !self.name.starts_with("k8s-") || passes_either_way() || release.has(Change::NameFormats);
        let is_misplaced = matches!(ty, Type::Boolean | Type::Array | Type::Object);
        self.is_in_default || (is_known() && !(is_misplaced && release.has(Change::FormatsFollowTypes)))
    }

    pub fn accepts(self, text: &str, release: &Release) -> bool {
        (self.accepts)(text, release)
    }
}

fn is_base64(text: &str) -> bool {
    let digits = text.trim_end_matches('=');
    !text.is_empty()
        && text.len().is_multiple_of(4)
        && text.len() - digits.len() <= 2
        && digits.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+/".contains(&byte))
}

/// Looser than RFC 3339: any character may start the fraction, and a second `T` ends the text.
fn is_date_time(text: &str) -> bool {
    let mut parts = text.split(['t', 'T']);
    let time = go_regex!(r"^([01]\d|2[0-3]):[0-5]\d:[0-5]\d(.\d+)?([zZ]|[+-]\d\d:\d\d)$");
    parts.next().and_then(go::time::parse_date).is_some() && parts.next().is_some_and(|part| time.is_match(part))
}

/// Nanoseconds. Where Go's syntax fails, the server adds up every number that has a known unit.
pub(crate) fn parse_duration(text: &str) -> Option<i64> {
    const SECOND: i64 = 1_000_000_000;
    const UNITS: [(&[&str], &str, i64); 8] = [
        (&["ns"], "nano", 1),
        (&["us", "µs"], "micro", 1_000),
        (&["ms"], "milli", 1_000_000),
        (&["s"], "sec", SECOND),
        (&["m"], "min", 60 * SECOND),
        (&["h", "hr"], "hour", 3_600 * SECOND),
        (&["d"], "day", 86_400 * SECOND),
        (&["w", "wk"], "week", 604_800 * SECOND),
    ];
    go::time::parse_duration(text).or_else(|| {
        let mut total = None;
        for piece in go_regex!(r"(\d+)\s*([A-Za-zµ]+)").captures_iter(text) {
            let (count, unit) = (piece[1].parse::<i64>().ok()?, piece[2].to_lowercase());
            for (symbols, word, length) in UNITS {
                if symbols.contains(&unit.as_str()) || unit.starts_with(word) {
                    total = Some(count.wrapping_mul(length).wrapping_add(total.unwrap_or(0)));
                }
            }
        }
        total
    })
}

/// A lone label may have a dash only as its second character. A last label has only letters.
fn is_hostname(text: &str) -> bool {
    let is_word = |word: &str| go_regex!(r"^[0-9\pS\pL]*$").is_match(word);
    if text.len() > 255 || text.split('.').any(|label| label.is_empty() || label.len() > 63) {
        return false;
    }
    let Some((labels, last)) = text.rsplit_once('.') else {
        return match text.split_once('-') {
            Some((first, rest)) => first.chars().count() == 1 && is_word(first) && is_word(rest),
            None => is_word(text),
        };
    };
    go_regex!(r"^\pL\pL+$").is_match(last)
        && labels
            .split('.')
            .all(|label| !label.starts_with('-') && !label.ends_with('-') && label.split('-').all(is_word))
}

/// The version digit, and whether the variant is that of RFC 4122.
fn uuid_version(text: &str) -> Option<(char, bool)> {
    let shape = go_regex!("^[[:xdigit:]]{8}(-?[[:xdigit:]]{4}){3}-?[[:xdigit:]]{12}$");
    let mut digits = shape.find(text)?.as_str().chars().filter(|c| *c != '-');
    Some((digits.nth(12)?, "89abAB".contains(digits.nth(3)?)))
}

fn is_rgb_color(text: &str) -> bool {
    let channel = r"\s*(0|[1-9]\d{0,2})\s*";
    let parts = go_regex!(&format!(r"^rgb\({channel},{channel},{channel}\)$")).captures(text);
    parts.is_some_and(|parts| (1..=3).all(|channel| parts[channel].parse::<u8>().is_ok()))
}

/// The digits of an ISBN, with `X` as ten.
fn isbn_digits(text: &str) -> Option<Vec<u32>> {
    let digits = text.chars().filter(|c| !c.is_ascii_whitespace() && *c != '-');
    digits.map(|c| if c == 'X' { Some(10) } else { c.to_digit(10) }).collect()
}

fn is_isbn10(text: &str) -> bool {
    isbn_digits(text).is_some_and(|digits| {
        digits.len() == 10
            && !digits[..9].contains(&10)
            && digits.iter().zip(1..).map(|(digit, weight)| digit * weight).sum::<u32>() % 11 == 0
    })
}

fn is_isbn13(text: &str) -> bool {
    isbn_digits(text).is_some_and(|digits| {
        let weighted = digits.iter().zip([1, 3].iter().cycle()).map(|(digit, weight)| digit * weight);
        digits.len() == 13 && !digits.contains(&10) && weighted.sum::<u32>() % 10 == 0
    })
}

fn is_credit_card(text: &str) -> bool {
    let digits: String = text.chars().filter(char::is_ascii_digit).collect();
    let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| digits.starts_with(prefix));
    let is_issued = match digits.len() {
        13 => starts(&["4"]),
        14 => starts(&["300", "301", "302", "303", "304", "305", "36", "38"]),
        15 => starts(&["34", "37", "2131", "1800"]),
        16 => starts(&["4", "51", "52", "53", "54", "55", "6011", "65", "35"]),
        _ => false,
    };
    let luhn = digits.bytes().rev().zip([1, 2].iter().cycle()).map(|(digit, weight)| {
        let product = u32::from(digit - b'0') * weight;
        product / 10 + product % 10
    });
    is_issued && luhn.sum::<u32>() % 10 == 0
}
