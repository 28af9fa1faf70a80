//! Reports go to standard output and all else to standard error, as with Cargo.

use std::fmt::Display;
use std::io::{self, Write};
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};
use clap::ColorChoice;
pub use crds_schema::printable;
use indicatif::{ProgressBar, ProgressFinish};

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GREEN: Style = AnsiColor::Green.on_default().bold();
pub const RED: Style = AnsiColor::Red.on_default().bold();
pub const YELLOW: Style = AnsiColor::Yellow.on_default().bold();

pub fn set_color(choice: ColorChoice) {
    match choice {
        ColorChoice::Auto => anstream::ColorChoice::Auto,
        ColorChoice::Always => anstream::ColorChoice::Always,
        ColorChoice::Never => anstream::ColorChoice::Never,
    }
    .write_global();
}

/// Writes a report. A reader that has had enough, such as `head`, is no error.
pub fn print(report: impl Display) -> Result<()> {
    let mut output = anstream::stdout().lock();
    match write!(output, "{report}").and_then(|()| output.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(error).context("cannot write to standard output")
        }
        _ => Ok(()),
    }
}

/// Writes foreign text as one line of a report.
pub fn print_line(text: impl Display) -> Result<()> {
    print(printable(text.to_string().replace('\n', " ")) + "\n")
}

/// There is nowhere to report that this failed, and it changes nothing about how the command went.
fn tell(line: impl Display) {
    let _ = writeln!(anstream::stderr().lock(), "{line}");
}

pub fn print_json(report: &serde_json::Value) -> Result<()> {
    // serde_json escapes only the controls below the space.
    let is_plain = |next: char| next == '\n' || !crds_schema::is_unprintable(next);
    let shown = |next: char| if is_plain(next) { next.into() } else { format!("\\u{:04x}", u32::from(next)) };
    print(format!("{report:#}\n").chars().map(shown).collect::<String>())
}

pub fn status(verb: &str, message: impl Display) {
    tell(format_args!("{GREEN}{verb:>12}{GREEN:#} {}", printable(message)));
}

pub fn note(message: impl Display) {
    tell(format_args!("{YELLOW}note{YELLOW:#}: {}", printable(message)));
}

/// The message may have styles, so its foreign text must be [`printable`] already.
pub fn warning(message: impl Display) {
    tell(format_args!("{YELLOW}warning{YELLOW:#}: {message}"));
}

/// An error after which the command goes on. Its foreign text must be [`printable`] already.
pub fn problem(message: impl Display) {
    tell(format_args!("{RED}error{RED:#}: {message}"));
}

pub fn error(message: impl Display) {
    let lines: Vec<_> = message.to_string().lines().map(printable).collect();
    tell(format_args!("{RED}error{RED:#}: {}", lines.join("\n  ")));
}

/// A line that shows on a terminal only, and is erased when dropped.
pub fn spinner() -> ProgressBar {
    let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
    spinner.enable_steady_tick(Duration::from_millis(100));
    spinner
}

/// `1 file`, `2 files`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
