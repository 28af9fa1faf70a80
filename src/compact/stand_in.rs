//! What the walker sees of a [`Compact`](super::Compact): the Resource, but with packed `managedFields`.

use crds_schema::packed::{Packer, Tokens};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;

use crate::UnknownFields;
use crate::walk::{Intent, MANAGED_FIELDS_INDEX, METADATA_INDEX, Sink, Slot, Struct, Table, View};

/// A struct with another in place of its metadata. `R` is a reference of either kind.
pub(super) struct Root<R, M> {
    pub resource: R,
    pub metadata: M,
}

/// Metadata that is being read.
pub(super) struct Packing {
    pub metadata: ObjectMeta,
    pub managed_fields: Packer,
}

/// Metadata that is being written.
pub(super) struct Unpacking<'a> {
    pub metadata: &'a ObjectMeta,
    pub managed_fields: Tokens<'a>,
}

impl Struct for Root<&mut dyn Struct, Packing> {
    fn parts(&self) -> (&'static Table, &UnknownFields) {
        self.resource.parts()
    }

    fn show<'a>(&'a self, sink: &mut dyn Sink<'a>) {
        self.resource.show(sink);
    }

    fn slot(&mut self, index: usize, intent: Intent) -> Slot<'_> {
        if index == METADATA_INDEX { Slot::Struct(&mut self.metadata) } else { self.resource.slot(index, intent) }
    }
}

impl Struct for Packing {
    fn parts(&self) -> (&'static Table, &UnknownFields) {
        self.metadata.parts()
    }

    fn show<'a>(&'a self, sink: &mut dyn Sink<'a>) {
        self.metadata.show(sink);
    }

    fn slot(&mut self, index: usize, intent: Intent) -> Slot<'_> {
        if index == MANAGED_FIELDS_INDEX {
            Slot::Packed(&mut self.managed_fields)
        } else {
            self.metadata.slot(index, intent)
        }
    }
}

impl Struct for Root<&dyn Struct, Unpacking<'_>> {
    fn parts(&self) -> (&'static Table, &UnknownFields) {
        self.resource.parts()
    }

    fn show<'a>(&'a self, sink: &mut dyn Sink<'a>) {
        self.resource.show(&mut Inserter { sink, index: METADATA_INDEX, value: Some(View::Struct(&self.metadata)) });
    }

    fn slot(&mut self, _: usize, _: Intent) -> Slot<'_> {
        Slot::Ignored
    }
}

impl Struct for Unpacking<'_> {
    fn parts(&self) -> (&'static Table, &UnknownFields) {
        self.metadata.parts()
    }

    fn show<'a>(&'a self, sink: &mut dyn Sink<'a>) {
        let mut inserter =
            Inserter { sink, index: MANAGED_FIELDS_INDEX, value: Some(View::Packed(&self.managed_fields)) };
        self.metadata.show(&mut inserter);
        inserter.insert_before(usize::MAX);
    }

    fn slot(&mut self, _: usize, _: Intent) -> Slot<'_> {
        Slot::Ignored
    }
}

/// Passes fields on, with `value` as the one at `index`.
struct Inserter<'b, 'a> {
    sink: &'b mut dyn Sink<'a>,
    index: usize,
    value: Option<View<'a>>,
}

impl Inserter<'_, '_> {
    fn insert_before(&mut self, next: usize) {
        if let Some(value) = self.value.take_if(|_| next >= self.index) {
            self.sink.field(self.index, value);
        }
    }
}

impl<'a> Sink<'a> for Inserter<'_, 'a> {
    fn field(&mut self, index: usize, value: View<'a>) {
        self.insert_before(index);
        if index != self.index {
            self.sink.field(index, value);
        }
    }
}
