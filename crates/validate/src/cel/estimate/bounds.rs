//! How large the server assumes that the values of a schema can be.

use std::collections::BTreeSet;

use crds_schema::Type;

use super::{Amount, Cause};
use crate::cel::Declared;
use crate::cel::declared::{TypedFormat, typed_format};
use crate::limits::MAX_BYTES;
use crate::names::Name;
use crate::release::{Change, Release};

const REQUEST_BYTES: u64 = MAX_BYTES as u64;
/// Without the quotes or brackets around a value.
const CONTENT_BYTES: u64 = REQUEST_BYTES - 2;
pub(in crate::cel) const BYTES_PER_CHARACTER: u64 = 4;
const QUOTED_DATE_BYTES: u64 = 12;
const MAX_QUOTED_TIME_BYTES: u64 = 32;

impl Declared<'_> {
    /// The most bytes, items or entries. `field` is what to call this place.
    pub(in crate::cel) fn max_size(self, field: &str, release: &Release) -> Amount {
        let (node, field) = (self.node, field.to_owned());
        let (keyword, declared, otherwise) = match (node.ty, typed_format(node), self.members()) {
            (Type::Array, _, Some(items)) => ("maxItems", node.item_count.max, CONTENT_BYTES / (items.min_bytes() + 1)),
            (Type::Object, _, Some(values)) => {
                ("maxProperties", node.property_count.max, CONTENT_BYTES / (values.min_bytes() + 6))
            }
            _ if self.is_standard_name() && release.has(Change::BoundedNames) => {
                return (Name::Subdomain.max_bytes() as u64 * BYTES_PER_CHARACTER).into();
            }
            _ if node.ty == Type::String && self.is_standard() => {
                return Amount::caused(CONTENT_BYTES, Cause::Standard { field });
            }
            (Type::String, Some(TypedFormat::Byte), _) => ("maxLength", node.length.max, CONTENT_BYTES),
            (Type::String, Some(TypedFormat::Date), _) => return QUOTED_DATE_BYTES.into(),
            (Type::String, Some(_), _) => return MAX_QUOTED_TIME_BYTES.into(),
            (Type::String, ..) if node.length.max.is_none() && !node.allowed.is_empty() => {
                let lengths = node.allowed.iter().filter_map(|choice| Some(choice.as_str()?.len() as u64));
                return lengths.max().unwrap_or(0).into();
            }
            (Type::String | Type::IntOrString, ..) => {
                ("maxLength", node.length.max.map(|max| max.saturating_mul(BYTES_PER_CHARACTER)), CONTENT_BYTES)
            }
            _ => return 0.into(),
        };
        match declared {
            Some(max) => Amount::caused(max, Cause::Declared { field, keyword }),
            None => Amount::caused(otherwise, Cause::Missing { field, keyword }),
        }
    }

    /// How many of these values fit in one request.
    pub fn max_count(self) -> u64 {
        REQUEST_BYTES / (self.min_bytes() + 1)
    }

    /// The length of the shortest JSON.
    fn min_bytes(self) -> u64 {
        let node = self.node;
        match (node.ty, typed_format(node)) {
            (Type::Integer | Type::Number | Type::IntOrString, _) => 1,
            (Type::Boolean, _) => 4,
            (Type::String, Some(TypedFormat::Duration)) => 3,
            (Type::String, Some(TypedFormat::Date)) => QUOTED_DATE_BYTES,
            (Type::String, Some(TypedFormat::DateTime)) => 21,
            _ => {
                let required: BTreeSet<_> = node.required.iter().collect();
                let fields = required.into_iter().filter_map(|name| {
                    let field = self.property(name).filter(|it| it.node.default.is_none() && it.is_typed())?;
                    Some(name.len() as u64 + field.min_bytes() + 4)
                });
                2 + fields.sum::<u64>()
            }
        }
    }
}
