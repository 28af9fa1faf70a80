//! Random foreign writes to real manifests and built-in kinds. `CRDS_SEED` picks others, and `CRDS_KINDS` more kinds.

use std::collections::{BTreeMap, BTreeSet};

use crds_outside_data::Collection;
use fastrand::Rng;
use futures::future::join_all;
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
use kube::api::{ApiResource, GroupVersionKind, PostParams};

use super::*;

const EDITS: usize = 2000;
const OBJECTS_OF_A_KIND: usize = 6;
const EDITS_IN_A_ROUND: usize = 60;

struct Subject {
    api: Api<DynamicObject>,
    stated: DynamicObject,
}

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| text.parse().unwrap())
}

#[tokio::test]
async fn each_pass_leaves_what_an_apply_would_and_skips_the_rest() {
    let (bench, mut rng) = (Bench::new("set-drift").await, Rng::with_seed(setting("CRDS_SEED", 1)));
    let subjects = subjects(&bench, &mut rng).await;
    let desired = bench.set().force().with_all(subjects.iter().map(|subject| subject.stated.clone()));
    bench.applier.apply(&desired).await.unwrap();

    let (mut edits, mut untouched, mut needless) = (BTreeMap::<_, usize>::new(), 0, Vec::new());
    while edits.values().sum::<usize>() < EDITS {
        let chosen: BTreeSet<_> = (0..EDITS_IN_A_ROUND).map(|_| rng.usize(..subjects.len())).collect();
        let made = join_all(chosen.iter().map(|&index| subjects[index].suffer(rng.fork()))).await;
        made.iter().flatten().for_each(|sort| *edits.entry(*sort).or_default() += 1);
        bench.tap.take_writes();
        let report = bench.new_applier().apply(&desired).await.unwrap_or_else(|failure| failure.report);
        let writes = bench.tap.take_writes();
        for (_, subject) in subjects.iter().enumerate().filter(|(index, _)| !chosen.contains(index)) {
            let url = format!("{}/{}?", subject.api.resource_url(), subject.stated.name_any());
            needless.extend(writes.iter().any(|write| write.contains(&url)).then_some(url));
            untouched += 1;
        }
        let failed = join_all(chosen.iter().map(|&index| subjects[index].check(&report.outcomes[index].change))).await;
        if failed.contains(&true) {
            bench.applier.apply(&desired).await.unwrap();
        }
    }
    let needless_count = needless.len();
    println!("{} objects; edits: {edits:?}; {needless_count} of {untouched} untouched ones written", subjects.len());
    assert!(needless_count * 100 <= untouched, "{:#?}", BTreeSet::from_iter(needless));
}

