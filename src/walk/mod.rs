//! One reader, writer, printer and copier for every generated type.
//!
//! A generated struct only says what its fields are ([`Table`]), shows those that are set ([`View`])
//! and opens one for filling ([`Slot`]). All logic is here, so that it is compiled once and not once
//! per struct.

pub mod access;
mod copy;
mod debug;
pub mod erase;
mod field;
mod fill;
mod foreign;
mod key;
mod object_meta;
mod place;
mod read;
mod seen;
mod slot;
mod table;
mod view;
mod write;

pub(crate) use copy::{copy, copy_item, copy_object, mark_missing, unless_null};
pub use debug::debug;
pub use field::Field;
pub use foreign::Foreign;
pub use read::deserialize;
pub use slot::{Choice, ListSlot, MapSlot, Slot};
pub use table::{Identity, Member, Object, Presence, Table};
pub use view::{ListView, MapView, Nullable, Sink, View, Word};
pub(crate) use view::{Written, member};
pub use write::serialize;
