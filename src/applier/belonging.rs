//! Whose a live object is.

use serde_json::{Value, json};

use super::marks::PART_OF;
use super::pass::Pass;
use super::record::Record;
use crate::writes::merge_patch::Part;
use crate::writes::owners::{Owners, entries, is_apply};
use crate::writes::text_at;

impl Pass<'_> {
    /// Why a live object is not this set's to write, if it is not.
    pub fn objection(&self, live: &Value, body: &Value, record: &Record) -> Option<String> {
        if let Some(other) =
            self.foreign_controller(live).filter(|other| controller_of(body).is_none_or(|it| it["uid"] != other["uid"]))
        {
            return Some(format!(
                "it is a child of the {} {}",
                other["kind"].as_str().unwrap_or_default(),
                other["name"]
            ));
        }
        let is_child = self.desired.owner().is_some() && controller_of(live).is_some();
        let part_of = live["metadata"]["labels"][PART_OF].as_str().filter(|id| id.starts_with("applyset-"));
        if self.names.is_of_another_set(live)
            || (!is_child && part_of.is_some_and(|id| Some(id) != self.names.apply_set.as_deref()))
        {
            return Some("it is a member of another set".to_owned());
        }
        let is_ours = is_child || self.has_applied(live, record) || self.owns_label(live);
        (!is_ours && !self.desired.adopts)
            .then(|| "it exists already, and is in no set; to take it, call `adopt`".to_owned())
    }

    /// The labels prove nothing, since controllers and people copy them.
    pub fn has_applied(&self, live: &Value, record: &Record) -> bool {
        let is_marked = self.names.is_labelled_member(live) && self.names.mark_on(live).is_some();
        text_at(live, "uid").is_some_and(|uid| record.uids.contains(uid))
            || (is_marked && was_applied_by(live, &self.applier.manager))
    }

    pub fn owns_label(&self, live: &Value) -> bool {
        let owners = Owners::of(live, &self.applier.manager, Part::All);
        !owners.field("metadata").field("labels").field(&self.names.key).ours.is_null()
    }

    /// The reference to its controller, unless that is the set's owner.
    fn foreign_controller<'v>(&self, live: &'v Value) -> Option<&'v Value> {
        controller_of(live).filter(|it| self.desired.owner().is_none_or(|owner| owner["metadata"]["uid"] != it["uid"]))
    }

    /// Whether a controller has claimed it that the set itself did not name.
    pub fn was_taken(&self, live: &Value) -> bool {
        self.foreign_controller(live).is_some_and(|controller| {
            let owners = Owners::of(live, &self.applier.manager, Part::All);
            let step = format!("k:{}", json!({"uid": controller["uid"]}));
            self.desired.owner().is_some()
                || owners.field("metadata").field("ownerReferences").step(&step).ours.is_null()
        })
    }
}

fn controller_of(object: &Value) -> Option<&Value> {
    object["metadata"]["ownerReferences"].as_array()?.iter().find(|owner| owner["controller"] == true)
}

pub(super) fn was_applied_by(live: &Value, manager: &str) -> bool {
    entries(live).iter().any(|entry| is_apply(entry, manager, Part::All))
}
