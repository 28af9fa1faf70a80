use super::fill::missing;
use super::place::{Fault, Place};
use super::{Header, Mode, Struct, Table};

/// The fields of one struct that have been met.
#[derive(Default)]
pub(super) struct Seen {
    first: u64,
    /// Few structs have more than 64 fields.
    rest: Vec<bool>,
}

impl Seen {
    /// Returns false if it was there already.
    #[inline]
    pub fn insert(&mut self, index: usize) -> bool {
        let is_new = !self.contains(index);
        match index.checked_sub(64) {
            None => self.first |= 1 << index,
            Some(index) => self.insert_late(index),
        }
        is_new
    }

    fn insert_late(&mut self, index: usize) {
        self.rest.resize(self.rest.len().max(index + 1), false);
        self.rest[index] = true;
    }

    #[inline]
    fn contains(&self, index: usize) -> bool {
        match index.checked_sub(64) {
            None => self.first & (1 << index) != 0,
            Some(index) => self.rest.get(index) == Some(&true),
        }
    }

    /// Deals with the required fields that were not met.
    #[inline]
    pub fn finish(&self, value: &mut dyn Struct, table: &Table, place: &Place<'_>) -> Result<(), Fault> {
        if table.flags.header.is_none() && table.required().all(|index| self.contains(index)) {
            return Ok(());
        }
        self.report_missing(value, table, place)
    }

    fn report_missing(&self, value: &mut dyn Struct, table: &Table, place: &Place<'_>) -> Result<(), Fault> {
        if table.flags.header.is_some() && place.mode == Mode::Manifest {
            let absent = Header::KEYS.iter().zip(table.presence.len()..).find(|&(_, index)| !self.contains(index));
            if let Some((key, _)) = absent {
                return Err(place.key(key).fault(format_args!("missing, though every manifest needs it")));
            }
        }
        for key in table.required().filter(|&index| !self.contains(index)).map(|index| table.keys[index]) {
            missing(value, key, &place.key(key))?;
        }
        Ok(())
    }
}
