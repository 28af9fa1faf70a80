//! The example operator, against one that applies every child and the status on every pass.

use std::sync::Arc;
use std::time::{Duration, Instant};

use app_operator::{App, AppPatch, AppStatusPatch, MANAGER, children};
use crds::prelude::*;
use crds::{Applier, ConditionUpdate};
use crds_cluster_tests::{Cluster, Tap};
use futures::{StreamExt, stream};
use k8s_openapi::api::core::v1::ConfigMap;
use kube::api::{ApiResource, DynamicObject, GroupVersionKind, Patch, PatchParams};
use kube::runtime::controller::{Action, Controller};
use kube::{Api, Client, ResourceExt};
use serde_json::json;

use crate::meter::{cpu, median, peak_megabytes, server_cpu};
use crate::{app, create_namespace, reinstalled};

const NAMESPACE: &str = "bench-apps";
const APPS: usize = 200;

/// With no request for this long, the work has ended.
const QUIET: Duration = Duration::from_millis(1500);

#[derive(Clone, Copy)]
struct Cost {
    writes: usize,
    server_cpu: f64,
}

/// An operator that is running.
struct Operator {
    tap: Tap,
    client: Client,
    /// `None` for the one that always applies.
    applier: Option<Applier>,
    task: tokio::task::JoinHandle<()>,
}

impl Operator {
    async fn start(skips: bool) -> Self {
        let (tap, client) = Tap::on(&Cluster::client_of(None).await);
        let applier = skips.then(|| Applier::new(client.clone(), MANAGER));
        let task = match applier.clone() {
            Some(applier) => tokio::spawn(app_operator::run(client.clone(), applier)),
            None => tokio::spawn(run_always(client.clone())),
        };
        Self { tap, client, applier, task }
    }

    /// The writes until it is quiet, and when it sent its last request.
    async fn settle(&self) -> (usize, Instant) {
        let (mut writes, mut last) = (0, Instant::now());
        while last.elapsed() < QUIET {
            tokio::time::sleep(Duration::from_millis(20)).await;
            let requests = self.tap.take_requests();
            writes += requests.iter().filter(|it| !it.starts_with("GET")).count();
            last = if requests.is_empty() { last } else { Instant::now() };
        }
        (writes, last)
    }

    /// The server's time while it is quiet is counted too, on both sides.
    async fn cost_since(&self, cpu_before: f64) -> Cost {
        Cost { writes: self.settle().await.0, server_cpu: server_cpu() - cpu_before }
    }

    async fn pass_over(&self, apps: &[App]) {
        let pass = async |app| match &self.applier {
            Some(applier) => app_operator::reconcile(app, applier).await.unwrap(),
            None => reconcile_always(app, &self.client).await.unwrap(),
        };
        stream::iter(apps).for_each_concurrent(16, async |app| _ = pass(app).await).await;
    }
}

impl Drop for Operator {
    fn drop(&mut self) {
        self.task.abort();
    }
}

fn objects_of(app: &App) -> impl Iterator<Item = (ApiResource, DynamicObject)> + use<> {
    let objects: Vec<DynamicObject> = serde_json::from_value(json!(children(app))).unwrap();
    objects
        .into_iter()
        .map(|it| (ApiResource::from_gvk(&GroupVersionKind::try_from(it.types.clone().unwrap()).unwrap()), it))
}

async fn reconcile_always(app: &App, client: &Client) -> kube::Result<Action> {
    let params = PatchParams::apply(MANAGER).force();
    for (kind, child) in objects_of(app) {
        Api::namespaced_with(client.clone(), NAMESPACE, &kind).apply_object(&child, &params).await?;
    }
    let status = AppStatusPatch::default().with_url(format!("https://{}", app.spec.host));
    let report = AppPatch::new(app.name_any())
        .with_status(status)
        .with_condition(app, ConditionUpdate::new("Ready", true, "Applied"));
    Api::<App>::namespaced(client.clone(), NAMESPACE).apply_status(&report, &params).await?;
    Ok(Action::await_change())
}

