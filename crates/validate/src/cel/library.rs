//! Calls into the `cel` crate: conversions, arithmetic, time, and the extensions for strings,
//! lists and networks.

use std::collections::HashMap;
use std::sync::LazyLock;

use cel::common::types::{
    CelBool, CelBytes, CelDouble, CelDuration, CelInt, CelList, CelMap, CelMapKey, CelNull, CelString, CelTimestamp,
    CelUInt,
};
use cel::common::value::{CowVal, Val};
use cel::{Env, ExecutionError, extensions};

use super::expr::{Call, Operator};
use super::value::Value;
use super::{Failure, Meter, Outcome, operators};

static ENV: LazyLock<Env> = LazyLock::new(|| {
    let mut env = Env::stdlib();
    for extension in [extensions::strings, extensions::network] {
        env.add_extension(extension).expect("the extensions declare different overloads");
    }
    env
});

pub(super) fn has(name: &str) -> bool {
    ENV.function(name).is_some()
}

pub(super) fn call<'a>(call: &Call, arguments: &[Value], meter: &mut Meter) -> Outcome<Value<'a>> {
    let converted = arguments.iter().map(|argument| export(argument, meter).map(CowVal::Owned));
    let arguments = converted.collect::<Outcome<Vec<_>>>()?;
    let overload = ENV.function(&call.name).and_then(|it| it.find_overload(call.is_member, &arguments));
    let result = overload.ok_or_else(|| Failure::no_overload(&call.name))?(arguments)?;
    import(&*result, meter)
}

pub(super) fn arithmetic<'a>(operator: Operator, left: &Value, right: &Value, meter: &mut Meter) -> Outcome<Value<'a>> {
    let (left, right) = (export(left, meter)?, export(right, meter)?);
    let result = match operator {
        Operator::Add => left.as_adder().map(|left| left.add(&*right)),
        Operator::Subtract => left.as_subtractor().map(|left| left.sub(&*right)),
        Operator::Multiply => left.as_multiplier().map(|left| left.mul(&*right)),
        Operator::Divide => left.as_divider().map(|left| left.div(&*right)),
        _ => left.as_modder().map(|left| left.modulo(&*right)),
    };
    import(&*result.ok_or_else(|| Failure::no_overload("an arithmetic operator"))??, meter)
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
        Value::Null => Box::new(CelNull),
        Value::Bool(value) => Box::new(CelBool::from(*value)),
        Value::Int(value) => Box::new(CelInt::from(*value)),
        Value::Uint(value) => Box::new(CelUInt::from(*value)),
        Value::Double(value) => Box::new(CelDouble::from(*value)),
        Value::String(text) => Box::new(CelString::from(text.to_string())),
        Value::Bytes(bytes) => Box::new(CelBytes::from(bytes.to_vec())),
        Value::Duration(duration) => Box::new(CelDuration::from(*duration)),
        // The parts of a time are those in UTC, unless the call names a zone.
        Value::Timestamp(time) => Box::new(CelTimestamp::from(time.to_utc().fixed_offset())),
        Value::Foreign(value) => value.clone_as_boxed(),
        Value::List(list) => {
            let items = list.iter().map(|item| export(&item?, meter));
            Box::new(CelList::from(items.collect::<Outcome<Vec<_>>>()?))
        }
        Value::Object(_) | Value::Map(_) => {
            let mut map = HashMap::new();
            for (key, value) in operators::entries(value)? {
                map.insert(CelMapKey::try_from(export(&key, meter)?)?, export(&value?, meter)?);
            }
            Box::new(CelMap::from(map))
        }
        other => {
            return Err(Failure::Unsupported(format!("{} as an argument", other.type_name()).into()));
        }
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
        Value::Foreign(value.clone_as_boxed().into())
    };
    meter.work(4 + imported.weight() / 4).map(|()| imported)
}
