//! Programs that the benchmark runs under `dev/scripts/with-cluster`.

mod population;
mod reflector;
mod server;

use std::{env, fs};

pub use reflector::{Reflector, compare_reflectors, reflect};

use crate::population::Population;
use crate::server::Server;

/// Takes pairs of file names. It applies the population in the first, and writes the stored objects to the second.
pub fn store() {
    let (server, files) = (Server::connect(), Vec::from_iter(env::args().skip(1)));
    for [population, stored] in files.as_chunks().0 {
        let population = Population::install(&server, population);
        fs::write(stored, population.create(&server, population.manifests.len()).concat()).unwrap();
    }
}
