//! The server's steps, in its order.

use std::fmt;

use crds_schema::Version;
use serde_json::Value;

use crate::built_in::Identity;
use crate::openapi::whole_floats_to_integers;
use crate::path::Path;
use crate::release::{Release, verdict_of_all};
use crate::scale::ScaleFields;
use crate::schema::{Compiler, Constraint, Node, SchemaError};
use crate::violation::{Reason, Violation, Violations, describe};
use crate::{built_in, defaults, limits, lists, metadata, openapi, prune, rules, secrets};

/// Checks and defaults the objects of one version of a CRD.
///
/// Make it once and share it: each pattern and rule is compiled on its first use, and kept.
///
/// Of a built-in kind, it checks only the metadata, unknown fields, types and required fields.
pub struct Validator {
    api_version: String,
    kind: String,
    namespaced: bool,
    /// Whether the server checks it with code of its own, and not by its schema.
    is_built_in: bool,
    identity: Identity,
    has_status_subresource: bool,
    scale: ScaleFields,
    root: Box<Node>,
    compiler: Compiler,
}

impl Validator {
    /// Reads the named version of an `apiextensions.k8s.io/v1` CustomResourceDefinition.
    ///
    /// # Errors
    ///
    /// If the CRD lacks its group, its kind or that version, or is nested too deeply.
    pub fn new(crd: &Value, version: &str) -> Result<Self, SchemaError> {
        let missing = |what: &str| SchemaError(format!("the CRD has no {what}"));
        let version =
            Version::all(crd).find(|it| it.name == version).ok_or_else(|| missing(&format!("version {version:?}")))?;
        match (version.group, version.kind) {
            ("", _) if !version.is_built_in => return Err(missing("spec.group")),
            (_, "") => return Err(missing("spec.names.kind")),
            _ if limits::has_too_deep_a_schema(crd) => {
                return Err(SchemaError(format!("the schema is nested more than {} deep", limits::MAX_DEPTH)));
            }
            _ => {}
        }

        let mut compiler = Compiler::default();
        let mut root = compiler.node(&version.schema());
        root.is_resource = true;
        Ok(Self {
            api_version: version.api_version(),
            kind: version.kind.to_owned(),
            namespaced: version.namespaced,
            is_built_in: !version.is_judged_by_schema,
            identity: if version.is_judged_by_schema {
                Identity::CUSTOM_RESOURCE
            } else {
                Identity::of_built_in(version.group, version.kind)
            },
            has_status_subresource: version.has_status_subresource(),
            scale: version.scale().map(ScaleFields::new).unwrap_or_default(),
            root,
            compiler,
        })
    }

    /// The verdict of a create with strict field validation.
    ///
    /// # Errors
    ///
    /// Every reason for which the server would refuse the object.
    pub fn validate(&self, object: &Value) -> Result<(), Violations> {
        self.judge(object, None)
    }

    /// The verdict of an update from `old` to `object`, with strict field validation.
    ///
    /// Transition rules apply, and faults in values that have not changed are forgiven.
    ///
    /// # Errors
    ///
    /// Every reason for which the server would refuse the update.
    pub fn validate_update(&self, object: &Value, old: &Value) -> Result<(), Violations> {
        limits::check_object(old)?;
        let mut old = old.clone();
        self.decode(&mut old, &mut Vec::new());
        whole_floats_to_integers(&mut old);
        self.judge(object, Some(&old))
    }

    /// Fills in defaults and drops nulls, as the server does before it validates.
    ///
    /// Unknown fields stay, for [`validate`](Self::validate) to report.
    pub fn apply_defaults(&self, object: &mut Value) {
        if object.is_object() {
            defaults::drop_nulls(object, &self.root);
            metadata::normalize_embedded(object, &self.root);
            defaults::fill(object, &self.root);
        }
    }

    /// Compiles every distinct pattern and CEL expression now, and lists them in no set order.
    pub fn constraints(&self) -> impl Iterator<Item = Constraint<'_>> {
        self.compiler.patterns().chain(rules::constraints(&self.root))
    }

    fn judge(&self, object: &Value, old: Option<&Value>) -> Result<(), Violations> {
        limits::check_object(object)?;
        check_kind(object, &self.api_version, &self.kind)?;
        verdict_of_all(|release| {
            let mut found = self.violations(object, old, release);
            secrets::withhold(object, &mut found);
            found
        })
    }

    fn violations(&self, object: &Value, old: Option<&Value>, release: &Release) -> Vec<Violation> {
        let mut found = Vec::new();
        let mut object = object.clone();
        self.decode(&mut object, &mut found);
        if self.is_built_in {
            // Unlike a custom resource's, a status that will be ignored must have its types.
            built_in::check_types(&object, &self.root, &Path::Root, &mut found);
        }
        self.restore_status(&mut object, old);

        self.identity.check(&mut object, old, self.namespaced, &mut found);
        if self.is_built_in {
            built_in::check_content(&object, &self.root, &Path::Root, &mut found);
            return found;
        }
        openapi::check(&object, old, &self.root, release, &mut found);
        self.scale.check(&object, &mut found);
        metadata::check_embedded(&object, &self.root, &Path::Root, &mut found);
        // One repeat in the stored object turns this check off for every list.
        let repeats = self.repeats(&object);
        if !repeats.is_empty() && old.is_none_or(|old| self.repeats(old).is_empty()) {
            found.extend(repeats);
        }
        rules::check(&object, old, &self.root, release, &mut found);
        found
    }

    /// What the server does to whatever it reads, from a client or from storage.
    fn decode(&self, object: &mut Value, found: &mut Vec<Violation>) {
        openapi::huge_integers_to_floats(object);
        prune::prune(object, &self.root, found);
        defaults::drop_nulls(object, &self.root);
        metadata::normalize_all(object, &self.root, &Path::Root, found);
        defaults::fill(object, &self.root);
    }

    /// Where status is a subresource, a write to the object itself cannot change it.
    fn restore_status(&self, object: &mut Value, old: Option<&Value>) {
        if let (true, Value::Object(fields)) = (self.has_status_subresource, object) {
            match old.and_then(|old| old.get("status")) {
                Some(status) => fields.insert("status".to_owned(), status.clone()),
                None => fields.remove("status"),
            };
        }
    }

    fn repeats(&self, object: &Value) -> Vec<Violation> {
        let mut found = Vec::new();
        lists::check_unique(object, &self.root, &Path::Root, &mut found);
        found
    }
}

pub(crate) fn check_kind(object: &Value, api_version: &str, kind: &str) -> Result<(), Violation> {
    if !object.is_object() {
        return Err(Violation::wrong_type(&Path::Root, "an object", object));
    }
    for (key, expected) in [("apiVersion", api_version), ("kind", kind)] {
        if object[key] != expected {
            let message = format!("must be {expected:?}, but is {}", describe(&object[key]));
            return Err(Violation::new(&Path::Root.field(key), Reason::Invalid, message));
        }
    }
    Ok(())
}

impl fmt::Debug for Validator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut debug = f.debug_struct("Validator");
        debug.field("api_version", &self.api_version).field("kind", &self.kind);
        debug.finish_non_exhaustive()
    }
}
