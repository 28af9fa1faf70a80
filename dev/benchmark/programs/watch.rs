//! A small kube program, which is only ever built. The benchmark fills in the word in capitals.

use futures::TryStreamExt;
use kube::runtime::{WatchStreamExt, watcher};
use kube::{Api, Client, ResourceExt};

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let api: Api<TYPES::ListenerSet> = Api::all(Client::try_default().await?);
    let mut sets = std::pin::pin!(watcher(api, watcher::Config::default()).applied_objects());
    while let Some(set) = sets.try_next().await? {
        println!("{} has {} listeners", set.name_any(), set.spec.listeners.len());
    }
    Ok(())
}
