//! Decides whether one type fits another, and learns from that what type variables stand for.

use std::cell::Cell;

use crate::cel::types::{DYN, Kind, Type};

/// Types can double in size at each step of an expression.
const MAX_STEPS: usize = 2_000_000;

#[derive(Default)]
pub(super) struct Inference<'n> {
    meanings: Vec<Option<Type<'n>>>,
    /// What each change to `meanings` replaced, so that a failed attempt can be undone.
    replaced: Vec<(usize, Option<Type<'n>>)>,
    steps: Cell<usize>,
}

impl<'n> Inference<'n> {
    /// If so, every answer since is void.
    pub fn is_exhausted(&self) -> bool {
        self.steps.get() > MAX_STEPS
    }

    fn step(&self) -> bool {
        self.steps.set(self.steps.get() + 1);
        !self.is_exhausted()
    }

    pub fn variable(&mut self) -> Type<'n> {
        self.meanings.push(None);
        Type::plain(Kind::Variable(self.meanings.len() - 1))
    }

    /// `ty` with what is known of its variables filled in.
    pub fn resolve(&self, ty: &Type<'n>) -> Type<'n> {
        let meaning = if let Kind::Variable(index) = ty.kind { self.meanings[index].as_ref() } else { None };
        match meaning {
            _ if !self.step() => DYN,
            Some(meaning) => self.resolve(meaning),
            None => ty.with_parameters(|parameter| self.resolve(parameter)),
        }
    }

    /// Like `resolve`, with `dyn` for what is not known.
    pub fn settle(&self, ty: &Type<'n>) -> Type<'n> {
        fn close<'n>(ty: &Type<'n>) -> Type<'n> {
            if matches!(ty.kind, Kind::Variable(_)) { DYN } else { ty.with_parameters(close) }
        }
        close(&self.resolve(ty))
    }

    pub fn fits(&mut self, found: &Type<'n>, wanted: &Type<'n>) -> bool {
        self.all_fit(std::slice::from_ref(found), std::slice::from_ref(wanted))
    }

    /// Learns nothing unless every pair fits.
    pub fn all_fit(&mut self, found: &[Type<'n>], wanted: &[Type<'n>]) -> bool {
        self.replaced.clear();
        let fit = self.unify_all(found, wanted);
        while !fit && let Some((index, meaning)) = self.replaced.pop() {
            self.meanings[index] = meaning;
        }
        fit
    }

    /// The type of a literal whose elements so far have the first type, and the next one the second.
    pub fn join(&mut self, earlier: Option<Type<'n>>, next: Type<'n>) -> Type<'n> {
        match earlier {
            None => next,
            Some(earlier) if self.fits(&earlier, &next) => wider(earlier, next),
            Some(_) => DYN,
        }
    }

    fn unify_all(&mut self, found: &[Type<'n>], wanted: &[Type<'n>]) -> bool {
        found.len() == wanted.len() && found.iter().zip(wanted).all(|(found, wanted)| self.unify(found, wanted))
    }

    fn unify(&mut self, found: &Type<'n>, wanted: &Type<'n>) -> bool {
        match (found.kind, wanted.kind) {
            _ if !self.step() => false,
            (Kind::Variable(own), Kind::Variable(index)) if self.meanings[index].is_none() => {
                own == index || self.bind(index, found) || self.bind(own, wanted)
            }
            (_, Kind::Variable(index)) => found.kind == wanted.kind || self.bind(index, found),
            (Kind::Variable(index), _) => self.bind(index, wanted),
            (Kind::Dyn, _) | (_, Kind::Dyn) | (Kind::Type, Kind::Type) => true,
            (Kind::Null, other) | (other, Kind::Null) => can_be_null(other),
            (own, other) => own == other && self.unify_all(&found.parameters, &wanted.parameters),
        }
    }

    /// Lets a variable stand for `ty` too.
    fn bind(&mut self, index: usize, ty: &Type<'n>) -> bool {
        let (meaning, had_meaning) = match self.meanings[index].clone() {
            Some(earlier) if self.unify(ty, &earlier) => (wider(ty.clone(), earlier), true),
            Some(_) => return false,
            None => (ty.clone(), false),
        };
        if self.mentions(&meaning, index) {
            return had_meaning;
        }
        self.replaced.push((index, self.meanings[index].replace(meaning)));
        true
    }

    fn mentions(&self, ty: &Type<'n>, variable: usize) -> bool {
        match ty.kind {
            _ if !self.step() => true,
            Kind::Variable(index) => {
                index == variable || self.meanings[index].as_ref().is_some_and(|it| self.mentions(it, variable))
            }
            _ => ty.parameters.iter().any(|parameter| self.mentions(parameter, variable)),
        }
    }
}

fn can_be_null(kind: Kind) -> bool {
    use Kind::{Bool, Bytes, Double, Int, List, Map, String, Uint};
    !matches!(kind, Bool | Int | Uint | Double | String | Bytes | List | Map | Kind::Type)
}

/// Of two types that fit each other, the first if it says no more than the second.
fn wider<'n>(first: Type<'n>, second: Type<'n>) -> Type<'n> {
    fn says_no_more(first: &Type, second: &Type) -> bool {
        let mut parameters = first.parameters.iter().zip(&second.parameters);
        match (first.kind, second.kind) {
            (Kind::Dyn | Kind::Variable(_), _) | (Kind::Type, Kind::Type) => true,
            (own, other) => own == other && parameters.all(|(first, second)| says_no_more(first, second)),
        }
    }
    if says_no_more(&first, &second) { first } else { second }
}
