//! Asks a value of any type what only a generated one knows. A root answers with the names of the newtypes that it is written
//! in, which formats pass over.

use std::fmt;

use crds_schema::Awaited;
use serde::ser::{self, Impossible, Serialize, Serializer};

/// The name of the outer newtype. The inner one has the text of an [`Awaited`].
pub(crate) const RESOURCE: &str = "crds-resource";
pub(crate) const PATCH: &str = "crds-patch";

#[derive(Clone, Default)]
#[cfg_attr(not(feature = "__kube"), expect(dead_code, reason = "only a set asks for all of it"))]
pub(crate) struct Announced {
    pub is_generated: bool,
    pub is_patch: bool,
    pub awaited: Option<Awaited>,
}

pub(crate) fn announced_by(object: &impl Serialize) -> Announced {
    let names = object.serialize(NewtypeNames).unwrap_or_default();
    let (is_patch, awaited) = (names.contains(&PATCH), names.iter().find_map(|name| Awaited::parse(name)));
    Announced { is_generated: is_patch || names.contains(&RESOURCE), is_patch, awaited }
}

/// Takes the names of newtypes, and nothing else.
struct NewtypeNames;

type Names = Vec<&'static str>;

#[derive(Debug)]
struct NoNewtype;

impl fmt::Display for NoNewtype {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("not a newtype")
    }
}

impl std::error::Error for NoNewtype {}

impl ser::Error for NoNewtype {
    fn custom<T>(_: T) -> Self {
        Self
    }
}

macro_rules! refuse {
    ($($method:ident $(<$value:ident>)? ($($argument:ty),*) $(-> $parts:ident)?;)*) => {$(
        $(type $parts = Impossible<Names, NoNewtype>;)?

        fn $method $(<$value: Serialize + ?Sized>)? (self $(, _: $argument)*) -> Result<refuse!(@ok $($parts)?), NoNewtype> {
            Err(NoNewtype)
        }
    )*};
    (@ok) => { Names };
    (@ok $parts:ident) => { Self::$parts };
}

impl Serializer for NewtypeNames {
    type Ok = Names;
    type Error = NoNewtype;

    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        name: &'static str,
        value: &T,
    ) -> Result<Names, NoNewtype> {
        Ok([vec![name], value.serialize(self).unwrap_or_default()].concat())
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<Names, NoNewtype> {
        value.serialize(self)
    }

    refuse! {
        serialize_bool(bool); serialize_char(char); serialize_str(&str); serialize_bytes(&[u8]);
        serialize_i8(i8); serialize_i16(i16); serialize_i32(i32); serialize_i64(i64); serialize_f32(f32);
        serialize_u8(u8); serialize_u16(u16); serialize_u32(u32); serialize_u64(u64); serialize_f64(f64);
        serialize_none(); serialize_unit(); serialize_unit_struct(&str); serialize_unit_variant(&str, u32, &str);
        serialize_newtype_variant<T>(&str, u32, &str, &T);
        serialize_seq(Option<usize>) -> SerializeSeq;
        serialize_tuple(usize) -> SerializeTuple;
        serialize_tuple_struct(&str, usize) -> SerializeTupleStruct;
        serialize_tuple_variant(&str, u32, &str, usize) -> SerializeTupleVariant;
        serialize_map(Option<usize>) -> SerializeMap;
        serialize_struct(&str, usize) -> SerializeStruct;
        serialize_struct_variant(&str, u32, &str, usize) -> SerializeStructVariant;
    }
}
