//! Times any type's objects. Only [`Objects`] is generic, so that little else is in a program's build time.

mod listed;

use std::fmt::{Debug, Write};
use std::hint::black_box;
use std::time::Instant;
use std::{env, fs};

pub use listed::as_the_server_lists;
use serde::Serialize;
use serde::de::DeserializeOwned;

const HELD: usize = 10_000;
const TIMED: usize = 2_000;
const PASSES: usize = 7;

/// Objects of one type, and copies of them.
pub trait Subject {
    /// Adds the object in `json`, if it is one.
    fn read(&mut self, json: &str) -> bool;
    /// Writes one object.
    fn write(&self, index: usize, output: &mut Vec<u8>);
    /// Adds a copy of one object.
    fn copy(&mut self, index: usize);
    /// Compares one object with its copy.
    fn compare(&self, index: usize) -> bool;
    /// One object, for printing.
    fn show(&self, index: usize) -> &dyn Debug;
    /// Drops the copies, and the objects past `length`.
    fn truncate(&mut self, length: usize);
}

/// The [`Subject`] of one type.
pub struct Objects<K>(Vec<K>, Vec<K>);

impl<K> Default for Objects<K> {
    fn default() -> Self {
        Self(Vec::new(), Vec::new())
    }
}

impl<K: Clone + Debug + PartialEq + Serialize + DeserializeOwned> Subject for Objects<K> {
    fn read(&mut self, json: &str) -> bool {
        serde_json::from_str(json).map(|object| self.0.push(object)).is_ok()
    }

    fn write(&self, index: usize, output: &mut Vec<u8>) {
        serde_json::to_writer(output, &self.0[index]).unwrap();
    }

    fn copy(&mut self, index: usize) {
        self.1.push(self.0[index].clone());
    }

    fn compare(&self, index: usize) -> bool {
        self.0[index] == self.1[index]
    }

    fn show(&self, index: usize) -> &dyn Debug {
        &self.0[index]
    }

    fn truncate(&mut self, length: usize) {
        self.0.truncate(length);
        self.1.clear();
    }
}

/// `PROGRAM readable KIND FILE` prints the lines that it can read, and `PROGRAM measure KIND FILE` its figures.
pub fn main(subjects: &mut [(&str, &mut dyn Subject)]) {
    let [_, job, kind, file] = &env::args().collect::<Vec<_>>()[..] else { panic!("usage: JOB KIND FILE") };
    let subject = &mut *subjects.iter_mut().find(|(name, _)| name == kind).expect("a kind of this set").1;
    let text = fs::read_to_string(file).unwrap();
    let lines: Vec<_> = text.lines().collect();
    if job == "readable" {
        lines.iter().filter(|line| subject.read(line)).for_each(|line| println!("{line}"));
        return;
    }
    let before = resident_bytes();
    assert!(lines.iter().cycle().take(HELD).all(|line| subject.read(line)));
    println!("{}", (resident_bytes() - before) / HELD as f64);

    let [read, write] = read_and_write(subject, &lines, TIMED);
    let clone = best(subject, TIMED, TIMED, |subject, index| subject.copy(index));
    let compare = best_of(|| (0..TIMED).for_each(|index| assert!(subject.compare(index))));
    let mut output = String::new();
    let print = best(subject, TIMED, TIMED, |subject, index| {
        output.clear();
        write!(output, "{:?}", subject.show(index)).unwrap();
    });
    [read, write, clone, compare, print].iter().for_each(|seconds| println!("{}", seconds * 1e6 / TIMED as f64));

    let listed: Vec<_> = lines.iter().map(|line| as_the_server_lists(line)).collect();
    let listed: Vec<_> = listed.iter().map(String::as_str).collect();
    read_and_write(subject, &listed, HELD).iter().for_each(|seconds| println!("{}", seconds * 1e3));
}

fn read_and_write(subject: &mut dyn Subject, lines: &[&str], count: usize) -> [f64; 2] {
    let read = best(subject, 0, count, |subject, index| assert!(subject.read(lines[index % lines.len()])));
    let mut output = Vec::new();
    let write = best(subject, count, count, |subject, index| {
        output.clear();
        subject.write(index, black_box(&mut output));
    });
    [read, write]
}

/// The seconds of the best pass over `count` objects, each starting with `kept` of them.
fn best(subject: &mut dyn Subject, kept: usize, count: usize, mut step: impl FnMut(&mut dyn Subject, usize)) -> f64 {
    let passes = (0..PASSES * TIMED / count + 1).map(|_| {
        subject.truncate(kept);
        seconds(|| (0..count).for_each(|index| step(subject, index)))
    });
    passes.fold(f64::INFINITY, f64::min)
}

/// The seconds of the best of several passes.
pub fn best_of(mut pass: impl FnMut()) -> f64 {
    (0..PASSES).map(|_| seconds(&mut pass)).fold(f64::INFINITY, f64::min)
}

fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

/// This counts the allocator's own overhead too, as a user's `top` would.
pub fn resident_bytes() -> f64 {
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let kilobytes = status.lines().find_map(|line| line.strip_prefix("RssAnon:")).unwrap();
    kilobytes.trim().trim_end_matches(" kB").parse::<f64>().unwrap() * 1024.0
}
