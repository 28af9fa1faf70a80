use std::sync::OnceLock;

use crds_schema::{Crd, Schema};
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;

/// A CRD that the macro embedded, shared by the versions of its kind. Nothing that reads or writes
/// objects refers to it, so the linker drops it from programs that don't ask for it.
pub struct Definition {
    json: &'static str,
    model: OnceLock<Crd>,
    schemas: OnceLock<Vec<(&'static str, Schema<'static>)>>,
}

const CHECKED: &str = "the macro checked this definition";

impl Definition {
    /// Takes the JSON of a definition that was loaded.
    pub const fn new(json: &'static str) -> Self {
        Self { json, model: OnceLock::new(), schemas: OnceLock::new() }
    }

    /// The parsed definition.
    pub fn model(&self) -> &Crd {
        self.model.get_or_init(|| Crd::from_json(serde_json::from_str(self.json).expect(CHECKED)).expect(CHECKED))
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
        serde_json::from_str(self.json).expect(CHECKED)
    }
}
