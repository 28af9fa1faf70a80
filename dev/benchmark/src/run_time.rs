//! Speed and memory on stored objects. Each kind has a program that holds kopium's type, ours and its `Compact`.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::command::{measure, output};
use crate::projects::{Projects, Side, write};
use crate::report::{figure, geometric_mean};
use crate::sets::{Kind, Set};
use crate::stored::{Population, store};

const ROUNDS: usize = 7;
const REFLECTOR_ROUNDS: usize = 3;
const REFLECTED: &str = "HelmRelease";

/// Gives each pass the same heap, whichever side ran before: glibc joins freed chunks at once, and returns none to the
/// kernel. The reads into new memory and the reflector run with the allocator's defaults.
const STEADY_ALLOCATOR: &str = "glibc.malloc.mxfast=0:glibc.malloc.trim_threshold=0xffffffffff:glibc.malloc.mmap_max=0";

#[derive(Clone, Copy, PartialEq)]
enum Group {
    /// The outside data has their stored objects.
    Given,
    /// These show what holds for any kind, so profile none of them but KafkaUser, which is the slowest.
    Added,
}

const KINDS: [(Group, &str, &str); 12] = [
    (Group::Given, "argoproj", "ApplicationSet"),
    (Group::Given, "kyverno", "ClusterPolicy"),
    (Group::Given, "external_secrets", "SecretStore"),
    (Group::Given, "postgresql", "Cluster"),
    (Group::Given, "gateway", "HTTPRoute"),
    (Group::Given, "cert_manager", "Certificate"),
    (Group::Added, "flux", "HelmRelease"),
    (Group::Added, "prometheus", "Prometheus"),
    (Group::Added, "tekton", "PipelineRun"),
    // kopium's code for `Kafka` does not compile.
    (Group::Added, "strimzi", "KafkaUser"),
    (Group::Added, "argo_rollouts", "Rollout"),
    (Group::Added, "rook", "CephBlockPool"),
];

pub fn kind_names() -> [&'static str; KINDS.len()] {
    KINDS.map(|(_, _, name)| name)
}

/// The code that ties a kind's types to a harness. `KIND` stands for each of the types.
struct Template {
    name: &'static str,
    side_type: &'static str,
    side: &'static str,
    main: &'static str,
}

const OBJECTS: Template = Template {
    name: "objects",
    side_type: "Box<dyn crds_harness::Subject>",
    side: "Box::new(crds_harness::Objects::<KIND>::default())",
    main: "crds_harness::contest",
};

const REFLECTOR: Template = Template {
    name: "reflector",
    side_type: "crds_cluster_harness::Reflector",
    side: "crds_cluster_harness::reflect::<KIND>",
    main: "crds_cluster_harness::compare_reflectors",
};

/// One kind's program, and a file of the stored objects that all its sides read.
struct Contest {
    group: Group,
    kind: String,
    program: PathBuf,
    objects: PathBuf,
}

pub fn compare(projects: &Projects, chosen: &[String], rounds: Option<usize>) -> Result<()> {
    let mut results = Vec::new();
    for Contest { group, kind, program, objects } in contests(projects, chosen)? {
        let mut program = Command::new(program);
        program.arg(objects).args(["compare", &rounds.unwrap_or(ROUNDS).to_string()]);
        results.push((group, kind, figures(program.env("GLIBC_TUNABLES", STEADY_ALLOCATOR))?));
    }
    for (index, (title, _)) in results[0].2.iter().enumerate() {
        heading(title);
        for (group, label) in [(Group::Given, "given kinds"), (Group::Added, "added kinds")] {
            let members = results.iter().filter(|(its, ..)| *its == group);
            let (plain, compact): (Vec<_>, Vec<_>) = members.map(|(_, kind, lines)| row(kind, lines[index].1)).unzip();
            if !plain.is_empty() {
                let [plain, compact] = [plain, compact].map(|ratios| geometric_mean(&ratios));
                println!("| **geometric mean, {label}** | | | | **{plain:.2}** | **{compact:.2}** |");
            }
        }
    }
    Ok(())
}

pub fn show_profile_commands(projects: &Projects, chosen: &[String]) -> Result<()> {
    let contests = contests(projects, chosen)?;
    println!("\nexport GLIBC_TUNABLES={STEADY_ALLOCATOR}");
    for Contest { program, objects, .. } in &contests {
        println!("{} {} repeat SIDE OPERATION COUNT", program.display(), objects.display());
    }
    print!("\n{}", output(&mut Command::new(&contests[0].program))?);
    Ok(())
}

pub fn compare_reflectors(projects: &Projects, chosen: &[String], objects: usize, rounds: Option<usize>) -> Result<()> {
    let default = [REFLECTED.to_owned()];
    let kinds = kinds(if chosen.is_empty() { &default } else { chosen })?;
    for ((_, kind), program) in kinds.iter().zip(build(projects, &kinds, &REFLECTOR)?) {
        let mut program = projects.with_cluster(&program);
        program.arg("compare").arg(Population::of(projects, kind)?.0);
        let lines = figures(program.args([objects, rounds.unwrap_or(REFLECTOR_ROUNDS)].map(|it| it.to_string())))?;
        heading(&format!("A reflector of {}", kind.name));
        lines.into_iter().for_each(|(label, figures)| _ = row(&label, figures));
    }
    Ok(())
}

