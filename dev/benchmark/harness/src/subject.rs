use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;

/// A list of objects of one type.
pub trait Subject {
    /// Adds the object in `json`, if it is one.
    fn read(&mut self, json: &str) -> bool;
    /// Writes one object.
    fn write(&self, index: usize, output: &mut Vec<u8>);
    /// Adds a copy of one object.
    fn copy(&mut self, index: usize);
    /// Whether two objects are equal.
    fn compare(&self, one: usize, other: usize) -> bool;
    /// One object, for printing.
    fn show(&self, index: usize) -> &dyn Debug;
    /// Drops the objects past `length`.
    fn truncate(&mut self, length: usize);
}

/// The [`Subject`] of one type.
pub struct Objects<K>(Vec<K>);

impl<K> Default for Objects<K> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<K: Clone + Debug + PartialEq + Serialize + DeserializeOwned> Subject for Objects<K> {
    fn read(&mut self, json: &str) -> bool {
        serde_json::from_str(json).map(|object| self.0.push(object)).is_ok()
    }

    fn write(&self, index: usize, output: &mut Vec<u8>) {
        serde_json::to_writer(output, &self.0[index]).unwrap();
    }

    fn copy(&mut self, index: usize) {
        self.0.push(self.0[index].clone());
    }

    fn compare(&self, one: usize, other: usize) -> bool {
        self.0[one] == self.0[other]
    }

    fn show(&self, index: usize) -> &dyn Debug {
        &self.0[index]
    }

    fn truncate(&mut self, length: usize) {
        self.0.truncate(length);
    }
}
