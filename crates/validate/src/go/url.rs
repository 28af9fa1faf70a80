//! Go's `net/url`. Unlike a browser's parser, it neither repairs nor normalizes.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::net::Ipv6Addr;

use crate::release::{Change, Release};

#[derive(Default, PartialEq, Eq)]
pub(crate) struct Url {
    pub scheme: String,
    user: Option<String>,
    /// With the port.
    pub host: String,
    path: String,
    /// What follows the scheme, when that is no path: `mailto:this`.
    opaque: String,
    query: String,
    fragment: String,
}

impl Url {
    /// `url.ParseRequestURI`: an absolute URL or an absolute path, in which `#` means nothing.
    pub fn parse_request(text: &str, release: &Release) -> Option<Self> {
        Self::read(text, true, release)
    }

    /// `url.Parse`, of a text that `parse_request` accepts.
    pub fn parse(text: &str, release: &Release) -> Option<Self> {
        Self::parse_request(text, release)?;
        let (text, fragment) = text.split_once('#').unwrap_or((text, ""));
        Some(Self { fragment: unescape_text(fragment)?, ..Self::read(text, false, release)? })
    }

    fn read(text: &str, is_request: bool, release: &Release) -> Option<Self> {
        if text.contains(|c: char| c.is_ascii_control()) {
            return None;
        }
        let (scheme, rest) = split_scheme(text);
        let (mut rest, query) = rest.split_once('?').unwrap_or((rest, ""));
        let mut url = Self { scheme: scheme.to_lowercase(), query: query.into(), ..Self::default() };
        if !rest.starts_with('/') && text != "*" {
            return (!scheme.is_empty()).then(|| Self { opaque: rest.into(), ..url });
        }
        if let Some(after) = rest.strip_prefix("//")
            && (!scheme.is_empty() || (!is_request && !after.starts_with('/')))
        {
            let authority;
            (authority, rest) = after.split_at(after.find('/').unwrap_or(after.len()));
            url.read_authority(authority, release)?;
        }
        unescape(rest)?;
        url.path = rest.to_owned();
        Some(url)
    }

    fn read_authority(&mut self, authority: &str, release: &Release) -> Option<()> {
        let mut host = authority;
        if let Some((user, after)) = authority.rsplit_once('@') {
            user.bytes().all(|byte| is_plain(byte, b"!$&'()*+,;=:%@")).then_some(())?;
            self.user = Some(unescape_text(user)?);
            host = after;
        }
        let (name, port) = match host.strip_prefix('[') {
            Some(bracketed) => {
                let (inside, port) = bracketed.rsplit_once(']')?;
                let (address, zone) = inside.split_once("%25").unwrap_or((inside, "any"));
                address.parse::<Ipv6Addr>().ok().filter(|_| !zone.is_empty())?;
                (zone, port)
            }
            None if host.contains('[') => return None,
            None if self.is_for_web() && host.matches(':').count() > 1 && release.has(Change::OneColonInHosts) => {
                return None;
            }
            None => host.split_at(host.rfind(':').unwrap_or(host.len())),
        };
        let is_port = port.strip_prefix(':').map_or(port.is_empty(), is_digits);
        // Only what is not ASCII may be escaped in a host, and the percent sign.
        let escapes_ascii = name.split('%').skip(1).any(|it| it < "8" && !it.starts_with("25"));
        let is_name = name.bytes().all(|byte| byte >= 0x80 || is_plain(byte, b"!$&'()*+,;=:[]<>\"%"));
        (is_port && is_name && !escapes_ascii).then_some(())?;
        self.host = unescape_text(host)?;
        Some(())
    }

    fn is_for_web(&self) -> bool {
        matches!(&*self.scheme, "http" | "https")
    }

    /// Whether it has no user, no query and no fragment.
    pub fn is_only_a_location(&self) -> bool {
        self.user.is_none() && self.query.is_empty() && self.fragment.is_empty()
    }

    /// The host without brackets, and the port.
    pub fn hostname_and_port(&self) -> (&str, &str) {
        let split = self.host.rsplit_once(':').filter(|(_, port)| is_digits(port));
        let (name, port) = split.unwrap_or((&self.host, ""));
        (name.strip_prefix('[').and_then(|name| name.strip_suffix(']')).unwrap_or(name), port)
    }

    /// The path as it was written, unless that leaves something unescaped.
    pub fn escaped_path(&self) -> String {
        if self.path.bytes().all(|byte| is_plain(byte, b"!$&'()*+,;=:@[]%/")) {
            return self.path.clone();
        }
        let mut escaped = String::new();
        for byte in unescape(&self.path).unwrap_or_default() {
            if is_plain(byte, b"$&+,/:;=@") {
                escaped.push(byte.into());
            } else {
                let _ = write!(escaped, "%{byte:02X}");
            }
        }
        escaped
    }

    /// Malformed pairs are left out.
    pub fn query(&self) -> BTreeMap<String, Vec<String>> {
        let mut values = BTreeMap::<_, Vec<_>>::new();
        for pair in self.query.split('&').filter(|pair| !pair.is_empty() && !pair.contains(';')) {
            let pair = pair.replace('+', " ");
            let (key, value) = pair.split_once('=').unwrap_or((&pair, ""));
            if let Some((key, value)) = unescape_text(key).zip(unescape_text(value)) {
                values.entry(key).or_default().push(value);
            }
        }
        values
    }
}

fn split_scheme(text: &str) -> (&str, &str) {
    let is_scheme = |scheme: &str| {
        scheme.starts_with(|c: char| c.is_ascii_alphabetic())
            && scheme.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(&byte))
    };
    text.split_once(':').filter(|(scheme, _)| is_scheme(scheme)).unwrap_or(("", text))
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Unreserved, or among `extra`.
fn is_plain(byte: u8, extra: &[u8]) -> bool {
    byte.is_ascii_alphanumeric() || b"-_.~".contains(&byte) || extra.contains(&byte)
}

fn unescape(text: &str) -> Option<Vec<u8>> {
    let mut pieces = text.split('%');
    let mut bytes = pieces.next()?.as_bytes().to_vec();
    for piece in pieces {
        let (code, rest) = piece.split_at_checked(2).filter(|_| !piece.starts_with('+'))?;
        bytes.push(u8::from_str_radix(code, 16).ok()?);
        bytes.extend(rest.bytes());
    }
    Some(bytes)
}

fn unescape_text(text: &str) -> Option<String> {
    Some(String::from_utf8_lossy(&unescape(text)?).into_owned())
}
