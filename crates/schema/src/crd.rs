use std::fmt;

use serde_json::Value;

use crate::schema::strings;
use crate::{Version, VersionPriority};

/// The key of `spec` that marks a definition as made from an OpenAPI document.
pub(crate) const BUILT_IN: &str = "x-crds-built-in";

/// The key of `spec` that marks such a definition as made from what the server publishes of a CRD.
pub(crate) const PUBLISHED_CRD: &str = "x-crds-published";

/// `PLURAL.GROUP`, or only the plural in the core group.
pub(crate) fn definition_name(plural: &str, group: &str) -> String {
    [plural, group].join(".").trim_end_matches('.').to_owned()
}

pub(crate) fn is_built_in(spec: &Value) -> bool {
    spec[BUILT_IN] == true
}

/// An `apiextensions.k8s.io/v1` CustomResourceDefinition whose names and versions are sound.
#[derive(Clone, Debug, PartialEq)]
pub struct Crd {
    json: Value,
}

/// How the server turns an object of one version into another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Conversion<'a> {
    /// It changes only `apiVersion`.
    None,
    /// It calls a webhook.
    Webhook {
        /// Where the webhook is, and the certificates to trust.
        client_config: &'a Value,
        /// The versions of ConversionReview that the webhook takes, the preferred one first.
        review_versions: Vec<&'a str>,
    },
}

/// Why a document is not a usable definition.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InvalidCrd {
    /// The field at fault, such as `spec.names.kind`.
    pub path: String,
    /// What it should be.
    pub reason: String,
}

impl Crd {
    /// Checks a v1 definition.
    pub fn from_json(json: Value) -> Result<Self, InvalidCrd> {
        let spec = &json["spec"];
        // Kubernetes' core group has no name.
        if !is_built_in(spec) || spec["group"] != "" {
            check_name("spec.group", &spec["group"], &['-', '.'])?;
        }
        check_name("spec.names.kind", &spec["names"]["kind"], &['-'])?;
        check_name("spec.names.plural", &spec["names"]["plural"], &['-'])?;
        if !matches!(spec["names"]["listKind"].as_str(), None | Some("")) {
            check_name("spec.names.listKind", &spec["names"]["listKind"], &['-'])?;
        }
        if spec["scope"] != "Namespaced" && spec["scope"] != "Cluster" {
            return Err(InvalidCrd::new("spec.scope", "`Namespaced` or `Cluster`", &spec["scope"]));
        }
        check_versions(&spec["versions"])?;
        Ok(Self { json })
    }

    /// The whole definition.
    pub fn json(&self) -> &Value {
        &self.json
    }

    /// Whether it stands for a kind that a server has built in, and so was made from an OpenAPI document.
    pub fn is_built_in(&self) -> bool {
        is_built_in(&self.json["spec"])
    }

    /// Takes over the versions of another definition of a built-in kind, which has a document for each version.
    /// It gives the other back if they are not such a pair.
    #[cfg(feature = "load")]
    pub(crate) fn absorb(&mut self, mut other: Self) -> Option<Self> {
        let is_known = |version: &Version<'_>| self.version(version.name).is_some();
        let is_same =
            |version: &Version<'_>| self.version(version.name).is_some_and(|it| it.schema() == version.schema());
        let versions = other.versions();
        if !self.is_built_in() || !other.is_built_in() {
            return Some(other);
        } else if versions.iter().any(is_known) {
            return (!versions.iter().all(is_same)).then_some(other);
        }
        if let (Value::Array(ours), Value::Array(theirs)) =
            (&mut self.json["spec"]["versions"], other.json["spec"]["versions"].take())
        {
            ours.extend(theirs);
            ours.sort_by(|one, next| one["name"].as_str().cmp(&next["name"].as_str()));
        }
        None
    }

    /// The definition's own name, `PLURAL.GROUP`.
    pub fn name(&self) -> String {
        definition_name(self.plural(), self.group())
    }

    /// The API group, such as `gateway.networking.k8s.io`.
    pub fn group(&self) -> &str {
        self.json["spec"]["group"].as_str().unwrap_or_default()
    }

    /// The kind, such as `ListenerSet`.
    pub fn kind(&self) -> &str {
        self.names()["kind"].as_str().unwrap_or_default()
    }

    /// The kind of a list of these objects.
    pub fn list_kind(&self) -> String {
        match self.names()["listKind"].as_str() {
            None | Some("") => format!("{}List", self.kind()),
            Some(kind) => kind.to_owned(),
        }
    }

    /// The name in URLs, such as `listenersets`.
    pub fn plural(&self) -> &str {
        self.names()["plural"].as_str().unwrap_or_default()
    }

    /// The name of one object on kubectl's command line.
    pub fn singular(&self) -> String {
        match self.names()["singular"].as_str() {
            None | Some("") => self.kind().to_lowercase(),
            Some(name) => name.to_owned(),
        }
    }

