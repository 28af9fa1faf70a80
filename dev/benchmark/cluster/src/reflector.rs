//! The whole path: kube's reflector, with its default settings, on each side's type.

use std::env;
use std::fmt::Debug;
use std::io::{BufRead, BufReader, Lines};
use std::pin::pin;
use std::process::{Child, ChildStdout, Command, Stdio};

use crds_harness::{SIDES, cpu_seconds, in_turns, peak_resident_bytes, print_figures, resident_bytes};
use futures::future::LocalBoxFuture;
use futures::{FutureExt, TryStreamExt};
use kube::runtime::watcher::Event;
use kube::runtime::{reflector, watcher};
use kube::{Api, Client, Resource};
use serde::de::DeserializeOwned;

use crate::population::Population;
use crate::server::Server;

/// [`reflect`] for one type.
pub type Reflector = fn(Client, usize, usize) -> LocalBoxFuture<'static, ()>;

/// Lists this many objects into a store and then watches this many changes. After each, it prints what it used.
pub fn reflect<K>(client: Client, objects: usize, changes: usize) -> LocalBoxFuture<'static, ()>
where
    K: Resource<DynamicType = ()> + Clone + Debug + DeserializeOwned + Send + 'static,
{
    let work = async move {
        let (store, writer) = reflector::store();
        let mut events = pin!(reflector(writer, watcher(Api::<K>::all(client), watcher::Config::default())));
        let start = cpu_seconds();
        while !matches!(events.try_next().await.unwrap().unwrap(), Event::InitDone) {}
        let listed = cpu_seconds();
        assert_eq!(store.len(), objects);
        print_usage(listed - start);
        for _ in 0..changes {
            let event = events.try_next().await.unwrap();
            assert!(matches!(event, Some(Event::Apply(_))), "the watch broke off, so its figures would be wrong");
        }
        print_usage(cpu_seconds() - listed);
    };
    work.boxed_local()
}

fn print_usage(seconds: f64) {
    println!("{}", serde_json::json!([seconds, resident_bytes(), peak_resident_bytes()]));
}

/// `compare FILE OBJECTS ROUNDS` fills the server with a population, and runs this program again for each side.
pub fn compare_reflectors(sides: [Reflector; 3]) {
    let (server, arguments) = (Server::connect(), Vec::from_iter(env::args().skip(1)));
    let number = |text: &String| text.parse::<usize>().unwrap();
    match &arguments[..] {
        [job, file, objects, rounds] if job == "compare" => compare(&server, file, number(objects), number(rounds)),
        [job, side, objects, changes] if job == "reflect" => {
            server.runtime.block_on(sides[number(side)](server.client.clone(), number(objects), number(changes)));
        }
        _ => panic!("usage: compare FILE OBJECTS ROUNDS"),
    }
}

fn compare(server: &Server, file: &str, objects: usize, rounds: usize) {
    let population = Population::install(server, file);
    population.create(server, objects);
    let list_seconds = in_turns(rounds, |side| Process::start(side, objects, 0).usage().seconds);

    // All the sides watch at once, so that they see the same events at the same pace.
    let mut processes = [0, 1, 2].map(|side| Process::start(side, objects, objects));
    let listed = processes.each_mut().map(Process::usage);
    population.report(server, objects, "The object is still up to date");
    let watched = processes.each_mut().map(Process::usage);

    print_figures(&format!("Listing {objects} objects, CPU ms"), list_seconds.map(|seconds| seconds * 1e3));
    print_figures("Watching a change of each, CPU ms", watched.each_ref().map(|usage| usage.seconds * 1e3));
    print_figures("Resident memory after the list, MB", listed.map(|usage| usage.resident_bytes / 1e6));
    print_figures("Resident memory after the changes, MB", watched.each_ref().map(|usage| usage.resident_bytes / 1e6));
    print_figures("Peak resident memory, with the code, MB", watched.map(|usage| usage.peak_bytes / 1e6));
}

struct Usage {
    seconds: f64,
    resident_bytes: f64,
    peak_bytes: f64,
}

/// One side's reflector. It has a process of its own, since that is what time and memory are counted for.
struct Process {
    side: usize,
    child: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

impl Process {
    fn start(side: usize, objects: usize, changes: usize) -> Self {
        let mut program = Command::new(env::current_exe().unwrap());
        program.arg("reflect").args([side, objects, changes].map(|number| number.to_string()));
        let mut child = program.stdout(Stdio::piped()).spawn().unwrap();
        Self { side, lines: BufReader::new(child.stdout.take().unwrap()).lines(), child }
    }

    /// Waits for the end of its next stage.
    fn usage(&mut self) -> Usage {
        let line = self.lines.next().unwrap_or_else(|| panic!("the reflector of `{}` failed", SIDES[self.side]));
        let [seconds, resident_bytes, peak_bytes] = serde_json::from_str(&line.unwrap()).unwrap();
        Usage { seconds, resident_bytes, peak_bytes }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
