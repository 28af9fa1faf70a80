use std::collections::BTreeSet;

use anyhow::Result;
use clap::ValueHint;
use crds_diff::Diff;
use crds_pins::{ChartValues, FamilyName, Lock, Pin, Source, Update, Updated};

use crate::catalogue::Catalogue;
use crate::diff_report::DiffReport;
use crate::input::ValueArgs;
use crate::project::{Force, Project, pinned_family};
use crate::{Outcome, input, terminal};

/// Re-pin a family, and print what changed
#[derive(clap::Args)]
pub struct Args {
    /// The family
    name: String,

    /// Its new sources, in place of those in crds.toml. Piped CRDs replace only their own kinds
    #[arg(value_name = "SOURCE", value_hint = ValueHint::AnyPath, conflicts_with = "to")]
    sources: Vec<String>,

    /// Move its github: sources, release assets or chart to this ref, release or version
    #[arg(long, value_name = "VERSION")]
    to: Option<String>,

    /// Unpin the files and kinds that the sources no longer have, instead of failing
    #[arg(long)]
    drop_missing: bool,

    /// Print what would change, and write nothing
    #[arg(long)]
    dry_run: bool,

    #[command(flatten)]
    force: Force,

    #[command(flatten)]
    values: ValueArgs,
}

impl Args {
    pub fn run(self, project: &Project) -> Result<Outcome> {
        let folder = project.open_pinned()?;
        let name = pinned_family(&folder, &self.name)?;
        let values = ChartValues::from(self.values);
        let exclude = folder.manifest().families().get(&name).map_or(&[][..], |family| &family.exclude);
        let update = Update {
            replacements: if self.sources.is_empty() {
                Vec::new()
            } else {
                input::to_pin(&self.sources, &values, exclude)?
            },
            to: self.to.as_deref(),
            values: &values,
            drop_missing: self.drop_missing,
            losses: self.force.losses(),
        };
        let Updated { transaction, old, new, untouched } = folder.update(&name, update, &input::fetcher()?)?;
        let takes_all = folder.manifest().families().get(&name).is_none_or(|family| family.kinds.is_none());
        let offered = if takes_all { unpinned_in_catalogue(&name, transaction.lock())? } else { Vec::new() };

        // Before the commit, so that a report that cannot be written leaves the pins as they were.
        match old {
            Some(old) => terminal::print(DiffReport(&Diff::between(old, new)))?,
            None => terminal::note(
                "there is no diff, since the files that were pinned are neither on disk nor at their source",
            ),
        }
        if self.dry_run {
            project.name_files(&transaction, ["Would write", "Would remove"]);
            terminal::note("this was a dry run, so nothing was written");
        } else {
            project.commit(&transaction)?;
            terminal::status("Updated", &name);
        }
        note_untouched(&name, &untouched, self.sources.is_empty());
        if !offered.is_empty() {
            terminal::note(format_args!(
                "this release also has {}; `cargo crds add {name}` pins the rest",
                offered.join(", ")
            ));
        }
        Ok(Outcome::Clean)
    }
}

fn note_untouched(name: &FamilyName, untouched: &[&Pin], is_refetch: bool) {
    match untouched.len() {
        0 => {}
        _ if is_refetch => {
            terminal::note(format_args!("piped CRDs stay as they are; pipe new ones to `cargo crds update {name} -`"));
        }
        pins => terminal::note(format_args!(
            "nothing was piped in for {}, so they stay; --drop-missing unpins them",
            terminal::count(pins, "other kind")
        )),
    }
}

/// Where sources name files, a release's new files would go unnoticed. The catalogue knows some.
fn unpinned_in_catalogue(name: &FamilyName, lock: &Lock) -> Result<Vec<String>> {
    let catalogue = Catalogue::load()?;
    let sources =
        |lock: &Lock| -> BTreeSet<Source> { lock.family(name).iter().map(|pin| pin.source.clone()).collect() };
    let pinned = sources(lock);
    if !pinned.is_subset(&sources(&catalogue.lock)) {
        return Ok(Vec::new());
    }
    let rest = catalogue.lock.family(name).into_iter().filter(|pin| !pinned.contains(&pin.source));
    Ok(rest.map(|pin| pin.defines.kind().to_owned()).collect())
}
