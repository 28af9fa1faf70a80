//! The times of a condition, and for how long each stays.

use super::{LAST_TRANSITION_TIME, LAST_UPDATE_TIME};

/// The times that say when a controller last looked. They are written only where a schema requires them.
pub(super) const HEARTBEATS: [&str; 2] = ["lastHeartbeatTime", "lastProbeTime"];

/// What a condition has in common with the one before it.
#[derive(Clone, Copy)]
pub(crate) struct Likeness {
    pub has_same_status: bool,
    /// Its reason and its message.
    pub has_same_words: bool,
}

impl Likeness {
    /// Whether the field `key` is a time that stays as it was.
    pub fn keeps(self, key: &str) -> bool {
        let is_of_report = key == LAST_UPDATE_TIME || HEARTBEATS.contains(&key);
        self.has_same_status && (key == LAST_TRANSITION_TIME || is_of_report && self.has_same_words)
    }
}
