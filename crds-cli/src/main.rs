//! `cargo crds`: pins, compares and expands Kubernetes CRD files.

mod args;
mod catalogue;
mod commands;
mod diff_report;
mod import;
mod input;
mod project;
mod terminal;
mod validate;

use std::process::ExitCode;

/// How a command that could run ended.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Clean,
    FoundSomething,
}

impl Outcome {
    fn found_if(found: bool) -> Self {
        if found { Self::FoundSomething } else { Self::Clean }
    }
}

fn main() -> ExitCode {
    match args::run() {
        Ok(Outcome::Clean) => ExitCode::SUCCESS,
        Ok(Outcome::FoundSomething) => ExitCode::from(1),
        Err(error) => {
            terminal::error(format_args!("{error:#}"));
            ExitCode::from(2)
        }
    }
}
