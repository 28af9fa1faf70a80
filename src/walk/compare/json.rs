use serde_json::{Number, Value};

use crate::IntOrString;
use crate::walk::write::whole;
use crate::walk::{JsonEntries, ListView, Struct, Table, View};

/// A value as JSON sees it.
pub(super) enum Json<'a> {
    Null,
    Bool(bool),
    Number(Number),
    /// A NaN or an infinity, which cannot be written and yet must equal itself.
    NotFinite(u8),
    Text(&'a str),
    List(&'a dyn ListView),
    /// Sorted by key.
    Map(Vec<(&'a str, View<'a>)>),
}

/// The struct's table, if its JSON is just its typed fields. Such a table has the keys in order.
#[inline]
pub(super) fn plain_table(value: &(impl Struct + ?Sized)) -> Option<&'static Table> {
    let (table, unknown) = value.parts();
    let is_plain = table.flags.header.is_none() && unknown.is_untouched();
    debug_assert!(!is_plain || table.keys.is_sorted(), "{table:?}");
    is_plain.then_some(table)
}

/// By callback, since some values have to be written out first.
pub(super) fn with_json<R>(value: View<'_>, visit: &mut dyn FnMut(&Json<'_>) -> R) -> R {
    let completed: Vec<_>;
    let mut entries = Vec::new();
    match value {
        View::Time(_) | View::Replacement(_) | View::Packed(_) => {
            return with_json(View::Json(&value.to_json()), visit);
        }
        View::Struct(value) => {
            let json = JsonEntries::of(value);
            completed = json.keyed().map(|(key, value)| json.completed(key, value)).collect();
            let typed = json.keyed().zip(&completed).map(|((key, value), completed)| match completed {
                Some(Ok(whole) | Err(whole)) => (key, View::Json(whole)),
                None => (key, value),
            });
            let header = value.parts().0.flags.header.into_iter().flat_map(|header| header.entries());
            entries.extend(header.map(|(key, text)| (key, View::Text(text))).chain(typed));
            entries.extend(json.untyped.iter().map(|&(key, value)| (key, View::Json(value))));
        }
        View::Map(map) => map.each(&mut |key, value| entries.push((key, value))),
        View::Json(Value::Object(map)) => return with_json(View::Map(map), visit),
        View::Nullable(value) => return with_json(value.get().unwrap_or(View::Json(&Value::Null)), visit),
        View::Json(Value::Null) => return visit(&Json::Null),
        View::Bool(value) | View::Json(&Value::Bool(value)) => return visit(&Json::Bool(value)),
        View::Integer(value) | View::IntOrString(&IntOrString::Int(value)) => {
            return visit(&Json::Number(value.into()));
        }
        View::Json(Value::Number(number)) => return visit(&Json::Number(number.clone())),
        View::Number(float) => {
            let number = whole(float).map(Number::from).or_else(|| Number::from_f64(float));
            return visit(
                &number.map_or(Json::NotFinite(u8::from(float < 0.0) + u8::from(!float.is_nan())), Json::Number),
            );
        }
        View::List(list) => return visit(&Json::List(list)),
        View::Json(Value::Array(items)) => return visit(&Json::List(items)),
        View::Text(_) | View::TypedText(_) | View::IntOrString(_) | View::Json(Value::String(_)) => {
            return visit(&Json::Text(value.as_str().unwrap_or_default()));
        }
    }
    entries.sort_unstable_by_key(|&(key, _)| key);
    visit(&Json::Map(entries))
}
