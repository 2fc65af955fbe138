//! Names the likely slip behind a fault.

use inarow_core::rules::{Move, Position};

use super::slips::{Advice, Slip};
use super::trial::{Fault, Trial, is_decisive};
use crate::players::Reason;

/// The wrong answers, and the right ones, that each slip is tried on.
const SAMPLE: usize = 24;

pub(super) const NO_CUT_OFFS: Advice = Advice {
    name: "no-cut-offs",
    words: "The wrong bound is updated, or none, so little is cut off. A max node raises alpha and a min node lowers \
            beta. Each hands both to its children, and stops once alpha >= beta. If moves are ordered, is the best first?",
};
const OVERWRITTEN: Advice = Advice {
    name: "overwritten",
    words: "The best move is overwritten. Give each deeper call a variable of its own for its move, and replace the \
            best move only by a strictly better one.",
};
const NEVER_SET: Advice = Advice {
    name: "move-not-set",
    words: "The move is never set, or not together with the best value. If the search is still to be written, that is why.",
};
const NOT_SET_WHEN_LOST: Advice = Advice {
    name: "move-not-set",
    words: "No move is chosen when every move loses. Start with the first move, or with a best value below any loss.",
};
const PASS: Advice = Advice {
    name: "pass",
    words: "A pass is mishandled: it goes wrong only where a side has no legal cell. That side passes, which is one \
            ply, and the search goes on from there.",
};
const ENDLESS: Advice = Advice {
    name: "endless",
    words: "The search does not end in time. Does each call go one ply deeper, and return at the depth limit?",
};
const BROKE_DOWN: Advice = Advice {
    name: "breakdown",
    words: "The program broke down. Look for an index beyond the end of a list, or a search that never reaches its \
            depth limit.",
};
const EVALUATION: Advice = Advice {
    name: "evaluation",
    words: "It differs after a single ply, so look at the evaluation and the depth first. The check needs the centre \
            evaluation (the course's number 0), scored for the side that is searching, and exactly the depth asked for.",
};
const BOUNDS: Advice = Advice {
    name: "bounds",
    words: "One ply is right and more are not, so look at the bounds: a max node raises alpha, and a min node lowers \
            beta. A table of positions, or a search that goes deeper in places, changes values too.",
};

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
    match simplest.answer.as_ref().map_err(|forfeit| forfeit.reason) {
        // With nothing to try at a pass, every move seems to lose, and none is ever chosen.
        Err(Reason::Illegal) if !is_lost && Slip::PassLoses.chooses_no_move(simplest) => Slip::PassLoses.advice(),
        Err(Reason::Illegal) if is_lost => NOT_SET_WHEN_LOST,
        Err(Reason::Illegal) if simplest.depth > 1 => OVERWRITTEN,
        _ if needs_a_pass => PASS,
        Err(Reason::Illegal) => NEVER_SET,
        Err(Reason::Time) => ENDLESS,
        Err(_) => BROKE_DOWN,
        Ok(_) if has_right_value && simplest.depth > 1 => OVERWRITTEN,
        Ok(_) if has_right_value => NEVER_SET,
        Ok(_) if simplest.depth == 1 => EVALUATION,
        Ok(_) => BOUNDS,
    }
}

fn has_pass(position: &Position, depth: u32) -> bool {
    let can_pass = depth > 0 && position.game().has_forced_passes();
    can_pass && position.children().any(|(played, child)| played == Move::PASS || has_pass(&child, depth - 1))
}
