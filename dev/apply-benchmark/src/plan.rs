//! A plan of a small set and of one ten times its size.

use std::time::Instant;

use crds::prelude::*;
use crds::{Applier, Desired};
use kube::Client;

use crate::meter::median;
use crate::{create_namespace, deployer};

pub async fn measure(client: &Client) {
    for count in [50, 500] {
        let namespace = format!("bench-plan-{count}");
        create_namespace(client, &namespace).await;
        let (set, objects) = (Desired::named("shop").in_namespace(&namespace), deployer::objects(&namespace));
        let same = set.clone().with_all(objects[..count].to_vec());
        let changed = set.with_all(objects[..count].iter().map(|it| it.clone().with_label("release", "2")));
        Applier::new(client.clone(), "deployer").apply(&same).await.unwrap();
        let mut times = [Vec::new(), Vec::new()];
        for _ in 0..5 {
            for (desired, times) in [&same, &changed].into_iter().zip(&mut times) {
                let start = Instant::now();
                Applier::new(client.clone(), "deployer").plan(desired).await.unwrap();
                times.push(start.elapsed().as_secs_f64());
            }
        }
        let [same, changed] = times.map(median);
        println!("| a plan of {count} objects | unchanged {same:.3} s | all changed {changed:.3} s |");
    }
}
