use crate::{Definition, Digest, Error, Fetcher, Pin, Source};

/// Fetches what a lock names and holds it to the pinned digests. A bundle is fetched once.
pub(crate) struct Verifier<'f> {
    fetcher: &'f Fetcher,
    parts: Vec<Definition>,
}

impl<'f> Verifier<'f> {
    pub(crate) fn new(fetcher: &'f Fetcher) -> Self {
        Self { fetcher, parts: Vec::new() }
    }

    pub(crate) fn fetch(&mut self, pin: &Pin, source: &Source) -> Result<Vec<u8>, Error> {
        if self.parts.iter().all(|part| part.source != *source) {
            let bytes = self.fetcher.fetch(source)?;
            if pin.sha256.matches(&bytes) {
                return Ok(bytes);
            }
            self.parts.extend(Definition::split(source, &bytes)?);
        }
        match self.parts.iter().find(|part| part.source == *source && part.identity.is_same_kind(&pin.identity)) {
            Some(part) if pin.sha256.matches(&part.bytes) => Ok(part.bytes.clone()),
            part => Err(Error::WrongDigest {
                origin: source.clone().into(),
                path: pin.path.clone(),
                locked: pin.sha256.clone(),
                found: part.map(|part| Digest::of(&part.bytes)),
            }),
        }
    }
}

impl Fetcher {
    /// The pinned contents of another folder's `pins`, such as the catalogue's.
    pub fn fetch_pinned(&self, pins: &[&Pin]) -> Result<Vec<Definition>, Error> {
        let mut verifier = Verifier::new(self);
        let definition = |pin: &&Pin| {
            let bytes = verifier.fetch(pin, &pin.source)?;
            Ok(Definition { identity: pin.identity.clone(), source: pin.source.clone(), bytes })
        };
        pins.iter().map(definition).collect()
    }
}
