//! Manifests to Rust code.

use std::collections::{HashMap, HashSet};

use anyhow::{Result, bail};
use crds_codegen::{Options, RustApi, Versions};
pub use crds_import::Role;
use crds_schema::{Crd, Step};
use serde_json::Value;

use crate::terminal;
use crate::validate::{Candidates, Judge, Kinds, Lookup, ObjectName, Remark, Report, Skip, Verdict, split};

pub struct Import {
    kinds: Kinds,
    role: Role,
    report: Report,
    /// For each `apiVersion` and `kind`, the types of each of its definitions.
    types: HashMap<(String, String), Vec<RustApi>>,
    /// Each object's variable, and its literal unless it was refused.
    objects: Vec<(String, Option<String>)>,
}

impl Import {
    pub fn new(kinds: Kinds, role: Role, report: Report) -> Self {
        Self { kinds, role, report, types: HashMap::new(), objects: Vec::new() }
    }

    /// One object is an expression, and several are statements.
    pub fn finish(self) -> (String, Report) {
        if let [(_, Some(literal))] = &self.objects[..] {
            return (format!("{literal}\n"), self.report);
        }
        let (mut statements, mut taken, mut last_numbers) = (Vec::new(), HashSet::new(), HashMap::new());
        for (stem, literal) in self.objects.iter().filter_map(|(stem, literal)| Some((stem, literal.as_ref()?))) {
            let (mut variable, number) = (stem.clone(), last_numbers.entry(stem).or_insert(1));
            while !taken.insert(variable.clone()) {
                *number += 1;
                variable = format!("{stem}_{number}");
            }
            statements.push(format!("let {variable} = {literal};\n"));
        }
        (statements.join("\n"), self.report)
    }

    /// The code goes into the last of `objects`.
    fn import(&mut self, object: &Value, api_version: &str, kind: &str) -> Result<Verdict> {
        let key = (api_version.to_owned(), kind.to_owned());
        if !self.types.contains_key(&key) {
            let (group, version) = split(api_version);
            self.types.insert(key.clone(), types(&self.kinds.definitions(group, kind), version)?);
        }
        let Candidates { lookups, conflict } = self.kinds.find(api_version, kind)?;
        let objection = match lookups.iter().find(|it| matches!(it, Lookup::Found { .. })).unwrap_or(&lookups[0]) {
            Lookup::Found { .. } => None,
            Lookup::Wrong { field, message } => Some(Remark::at(field, "NotSupported", message.clone())),
            Lookup::NoCrd => {
                let advice = "pin one with `cargo crds add`, or name one with --crd";
                Some(Remark::at("kind", "NoCrd", format!("there is no CRD for it in {api_version}; {advice}")))
            }
        };
        let mut results =
            self.types[&key].iter().map(|api| crds_import::literal(api, &api.kinds[0], self.role, object));
        // A version that is not served still has its types, and so gets only a warning.
        let Some(result) = results.next() else {
            return Ok(Verdict::Checked { problems: Vec::from_iter(objection), warnings: Vec::new() });
        };
        let code = |result: &Result<crds_import::Literal, _>| result.as_ref().ok().map(|literal| literal.code.clone());
        // Such as both channels of Gateway API, which agree about most objects.
        if let Some(conflict) = conflict.as_ref().filter(|_| results.any(|other| code(&other) != code(&result))) {
            bail!("{conflict}\nThey disagree about this {kind}.");
        }
        self.objects.last_mut().expect("it was just added").1 = code(&result);
        let (faults, warnings) = result.map_or_else(|faults| (faults, Vec::new()), |it| (Vec::new(), it.warnings));
        let warnings = objection.into_iter().chain(warnings.into_iter().map(Remark::from)).collect();
        Ok(Verdict::Checked { problems: faults.into_iter().map(Remark::from).collect(), warnings })
    }
}

impl Judge for Import {
    fn report(&mut self) -> &mut Report {
        &mut self.report
    }

    fn object(&mut self, object: &Value, name: &ObjectName) -> Result<Verdict> {
        if name.kind.as_deref() == Some(crds_schema::KIND) {
            return Ok(Verdict::Skipped(Skip::Definition));
        }
        let words = [object["metadata"]["name"].as_str(), name.kind.as_deref()].map(Option::unwrap_or_default);
        self.objects.push((crds_codegen::field_name(&words.join(" ")).to_string(), None));
        match (&name.api_version, &name.kind) {
            (Some(api_version), Some(kind)) => self.import(object, api_version, kind),
            _ => Ok(Verdict::without_header(name)),
        }
    }
}

/// The types of each definition that has the version.
fn types(definitions: &[&Crd], version: &str) -> Result<Vec<RustApi>> {
    let options = Options { versions: Versions::One(version.to_owned()), ..Options::default() };
    let definitions = Vec::from_iter(definitions.iter().filter(|crd| crd.version(version).is_some()));
    // The literal names no version, so with the macro's default it would silently build another.
    if let Some(crd) = definitions.iter().find(|crd| crd.preferred_version().name != version) {
        let (kind, preferred) = (crd.kind(), crd.preferred_version().name);
        terminal::note(format_args!(
            "use the {kind} of {version}: `crd_types!` gives that of {preferred} unless it has `version = {version:?}`"
        ));
    }
    Ok(definitions
        .iter()
        .map(|crd| crds_codegen::describe(std::slice::from_ref(**crd), &options))
        .collect::<Result<_, _>>()?)
}

impl From<crds_import::Fault> for Remark {
    fn from(crds_import::Fault { path, message }: crds_import::Fault) -> Self {
        Self { field: Step::spell(&path), path, reason: "Invalid", message }
    }
}
