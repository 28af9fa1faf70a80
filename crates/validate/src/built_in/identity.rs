//! What Kubernetes asks of the name and the finalizers of each of its kinds. No document says.

use std::net::IpAddr;

use serde_json::Value;

use crate::metadata;
use crate::names::Name;
use crate::path::{Path, Step};
use crate::schema::list;
use crate::violation::{Reason, Violation, quote};

const FINALIZERS_WITHOUT_DOMAIN: [&str; 3] = ["kubernetes", "orphan", "foregroundDeletion"];
const SYSTEM_PRIORITIES: [&str; 2] = ["system-cluster-critical", "system-node-critical"];

#[derive(Clone, Copy)]
pub(crate) struct Identity {
    name: Name,
    finalizers_need_domain: bool,
    special: Option<Special>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Special {
    /// A question that the server answers and doesn't store, or an object that it names itself.
    NeedsNoName,
    CronJob,
    Job,
    PriorityClass,
    IpAddress,
    ApiService,
}

impl Identity {
    pub const CUSTOM_RESOURCE: Self = Self { name: Name::Subdomain, finalizers_need_domain: false, special: None };

    /// An aggregated API gets only the rule that holds for every kind.
    pub fn of_built_in(group: &str, kind: &str) -> Self {
        use Name::{AlphabeticLabel, Label, PathSegment, Subdomain};
        use Special::{ApiService, CronJob, IpAddress, Job, NeedsNoName, PriorityClass};
        let (name, finalizers_need_domain, special) = match (group.trim_end_matches(".k8s.io"), kind) {
            ("", "Binding" | "Event") | ("coordination", "LeaseCandidate") => (PathSegment, false, None),
            ("", "Namespace") | ("apps", "StatefulSet") => (Label, true, None),
            ("", "Service") => (AlphabeticLabel, true, None),
            ("", "LimitRange") => (Subdomain, true, Some(NeedsNoName)),
            ("batch", "CronJob") => (Subdomain, true, Some(CronJob)),
            ("batch", "Job") => (Subdomain, true, Some(Job)),
            ("scheduling", "PriorityClass") => (Subdomain, true, Some(PriorityClass)),
            ("networking", "IPAddress") => (PathSegment, true, Some(IpAddress)),
            ("apiregistration", "APIService") => (PathSegment, false, Some(ApiService)),
            ("authentication" | "authorization", _) => (PathSegment, false, Some(NeedsNoName)),
            ("certificates" | "rbac.authorization", _) => (PathSegment, true, None),
            ("admissionregistration" | "coordination" | "node", _) => (Subdomain, false, None),
            ("" | "apps" | "autoscaling" | "discovery" | "events" | "flowcontrol.apiserver", _)
            | ("networking" | "resource" | "storage", _) => (Subdomain, true, None),
            _ => (PathSegment, false, None),
        };
        Self { name, finalizers_need_domain, special }
    }

    /// Checks the normalized metadata of an object, after giving it the name that the server would generate.
    pub fn check(self, object: &mut Value, old: Option<&Value>, namespaced: bool, found: &mut Vec<Violation>) {
        let metadata = &mut object["metadata"];
        let is_nameless = metadata.get("name").or(metadata.get("generateName")).is_none();
        if self.special == Some(Special::NeedsNoName) && is_nameless {
            metadata["name"] = "nameless".into();
        }
        metadata::check_root(metadata, old.map(|old| &old["metadata"]), namespaced, self.name, found);
        if old.is_some() {
            return;
        }
        let path = Path::Root.field("metadata");
        if let Some(name) = object["metadata"]["name"].as_str()
            && let Some(demand) = self.special.and_then(|special| special.unmet_demand(name, &object["spec"]))
        {
            found.push(Violation::new(&path.field("name"), Reason::Invalid, format!("{} must {demand}", quote(name))));
        }
        for (index, finalizer) in list(&object["metadata"]["finalizers"]).iter().filter_map(Value::as_str).enumerate() {
            if self.finalizers_need_domain
                && !finalizer.contains('/')
                && !FINALIZERS_WITHOUT_DOMAIN.contains(&finalizer)
            {
                let message = format!("{} must start with a domain and '/'", quote(finalizer));
                found.push(
                    Violation::new(&path.field("finalizers"), Reason::Invalid, message).within(Step::Index(index)),
                );
            }
        }
    }
}

impl Special {
    fn unmet_demand(self, name: &str, spec: &Value) -> Option<&'static str> {
        let text = |key| spec[key].as_str().unwrap_or_default();
        match self {
            Self::CronJob if name.len() > 52 => {
                Some("have at most 52 characters, to leave room in the names of its Jobs")
            }
            Self::Job if name.len() > 63 && spec["manualSelector"] != true => {
                Some("have at most 63 characters, since it becomes a label of the Pods")
            }
            Self::PriorityClass if name.starts_with("system-") && !SYSTEM_PRIORITIES.contains(&name) => {
                Some("not start with \"system-\"")
            }
            Self::IpAddress if !name.parse().is_ok_and(|it: IpAddr| it.to_canonical().to_string() == name) => {
                Some("be an IP address in its shortest form")
            }
            Self::ApiService if name != format!("{}.{}", text("version"), text("group")) => {
                Some("be spec.version, a dot and spec.group")
            }
            _ => None,
        }
    }
}
