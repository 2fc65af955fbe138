//! Forecasts of a search: whether the mover reaches a target, and how large the proof will be either way.
//!
//! A small network makes them, for four in a row on any board. `examples/fit_drop` teaches it with no solved position,
//! since the sizes back up as in proof-number search.
//!
//! The arithmetic is in floating point, but only such as IEEE 754 defines to the bit. So it repeats on every platform.

pub(super) mod inputs;
pub(super) mod net;

use inarow_platform::{Cpu, with_cpu};
use inputs::{Inputs, MOST_EMPTY};
use net::Activations;
pub(super) use net::Net;

use super::layout::{Layout, Word};
use super::node::Node;
use super::zugzwang;

/// The logit of what needs no search, and the size of a proof that does not exist.
pub const CERTAIN: f32 = 30.0;

/// That the side to move scores at least a target.
#[derive(Clone, Copy)]
pub(super) struct Claim<B> {
    pub node: Node<B>,
    pub target: i32,
}

/// What becomes of a claim once the forced moves have been played.
pub enum Settled<C> {
    Decided { holds: bool },
    Open { claim: C, is_opponents: bool },
}

/// What is expected of the search of a claim.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Forecast {
    /// Of the chance that the claim holds.
    pub logit: f32,
    /// The natural logarithm of the size of its proof if it holds, and of its disproof if not.
    pub proof: f32,
    pub disproof: f32,
}

/// Close to `ln(1 + exp(x))`, and far quicker.
#[inline(always)]
pub(super) fn softplus(x: f32) -> f32 {
    (x + (x * x + SOFTNESS).sqrt()) / 2.0
}

/// The slope of [`softplus`].
#[inline(always)]
pub(super) fn sigmoid(x: f32) -> f32 {
    (1.0 + x / (x * x + SOFTNESS).sqrt()) / 2.0
}

/// It makes the softplus of 0 the logarithm of 2.
const SOFTNESS: f32 = 1.92;

/// Whether the network can make forecasts of a position and of all that follow.
pub(super) fn covers<B: Word>(layout: &Layout<B>, node: &Node<B>) -> bool {
    layout.game.line_length() == 4 && node.empty as usize <= MOST_EMPTY
}

impl<B: Word> Claim<B> {
    /// The opponent's claim after a move, which holds just if the move fails.
    pub fn after(&self, layout: &Layout<B>, disc: B) -> Self {
        Self { node: self.node.after(layout, disc), target: 1 - self.target }
    }

    /// Takes the steps that the search takes before it has a choice to make.
    #[inline(always)]
    pub fn settle(mut self, layout: &Layout<B>) -> Settled<Self> {
        let mut is_opponents = false;
        let bound = loop {
            let Self { node, target } = &self;
            if !node.moves.any() {
                break -(node.empty / 2);
            } else if let Some(bound) = node.plain_bound(*target) {
                break bound;
            } else if !node.moves.several() {
                self = self.after(layout, node.moves);
                is_opponents = !is_opponents;
            } else if let Some(ceiling) = zugzwang::ceiling_within_reach(layout, node, *target) {
                break ceiling;
            } else {
                return Settled::Open { claim: self, is_opponents };
            }
        };
        Settled::Decided { holds: (bound >= self.target) != is_opponents }
    }
}

impl Forecast {
    /// Of a claim that needs no search.
    pub fn certain(holds: bool) -> Self {
        Self { logit: CERTAIN, proof: 0.0, disproof: CERTAIN }.negated_if(!holds)
    }

    /// Of the opposite claim, or of the same.
    pub fn negated_if(self, is_negated: bool) -> Self {
        if is_negated { Self { logit: -self.logit, proof: self.disproof, disproof: self.proof } } else { self }
    }

    /// How unpromising the move is that leads to this claim of the opponent's.
    #[inline(always)]
    pub fn price(self, caution: f32) -> f32 {
        self.disproof + caution * softplus(self.logit)
    }
}

/// Room for the network's work, and what the last forecast left there.
#[derive(Default)]
pub struct Forecaster {
    pub inputs: Inputs,
    pub activations: Activations,
}

impl Forecaster {
    /// Of any claim that the network [`covers`].
    pub(super) fn forecast<B: Word>(&mut self, net: &Net, layout: &Layout<B>, claim: Claim<B>) -> Forecast {
        with_cpu!(cpu => cpu.run(
            #[inline(always)]
            || match claim.settle(layout) {
                Settled::Decided { holds } => Forecast::certain(holds),
                Settled::Open { claim, is_opponents } => {
                    self.inputs.describe(layout, &claim);
                    net.forward(&self.inputs, &mut self.activations).negated_if(is_opponents)
                }
            }
        ))
    }
}