    /// The groups of kinds, such as `all`, under which kubectl lists it.
    pub fn categories(&self) -> Vec<&str> {
        strings(&self.names()["categories"])
    }

    /// The abbreviations that kubectl accepts.
    pub fn short_names(&self) -> Vec<&str> {
        strings(&self.names()["shortNames"])
    }

    /// Whether objects live in a namespace.
    pub fn is_namespaced(&self) -> bool {
        self.json["spec"]["scope"] == "Namespaced"
    }

    /// How objects are converted between its versions.
    pub fn conversion(&self) -> Conversion<'_> {
        let conversion = &self.json["spec"]["conversion"];
        if conversion["strategy"] != "Webhook" {
            return Conversion::None;
        }
        let webhook = &conversion["webhook"];
        let review_versions = strings(&webhook["conversionReviewVersions"]);
        Conversion::Webhook { client_config: &webhook["clientConfig"], review_versions }
    }

    /// Whether an object of one version becomes one of the other by changing only its `apiVersion`. Where a
    /// webhook or the server's own code converts it, that is known only if the two schemas are the same.
    pub fn converts_by_renaming(&self, one: &Version<'_>, other: &Version<'_>) -> bool {
        (self.conversion() == Conversion::None && !self.is_built_in()) || one.has_schema_of(other)
    }

    /// `spec.preserveUnknownFields`, which turns pruning off. Only a definition first made as v1beta1 can have it.
    pub fn preserves_unknown_fields(&self) -> bool {
        self.json["spec"]["preserveUnknownFields"] == true
    }

    /// Every version, served or not, the highest priority first.
    pub fn versions(&self) -> Vec<Version<'_>> {
        let mut versions: Vec<_> = Version::all(&self.json).collect();
        versions.sort_by_key(|version| VersionPriority::of(version.name));
        versions
    }

    /// The version of this name.
    pub fn version(&self, name: &str) -> Option<Version<'_>> {
        self.versions().into_iter().find(|version| version.name == name)
    }

    /// The version that kubectl prefers: the first served one, else the stored one.
    pub fn preferred_version(&self) -> Version<'_> {
        let versions = self.versions();
        let served = versions.iter().find(|version| version.served);
        *served.or_else(|| versions.iter().find(|version| version.storage)).unwrap_or(&versions[0])
    }

    fn names(&self) -> &Value {
        &self.json["spec"]["names"]
    }
}

/// These names become identifiers and file names, so they get the server's alphabet.
fn check_name(path: &str, value: &Value, punctuation: &[char]) -> Result<(), InvalidCrd> {
    let is_sound = value.as_str().is_some_and(|name| {
        name.starts_with(|c: char| c.is_ascii_alphanumeric())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || punctuation.contains(&c))
    });
    if is_sound {
        return Ok(());
    }
    Err(InvalidCrd::new(path, &format!("a name of letters, digits and {:?}", String::from_iter(punctuation)), value))
}

fn check_versions(listed: &Value) -> Result<(), InvalidCrd> {
    let Some(versions) = listed.as_array().filter(|versions| !versions.is_empty()) else {
        return Err(InvalidCrd::new("spec.versions", "a list of at least one version", listed));
    };
    let mut names = std::collections::BTreeSet::new();
    for (index, version) in versions.iter().enumerate() {
        let path = |field| format!("spec.versions[{index}].{field}");
        check_name(&path("name"), &version["name"], &['-'])?;
        if !names.insert(version["name"].as_str()) {
            return Err(InvalidCrd::new(&path("name"), "a name that no other version has", &version["name"]));
        }
        let schema = &version["schema"]["openAPIV3Schema"];
        if !schema.is_null() && !schema.is_object() {
            return Err(InvalidCrd::new(&path("schema.openAPIV3Schema"), "a schema", schema));
        }
    }
    Ok(())
}

impl InvalidCrd {
    pub(crate) fn new(path: &str, expected: &str, found: &Value) -> Self {
        let found = match found {
            Value::Null => "it is missing".to_owned(),
            Value::String(text) if text.contains("{{") => {
                "it is an unrendered Helm template; render it with `helm template` first".to_owned()
            }
            _ => format!("it is {:.60}", found.to_string()),
        };
        Self { path: path.to_owned(), reason: format!("must be {expected}, but {found}") }
    }

    /// Puts a key or an `[index]` before the path.
    #[cfg(feature = "load")]
    pub(crate) fn under(mut self, step: &str) -> Self {
        let dot = if self.path.is_empty() || self.path.starts_with('[') { "" } else { "." };
        self.path = format!("{}{dot}{}", step.escape_debug(), self.path);
        self
    }
}

impl fmt::Display for InvalidCrd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` {}", self.path, self.reason)
    }
}

impl std::error::Error for InvalidCrd {}
