//! Corrects the order of moves far from the end of a search, by the network's forecasts and the solve's own history.
//!
//! Like the order itself, it can change how long an answer takes, but never the answer.

use inarow_core::rules::Cell;
use inarow_platform::{Meter, OutOfBudget};

use super::forecast::{self, CERTAIN, Claim, Forecast, Forecaster, Net, sigmoid, softplus};
use super::history::{History, Situation};
use super::layout::{LANES, Layout, Word};
use super::node::lanes;
use super::order::NEAR_DRAW;

/// From this depth, a search is large enough to pay for a forecast of each move.
const FORECAST_DEPTH: i32 = 22;
/// That holds once a solver has searched 2 to this power of nodes. For each halving of those, it takes a ply more.
const SEASONED_BITS: u32 = 24;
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

/// Near a draw, proofs are small only if like positions get like answers. So there a move is put off only once it has
/// failed again and again.
const STEADY: Temper =
    Temper { least_depth: 14, rate: 0.3, promotes: false, blame_weight: 0.0, usual_risk: -3.5, risk_weight: 150.0 };
const EAGER: Temper =
    Temper { least_depth: 10, rate: 0.2, promotes: true, blame_weight: 25.0, usual_risk: -CERTAIN, risk_weight: 0.0 };

pub(super) struct Guide<'a, B> {
    layout: &'a Layout<B>,
    history: &'a History<B>,
    /// Those that the solver had searched when this search began.
    earlier_nodes: u64,
    /// Made when it is first needed.
    forecaster: Option<Box<Forecaster>>,
}

/// A node whose moves are to be put in order.
pub(super) struct Branching<'a, B> {
    pub claim: Claim<B>,
    pub depth: i32,
    /// A probe has too few nodes to spend any on forecasts.
    pub is_probing: bool,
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
    pub fn new(layout: &'a Layout<B>, history: &'a History<B>, earlier_nodes: u64) -> Self {
        Self { layout, history, earlier_nodes, forecaster: None }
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
        for lane in lanes(branching.open) {
            trial.risks[lane] = self.history.blame(self.layout, &trial.situation, branching.discs[lane].first());
        }
        if self.is_worth_forecasts(branching, meter) {
            for lane in lanes(branching.open) {
                meter.tick()?;
                let blame = trial.risks[lane];
                let mut reply = self.forecast(branching.claim, branching.discs[lane]);
                reply.logit = reply.logit - RISK_BIAS + blame;
                trial.risks[lane] = reply.logit;
                let penalty = temper.blame_weight * blame + PRICE_WEIGHT * reply.price(RISK_WEIGHT);
                trial.priorities[lane] = rounded(KEPT_PRIORITY * branching.priorities[lane] as f32 - penalty);
            }
        } else {
            // Vectors take all the lanes in less time than the open ones take in turn.
            for lane in 0..LANES {
                let blame = trial.risks[lane];
                trial.risks[lane] = temper.usual_risk + blame;
                let penalty = temper.blame_weight * blame + temper.risk_weight * softplus(trial.risks[lane]);
                trial.priorities[lane] -= rounded(penalty);
            }
        }
        Ok(trial)
    }

    #[inline(always)]
    fn is_worth_forecasts(&self, branching: &Branching<B>, meter: &Meter) -> bool {
        let nodes = self.earlier_nodes.saturating_add(meter.nodes());
        let halvings = || SEASONED_BITS.saturating_sub(nodes.max(1).ilog2());
        branching.depth >= FORECAST_DEPTH
            && branching.depth >= FORECAST_DEPTH + halvings() as i32
            && !branching.is_probing
            && forecast::covers(self.layout, &branching.claim.node)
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

/// The nearest integer to a small number. Unlike a cast, which must saturate, it suits vectors.
#[inline(always)]
fn rounded(number: f32) -> i32 {
    // Near this, floats are one apart.
    const SHIFT: f32 = 12_582_912.0;
    (number + SHIFT).to_bits() as i32 - SHIFT.to_bits() as i32
}

impl Temper {
    #[inline(always)]
    fn at(target: i32) -> &'static Self {
        if NEAR_DRAW.contains(&target) { &STEADY } else { &EAGER }
    }
}
