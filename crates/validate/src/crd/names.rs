//! A CRD's metadata, group, names and scope.

use serde_json::Value;

use super::{Faults, texts};
use crate::go::url::Url;
use crate::metadata;
use crate::names::Name;
use crate::path::Path;
use crate::release::Release;
use crate::violation::{Violation, quote};

const APPROVAL: &str = "api-approved.kubernetes.io";

pub(super) fn check(crd: &Value, release: &Release, faults: &mut Faults) {
    let mut metadata = crd["metadata"].clone();
    metadata::check_root(&mut metadata, None, false, Name::Subdomain, &mut faults.0);
    let (spec, path) = (&crd["spec"], &Path::Root.field("spec"));
    if let Some(group) = faults.require(spec, "group", path) {
        check_group(group, &path.field("group"), faults);
        check_approval(group, &metadata, release, faults);
        if let Some(plural) = spec["names"]["plural"].as_str() {
            check_own_name(&metadata, &format!("{plural}.{group}"), faults);
        }
    }
    check_names(&spec["names"], &path.field("names"), faults);
    faults.require(spec, "scope", path);
    faults.one_of(spec, "scope", &["Cluster", "Namespaced"], path);
    if spec["preserveUnknownFields"] == true {
        let message = "cannot be true in a new CRD; set x-kubernetes-preserve-unknown-fields in the schema instead";
        faults.invalid(&path.field("preserveUnknownFields"), message);
    }
}

/// Checks that a name is an RFC 1035 label.
pub(super) fn check_label(name: &str, path: &Path, faults: &mut Faults) {
    if !Name::AlphabeticLabel.accepts(name) {
        faults.0.push(Violation::misnamed(path, name, Name::AlphabeticLabel));
    }
}

fn check_own_name(metadata: &Value, expected: &str, faults: &mut Faults) {
    for key in ["name", "generateName"] {
        if let Some(name) = metadata[key].as_str().filter(|name| *name != expected) {
            let message = format!("must be the plural and the group, {}, but is {}", quote(expected), quote(name));
            faults.invalid(&Path::Root.field("metadata").field(key), message);
        }
    }
}

fn check_group(group: &str, path: &Path, faults: &mut Faults) {
    if !Name::Subdomain.accepts(group) {
        faults.0.push(Violation::misnamed(path, group, Name::Subdomain));
    } else if !group.contains('.') {
        faults.invalid(path, format!("must be a domain with at least one dot, but is {}", quote(group)));
    }
}

/// Kubernetes keeps its own domains for APIs that it has reviewed.
fn check_approval(group: &str, metadata: &Value, release: &Release, faults: &mut Faults) {
    let is_under =
        |domain: &&str| group.strip_suffix(domain).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'));
    let Some(domain) = ["k8s.io", "kubernetes.io"].into_iter().find(is_under) else { return };
    let what = "the URL of the API's review, or a reason that starts with \"unapproved\"";
    let is_url =
        |text| Url::parse_request(text, release).is_some_and(|url| !url.scheme.is_empty() && !url.host.is_empty());
    let path = Path::Root.field("metadata");
    let path = path.field("annotations");
    match metadata["annotations"][APPROVAL].as_str() {
        None | Some("") => faults.required(&path.key(APPROVAL), format!("required in a group under {domain}: {what}")),
        Some(text) if text.starts_with("unapproved") || is_url(text) => {}
        Some(text) => faults.invalid(&path.key(APPROVAL), format!("must be {what}, but is {}", quote(text))),
    }
}

fn check_names(names: &Value, path: &Path, faults: &mut Faults) {
    faults.require(names, "plural", path);
    for key in ["plural", "singular"] {
        if let Some(name) = names[key].as_str() {
            check_label(name, &path.field(key), faults);
        }
    }
    for key in ["shortNames", "categories"] {
        for (index, name) in texts(&names[key]).enumerate() {
            check_label(name, &path.field(key).index(index), faults);
        }
    }
    let Some(kind) = faults.require(names, "kind", path) else { return };
    let list_kind = names["listKind"].as_str().map_or_else(|| format!("{kind}List"), str::to_owned);
    let mut kinds = [("kind", kind), ("listKind", &list_kind)].into_iter();
    if let Some((key, name)) = kinds.find(|(_, name)| !Name::Kind.accepts(name)) {
        faults.0.push(Violation::misnamed(&path.field(key), name, Name::Kind));
    }
    if list_kind == kind {
        faults.invalid(&path.field("listKind"), "must differ from the kind");
    }
}
