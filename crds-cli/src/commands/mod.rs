//! One module for each subcommand. The doc comment of its `Args` is its help.

pub mod add;
pub mod check;
pub mod completions;
pub mod diff;
pub mod expand;
pub mod import;
mod inputs;
pub mod list;
pub mod remove;
pub mod sync;
pub mod update;
pub mod validate;
