//! The parsers, which are pure functions of text. `crds-cli` tests all that touches files.

mod lock;
mod manifest;
mod source;
