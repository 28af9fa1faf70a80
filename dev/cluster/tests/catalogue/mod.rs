//! Every catalogue kind, with every real manifest that the server accepts. `CRDS_EVERY=5` takes every fifth kind.

mod apply;
mod conditions;
mod create;
mod oracle;
mod requests;
mod split;

use std::collections::{BTreeMap, BTreeSet, HashMap};

use crds_cluster_tests::Cluster;
use crds_corpus::catalogue::{self, Kind};
use crds_outside_data::{Collection, Record};
use futures::{StreamExt, stream};
use kube::api::{DeleteParams, Patch, PatchParams};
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
    kind: &'a Kind,
    schema: Value,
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
    let mut records: BTreeMap<_, _> = Collection::ALL.into_iter().flat_map(Collection::accepted).collect();
    let mut kinds = catalogue::kinds();
    kinds.retain(|kind| kind.family != "kubernetes");
    if let Ok(every) = std::env::var("CRDS_EVERY") {
        let name = |kind: &Kind| (kind.family, kind.names.kind.clone());
        let sample = BTreeSet::from_iter(
            BTreeSet::from_iter(kinds.iter().map(name)).into_iter().step_by(every.parse().unwrap()),
        );
        kinds.retain(|kind| sample.contains(&name(kind)));
        for (family, records) in &mut records {
            records.retain(|record| sample.contains(&(family, text_of(&record.entry["object"]["kind"]))));
        }
    }
    records.values_mut().for_each(|records| records.retain(|record| !record.has_broken_reply()));
    let accepted = records.values().map(Vec::len).sum::<usize>();
    for family in kinds.chunk_by(|a, b| a.family == b.family) {
        let definitions: BTreeMap<_, _> =
            family.iter().map(|kind| ([&kind.names.group, &kind.names.kind], kind.crd)).collect();
        tally.add("definitions installed", definitions.len());
        cluster.install(definitions.into_values().map(|crd| crd())).await;
        let mut cases = by_type(records.remove(family[0].family).unwrap_or_default());
        for kind in family {
            if let Some(cases) = cases.remove(&(kind.names.api_version.clone(), kind.names.kind.clone())) {
                Subject { cluster: &cluster, kind, schema: kind.schema() }.check(cases, &mut tally).await;
            }
        }
        assert!(cases.is_empty(), "no type for {:?}", cases.keys());
    }
    println!("{:#?}", tally.counts);
    assert!(tally.faults.is_empty(), "{} faults:\n{}", tally.faults.len(), tally.faults.join("\n"));
    assert_eq!(tally.counts[create::READ_BACK], accepted);
}

/// By `apiVersion` and `kind`.
fn by_type(records: Vec<Record>) -> HashMap<(String, String), Vec<Case>> {
    let mut cases = HashMap::<_, Vec<_>>::new();
    for Record { place, line, mut entry } in records {
        let (object, defaulted) = (entry["object"].take(), entry["defaulted"].take());
        let cases = cases.entry((text_of(&object["apiVersion"]), text_of(&object["kind"]))).or_default();
        cases.push(Case { origin: place, index: cases.len(), seed: line, object, defaulted });
    }
    cases
}

impl Subject<'_> {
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
        let mut rounds = Vec::<Vec<_>>::new();
        let mut uses = HashMap::<_, usize>::new();
        for mut case in cases {
            let metadata = &mut case.object["metadata"];
            metadata["namespace"] = json!(self.kind.is_namespaced.then(|| format!("line-{}", case.seed)));
            let uses = uses.entry([metadata["namespace"].clone(), metadata["name"].clone()]).or_default();
            rounds.resize_with(rounds.len().max(*uses + 1), Vec::new);
            rounds[*uses].push(case);
            *uses += 1;
        }
        rounds
    }

    async fn delete(&self, case: &Case) -> Checked {
        let (api, metadata) = (self.api(&case.object), &case.object["metadata"]);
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
