use serde_json::Value;

use crate::printable;

/// One step from a value to a part of it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// A field of an object, or a key of a map.
    Key(String),
    /// An item of a list.
    Index(usize),
}

impl Step {
    /// The path for people, as in `spec.ports[0].name`.
    pub fn spell(path: &[Self]) -> String {
        let steps = path.iter().enumerate().map(|(position, step)| match step {
            Self::Key(key) => format!("{}{}", if position == 0 { "" } else { "." }, printable(key)),
            Self::Index(index) => format!("[{index}]"),
        });
        steps.collect()
    }

    /// The part that the path leads to, which must exist.
    pub fn follow<'a>(path: &[Self], whole: &'a mut Value) -> &'a mut Value {
        path.iter().fold(whole, |value, step| match step {
            Self::Key(key) => &mut value[key],
            Self::Index(index) => &mut value[index],
        })
    }
}
