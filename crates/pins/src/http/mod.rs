//! Downloads: redirects, retries, and who gets the GitHub token.

mod proxy;
#[cfg(test)]
mod tests;
mod wire;

use std::time::{Duration, SystemTime};

use self::proxy::Proxies;
use self::wire::{Reply, Sockets, Wire};
use crate::network::{Network, Server};
use crate::{FetchError, Url};

const MAX_REDIRECTS: usize = 10;

/// The waits before each further try, where the server does not ask for one.
const BACKOFF: [Duration; 3] = [Duration::from_millis(500), Duration::from_secs(1), Duration::from_secs(2)];

/// A server that asks for longer is not waited for.
const MAX_WAIT: Duration = Duration::from_secs(60);

const GITHUB_FILES: &str = "raw.githubusercontent.com";
const GITHUB_HOSTS: [&str; 3] = ["github.com", "api.github.com", GITHUB_FILES];

pub(crate) struct Client {
    wire: Box<dyn Wire>,
    proxies: Proxies,
    github_token: Option<String>,
}

impl Client {
    pub fn from_environment() -> Self {
        let variable = |name: &str| {
            let value = std::env::var_os(name)?.to_string_lossy().trim().to_owned();
            (!value.is_empty()).then_some(value)
        };
        let proxies = Proxies::read(variable);
        let github_token = variable("GH_TOKEN").or_else(|| variable("GITHUB_TOKEN"));
        Self { wire: Box::new(Sockets::new(proxies.clone())), proxies, github_token }
    }

    /// The reply at the end of the redirects. Once one has left GitHub, the token stays behind.
    fn follow(&self, url: &Url, mut token: Option<&str>) -> Result<Reply, FetchError> {
        let refusal = |reason: &str| FetchError::Transport(reason.into());
        let mut url = url.clone();
        for _ in 0..=MAX_REDIRECTS {
            token = token.filter(|_| is_github(&url) && !url.has_credentials());
            let reply = self.as_user_or_guest(&url, token)?;
            let (301..=303 | 307 | 308, Some(location)) = (reply.status().as_u16(), header(&reply, "location")) else {
                return successful(reply, &url, token);
            };
            let target = url.redirected(location).map_err(|_| refusal("a redirect's target is malformed"))?;
            if url.is_https() && !target.is_https() {
                return Err(refusal("it redirects from HTTPS to HTTP"));
            }
            url = target;
        }
        Err(refusal("too many redirects"))
    }

    /// GitHub refuses even public files to a token that has expired, and its file server says so with a 404.
    fn as_user_or_guest(&self, url: &Url, token: Option<&str>) -> Result<Reply, FetchError> {
        let reply = self.patiently(url, token)?;
        if token.is_none() || !(reply.status() == 401 || reply.status() == 404 && url.host() == GITHUB_FILES) {
            return Ok(reply);
        }
        let as_guest = self.patiently(url, None)?;
        Ok(if as_guest.status() == 404 { reply } else { as_guest })
    }

    fn patiently(&self, url: &Url, token: Option<&str>) -> Result<Reply, FetchError> {
        let mut reply = self.wire.get(url, token)?;
        for backoff in BACKOFF {
            let wait = asked_wait(&reply).unwrap_or(backoff);
            if !is_busy(&reply) || wait > MAX_WAIT {
                break;
            }
            self.wire.wait(wait);
            reply = self.wire.get(url, token)?;
        }
        Ok(reply)
    }
}

impl Network for Client {
    fn download(&self, url: &Url, server: Server) -> Result<Vec<u8>, FetchError> {
        let token = self.github_token.as_deref().filter(|_| server == Server::Origin);
        let reply = self.follow(url, token)?;
        // Half a YAML file is still YAML. Where only the closed connection ends the body, a
        // second copy is the one way to notice a cut.
        let marks_its_end = ["content-length", "transfer-encoding"].iter().any(|name| header(&reply, name).is_some());
        if !marks_its_end && self.follow(url, token)?.body() != reply.body() {
            return Err(FetchError::Truncated);
        }
        Ok(reply.into_body())
    }

    fn variables_for_helm(&self) -> Result<Vec<(&'static str, String)>, FetchError> {
        self.proxies.for_helm()
    }
}

fn is_github(url: &Url) -> bool {
    let (host, port) = url.name_and_port();
    url.is_https() && port == 443 && GITHUB_HOSTS.iter().any(|known| host.eq_ignore_ascii_case(known))
}

fn header<'r>(reply: &'r Reply, name: &str) -> Option<&'r str> {
    reply.headers().get(name)?.to_str().ok()
}

/// GitHub's API answers 403 when a rate limit is reached.
fn is_busy(reply: &Reply) -> bool {
    matches!(reply.status().as_u16(), 408 | 429 | 500 | 502..=504)
        || reply.status() == 403 && asked_wait(reply).is_some()
}

fn asked_wait(reply: &Reply) -> Option<Duration> {
    let seconds = |text: &str| text.parse().ok().map(Duration::from_secs);
    let until = match header(reply, "retry-after") {
        Some(wait) if seconds(wait).is_some() => return seconds(wait),
        Some(date) => httpdate::parse_http_date(date).ok()?,
        None if header(reply, "x-ratelimit-remaining") == Some("0") => {
            SystemTime::UNIX_EPOCH.checked_add(seconds(header(reply, "x-ratelimit-reset")?)?)?
        }
        None => return None,
    };
    Some(until.duration_since(SystemTime::now()).unwrap_or_default())
}

fn successful(reply: Reply, url: &Url, token: Option<&str>) -> Result<Reply, FetchError> {
    Err(match reply.status().as_u16() {
        200 => return Ok(reply),
        status if is_busy(&reply) => {
            FetchError::Busy { status, wait: asked_wait(&reply), token_would_help: is_github(url) && token.is_none() }
        }
        404 => FetchError::NotFound,
        status @ (401 | 403) if token.is_some() => FetchError::TokenRefused(status),
        status @ (401 | 403) => FetchError::Denied(status),
        status => FetchError::Status(status),
    })
}
