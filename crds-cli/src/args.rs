use std::path::PathBuf;

use anyhow::Result;
use clap::{ColorChoice, Parser, Subcommand, ValueEnum, ValueHint};

use crate::project::Project;
use crate::{Outcome, commands, terminal};

const AFTER_HELP: &str = "\
Exit codes: 0 all is well, 1 it found something, 2 it could not run.

Environment:
  CRDS_MIRROR            A folder or base URL laid out as OWNER/REPO/REF/PATH, which then is the
                         only source of `github:` files
  GH_TOKEN, GITHUB_TOKEN Sent to GitHub's own hosts only, for higher limits and private repositories
  HTTPS_PROXY, NO_PROXY  The proxy for downloads, as for curl; HTTP_PROXY and ALL_PROXY work too";

/// Pin Kubernetes CRD files in a project, and see what an upgrade changes
#[derive(Parser)]
#[command(name = "cargo-crds", bin_name = "cargo crds", version, after_help = AFTER_HELP)]
pub struct Cli {
    /// The folder of pins [default: crds, beside the nearest Cargo.toml or at the workspace's root]
    #[arg(long, global = true, value_name = "FOLDER", value_hint = ValueHint::DirPath, display_order = 100)]
    dir: Option<PathBuf>,

    /// When to use colour
    #[arg(long, global = true, value_name = "WHEN", default_value_t, display_order = 101)]
    color: ColorChoice,

    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Add(commands::add::Args),
    List(commands::list::Args),
    Sync(commands::sync::Args),
    Check(commands::check::Args),
    Update(commands::update::Args),
    Remove(commands::remove::Args),
    Diff(commands::diff::Args),
    Validate(commands::validate::Args),
    Import(commands::import::Args),
    Expand(commands::expand::Args),
    Completions(commands::completions::Args),
}

/// Whom a report is for.
#[derive(Clone, Copy, Default, ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
}

/// Does what the command line says.
pub fn run() -> Result<Outcome> {
    let mut words: Vec<_> = std::env::args_os().collect();
    // Cargo passes the subcommand's name; someone who runs the program itself does not.
    if words.get(1).is_some_and(|word| word == "crds") {
        words.remove(1);
    }
    match Cli::try_parse_from(words) {
        Ok(cli) => cli.run(),
        Err(mistake) if mistake.use_stderr() => mistake.exit(),
        // Clap itself would exit 0 even if the help could not be written.
        Err(help) => terminal::print(help.render().ansi()).map(|()| Outcome::Clean),
    }
}

impl Cli {
    fn run(self) -> Result<Outcome> {
        terminal::set_color(self.color);
        let project = Project::find(self.dir)?;
        match self.command {
            Command::Add(args) => args.run(&project),
            Command::List(args) => args.run(&project),
            Command::Sync(args) => args.run(&project),
            Command::Check(args) => args.run(&project),
            Command::Update(args) => args.run(&project),
            Command::Remove(args) => args.run(&project),
            Command::Diff(args) => args.run(),
            Command::Validate(args) => args.run(&project),
            Command::Import(args) => args.run(&project),
            Command::Expand(args) => args.run(),
            Command::Completions(args) => args.run(),
        }
    }
}
