use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use oxiri::IriRef;

use crate::Invalid;
use crate::name::is_word;

/// Query parameters with which code hosts choose a file. Any other may be a token or a signature.
const PUBLIC_PARAMETERS: [&str; 8] = ["api-version", "at", "format", "inline", "path", "raw", "ref", "version"];

/// What is stored and shown in place of credentials.
const WITHHELD: &str = "***";

/// An HTTP or HTTPS URL. It prints with `***` for its credentials, and compares only by whether it has any.
#[derive(Clone)]
pub struct Url {
    scheme: &'static str,
    /// `USER:PASSWORD@`, or nothing.
    user: String,
    /// With any port.
    host: String,
    path: String,
    /// `?QUERY`, or nothing.
    query: String,
}

impl Url {
    /// Whether it holds something that is sent but never stored or shown.
    pub fn has_credentials(&self) -> bool {
        !self.user.is_empty() || !self.parameters().all(is_public)
    }

    /// Whether it was read back from where its credentials were withheld.
    pub(crate) fn is_incomplete(&self) -> bool {
        self.user.strip_suffix('@') == Some(WITHHELD) || self.parameters().any(|parameter| parameter == WITHHELD)
    }

    pub(crate) fn without_credentials(&self) -> Self {
        let public: Vec<_> = self.parameters().filter(|parameter| is_public(parameter)).collect();
        let query = if public.is_empty() { String::new() } else { format!("?{}", public.join("&")) };
        Self { user: String::new(), query, ..self.clone() }
    }

    /// It equals this address with any credentials.
    pub(crate) fn with_any_credentials(&self) -> Self {
        Self { user: format!("{WITHHELD}@"), ..self.clone() }
    }

    fn parameters(&self) -> impl Iterator<Item = &str> {
        self.query.get(1..).unwrap_or_default().split('&').filter(|parameter| !parameter.is_empty())
    }

    pub(crate) fn with_credentials(&self) -> String {
        format!("{}://{}{}{}{}", self.scheme, self.user, self.host, self.path, self.query)
    }

    /// A program's message about this URL, without the user and the password. Either may be a token.
    pub(crate) fn hide_secret_in(&self, message: &str) -> String {
        // Go often prints the user alone, and encodes it anew.
        let end = format!("@{}", self.host);
        let hide_user = |piece: &str| match piece.strip_suffix(&end).and_then(|it| it.rsplit_once("://")) {
            Some((before, _)) => format!("{before}://***{end}"),
            None => piece.to_owned(),
        };
        let message: String = message.split_inclusive(&end).map(hide_user).collect();
        let secret = self.user.trim_end_matches('@').splitn(2, ':').filter(|part| !part.is_empty()).last();
        secret.map(|secret| message.replace(secret, "***")).unwrap_or(message)
    }

    /// The host, with any port.
    pub(crate) fn host(&self) -> &str {
        &self.host
    }

    pub(crate) fn path(&self) -> &str {
        &self.path
    }

    pub(crate) fn with_path(&self, path: &str) -> Self {
        Self { path: path.into(), ..self.clone() }
    }

    /// The URL of `path` below this one.
    pub(crate) fn join(&self, path: &str) -> Self {
        self.with_path(&format!("{}/{path}", self.path.trim_end_matches('/')))
    }
}

#[cfg(feature = "http")]
impl Url {
    pub(crate) fn is_https(&self) -> bool {
        self.scheme == "https"
    }

    /// The host, without the brackets of an IPv6 address, and the port.
    pub(crate) fn name_and_port(&self) -> (&str, u16) {
        let (name, port) = split_port(&self.host);
        (name.trim_matches(['[', ']']), port.unwrap_or(if self.is_https() { 443 } else { 80 }))
    }

    /// Where a redirect's `Location` leads. The user and password follow only a relative one.
    pub(crate) fn redirected(&self, location: &str) -> Result<Self, Invalid> {
        let base = IriRef::parse_unchecked(self.with_credentials());
        base.resolve_unchecked(&IriRef::parse_unchecked(location)).parse()
    }
}

impl FromStr for Url {
    type Err = Invalid;

    // No message repeats the text, since the credentials in a broken URL cannot be told apart.
    fn from_str(text: &str) -> Result<Self, Invalid> {
        // Servers send and take characters that the grammar forbids, such as brackets in a query.
        let url = IriRef::parse_unchecked(text);
        let scheme =
            ["http", "https"].into_iter().find(|known| url.scheme().is_some_and(|it| it.eq_ignore_ascii_case(known)));
        let Some((scheme, authority)) = scheme.zip(url.authority()) else {
            return Err(Invalid::new("a URL must start with http:// or https://"));
        };
        let (user, host) = authority.split_at(authority.rfind('@').map_or(0, |at| at + 1));
        let (path, query) = (url.path(), url.query().map(|query| format!("?{query}")).unwrap_or_default());
        if !is_host_name(split_port(host).0)
            || ![authority, path, &query].concat().bytes().all(|byte| byte.is_ascii_graphic())
        {
            return Err(Invalid::new(
                "the URL is malformed; percent-encode spaces, and any `/`, `?` or `#` in a password",
            ));
        }
        Ok(Self { scheme, user: user.into(), host: host.into(), path: path.into(), query })
    }
}

fn is_public(parameter: &str) -> bool {
    parameter.split_once('=').is_some_and(|(name, _)| PUBLIC_PARAMETERS.contains(&name)) || parameter == "raw"
}

pub(crate) fn split_port(host: &str) -> (&str, Option<u16>) {
    host.rsplit_once(':').and_then(|(name, port)| Some((name, Some(port.parse().ok()?)))).unwrap_or((host, None))
}

fn is_host_name(text: &str) -> bool {
    match text.strip_prefix('[').and_then(|host| host.strip_suffix(']')) {
        Some(address) => address.parse::<std::net::Ipv6Addr>().is_ok(),
        None => is_word(text, "._-", 253),
    }
}

impl Ord for Url {
    fn cmp(&self, other: &Self) -> Ordering {
        let key = |url: &Self| (url.without_credentials().to_string(), url.has_credentials());
        key(self).cmp(&key(other))
    }
}

order_by_cmp!(Url);

impl fmt::Display for Url {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let user = if self.user.is_empty() { String::new() } else { format!("{WITHHELD}@") };
        write!(f, "{}://{user}{}{}", self.scheme, self.host, self.path)?;
        let withheld = (!self.parameters().all(is_public)).then_some(WITHHELD);
        for (index, parameter) in self.parameters().filter(|it| is_public(it)).chain(withheld).enumerate() {
            write!(f, "{}{parameter}", if index == 0 { '?' } else { '&' })?;
        }
        Ok(())
    }
}

impl fmt::Debug for Url {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.to_string(), f)
    }
}
