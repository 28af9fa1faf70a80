//! `spec.versions`, and the order in which a version's schema is judged.

use std::collections::HashSet;

use crds_schema::Version;
use serde_json::Value;

use super::names::check_label;
use super::{Faults, bounds, defaults, is_set, structure, suggestion};
use crate::go::regex::go_regex;
use crate::path::Path;
use crate::release::Release;
use crate::rules;
use crate::schema::list;
use crate::violation::{Reason, Violation, quote};

const COLUMN_TYPES: [&str; 5] = ["boolean", "date", "integer", "number", "string"];
const COLUMN_FORMATS: [&str; 8] = ["byte", "date", "date-time", "double", "float", "int32", "int64", "password"];
const MAX_SELECTABLE_FIELDS: usize = 8;
const MAX_WARNING_BYTES: usize = 256;

pub(super) fn check(crd: &Value, release: &Release, faults: &mut Faults) {
    let spec = Path::Root.field("spec");
    let (written, path) = (list(&crd["spec"]["versions"]), &spec.field("versions"));
    let stored = Version::all(crd).filter(|version| version.storage).count();
    if stored != 1 {
        faults.invalid(path, format!("must have one version with `storage: true`, but has {stored}"));
    }
    let all_share = |key: &str| written.iter().all(|version| version[key] == written[0][key]);
    let shares_schema = all_share("schema");
    if shares_schema != all_share("selectableFields") && written.iter().any(|it| is_set(&it["selectableFields"])) {
        // The server moves what all versions share out of them, and then looks for both in one place.
        faults.invalid(path, "selectableFields must be the same in all versions if, and only if, the schema is");
    }

    let mut names = HashSet::new();
    for (index, (json, version)) in written.iter().zip(Version::all(crd)).enumerate() {
        let path = &path.index(index);
        check_label(version.name, &path.field("name"), faults);
        if !names.insert(version.name) {
            faults.invalid(&path.field("name"), format!("repeats {}", quote(version.name)));
        }
        check_deprecation(version, &path.field("deprecationWarning"), faults);
        check_scale(version, &path.field("subresources").field("scale"), faults);
        for (index, column) in list(&json["additionalPrinterColumns"]).iter().enumerate() {
            check_column(column, &path.field("additionalPrinterColumns").index(index), faults);
        }
        let schema = &json["schema"]["openAPIV3Schema"];
        check_selectable_fields(version, schema, &path.field("selectableFields"), faults);

        let parent = path.field("schema");
        let path = &parent.field("openAPIV3Schema");
        if version.has_status_subresource() {
            structure::check_root_for_status(schema, path, faults);
        }
        if schema.is_null() {
            faults.required(path, "required");
        } else if index == 0 || !shares_schema {
            check_schema(version, schema, release, path, faults);
        }
    }
}

/// Each step relies on the one before it.
fn check_schema(version: Version, json: &Value, release: &Release, path: &Path, faults: &mut Faults) {
    let before = faults.0.len();
    structure::check(json, path, faults);
    if faults.0.len() > before {
        return;
    }
    let schema = version.schema();
    rules::check_definitions(&schema, release, path, &mut faults.0);
    if faults.0.len() == before {
        defaults::check(&schema, release, path, faults);
    }
    bounds::check(&schema, release, path, faults);
}

fn check_deprecation(version: Version, path: &Path, faults: &mut Faults) {
    let Some(warning) = version.deprecation_warning() else { return };
    if !version.deprecated {
        faults.invalid(path, "may be set only with `deprecated: true`");
    } else if warning.len() > MAX_WARNING_BYTES || !go_regex!(r"^[\pL\pM\pN\pP\pS ]+$").is_match(warning) {
        faults.invalid(path, format!("must be one line of 1 to {MAX_WARNING_BYTES} bytes of printable text"));
    }
}

fn check_scale(version: Version, path: &Path, faults: &mut Faults) {
    let Some(scale) = version.scale() else { return };
    let mut check = |key: &str, written: &str, starts: &[&str]| {
        if written.is_empty() {
            faults.required(&path.field(key), "required");
        } else if !starts.iter().any(|start| written.starts_with(start)) {
            let message = format!("must start with {}, but is {}", starts.join(" or "), quote(written));
            faults.invalid(&path.field(key), message);
        }
    };
    check("specReplicasPath", scale.spec_replicas, &[".spec."]);
    check("statusReplicasPath", scale.status_replicas, &[".status."]);
    if let Some(selector) = scale.label_selector {
        check("labelSelectorPath", selector, &[".spec.", ".status."]);
    }
}

fn check_column(column: &Value, path: &Path, faults: &mut Faults) {
    faults.require(column, "name", path);
    faults.require(column, "type", path);
    faults.one_of(column, "type", &COLUMN_TYPES, path);
    faults.one_of(column, "format", &COLUMN_FORMATS, path);
    if let Some(written) = faults.require(column, "jsonPath", path).filter(|written| !written.starts_with('.')) {
        faults.invalid(&path.field("jsonPath"), format!("must start with '.', but is {}", quote(written)));
    }
}

fn check_selectable_fields(version: Version, schema: &Value, path: &Path, faults: &mut Faults) {
    let mut seen = HashSet::new();
    for (index, field) in version.selectable_fields().into_iter().enumerate() {
        let entry = path.index(index);
        if let Err(message) = selectable(field, schema) {
            faults.invalid(&entry.field("jsonPath"), message);
        } else if !seen.insert(field) {
            let message = format!("repeats {}", quote(field));
            faults.0.push(Violation::new(&entry.field("jsonPath"), Reason::Duplicate, message));
        }
    }
    if seen.len() > MAX_SELECTABLE_FIELDS {
        let message = format!("must have at most {MAX_SELECTABLE_FIELDS} items, but has {}", seen.len());
        faults.0.push(Violation::new(path, Reason::TooMany, message));
    }
}

fn selectable(field: &str, mut schema: &Value) -> Result<(), String> {
    if !go_regex!(r"^(\.[^.\[\]]+)+$").is_match(field) {
        return Err(format!("must be a path of names, such as .spec.color, but is {}", quote(field)));
    }
    if field.split('.').nth(1) == Some("metadata") {
        return Err("cannot point into metadata".to_owned());
    }
    for key in field.split('.').skip(1) {
        let child =
            if is_set(&schema["properties"]) { &schema["properties"][key] } else { &schema["additionalProperties"] };
        if !child.is_object() {
            return Err(format!("the schema has no field {}{}", quote(key), suggestion(key, schema)));
        }
        schema = child;
    }
    match schema["type"].as_str() {
        Some("string" | "boolean" | "integer") => Ok(()),
        _ => Err("must point to a string, a boolean or an integer".to_owned()),
    }
}
