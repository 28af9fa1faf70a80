//! Time and memory, and how they are passed to the benchmark.

use std::fs;

use cpu_time::ProcessTime;

/// The types that are compared at run time, in the order of all figures.
pub const SIDES: [&str; 3] = ["kopium", "plain", "compact"];

/// The CPU time of this process so far.
pub fn cpu_seconds() -> f64 {
    ProcessTime::now().as_duration().as_secs_f64()
}

pub(crate) fn seconds(work: impl FnOnce()) -> f64 {
    let start = cpu_seconds();
    work();
    cpu_seconds() - start
}

/// The CPU time of the best of several passes.
pub fn best_seconds(mut pass: impl FnMut()) -> f64 {
    (0..7).map(|_| seconds(&mut pass)).fold(f64::INFINITY, f64::min)
}

/// The lowest figure of each side. The sides take turns, and another one begins each round.
pub fn in_turns(rounds: usize, mut measure: impl FnMut(usize) -> f64) -> [f64; 3] {
    let mut best = [f64::INFINITY; SIDES.len()];
    for round in 0..rounds {
        for side in (0..SIDES.len()).map(|turn| (round + turn) % SIDES.len()) {
            best[side] = best[side].min(measure(side));
        }
    }
    best
}

/// Prints a line that the benchmark puts into the table with this title.
pub fn print_figures(title: &str, [kopium, plain, compact]: [f64; 3]) {
    println!("{title}\t{kopium}\t{plain}\t{compact}");
}

/// The heap and the stack. This counts the allocator's own overhead too, as a user's `top` would.
pub fn resident_bytes() -> f64 {
    status_bytes("RssAnon:")
}

/// The most that this process has held, with its code.
pub fn peak_resident_bytes() -> f64 {
    status_bytes("VmHWM:")
}

fn status_bytes(label: &str) -> f64 {
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let kilobytes = status.lines().find_map(|line| line.strip_prefix(label)).unwrap();
    kilobytes.trim().trim_end_matches(" kB").parse::<f64>().unwrap() * 1024.0
}