fn kinds(chosen: &[String]) -> Result<Vec<(Group, Kind)>> {
    let kinds = KINDS.into_iter().filter(|(.., name)| chosen.is_empty() || chosen.iter().any(|it| it == name));
    kinds.map(|(group, family, name)| Ok((group, Kind::find(family, name)?))).collect()
}

fn contests(projects: &Projects, chosen: &[String]) -> Result<Vec<Contest>> {
    let (kinds, mut populations) = (kinds(chosen)?, Vec::new());
    let stored_file = |(group, kind): &(Group, Kind)| match group {
        Group::Given => Ok(crds_outside_data::path(&format!("stored/{}.jsonl", kind.name))),
        Group::Added => Ok(populations.push_mut(Population::of(projects, kind)?).stored()),
    };
    let files = kinds.iter().map(stored_file).collect::<Result<Vec<_>>>()?;
    store(projects, &populations)?;
    let programs = build(projects, &kinds, &OBJECTS)?;

    println!("\n| Stored objects | all | that kopium reads | that it writes back unchanged | mean bytes |");
    println!("|---|--:|--:|--:|--:|");
    let mut contests = Vec::new();
    for (((group, Kind { name: kind, .. }), program), stored) in kinds.into_iter().zip(programs).zip(files) {
        let lines = output(Command::new(&program).arg(&stored).arg("readable"))?;
        let (verdicts, texts): (Vec<_>, Vec<_>) = lines.lines().filter_map(|line| line.split_once(' ')).unzip();
        ensure!(!texts.is_empty(), "kopium's type reads no {kind}");
        let (all, text) = (fs::read_to_string(stored)?.lines().count(), texts.join("\n"));
        let kept = verdicts.iter().filter(|verdict| **verdict == "kept").count();
        println!("| {kind} | {all} | {} | {kept} | {} |", texts.len(), text.len() / texts.len());
        let objects = projects.folder.join(format!("readable/{kind}.jsonl"));
        write(&objects, &text)?;
        contests.push(Contest { group, kind, program, objects });
    }
    Ok(contests)
}

/// Each side's generic code is compiled in its own library, so that a change to crds leaves kopium's alone.
fn build(projects: &Projects, kinds: &[(Group, Kind)], template: &Template) -> Result<Vec<PathBuf>> {
    let Template { name, side_type, side, main } = template;
    let function = |name: &str, ty: &str| {
        format!("#[inline(never)]\npub fn {name}() -> {side_type} {{ {} }}\n", side.replace("KIND", ty))
    };
    let mut packages = Vec::new();
    for (_, kind) in kinds {
        let set = Set::new(&format!("{name}_{}", kind.name.to_lowercase()), [kind.clone()]);
        let (kopium, crds) = (Side::Kopium.package(&set.name), Side::Crds.package(&set.name));
        let files = projects.library(Side::Kopium, &set, &function("kopium", &kind.name))?;
        projects.programs.add(&kopium, &projects.program_dependencies(), &files)?;

        let functions = function("plain", &kind.name) + &function("compact", &format!("crds::Compact<{}>", kind.name));
        let mut files = projects.library(Side::Crds, &set, &functions)?;
        let sides = format!("[{kopium}_types::kopium(), {crds}_types::plain(), {crds}_types::compact()]");
        files.push(("main.rs".to_owned(), format!("fn main() {{ {main}({sides}) }}\n")));
        let own = format!("{}{kopium} = {{ path = \"../{kopium}\" }}\n", projects.crds(&[]));
        projects.programs.add(&crds, &(projects.program_dependencies() + &own), &files)?;
        packages.push(crds);
    }
    measure(&mut projects.programs.cargo(&["build", "--release"], &packages))?;
    Ok(packages.iter().map(|package| projects.programs.release_binary(package)).collect())
}

/// Each line that a program prints is a title and the three sides' figures.
fn figures(program: &mut Command) -> Result<Vec<(String, [f64; 3])>> {
    let parse = |line: &str| {
        let [title, kopium, plain, compact] = *Vec::from_iter(line.split('\t')).as_array().context(line.to_owned())?;
        Ok((title.to_owned(), [kopium.parse()?, plain.parse()?, compact.parse()?]))
    };
    output(program)?.lines().map(parse).collect()
}

fn heading(title: &str) {
    println!("\n| {title} | kopium | plain | Compact | ratio, plain | ratio, Compact |\n|---|--:|--:|--:|--:|--:|");
}

/// Prints the figures, and gives the two ratios.
fn row(label: &str, figures @ [kopium, plain, compact]: [f64; 3]) -> (f64, f64) {
    let (plain, compact) = (kopium / plain, kopium / compact);
    println!("| {label} | {} | {plain:.2} | {compact:.2} |", figures.map(figure).join(" | "));
    (plain, compact)
}
