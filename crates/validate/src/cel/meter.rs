//! The bounds on evaluation.

use super::{Failure, Outcome};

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
}

impl Meter {
    pub fn is_spent(&self) -> bool {
        self.cost > self.cost_limit || self.work > WORK_PER_OBJECT
    }

    pub(super) fn start_rule(&mut self) {
        self.cost_limit = self.cost.saturating_add(COST_PER_RULE).min(COST_PER_OBJECT);
    }

    pub(super) fn charge(&mut self, cost: usize) -> Outcome<()> {
        self.cost = self.cost.saturating_add(cost);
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

/// The server's price for going through a string.
pub(super) fn traversal(length: usize) -> usize {
    length.div_ceil(10)
}
