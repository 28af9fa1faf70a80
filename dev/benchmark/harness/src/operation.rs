//! What is timed, and on which form of the stored objects.

use std::fmt::Write;
use std::hint::black_box;

use serde_json::Value;

use crate::Subject;
use crate::meter::{resident_bytes, seconds};

/// A pass goes over this many separate objects, which is more than a processor's nearer caches hold.
pub const PASS: usize = 2_000;

const FILLED: usize = 10_000;

pub struct Operation {
    pub name: &'static str,
    pub title: &'static str,
    form: Form,
    work: Work,
}

#[derive(Clone, Copy)]
enum Form {
    Stored,
    /// Each copy has a field manager of its own, so that `Compact` can share nothing.
    WithOwnManager,
    WithoutManagedFields,
    /// Without the status and the metadata that the server sets, but with its defaults.
    Bare,
    LastTextChanged,
}

#[derive(Clone, Copy)]
enum Work {
    /// The objects are kept, as in a cache, and dropping them is not timed.
    Read,
    Write,
    Clone,
    /// With objects that were read separately.
    Compare {
        with: Form,
        is_equal: bool,
    },
    Print,
}

const fn operation(name: &'static str, title: &'static str, form: Form, work: Work) -> Operation {
    Operation { name, title, form, work }
}

pub const OPERATIONS: [Operation; 10] = [
    operation("read", "Reading a stored object", Form::Stored, Work::Read),
    operation("write", "Writing a stored object", Form::Stored, Work::Write),
    operation("read-unshared", "Reading one whose `managedFields` no other has", Form::WithOwnManager, Work::Read),
    operation("read-stripped", "Reading one without `managedFields`", Form::WithoutManagedFields, Work::Read),
    operation("read-bare", "Reading a bare manifest", Form::Bare, Work::Read),
    operation("write-bare", "Writing a bare manifest", Form::Bare, Work::Write),
    operation("clone", "Cloning a stored object", Form::Stored, Work::Clone),
    operation(
        "compare-equal",
        "Comparing equal ones",
        Form::Stored,
        Work::Compare { with: Form::Stored, is_equal: true },
    ),
    operation(
        "compare-unequal",
        "Comparing ones that differ in the last field",
        Form::Stored,
        Work::Compare { with: Form::LastTextChanged, is_equal: false },
    ),
    operation("debug", "Printing one with `Debug`", Form::Stored, Work::Print),
];

impl Operation {
    pub fn is_reading(&self) -> bool {
        matches!(self.work, Work::Read)
    }
}

/// An operation with its input.
pub struct Trial {
    work: Work,
    texts: Vec<String>,
    compared_texts: Vec<String>,
}

impl Trial {
    pub fn new(operation: &Operation, stored: &[&str]) -> Self {
        let count = if let Form::WithOwnManager = operation.form { FILLED } else { stored.len() };
        let texts = |form: Form| stored.iter().cycle().zip(0..count).map(|(text, copy)| form.of(text, copy)).collect();
        let compared_texts = if let Work::Compare { with, .. } = operation.work { texts(with) } else { Vec::new() };
        Self { work: operation.work, texts: texts(operation.form), compared_texts }
    }

    pub fn named(name: &str, stored: &[&str]) -> Self {
        Self::new(OPERATIONS.iter().find(|operation| operation.name == name).expect("the name of an operation"), stored)
    }

    /// Reads many objects into an empty subject, and gives the CPU seconds and the resident bytes for each.
    pub fn fill(&self, subject: &mut dyn Subject) -> [f64; 2] {
        let before = resident_bytes();
        let seconds = seconds(|| self.timed_loop(subject, FILLED));
        [seconds, resident_bytes() - before].map(|total| total / FILLED as f64)
    }

    /// Leaves the objects for a pass in the subject.
    pub fn prepare(&self, subject: &mut dyn Subject) {
        for texts in [&self.texts, &self.compared_texts] {
            assert!(texts.iter().cycle().take(PASS).all(|text| subject.read(text)));
        }
    }

    /// The CPU seconds for `count` objects, of which there are at most [`PASS`].
    pub fn pass(&self, subject: &mut dyn Subject, count: usize) -> f64 {
        match self.work {
            Work::Read => subject.truncate(0),
            Work::Clone => subject.truncate(PASS),
            Work::Write | Work::Compare { .. } | Work::Print => {}
        }
        seconds(|| self.timed_loop(subject, count))
    }

    /// A function of its own, so that a profiler can leave out all else.
    #[inline(never)]
    fn timed_loop(&self, subject: &mut dyn Subject, count: usize) {
        let (mut json, mut printed) = (Vec::new(), String::new());
        for (index, text) in self.texts.iter().cycle().take(count).enumerate() {
            match self.work {
                Work::Read => assert!(subject.read(text)),
                Work::Write => subject.write(index, black_box(&mut json)),
                Work::Clone => subject.copy(index),
                Work::Compare { is_equal, .. } => assert_eq!(subject.compare(index, PASS + index), is_equal),
                Work::Print => write!(black_box(&mut printed), "{:?}", subject.show(index)).unwrap(),
            }
            json.clear();
            printed.clear();
        }
    }
}

impl Form {
    fn of(self, stored: &str, copy: usize) -> String {
        let mut object: Value = serde_json::from_str(stored).unwrap();
        let metadata = object["metadata"].as_object_mut().unwrap();
        match self {
            Self::Stored => return stored.to_owned(),
            Self::WithOwnManager => metadata["managedFields"][0]["manager"] = format!("manager-{copy}").into(),
            Self::WithoutManagedFields => _ = metadata.remove("managedFields").unwrap(),
            Self::Bare => {
                metadata.retain(|key, _| ["name", "namespace", "labels", "annotations"].contains(&key.as_str()));
                object.as_object_mut().unwrap().remove("status");
            }
            Self::LastTextChanged => {
                // Of the same length, or a comparison would not have to look at it.
                let text = last_text(&mut object).unwrap();
                let other = if text.pop() == Some('x') { 'y' } else { 'x' };
                text.push(other);
            }
        }
        object.to_string()
    }
}

fn last_text(value: &mut Value) -> Option<&mut String> {
    match value {
        Value::String(text) => Some(text),
        Value::Array(items) => items.iter_mut().rev().find_map(last_text),
        Value::Object(fields) => fields.values_mut().rev().find_map(last_text),
        _ => None,
    }
}
