//! The conditions and generations in an object's JSON.

use std::fmt;

use crds_schema::status::{CONDITIONS, OBSERVED_GENERATION};
use serde_json::Value;

use super::{Readiness, Verdict, pending};
use crate::conditions::{as_generation, has_type, status_text};

#[derive(Clone, Copy)]
pub(crate) struct Object<'a>(pub &'a Value);

#[derive(Clone, Copy)]
pub(super) struct Condition<'a>(pub &'a Value);

pub(super) fn condition_in<'a>(holder: &'a Value, r#type: &str) -> Option<Condition<'a>> {
    holder[CONDITIONS].as_array()?.iter().find(|it| has_type(it, r#type)).map(Condition)
}

impl<'a> Object<'a> {
    /// Empty for the core group.
    pub fn group(self) -> &'a str {
        self.0["apiVersion"].as_str().and_then(crate::resource::group_of).unwrap_or_default()
    }

    pub(super) fn condition(self, r#type: &str) -> Option<Condition<'a>> {
        condition_in(&self.0["status"], r#type)
    }

    /// A report with no generation counts as current.
    pub(super) fn expect_current(self, report: &Value) -> Verdict {
        match as_generation(&report[OBSERVED_GENERATION]).zip(self.0["metadata"]["generation"].as_i64()) {
            Some((observed, generation)) if observed < generation => {
                pending(format!("its controller has seen generation {observed}, and not yet {generation}"))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn expect_true(self, holder: &Value, r#type: &str) -> Verdict {
        let Some(condition) = condition_in(holder, r#type) else {
            return pending(format!("{type} is not reported yet"));
        };
        self.expect_current(if condition.0[OBSERVED_GENERATION].is_null() { holder } else { condition.0 })?;
        if condition.is_true() { Ok(()) } else { pending(condition.to_string()) }
    }

    /// A failure of an earlier spec is none of this one.
    pub(super) fn fail_if(self, r#type: &str, has_failed: impl Fn(&Condition<'_>) -> bool) -> Verdict {
        let Some(condition) = self.condition(r#type).filter(has_failed) else { return Ok(()) };
        self.expect_current(condition.0)?;
        Err(Readiness::Failed(condition.to_string()))
    }
}

impl Condition<'_> {
    pub fn is_true(&self) -> bool {
        self.status().eq_ignore_ascii_case("True")
    }

    pub fn is_false(&self) -> bool {
        self.status().eq_ignore_ascii_case("False")
    }

    pub fn has_reason(&self, reason: &str) -> bool {
        self.0["reason"] == reason
    }

    fn status(&self) -> &str {
        status_text(&self.0["status"]).unwrap_or("Unknown")
    }
}

impl fmt::Display for Condition<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} is {}", self.0["type"].as_str().unwrap_or_default(), self.status())?;
        let told = ["reason", "message"].into_iter().filter_map(|key| self.0[key].as_str());
        told.filter(|text| !text.is_empty()).try_for_each(|text| write!(f, ": {text}"))
    }
}
