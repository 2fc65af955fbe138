//! Tunes the search by SPSA: the two players of a game differ in every number, and each number moves toward the winner's.

use std::fmt;

use inarow_engine::training::five::{TERMS, Tuning};
use inarow_platform::Random;

use crate::games::SelfPlayed;

/// The part of its step that a number moves after a game, at first. It has halved after `HALF_LIFE` games.
const RATE: f64 = 0.018;
const HALF_LIFE: f64 = 6000.0;

/// It follows from the games, so it needs no file of its own.
pub struct Spsa {
    /// How far each number has moved from the engine's.
    steps: [f64; TERMS],
    /// Their mean, in which later games count for more. It has less noise than the last.
    mean: [f64; TERMS],
    games: f64,
}

impl Spsa {
    pub fn new() -> Self {
        Self { steps: [0.0; TERMS], mean: [0.0; TERMS], games: 0.0 }
    }

    /// The tunings of Black and White in a game.
    pub fn rivals(&self, number: u64) -> [Tuning; 2] {
        let nudges = black_nudges(number);
        [1.0, -1.0].map(|sign| Tuning::new(terms(std::array::from_fn(|at| self.steps[at] + sign * nudges[at]))))
    }

    pub fn learn(&mut self, game: &SelfPlayed) {
        self.games += 1.0;
        if let Some(winner) = game.winner() {
            let rate = [RATE, -RATE][winner as usize] / (1.0 + self.games / HALF_LIFE);
            self.steps.iter_mut().zip(black_nudges(game.number)).for_each(|(steps, nudge)| *steps += rate * nudge);
        }
        let share = 3.0 / (self.games + 2.0);
        self.mean.iter_mut().zip(self.steps).for_each(|(mean, steps)| *mean += share * (steps - *mean));
    }
}

/// As `tuning.rs` lists them.
impl fmt::Display for Spsa {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut terms = Tuning::TERMS.iter().zip(terms(self.mean));
        terms.try_for_each(|((name, _, step), value)| writeln!(f, "{name}: {value}, {step};"))
    }
}

/// The numbers that lie so many steps from the engine's.
fn terms(steps: [f64; TERMS]) -> [i32; TERMS] {
    std::array::from_fn(|at| {
        let (_, value, step) = Tuning::TERMS[at];
        (value + (steps[at] * f64::from(step)).round() as i32).max(0)
    })
}

/// A step up or down for each number. The second game of a pair swaps the colours, so that the opening's luck cancels.
fn black_nudges(number: u64) -> [f64; TERMS] {
    let mut random = Random::new((number / 2).reverse_bits());
    [(); TERMS].map(|()| if random.below(2) as u64 == number % 2 { 1.0 } else { -1.0 })
}
