use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

/// What a command and all its children used.
#[derive(Clone, Copy)]
pub struct Usage {
    pub cpu_seconds: f64,
    /// Of the largest single process.
    pub peak_megabytes: f64,
}

pub fn measure(command: &mut Command) -> Result<Usage> {
    measure_with_exit_codes(command, &[0])
}

pub fn measure_with_exit_codes(command: &mut Command, expected: &[i32]) -> Result<Usage> {
    let used = command.stdout(Stdio::null()).spawn().with_context(|| format!("{command:?}"))?.wait4()?;
    ensure!(used.status.code().is_some_and(|code| expected.contains(&code)), "{command:?} failed");
    Ok(Usage {
        cpu_seconds: (used.rusage.utime + used.rusage.stime).as_secs_f64(),
        peak_megabytes: used.rusage.maxrss as f64 / 1e6,
    })
}

pub fn output(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output().with_context(|| format!("{command:?}"))?;
    ensure!(output.status.success(), "{command:?} failed");
    Ok(String::from_utf8(output.stdout)?)
}
