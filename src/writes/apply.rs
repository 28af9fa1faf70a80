//! One server-side apply, from any type.

use std::borrow::Cow;

use kube::Result;
use kube::api::PatchParams;
use serde::Serialize;
use serde_json::{Map, Value, json};

use super::endpoint::{Endpoint, Reply};
use super::merge_patch::Part;
use super::same_object::{Retries, read_again};
use super::shared_status::{SharedStatus, bring_up_to_date};
use super::stale_times::keep_times;
use super::whole_object::to_applied_json;
use super::{check_owners, is_not_found, refusal, text_at, to_json};
use crate::walk::{View, member};
use crate::{CustomResource, ResourcePatch};

/// What a status write may hold of the metadata. The manager would come to own any other key, and some kinds would store it.
const IDENTITY: [&str; 4] = ["name", "namespace", "resourceVersion", "uid"];

/// The body of an apply, with what its type knows about it.
pub(crate) struct Apply {
    body: Value,
    part: Part,
    /// Whether the status must be joined with what other managers have reported.
    is_shared: bool,
    /// See [`Reports::others`](crate::conditions::Reports::others).
    passed_along: Vec<Value>,
    /// The status that the caller saw when it made the body, if that is known.
    made_from: Option<Value>,
}

impl Apply {
    pub fn of_patch<P: ResourcePatch>(patch: &P) -> Result<Self> {
        let passed_along = match member((P::AS_STRUCT.shared)(patch), "status") {
            Some(View::Struct(status)) => status.parts().1.reports().map(|reports| reports.others.clone()),
            _ => None,
        };
        let (part, is_shared) = (Part::main::<P::Resource>(), P::Resource::SHARES_STATUS);
        Ok(Self { is_shared, passed_along: passed_along.unwrap_or_default(), ..Self::of_json(to_json(patch)?, part) })
    }

    pub fn of_object(object: &impl Serialize) -> Result<Self> {
        Ok(Self::of_json(to_applied_json(object)?, Part::All))
    }

    pub fn of_json(body: Value, part: Part) -> Self {
        // An object with a version was read whole, so what it lacks was removed on purpose.
        let is_shared = text_at(&body, "resourceVersion").is_none();
        Self { body, part, is_shared, passed_along: Vec::new(), made_from: None }
    }

    /// Makes it fail on any other `resourceVersion`.
    pub fn locked_to(mut self, version: &str) -> Self {
        self.body["metadata"]["resourceVersion"] = version.into();
        self
    }

    /// Makes it only pass along what it repeats of this status, and distrust the times that it took from there.
    pub fn made_from(self, status: Value) -> Self {
        Self { made_from: Some(status), ..self }
    }

    /// An apply to the status subresource that asks for nothing.
    pub fn release<K: kube::Resource<DynamicType = ()>>(name: &str) -> Self {
        let body = json!({"apiVersion": K::api_version(&()), "kind": K::kind(&()), "metadata": {"name": name}});
        Self::of_json(body, Part::Status)
    }

    /// The apply of its status alone, to the subresource.
    pub fn into_status(self) -> Result<Self> {
        Ok(Self { part: Part::Status, ..self.only_status()? })
    }

    pub fn only_status(mut self) -> Result<Self> {
        if self.body["status"].is_null() {
            return Err(refusal(
                "the patch has no status, so this would delete what the manager reported; `Patch::from` drops the \
                 status and `with_status` sets it, while `release_status` gives it up",
            ));
        }
        let take = |from: &mut Value, keys: &[&str]| -> Map<_, _> {
            keys.iter().filter_map(|&key| Some((key.to_owned(), from.get_mut(key)?.take()))).collect()
        };
        let mut body = take(&mut self.body, &["apiVersion", "kind", "status"]);
        body.insert("metadata".to_owned(), take(&mut self.body["metadata"], &IDENTITY).into());
        Ok(Self { body: body.into(), ..self })
    }

    pub async fn send(&self, endpoint: &Endpoint, params: &PatchParams) -> Result<Reply> {
        let (name, uid) = (text_at(&self.body, "name").unwrap_or_default(), text_at(&self.body, "uid"));
        self.check(endpoint)?;
        let is_shared = self.is_shared && (self.part == Part::Status || holds_values(&self.body["status"]));
        let is_locked = text_at(&self.body, "resourceVersion").is_some();
        // The status subresource ignores a `uid`.
        let must_read = is_shared || (self.part == Part::Status && uid.is_some() && !is_locked);
        if !must_read {
            return endpoint.apply(name, self.part, &self.body, params).await;
        }
        match read_again(endpoint, name, uid).await {
            Ok(live) => self.send_over(&live, endpoint, params).await,
            Err(error) if self.part == Part::Status || !is_not_found(&error) => Err(error),
            Err(_) => endpoint.apply(name, self.part, &self.body, params).await,
        }
    }

    fn check(&self, endpoint: &Endpoint) -> Result<()> {
        if self.part == Part::AllButStatus && holds_values(&self.body["status"]) {
            return Err(refusal("the server ignores `status` here; write it with `apply_status`"));
        }
        check_owners(&self.body, endpoint.is_namespaced)
    }

    /// Applies it to this live object, or to a newer state of it.
    pub async fn send_over(&self, live: &Value, endpoint: &Endpoint, params: &PatchParams) -> Result<Reply> {
        self.check(endpoint)?;
        let mut live = Cow::Borrowed(live);
        let (name, mut retries) = (text_at(&self.body, "name").unwrap_or_default(), Retries::default());
        loop {
            let [mut body, if_defaulted] = [false, true].map(|assumes| self.joined_with(&live, params, assumes));
            // Items without their defaults would count as a change, and two managers would never settle.
            if body != if_defaulted {
                let tried: Value =
                    endpoint.apply(name, self.part, &body, &params.clone().dry_run().force()).await?.read()?;
                body = if tried["status"] == live["status"] { if_defaulted } else { body };
            }
            if text_at(&body, "resourceVersion").is_some() {
                return endpoint.apply(name, self.part, &body, params).await;
            }
            body["metadata"]["resourceVersion"] = live["metadata"]["resourceVersion"].clone();
            let reply = endpoint.apply(name, self.part, &body, params).await;
            match retries.newer_than(endpoint, &live, &reply).await? {
                Some(newer) => live = Cow::Owned(newer),
                None => return reply,
            }
        }
    }

    /// The body to send to this live object. See [`SharedStatus::assumes_defaults`].
    pub fn joined_with(&self, live: &Value, params: &PatchParams, assumes_defaults: bool) -> Value {
        let mut body = self.body.clone();
        if self.is_shared && self.part != Part::AllButStatus {
            if let Some((status, made_from)) = body.get_mut("status").zip(self.made_from.as_ref()) {
                bring_up_to_date(status, made_from, &live["status"]);
                keep_times(status, made_from, &live["status"]);
            }
            let manager = params.field_manager.as_deref().unwrap_or_default();
            let mut status = SharedStatus::new(live, manager, self.part, &self.passed_along);
            status.assumes_defaults = assumes_defaults;
            status.keep_others(&mut body);
        }
        body
    }
}

/// Go writes an unset status as empty objects, and manifests have copied that.
pub(crate) fn holds_values(json: &Value) -> bool {
    json.as_object().map_or(!json.is_null(), |fields| fields.values().any(holds_values))
}
