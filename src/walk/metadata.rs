//! Walks k8s-openapi's metadata like a generated struct, which gives its errors a path and spares
//! every program another copy of its serde code.

use k8s_openapi::apimachinery::pkg::apis::meta::v1::{FieldsV1, ManagedFieldsEntry, ObjectMeta, OwnerReference};

use super::{Intent, Presence, Sink, Slot, Struct, Table, View, Walkable, access, member};
use crate::UnknownFields;

pub(crate) const METADATA: &str = "metadata";

/// Its place among the fields of every root.
pub(crate) const METADATA_INDEX: usize = 0;

/// The place of `managedFields` among the fields of `ObjectMeta`, below.
pub(crate) const MANAGED_FIELDS_INDEX: usize = 8;

/// Whether a root's metadata has a time that is more precise than the whole seconds that are written.
pub(super) fn has_fractional_time(root: &dyn Struct) -> bool {
    struct Finder(bool);

    impl<'a> Sink<'a> for Finder {
        fn field(&mut self, _: usize, value: View<'a>) {
            match value {
                View::Time(time) => self.0 |= time.0.subsec_nanosecond() != 0,
                View::Struct(value) => value.show(self),
                View::List(list) => list.items().for_each(|item| self.field(0, item)),
                _ => {}
            }
        }
    }

    let mut finder = Finder(false);
    member(root, METADATA).into_iter().for_each(|metadata| finder.field(0, metadata));
    finder.0
}

static NO_UNKNOWN_FIELDS: UnknownFields = UnknownFields::new();

macro_rules! walk_metadata {
    ($name:ident { $($index:literal $field:ident $key:literal $presence:ident $access:ident,)* }) => {
        impl Struct for $name {
            fn parts(&self) -> (&'static Table, &UnknownFields) {
                const TABLE: Table = Table {
                    name: stringify!($name),
                    keys: &[$($key),*],
                    names: &[$(stringify!($field)),*],
                    presence: &[$(Presence::$presence),*],
                    ..Table::PLAIN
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
    0 annotations "annotations" Optional plain,
    1 creation_timestamp "creationTimestamp" Optional time,
    2 deletion_grace_period_seconds "deletionGracePeriodSeconds" Optional plain,
    3 deletion_timestamp "deletionTimestamp" Optional time,
    4 finalizers "finalizers" Optional plain,
    5 generate_name "generateName" Optional plain,
    6 generation "generation" Optional plain,
    7 labels "labels" Optional plain,
    8 managed_fields "managedFields" Optional plain,
    9 name "name" Optional plain,
    10 namespace "namespace" Optional plain,
    11 owner_references "ownerReferences" Optional plain,
    12 resource_version "resourceVersion" Optional plain,
    13 self_link "selfLink" Optional plain,
    14 uid "uid" Optional plain,
});

walk_metadata!(OwnerReference {
    0 api_version "apiVersion" Implied plain,
    1 block_owner_deletion "blockOwnerDeletion" Optional plain,
    2 controller "controller" Optional plain,
    3 kind "kind" Implied plain,
    4 name "name" Implied plain,
    5 uid "uid" Implied plain,
});

walk_metadata!(ManagedFieldsEntry {
    0 api_version "apiVersion" Optional plain,
    1 fields_type "fieldsType" Optional plain,
    2 fields_v1 "fieldsV1" Optional plain,
    3 manager "manager" Optional plain,
    4 operation "operation" Optional plain,
    5 subresource "subresource" Optional plain,
    6 time "time" Optional time,
});

impl Walkable for FieldsV1 {
    fn view(&self) -> View<'_> {
        View::Json(&self.0)
    }

    fn open(&mut self) -> Slot<'_> {
        Slot::Json(&mut self.0)
    }
}
