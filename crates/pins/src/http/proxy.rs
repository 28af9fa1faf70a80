//! The proxy variables, as curl reads them. A proxy that cannot be used is an error, never a direct connection.

use std::net::IpAddr;

use ipnet::IpNet;
use ureq::{Proxy, ProxyProtocol};

use crate::source::split_port;
use crate::{FetchError, Url};

const FOR_HTTPS: &[&str] = &["https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY"];

/// curl ignores `HTTP_PROXY`, which CGI lets a client set. Someone who sets it here means it.
const FOR_HTTP: &[&str] = &["http_proxy", "all_proxy", "ALL_PROXY", "HTTP_PROXY"];

const EXCEPTIONS: &[&str] = &["no_proxy", "NO_PROXY"];

/// What curl tries when a proxy has no port, unless it is an HTTPS one.
const DEFAULT_PORT: u16 = 1080;

/// A variable's name and value.
type Setting = (&'static str, String);

#[derive(Clone)]
pub(crate) struct Proxies {
    http: Option<Setting>,
    https: Option<Setting>,
    exceptions: Vec<String>,
}

impl Proxies {
    pub fn read(variable: impl Fn(&str) -> Option<String>) -> Self {
        let first = |names: &[&'static str]| names.iter().find_map(|&name| Some((name, variable(name)?)));
        let exceptions = first(EXCEPTIONS).map(|(_, list)| list.to_ascii_lowercase()).unwrap_or_default();
        let exceptions = exceptions.split([',', ' ', '\t']).filter(|entry| !entry.is_empty());
        Self { http: first(FOR_HTTP), https: first(FOR_HTTPS), exceptions: exceptions.map(Into::into).collect() }
    }

    /// The proxy for `url` with the name of its variable, or `None` for a direct connection.
    pub fn for_url(&self, url: &Url) -> Result<Option<(&'static str, Proxy)>, FetchError> {
        let (host, port) = url.name_and_port();
        let host = host.trim_end_matches('.').to_ascii_lowercase();
        let setting = if url.is_https() { &self.https } else { &self.http };
        let setting = setting.as_ref().filter(|_| !self.exceptions.iter().any(|entry| covers(entry, &host, port)));
        setting.map(|setting| Ok((setting.0, parse(setting)?))).transpose()
    }

    /// These proxies as the variables of Go programs, which ignore `ALL_PROXY` and a malformed proxy.
    pub fn for_helm(&self) -> Result<Vec<Setting>, FetchError> {
        let mut variables = vec![("NO_PROXY", self.exceptions.join(","))];
        for (name, setting) in [("HTTP_PROXY", &self.http), ("HTTPS_PROXY", &self.https)] {
            let Some(setting) = setting else { continue };
            let proxy = parse(setting)?;
            if matches!(proxy.protocol(), ProxyProtocol::Socks4 | ProxyProtocol::Socks4A) {
                return Err(FetchError::Transport(format!("helm cannot use the SOCKS4 proxy in {}", setting.0)));
            }
            variables.push((name, proxy.uri().to_string()));
        }
        Ok(variables)
    }
}

fn parse((name, value): &Setting) -> Result<Proxy, FetchError> {
    // The value is not repeated, since it may hold a password.
    let unusable = |_| FetchError::Transport(format!("{name} is not the URL of an HTTP, HTTPS or SOCKS proxy"));
    let written = Proxy::new(value.trim()).map_err(unusable)?;
    let authority = written.uri().authority().map_or("", |authority| authority.as_str());
    // Anything after the host that is no port makes the builder fail.
    let (host, port) = split_port(authority.rsplit('@').next().unwrap_or_default());
    let default_port = if written.protocol() == ProxyProtocol::Https { 443 } else { DEFAULT_PORT };
    let mut proxy = Proxy::builder(written.protocol()).host(host).port(port.unwrap_or(default_port));
    if let Some(user) = written.username() {
        proxy = proxy.username(user).password(written.password().unwrap_or_default());
    }
    proxy.build().map_err(unusable)
}

/// Whether an entry of `NO_PROXY` stands for this host: as its address, its network, its name or a domain above it.
fn covers(entry: &str, host: &str, port: u16) -> bool {
    let (pattern, only_port) = if entry.parse::<IpAddr>().is_ok() { (entry, None) } else { split_port(entry) };
    let pattern = pattern.trim_matches(['[', ']']);
    let matches = match host.parse::<IpAddr>() {
        Ok(address) => {
            pattern.parse() == Ok(address) || pattern.parse::<IpNet>().is_ok_and(|network| network.contains(&address))
        }
        Err(_) => {
            let domain = pattern.strip_prefix("*.").unwrap_or(pattern).trim_matches('.');
            host.strip_suffix(domain).is_some_and(|start| start.is_empty() || start.ends_with('.'))
        }
    };
    entry == "*" || matches && only_port.is_none_or(|only| only == port)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn proxies(variables: &[(&str, &str)]) -> Proxies {
        Proxies::read(|name| variables.iter().find(|(set, _)| *set == name).map(|(_, value)| value.to_string()))
    }

    fn chosen(variables: &[(&str, &str)], url: &str) -> String {
        match proxies(variables).for_url(&url.parse().unwrap()) {
            Ok(Some((_, proxy))) => format!("{} {}:{}", proxy.protocol(), proxy.host(), proxy.port()),
            Ok(None) => "direct".into(),
            Err(error) => error.to_string(),
        }
    }

    #[test]
    fn a_schemes_own_variable_wins_and_lower_case_first() {
        let all = [("ALL_PROXY", "socks5h://all"), ("HTTPS_PROXY", "upper:1"), ("https_proxy", "https://lower")];
        assert_eq!(chosen(&all, "https://a.test"), "HTTPS lower:443");
        assert_eq!(chosen(&all[..2], "https://a.test"), "HTTP upper:1");
        assert_eq!(chosen(&all, "http://a.test"), "SOCKS5h all:1080");
        assert_eq!(chosen(&all[1..], "http://a.test"), "direct");
    }

    #[test]
    fn a_malformed_proxy_is_refused_without_being_shown() {
        for value in ["ftp://me:secret@proxy", "http://me:secret@", "two words", "http://proxy:port"] {
            let refusal = chosen(&[("HTTPS_PROXY", value), ("ALL_PROXY", "other")], "https://a.test");
            assert_eq!(refusal, "HTTPS_PROXY is not the URL of an HTTP, HTTPS or SOCKS proxy", "{value}");
        }
    }

    #[test]
    fn exceptions_are_domains_addresses_networks_and_ports() {
        let list = "Corp.test, .dot.test *.star.test,10.1.0.0/16,192.0.2.1,::1,2001:db8::/32,port.test:8443,[::2]:81";
        let is_direct =
            |host| chosen(&[("ALL_PROXY", "p"), ("NO_PROXY", list)], &format!("https://{host}/")) == "direct";
        let direct = "corp.test a.b.CORP.test. dot.test a.star.test 10.1.2.3 192.0.2.1:9 [::1] [2001:db8::5] \
                      port.test:8443 [::2]:81";
        direct.split(' ').for_each(|host| assert!(is_direct(host), "{host}"));
        let proxied = "notcorp.test corp.test.org 10.2.0.1 192.0.2.10 port.test [::2] 10.1.0.0.test";
        proxied.split(' ').for_each(|host| assert!(!is_direct(host), "{host}"));
        assert_eq!(chosen(&[("ALL_PROXY", "p"), ("no_proxy", "*")], "https://a.test"), "direct");
    }

    #[test]
    fn helm_is_told_of_a_proxy_that_it_would_ignore() {
        let variables = proxies(&[("all_proxy", "socks5://p"), ("no_proxy", "a b")]).for_helm().unwrap();
        let shown: Vec<_> = variables.iter().map(|(name, value)| format!("{name}={}", value.to_lowercase())).collect();
        assert_eq!(shown, ["NO_PROXY=a,b", "HTTP_PROXY=socks5://p:1080/", "HTTPS_PROXY=socks5://p:1080/"]);
        assert!(proxies(&[("all_proxy", "socks4://p")]).for_helm().is_err());
    }
}
