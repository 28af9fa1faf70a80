//! Manifests against their CRDs.

mod kinds;
mod report;

use std::cell::LazyCell;

use anyhow::{Result, bail};
use crds_schema::Step;
use crds_yaml::{ErrorKind, Scalars};
use serde_json::Value;

pub use self::kinds::Kinds;
use self::kinds::Lookup;
pub use self::report::Report;
use self::report::{Identity, Problem};

/// A fault of an object, before its line is known.
struct Fault {
    field: String,
    path: Vec<Step>,
    reason: &'static str,
    message: String,
}

impl Fault {
    fn at(field: &str, reason: &'static str, message: String) -> Self {
        Self { field: field.to_owned(), path: vec![Step::Key(field.to_owned())], reason, message }
    }
}

pub fn check_file(
    file: &str,
    text: Result<String, crds_yaml::Error>,
    kinds: &mut Kinds,
    report: &mut Report,
) -> Result<()> {
    let text = match text {
        Ok(text) => text,
        Err(error) => return unreadable(file, error, report),
    };
    let documents = match crds_yaml::read_documents(&text, Scalars::Kubectl) {
        Ok(documents) => documents,
        Err(error) => return unreadable(file, error, report),
    };
    for mut document in documents {
        let objects = crds_schema::objects(document.value.take());
        let lines = LazyCell::new(|| document.lines());
        for (place, object) in objects {
            let identity = Identity::of(&object);
            let faults = check_object(object, &identity, kinds, report)?;
            let problems = faults.into_iter().map(|Fault { field, path, reason, message }| {
                let line = crds_schema::line_of(&lines, place.iter().chain(&path));
                Problem { file: file.to_owned(), line: Some(line), object: identity.clone(), field, reason, message }
            });
            report.add_object(problems.collect());
        }
    }
    Ok(())
}

/// A file that is not YAML is a finding. One that cannot be opened stops the command.
fn unreadable(file: &str, error: crds_yaml::Error, report: &mut Report) -> Result<()> {
    if let ErrorKind::Io(_) = error.kind {
        bail!("{file}: {error}");
    }
    report.add_unreadable(file, error.line, error.kind.to_string());
    Ok(())
}

fn check_object(mut object: Value, identity: &Identity, kinds: &mut Kinds, report: &mut Report) -> Result<Vec<Fault>> {
    let (Some(api_version), Some(kind)) = (&identity.api_version, &identity.kind) else {
        let field = if identity.kind.is_none() { "kind" } else { "apiVersion" };
        return Ok(vec![Fault::at(field, "Required", "required in every Kubernetes object".to_owned())]);
    };
    Ok(match kinds.find(api_version, kind)? {
        Lookup::Found(validator) => {
            crds_validate::whole_floats_to_integers(&mut object);
            let violations = validator.validate(&object).err().into_iter().flatten();
            let faults = violations.map(|it| Fault {
                field: it.field,
                path: it.path,
                reason: it.reason.as_str(),
                message: it.message,
            });
            faults.collect()
        }
        Lookup::NotServed(served) => {
            let message = format!("this version is not served; the CRD serves: {}", served.join(", "));
            vec![Fault::at("apiVersion", "NotSupported", message)]
        }
        Lookup::Misspelt(meant) => vec![Fault::at("kind", "NotSupported", format!("did you mean {meant:?}?"))],
        Lookup::NoCrd if report.is_strict => {
            vec![Fault::at("kind", "NoCrd", format!("there is no CRD for this kind in {api_version}"))]
        }
        Lookup::NoCrd => {
            report.skip(api_version, kind);
            Vec::new()
        }
    })
}
