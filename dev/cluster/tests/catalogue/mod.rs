//! Every catalogue kind, with every real manifest that the server accepts.

mod apply;
mod create;
mod oracle;
mod split;

use std::collections::{BTreeMap, HashMap};

use crds_cluster_tests::{Cluster, Kind};
use futures::{StreamExt, stream};
use kube::Api;
use kube::api::{DeleteParams, DynamicObject, Patch, PatchParams};
use serde_json::{Value, json};

/// Enough to keep the server busy, since it holds back each create of a kind that it has just installed.
const REQUESTS_AT_ONCE: usize = 16;

/// Splitting takes many requests, so it is done for every so many objects, and for the first of each kind.
const SPLIT_EVERY: usize = 10;

/// One line of the data.
struct Case {
    /// The file and line.
    origin: String,
    /// Its place among the objects of its kind.
    index: usize,
    seed: u64,
    object: Value,
    /// What the server made of it when the data was gathered.
    defaulted: Value,
}

/// A kind on the server.
struct Subject<'a> {
    cluster: &'a Cluster,
    kind: &'static dyn Kind,
    /// The version's entry in the definition.
    version: Value,
}

/// What was checked, by name, and what was wrong.
#[derive(Default)]
struct Tally {
    counts: BTreeMap<&'static str, usize>,
    faults: Vec<String>,
}

type Checked<T = &'static str> = Result<T, Box<dyn std::error::Error>>;

#[tokio::test]
async fn every_kind_installs_and_every_object_survives() {
    let cluster = Cluster::connect().await;
    let mut tally = Tally::default();
    let mut accepted = 0;
    for family in crds_cluster_tests::kinds().chunk_by(|a, b| a.0 == b.0) {
        let definitions: BTreeMap<_, _> = family.iter().map(|(_, kind)| (kind.resource().kind, kind)).collect();
        tally.add("definitions installed", definitions.len());
        cluster.install(definitions.into_values().map(|kind| kind.crd())).await;
        let mut cases = read_cases(family[0].0);
        accepted += cases.values().map(Vec::len).sum::<usize>();
        for &(_, kind) in family {
            let resource = kind.resource();
            if let Some(cases) = cases.remove(&(resource.api_version, resource.kind)) {
                Subject::new(&cluster, kind).check(cases, &mut tally).await;
            }
        }
        assert!(cases.is_empty(), "no type for {:?}", cases.keys());
    }
    println!("{:#?}", tally.counts);
    assert!(tally.faults.is_empty(), "{} faults:\n{}", tally.faults.len(), tally.faults.join("\n"));
    assert_eq!(tally.counts[create::READ_BACK], accepted);
}

/// The accepted objects of a family, by `apiVersion` and `kind`.
fn read_cases(family: &str) -> HashMap<(String, String), Vec<Case>> {
    let text = crds_outside_data::read(&format!("objects/{family}.jsonl"));
    let mut cases = HashMap::<_, Vec<_>>::new();
    for (line, number) in text.lines().zip(1..) {
        let mut line: Value = serde_json::from_str(line).unwrap();
        if line["accepted"] == true {
            let (object, defaulted) = (line["object"].take(), line["defaulted"].take());
            let cases = cases.entry((text_of(&object["apiVersion"]), text_of(&object["kind"]))).or_default();
            let origin = format!("{family}.jsonl:{number}");
            cases.push(Case { origin, index: cases.len(), seed: number, object, defaulted });
        }
    }
    assert!(!cases.is_empty(), "{family} has no accepted object");
    cases
}

impl<'a> Subject<'a> {
    fn new(cluster: &'a Cluster, kind: &'static dyn Kind) -> Self {
        let version = kind.crd().spec.versions.into_iter().find(|version| version.name == kind.resource().version);
        Self { cluster, kind, version: json!(version) }
    }

