//! A checked form of `fieldsV1`, the tree in which the server records what a manager owns.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};

use serde_json::Value;

use super::ExtractError;
use super::rounded::{as_recorded, is_beyond_floats};

/// One node of the tree.
pub(super) struct Owned<'a> {
    /// Its key as written, such as `f:spec`.
    pub step: &'a str,
    pub parts: Parts<'a>,
}

/// What is owned inside a value.
pub(super) enum Parts<'a> {
    /// No part is named: all of an atomic value, and nothing inside a granular one.
    Leaf,
    /// `f:`
    Fields(Fields<'a>),
    /// `k:`
    Items(Items<'a>),
    /// `v:`, each with its key as written.
    Values(HashMap<Value, &'a str>),
}

/// Fields of a struct or entries of a map, sorted by name.
#[derive(Default)]
pub(super) struct Fields<'a>(Vec<(Cow<'a, str>, Owned<'a>)>);

/// Items of a keyed list.
#[derive(Default)]
pub(super) struct Items<'a> {
    /// Each item, by the key fields that it has. Since Kubernetes 1.34 an item may lack some.
    pub by_identity: HashMap<Identity, Owned<'a>>,
}

pub(super) type Identity = BTreeMap<String, Value>;

impl<'a> Parts<'a> {
    pub fn parse(node: &'a Value) -> Result<Self, ExtractError> {
        let children = node.as_object().ok_or_else(|| ExtractError::malformed("expected an object"))?;
        let mut parts = Self::Leaf;
        for (step, child) in children {
            parts.add(step, child).map_err(|error| error.under(step))?;
        }
        if let Self::Fields(Fields(fields)) = &mut parts {
            // Another crate may turn on serde_json's `preserve_order`.
            fields.sort_by(|(a, _), (b, _)| a.cmp(b));
        }
        Ok(parts)
    }

    fn add(&mut self, step: &'a str, child: &'a Value) -> Result<(), ExtractError> {
        let owned = Owned { step, parts: Self::parse(child)? };
        let is_leaf = matches!(owned.parts, Self::Leaf);
        let (prefix, rest) = step.split_at_checked(2).unwrap_or((step, ""));
        if let Self::Leaf = self {
            *self = match prefix {
                "f:" => Self::Fields(Fields::default()),
                "k:" => Self::Items(Items::default()),
                "v:" => Self::Values(HashMap::new()),
                _ => Self::Leaf,
            };
        }
        match (prefix, self) {
            // The node itself, which is sent anyway for the sake of its parts.
            (".", _) if is_leaf => {}
            ("f:", Self::Fields(Fields(fields))) => fields.push((rest.into(), owned)),
            ("k:", Self::Items(items)) => items.add(rest, owned)?,
            ("v:", Self::Values(values)) if is_leaf => {
                let value = serde_json::from_str(rest).map_err(|_| ExtractError::malformed("expected JSON"))?;
                values.insert(as_recorded(&value), step);
            }
            ("." | "v:", _) if !is_leaf => return Err(ExtractError::malformed("this key cannot have children")),
            ("f:" | "k:" | "v:", _) => return Err(ExtractError::malformed("keys of different kinds are mixed")),
            // No CRD has lists that are merged by position, and a part of an atomic list would replace it all.
            _ => return Err(ExtractError::malformed("expected `.`, `f:`, `k:` or `v:`")),
        }
        Ok(())
    }

    /// Fails if an item is owned here or below, for a value that the object doesn't have.
    pub fn expect_no_items(&self) -> Result<(), ExtractError> {
        let step = match self {
            Self::Leaf => None,
            Self::Fields(fields) => return fields.expect_no_items(),
            Self::Items(items) => items.by_identity.values().map(|item| item.step).min(),
            Self::Values(values) => values.values().copied().min(),
        };
        step.map_or(Ok(()), |step| Err(ExtractError::MissingItem { path: vec![step.to_owned()] }))
    }

    /// Whether any of this field is owned.
    pub fn names(&self, field: &str) -> bool {
        matches!(self, Self::Fields(fields) if fields.find(field).is_ok())
    }

    /// Adds a whole field to those that are owned.
    pub fn include(&mut self, name: &str) {
        if let Self::Leaf = self {
            *self = Self::Fields(Fields::default());
        }
        if let Self::Fields(fields) = self
            && let Err(index) = fields.find(name)
        {
            fields.0.insert(index, (name.to_owned().into(), Owned { step: "", parts: Self::Leaf }));
        }
    }
}

impl<'a> Fields<'a> {
    /// See [`Parts::expect_no_items`]. Selecting takes the items that it finds, so this also checks what it has left.
    pub fn expect_no_items(&self) -> Result<(), ExtractError> {
        self.0.iter().try_for_each(|(_, field)| field.parts.expect_no_items().map_err(|error| error.under(field.step)))
    }

    pub fn get_mut(&mut self, name: &str) -> Option<&mut Owned<'a>> {
        let index = self.find(name).ok()?;
        Some(&mut self.0[index].1)
    }

    fn find(&self, name: &str) -> Result<usize, usize> {
        self.0.binary_search_by(|(other, _)| (**other).cmp(name))
    }
}

impl<'a> Items<'a> {
    fn add(&mut self, json: &str, owned: Owned<'a>) -> Result<(), ExtractError> {
        let identity = serde_json::from_str::<Identity>(json).ok().filter(|fields| !fields.is_empty());
        let mut identity = identity.ok_or_else(|| ExtractError::malformed("expected a JSON object of key fields"))?;
        identity.values_mut().for_each(|value| *value = as_recorded(value));
        let may_be_rounded = identity.values().any(is_beyond_floats);
        match self.by_identity.insert(identity, owned) {
            Some(_) if may_be_rounded => Err(ExtractError::AmbiguousKey { path: Vec::new() }),
            Some(_) => Err(ExtractError::malformed("one item is listed twice")),
            None => Ok(()),
        }
    }
}
