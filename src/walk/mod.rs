//! One reader, writer, printer, copier and comparer for every generated type.
//!
//! A generated struct only says what its fields are ([`Table`]), shows those that are set ([`View`])
//! and opens one for filling ([`Slot`]). All logic is here, so that it is compiled once and not once
//! per struct.

pub mod access;
mod compare;
mod copy;
mod debug;
mod entries;
pub mod erase;
mod fill;
mod key;
mod metadata;
mod metadata_extras;
mod mode;
mod outlined;
mod place;
mod pruned;
mod read;
mod read_json;
mod replacement;
mod seen;
mod slot;
mod table;
mod unknown_paths;
mod unseen;
mod view;
mod walkable;
mod write;

pub use compare::{FieldOrder, equal, hash};
pub(crate) use compare::{compare, hash_json, order};
pub use copy::into_patch;
pub(crate) use copy::{copy, copy_item, copy_struct, mark_missing};
pub(crate) use debug::debug;
pub use debug::debug_struct;
pub(crate) use entries::JsonEntries;
pub use erase::AsStruct;
pub(crate) use metadata::{MANAGED_FIELDS, MANAGED_FIELDS_INDEX, METADATA, METADATA_INDEX};
pub(crate) use mode::Mode;
pub use read::deserialize;
pub(crate) use read::deserialize_into;
pub(crate) use read_json::{read_field, read_leniently};
pub use replacement::Replacement;
pub use slot::{Intent, ListSlot, MapSlot, OpenEnum, Slot};
pub(crate) use table::Presence;
pub use table::{Flags, Header, Preserved, Spec, Struct, Table};
pub use unknown_paths::UnknownFieldPaths;
pub(crate) use unseen::has_entries;
pub(crate) use view::member;
pub use view::{ListView, MapView, Nullable, Sink, TypedText, View};
pub use walkable::Walkable;
pub(crate) use write::EXACT_INTEGERS;
pub use write::serialize_struct;
pub(crate) use write::serialize_top;
