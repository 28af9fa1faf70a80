use std::fmt;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::{MicroTime, Time};
use k8s_openapi::jiff::{self, Timestamp};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A `format: date-time` string. It keeps its text, so that writing it back changes neither the
/// offset nor the fraction, and two spellings of one instant are not equal. Order goes by the text too.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct DateTime(String);

impl DateTime {
    /// The present, in whole seconds as Kubernetes writes its times.
    ///
    /// # Panics
    ///
    /// If the system's clock stands before 1970 or after the year 9999.
    pub fn now() -> Self {
        Self::whole_seconds_now().into()
    }

    pub(crate) fn whole_seconds_now() -> Timestamp {
        let seconds = std::time::UNIX_EPOCH.elapsed().ok().and_then(|elapsed| elapsed.as_secs().try_into().ok());
        let now = seconds.and_then(|seconds| Timestamp::from_second(seconds).ok());
        now.expect("the system's clock is out of range")
    }

    /// The text as it was read or given.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The instant. This fails for text that is no time, which a stored object may hold.
    pub fn to_timestamp(&self) -> Result<Timestamp, jiff::Error> {
        self.0.parse()
    }
}

impl AsRef<str> for DateTime {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for DateTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl From<&str> for DateTime {
    fn from(text: &str) -> Self {
        Self(text.to_owned())
    }
}

impl From<&String> for DateTime {
    fn from(text: &String) -> Self {
        Self(text.clone())
    }
}

impl From<String> for DateTime {
    fn from(text: String) -> Self {
        Self(text)
    }
}

impl From<Timestamp> for DateTime {
    fn from(instant: Timestamp) -> Self {
        Self(instant.to_string())
    }
}

impl From<Time> for DateTime {
    fn from(time: Time) -> Self {
        time.0.into()
    }
}

/// With six digits after the seconds, the only form that the times of a Lease or an Event may have.
impl From<MicroTime> for DateTime {
    fn from(time: MicroTime) -> Self {
        Self(format!("{:.6}", time.0))
    }
}

macro_rules! parse_into {
    ($($source:ty => $target:ty),*) => {$(
        impl TryFrom<$source> for $target {
            type Error = jiff::Error;

            fn try_from(time: $source) -> Result<Self, jiff::Error> {
                time.to_timestamp().map(Into::into)
            }
        }
    )*};
}

parse_into!(DateTime => Timestamp, &DateTime => Timestamp, DateTime => Time, &DateTime => Time);

impl Serialize for DateTime {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.0)
    }
}

impl<'de> Deserialize<'de> for DateTime {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(Self)
    }
}
