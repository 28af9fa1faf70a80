use std::collections::BTreeMap;

use crate::{Definition, Digest, Error, Fetcher, Loaded, Pin, Source};

/// Fetches what a lock names and holds it to the pinned digests. A bundle is fetched and parsed once.
#[derive(Default)]
pub(crate) struct Verifier {
    /// The files of each bundle, by group and kind.
    bundles: BTreeMap<Source, BTreeMap<(String, String), Vec<u8>>>,
}

impl Verifier {
    pub fn fetch(&mut self, fetcher: &Fetcher, pin: &Pin, source: &Source) -> Result<Vec<u8>, Error> {
        if !self.bundles.contains_key(source) {
            // A source that fails is not tried again for its other pins.
            let files = self.bundles.entry(source.clone()).or_default();
            let bytes = fetcher.fetch(source)?;
            if pin.sha256.matches(&bytes) {
                self.bundles.remove(source);
                return Ok(bytes);
            }
            for definition in Loaded::parse(source, bytes)?.into_definitions() {
                let Definition { crd, bytes, .. } = definition?;
                files.entry((crd.group().to_owned(), crd.kind().to_owned())).or_insert(bytes);
            }
        }
        match self.bundles[source].get(&(pin.defines.group().to_owned(), pin.defines.kind().to_owned())) {
            Some(bytes) if pin.sha256.matches(bytes) => Ok(bytes.clone()),
            other => Err(Error::WrongDigest {
                origin: source.clone().into(),
                path: pin.path.clone(),
                locked: pin.sha256.clone(),
                found: other.map(|bytes| Digest::of(bytes)),
            }),
        }
    }
}

impl Fetcher {
    /// The pinned contents of another folder's `pins`, such as the catalogue's.
    pub fn load_pinned(&self, pins: &[&Pin]) -> Result<Vec<Loaded>, Error> {
        let mut verifier = Verifier::default();
        pins.iter().map(|pin| Loaded::parse(&pin.source, verifier.fetch(self, pin, &pin.source)?)).collect()
    }
}
