//! The bounds on evaluation, and the prices of what is no function.

use super::expr::LoopKind;
use super::{Failure, Outcome};
use crate::release::Release;

const COST_PER_RULE: usize = 1_000_000;
const COST_PER_OBJECT: usize = 10_000_000;
/// Several times what the cost limits allow a rule whose cost is honest.
const WORK_PER_OBJECT: usize = 50_000_000;

/// Counts for one object. `cost` follows the server's prices and limits. Some of those prices are
/// far below the time that a step takes (comparing two objects costs 1), so `work` counts that.
#[derive(Default)]
pub(crate) struct Meter {
    cost: usize,
    cost_limit: usize,
    work: usize,
    /// The one that evaluates. It is here because every function is given the meter.
    pub release: Release,
    /// Where the server's evaluator panics, the rule fails, whatever `||` or `!=` would make of an error.
    pub(super) fatal_failure: Option<Failure>,
}

impl Meter {
    pub fn new(release: &Release) -> Self {
        Self { cost: 0, cost_limit: 0, work: 0, release: release.clone(), fatal_failure: None }
    }

    pub fn is_spent(&self) -> bool {
        self.cost > self.cost_limit || self.work > WORK_PER_OBJECT
    }

    pub(super) fn start_rule(&mut self) {
        self.cost_limit = self.cost.saturating_add(COST_PER_RULE).min(COST_PER_OBJECT);
    }

    pub(super) fn cost(&self) -> usize {
        self.cost
    }

    pub(super) fn charge(&mut self, cost: usize) -> Outcome<()> {
        self.cost = self.cost.saturating_add(cost);
        self.work(1)
    }

    /// Like `charge`, for a price that can be a refund.
    pub(super) fn adjust(&mut self, cost: isize) -> Outcome<()> {
        self.cost = self.cost.saturating_add_signed(cost);
        self.work(1)
    }

    /// One unit is about one value visited.
    pub(super) fn work(&mut self, units: usize) -> Outcome<()> {
        self.work = self.work.saturating_add(units);
        if self.is_spent() { Err(Failure::OverBudget) } else { Ok(()) }
    }

    pub(super) fn scan(&mut self, bytes: usize) -> Outcome<()> {
        self.work(1 + bytes / 16)
    }
}

pub(super) const NEW_LIST_PRICE: usize = 10;
pub(super) const NEW_MAP_PRICE: usize = 30;

/// The prices of the code that the server writes around a macro's own expressions.
pub(super) struct LoopPrices {
    /// Of the empty list or map to start from. It is a constant, so only the estimate counts it.
    pub start: usize,
    /// Before each item.
    pub test: usize,
    /// For each item that counts or is kept.
    pub step: usize,
    /// Of the list around a kept item, which is free if the item is a constant.
    pub wrapping: usize,
    pub end: usize,
}

impl LoopKind {
    pub(super) fn prices(self) -> LoopPrices {
        let plain = LoopPrices { start: 0, test: 0, step: 2, wrapping: 0, end: 1 };
        match self {
            Self::All => LoopPrices { test: 2, step: 1, ..plain },
            Self::Exists => LoopPrices { test: 3, step: 1, ..plain },
            Self::ExistsOne => LoopPrices { end: 2, ..plain },
            Self::ToList | Self::SortBy => LoopPrices { start: NEW_LIST_PRICE, wrapping: NEW_LIST_PRICE, ..plain },
            Self::ToMap => LoopPrices { start: NEW_MAP_PRICE, step: 3, ..plain },
            Self::ToMapEntries => LoopPrices { start: NEW_MAP_PRICE, ..plain },
            // Here `end` is for an empty optional.
            Self::OptionalMap => LoopPrices { start: NEW_LIST_PRICE, test: 1, ..plain },
            Self::OptionalFlatMap => LoopPrices { start: NEW_LIST_PRICE, test: 1, step: 1, ..plain },
        }
    }
}
