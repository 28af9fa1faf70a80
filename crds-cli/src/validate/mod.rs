//! Manifests against their CRDs, and CRDs against what the server would install.

pub mod files;
mod kinds;
mod near_miss;
mod recognize;
mod report;

use std::cell::LazyCell;

use anyhow::{Result, bail};
use crds_schema::Step;
use crds_validate::{KubeVersion, Violation, Violations};
use crds_yaml::Document;
use serde_json::Value;

use self::files::File;
pub use self::kinds::{Candidates, Kinds, Lookup, split};
use self::recognize::NoManifest;
use self::report::Finding;
pub use self::report::{ObjectName, Report, Skip};

pub struct Check<'a> {
    pub kinds: Kinds,
    pub skipped_kinds: &'a [String],
    pub is_strict: bool,
    /// `None` stands for all.
    pub kube_version: Option<KubeVersion>,
    pub report: Report,
}

/// What there is to say of an object, before its line is known.
pub struct Remark {
    pub field: String,
    pub path: Vec<Step>,
    pub reason: &'static str,
    pub message: String,
}

pub enum Verdict {
    Checked { problems: Vec<Remark>, warnings: Vec<Remark> },
    Skipped(Skip),
}

/// What is done with each object of the manifests. `import` reads them in the same way.
pub trait Judge {
    fn object(&mut self, object: &Value, name: &ObjectName) -> Result<Verdict>;

    fn report(&mut self) -> &mut Report;

    fn file(&mut self, file: &File) -> Result<()> {
        match file.text.as_deref().map(files::parse) {
            Ok(Ok(documents)) => self.documents(documents, file)?,
            Ok(Err(error)) => self.report().add_unreadable(&file.name, &error),
            Err(error) => self.report().add_unreadable(&file.name, error),
        }
        Ok(())
    }

    fn documents(&mut self, documents: Vec<Document>, file: &File) -> Result<()> {
        let mut skipped = None;
        let reasons = NoManifest::of_documents(&documents, &file.name);
        for (mut document, why) in documents.into_iter().zip(reasons) {
            if why.is_some() {
                skipped = why;
                continue;
            }
            let objects = match document.value.take() {
                whole if whole["apiVersion"].is_string() => crds_schema::objects(whole),
                // kubectl opens no list that lacks it.
                whole => vec![(Vec::new(), whole)],
            };
            let lines = LazyCell::new(|| document.lines());
            for (place, object) in objects {
                let name = ObjectName::of(&object);
                let locate = |Remark { field, path, reason, message }| {
                    let line = Some(crds_schema::line_of(&lines, place.iter().chain(&path)));
                    Finding { file: file.name.clone(), line, object: name.clone(), field, reason, message }
                };
                match self.object(&object, &name)? {
                    Verdict::Checked { problems, warnings } => {
                        self.report().add_object(problems.into_iter().map(locate).collect());
                        self.report().add_warnings(warnings.into_iter().map(locate).collect());
                    }
                    Verdict::Skipped(why) => self.report().skip(name, why),
                }
            }
        }
        if let Some(why) = skipped {
            self.report().skip_file(&file.name, why);
        }
        Ok(())
    }
}

