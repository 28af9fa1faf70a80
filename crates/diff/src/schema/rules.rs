//! Changes to CEL rules. Whether one rule implies another cannot be told, so a rewritten one counts as tighter.

use std::collections::BTreeSet;

use crds_schema::{Schema, ValidationRule};

use crate::paired::{Paired, lost_and_gained, paired};
use crate::wording::shortened;
use crate::{Breaks, Change, Topic};

/// A rule, without what is only a matter of spelling.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct RuleOutline<'a> {
    expression: String,
    /// Whether it also runs where there is no old value.
    optional_old_self: bool,
    /// The message, which says more to a person than the expression does.
    label: String,
    /// The rest of what the server says when it fails.
    refusal: (String, &'a str, &'a str),
}

fn outline(rule: ValidationRule<'_>) -> RuleOutline<'_> {
    let expression = single_spaced(rule.expression);
    let label = if rule.message.is_empty() { &expression } else { rule.message };
    RuleOutline {
        label: Vec::from_iter(label.split_whitespace()).join(" "),
        optional_old_self: rule.optional_old_self == Some(true),
        refusal: (single_spaced(rule.message_expression), rule.field_path, rule.reason.unwrap_or("FieldValueInvalid")),
        expression,
    }
}

/// The expression with one space for each run of white space outside its strings.
fn single_spaced(expression: &str) -> String {
    // With these, it would take a parser to tell where a string or a comment ends.
    let is_intricate = |outside: &str| {
        outside.contains("//") || ["\\'", "\\\"", "'''", "\"\"\""].iter().any(|token| expression.contains(token))
    };
    let (mut spaced, mut outside, mut quote) = (String::new(), String::new(), None);
    for character in expression.trim().chars() {
        match quote {
            Some(open) => quote = (character != open).then_some(open),
            None if character.is_whitespace() => {
                spaced.extend((!spaced.ends_with(' ')).then_some(' '));
                continue;
            }
            None => {
                outside.push(character);
                quote = matches!(character, '\'' | '"').then_some(character);
            }
        }
        spaced.push(character);
    }
    if is_intricate(&outside) { expression.trim().to_owned() } else { spaced }
}

/// Whether one of the schema's rules may name a field with this key.
pub(super) fn mention(schema: &Schema, key: &str) -> bool {
    // A rule spells a key's punctuation in words, so only its letters and digits are looked for.
    schema.rules().any(|rule| key.split(|c: char| !c.is_alphanumeric()).all(|word| rule.expression.contains(word)))
}

pub(super) fn changes(old: &Schema, new: &Schema) -> Vec<Change> {
    let [old, new] = [old, new].map(|schema| Vec::from_iter(schema.rules().map(outline)));
    let [old_tests, new_tests] = [&old, &new].map(|rules| BTreeSet::from_iter(rules.iter().map(RuleOutline::test)));
    let (lost, gained) = lost_and_gained(&old, &new, |&rule| rule);
    let (unsaid, lost): (Vec<_>, Vec<_>) = lost.into_iter().partition(|rule| new_tests.contains(&rule.test()));
    let (said, gained): (Vec<_>, Vec<_>) = gained.into_iter().partition(|rule| old_tests.contains(&rule.test()));

    let change = |breaks, what: &str, rule: &RuleOutline| {
        Topic::Constraint.change(breaks, format!("{what}: {}", shortened(&rule.label)))
    };
    let tests = paired(lost, gained, |&rule| &rule.label).map(|pair| match pair {
        Paired::Removed(rule) => change(Breaks::Nothing, "rule removed", rule),
        Paired::Added(rule) => change(Breaks::Stored, "new rule", rule),
        Paired::Kept(old, new) if old.expression != new.expression => change(Breaks::Stored, "rule rewritten", new),
        Paired::Kept(_, new) if new.optional_old_self => change(Breaks::Stored, "rule gains optionalOldSelf", new),
        // `oldSelf` then has another type, so the same text may mean something else.
        Paired::Kept(_, new) => change(Breaks::Stored, "rule loses optionalOldSelf", new),
    });
    let refusals = paired(unsaid, said, |rule| rule.test()).map(|pair| {
        let (Paired::Removed(rule) | Paired::Kept(_, rule) | Paired::Added(rule)) = pair;
        change(Breaks::Nothing, "rule reports its failure differently", rule)
    });
    tests.chain(refusals).collect()
}

impl RuleOutline<'_> {
    /// What decides whether an object passes.
    fn test(&self) -> (&str, bool) {
        (&self.expression, self.optional_old_self)
    }
}
