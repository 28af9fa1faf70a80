//! One request and its reply, with no redirect followed and nothing tried again.

use std::time::Duration;

use ureq::http::Response;
use ureq::tls::{RootCerts, TlsConfig};

use super::proxy::Proxies;
use crate::network::read_limited;
use crate::{FetchError, Url};

const SILENCE_LIMIT: Duration = Duration::from_secs(30);
const DOWNLOAD_LIMIT: Duration = Duration::from_secs(600);

/// Only a reply with status 200 has a body.
pub(super) type Reply = Response<Vec<u8>>;

pub(super) trait Wire {
    fn get(&self, url: &Url, bearer: Option<&str>) -> Result<Reply, FetchError>;

    fn wait(&self, time: Duration);
}

pub(super) struct Sockets {
    agent: ureq::Agent,
    proxies: Proxies,
}

impl Sockets {
    pub fn new(proxies: Proxies) -> Self {
        #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but builds in seconds")]
        let _already_installed = rustls::crypto::ring::default_provider().install_default();
        // The system's roots include those of a company's proxy.
        let tls = TlsConfig::builder().root_certs(RootCerts::PlatformVerifier);
        let config = ureq::Agent::config_builder()
            .tls_config(tls.build())
            .user_agent(concat!("cargo-crds/", env!("CARGO_PKG_VERSION")))
            .http_status_as_error(false)
            .max_redirects(0)
            .timeout_connect(Some(SILENCE_LIMIT))
            .timeout_per_read(Some(SILENCE_LIMIT))
            .timeout_global(Some(DOWNLOAD_LIMIT));
        Self { agent: config.build().new_agent(), proxies }
    }
}

impl Wire for Sockets {
    fn get(&self, url: &Url, bearer: Option<&str>) -> Result<Reply, FetchError> {
        let (variable, proxy) = self.proxies.for_url(url)?.unzip();
        let mut request = self.agent.get(url.with_credentials()).config().proxy(proxy).build();
        if let Some(token) = bearer {
            request = request.header("Authorization", format!("Bearer {token}"));
        }
        let through = variable.map(|name| format!(" (through the proxy in {name})")).unwrap_or_default();
        let response = request.call().map_err(|error| FetchError::Transport(without_urls(error) + &through))?;
        let (head, body) = response.into_parts();
        let bytes = match body.content_length() {
            _ if head.status != 200 => Vec::new(),
            Some(length) if length > crds_yaml::MAX_BYTES as u64 => return Err(FetchError::TooLarge),
            _ => read_limited(body.into_reader())?,
        };
        Ok(Response::from_parts(head, bytes))
    }

    fn wait(&self, time: Duration) {
        std::thread::sleep(time);
    }
}

/// Some of the client's messages quote the URL, credentials and all.
fn without_urls(error: ureq::Error) -> String {
    match error {
        ureq::Error::BadUri(_) | ureq::Error::Http(_) => "the URL is malformed".into(),
        ureq::Error::Protocol(_) => "the reply is not valid HTTP".into(),
        other => other.to_string(),
    }
}
