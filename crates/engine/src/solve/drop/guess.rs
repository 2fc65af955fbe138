//! A guess at a position's score, by a shallow search of the network's forecasts.
//!
//! Only the two searches on either side of the score are needed. A good first target saves most of the others.

use inarow_platform::{Meter, OutOfBudget};

use super::driver::{Driver, Scores, Searchable};
use super::forecast::{self, Claim, Forecaster, Net, Settled};
use super::node::Node;

struct Guesser<'a, B> {
    driver: &'a Driver<B>,
    forecaster: Box<Forecaster>,
    meter: Meter<'a>,
}

/// Of the two targets beside the guessed score, the one that is nearer to a draw. It errs towards a draw, since a
/// search from there does much of the work of the next.
pub(super) fn first_target<B: Searchable>(
    driver: &Driver<B>,
    node: &Node<B>,
    scores: Scores,
    plies: u32,
    meter: Meter,
) -> Result<i32, OutOfBudget> {
    let mut target = scores.nearest_open(1);
    if !forecast::covers(&driver.layout, node) {
        return Ok(target);
    }
    let mut guesser = Guesser { driver, forecaster: Box::default(), meter };
    let mut holds = |target| guesser.seems_to_hold(Claim { node: *node, target }, plies);
    while 0 < target && target < scores.highest && holds(target + 1)? {
        target += 1;
    }
    if target <= 1 {
        while target > scores.lowest + 1 && !holds(target - 1)? {
            target -= 1;
        }
    }
    Ok(target)
}

impl<B: Searchable> Guesser<'_, B> {
    fn seems_to_hold(&mut self, claim: Claim<B>, plies: u32) -> Result<bool, OutOfBudget> {
        self.meter.tick()?;
        let layout = &self.driver.layout;
        if plies == 0 {
            return Ok(self.forecaster.forecast(Net::fitted(), layout, claim).logit > 0.0);
        }
        match claim.settle(layout) {
            Settled::Decided { holds } => Ok(holds),
            Settled::Open { claim, is_opponents } => {
                for disc in self.driver.moves_in_order(&claim.node, claim.target) {
                    if !self.seems_to_hold(claim.after(layout, disc), plies - 1)? {
                        return Ok(!is_opponents);
                    }
                }
                Ok(is_opponents)
            }
        }
    }
}
