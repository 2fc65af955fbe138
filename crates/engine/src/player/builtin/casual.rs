//! `easy` and `medium`, the levels that are meant to be beaten.

use std::time::Duration;

use crate::eval::Evaluation;
use crate::player::Choice;
use crate::player::strategy::{Builtin, Strategy};
use crate::player::tactics::plausible_moves;
use crate::search::{Engine, RootMode, SearchOptions, search_root};
use inarow_core::error::Result;
use inarow_core::rules::{Game, Record};
use inarow_platform::{Budget, Limits, Random, Settings};

pub(super) const OPTIONS: &[&str] = &["time", "nodes"];

pub const EASY: Builtin = Builtin::new("easy", OPTIONS, |_, settings| {
    // Where turns are double, the evaluation swings twice as far.
    casual(settings, |game| Level {
        depth: 1,
        margin: if game.has_double_turns() { 300 } else { 150 },
        milliseconds: 250,
    })
});

pub const MEDIUM: Builtin = Builtin::new("medium", OPTIONS, |_, settings| {
    casual(settings, |game| match game.places_anywhere() {
        true => Level { depth: 2, margin: 20, milliseconds: 750 },
        false => Level { depth: 4, margin: 30, milliseconds: 750 },
    })
});

/// How far a level looks, and how much worse than the best a move of its may score. Limits can only weaken it.
pub(super) struct Level {
    pub depth: u32,
    pub margin: i32,
    pub milliseconds: u64,
}

/// A level that searches a little and picks at random among the moves that score nearly best.
pub(super) fn casual(settings: &Settings, level: fn(Game) -> Level) -> Result<Box<dyn Strategy>> {
    // One thread repeats under a seed, and so short a search needs little memory.
    let engine = Engine::new(&settings.threads(1).hash_mib(1).shared_by(4));
    Ok(Box::new(Casual { level, engine, random: Random::new(settings.seed) }))
}

struct Casual {
    level: fn(Game) -> Level,
    engine: Engine,
    random: Random,
}

impl Strategy for Casual {
    fn choose(&mut self, record: &Record, limits: Limits, _: &mut dyn FnMut(&Choice)) -> Result<Choice> {
        let position = record.position();
        let level = (self.level)(record.game());
        let limits = limits.ceiling(Duration::from_millis(level.milliseconds));
        let budget = Budget::new(&limits);
        let mut options = SearchOptions::new(record, limits.depth.unwrap_or(level.depth).min(level.depth));
        options.moves = plausible_moves(position);
        options.mode = RootMode::NearBest { margin: level.margin };
        options.sees_next_turn = false;
        let found = self.engine.search(search_root(record, Some(Evaluation::Windows)), options, &budget)?;
        // Wins and losses differ by single points, and only the best of them will do.
        let best = found.best().score;
        let near = found.moves.iter().filter(|scored| scored.score == best || !best.is_decisive()).count();
        Ok(Choice::from_iteration(position, &found, self.random.below(near), false).charged(&budget))
    }
}
