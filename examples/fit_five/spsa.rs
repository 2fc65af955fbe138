//! Tunes the search by SPSA: the two players of a game differ in every number, and each number moves toward the winner's.

use std::sync::{Mutex, MutexGuard, PoisonError};

use inarow::Outcome;
use inarow_engine::training::five::{TERMS, Tuning};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::games::SelfPlayed;

/// Before this game the weights are too poor to tune for.
const FIRST_GAME: u64 = 1500;
/// The part of its step that a number moves after a game, at first. It has halved after `HALF_LIFE` games.
const RATE: f64 = 0.024;
const HALF_LIFE: f64 = 8000.0;

/// How many steps each number has moved from its guess. It follows from the games, so it needs no file of its own.
pub struct Spsa(Mutex<[f64; TERMS]>);

impl Spsa {
    pub fn new() -> Self {
        Self(Mutex::new([0.0; TERMS]))
    }

    fn steps(&self) -> MutexGuard<'_, [f64; TERMS]> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn terms(&self, nudges: [f64; TERMS]) -> [i32; TERMS] {
        let steps = self.steps();
        std::array::from_fn(|at| {
            let (guess, step) = Tuning::GUESSES[at];
            (guess + ((steps[at] + nudges[at]) * f64::from(step)).round() as i32).max(0)
        })
    }

    /// The tunings of Black and White in a game.
    pub fn rivals(&self, number: u64) -> [Tuning; 2] {
        [1.0, -1.0].map(|sign| Tuning::new(self.terms(black_nudges(number).map(|nudge| sign * nudge))))
    }

    pub fn learn(&self, game: &SelfPlayed) {
        if let Some(Outcome::Win(winner)) = game.record.outcome().filter(|_| game.number >= FIRST_GAME) {
            let rate = [RATE, -RATE][winner as usize] / (1.0 + (game.number - FIRST_GAME) as f64 / HALF_LIFE);
            self.steps().iter_mut().zip(black_nudges(game.number)).for_each(|(steps, nudge)| *steps += rate * nudge);
        }
    }

    /// The end of the file of weights.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.terms([0.0; TERMS]).into_iter().flat_map(|term| (term as i16).to_le_bytes()).collect()
    }
}

/// A step up or down for each number. The second game of a pair swaps the colours, so that the opening's luck cancels.
fn black_nudges(number: u64) -> [f64; TERMS] {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(!(number / 2));
    [(); TERMS].map(|()| if (random.next_u64() >> 63) == number % 2 { 1.0 } else { -1.0 })
}
