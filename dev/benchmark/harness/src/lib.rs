//! Times any type's objects. Only [`Objects`] is generic, so that little else is in a program's build time.

mod contest;
mod meter;
mod operation;
mod subject;

use std::hint::black_box;
use std::io;

pub use contest::contest;
pub use meter::{SIDES, best_seconds, cpu_seconds, in_turns, peak_resident_bytes, print_figures, resident_bytes};
pub use subject::{Objects, Subject};

/// Uses every method, so that a build cannot leave one out.
pub fn exercise(subjects: &mut [&mut dyn Subject]) {
    for line in io::stdin().lines().map(Result::unwrap) {
        for subject in black_box(&mut *subjects) {
            if subject.read(&line) {
                let mut json = Vec::new();
                subject.copy(0);
                subject.write(1, &mut json);
                println!("{} {} {:?}", json.len(), subject.compare(0, 1), subject.show(0));
                subject.truncate(0);
            }
        }
    }
}
