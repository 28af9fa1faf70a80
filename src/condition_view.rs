use crate::walk::{Struct, View, member};

/// One condition, whichever of the many spellings of a condition its schema uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ConditionView<'a> {
    /// Which aspect this is, such as `Ready`.
    pub r#type: &'a str,
    /// Usually `True`, `False` or `Unknown`.
    pub status: &'a str,
    /// The cause as one word, for programs.
    pub reason: Option<&'a str>,
    /// The details, for people.
    pub message: Option<&'a str>,
    /// When `status` last changed, as written.
    pub last_transition_time: Option<&'a str>,
    /// The generation that this was worked out from: the condition's own, or else that of the struct
    /// which holds it.
    pub observed_generation: Option<i64>,
    generation: Option<i64>,
}

impl ConditionView<'_> {
    /// Whether the status is `True`.
    pub fn is_true(&self) -> bool {
        self.status == "True"
    }

    /// Whether the status is `False`, which `Unknown` is not.
    pub fn is_false(&self) -> bool {
        self.status == "False"
    }

    /// Whether it is known to describe the Resource's present spec.
    ///
    /// This is false if the controller reports no observed generation. It is false too for a condition
    /// taken from a nested struct, which doesn't know the generation: use
    /// [`is_current_for`](Self::is_current_for) there.
    pub fn is_current(&self) -> bool {
        self.generation.is_some_and(|generation| self.is_current_for(generation))
    }

    /// Whether it was worked out from this `metadata.generation` or a later one.
    pub fn is_current_for(&self, generation: i64) -> bool {
        self.observed_generation >= Some(generation)
    }
}

/// Looks in the `conditions` of a struct, or in those of a Resource's status.
pub fn find_condition<'a>(object: &'a dyn Struct, r#type: &str) -> Option<ConditionView<'a>> {
    let is_root = object.parts().0.header.is_some();
    let child = |key| member(object, key).and_then(as_object).filter(|_| is_root);
    let generation = child("metadata").and_then(|metadata| integer(metadata, "generation"));
    child("status").into_iter().chain([object]).find_map(|holder| {
        let View::List(conditions) = member(holder, "conditions")? else { return None };
        let condition = conditions.items().filter_map(as_object).find(|item| text(*item, "type") == Some(r#type))?;
        Some(ConditionView {
            r#type: text(condition, "type")?,
            status: text(condition, "status").unwrap_or_default(),
            reason: text(condition, "reason"),
            message: text(condition, "message"),
            last_transition_time: text(condition, "lastTransitionTime"),
            observed_generation: [condition, holder].into_iter().find_map(|part| integer(part, "observedGeneration")),
            generation,
        })
    })
}

fn as_object(value: View<'_>) -> Option<&dyn Struct> {
    match value {
        View::Struct(object) => Some(object),
        View::Nullable(value) => as_object(value.get()?),
        _ => None,
    }
}

fn text<'a>(object: &'a dyn Struct, key: &str) -> Option<&'a str> {
    match member(object, key)? {
        View::Bool(holds) => Some(if holds { "True" } else { "False" }),
        value => value.as_str(),
    }
}

fn integer(object: &dyn Struct, key: &str) -> Option<i64> {
    match member(object, key)? {
        View::Integer(integer) => Some(integer),
        _ => None,
    }
}
