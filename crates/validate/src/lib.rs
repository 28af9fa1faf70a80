//! The Kubernetes API server's verdict on a custom resource, without a cluster.
//!
//! A [`Validator`] holds one version of one CRD. It judges an object as a strict create or update
//! would, and fills in defaults as the server does. [`validate_crd`] judges a CRD itself.
//! Either is valid only if every [`KubeVersion`] takes it, and [`Violations::on`] gives the verdict of one.
//!
//! ```
//! use crds_validate::Validator;
//! use serde_json::json;
//!
//! let crd = json!({"spec": {
//!     "group": "example.com",
//!     "names": {"kind": "Pool"},
//!     "scope": "Namespaced",
//!     "versions": [{"name": "v1", "schema": {"openAPIV3Schema": {
//!         "type": "object",
//!         "properties": {"size": {"type": "integer", "maximum": 9}},
//!     }}}],
//! }});
//! let validator = Validator::new(&crd, "v1")?;
//!
//! let pool = json!({
//!     "apiVersion": "example.com/v1", "kind": "Pool", "metadata": {"name": "web"}, "size": 10,
//! });
//! let violations = validator.validate(&pool).unwrap_err();
//! assert_eq!(violations.to_string(), "size: must be at most 9, but is 10");
//! # Ok::<(), crds_validate::SchemaError>(())
//! ```

mod built_in;
mod cel;
mod crd;
mod defaults;
mod formats;
mod go;
mod kube_version;
mod limits;
mod lists;
mod metadata;
mod names;
mod openapi;
mod path;
mod prune;
mod ratchet;
mod release;
mod rules;
mod scale;
mod schema;
mod secrets;
mod validator;
mod violation;

pub use crd::{ignored_keywords, validate_crd, validate_crd_file, validate_crd_text};
pub use kube_version::{KubeVersion, UnknownKubeVersion};
pub use openapi::whole_floats_to_integers;
pub use path::Step;
pub use schema::{Constraint, SchemaError};
pub use validator::Validator;
pub use violation::{Reason, Violation, Violations};
