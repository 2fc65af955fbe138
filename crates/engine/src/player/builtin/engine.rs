//! `hard`, `engine`, `perfect` and `exhaustive`: the engine and the solver together, in different shares.

use std::time::Duration;

use crate::player::Choice;
use crate::player::hybrid::{HybridSearch, ProofPriority, Style};
use crate::player::spec::Options;
use crate::player::strategy::{Builtin, Strategy};
use inarow_core::error::Result;
use inarow_core::rules::Record;
use inarow_platform::{Limits, Settings};

const HARD_TIME: Duration = Duration::from_millis(1500);
const PERFECT_TIME: Duration = Duration::from_secs(10);
const OPTIONS: &[&str] = &["time", "nodes", "threads", "hash"];

pub const HARD: Builtin = Builtin::new("hard", OPTIONS, |options, settings| {
    strong(options, settings, ProofPriority::Welcome, |limits| limits.or_time(HARD_TIME))
});

pub const ENGINE: Builtin =
    Builtin::new("engine", &["time", "depth", "nodes", "threads", "hash", "eval", "opening"], |options, settings| {
        // Unlike a level, it uses all the time that a game clock allots.
        strong(options, settings, ProofPriority::Welcome, |limits| match limits.has_game_clock() {
            true => limits,
            false => limits.or_time(HARD_TIME),
        })
    });

pub const PERFECT: Builtin = Builtin::new("perfect", OPTIONS, |options, settings| {
    strong(options, settings, ProofPriority::Wanted, |limits| limits.or_time(PERFECT_TIME))
})
.with_book();

pub const EXHAUSTIVE: Builtin = Builtin::new("exhaustive", OPTIONS, |options, settings| {
    strong(options, settings, ProofPriority::Required, |limits| limits)
});

fn strong(
    options: &Options,
    settings: &Settings,
    proof: ProofPriority,
    with_defaults: fn(Limits) -> Limits,
) -> Result<Box<dyn Strategy>> {
    let style = Style { proof, evaluation: options.evaluation, sets_traps: proof != ProofPriority::Required };
    Ok(Box::new(Strong {
        hybrid: HybridSearch::new(settings),
        style,
        with_defaults,
        opens_at_random: options.opening == Some(false),
    }))
}

struct Strong {
    hybrid: HybridSearch,
    style: Style,
    opens_at_random: bool,
    with_defaults: fn(Limits) -> Limits,
}

impl Strategy for Strong {
    fn choose(&mut self, record: &Record, limits: Limits, on_depth: &mut dyn FnMut(&Choice)) -> Result<Choice> {
        self.hybrid.best_move(record, &(self.with_defaults)(limits), self.style, on_depth)
    }

    fn opening_limits(&self, limits: Limits) -> Option<Limits> {
        // A depth does not bound the many searches of a step.
        let has_end = limits.time.is_some() || limits.nodes.is_some() || limits.has_game_clock();
        (!self.opens_at_random).then(|| if has_end { limits } else { limits.time(HARD_TIME) })
    }
}
