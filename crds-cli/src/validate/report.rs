//! What was found, for people and for programs.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;
use serde_json::{Value, json};

use crate::terminal::{self, BOLD, RED, count, printable};

#[derive(Clone, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Identity {
    pub api_version: Option<String>,
    pub kind: Option<String>,
    namespace: Option<String>,
    name: Option<String>,
}

impl Identity {
    pub fn of(object: &Value) -> Self {
        // Each problem repeats these, and no valid one is longer.
        let text = |value: &Value| value.as_str().filter(|it| !it.is_empty()).map(|it| it.chars().take(320).collect());
        let metadata = &object["metadata"];
        Self {
            api_version: text(&object["apiVersion"]),
            kind: text(&object["kind"]),
            namespace: text(&metadata["namespace"]),
            name: text(&metadata["name"]).or_else(|| text(&metadata["generateName"])),
        }
    }

    /// `Kind namespace/name`, or as much of that as there is.
    fn label(&self) -> String {
        let name: Vec<_> = [&self.namespace, &self.name].into_iter().flatten().map(String::as_str).collect();
        format!("{} {}", self.kind.as_deref().unwrap_or_default(), name.join("/")).trim().to_owned()
    }
}

#[derive(Serialize)]
pub struct Problem {
    pub file: String,
    pub line: Option<usize>,
    #[serde(flatten)]
    pub object: Identity,
    pub field: String,
    pub reason: &'static str,
    pub message: String,
}

#[derive(Default)]
pub struct Report {
    pub is_strict: bool,
    objects: usize,
    invalid: usize,
    /// How many objects of each `apiVersion` and `kind` had no CRD.
    skipped: BTreeMap<(String, String), usize>,
    problems: Vec<Problem>,
}

impl Report {
    pub fn new(is_strict: bool) -> Self {
        Self { is_strict, ..Self::default() }
    }

    pub fn add_object(&mut self, mut problems: Vec<Problem>) {
        self.objects += 1;
        self.invalid += usize::from(!problems.is_empty());
        problems.sort_by_key(|problem| (problem.field.is_empty(), problem.line));
        self.problems.append(&mut problems);
    }

    pub fn add_unreadable(&mut self, file: &str, line: Option<usize>, message: String) {
        let (file, object, field) = (file.to_owned(), Identity::default(), String::new());
        self.problems.push(Problem { file, line, object, field, reason: "Unreadable", message });
    }

    pub fn skip(&mut self, api_version: &str, kind: &str) {
        *self.skipped.entry((api_version.to_owned(), kind.to_owned())).or_default() += 1;
    }

    pub fn is_empty(&self) -> bool {
        self.objects == 0 && !self.has_problems()
    }

    pub fn has_problems(&self) -> bool {
        !self.problems.is_empty()
    }

    fn valid(&self) -> usize {
        self.objects - self.invalid - self.skipped.values().sum::<usize>()
    }

    pub fn to_json(&self) -> Value {
        let skipped = self
            .skipped
            .iter()
            .map(|((api_version, kind), objects)| json!({"apiVersion": api_version, "kind": kind, "objects": objects}));
        json!({"valid": self.valid(), "invalid": self.invalid, "skipped": Value::from_iter(skipped), "problems": self.problems})
    }

    pub fn summarize(&self) {
        for ((api_version, kind), objects) in &self.skipped {
            terminal::status("Skipped", format_args!("{objects} {kind} ({api_version}): no CRD"));
        }
        let (checked, problems) = (count(self.valid() + self.invalid, "object"), count(self.problems.len(), "problem"));
        terminal::status("Checked", format_args!("{checked}: {} valid, {problems}", self.valid()));
    }
}

/// One problem a line, starting with `file:line:` as editors and CI logs expect.
impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for problem in &self.problems {
            let line = problem.line.map(|line| format!(":{line}")).unwrap_or_default();
            write!(f, "{BOLD}{}{line}:{BOLD:#} ", printable(&problem.file))?;
            let label = problem.object.label();
            if !label.is_empty() {
                write!(f, "{}: ", printable(label))?;
            }
            if !problem.field.is_empty() {
                write!(f, "{RED}{}{RED:#}: ", printable(&problem.field))?;
            }
            writeln!(f, "{}", printable(&problem.message))?;
        }
        Ok(())
    }
}
