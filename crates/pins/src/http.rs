use std::time::Duration;

use ureq::tls::{RootCerts, TlsConfig};

use crate::fetch::read_limited;
use crate::{FetchError, Url};

const SILENCE_LIMIT: Duration = Duration::from_secs(30);
const DOWNLOAD_LIMIT: Duration = Duration::from_secs(600);

pub(crate) struct Client(ureq::Agent);

struct Reply {
    bytes: Vec<u8>,
    marks_its_end: bool,
}

impl Client {
    pub(crate) fn new() -> Self {
        #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but builds in seconds")]
        let _already_installed = rustls::crypto::ring::default_provider().install_default();
        // The system's roots include those of a company's proxy.
        let tls = TlsConfig::builder().root_certs(RootCerts::PlatformVerifier);
        let config = ureq::Agent::config_builder()
            .tls_config(tls.build())
            .user_agent(concat!("cargo-crds/", env!("CARGO_PKG_VERSION")))
            .http_status_as_error(false)
            .timeout_connect(Some(SILENCE_LIMIT))
            .timeout_per_read(Some(SILENCE_LIMIT))
            .timeout_global(Some(DOWNLOAD_LIMIT));
        Self(config.build().new_agent())
    }

    pub(crate) fn get(&self, url: &Url) -> Result<Vec<u8>, FetchError> {
        let reply = self.request(url)?;
        // Half a YAML file is still YAML. Where only the closed connection ends the body, a
        // second copy is the one way to notice a cut.
        if !reply.marks_its_end && self.request(url)?.bytes != reply.bytes {
            return Err(FetchError::Truncated);
        }
        Ok(reply.bytes)
    }

    fn request(&self, url: &Url) -> Result<Reply, FetchError> {
        let url = url.with_credentials();
        // A redirect may not drop TLS.
        let request = self.0.get(url).config().https_only(url.starts_with("https:")).build();
        let response = request.call().map_err(without_urls)?;
        match response.status().as_u16() {
            200 => {}
            404 => return Err(FetchError::NotFound),
            status @ (401 | 403) => return Err(FetchError::Denied(status)),
            status => return Err(FetchError::Status(status)),
        }
        let length = response.body().content_length();
        if length > Some(crds_yaml::MAX_BYTES as u64) {
            return Err(FetchError::TooLarge);
        }
        let marks_its_end = length.is_some() || response.headers().contains_key("transfer-encoding");
        Ok(Reply { bytes: read_limited(response.into_body().into_reader())?, marks_its_end })
    }
}

/// Some of the client's messages quote the URL or a redirect's target, credentials and all.
fn without_urls(error: ureq::Error) -> FetchError {
    FetchError::Transport(match error {
        ureq::Error::BadUri(_) | ureq::Error::Http(_) => "the URL, or a redirect's target, is malformed".into(),
        ureq::Error::Protocol(_) => "the reply is not valid HTTP".into(),
        ureq::Error::RequireHttpsOnly(_) => "it redirects from HTTPS to HTTP".into(),
        other => other.to_string(),
    })
}
