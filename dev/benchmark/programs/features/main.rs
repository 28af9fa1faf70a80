//! Times each feature. Its arguments are the files of stored ClusterPolicies, HTTPRoutes and Deployments.

#[allow(warnings)]
#[rustfmt::skip]
mod kopium;
mod real;
mod tenfold;

use std::hint::black_box;
use std::{env, fs};

use crds_harness::best_seconds;

fn main() {
    let texts = Vec::from_iter(env::args().skip(1).map(|file| fs::read_to_string(file).unwrap()));
    let [policies, routes, deployments] = texts.as_array().unwrap().each_ref().map(|text| Vec::from_iter(text.lines()));
    real::print_tables(&policies, &routes);
    tenfold::print_table(deployments.try_into().unwrap());
}

/// The time of one call, with dropping what it gives, as a mean over the inputs.
fn microseconds<T, R>(inputs: &[T], work: impl Fn(&T) -> R) -> f64 {
    let pass = |calls| inputs.iter().cycle().take(calls).for_each(|input| drop(black_box(work(black_box(input)))));
    // A pass of 5 ms is long beside a reading of the clock.
    let calls = inputs.len() * (5e-3 / best_seconds(|| pass(inputs.len()))).ceil() as usize;
    best_seconds(|| pass(calls)) * 1e6 / calls as f64
}

fn row(label: &str, figures: &[f64]) {
    let figure = |value: &f64| format!("{value:.*}", usize::from(*value < 100.0) + usize::from(*value < 1.0));
    println!("| {label} | {} |", Vec::from_iter(figures.iter().map(figure)).join(" | "));
}
