//! Which type belongs where in a definition, of v1 or v1beta1.

/// A type that the server's decoder insists on.
#[derive(Clone, Copy)]
pub(super) enum Expected {
    Text,
    Base64,
    Boolean,
    Int32,
    Int64,
    Number,
    List(&'static Expected),
    Map(&'static Expected),
    /// Keys that aren't listed may hold anything.
    Fields(&'static [(&'static str, Expected)]),
    Schema,
}

use Expected::{Base64, Boolean, Fields, Int32, Int64, List, Map, Number, Schema, Text};

pub(super) const SPEC: Expected = Fields(&[
    ("names", Fields(&[("singular", Text), ("shortNames", List(&Text)), ("categories", List(&Text))])),
    ("versions", List(&VERSION)),
    ("conversion", CONVERSION),
    ("preserveUnknownFields", Boolean),
    ("validation", VALIDATION),
    ("subresources", SUBRESOURCES),
    ("additionalPrinterColumns", COLUMNS),
]);

const VERSION: Expected = Fields(&[
    ("served", Boolean),
    ("storage", Boolean),
    ("deprecated", Boolean),
    ("deprecationWarning", Text),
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
    ("JSONPath", Text),
]));

const CONVERSION: Expected = Fields(&[
    ("strategy", Text),
    ("webhook", Fields(&[("clientConfig", CLIENT), ("conversionReviewVersions", List(&Text))])),
    ("webhookClientConfig", CLIENT),
    ("conversionReviewVersions", List(&Text)),
]);

const CLIENT: Expected = Fields(&[
    ("url", Text),
    ("caBundle", Base64),
    ("service", Fields(&[("name", Text), ("namespace", Text), ("path", Text), ("port", Int32)])),
]);

const RULE: Expected = Fields(&[
    ("rule", Text),
    ("message", Text),
    ("messageExpression", Text),
    ("reason", Text),
    ("fieldPath", Text),
    ("optionalOldSelf", Boolean),
]);

/// The keywords of a schema, other than those that give it its structure.
pub(super) fn keyword(name: &str) -> Option<Expected> {
    Some(match name {
        "description" | "format" | "pattern" | "title" | "id" | "$ref" | "$schema" => Text,
        "x-kubernetes-list-type" | "x-kubernetes-map-type" => Text,
        "required" | "x-kubernetes-list-map-keys" => List(&Text),
        "minLength" | "maxLength" | "minItems" | "maxItems" | "minProperties" | "maxProperties" => Int64,
        "minimum" | "maximum" | "multipleOf" => Number,
        "nullable" | "uniqueItems" | "exclusiveMinimum" | "exclusiveMaximum" => Boolean,
        "x-kubernetes-preserve-unknown-fields" | "x-kubernetes-int-or-string" => Boolean,
        "x-kubernetes-embedded-resource" => Boolean,
        "x-kubernetes-validations" => List(&RULE),
        "allOf" | "anyOf" | "oneOf" => List(&Schema),
        "not" => Schema,
        "definitions" | "patternProperties" => Map(&Schema),
        "externalDocs" => Fields(&[("description", Text), ("url", Text)]),
        _ => return None,
    })
}