    async fn check(&self, cases: Vec<Case>, tally: &mut Tally) {
        for round in self.rounds(cases) {
            each(&round, tally, async |case| self.create_and_get(case).await).await;
            tally.record(&round[0], self.list_in_pages(round.len()).await);
            each(&round, tally, async |case| self.delete(case).await).await;
            each(&round, tally, async |case| self.apply_and_extract(case).await).await;
            let sample = round.iter().filter(|case| case.index % SPLIT_EVERY == 0);
            each(sample, tally, async |case| self.split(case).await).await;
            each(&round, tally, async |case| self.delete(case).await).await;
        }
    }

    /// Names repeat. So each object gets a namespace of its own, or else waits for its name to be free.
    fn rounds(&self, cases: Vec<Case>) -> Vec<Vec<Case>> {
        let is_namespaced = self.kind.crd().spec.scope == "Namespaced";
        let mut rounds = Vec::<Vec<_>>::new();
        let mut uses = HashMap::<_, usize>::new();
        for mut case in cases {
            let metadata = &mut case.object["metadata"];
            metadata["namespace"] = json!(is_namespaced.then(|| format!("line-{}", case.seed)));
            let uses = uses.entry([metadata["namespace"].clone(), metadata["name"].clone()]).or_default();
            rounds.resize_with(rounds.len().max(*uses + 1), Vec::new);
            rounds[*uses].push(case);
            *uses += 1;
        }
        rounds
    }

    async fn delete(&self, case: &Case) -> Checked {
        let (client, resource) = (self.cluster.client.clone(), self.kind.resource());
        let metadata = &case.object["metadata"];
        let api = match metadata["namespace"].as_str() {
            Some(namespace) => Api::<DynamicObject>::namespaced_with(client, namespace, &resource),
            None => Api::all_with(client, &resource),
        };
        let name = text_of(&metadata["name"]);
        if metadata["finalizers"].is_array() {
            api.patch(&name, &PatchParams::default(), &Patch::Merge(json!({"metadata": {"finalizers": null}}))).await?;
        }
        api.delete(&name, &DeleteParams::default()).await?;
        Ok("deleted")
    }
}

async fn each<'a>(cases: impl IntoIterator<Item = &'a Case>, tally: &mut Tally, check: impl AsyncFn(&Case) -> Checked) {
    let mut outcomes =
        stream::iter(cases).map(async |case| (case, check(case).await)).buffer_unordered(REQUESTS_AT_ONCE);
    while let Some((case, outcome)) = outcomes.next().await {
        tally.record(case, outcome);
    }
}

impl Tally {
    fn add(&mut self, name: &'static str, count: usize) {
        *self.counts.entry(name).or_default() += count;
    }

    fn record(&mut self, case: &Case, outcome: Checked) {
        match outcome {
            Ok(name) => self.add(name, 1),
            Err(fault) => self.faults.push(format!("{}: {:.600}", case.origin, fault.to_string())),
        }
    }
}

fn text_of(json: &Value) -> String {
    json.as_str().unwrap().to_owned()
}

/// Names the first place where they differ, since whole objects are too long to read.
fn same(what: &str, found: &Value, expected: &Value) -> Checked<()> {
    match (found, expected) {
        _ if found == expected => return Ok(()),
        (Value::Object(a), Value::Object(b)) => {
            a.keys().chain(b.keys()).try_for_each(|key| same(&format!("{what}.{key}"), &found[key], &expected[key]))?;
        }
        (Value::Array(a), Value::Array(b)) if a.len() == b.len() => {
            (0..a.len()).try_for_each(|index| same(&format!("{what}[{index}]"), &a[index], &b[index]))?;
        }
        _ => {}
    }
    Err(format!("{what} is {found}, not {expected}").into())
}

/// All that a write is meant to change, without the server's records of it.
fn fields_of(object: &Value) -> Value {
    let mut fields = object.clone();
    let records = ["managedFields", "resourceVersion", "generation"];
    fields["metadata"].as_object_mut().unwrap().retain(|key, _| !records.contains(&key.as_str()));
    fields
}
