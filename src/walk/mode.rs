//! Serde has no way to pass an option down to the generated types inside a caller's own type, so the
//! few functions that need one set it for their thread. The walker looks at it only where a call enters, and passes it down.

use std::cell::Cell;

/// How generated types read and write.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mode {
    Normal,
    /// Reading needs `apiVersion` and `kind`, as kubectl does.
    Manifest,
    /// Reading takes another version of the kind, where the server would only rename it.
    Converting,
    /// Writing leaves out what the server would prune, and gives `null` for what doesn't fit its field.
    Pruned,
}

thread_local! {
    static MODE: Cell<Mode> = const { Cell::new(Mode::Normal) };
}

impl Mode {
    pub fn of_caller() -> Self {
        MODE.get()
    }

    pub fn during<T>(self, work: impl FnOnce() -> T) -> T {
        /// Restores the mode after a panic too.
        struct Earlier(Mode);

        impl Drop for Earlier {
            fn drop(&mut self) {
                MODE.set(self.0);
            }
        }

        let _earlier = Earlier(MODE.replace(self));
        work()
    }
}
