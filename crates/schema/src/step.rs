/// One step from a value to a part of it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// A field of an object, or a key of a map.
    Key(String),
    /// An item of a list.
    Index(usize),
}
