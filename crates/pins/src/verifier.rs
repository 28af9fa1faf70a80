use std::collections::BTreeMap;

use crate::{Definition, Digest, Error, Fetcher, Pin, Source};

/// Fetches what a lock names and holds it to the pinned digests. A bundle is fetched and parsed once.
pub(crate) struct Verifier<'f> {
    fetcher: &'f Fetcher,
    /// The files of each bundle, by group and kind.
    bundles: BTreeMap<Source, BTreeMap<(String, String), Vec<u8>>>,
}

impl<'f> Verifier<'f> {
    pub(crate) fn new(fetcher: &'f Fetcher) -> Self {
        Self { fetcher, bundles: BTreeMap::new() }
    }

    pub(crate) fn fetch(&mut self, pin: &Pin, source: &Source) -> Result<Vec<u8>, Error> {
        if !self.bundles.contains_key(source) {
            // A source that fails is not tried again for its other pins.
            let files = self.bundles.entry(source.clone()).or_default();
            let bytes = self.fetcher.fetch(source)?;
            if pin.sha256.matches(&bytes) {
                self.bundles.remove(source);
                return Ok(bytes);
            }
            for Definition { crd, bytes, .. } in Definition::parse(source, bytes)? {
                files.insert((crd.group().to_owned(), crd.kind().to_owned()), bytes);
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
    pub fn fetch_pinned(&self, pins: &[&Pin]) -> Result<Vec<Definition>, Error> {
        let mut verifier = Verifier::new(self);
        let mut definitions = Vec::new();
        for pin in pins {
            definitions.extend(Definition::parse(&pin.source, verifier.fetch(pin, &pin.source)?)?);
        }
        Ok(definitions)
    }
}
