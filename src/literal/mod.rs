//! What the expansion of `object!` calls.
