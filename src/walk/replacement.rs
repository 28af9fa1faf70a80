use std::any::Any;
use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// A type that `replace` put in. It has only serde's traits, so it is reached by way of JSON.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot replace a generated type",
    note = "it needs `Clone`, `Debug`, `Default`, `PartialEq`, `Serialize`, `Deserialize`, `Send` and `Sync`"
)]
pub trait Replacement: Any + Debug {
    /// Its JSON form.
    fn to_json(&self) -> serde_json::Result<Value>;

    /// Becomes what `json` reads as.
    fn set_json(&mut self, json: &Value) -> serde_json::Result<()>;

    /// Becomes a clone of `source`, if that has the same type.
    fn set_clone(&mut self, source: &dyn Any);

    /// Whether it equals its `Default`.
    fn is_default(&self) -> bool;
}

impl<T: Any + Clone + Debug + Default + PartialEq + Serialize + DeserializeOwned + Send + Sync> Replacement for T {
    fn to_json(&self) -> serde_json::Result<Value> {
        serde_json::to_value(self)
    }

    fn set_json(&mut self, json: &Value) -> serde_json::Result<()> {
        *self = T::deserialize(json)?;
        Ok(())
    }

    fn set_clone(&mut self, source: &dyn Any) {
        if let Some(source) = source.downcast_ref() {
            self.clone_from(source);
        }
    }

    fn is_default(&self) -> bool {
        *self == T::default()
    }
}
