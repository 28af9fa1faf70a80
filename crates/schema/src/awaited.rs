//! What a definition says of when its objects are ready.

use std::fmt;

use crate::Version;
use crate::status::{CONDITIONS, writer_key};

/// The endings of the conditions that mean success, the most final first. Others, such as `Paused`, are printed too.
pub const SUCCESSES: [&str; 12] = [
    "Ready",
    "Available",
    "Programmed",
    "Succeeded",
    "Complete",
    "Healthy",
    "Established",
    "Accepted",
    "Admitted",
    "Applied",
    "Reconciled",
    "Synced",
];

/// The report that a new object of a kind is sure to get.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Awaited {
    /// The condition of this type.
    Condition(String),
    /// An entry in `parents` or `ancestors`.
    Entries,
    /// Some status.
    Status,
}

impl Awaited {
    /// Reads what `Display` wrote.
    pub fn parse(text: &str) -> Option<Self> {
        Some(match text.strip_prefix("crds-awaits-")? {
            "entries" => Self::Entries,
            "status" => Self::Status,
            condition => Self::Condition(condition.strip_prefix("condition-")?.to_owned()),
        })
    }
}

impl fmt::Display for Awaited {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Condition(r#type) => write!(f, "crds-awaits-condition-{type}"),
            Self::Entries => f.write_str("crds-awaits-entries"),
            Self::Status => f.write_str("crds-awaits-status"),
        }
    }
}

impl Version<'_> {
    /// A kind that declares conditions gets some status, and the condition that `kubectl get` prints.
    pub fn awaited(&self) -> Option<Awaited> {
        let status = &self.json["schema"]["openAPIV3Schema"]["properties"]["status"];
        let fields = &status["properties"];
        let has_entries = |(key, list): (&String, &serde_json::Value)| {
            key != CONDITIONS && writer_key(key).is_some_and(|writer| list["items"]["properties"][writer].is_object())
        };
        if fields.as_object()?.iter().any(has_entries) {
            return Some(Awaited::Entries);
        }
        let columns = fields.get(CONDITIONS).map(|_| self.printer_columns())?;
        let paths: Vec<_> = columns.iter().filter_map(|column| column.json_path.strip_prefix(".status.")).collect();
        let printed = paths.iter().filter(|path| path.starts_with("conditions[?(@.type"));
        let printed: Vec<_> = printed.filter_map(|path| path.split(['"', '\'']).nth(1)).collect();
        let exact = SUCCESSES.iter().find_map(|success| printed.iter().find(|it| *it == success));
        match exact.or_else(|| SUCCESSES.iter().find_map(|success| printed.iter().find(|it| it.ends_with(success)))) {
            Some(r#type) => Some(Awaited::Condition((*r#type).to_owned())),
            // An open status that nothing prints is one that a project gives to all its kinds, and rarely fills, as Istio does.
            None if paths.is_empty() && status["x-kubernetes-preserve-unknown-fields"] == true => None,
            None => (!self.is_built_in).then_some(Awaited::Status),
        }
    }
}
