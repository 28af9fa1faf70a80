//! A rule's `fieldPath`: the part of `self` that it blames.

use crds_schema::{Additional, did_you_mean};

use crate::go::regex::go_regex;
use crate::path::{Path, Step};
use crate::schema::Node;
use crate::violation::{Violation, quote};

const ESCAPES: [(char, char); 9] = [
    ('\\', '\\'),
    ('\'', '\''),
    ('a', '\x07'),
    ('b', '\x08'),
    ('f', '\x0c'),
    ('n', '\n'),
    ('r', '\r'),
    ('t', '\t'),
    ('v', '\x0b'),
];

#[derive(Default)]
pub(super) struct FieldPath {
    spelling: String,
    steps: Vec<Step>,
}

impl FieldPath {
    /// Reads steps of the forms `.name` and `['name']`, or says why they lead nowhere.
    pub fn new(mut text: &str, node: &Node) -> Result<Self, String> {
        let mut path = Self::default();
        let mut node = Some(node);
        while !text.is_empty() {
            let (name, rest) = step(text).ok_or_else(|| format!("{} is neither .name nor ['name']", quote(text)))?;
            path.spelling += &match node {
                Some(map) if map.properties.is_empty() && !matches!(map.additional, Additional::Undeclared) => {
                    format!("[{name}]")
                }
                Some(object) if object.properties.contains_key(&name) => {
                    format!("{}{name}", if path.steps.is_empty() { "" } else { "." })
                }
                _ => {
                    let declared = node.into_iter().flat_map(|node| node.properties.keys().map(String::as_str));
                    return Err(format!("there is no field {}{}", quote(&name), did_you_mean(&name, declared)));
                }
            };
            (node, text) = (node.and_then(|node| node.child(&name)), rest);
            path.steps.push(Step::Key(name));
        }
        Ok(path)
    }

    /// Moves a violation at `path` to this part.
    pub fn blame(&self, mut violation: Violation, path: &Path) -> Violation {
        if !self.steps.is_empty() {
            violation.field = path.field(&self.spelling).spelling();
            violation.path.extend_from_slice(&self.steps);
        }
        violation
    }
}

/// The name in the first step, and the text after that.
fn step(text: &str) -> Option<(String, &str)> {
    let step = go_regex!(r"^(?:\.([^.\[\]]+)|\['((?:[^'\\]|\\.)*)'\])").captures(text)?;
    let rest = &text[step[0].len()..];
    if let Some(plain) = step.get(1) {
        return Some((plain.as_str().to_owned(), rest));
    }
    if step[2].ends_with('\\') {
        // The server takes the closing quote for an escaped one.
        return None;
    }
    let (mut name, mut quoted) = (String::new(), step[2].chars());
    while let Some(c) = quoted.next() {
        let escaped = |letter| ESCAPES.iter().find(|(written, _)| *written == letter).map(|(_, meant)| *meant);
        name.push(if c == '\\' { escaped(quoted.next()?)? } else { c });
    }
    Some((name, rest))
}
