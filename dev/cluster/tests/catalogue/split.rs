//! A real object, dealt out at random between two managers.

use fastrand::Rng;
use kube::api::PatchParams;
use serde_json::{Map, Value, json};

use super::apply::AUTHOR;
use super::oracle::{Merge, Node, identity_of};
use super::{Case, Checked, Subject, fields_of, same};

const MANAGERS: [&str; 2] = ["left", "right"];

impl Subject<'_> {
    /// The object exists, as its author applied it. Half an object is seldom valid, so it is handed over.
    pub async fn split(&self, case: &Case) -> Checked {
        let mut patch = self.patch_from(&case.object)?;
        patch["metadata"]["labels"]["dropped-later"] = "yes".into();
        patch["metadata"]["labels"]["contested"] = "yes".into();
        let start = self.apply(&patch, AUTHOR).await?;
        let (whole, nothing) = (self.extract(&start, AUTHOR)?, identity_of(&start));
        let mut rng = Rng::with_seed(case.seed);
        let mut shares = deal(self.root(), &whole, &[], &mut rng).map(|share| with_identity(share, &nothing));
        for (share, manager) in shares.iter().zip(MANAGERS) {
            self.apply(share, manager).await?;
        }
        let live = self.apply(&nothing, AUTHOR).await?;
        same("handed over", &fields_of(&live), &fields_of(&start))?;
        same("an empty patch", &self.extract(&live, AUTHOR)?, &nothing)?;
        self.check_shares(&live, &shares)?;

        for share in &mut shares {
            if let Some(Value::Object(labels)) = share["metadata"].get_mut("labels") {
                labels.remove("dropped-later");
            }
        }
        self.apply(&shares[0], MANAGERS[0]).await?;
        let live = self.apply(&shares[1], MANAGERS[1]).await?;
        same("a dropped label", &live["metadata"]["labels"]["dropped-later"], &Value::Null)?;
        same("the spec", &live["spec"], &start["spec"])?;
        self.contest(&whole, &mut rng).await
    }

    fn check_shares(&self, live: &Value, shares: &[Value; 2]) -> Checked<()> {
        shares.iter().zip(MANAGERS).try_for_each(|(share, name)| same(name, &self.extract(live, name)?, share))
    }

    /// A third manager changes a string of the spec, or a label if all the spec's lie in lists.
    async fn contest(&self, whole: &Value, rng: &mut Rng) -> Checked {
        let path = rng.choice(strings(self.root().field("spec"), &whole["spec"], &["spec"]));
        let path = path.unwrap_or_else(|| vec!["metadata", "labels", "contested"]);
        let changed = format!("{}x", path.iter().fold(whole, |value, key| &value[key]).as_str().unwrap());
        let mut patch = identity_of(whole);
        *path.iter().fold(&mut patch, |value, key| &mut value[key]) = changed.into();
        let conflict = crds_cluster_tests::refusal(self.apply(&patch, "rival").await);
        let fields: Vec<_> =
            conflict.details.iter().flat_map(|details| &details.causes).map(|cause| &cause.field).collect();
        same("conflicts", &json!(fields), &json!([format!(".{}", path.join("."))]))?;

        let live = match self.apply_with(&patch, &PatchParams::apply("rival").force()).await {
            Err(kube::Error::Api(status)) if status.is_invalid() => {
                return Ok("split and contested, with an invalid value");
            }
            live => live?,
        };
        same("the winner", &self.extract(&live, "rival")?, &patch)?;
        for manager in MANAGERS {
            let kept = self.extract(&live, manager)?;
            same(manager, path.iter().fold(&kept, |value, key| &value[key]), &Value::Null)?;
        }
        Ok("split, contested and taken by force")
    }
}

/// Gives each indivisible part to one of the two. Both get the `keys` of an item that they share.
fn deal(node: Node<'_>, value: &Value, keys: &[Value], rng: &mut Rng) -> [Option<Value>; 2] {
    let mut shares = [None, None];
    match (node.merge(value), value) {
        (Merge::Fields, Value::Object(fields)) if fields.keys().any(|name| !keys.contains(&json!(name))) => {
            let (identity, rest): (Map<_, _>, Map<_, _>) =
                fields.clone().into_iter().partition(|(name, _)| keys.contains(&json!(name)));
            for (name, field) in &rest {
                for (share, part) in shares.iter_mut().zip(deal(node.field(name), field, &[], rng)) {
                    if let Some(part) = part {
                        share.get_or_insert_with(|| Value::Object(identity.clone()))[name] = part;
                    }
                }
            }
        }
        (merge @ (Merge::Items(..) | Merge::Values), Value::Array(items)) if !items.is_empty() => {
            let (item_node, keys) = match merge {
                Merge::Items(item_node, keys) => (item_node, keys),
                _ => (Node::Plain(&Value::Null), &[][..]),
            };
            for item in items {
                for (share, part) in shares.iter_mut().zip(deal(item_node, item, keys, rng)) {
                    if let Some(part) = part {
                        share.get_or_insert_with(|| json!([])).as_array_mut().unwrap().push(part);
                    }
                }
            }
        }
        _ => shares[rng.usize(..2)] = Some(value.clone()),
    }
    shares
}

fn with_identity(share: Option<Value>, identity: &Value) -> Value {
    let mut share = share.unwrap_or_default();
    share["apiVersion"] = identity["apiVersion"].clone();
    share["kind"] = identity["kind"].clone();
    for (key, value) in identity["metadata"].as_object().unwrap() {
        share["metadata"][key] = value.clone();
    }
    share
}

/// The paths of the strings that lie in no list and no atomic value.
fn strings<'a>(node: Node<'_>, value: &'a Value, path: &[&'a str]) -> Vec<Vec<&'a str>> {
    match (node.merge(value), value) {
        (_, Value::String(_)) => vec![path.to_vec()],
        (Merge::Fields, Value::Object(fields)) => fields
            .iter()
            .flat_map(|(name, field)| strings(node.field(name), field, &[path, &[name]].concat()))
            .collect(),
        _ => Vec::new(),
    }
}
