//! The functions on optional values.

use super::{A, Body, Function};
use crate::cel::types::{BOOL, list, optional};
use crate::cel::value::{List, Value};
use crate::cel::{Failure, Meter, Outcome};

/// Go's zero time, 0001-01-01, in seconds since 1970.
const ZERO_TIME: i64 = -62_135_596_800;

pub(super) fn all() -> Vec<Function> {
    vec![
        Function::new("optional.none", |_, _| Ok(Value::Optional(None))).global([], optional(A)),
        Function::new("optional.of", |values, _| Ok(Value::optional(Some(values[0].clone())))).global([A], optional(A)),
        Function::new("optional.ofNonZeroValue", |values, _| {
            Ok(Value::optional((!is_zero(&values[0])).then(|| values[0].clone())))
        })
        .global([A], optional(A)),
        Function::new("hasValue", |values, _| Ok(Value::Bool(values[0].clone().into_optional()?.is_some())))
            .member([optional(A)], BOOL),
        Function::new("value", |values, _| {
            values[0].clone().into_optional()?.ok_or_else(|| Failure::error("the optional has no value"))
        })
        .member([optional(A)], A),
        Function::with_body("or", Body::Fallback { unwraps: false }).member([optional(A), optional(A)], optional(A)),
        Function::with_body("orValue", Body::Fallback { unwraps: true }).member([optional(A), A], A),
        Function::new("optional.unwrap", unwrap).global([list(optional(A))], list(A)),
        Function::new("unwrapOpt", unwrap).member([list(optional(A))], list(A)),
        end("first", |_| 0),
        end("last", |length| length.wrapping_sub(1)),
    ]
}

fn end(name: &'static str, index: fn(usize) -> usize) -> Function {
    let function = Function::new(name, move |values, _| {
        let items = values[0].items()?;
        items.get(index(items.len())).transpose().map(Value::optional)
    });
    function.member([list(A)], optional(A))
}

fn unwrap<'a>(values: &[Value<'a>], meter: &mut Meter) -> Outcome<Value<'a>> {
    meter.work(values[0].weight())?;
    let contents = values[0].items()?.iter().map(|item| item?.into_optional());
    Ok(Value::list(contents.collect::<Outcome<Vec<_>>>()?.into_iter().flatten()))
}

fn is_zero(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) | Value::Int(0) | Value::Uint(0) | Value::Double(0.0) => true,
        Value::Duration(duration) => duration.is_zero(),
        Value::Timestamp(time) => (time.timestamp(), time.timestamp_subsec_nanos()) == (ZERO_TIME, 0),
        // The server's view of the object's own lists and maps has no zero value.
        Value::List(List::Data(..)) | Value::Object(_) => false,
        _ => value.len() == Some(0),
    }
}
