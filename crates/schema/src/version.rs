use std::cmp::Reverse;

use serde_json::Value;

use crate::Schema;
use crate::crd::{PUBLISHED_CRD, is_built_in};
use crate::schema::{list, text};

/// One entry of a definition's `spec.versions`.
#[derive(Clone, Copy, Debug)]
pub struct Version<'a> {
    /// The API group of the definition.
    pub group: &'a str,
    /// The kind that the definition defines.
    pub kind: &'a str,
    /// Whether its objects live in a namespace.
    pub namespaced: bool,
    /// Whether a server has the kind built in, so that the definition was made from an OpenAPI document.
    pub is_built_in: bool,
    /// Whether the server holds its objects to the schema. It does so for a CRD, even one that is known only from an
    /// OpenAPI document.
    pub is_judged_by_schema: bool,
    /// Such as `v1beta1`.
    pub name: &'a str,
    /// Whether the API offers it.
    pub served: bool,
    /// Whether objects are stored as it.
    pub storage: bool,
    /// Whether the server warns of it.
    pub deprecated: bool,
    pub(crate) json: &'a Value,
}

/// The fields that the scale subresource reads, as paths such as `.spec.replicas`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scale<'a> {
    /// `specReplicasPath`.
    pub spec_replicas: &'a str,
    /// `statusReplicasPath`.
    pub status_replicas: &'a str,
    /// `labelSelectorPath`.
    pub label_selector: Option<&'a str>,
}

/// A column that `kubectl get` shows. An absent text is the empty string.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PrinterColumn<'a> {
    /// Its heading.
    pub name: &'a str,
    /// Such as `string` or `date`.
    pub ty: &'a str,
    /// Such as `int32`.
    pub format: &'a str,
    /// What it shows, for people.
    pub description: &'a str,
    /// Above 0, it is shown only with `-o wide`.
    pub priority: i64,
    /// Where its value is in the object.
    pub json_path: &'a str,
}

impl<'a> Version<'a> {
    /// The versions of a v1 definition in their written order, whether or not the definition is sound.
    pub fn all(definition: &'a Value) -> impl Iterator<Item = Self> {
        let spec = &definition["spec"];
        let (group, kind) = (text(&spec["group"]), text(&spec["names"]["kind"]));
        let namespaced = spec["scope"] != "Cluster";
        list(&spec["versions"]).iter().map(move |json| Self {
            group,
            kind,
            namespaced,
            is_built_in: is_built_in(spec),
            is_judged_by_schema: !is_built_in(spec) || spec[PUBLISHED_CRD] == true,
            name: text(&json["name"]),
            served: json["served"] == true,
            storage: json["storage"] == true,
            deprecated: json["deprecated"] == true,
            json,
        })
    }

    /// The `apiVersion` of its objects.
    pub fn api_version(&self) -> String {
        if self.group.is_empty() { self.name.to_owned() } else { format!("{}/{}", self.group, self.name) }
    }

    /// The definition's own words on a deprecated version.
    pub fn deprecation_warning(&self) -> Option<&'a str> {
        self.json["deprecationWarning"].as_str()
    }

    /// Whether `status` is written through `/status` alone.
    pub fn has_status_subresource(&self) -> bool {
        self.json["subresources"]["status"].is_object()
    }

    /// The scale subresource, if it has one.
    pub fn scale(&self) -> Option<Scale<'a>> {
        let scale = &self.json["subresources"]["scale"];
        scale.is_object().then(|| Scale {
            spec_replicas: text(&scale["specReplicasPath"]),
            status_replicas: text(&scale["statusReplicasPath"]),
            label_selector: scale["labelSelectorPath"].as_str().filter(|path| !path.is_empty()),
        })
    }

    /// The paths that a field selector may name, such as `.spec.color`.
    pub fn selectable_fields(&self) -> Vec<&'a str> {
        list(&self.json["selectableFields"]).iter().map(|field| text(&field["jsonPath"])).collect()
    }

    /// `additionalPrinterColumns`.
    pub fn printer_columns(&self) -> Vec<PrinterColumn<'a>> {
        let column = |json: &'a Value| PrinterColumn {
            name: text(&json["name"]),
            ty: text(&json["type"]),
            format: text(&json["format"]),
            description: text(&json["description"]),
            priority: json["priority"].as_i64().unwrap_or_default(),
            json_path: text(&json["jsonPath"]),
        };
        list(&self.json["additionalPrinterColumns"]).iter().map(column).collect()
    }

    /// Whether the two schemas differ in nothing but their descriptions.
    pub(crate) fn has_schema_of(&self, other: &Self) -> bool {
        fn is_same(one: &Value, other: &Value) -> bool {
            // A property that is called `description` has a schema, and not text.
            let counts = |(key, value): &(&String, &Value)| *key != "description" || !value.is_string();
            match (one, other) {
                (Value::Object(one), Value::Object(other)) => {
                    one.iter().filter(counts).count() == other.iter().filter(counts).count()
                        && one.iter().filter(counts).all(|(key, one)| other.get(key).is_some_and(|it| is_same(one, it)))
                }
                _ => one == other,
            }
        }

        is_same(&self.json["schema"], &other.json["schema"])
    }

    /// Builds the model of the whole schema. A version without one keeps every field.
    pub fn schema(&self) -> Schema<'a> {
        let json = &self.json["schema"]["openAPIV3Schema"];
        let mut schema = Schema::new(json);
        schema.preserves_unknown |= json.is_null();
        schema
    }
}

/// Sorts version names as Kubernetes does, the preferred one first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum VersionPriority<'a> {
    /// `vN`.
    Stable(Reverse<u64>),
    /// `vNbetaM`.
    Beta(Reverse<(u64, u64)>),
    /// `vNalphaM`.
    Alpha(Reverse<(u64, u64)>),
    /// Any other name.
    Other(&'a str),
}

impl<'a> VersionPriority<'a> {
    /// The place of the version with this name.
    pub fn of(name: &'a str) -> Self {
        let numbers = name.strip_prefix('v').unwrap_or_default();
        let around = |word| {
            let (major, minor) = numbers.split_once(word)?;
            Some(Reverse((major.parse().ok()?, minor.parse().ok()?)))
        };
        let stable = numbers.parse().ok().map(|major| Self::Stable(Reverse(major)));
        stable.or(around("beta").map(Self::Beta)).or(around("alpha").map(Self::Alpha)).unwrap_or(Self::Other(name))
    }
}
