//! Who owns a value of a live object, by its `managedFields`.

use serde_json::Value;

use super::merge_patch::Part;

/// The nodes of `fieldsV1` for one value.
pub(crate) struct Owners<'a> {
    /// That of one manager's apply. It is null if the manager owns none of the value.
    pub ours: &'a Value,
    /// Those of the other entries that own some of it.
    pub others: Vec<&'a Value>,
}

impl<'a> Owners<'a> {
    pub fn of(live: &'a Value, manager: &str, part: Part) -> Self {
        let (ours, others): (Vec<_>, Vec<_>) = entries(live).iter().partition(|entry| is_apply(entry, manager, part));
        let ours = ours.first().map_or(&Value::Null, |entry| &entry["fieldsV1"]);
        Self { ours, others: others.into_iter().map(|entry| &entry["fieldsV1"]).collect() }
    }

    pub fn field(&self, key: &str) -> Self {
        self.step(&["f:", key].concat())
    }

    pub fn step(&self, step: &str) -> Self {
        Self { ours: &self.ours[step], others: self.others.iter().filter_map(|node| node.get(step)).collect() }
    }

    /// The server's own word on whether the value's parts have owners of their own, whatever schema the program has.
    pub fn is_granular(&self) -> bool {
        self.others.iter().chain([&self.ours]).any(|node| steps(node).next().is_some())
    }
}

pub(crate) fn entries(live: &Value) -> &[Value] {
    live["metadata"]["managedFields"].as_array().map_or(&[], Vec::as_slice)
}

pub(crate) fn is_apply(entry: &Value, manager: &str, part: Part) -> bool {
    let subresource = if part == Part::Status { "status" } else { "" };
    entry["manager"] == manager
        && entry["operation"] == "Apply"
        && entry["subresource"].as_str().unwrap_or_default() == subresource
}

/// The keys of the parts that a node names.
pub(crate) fn steps(node: &Value) -> impl Iterator<Item = &str> {
    node.as_object().into_iter().flatten().map(|(step, _)| step.as_str()).filter(|step| *step != ".")
}