impl Judge for Check<'_> {
    fn report(&mut self) -> &mut Report {
        &mut self.report
    }

    fn object(&mut self, object: &Value, name: &ObjectName) -> Result<Verdict> {
        let (Some(api_version), Some(kind)) = (&name.api_version, &name.kind) else {
            return Ok(Verdict::without_header(name));
        };
        if self.skipped_kinds.iter().any(|skipped| stands_for(skipped, api_version, kind)) {
            return Ok(Verdict::Skipped(Skip::Asked));
        }
        if kind == crds_schema::KIND {
            let ignored = crds_validate::ignored_keywords(object).into_iter().map(Remark::from);
            let explain =
                |remark: Remark| Remark { message: format!("the server ignores this {}", remark.message), ..remark };
            return Ok(Verdict::of(crds_validate::validate_crd(object), self.kube_version, ignored.map(explain)));
        }
        if let Some(refusal) = self.broken_list(object, api_version, kind)? {
            return Ok(refusal);
        }
        let Candidates { lookups, conflict } = self.kinds.find(api_version, kind)?;
        let verdict = |lookup: &Lookup| match lookup {
            Lookup::Found { validator, deprecation, .. } => {
                let warning = deprecation.clone().map(|message| Remark::at("apiVersion", "Deprecated", message));
                Verdict::of(validator.validate(object), self.kube_version, warning)
            }
            Lookup::Wrong { field, message } => Verdict::refusal(field, "NotSupported", message.clone()),
            Lookup::NoCrd if self.is_strict => {
                Verdict::refusal("kind", "NoCrd", format!("there is no CRD for this kind in {api_version}"))
            }
            Lookup::NoCrd => Verdict::Skipped(Skip::NoCrd),
        };
        if let [Lookup::Found { is_built_in: true, .. }, ..] = lookups[..] {
            self.report.count_built_in();
        }
        // Such as both channels of Gateway API, which agree about most objects.
        let mut verdicts: Vec<_> = lookups.iter().map(verdict).collect();
        verdicts.sort_by_key(Verdict::problem_count);
        if let Some(conflict) = conflict
            && verdicts[0].problem_count() == 0
            && verdicts.iter().any(|verdict| verdict.problem_count() > 0)
        {
            let name = object["metadata"]["name"].as_str().unwrap_or_default();
            bail!("{conflict}\nThey disagree about whether the {kind} {name:?} is valid.");
        }
        Ok(verdicts.swap_remove(0))
    }
}

impl Check<'_> {
    /// A list that was not opened would be skipped as a kind without a CRD, and its objects with it.
    fn broken_list(&mut self, object: &Value, api_version: &str, kind: &str) -> Result<Option<Verdict>> {
        if self.kinds.has(api_version, kind)? {
            return Ok(None);
        }
        // A real kind may end in `List` or have `items` too, but its objects have names.
        let is_nameless = ["name", "generateName"].iter().all(|key| object["metadata"][key].is_null());
        Ok(match kind.strip_suffix("List") {
            Some(item) if is_nameless || item.is_empty() || self.kinds.has(api_version, item)? => {
                Some(Verdict::refusal("items", "Required", "required, as a list of objects".to_owned()))
            }
            None if is_nameless && object["items"].is_array() => {
                Some(Verdict::refusal("kind", "NotSupported", "did you mean \"List\"?".to_owned()))
            }
            _ => None,
        })
    }
}

/// Whether a name given to `--skip` stands for this kind.
fn stands_for(name: &str, api_version: &str, kind: &str) -> bool {
    match name.rsplit_once('/') {
        Some(named) => named == (api_version, kind),
        None => crds_schema::names_kind(name, split(api_version).0, kind),
    }
}

impl Verdict {
    fn of(
        verdict: Result<(), Violations>,
        kube_version: Option<KubeVersion>,
        warnings: impl IntoIterator<Item = Remark>,
    ) -> Self {
        let verdict = if let Some(version) = kube_version { verdict.or_else(|all| all.on(version)) } else { verdict };
        let problems = verdict.err().into_iter().flatten().map(Remark::from).collect();
        Self::Checked { problems, warnings: warnings.into_iter().collect() }
    }

    fn problem_count(&self) -> usize {
        if let Self::Checked { problems, .. } = self { problems.len() } else { 0 }
    }

    pub fn without_header(name: &ObjectName) -> Self {
        let field = if name.kind.is_none() { "kind" } else { "apiVersion" };
        Self::refusal(field, "Required", "required in every Kubernetes object".to_owned())
    }

    fn refusal(field: &str, reason: &'static str, message: String) -> Self {
        Self::Checked { problems: vec![Remark::at(field, reason, message)], warnings: Vec::new() }
    }
}

impl Remark {
    pub fn at(field: &str, reason: &'static str, message: String) -> Self {
        Self { field: field.to_owned(), path: vec![Step::Key(field.to_owned())], reason, message }
    }
}

impl From<Violation> for Remark {
    fn from(Violation { field, path, reason, message, .. }: Violation) -> Self {
        Self { field, path, reason: reason.as_str(), message }
    }
}
