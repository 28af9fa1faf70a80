//! The keywords that narrow down the values of a type. Each is read when it is asked for.

use crate::schema::{list, strings, text};
use crate::{Schema, Type};

/// The limits of a number.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    /// `minimum` and `exclusiveMinimum`.
    pub minimum: Option<Bound>,
    /// `maximum` and `exclusiveMaximum`.
    pub maximum: Option<Bound>,
    /// `multipleOf`.
    pub multiple_of: Option<f64>,
}

/// One end of a range of numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bound {
    /// The server reads it as a float, also for an integer.
    pub limit: f64,
    /// Whether the limit itself is outside the range.
    pub exclusive: bool,
}

/// The limits of a string's length, a list's items or an object's fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Size {
    /// The least that is allowed.
    pub min: Option<u64>,
    /// The most that is allowed.
    pub max: Option<u64>,
}

/// The schemas that a value must also fit, or must not, where `S` is a schema in some form.
#[derive(Clone, Debug, PartialEq)]
pub struct Junctors<S> {
    /// `allOf`.
    pub all_of: Vec<S>,
    /// `anyOf`.
    pub any_of: Vec<S>,
    /// `oneOf`.
    pub one_of: Vec<S>,
    /// `not`.
    pub not: Option<S>,
}

/// One entry of `x-kubernetes-validations`, as written. An absent text is the empty string.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ValidationRule<'a> {
    /// `rule`, the CEL expression that must be true.
    pub expression: &'a str,
    /// `message`.
    pub message: &'a str,
    /// `messageExpression`.
    pub message_expression: &'a str,
    /// `fieldPath`.
    pub field_path: &'a str,
    /// `reason`, such as `FieldValueForbidden`.
    pub reason: Option<&'a str>,
    /// `optionalOldSelf`.
    pub optional_old_self: Option<bool>,
}

/// The keyword that holds a [`NamedType`].
pub(crate) const NAMED_TYPE: &str = "x-crds-type";

/// The type that a schema of a built-in kind referred to, in its OpenAPI document.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NamedType<'a> {
    /// Such as `io.k8s.api.core.v1.PodSpec`.
    pub name: &'a str,
    /// That of the type, where the schema's own is that of its field.
    pub description: &'a str,
}

impl<'a> Schema<'a> {
    /// The type that it referred to, if it is a struct of a built-in kind.
    pub fn named_type(&self) -> Option<NamedType<'a>> {
        let named = self.json.get(NAMED_TYPE)?;
        Some(NamedType { name: named["name"].as_str()?, description: text(&named["description"]) })
    }

    /// The limits of a number.
    pub fn bounds(&self) -> Bounds {
        let bound = |limit: &str, exclusive: &str| {
            Some(Bound { limit: self.json[limit].as_f64()?, exclusive: self.json[exclusive] == true })
        };
        Bounds {
            minimum: bound("minimum", "exclusiveMinimum"),
            maximum: bound("maximum", "exclusiveMaximum"),
            multiple_of: self.json["multipleOf"].as_f64(),
        }
    }

    /// Whether it is an integer of `format: int32` with no bound, default or choice beyond that.
    pub fn fits_i32(&self) -> bool {
        if !matches!((self.ty, self.format), (Type::Integer, "int32")) {
            return false;
        }
        let range = f64::from(i32::MIN)..=f64::from(i32::MAX);
        let limits = [&self.json["minimum"], &self.json["maximum"], &self.json["default"]];
        limits.into_iter().chain(self.choices).filter_map(|limit| limit.as_f64()).all(|limit| range.contains(&limit))
    }

    /// `minLength` and `maxLength`, in code points.
    pub fn length(&self) -> Size {
        self.size("minLength", "maxLength")
    }

    /// `minItems` and `maxItems`.
    pub fn item_count(&self) -> Size {
        self.size("minItems", "maxItems")
    }

    /// `uniqueItems`. The server refuses a definition that sets it.
    pub fn unique_items(&self) -> bool {
        self.json["uniqueItems"] == true
    }

    /// `minProperties` and `maxProperties`.
    pub fn property_count(&self) -> Size {
        self.size("minProperties", "maxProperties")
    }

    /// `pattern`, in Go's syntax.
    pub fn pattern(&self) -> Option<&'a str> {
        self.json["pattern"].as_str()
    }

    /// `required` as written, which may name fields that this node doesn't declare.
    pub fn required(&self) -> Vec<&'a str> {
        strings(&self.json["required"])
    }

    /// `allOf`, `anyOf`, `oneOf` and `not`, if it has any of them.
    pub fn junctors(&self) -> Option<Junctors<Self>> {
        let schemas = |keyword: &str| list(&self.json[keyword]).iter().map(Self::new).collect();
        let junctors = Junctors {
            all_of: schemas("allOf"),
            any_of: schemas("anyOf"),
            one_of: schemas("oneOf"),
            not: self.json.get("not").filter(|not| not.is_object()).map(Self::new),
        };
        let has_any = junctors.iter().next().is_some();
        has_any.then_some(junctors)
    }

    /// `x-kubernetes-validations`, in their order.
    pub fn rules(&self) -> impl ExactSizeIterator<Item = ValidationRule<'a>> + use<'a> {
        list(&self.json["x-kubernetes-validations"]).iter().map(|rule| ValidationRule {
            expression: text(&rule["rule"]),
            message: text(&rule["message"]),
            message_expression: text(&rule["messageExpression"]),
            field_path: text(&rule["fieldPath"]),
            reason: rule["reason"].as_str(),
            optional_old_self: rule["optionalOldSelf"].as_bool(),
        })
    }

    fn size(&self, min: &str, max: &str) -> Size {
        // Some generators write every number with a fraction.
        match [min, max].map(|keyword| self.json[keyword].as_f64()) {
            // The server takes a negative maximum, which nothing fits.
            [_, Some(..0.0)] => Size { min: Some(1), max: Some(0) },
            [min, max] => Size { min: min.map(|count| count as u64), max: max.map(|count| count as u64) },
        }
    }
}

impl<S> Junctors<S> {
    /// Every schema of the four keywords.
    pub fn iter(&self) -> impl Iterator<Item = &S> {
        self.all_of.iter().chain(&self.any_of).chain(&self.one_of).chain(&self.not)
    }

    /// Every schema of the four keywords, to change.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut S> {
        self.all_of.iter_mut().chain(&mut self.any_of).chain(&mut self.one_of).chain(&mut self.not)
    }

    /// Converts each schema to another form.
    pub fn map<T>(&self, mut convert: impl FnMut(&S) -> T) -> Junctors<T> {
        Junctors {
            all_of: self.all_of.iter().map(&mut convert).collect(),
            any_of: self.any_of.iter().map(&mut convert).collect(),
            one_of: self.one_of.iter().map(&mut convert).collect(),
            not: self.not.as_ref().map(convert),
        }
    }
}
