//! `Patch::from`, apply, extract, and apply again.

use crds::ExtractError;
use serde_json::Value;

use super::oracle::{Node, identity_of};
use super::{Case, Checked, Subject, fields_of, same};

pub const AUTHOR: &str = "author";

impl Subject<'_> {
    pub async fn apply_and_extract(&self, case: &Case) -> Checked {
        let patch = self.patch_from(&case.object)?;
        let live = self.apply(&patch, AUTHOR).await?;
        let extracted = match self.extract(&live, AUTHOR) {
            Err(ExtractError::NoManagedFields) if patch == identity_of(&patch) => return Ok("applied, owning nothing"),
            extracted => extracted?,
        };
        same("extract", &extracted, &self.root().recorded(&patch, &live).unwrap_or_default())?;

        let again = self.apply(&extracted, AUTHOR).await?;
        same("applied again", &fields_of(&again), &fields_of(&live))?;
        if again != live {
            same("applied a third time", &self.apply(&extracted, AUTHOR).await?, &again)?;
            if !self.is_defaulted_on_reading() {
                return Err("applying the extract changed resourceVersion".into());
            }
        }
        Ok(match is_within(&patch, &extracted) {
            true if extracted == patch => "extracted as applied",
            true => "extracted with defaults in atomic values",
            false => "extracted without what the server pruned or did not record",
        })
    }

    /// The server bumps such an object once, when the second apply stores the defaults that reading added.
    /// They are those of the status, which a create drops, or those that only the storage version has.
    fn is_defaulted_on_reading(&self) -> bool {
        self.schema["properties"]["status"].get("default").is_some()
            || self.kind.path == "crossplane::v2::CompositeResourceDefinition"
    }

    pub fn root(&self) -> Node<'_> {
        Node::Root(&self.schema)
    }
}

fn is_within(part: &Value, whole: &Value) -> bool {
    match (part, whole) {
        (Value::Object(part), Value::Object(whole)) => {
            part.iter().all(|(key, part)| whole.get(key).is_some_and(|whole| is_within(part, whole)))
        }
        (Value::Array(part), Value::Array(whole)) => {
            part.len() == whole.len() && part.iter().zip(whole).all(|(part, whole)| is_within(part, whole))
        }
        _ => part == whole,
    }
}
