//! A schema, with what its place in the object means for the fields that it doesn't declare.

use crds_schema::{Additional, Crd, Schema, Type, object_meta};

#[derive(Clone, Copy)]
pub(super) struct PlacedSchema<'a> {
    pub schema: &'a Schema<'a>,
    pruning: Pruning,
    part: ObjectPart,
}

#[derive(Clone, Copy, PartialEq)]
enum Pruning {
    On,
    /// At this node only, which is an item of a list that preserves unknown fields.
    Suspended,
    /// At this node and all below it.
    Off,
}

#[derive(Clone, Copy, PartialEq)]
enum ObjectPart {
    /// A root or an embedded resource.
    Resource,
    /// The `metadata` of one.
    Metadata,
    Other,
}

static ANY: Schema<'_> = Schema::of_type(Type::Any);
static OBJECT: Schema<'_> = Schema::of_type(Type::Object);
static STRING: Schema<'_> = Schema::of_type(Type::String);

/// What `additionalProperties: true` says of a value.
static ANY_OR_NULL: Schema<'_> = {
    let mut schema = Schema::of_type(Type::Any);
    schema.nullable = true;
    schema
};

impl<'a> PlacedSchema<'a> {
    pub fn root(crd: &Crd, schema: &'a Schema<'a>) -> Self {
        Self {
            schema,
            pruning: if crd.preserves_unknown_fields() { Pruning::Off } else { Pruning::On },
            part: ObjectPart::Resource,
        }
    }

    pub fn may_be(self, ty: Type) -> bool {
        self.schema.ty == ty || self.schema.ty == Type::Any
    }

    pub fn items(self) -> Self {
        let mut items = self.child(self.schema.items.as_deref().unwrap_or(&ANY));
        if items.pruning == Pruning::On && self.preserves_unknown() {
            items.pruning = Pruning::Suspended;
        }
        items
    }

    /// The schema of a map's values.
    pub fn values(self) -> Option<Self> {
        match &self.schema.additional {
            Additional::Schema(values) => Some(self.child(values)),
            Additional::Allowed => Some(self.child(&ANY_OR_NULL)),
            Additional::Undeclared | Additional::Forbidden => None,
        }
    }

    /// The field with this key, if the schema declares it or the server knows it anyway.
    pub fn field(self, key: &str) -> Option<Self> {
        let implied = match (self.part, key) {
            (ObjectPart::Resource, "apiVersion" | "kind") => Some(&STRING),
            (ObjectPart::Resource, "metadata") => Some(&OBJECT),
            (ObjectPart::Metadata, _) => {
                object_meta().child(key).filter(|field| field.ty == Type::String).map(|_| &STRING)
            }
            _ => None,
        };
        let field = self.child(self.schema.property(key).map(|property| &property.schema).or(implied)?);
        let is_metadata = self.part == ObjectPart::Resource && key == "metadata";
        Some(if is_metadata { Self { pruning: Pruning::Off, part: ObjectPart::Metadata, ..field } } else { field })
    }

    /// Whether an undeclared field is kept whole, whatever its value is.
    pub fn keeps_anything(self) -> bool {
        self.preserves_unknown() && matches!(self.schema.additional, Additional::Undeclared)
    }

    /// Whether a valid object can have an undeclared field.
    pub fn keeps_something(self) -> bool {
        self.keeps_anything() || self.values().is_some()
    }

    fn preserves_unknown(self) -> bool {
        self.schema.preserves_unknown || self.pruning != Pruning::On
    }

    fn child(self, schema: &'a Schema<'a>) -> Self {
        let pruning = if self.pruning == Pruning::Off { Pruning::Off } else { Pruning::On };
        Self { schema, pruning, part: if schema.embedded { ObjectPart::Resource } else { ObjectPart::Other } }
    }
}
