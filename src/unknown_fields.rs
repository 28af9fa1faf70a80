use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::mem::ManuallyDrop;
use std::ops::{Deref, DerefMut};

use serde_json::Value;

use crate::conditions::Reports;
use crate::walk::{View, compare, has_entries, hash_json};

/// What a struct holds beyond its typed fields: those that the schema doesn't know, the `null` of a
/// nullable one, and a value that was kept although it doesn't fit its field. A typed field that is set
/// wins over an entry with its key, but never removes the entries of a kept list or map. On a root, the entry
/// `metadata` holds the unknown fields of its metadata.
///
/// It is used as a `BTreeMap<String, Value>`, and takes one pointer while empty.
///
/// ```
/// crds::crd_types!("crds/gateway/listenerset.yaml");
///
/// let parent: ListenerSetSpecParentRef = crds::serde_json::from_str(r#"{"name": "edge", "port": 80}"#)?;
/// assert_eq!(parent.unknown_fields["port"], 80);
/// # Ok::<(), crds::serde_json::Error>(())
/// ```
#[derive(Default)]
pub struct UnknownFields(Option<ManuallyDrop<Box<Contents>>>);

#[derive(Clone, Default)]
struct Contents {
    fields: BTreeMap<String, Value>,
    /// Required fields that a lenient read didn't find, which stay unwritten while at their default.
    missing: Vec<&'static str>,
    /// It is no part of the value, and so is neither written nor compared.
    reports: Option<Box<Reports>>,
}

static EMPTY: Contents = Contents { fields: BTreeMap::new(), missing: Vec::new(), reports: None };

impl UnknownFields {
    /// No fields.
    #[inline]
    pub const fn new() -> Self {
        Self(None)
    }

    /// Remembers the `null` of a nullable field.
    #[doc(hidden)]
    pub fn set_null(&mut self, key: &str) {
        self.insert(key.to_owned(), Value::Null);
    }

    /// Forgets that a field was null or missing, now that a setter has given it a value.
    #[doc(hidden)]
    pub fn forget(&mut self, key: &str) {
        if let Some(contents) = &mut self.0 {
            // On a root, the extras of the metadata go with the metadata that they were read from.
            if key == crate::walk::METADATA || !contents.fields.get(key).is_some_and(has_entries) {
                contents.fields.remove(key);
            }
            contents.missing.retain(|missing| *missing != key);
        }
    }

    #[inline]
    pub(crate) fn is_untouched(&self) -> bool {
        self.0.is_none()
    }

    pub(crate) fn has_missing(&self) -> bool {
        !self.contents().missing.is_empty()
    }

    pub(crate) fn was_missing(&self, key: &str) -> bool {
        self.contents().missing.contains(&key)
    }

    pub(crate) fn set_missing(&mut self, key: &'static str) {
        let missing = &mut self.0.get_or_insert_default().missing;
        if let Err(index) = missing.binary_search(&key) {
            missing.insert(index, key);
        }
    }

    pub(crate) fn reports(&self) -> Option<&Reports> {
        self.contents().reports.as_deref()
    }

    pub(crate) fn reports_mut(&mut self) -> &mut Reports {
        self.0.get_or_insert_default().reports.get_or_insert_default()
    }

    fn contents(&self) -> &Contents {
        self.0.as_deref().map_or(&EMPTY, |contents| contents)
    }

    // The slow halves stay out of line, or every generated struct would hold a copy of them.
    #[inline(never)]
    fn clone_contents(&self) -> Self {
        Self(self.0.clone())
    }

    // `extern "C"` says that it cannot unwind, which spares each generated struct the code to clean up after that.
    #[inline(never)]
    extern "C" fn drop_contents(&mut self) {
        drop(self.0.take().map(ManuallyDrop::into_inner));
    }

    #[inline(never)]
    fn has_contents_of(&self, other: &Self) -> bool {
        **self == **other && self.contents().missing == other.contents().missing
    }
}

impl Drop for UnknownFields {
    #[inline]
    fn drop(&mut self) {
        if !self.is_untouched() {
            self.drop_contents();
        }
    }
}

impl Clone for UnknownFields {
    #[inline]
    fn clone(&self) -> Self {
        if self.is_untouched() { Self::new() } else { self.clone_contents() }
    }
}

impl PartialEq for UnknownFields {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        (self.is_untouched() && other.is_untouched()) || self.has_contents_of(other)
    }
}

impl Eq for UnknownFields {}

impl Hash for UnknownFields {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hash_json(View::Map(&**self), hasher);
    }
}

impl PartialOrd for UnknownFields {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for UnknownFields {
    fn cmp(&self, other: &Self) -> Ordering {
        compare(View::Map(&**self), View::Map(&**other))
            .then_with(|| self.contents().missing.cmp(&other.contents().missing))
    }
}

impl Deref for UnknownFields {
    type Target = BTreeMap<String, Value>;

    fn deref(&self) -> &Self::Target {
        &self.contents().fields
    }
}

impl DerefMut for UnknownFields {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0.get_or_insert_default().fields
    }
}

impl<K: Into<String>, V: Into<Value>> FromIterator<(K, V)> for UnknownFields {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        Self(Some(ManuallyDrop::new(Box::new(Contents { fields: crate::setter::map(entries), ..Contents::default() }))))
    }
}

impl<'a> IntoIterator for &'a UnknownFields {
    type Item = (&'a String, &'a Value);
    type IntoIter = std::collections::btree_map::Iter<'a, String, Value>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl fmt::Debug for UnknownFields {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let missing = self.contents().missing.iter().map(|key| (key, format_args!("<missing>")));
        f.debug_map().entries(self.iter()).entries(missing).finish()
    }
}
