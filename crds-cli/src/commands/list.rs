use std::fmt::Write;

use anyhow::Result;
use crds_pins::{Family, FamilyName, FileState, Folder, Pin};
use serde_json::{Value, json};

use crate::args::Format;
use crate::catalogue::Catalogue;
use crate::project::Project;
use crate::terminal::{BOLD, RED, count, printable};
use crate::{Outcome, terminal};

/// Show what is pinned, and what the catalogue offers
#[derive(clap::Args)]
pub struct Args {
    /// JSON adds each file's source and digest
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

impl Args {
    pub fn run(self, project: &Project) -> Result<Outcome> {
        let (folder, catalogue) = (project.open()?, Catalogue::load()?);
        match self.format {
            Format::Text => terminal::print(pinned_text(&folder)? + &catalogue_text(&catalogue)?)?,
            Format::Json => terminal::print_json(&to_json(&folder, &catalogue)?)?,
        }
        Ok(Outcome::Clean)
    }
}

fn state_name(state: FileState) -> &'static str {
    match state {
        FileState::Intact => "intact",
        FileState::Missing => "missing",
        FileState::Outdated => "outdated",
        FileState::Edited => "edited",
    }
}

fn origin_text(family: &Family) -> String {
    let license = family.license.as_ref().map(|license| format!(" ({license})")).unwrap_or_default();
    printable(family.origins().join(", ") + &license)
}

fn pinned_text(folder: &Folder) -> Result<String> {
    let dir = printable(folder.path().display());
    if folder.manifest().families().is_empty() {
        return Ok(format!("Nothing is pinned in {dir}.\n"));
    }
    let mut text = format!("{BOLD}Pinned in {dir}{BOLD:#}\n");
    for (name, family) in folder.manifest().families() {
        writeln!(text, "  {BOLD}{name}{BOLD:#}  {}", origin_text(family))?;
        let pins = folder.lock().family(name);
        let width = pins.iter().map(|pin| pin.path.to_string().len()).max().unwrap_or(0);
        for pin in pins {
            write!(
                text,
                "    {:width$}  {} {}",
                pin.path.to_string(),
                pin.defines.kind(),
                pin.defines.versions().join(", ")
            )?;
            match folder.state(pin)? {
                FileState::Intact => writeln!(text)?,
                state => writeln!(text, "  {RED}{}{RED:#}", state_name(state))?,
            }
        }
    }
    Ok(text)
}

fn catalogue_text(catalogue: &Catalogue) -> Result<String> {
    let mut text = format!("\n{BOLD}The catalogue{BOLD:#}, for `cargo crds add NAME`\n");
    let families = catalogue.manifest.families();
    let width = families.keys().map(|name| name.as_str().len()).max().unwrap_or(0);
    for (name, family) in families {
        let kinds = count(catalogue.lock.family(name).len(), "kind");
        writeln!(text, "  {name:width$}  {kinds:>8}  {}", origin_text(family))?;
    }
    Ok(text)
}

fn to_json(folder: &Folder, catalogue: &Catalogue) -> Result<Value> {
    let mut pinned = Vec::new();
    for (name, family) in folder.manifest().families() {
        let mut files = Vec::new();
        for pin in folder.lock().family(name) {
            let mut file = pin_json(pin);
            file["state"] = state_name(folder.state(pin)?).into();
            files.push(file);
        }
        pinned.push(family_json(name, family, files));
    }
    let offered = catalogue.manifest.families().iter();
    let offered = offered.map(|(name, family)| {
        family_json(name, family, catalogue.lock.family(name).into_iter().map(pin_json).collect())
    });
    Ok(json!({ "pinned": pinned, "catalogue": Vec::from_iter(offered) }))
}

fn family_json(name: &FamilyName, family: &Family, files: Vec<Value>) -> Value {
    json!({ "name": name.as_str(), "license": family.license, "origins": family.origins(), "files": files })
}

fn pin_json(pin: &Pin) -> Value {
    json!({
        "path": pin.path.to_string(),
        "source": pin.source.to_string(),
        "sha256": pin.sha256.to_string(),
        "group": pin.defines.group(),
        "kind": pin.defines.kind(),
        "versions": pin.defines.versions(),
    })
}