async fn run_always(client: Client) {
    let mut controller = Controller::new(Api::<App>::all(client.clone()), Default::default());
    for (kind, _) in objects_of(&app(0).in_namespace(NAMESPACE)) {
        controller =
            controller.owns_with(Api::<DynamicObject>::all_with(client.clone(), &kind), kind, Default::default());
    }
    let reconcile = async |app: Arc<App>, client: Arc<Client>| reconcile_always(&app, &client).await;
    controller.run(reconcile, |_, error, _| panic!("{error}"), Arc::new(client)).for_each(async |_| {}).await;
}

async fn create_apps(cluster: &Cluster, count: usize) -> Api<App> {
    let (client, params) = (reinstalled(cluster).await, PatchParams::apply("user"));
    create_namespace(&client, NAMESPACE).await;
    let apps = Api::namespaced(client, NAMESPACE);
    stream::iter(0..count)
        .for_each_concurrent(8, async |index| _ = apps.apply_object(&app(index), &params).await.unwrap())
        .await;
    apps
}

pub async fn compare(cluster: &Cluster) {
    let mut sides = Vec::new();
    for skips in [false, true] {
        let apps = create_apps(cluster, APPS).await;
        Operator::start(skips).await.settle().await;
        let stored = apps.list(&Default::default()).await.unwrap().items;
        assert!(stored.iter().all(|app| crds::is_ready()(Some(app))));
        let mut costs = [const { Vec::new() }; 3];
        for round in 0..3 {
            let before = server_cpu();
            let operator = Operator::start(skips).await;
            costs[1].push(operator.cost_since(before).await);

            let before = server_cpu();
            operator.pass_over(&stored).await;
            costs[0].push(operator.cost_since(before).await);

            let (before, drift) = (server_cpu(), Patch::Merge(json!({"data": {"MODE": "drifted"}})));
            let maps = Api::<ConfigMap>::namespaced(cluster.client.clone(), NAMESPACE);
            maps.patch(&app(round).name_any(), &Default::default(), &drift).await.unwrap();
            costs[2].push(operator.cost_since(before).await);
        }
        sides.push(costs.map(|costs| Cost {
            writes: costs.iter().map(|cost| cost.writes).max().unwrap(),
            server_cpu: median(costs.iter().map(|cost| cost.server_cpu).collect()),
        }));
    }
    for (index, work) in
        [&*format!("{APPS} Apps, nothing changed"), "the operator restarts", "one child drifts"].iter().enumerate()
    {
        let [always, ours] = [sides[0][index], sides[1][index]];
        let told = |cost: Cost| format!("{} writes, {:.3} s of the server's CPU", cost.writes, cost.server_cpu);
        println!("| {work} | {} | {} | {:.1}x |", told(always), told(ours), always.server_cpu / ours.server_cpu);
    }
}

/// Each size has its own process, for the sake of the memory.
pub async fn scale(cluster: &Cluster) {
    for count in [APPS, 10 * APPS] {
        create_apps(cluster, count).await;
        let mut process = std::process::Command::new(std::env::current_exe().unwrap());
        assert!(process.args(["operate", &count.to_string()]).status().unwrap().success());
    }
}

pub async fn operate(count: usize) {
    let (start, operator) = (Instant::now(), Operator::start(true).await);
    let (writes, created) = operator.settle().await;
    let (creating, creating_cpu) = ((created - start).as_secs_f64(), cpu("self"));
    let apps = Api::<App>::all(Cluster::client_of(None).await).list(&Default::default()).await.unwrap().items;
    assert_eq!(apps.iter().filter(|app| crds::is_ready()(Some(*app))).count(), count);
    let start = Instant::now();
    operator.pass_over(&apps).await;
    println!(
        "| {count} Apps | created in {creating:.1} s, with {writes} writes and {creating_cpu:.1} s of our CPU | a quiet pass in {:.3} s \
         | {:.0} MB | {} requests in flight |",
        start.elapsed().as_secs_f64(),
        peak_megabytes(),
        operator.tap.most_in_flight(),
    );
}
