//! Installs kopium, and keeps what it generates.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::command::output;
use crate::projects::write;
use crate::sets::Kind;

const VERSION: &str = "^0.24";
const FLAGS: [&str; 6] = ["--docs", "-D", "PartialEq", "-D", "Default", "--smart-derive-elision"];

/// The module for the version of the kind that our macro picks.
pub fn code(folder: &Path, kind: &Kind) -> Result<String> {
    let header = format!("// {}\n", FLAGS.join(" "));
    let kept = folder.join("code").join(kind.file.strip_prefix("/")?).join(format!("{}.rs", kind.name));
    if let Ok(code) = fs::read_to_string(&kept)
        && code.starts_with(&header)
    {
        return Ok(code);
    }
    let program = folder.join("bin/kopium");
    if !program.exists() {
        let install = ["install", "kopium", "--version", VERSION, "--debug", "--quiet", "--root"];
        // `cargo run` passes on our choice of a Kubernetes version, and kopium makes its own.
        output(Command::new("cargo").args(install).arg(folder).env_remove("K8S_OPENAPI_ENABLED_VERSION"))?;
    }
    // It takes no file with several CRDs.
    let (crd, input) = (kind.crd()?, folder.join("input.json"));
    write(&input, &crd.json().to_string())?;
    let mut kopium = Command::new(program);
    kopium.args(FLAGS).args(["--api-version", crd.preferred_version().name, "-f"]).arg(input);
    let code = header + &output(&mut kopium).unwrap_or_else(|_| "compile_error!(\"kopium failed\");".to_owned());
    write(&kept, &code)?;
    Ok(code)
}
