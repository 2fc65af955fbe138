//! Corrects the order of moves far from the end of a search, by the network's forecasts and the solve's own history.
//!
//! Like the order itself, it can change how long an answer takes, but never the answer.

use std::ops::RangeInclusive;

use inarow_core::rules::Cell;
use inarow_platform::{Meter, OutOfBudget};

use super::forecast::{self, Claim, Forecast, Forecaster, Net, sigmoid, softplus};
use super::history::{History, Situation};
use super::layout::{LANES, Layout, Word};
use super::node::{Node, lanes};

/// From this depth, a search is large enough to pay for a forecast of each move.
const FORECAST_DEPTH: i32 = 22;
/// The priority that a move loses for each unit of its forecast's price, and the part of its own that it keeps.
const PRICE_WEIGHT: f32 = 100.0;
const KEPT_PRIORITY: f32 = 0.8;
/// How much a move's price weighs its risk, and how many logits the forecasts overstate that.
const RISK_WEIGHT: f32 = 1.2;
const RISK_BIAS: f32 = 0.5;
/// With no forecast, the logit of a move's failing where another holds.
const USUAL_RISK: f32 = -3.5;

/// How readily history changes the order.
struct Temper {
    least_depth: i32,
    /// The step of each weight, in logits.
    rate: f32,
    /// Whether a move that holds gains what one before it has lost.
    promotes: bool,
    /// The priority that a move loses for each logit of blame, and for each unit of the logarithm of its odds of holding.
    blame_weight: f32,
    risk_weight: f32,
}

/// These targets are settled by zugzwang at the end of the game. Their proofs are small only if like positions get like
/// answers, so a move is put off only once it has failed again and again.
const NEAR_DRAW: RangeInclusive<i32> = -1..=2;
const STEADY: Temper = Temper { least_depth: 14, rate: 0.3, promotes: false, blame_weight: 0.0, risk_weight: 150.0 };
const EAGER: Temper = Temper { least_depth: 10, rate: 0.14, promotes: true, blame_weight: 20.0, risk_weight: 0.0 };

pub(super) struct Guide<'a, B> {
    layout: &'a Layout<B>,
    history: &'a History<B>,
    uses_network: bool,
    /// Made when it is first needed.
    forecaster: Option<Box<Forecaster>>,
}

/// A node whose moves are to be put in order.
pub(super) struct Branching<'a, B> {
    pub claim: Claim<B>,
    pub depth: i32,
    /// The opponent's last move.
    pub last: Cell,
    pub discs: &'a [B; LANES],
    /// The lanes of the moves.
    pub open: u64,
}

/// What was expected of a node's moves, and what each has cost so far.
pub(super) struct Trial<B> {
    temper: &'static Temper,
    situation: Situation<B>,
    /// The logit of each move's failing.
    risks: [f32; LANES],
    pub nodes: [f32; LANES],
}

impl<'a, B: Word> Guide<'a, B> {
    pub fn new(layout: &'a Layout<B>, history: &'a History<B>, uses_network: bool) -> Self {
        Self { layout, history, uses_network, forecaster: None }
    }

    /// Whether a node is deep enough to be worth [`correct`](Self::correct)ing.
    #[inline(always)]
    pub fn is_wanted(depth: i32, target: i32) -> bool {
        depth >= Temper::at(target).least_depth
    }

    /// Calls `change` with each lane, a factor for its priority, and a penalty.
    #[inline(always)]
    pub fn correct(
        &mut self,
        branching: &Branching<B>,
        meter: &mut Meter,
        mut change: impl FnMut(usize, f32, f32),
    ) -> Result<Trial<B>, OutOfBudget> {
        let Claim { node, target } = &branching.claim;
        let temper = Temper::at(*target);
        let situation = self.history.situation(self.layout, node, branching.last);
        let mut trial = Trial { temper, situation, risks: [0.0; LANES], nodes: [0.0; LANES] };
        let forecasts =
            if self.forecasts_at(node, branching.depth) { Some(self.forecasts(branching, meter)?) } else { None };
        for lane in lanes(branching.open) {
            let blame = self.history.blame(self.layout, &trial.situation, branching.discs[lane].first());
            let penalty = temper.blame_weight * blame;
            if let Some(forecasts) = &forecasts {
                let reply = Forecast { logit: forecasts[lane].logit - RISK_BIAS + blame, ..forecasts[lane] };
                trial.risks[lane] = reply.logit;
                change(lane, KEPT_PRIORITY, penalty + PRICE_WEIGHT * reply.price(RISK_WEIGHT));
            } else if temper.risk_weight > 0.0 {
                trial.risks[lane] = USUAL_RISK + blame;
                change(lane, 1.0, penalty + temper.risk_weight * softplus(USUAL_RISK + blame));
            } else {
                trial.risks[lane] = -forecast::CERTAIN;
                change(lane, 1.0, penalty);
            }
        }
        Ok(trial)
    }

    #[inline(always)]
    fn forecasts_at(&self, node: &Node<B>, depth: i32) -> bool {
        depth >= FORECAST_DEPTH && self.uses_network && forecast::covers(self.layout, node)
    }

    #[inline(never)]
    fn forecasts(&mut self, branching: &Branching<B>, meter: &mut Meter) -> Result<[Forecast; LANES], OutOfBudget> {
        let forecaster = self.forecaster.get_or_insert_default();
        let mut forecasts = [Forecast::certain(true); LANES];
        for lane in lanes(branching.open) {
            meter.tick()?;
            let reply = branching.claim.after(self.layout, branching.discs[lane]);
            forecasts[lane] = forecaster.forecast(Net::fitted(), self.layout, reply);
        }
        Ok(forecasts)
    }

    /// Learns that the move in one lane held, after those in `failed` had not.
    #[inline(always)]
    pub fn learn(&self, trial: &Trial<B>, discs: &[B; LANES], held: usize, failed: u64) {
        let add_blame = |lane: usize, steps: f32| {
            self.history.add_blame(self.layout, &trial.situation, discs[lane].first(), trial.temper.rate * steps);
        };
        let mut worst = 0.0_f32;
        for lane in lanes(failed) {
            // A failure matters as far as it was dear, beside the search that had to be made anyway.
            let waste = 2.0 * trial.nodes[lane] / (trial.nodes[lane] + trial.nodes[held]);
            add_blame(lane, waste * sigmoid(-trial.risks[lane]));
            worst = worst.max(waste);
        }
        add_blame(held, -sigmoid(trial.risks[held]) - if trial.temper.promotes { worst } else { 0.0 });
    }
}

impl Temper {
    #[inline(always)]
    fn at(target: i32) -> &'static Self {
        if NEAR_DRAW.contains(&target) { &STEADY } else { &EAGER }
    }
}
