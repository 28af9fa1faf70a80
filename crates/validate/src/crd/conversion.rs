//! `spec.conversion`.

use std::collections::HashSet;

use serde_json::Value;

use super::names::check_label;
use super::{Faults, is_set, texts};
use crate::go::url::Url;
use crate::names::Name;
use crate::path::Path;
use crate::release::Release;
use crate::violation::quote;

pub(super) fn check(conversion: &Value, release: &Release, faults: &mut Faults) {
    if conversion.is_null() {
        return;
    }
    let spec = Path::Root.field("spec");
    let path = &spec.field("conversion");
    faults.require(conversion, "strategy", path);
    faults.one_of(conversion, "strategy", &["None", "Webhook"], path);
    let (webhook, path) = (&conversion["webhook"], &path.field("webhook"));
    let (client, review_versions) = (&webhook["clientConfig"], &webhook["conversionReviewVersions"]);
    if conversion["strategy"] == "Webhook" {
        check_client(client, release, &path.field("clientConfig"), faults);
        check_review_versions(review_versions, &path.field("conversionReviewVersions"), faults);
    } else if !client.is_null() || is_set(review_versions) {
        faults.forbidden(path, "may be set only if the strategy is \"Webhook\"");
    }
}

fn check_client(client: &Value, release: &Release, path: &Path, faults: &mut Faults) {
    let is_usable = |url: Url| url.scheme == "https" && !url.host.is_empty() && url.is_only_a_location();
    match (client["url"].as_str(), client.get("service")) {
        (Some(url), None) if Url::parse(url, release).is_some_and(is_usable) => {}
        // The URL is not quoted, because it may hold a password.
        (Some(_), None) => {
            faults.invalid(&path.field("url"), "must be https://HOST/PATH, with no user, query or fragment");
        }
        (None, Some(service)) => check_service(service, &path.field("service"), faults),
        _ => faults.required(path, "must have either a url or a service"),
    }
}

fn check_service(service: &Value, path: &Path, faults: &mut Faults) {
    faults.require(service, "name", path);
    faults.require(service, "namespace", path);
    if let Some(port) = service["port"].as_i64().filter(|port| !(1..=65_535).contains(port)) {
        faults.invalid(&path.field("port"), format!("must be from 1 to 65535, but is {port}"));
    }
    let is_route = |steps: &str| steps.split_terminator('/').all(|step| Name::Subdomain.accepts(step));
    if let Some(route) = service["path"].as_str().filter(|route| !route.strip_prefix('/').is_some_and(is_route)) {
        let message = format!("must start with '/', and have a DNS subdomain as each step, but is {}", quote(route));
        faults.invalid(&path.field("path"), message);
    }
}

fn check_review_versions(versions: &Value, path: &Path, faults: &mut Faults) {
    let mut seen = HashSet::new();
    for (index, version) in texts(versions).enumerate() {
        check_label(version, &path.index(index), faults);
        if !seen.insert(version) {
            faults.invalid(&path.index(index), format!("repeats {}", quote(version)));
        }
    }
    if !seen.contains("v1") && !seen.contains("v1beta1") {
        faults.required(path, "must include \"v1\" or \"v1beta1\"");
    }
}
