//! Corrects the order of moves far from the end of a search, by the network's forecasts and the solve's own history.
//!
//! Like the order itself, it can change how long an answer takes, but never the answer.

use std::ops::RangeInclusive;

use inarow_core::rules::Cell;
use inarow_platform::{Meter, OutOfBudget};

use super::forecast::{self, CERTAIN, Claim, Forecast, Forecaster, Net, sigmoid, softplus};
use super::history::{History, Situation};
use super::layout::{LANES, Layout, Word};
use super::node::lanes;

/// From this depth, a search is large enough to pay for a forecast of each move.
const FORECAST_DEPTH: i32 = 22;
/// The priority that a move loses for each unit of its forecast's price, and the part of its own that it keeps.
const PRICE_WEIGHT: f32 = 100.0;
const KEPT_PRIORITY: f32 = 0.8;
/// How much a move's price weighs its risk, and how many logits the forecasts overstate that.
const RISK_WEIGHT: f32 = 1.2;
const RISK_BIAS: f32 = 0.5;

/// How readily history changes the order.
struct Temper {
    least_depth: i32,
    /// The step of each weight, in logits.
    rate: f32,
    /// Whether a move that holds gains what one before it has lost.
    promotes: bool,
    /// The priority that a move loses for each logit of blame.
    blame_weight: f32,
    /// With no forecast: the logit of a move's failing where another holds, and the priority that it loses for each
    /// unit by which the logarithm of its chance falls.
    usual_risk: f32,
    risk_weight: f32,
}

/// These targets are settled by zugzwang at the end of the game. Their proofs are small only if like positions get like
/// answers, so a move is put off only once it has failed again and again.
const NEAR_DRAW: RangeInclusive<i32> = -1..=2;
const STEADY: Temper =
    Temper { least_depth: 14, rate: 0.3, promotes: false, blame_weight: 0.0, usual_risk: -3.5, risk_weight: 150.0 };
const EAGER: Temper =
    Temper { least_depth: 10, rate: 0.14, promotes: true, blame_weight: 20.0, usual_risk: -CERTAIN, risk_weight: 0.0 };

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
    pub priorities: [i32; LANES],
    /// The lanes of the moves.
    pub open: u64,
}

/// What was expected of a node's moves, and what each has cost so far.
pub(super) struct Trial<B> {
    temper: &'static Temper,
    situation: Situation<B>,
    /// The logit of each move's failing.
    risks: [f32; LANES],
    pub priorities: [i32; LANES],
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

    #[inline(always)]
    pub fn correct(&mut self, branching: &Branching<B>, meter: &mut Meter) -> Result<Trial<B>, OutOfBudget> {
        let Claim { node, target } = &branching.claim;
        let temper = Temper::at(*target);
        let situation = self.history.situation(self.layout, node, branching.last);
        let mut trial = Trial { temper, situation, risks: [0.0; _], priorities: branching.priorities, nodes: [0.0; _] };
        let has_forecasts =
            branching.depth >= FORECAST_DEPTH && self.uses_network && forecast::covers(self.layout, node);
        for lane in lanes(branching.open) {
            let disc = branching.discs[lane];
            let blame = self.history.blame(self.layout, &trial.situation, disc.first());
            let mut priority = branching.priorities[lane] as f32;
            let mut penalty = temper.blame_weight * blame;
            if has_forecasts {
                meter.tick()?;
                let mut reply = self.forecast(branching.claim, disc);
                reply.logit = reply.logit - RISK_BIAS + blame;
                trial.risks[lane] = reply.logit;
                priority *= KEPT_PRIORITY;
                penalty += PRICE_WEIGHT * reply.price(RISK_WEIGHT);
            } else {
                trial.risks[lane] = temper.usual_risk + blame;
                penalty += temper.risk_weight * softplus(trial.risks[lane]);
            }
            trial.priorities[lane] = (priority - penalty) as i32;
        }
        Ok(trial)
    }

    /// Of the opponent's claim after a move.
    #[inline(never)]
    fn forecast(&mut self, claim: Claim<B>, disc: B) -> Forecast {
        self.forecaster.get_or_insert_default().forecast(Net::fitted(), self.layout, claim.after(self.layout, disc))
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
