//! Calls into the `cel` crate: conversions, arithmetic, time, and the extensions for strings
//! and networks.

use std::sync::LazyLock;

use cel::common::types::{
    CelBool, CelBytes, CelDouble, CelDuration, CelInt, CelList, CelString, CelTimestamp, CelUInt,
};
use cel::common::value::{CowVal, Val};
use cel::{Env, ExecutionError, extensions};

use super::value::Value;
use super::{Failure, Meter, Outcome};

static ENV: LazyLock<Env> = LazyLock::new(|| {
    let mut env = Env::stdlib();
    for extension in [extensions::strings, extensions::network] {
        env.add_extension(extension).expect("the extensions declare different overloads");
    }
    env
});

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

/// Calls a function or a method, whichever takes these values.
pub(super) fn call<'a>(name: &str, values: &[Value], meter: &mut Meter) -> Outcome<Value<'a>> {
    let exported = values.iter().map(|value| export(value, meter).map(CowVal::Owned));
    let exported = exported.collect::<Outcome<Vec<_>>>()?;
    let find = |is_member| ENV.function(name)?.find_overload(is_member, &exported);
    let result = find(true).or_else(|| find(false)).ok_or_else(|| no_overload(name, values))?(exported)?;
    import(&*result, meter)
}

pub(super) fn arithmetic<'a>(operator: Arithmetic, operands: [&Value; 2], meter: &mut Meter) -> Outcome<Value<'a>> {
    let (left, right) = (export(operands[0], meter)?, export(operands[1], meter)?);
    let result = match operator {
        Arithmetic::Add => left.as_adder().map(|left| left.add(&*right)),
        Arithmetic::Subtract => left.as_subtractor().map(|left| left.sub(&*right)),
        Arithmetic::Multiply => left.as_multiplier().map(|left| left.mul(&*right)),
        Arithmetic::Divide => left.as_divider().map(|left| left.div(&*right)),
        Arithmetic::Remainder => left.as_modder().map(|left| left.modulo(&*right)),
    };
    import(&*result.ok_or_else(|| no_overload("the operator", operands))??, meter)
}

fn no_overload<'v>(name: &str, values: impl IntoIterator<Item = &'v Value<'v>>) -> Failure {
    let types: Vec<_> = values.into_iter().map(Value::type_name).collect();
    Failure::error(format!("{name} cannot be applied to ({})", types.join(", ")))
}

impl From<ExecutionError> for Failure {
    fn from(error: ExecutionError) -> Self {
        // The message can quote a value of any size.
        Self::error(error.to_string().chars().take(200).collect::<String>())
    }
}

fn export(value: &Value, meter: &mut Meter) -> Outcome<Box<dyn Val>> {
    meter.work(4 + value.weight() / 4)?;
    Ok(match value {
        Value::Bool(value) => Box::new(CelBool::from(*value)),
        Value::Int(value) => Box::new(CelInt::from(*value)),
        Value::Uint(value) => Box::new(CelUInt::from(*value)),
        Value::Double(value) => Box::new(CelDouble::from(*value)),
        Value::String(text) => Box::new(CelString::from(text.to_string())),
        Value::Bytes(bytes) => Box::new(CelBytes::from(bytes.to_vec())),
        Value::Duration(duration) => Box::new(CelDuration::from(*duration)),
        // The parts of a time are those in UTC, unless the call names a zone.
        Value::Timestamp(time) => Box::new(CelTimestamp::from(time.to_utc().fixed_offset())),
        Value::Network(value) => value.clone_as_boxed(),
        Value::List(list) => {
            let items = list.iter().map(|item| export(&item?, meter));
            Box::new(CelList::from(items.collect::<Outcome<Vec<_>>>()?))
        }
        other => return Err(Failure::error(format!("{} is no argument for this function", other.type_name()))),
    })
}

fn import<'a>(value: &(dyn Val + 'static), meter: &mut Meter) -> Outcome<Value<'a>> {
    let imported = if let Some(value) = value.downcast_ref::<CelBool>() {
        Value::Bool(*value.inner())
    } else if let Some(value) = value.downcast_ref::<CelInt>() {
        Value::Int(*value.inner())
    } else if let Some(value) = value.downcast_ref::<CelUInt>() {
        Value::Uint(*value.inner())
    } else if let Some(value) = value.downcast_ref::<CelDouble>() {
        Value::Double(*value.inner())
    } else if let Some(value) = value.downcast_ref::<CelString>() {
        Value::string(value.inner())
    } else if let Some(value) = value.downcast_ref::<CelBytes>() {
        Value::Bytes(value.inner().into())
    } else if let Some(value) = value.downcast_ref::<CelDuration>() {
        Value::Duration(*value.inner())
    } else if let Some(value) = value.downcast_ref::<CelTimestamp>() {
        Value::Timestamp(*value.inner())
    } else if let Some(list) = value.downcast_ref::<CelList>() {
        let items = list.inner().iter().map(|item| import(&**item, meter));
        Value::list(items.collect::<Outcome<Vec<_>>>()?)
    } else {
        Value::Network(value.clone_as_boxed().into())
    };
    meter.work(4 + imported.weight() / 4).map(|()| imported)
}
