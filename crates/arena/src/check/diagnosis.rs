//! Names the likely slip behind a fault.

use inarow_core::rules::{Move, Position};

use super::advice::Advice;
use super::slips::Slip;
use super::trial::{Fault, Trial, is_decisive};
use crate::players::Reason;

/// The wrong answers, and the right ones, that each slip is tried on.
const SAMPLE: usize = 24;

fn sample<'a>(trials: impl Iterator<Item = &'a Trial>) -> Vec<&'a Trial> {
    let all: Vec<_> = trials.collect();
    all.iter().step_by(all.len().div_ceil(SAMPLE).max(1)).copied().collect()
}

/// The slip that gives the most of the player's wrong answers, if it gives at least half, and most of its right ones.
pub(super) fn imitation(fault: Fault, trials: &[Trial]) -> Option<Slip> {
    if fault == Fault::Crash {
        return None;
    }
    let wrong = sample(trials.iter().filter(|trial| trial.fault == Some(fault)));
    let right = sample(trials.iter().filter(|trial| trial.fault.is_none() && trial.value().is_some()));
    let explained = |slip: Slip, trials: &[&Trial]| trials.iter().filter(|trial| slip.explains(trial)).count();
    let mut likeliest = None;
    let mut most_explained = 0;
    for &slip in Slip::ALL {
        let wrong_explained = explained(slip, &wrong);
        if wrong_explained == 0 || 2 * wrong_explained < wrong.len() {
            continue;
        }
        let right_explained = explained(slip, &right);
        if 5 * right_explained >= 4 * right.len() && wrong_explained + right_explained > most_explained {
            most_explained = wrong_explained + right_explained;
            likeliest = Some(slip);
        }
    }
    likeliest
}

/// What the circumstances suggest, where no slip that we can imitate fits: a player may order its moves otherwise.
pub(super) fn guess(fault: Fault, simplest: &Trial, trials: &[Trial]) -> Advice {
    let meets_a_pass = |trial: &Trial| has_pass(trial.record.position(), trial.depth);
    let mut faulty = trials.iter().filter(|trial| trial.fault == Some(fault));
    // Shrinking would have left the pass behind if the fault did not need it.
    let needs_a_pass = meets_a_pass(simplest) && faulty.all(meets_a_pass);
    let is_lost = simplest.expected < 0.0 && is_decisive(simplest.record.game(), simplest.expected);
    let has_right_value = fault == Fault::Move && simplest.value().is_some();
    // A best value of 0 is never beaten where no move is worth more.
    let is_behind = |trial: &Trial| trial.depth == 1 && trial.expected <= 0.0;
    let stalls_when_behind = is_behind(simplest)
        && trials.iter().all(|trial| trial.chosen().is_some() || is_behind(trial))
        && trials.iter().any(|trial| trial.chosen().is_some());
    match simplest.answer.as_ref().map_err(|forfeit| forfeit.reason) {
        // With nothing to try at a pass, every move seems to lose, and none is ever chosen.
        Err(Reason::Illegal) if !is_lost && Slip::PassLoses.chooses_no_move(simplest) => Slip::PassLoses.advice(),
        Err(Reason::Illegal) if stalls_when_behind && !is_lost => Advice::BestStartsAtZero,
        Err(Reason::Illegal) if is_lost => Advice::NotSetWhenLost,
        Err(Reason::Illegal) if simplest.depth > 1 => Advice::Overwritten,
        _ if needs_a_pass => Advice::Pass,
        Err(Reason::Illegal) => Advice::NeverSet,
        Err(Reason::Time) => Advice::Endless,
        Err(_) => Advice::BrokeDown,
        Ok(_) if has_right_value && simplest.depth > 1 => Advice::Overwritten,
        Ok(_) if has_right_value => Advice::NeverSet,
        Ok(_) if simplest.depth == 1 => Advice::Evaluation,
        Ok(_) => Advice::Bounds,
    }
}

fn has_pass(position: &Position, depth: u32) -> bool {
    let can_pass = depth > 0 && position.game().has_forced_passes();
    can_pass && position.children().any(|(played, child)| played == Move::PASS || has_pass(&child, depth - 1))
}
