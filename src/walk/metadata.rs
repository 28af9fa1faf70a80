//! Walks k8s-openapi's metadata like a generated struct, which gives its errors a path and spares
//! every program another copy of its serde code.

use k8s_openapi::apimachinery::pkg::apis::meta::v1::{FieldsV1, ManagedFieldsEntry, ObjectMeta, OwnerReference};

use super::{Flags, Intent, Sink, Slot, Struct, Table, View, Walkable, access, order};
use crate::UnknownFields;

pub(crate) const METADATA: &str = "metadata";

pub(crate) const MANAGED_FIELDS: &str = "managedFields";

/// The place of `metadata` among the fields of every root.
pub(crate) const METADATA_INDEX: usize = 0;

/// The place of `managedFields` among the fields of `ObjectMeta`, below.
pub(crate) const MANAGED_FIELDS_INDEX: usize = 8;

/// `==` by the JSON, in which times have whole seconds.
pub fn is_same_metadata(one: &ObjectMeta, other: &ObjectMeta) -> bool {
    one == other || ((has_fractional_time(one) || has_fractional_time(other)) && order(one, other).is_eq())
}

/// It looks at each `time` row of the tables below, without the cost of a walk.
fn has_fractional_time(metadata: &ObjectMeta) -> bool {
    let of_entries = metadata.managed_fields.iter().flatten().map(|entry| &entry.time);
    let mut times = [&metadata.creation_timestamp, &metadata.deletion_timestamp].into_iter().chain(of_entries);
    times.any(|time| time.as_ref().is_some_and(|time| time.0.subsec_nanosecond() != 0))
}

static NO_UNKNOWN_FIELDS: UnknownFields = UnknownFields::new();

macro_rules! walk_metadata {
    ($name:ident { $($index:literal $field:ident $key:literal $presence:literal $access:ident,)* }) => {
        impl Struct for $name {
            fn parts(&self) -> (&'static Table, &UnknownFields) {
                const TABLE: Table = Table {
                    names: concat!(stringify!($name) $(, " ", stringify!($field))*),
                    presence: concat!($($presence),*),
                    keys: &[$($key),*],
                    flags: &Flags::PLAIN,
                };
                (&TABLE, &NO_UNKNOWN_FIELDS)
            }

            fn show<'a>(&'a self, sink: &mut dyn Sink<'a>) {
                // With no `..`, a field that k8s-openapi adds is a compile error here and not a loss.
                let Self { $($field),* } = self;
                $(access::$access::show($field, $index, sink);)*
            }

            fn slot(&mut self, index: usize, intent: Intent) -> Slot<'_> {
                match index {
                    $($index => access::$access::slot(&mut self.$field, intent),)*
                    _ => Slot::Ignored,
                }
            }
        }
    };
}

walk_metadata!(ObjectMeta {
    0 annotations "annotations" "O" plain,
    1 creation_timestamp "creationTimestamp" "O" time,
    2 deletion_grace_period_seconds "deletionGracePeriodSeconds" "O" plain,
    3 deletion_timestamp "deletionTimestamp" "O" time,
    4 finalizers "finalizers" "O" plain,
    5 generate_name "generateName" "O" plain,
    6 generation "generation" "O" plain,
    7 labels "labels" "O" plain,
    8 managed_fields "managedFields" "O" plain,
    9 name "name" "O" plain,
    10 namespace "namespace" "O" plain,
    11 owner_references "ownerReferences" "O" plain,
    12 resource_version "resourceVersion" "O" plain,
    13 self_link "selfLink" "O" plain,
    14 uid "uid" "O" plain,
});

walk_metadata!(OwnerReference {
    0 api_version "apiVersion" "I" plain,
    1 block_owner_deletion "blockOwnerDeletion" "O" plain,
    2 controller "controller" "O" plain,
    3 kind "kind" "I" plain,
    4 name "name" "I" plain,
    5 uid "uid" "I" plain,
});

walk_metadata!(ManagedFieldsEntry {
    0 api_version "apiVersion" "O" plain,
    1 fields_type "fieldsType" "O" plain,
    2 fields_v1 "fieldsV1" "O" plain,
    3 manager "manager" "O" plain,
    4 operation "operation" "O" plain,
    5 subresource "subresource" "O" plain,
    6 time "time" "O" time,
});

impl Walkable for FieldsV1 {
    fn view(&self) -> View<'_> {
        View::Json(&self.0)
    }

    fn open(&mut self) -> Slot<'_> {
        Slot::Json(&mut self.0)
    }
}
