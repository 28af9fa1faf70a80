//! Real manifests written with `object!`, against the same with constructors and setters.

mod setters;

use std::collections::BTreeMap;
use std::fs;
use std::process::Command;

use anyhow::{Result, anyhow};
use crds_manifests::{Catalogue, shuffled};

use crate::command::{self, output};
use crate::projects::Projects;
use crate::report::median;

const FAMILIES: [&str; 7] = ["cert_manager", "flux", "gateway", "istio", "strimzi", "tekton", "traefik"];

/// The first gives what Cargo and the compiler take to start.
const COUNTS: [usize; 3] = [0, 100, 1000];

/// How many manifests are made at run time.
const MADE: usize = COUNTS[1];

const WAYS: [&str; 2] = ["setters", "literals"];

struct Written {
    module: String,
    kind: String,
    /// For each of the `WAYS`.
    code: [String; 2],
}

pub fn measure(projects: &Projects, repeats: Option<usize>) -> Result<()> {
    let (workspace, written) = (&projects.programs, draw()?);
    let dependencies = projects.crds(&[]) + &projects.dependency("crds-types", "crds-types", &FAMILIES);
    println!("\n| `cargo check`, s | setters | literals | ratio |\n|---|--:|--:|--:|");
    for count in COUNTS {
        let mut times = [Vec::new(), Vec::new()];
        // The first round also builds the dependencies.
        for _ in 0..=repeats.unwrap_or(9) {
            for (way, times) in times.iter_mut().enumerate() {
                let (package, library) = (package(way, count), library(&written[..count], way));
                workspace.add(&package, &dependencies, &[("lib.rs".to_owned(), library.clone())])?;
                fs::write(workspace.source(&package).join("lib.rs"), library)?;
                times.push(command::measure(&mut workspace.cargo(&["check"], &[package]))?.cpu_seconds);
            }
        }
        let [setters, literals] = times.map(|times| median(times[1..].iter().copied()));
        println!("| {count} manifests | {setters:.2} | {literals:.2} | {:.2} |", literals / setters);
    }
    run_program(projects)
}

/// Manifests that setters can write too, in a seeded order.
fn draw() -> Result<Vec<Written>> {
    let mut manifests = Vec::from_iter(shuffled(1).into_iter().flatten().filter(|it| FAMILIES.contains(&&*it.family)));
    fastrand::Rng::with_seed(1).shuffle(&mut manifests);
    let (mut catalogue, mut written) = (Catalogue::open(), Vec::new());
    for manifest in &manifests {
        let types = catalogue.types_of(manifest);
        let (api, kind) = (&types.api, &types.api.kinds[0]);
        let Some(setters) = setters::resource(api, kind, &manifest.json) else { continue };
        let literal = crds_import::literal(api, kind, crds_import::Role::Resource, &manifest.json);
        let literal = literal.map_err(|faults| anyhow!("{}: {faults:?}", manifest.place))?;
        written.push(Written { module: types.module.clone(), kind: kind.kind.clone(), code: [setters, literal.code] });
    }
    Ok(written)
}

fn package(way: usize, count: usize) -> String {
    format!("{}_{count}", WAYS[way])
}

/// A function `make_N` for each manifest.
fn library(written: &[Written], way: usize) -> String {
    let mut modules = BTreeMap::<_, String>::new();
    for (index, Written { module, kind, code }) in written.iter().enumerate() {
        *modules.entry(module).or_default() += &format!("pub fn make_{index}() -> {kind} {{ {} }}\n", code[way]);
    }
    let module = |(index, (types, functions))| {
        format!("mod m{index} {{ use crds::prelude::*; use {types}::*;\n{functions}}}\npub use m{index}::*;\n")
    };
    let modules = String::from_iter(modules.into_iter().enumerate().map(module));
    format!("#![allow(deprecated, unused_imports)]\nuse crds_types as _;\n{modules}")
}

fn run_program(projects: &Projects) -> Result<()> {
    const PROGRAM: &str = "literals";

    let libraries = [0, 1].map(|way| format!("{0} = {{ path = \"../{0}\" }}\n", package(way, MADE)));
    let functions = String::from_iter((0..MADE).map(|index| format!("make_{index} ")));
    let mut main = include_str!("../../programs/literals.rs").replace("FUNCTIONS", &functions);
    for (way, name) in WAYS.iter().enumerate() {
        main = main.replace(&name.to_uppercase(), &format!("{}_types", package(way, MADE)));
    }
    let files = [("lib.rs".to_owned(), String::new()), ("main.rs".to_owned(), main)];
    projects.programs.add(PROGRAM, &(libraries.concat() + &projects.harness()), &files)?;
    command::measure(&mut projects.programs.cargo(&["build", "--release"], &[PROGRAM]))?;
    print!("{}", output(&mut Command::new(projects.programs.release_binary(PROGRAM)))?);
    Ok(())
}
