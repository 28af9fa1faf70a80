//! The program that holds all the sides' types for one kind.

use std::process::Command;
use std::{env, fs};

use serde_json::{Value, json};

use crate::operation::{OPERATIONS, PASS, Trial};
use crate::{SIDES, Subject, in_turns, print_figures};

/// Runs the job that the command line names, on a file with one stored object on each line.
pub fn contest(mut sides: [Box<dyn Subject>; 3]) {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let arguments: Vec<_> = arguments.iter().map(String::as_str).collect();
    let [file, job @ ..] = &arguments[..] else { return print_usage() };
    let text = fs::read_to_string(file).unwrap();
    let stored: Vec<_> = text.lines().collect();
    let index = |name| SIDES.iter().position(|side| side == name).expect("the name of a side");
    match job {
        ["readable"] => print_readable(&mut sides, &stored),
        ["compare", rounds] => {
            compare(&mut sides, &stored, rounds.parse().unwrap());
            compare_filling(file, rounds.parse().unwrap());
        }
        ["fill", side, operation] => {
            println!("{}", json!(Trial::named(operation, &stored).fill(&mut *sides[index(side)])))
        }
        ["repeat", side, operation, count] => {
            repeat(&mut *sides[index(side)], &Trial::named(operation, &stored), count.parse().unwrap());
        }
        _ => panic!("run this without arguments to see its usage"),
    }
}

fn print_usage() {
    println!("SIDE: {}", SIDES.join(", "));
    println!("OPERATION: {}", OPERATIONS.map(|operation| operation.name).join(", "));
    println!("The function `timed_loop` holds the operation, without the preparation.");
}

/// Prints each object that all sides read, after the word `kept` or `changed` for what kopium's type writes back.
fn print_readable(sides: &mut [Box<dyn Subject>; 3], stored: &[&str]) {
    for text in stored {
        let is_kept = sides.each_mut().map(|side| {
            let mut json = Vec::new();
            side.truncate(0);
            side.read(text).then(|| side.write(0, &mut json))?;
            Some(serde_json::from_slice::<Value>(&json).unwrap() == serde_json::from_str::<Value>(text).unwrap())
        });
        assert_eq!(is_kept[1..], [Some(true); 2], "crds did not keep {text}");
        if let Some(is_kept) = is_kept[0] {
            println!("{} {text}", if is_kept { "kept" } else { "changed" });
        }
    }
}

fn compare(sides: &mut [Box<dyn Subject>; 3], stored: &[&str], rounds: usize) {
    for operation in &OPERATIONS {
        let trial = Trial::new(operation, stored);
        let seconds = in_turns(rounds, |side| {
            let subject = &mut *sides[side];
            trial.prepare(subject);
            // After this pass the caches hold this side's code, and its list has its full size.
            trial.pass(subject, PASS);
            let seconds = trial.pass(subject, PASS);
            subject.truncate(0);
            seconds
        });
        print_figures(&format!("{}, µs", operation.title), seconds.map(|seconds| seconds * 1e6 / PASS as f64));
    }
}

/// Reading into memory that the kernel has yet to hand out, as the first list does. That takes a new process each time.
fn compare_filling(file: &str, rounds: usize) {
    for operation in OPERATIONS.iter().filter(|operation| operation.is_reading()) {
        let mut bytes = [0.0; SIDES.len()];
        let seconds = in_turns(rounds.div_ceil(2), |side| {
            let mut program = Command::new(env::current_exe().unwrap());
            program.args([file, "fill", SIDES[side], operation.name]).env_remove("GLIBC_TUNABLES");
            let seconds;
            [seconds, bytes[side]] = serde_json::from_slice(&program.output().unwrap().stdout).unwrap();
            seconds
        });
        print_figures(&format!("{} into new memory, µs", operation.title), seconds.map(|seconds| seconds * 1e6));
        print_figures(&format!("{}: bytes held", operation.title), bytes);
    }
}

fn repeat(subject: &mut dyn Subject, trial: &Trial, count: usize) {
    trial.prepare(subject);
    let seconds: f64 = (0..count).step_by(PASS).map(|done| trial.pass(subject, PASS.min(count - done))).sum();
    println!("{:.3} µs an object", seconds * 1e6 / count as f64);
}
