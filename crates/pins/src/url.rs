use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use crate::Invalid;
use crate::name::is_word;

/// Query parameters with which code hosts choose a file. Any other may be a token or a signature.
const PUBLIC_PARAMETERS: [&str; 8] = ["api-version", "at", "format", "inline", "path", "raw", "ref", "version"];

/// An HTTP or HTTPS URL. It prints and compares without its credentials.
#[derive(Clone)]
pub struct Url {
    public: String,
    whole: String,
}

impl Url {
    /// Whether it holds something that is sent but never stored or shown.
    pub fn has_credentials(&self) -> bool {
        self.public != self.whole
    }

    #[cfg(feature = "http")]
    pub(crate) fn with_credentials(&self) -> &str {
        &self.whole
    }

    /// The URL of `path` below this one.
    pub(crate) fn join(&self, path: &str) -> Self {
        let join = |base: &str| {
            let (folder, query) = base.split_at(base.find('?').unwrap_or(base.len()));
            format!("{}/{path}{query}", folder.trim_end_matches('/'))
        };
        Self { public: join(&self.public), whole: join(&self.whole) }
    }
}

impl FromStr for Url {
    type Err = Invalid;

    // No message repeats the text, since the credentials in a broken URL cannot be told apart.
    fn from_str(text: &str) -> Result<Self, Invalid> {
        let (scheme, rest) = text.split_once("://").unwrap_or_default();
        let scheme = scheme.to_ascii_lowercase();
        if scheme != "http" && scheme != "https" {
            return Err(Invalid::new("a URL must start with http:// or https://"));
        }
        let rest = rest.split_once('#').map_or(rest, |(rest, _fragment)| rest);
        let (address, query) = rest.split_once('?').unwrap_or((rest, ""));
        let (authority, path) = address.split_at(address.find('/').unwrap_or(address.len()));
        let host = authority.rsplit_once('@').map_or(authority, |(_user, host)| host);
        if !is_host_and_port(host) || !rest.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(Invalid::new(
                "the URL is malformed; percent-encode spaces, and any `/`, `?` or `#` in a password",
            ));
        }
        let is_public = |pair: &&str| {
            pair.split_once('=').is_some_and(|(name, _)| PUBLIC_PARAMETERS.contains(&name)) || *pair == "raw"
        };
        let query = query.split('&').filter(is_public).collect::<Vec<_>>().join("&");
        let mark = if query.is_empty() { "" } else { "?" };
        Ok(Self { public: format!("{scheme}://{host}{path}{mark}{query}"), whole: format!("{scheme}://{rest}") })
    }
}

fn is_host_and_port(text: &str) -> bool {
    let host = match text.rsplit_once(':') {
        Some((host, port)) if port.parse::<u16>().is_ok() => host,
        _ => text,
    };
    match host.strip_prefix('[').and_then(|host| host.strip_suffix(']')) {
        Some(address) => address.parse::<std::net::Ipv6Addr>().is_ok(),
        None => is_word(host, "._-", 253),
    }
}

impl PartialEq for Url {
    fn eq(&self, other: &Self) -> bool {
        self.public == other.public
    }
}

impl Eq for Url {}

impl PartialOrd for Url {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Url {
    fn cmp(&self, other: &Self) -> Ordering {
        self.public.cmp(&other.public)
    }
}

impl fmt::Display for Url {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.public)
    }
}

impl fmt::Debug for Url {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.public, f)
    }
}