/// Some manifests of some kinds of the catalogue, and a few of each of our built-in samples.
async fn subjects(bench: &Bench, rng: &mut Rng) -> Vec<Subject> {
    let mut by_type = BTreeMap::<_, Vec<Value>>::new();
    for (family, records) in Collection::ALL.into_iter().flat_map(Collection::accepted) {
        for mut record in records.into_iter().filter(|record| !record.has_broken_reply()) {
            let object = record.entry["object"].take();
            by_type
                .entry((family.clone(), object["apiVersion"].to_string(), object["kind"].to_string()))
                .or_default()
                .push(object);
        }
    }
    let mut definitions = BTreeMap::new();
    for (family, files) in Collection::ALL.into_iter().flat_map(Collection::files) {
        for crd in files.iter().flat_map(|file| crds_schema::load(&std::fs::read_to_string(file).unwrap()).unwrap()) {
            definitions.insert((family.clone(), crd.group().to_owned(), crd.kind().to_owned()), crd);
        }
    }
    let (mut types, mut objects, mut installed) = (Vec::from_iter(by_type), Vec::new(), BTreeMap::new());
    rng.shuffle(&mut types);
    for ((family, ..), mut manifests) in types {
        let [api_version, kind] = ["apiVersion", "kind"].map(|key| manifests[0][key].as_str().unwrap().to_owned());
        let crd = &definitions[&(family, api_version.split('/').next().unwrap().to_owned(), kind)];
        if installed.len() < setting("CRDS_KINDS", 30) as usize && !installed.contains_key(&crd.name()) {
            installed.insert(crd.name(), from_value::<CustomResourceDefinition>(crd.json().clone()).unwrap());
            rng.shuffle(&mut manifests);
            objects.extend(manifests.into_iter().take(OBJECTS_OF_A_KIND));
        }
    }
    bench.cluster.install(installed.into_values()).await;

    let samples: Vec<Value> = crds::from_yaml(include_str!("../built_in.yaml")).unwrap();
    let groups = bench.cluster.kubectl(&["api-resources", "--no-headers"], "");
    for mut sample in samples
        .into_iter()
        .filter(|it| !["Namespace", "LimitRange", "ResourceQuota"].map(Value::from).contains(&it["kind"]))
    {
        let columns = groups.lines().map(|line| Vec::from_iter(line.split_whitespace().rev()));
        let mut built_in =
            columns.filter(|it| it[0] == sample["kind"] && (!it[2].contains('.') || it[2].contains(".k8s.io/")));
        sample["apiVersion"] = built_in.next().unwrap()[2].into();
        objects.extend([sample.clone(), sample]);
    }
    let mut subjects = Vec::new();
    for (index, object) in objects.into_iter().enumerate() {
        subjects.extend(Subject::new(bench, object, index).await);
    }
    subjects
}

impl Subject {
    /// `None` if the server refuses to apply it under another name.
    async fn new(bench: &Bench, mut object: Value, index: usize) -> Option<Self> {
        object["metadata"]["name"] = format!("drift-{index}").into();
        object["metadata"].as_object_mut()?.retain(|key, _| ["name", "labels", "annotations"].contains(&key.as_str()));
        // The server gives a Job without labels those of its Pods, and the set's own labels would prevent that.
        object["metadata"]["labels"]["tested"] = "yes".into();
        let stated: DynamicObject = from_value(object).unwrap();
        let (client, kind) =
            (bench.cluster.client.clone(), GroupVersionKind::try_from(stated.types.as_ref()?).unwrap());
        let (resource, capabilities): (ApiResource, _) = kube::discovery::pinned_kind(&client, &kind).await.ok()?;
        let api = match capabilities.scope {
            kube::discovery::Scope::Cluster => Api::all_with(client, &resource),
            kube::discovery::Scope::Namespaced => Api::namespaced_with(client, bench.namespace, &resource),
        };
        api.apply_object(&stated, &by("deployer").dry_run()).await.ok()?;
        Some(Self { api, stated })
    }

