//! Field names and strings as types, so that `cargo check` can compare them with a schema's.

use std::marker::PhantomData;

/// A field's name or a string, by its `crds_codegen::text_number`.
pub struct Key<const NUMBER: u32>;

/// Stands for every key, in a struct that has `..base`.
pub struct Base;

/// The keys of a struct literal, as a tree of pairs.
pub use std::marker::PhantomData as Keys;

/// A tree of keys that holds this one. The compiler works out the `Path` to it.
pub trait Has<const NUMBER: u32, Path> {}

pub struct Left<Path>(PhantomData<Path>);
pub struct Right<Path>(PhantomData<Path>);

impl<const NUMBER: u32> Has<NUMBER, ()> for Key<NUMBER> {}
impl<const NUMBER: u32> Has<NUMBER, ()> for Base {}
impl<const NUMBER: u32, Path, L: Has<NUMBER, Path>, R> Has<NUMBER, Left<Path>> for (L, R) {}
impl<const NUMBER: u32, Path, L, R: Has<NUMBER, Path>> Has<NUMBER, Right<Path>> for (L, R) {}
