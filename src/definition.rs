use std::sync::OnceLock;

use crds_schema::packed::Tokens;
use crds_schema::{Crd, Schema};
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
use serde_json::Value;

/// A CRD that the macro embedded, shared by the versions of its kind. Nothing that reads or writes
/// objects refers to it, so the linker drops it from programs that don't ask for it.
pub struct Definition {
    packed: &'static [u8],
    model: OnceLock<Crd>,
    schemas: OnceLock<Vec<(&'static str, Schema<'static>)>>,
}

pub(crate) const CHECKED: &str = "the macro checked this definition";

impl Definition {
    /// Takes the packed JSON of a definition that was loaded. Bytes are quicker to emit than text.
    pub const fn new(packed: &'static [u8]) -> Self {
        Self { packed, model: OnceLock::new(), schemas: OnceLock::new() }
    }

    /// The parsed definition.
    pub fn model(&self) -> &Crd {
        self.model.get_or_init(|| Crd::from_json(self.to_json()).expect(CHECKED))
    }

    /// The schema of one of its versions.
    pub(crate) fn schema(&'static self, version: &str) -> &'static Schema<'static> {
        let build = || self.model().versions().iter().map(|version| (version.name, version.schema())).collect();
        &self.schemas.get_or_init(build).iter().find(|(name, _)| *name == version).expect(CHECKED).1
    }

    /// The definition as k8s-openapi's type.
    // Inline, so that only programs that call it compile that type's large reader.
    #[inline]
    pub fn to_crd(&self) -> CustomResourceDefinition {
        serde_json::from_value(self.to_json()).expect(CHECKED)
    }

    fn to_json(&self) -> Value {
        serde_json::to_value(Tokens { main: str::from_utf8(self.packed).expect(CHECKED), apart: "" }).expect(CHECKED)
    }
}