    /// Gives the sort of the edit, if the server took one.
    async fn suffer(&self, mut rng: Rng) -> Option<&'static str> {
        let live = json!(self.api.get(&self.stated.name_any()).await.unwrap());
        if rng.u8(..12) == 0 {
            self.delete().await;
            return Some("deletion");
        }
        for _ in 0..5 {
            let (mut edited, mut paths) = (live.clone(), Vec::new());
            pointers(&live, String::new(), &mut paths);
            // Lists of several items are few, and only they can be reordered.
            let lists: Vec<_> = paths.iter().filter(|it| live.pointer(it).unwrap().get(1).is_some()).collect();
            let path = if rng.u8(..3) == 0 && !lists.is_empty() { rng.choice(lists)? } else { rng.choice(&paths)? };
            let sort = edit(&mut edited, path, &mut rng);
            let edited: DynamicObject = from_value(edited).ok()?;
            let as_manager = |name: &str| PostParams { field_manager: Some(name.into()), dry_run: false };
            let reply = match rng.u8(..6) {
                0 => self.api.apply_object(&edited, &by("intruder")).await,
                // Under our own name, and with our mark, a key in an atomic value that we don't state looks like a default.
                1 if sort != "addition" && json!(self.stated).pointer(path).is_some() => {
                    self.api.apply_object(&edited, &by("deployer")).await
                }
                2 => self.api.replace(&edited.name_any(), &as_manager("deployer"), &edited).await,
                _ => self.api.replace(&edited.name_any(), &as_manager("intruder"), &edited).await,
            };
            if reply.is_ok_and(|reply| json!(reply) != live) {
                return Some(sort);
            }
        }
        None
    }

    async fn delete(&self) {
        let name = self.stated.name_any();
        if self.api.delete(&name, &kube::api::DeleteParams::background().grace_period(0)).await.unwrap().is_left() {
            _ = self
                .api
                .patch(&name, &Default::default(), &Patch::Merge(json!({"metadata": {"finalizers": null}})))
                .await;
        }
    }

    /// Compares the object with what an unconditional apply makes of it. Returns true if both fail, and then deletes it.
    async fn check(&self, change: &Change) -> bool {
        let content = |object: DynamicObject| {
            let is_ours = |key: &String| key.starts_with("crds/") || key.starts_with("applyset.");
            let [labels, notes] = [object.labels(), object.annotations()]
                .map(|it| Vec::from_iter(it.iter().filter(|(key, _)| !is_ours(key))));
            json!([labels, notes, object.data])
        };
        let live = self.api.get(&self.stated.name_any()).await.unwrap();
        match (self.api.apply_object(&self.stated, &by("deployer").dry_run()).await, change) {
            (Err(_), Change::Failed(_)) => self.delete().await,
            (Ok(applied), Change::Unchanged | Change::Updated | Change::Created) => {
                assert_eq!(content(live.clone()), content(applied), "{change:?}: {}", json!(live));
                return false;
            }
            (applied, _) => panic!("{change:?}, but an apply gives {:?}: {}", applied.map(drop), json!(live)),
        }
        true
    }
}

/// Of every value that a client may write, except the label by which a member would join another set.
fn pointers(value: &Value, path: String, all: &mut Vec<String>) {
    let fields =
        value.as_object().into_iter().flatten().map(|(key, field)| (key.replace('~', "~0").replace('/', "~1"), field));
    let items = value.as_array().into_iter().flatten().enumerate().map(|(index, item)| (index.to_string(), item));
    for (step, part) in fields.chain(items) {
        let is_fixed = match path.as_str() {
            "" => ["apiVersion", "kind", "status"].contains(&step.as_str()),
            "/metadata" => !["labels", "annotations"].contains(&step.as_str()),
            _ => step.ends_with("part-of"),
        };
        if !is_fixed {
            all.extend((!path.is_empty() || step != "metadata").then(|| format!("{path}/{step}")));
            pointers(part, format!("{path}/{step}"), all);
        }
    }
}

fn edit(object: &mut Value, path: &str, rng: &mut Rng) -> &'static str {
    let is_removal = rng.u8(..3) == 0;
    match object.pointer_mut(path).unwrap() {
        Value::Array(items) if items.len() > 1 && !is_removal => {
            items.rotate_left(1);
            return "reordering";
        }
        Value::Array(items) if !items.is_empty() && !is_removal => {
            let mut added = items[0].clone();
            added.get_mut("name").into_iter().for_each(|name| *name = "added".into());
            items.insert(rng.usize(..=1), added);
        }
        Value::Object(fields) if !is_removal => {
            fields.insert("added".into(), "x".into());
            return "addition";
        }
        Value::String(text) if !is_removal => text.insert(0, '1'),
        Value::Bool(flag) if !is_removal => *flag = !*flag,
        Value::Number(number) if !is_removal => *number = (number.as_i64().unwrap_or(0) + 1).into(),
        _ => {
            let (parent, step) = path.rsplit_once('/').unwrap();
            match object.pointer_mut(parent).unwrap() {
                Value::Array(items) => _ = items.remove(step.parse().unwrap()),
                parent => _ = parent.as_object_mut().unwrap().remove(&step.replace("~1", "/").replace("~0", "~")),
            }
            return "removal";
        }
    }
    "change"
}
