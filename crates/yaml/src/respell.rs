//! Rewrites the anchors and tags of a document so that the parser reads them as kubectl does.
//!
//! The parser mixes up the values of an anchor that is defined twice, so each definition gets a name of
//! its own. It hides standard tags or follows YAML 1.2 for them, so each becomes a local one, such as
//! `!binary`, which it hands over with the scalar's text. Every value stays on its line.

use std::collections::BTreeMap;

use crate::probe::Role;
use crate::survey::anchor_name;

const LINE_BREAKS: [char; 5] = ['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}'];

/// `sigils` is what a probe of `text` found.
pub(crate) fn respell(text: &str, sigils: &[(usize, Role)]) -> String {
    let (mut respelled, mut copied) = (String::with_capacity(text.len()), 0);
    let mut anchors = BTreeMap::new();
    for &(at, role) in sigils {
        if at < copied || role == Role::Text {
            continue;
        }
        let rest = &text[at..];
        let up_to = |end: Option<usize>| &rest[..end.unwrap_or(rest.len())];
        let name = anchor_name(&rest[1..]);
        let (length, replacement) = match (rest.as_bytes()[0], role) {
            (b'#', _) => (up_to(rest.find(LINE_BREAKS)).len(), "#".to_owned()),
            (b'!', role) => {
                let tag = up_to(rest.find(char::is_whitespace));
                // kubectl ignores the tag of a list or a map, as the parser does this one.
                (tag.len(), if role == Role::ScalarTag { format!("!{}", local_name(tag)) } else { "!!map".into() })
            }
            _ if name.is_empty() => continue,
            (b'&', _) => {
                anchors.insert(name, at);
                (1 + name.len(), format!("&{at}"))
            }
            _ => (1 + name.len(), anchors.get(name).map_or("*undefined".into(), |anchor| format!("*{anchor}"))),
        };
        respelled.extend([&text[copied..at], &replacement]);
        copied = at + length;
    }
    respelled + &text[copied..]
}

/// To kubectl, a scalar with a tag that it does not know is a string.
fn local_name(tag: &str) -> &str {
    let in_full = tag.strip_prefix("!<tag:yaml.org,2002:").and_then(|rest| rest.strip_suffix('>'));
    match tag.strip_prefix("!!").or(in_full) {
        Some(name @ ("binary" | "bool" | "float" | "int" | "merge" | "null")) => name,
        // The bare tag leaves `<<` its meaning.
        None if tag == "!" => "merge",
        _ => "str",
    }
}
