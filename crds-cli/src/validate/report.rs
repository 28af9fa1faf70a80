//! What was found, for people and for programs.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;
use serde_json::{Value, json};

use super::recognize::NoManifest;
use crate::terminal::{self, BOLD, RED, count, printable};

#[derive(Clone, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ObjectName {
    pub api_version: Option<String>,
    pub kind: Option<String>,
    namespace: Option<String>,
    name: Option<String>,
}

impl ObjectName {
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

/// A problem or a warning.
#[derive(Serialize)]
pub struct Finding {
    pub file: String,
    pub line: Option<usize>,
    #[serde(flatten)]
    pub object: ObjectName,
    pub field: String,
    pub reason: &'static str,
    pub message: String,
}

/// Why an object was not checked.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Skip {
    NoCrd,
    Asked,
    /// A CRD, which `import` takes as a source of types.
    Definition,
}

#[derive(Default)]
pub struct Report {
    valid: usize,
    invalid: usize,
    /// How many of those are of built-in kinds.
    built_in: usize,
    /// How many objects of each `apiVersion` and `kind` were not checked.
    skipped: BTreeMap<(String, String, Skip), usize>,
    skipped_files: BTreeMap<NoManifest, Vec<String>>,
    problems: Vec<Finding>,
    warnings: Vec<Finding>,
}

impl Report {
    pub fn add_object(&mut self, mut problems: Vec<Finding>) {
        *if problems.is_empty() { &mut self.valid } else { &mut self.invalid } += 1;
        problems.sort_by_key(|problem| (problem.field.is_empty(), problem.line));
        self.problems.append(&mut problems);
    }

    pub fn count_built_in(&mut self) {
        self.built_in += 1;
    }

    pub fn add_warnings(&mut self, mut warnings: Vec<Finding>) {
        self.warnings.append(&mut warnings);
    }

    pub fn add_unreadable(&mut self, file: &str, error: &crds_yaml::Error) {
        let (file, object, field) = (file.to_owned(), ObjectName::default(), String::new());
        let message = error.kind.to_string();
        self.problems.push(Finding { file, line: error.line, object, field, reason: "Unreadable", message });
    }

    pub fn skip(&mut self, name: ObjectName, why: Skip) {
        *self.skipped.entry((name.api_version.unwrap_or_default(), name.kind.unwrap_or_default(), why)).or_default() +=
            1;
    }

    pub fn skip_file(&mut self, file: &str, why: NoManifest) {
        self.skipped_files.entry(why).or_default().push(file.to_owned());
    }

    pub fn is_empty(&self) -> bool {
        self.valid == 0 && self.skipped.is_empty() && !self.has_problems()
    }

    pub fn has_problems(&self) -> bool {
        !self.problems.is_empty()
    }

    pub fn to_json(&self) -> Value {
        let skipped = self.skipped.iter().map(
            |((api_version, kind, _), objects)| json!({"apiVersion": api_version, "kind": kind, "objects": objects}),
        );
        json!({
            "valid": self.valid,
            "invalid": self.invalid,
            "builtIn": self.built_in,
            "skipped": Value::from_iter(skipped),
            "skippedFiles": Vec::from_iter(self.skipped_files.values().flatten()),
            "problems": self.problems,
            "warnings": self.warnings,
        })
    }

    pub fn list_skipped(&self) {
        for (why, files) in &self.skipped_files {
            terminal::status("Skipped", why.describe(files.len()));
        }
        for ((api_version, kind, why), objects) in &self.skipped {
            let why = match why {
                Skip::NoCrd => "no CRD",
                Skip::Asked => "--skip",
                Skip::Definition => "read only for its types",
            };
            terminal::status("Skipped", format_args!("{objects} {kind} ({api_version}): {why}"));
        }
    }

    /// For a command whose standard output is not this report.
    pub fn tell_findings(&self) {
        self.warnings.iter().for_each(terminal::warning);
        self.problems.iter().for_each(terminal::problem);
    }

    pub fn summarize(&self) {
        self.warnings.iter().for_each(terminal::warning);
        self.list_skipped();
        if self.built_in > 0 {
            let objects = count(self.built_in, "built-in object");
            terminal::status(
                "Note",
                format_args!("{objects}: only fields and types are checked, and the server checks more"),
            );
        }
        let (checked, problems) = (count(self.valid + self.invalid, "object"), count(self.problems.len(), "problem"));
        terminal::status("Checked", format_args!("{checked}: {} valid, {problems}", self.valid));
    }
}

/// One problem a line.
impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.problems.iter().try_for_each(|problem| writeln!(f, "{problem}"))
    }
}

/// Starts with `file:line:`, as editors and CI logs expect.
impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        write!(f, "{BOLD}{}{line}:{BOLD:#} ", printable(&self.file))?;
        let label = self.object.label();
        if !label.is_empty() {
            write!(f, "{}: ", printable(label))?;
        }
        if !self.field.is_empty() {
            write!(f, "{RED}{}{RED:#}: ", printable(&self.field))?;
        }
        f.write_str(&printable(&self.message))
    }
}
