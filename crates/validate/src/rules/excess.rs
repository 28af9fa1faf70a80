//! Tells a CRD's author why an estimated cost is too high, and what to do about it.

use crate::cel::{Amount, Cause};

/// Only a size that the server doesn't know makes an estimate this large.
const ENDLESS: u64 = u64::MAX / 1_000;
const MAX_REMEDIES: usize = 8;

pub(super) fn figure(cost: u64) -> String {
    if cost >= ENDLESS { "no bound".to_owned() } else { cost.to_string() }
}

pub(super) fn describe(whose: &str, cost: &Amount, limit: u64) -> String {
    let verb = if cost.value >= ENDLESS { "has" } else { "is" };
    // Limits that are there already are worth naming only if nothing else is to blame.
    let is_declared = |cause: &&Cause| matches!(cause, Cause::Declared { .. });
    let (declared, others): (Vec<_>, Vec<_>) = cost.causes.iter().partition(is_declared);
    let causes = if others.is_empty() { declared } else { others };
    let remedies: Vec<_> = causes.into_iter().take(MAX_REMEDIES).map(remedy).collect();
    let remedies = if remedies.is_empty() { "simplify it".to_owned() } else { remedies.join(", ") };
    format!("{whose} estimated cost {verb} {}, and the limit is {limit}; {remedies}", figure(cost.value))
}

fn remedy(cause: &Cause) -> String {
    match cause {
        Cause::Missing { field, keyword } => format!("add {keyword} to {field}"),
        Cause::Declared { field, keyword } => format!("lower the {keyword} of {field}"),
        Cause::Standard { field } => format!(
            "give {field} a maxLength (which counts only if its resource declares apiVersion, kind, metadata.name and \
             metadata.generateName)"
        ),
        Cause::Unknown(what) => format!("avoid going through {what}, whose size the server doesn't know"),
    }
}
