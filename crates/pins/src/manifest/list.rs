//! Changes a TOML list of strings in place, so that its comments and layout stay.

use std::collections::{BTreeMap, VecDeque};

use toml_edit::{Array, RawString, Value};

/// Makes `array`, whose entries mean `old`, hold `new`.
pub(super) fn rewrite(array: &mut Array, old: &[String], new: &[String]) {
    let (successors, added) = pair(old, new);
    let entries: Vec<_> = array.iter().cloned().collect();
    let indent = entries.iter().rev().find_map(|entry| Some(above(entry).rsplit_once('\n')?.1));
    let mut below = text(Some(array.trailing())).to_owned();
    array.clear();
    // The comments of an entry that goes stay where it was.
    let mut left_behind = None;
    for (index, (entry, successor)) in entries.iter().zip(successors).enumerate() {
        let before = joined(left_behind.take(), above(entry));
        let mut after = text(entry.decor().suffix());
        if index + 1 == entries.len() && !array.trailing_comma() {
            below.insert_str(0, std::mem::take(&mut after));
        }
        match successor {
            Some(same) if *same == old[index] => array.push_formatted(entry.clone().decorated(before, after)),
            Some(other) => array.push_formatted(Value::from(other).decorated(before, after)),
            None => left_behind = Some(joined(Some(before), after)),
        }
    }
    below = joined(left_behind.filter(|text| text.contains('#') || below.contains('#')), &below);
    for entry in added {
        let (comments, closing) = below.rsplit_once('\n').unwrap_or(("", ""));
        let before = match indent {
            None if !below.contains('\n') => if array.is_empty() { "" } else { " " }.to_owned(),
            _ => format!("{comments}\n{}", indent.unwrap_or("    ")),
        };
        below = if below.contains('\n') { format!("\n{closing}") } else { below };
        array.push_formatted(Value::from(entry).decorated(before, ""));
    }
    array.set_trailing(below);
}

/// What takes the place of each old entry, and the new entries that take none.
fn pair<'n>(old: &[String], new: &'n [String]) -> (Vec<Option<&'n String>>, Vec<&'n String>) {
    let (mut successors, mut unpaired) = (vec![None; old.len()], Vec::from_iter(new));
    // An equal entry goes first, then one with an equal file name, as after `--to`, and then any.
    let likenesses: [fn(&str) -> &str; 3] = [|all| all, |path| path.rsplit(['/', ':']).next().unwrap_or(path), |_| ""];
    for likeness in likenesses {
        let mut places = BTreeMap::<_, VecDeque<_>>::new();
        for (index, entry) in old.iter().enumerate().filter(|(index, _)| successors[*index].is_none()) {
            places.entry(likeness(entry)).or_default().push_back(index);
        }
        unpaired.retain(|entry| {
            let place = places.get_mut(likeness(entry)).and_then(VecDeque::pop_front);
            place.map(|index| successors[index] = Some(*entry)).is_none()
        });
    }
    (successors, unpaired)
}

fn text(raw: Option<&RawString>) -> &str {
    raw.and_then(RawString::as_str).unwrap_or_default()
}

/// All between an entry and the comma before it, which includes a comment at the end of that line.
fn above(entry: &Value) -> &str {
    text(entry.decor().prefix())
}

/// The text around an entry that is gone, without an empty line in its place.
fn joined(before: Option<String>, after: &str) -> String {
    match before {
        None => after.to_owned(),
        Some(before) if after.trim_start_matches(' ').starts_with('\n') => before.trim_end().to_owned() + after,
        Some(before) => before + after.trim_start_matches(' '),
    }
}
