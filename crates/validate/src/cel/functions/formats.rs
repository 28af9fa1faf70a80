//! Kubernetes' named formats, such as `format.dns1123Label()`.

use super::Function;
use super::cost::{self, Cost, Estimate, scan_at_most, size};
use crate::cel::types::{Kind, STRING, Type, list, optional};
use crate::cel::value::Value;
use crate::cel::{Meter, Outcome};
use crate::formats::Format;
use crate::names::Name;
use crate::release::Release;

const FORMAT: Type = Type::plain(Kind::Format);
const NAMESPACE: &str = "format.";
/// What the estimate takes for the length of every format's pattern.
const ESTIMATED_PATTERN_LENGTH: u64 = 128;

pub(in crate::cel) struct NamedFormat {
    function: &'static str,
    check: Check,
    /// Of the pattern by which the server prices a check.
    pattern_length: usize,
}

enum Check {
    Name(Name),
    Prefix(Name),
    /// The OpenAPI format of the same name.
    Format,
}

static FORMATS: [NamedFormat; 13] = [
    NamedFormat::new("format.dns1123Label", Check::Name(Name::Label), 30),
    NamedFormat::new("format.dns1123Subdomain", Check::Name(Name::Subdomain), 60),
    NamedFormat::new("format.dns1035Label", Check::Name(Name::AlphabeticLabel), 30),
    NamedFormat::new("format.qualifiedName", Check::Name(Name::Qualified), 60),
    NamedFormat::new("format.labelValue", Check::Name(Name::LabelValue), 40),
    NamedFormat::new("format.dns1123LabelPrefix", Check::Prefix(Name::Label), 30),
    NamedFormat::new("format.dns1123SubdomainPrefix", Check::Prefix(Name::Subdomain), 60),
    NamedFormat::new("format.dns1035LabelPrefix", Check::Prefix(Name::AlphabeticLabel), 30),
    NamedFormat::new("format.uri", Check::Format, 1_103),
    NamedFormat::new("format.uuid", Check::Format, 70),
    NamedFormat::new("format.byte", Check::Format, 84),
    NamedFormat::new("format.date", Check::Format, 71),
    NamedFormat::new("format.datetime", Check::Format, 71),
];

pub(super) fn all() -> Vec<Function> {
    let constant = |format: &'static NamedFormat| {
        Function::new(format.function, move |_, _| Ok(Value::Format(format))).global([], FORMAT)
    };
    let functions = [
        Function::new("format.named", named).global([STRING], optional(FORMAT)),
        Function::new("validate", validate).costing(VALIDATION).member([FORMAT, STRING], optional(list(STRING))),
    ];
    FORMATS.iter().map(constant).chain(functions).collect()
}

const VALIDATION: Cost = Cost::new(
    |values, meter| match values[0] {
        Value::Format(format) => meter.charge(cost::search(size(&values[1]), format.pattern_length)),
        _ => meter.charge(1),
    },
    |operands| Estimate::of(scan_at_most(operands[1].max()) * cost::pattern_parts(ESTIMATED_PATTERN_LENGTH.into())),
);

fn named<'a>(values: &[Value<'a>], _: &mut Meter) -> Outcome<Value<'a>> {
    let wanted = values[0].text()?;
    Ok(Value::optional(FORMATS.iter().find(|format| format.name() == wanted).map(Value::Format)))
}

fn validate<'a>(values: &[Value<'a>], meter: &mut Meter) -> Outcome<Value<'a>> {
    let Value::Format(format) = values[0] else { return Err(values[0].is_not(Kind::Format)) };
    let faults = format.faults(values[1].text()?, &meter.release);
    Ok(Value::optional((!faults.is_empty()).then(|| Value::list(faults.iter().map(|fault| Value::string(fault))))))
}

impl NamedFormat {
    const fn new(function: &'static str, check: Check, pattern_length: usize) -> Self {
        Self { function, check, pattern_length }
    }

    fn name(&self) -> &'static str {
        &self.function[NAMESPACE.len()..]
    }

    fn faults(&self, text: &str, release: &Release) -> Vec<String> {
        match self.check {
            Check::Name(name) => name_faults(name, text),
            Check::Prefix(name) => name_faults(name, &Name::completed(text)),
            Check::Format if Format::named(self.name()).is_some_and(|it| it.accepts(text, release)) => Vec::new(),
            Check::Format => vec![format!("invalid {}", self.name())],
        }
    }
}

/// As many messages as the server gives, though not in its words.
fn name_faults(name: Name, text: &str) -> Vec<String> {
    let (empty, malformed) = (|| "must not be empty".to_owned(), || format!("must be {}", name.description()));
    let word_faults = |word| match word {
        "" => vec![empty(), malformed()],
        _ => name_faults(Name::LabelValue, word),
    };
    match (name, &*text.splitn(3, '/').collect::<Vec<_>>()) {
        (Name::Qualified, [word]) => word_faults(*word),
        (Name::Qualified, ["", word]) => [vec![empty()], word_faults(*word)].concat(),
        (Name::Qualified, [prefix, word]) => [name_faults(Name::Subdomain, prefix), word_faults(*word)].concat(),
        _ => {
            let long = (text.len() > name.max_bytes()).then(|| format!("must have at most {} bytes", name.max_bytes()));
            long.into_iter().chain((!name.is_well_formed(text)).then(malformed)).collect()
        }
    }
}
