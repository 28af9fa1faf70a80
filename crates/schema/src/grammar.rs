//! Which type belongs where in a definition. The loader mends a file by it, and the validator
//! judges one by it.

/// A type that the server's decoder insists on.
#[derive(Clone, Copy, Debug)]
pub enum Expected {
    /// Any JSON.
    Any,
    /// A string.
    Text,
    /// A string that [`Crd::from_json`](crate::Crd::from_json) checks more closely.
    Name,
    /// Bytes, in standard base64.
    Base64,
    /// An RFC 3339 time.
    Time,
    /// `true` or `false`.
    Boolean,
    /// An integer of 32 bits.
    Int32,
    /// An integer of 64 bits.
    Int64,
    /// Any number.
    Number,
    /// A list of these.
    List(&'static Expected),
    /// A map with these as values.
    Map(&'static Expected),
    /// An object with these fields.
    Fields(&'static [(&'static str, Expected)]),
    /// An object with the [`KEYWORDS`].
    Schema,
    /// A schema or a list. Below it the server drops unknown fields, even when it is strict.
    SchemaOrList,
    /// A schema or a boolean. Below it the server drops unknown fields too.
    SchemaOrBoolean,
    /// A string or a boolean for which `""` or `false` is not the same as leaving it out.
    Explicit(&'static Expected),
    /// A field that only `apiextensions.k8s.io/v1beta1` has.
    BetaOnly(&'static Expected),
}

use Expected::{
    Any, Base64, BetaOnly, Boolean, Explicit, Fields, Int32, Int64, List, Map, Name, Number, Schema, SchemaOrBoolean,
    SchemaOrList, Text, Time,
};

/// A whole definition. Its metadata is that of [`object_meta`](crate::object_meta).
pub const DEFINITION: Expected =
    Fields(&[("apiVersion", Text), ("kind", Text), ("metadata", Any), ("spec", SPEC), ("status", STATUS)]);

/// A definition's `spec`.
pub const SPEC: Expected = Fields(&[
    ("group", Name),
    ("scope", Name),
    ("names", NAMES),
    ("versions", List(&VERSION)),
    ("conversion", CONVERSION),
    ("preserveUnknownFields", Boolean),
    ("version", BetaOnly(&Name)),
    ("validation", BetaOnly(&VALIDATION)),
    ("subresources", BetaOnly(&SUBRESOURCES)),
    ("additionalPrinterColumns", BetaOnly(&COLUMNS)),
]);

const STATUS: Expected = Fields(&[
    ("acceptedNames", NAMES),
    ("storedVersions", List(&Text)),
    (
        "conditions",
        List(&Fields(&[
            ("type", Text),
            ("status", Text),
            ("reason", Text),
            ("message", Text),
            ("lastTransitionTime", Time),
        ])),
    ),
]);

const NAMES: Expected = Fields(&[
    ("kind", Name),
    ("listKind", Name),
    ("plural", Name),
    ("singular", Text),
    ("shortNames", List(&Text)),
    ("categories", List(&Text)),
]);

const VERSION: Expected = Fields(&[
    ("name", Name),
    ("served", Boolean),
    ("storage", Boolean),
    ("deprecated", Boolean),
    ("deprecationWarning", Explicit(&Text)),
    ("schema", VALIDATION),
    ("subresources", SUBRESOURCES),
    ("additionalPrinterColumns", COLUMNS),
    ("selectableFields", List(&Fields(&[("jsonPath", Text)]))),
]);

const VALIDATION: Expected = Fields(&[("openAPIV3Schema", Schema)]);

const SUBRESOURCES: Expected = Fields(&[
    ("status", Fields(&[])),
    ("scale", Fields(&[("specReplicasPath", Text), ("statusReplicasPath", Text), ("labelSelectorPath", Text)])),
]);

const COLUMNS: Expected = List(&Fields(&[
    ("name", Text),
    ("type", Text),
    ("format", Text),
    ("description", Text),
    ("priority", Int32),
    ("jsonPath", Text),
    ("JSONPath", BetaOnly(&Text)),
]));

const CONVERSION: Expected = Fields(&[
    ("strategy", Text),
    ("webhook", Fields(&[("clientConfig", CLIENT), ("conversionReviewVersions", List(&Text))])),
    ("webhookClientConfig", BetaOnly(&CLIENT)),
    ("conversionReviewVersions", BetaOnly(&List(&Text))),
]);

const CLIENT: Expected = Fields(&[
    ("url", Explicit(&Text)),
    ("caBundle", Base64),
    ("service", Fields(&[("name", Text), ("namespace", Text), ("path", Text), ("port", Int32)])),
]);

const RULE: Expected = Fields(&[
    ("rule", Text),
    ("message", Text),
    ("messageExpression", Text),
    ("reason", Explicit(&Text)),
    ("fieldPath", Text),
    ("optionalOldSelf", Explicit(&Boolean)),
]);

/// The keywords of a schema. Those that the loader looks up most often come first.
pub const KEYWORDS: &[(&str, Expected)] = &[
    ("required", List(&Text)),
    ("x-kubernetes-list-type", Explicit(&Text)),
    ("format", Text),
    ("x-kubernetes-map-type", Explicit(&Text)),
    ("pattern", Text),
    ("x-kubernetes-int-or-string", Boolean),
    ("anyOf", List(&Schema)),
    ("minLength", Int64),
    ("maxLength", Int64),
    ("minimum", Number),
    ("maximum", Number),
    ("maxItems", Int64),
    ("minItems", Int64),
    ("x-kubernetes-validations", List(&RULE)),
    ("nullable", Boolean),
    ("x-kubernetes-list-map-keys", List(&Text)),
    ("x-kubernetes-preserve-unknown-fields", Explicit(&Boolean)),
    ("x-kubernetes-embedded-resource", Boolean),
    ("minProperties", Int64),
    ("maxProperties", Int64),
    ("allOf", List(&Schema)),
    ("oneOf", List(&Schema)),
    ("not", Schema),
    ("title", Text),
    ("example", Any),
    ("exclusiveMinimum", Boolean),
    ("exclusiveMaximum", Boolean),
    ("multipleOf", Number),
    ("uniqueItems", Boolean),
    ("externalDocs", Fields(&[("description", Text), ("url", Text)])),
    ("id", Text),
    ("$ref", Explicit(&Text)),
    ("$schema", Text),
    ("definitions", Map(&Schema)),
    ("patternProperties", Map(&Schema)),
    ("type", Text),
    ("description", Text),
    ("properties", Map(&Schema)),
    ("items", SchemaOrList),
    ("additionalProperties", SchemaOrBoolean),
    ("additionalItems", SchemaOrBoolean),
    ("dependencies", Map(&Any)),
    ("default", Any),
    ("enum", List(&Any)),
];

/// What belongs under this key of an object with these fields.
pub fn field(fields: &[(&str, Expected)], key: &str) -> Option<Expected> {
    fields.iter().find(|(name, _)| *name == key).map(|(_, expected)| *expected)
}
