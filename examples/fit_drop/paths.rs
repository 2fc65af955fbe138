//! Random paths through a search, and what each position on them should be forecast to be.

use inarow_engine::training::drop::{BoardClaim, CERTAIN, Forecast, Settled};
use inarow_platform::Random;

use crate::gradient::{Learner, chance, uniform};

/// The part of a label that comes from the next one on the path. The rest is the network's own forecast.
const HINDSIGHT: f32 = 0.7;
/// How much the choice of a move weighs its risk.
const CAUTION: f32 = 2.0;
/// The percentage of moves that are drawn with no regard to their forecasts.
const STRAYING: usize = 8;
/// Below this size a path may end, since no search asks the network there.
const SMALL: f32 = 2.0;

struct Step<'a> {
    claim: BoardClaim<'a>,
    /// Whether it is the opponent's claim that the last move led to, after forced moves.
    is_opponents: bool,
    replies: Vec<Forecast>,
    /// The reply that the path goes on from, unless its target was changed.
    taken: Option<usize>,
}

/// The open claims along one path, each with the forecast that its replies give.
pub fn labelled<'a>(
    start: BoardClaim<'a>,
    learner: &mut Learner,
    random: &mut Random,
) -> Vec<(BoardClaim<'a>, Forecast)> {
    let mut labelled = Vec::new();
    let mut later: Option<Forecast> = None;
    for mut step in walk(start, learner, random).into_iter().rev() {
        if let (Some(later), Some(taken)) = (later, step.taken) {
            step.replies[taken] = with_hindsight(step.replies[taken], later);
        }
        let label = backed_up(&step.replies);
        later = Some(label.negated_if(step.is_opponents));
        labelled.push((step.claim, label));
    }
    labelled
}

/// From the opponent's claims after each move. A proof needs one of them disproved, and a disproof all of them proved.
fn backed_up(replies: &[Forecast]) -> Forecast {
    let best = replies.iter().min_by(|one, other| one.price(CAUTION).total_cmp(&other.price(CAUTION)));
    let size = |logarithm: f32| logarithm.min(2.0 * CERTAIN).exp();
    Forecast {
        logit: replies.iter().fold(-CERTAIN, |logit, reply| logit.max(-reply.logit)),
        proof: size(best.expect("there is a move").disproof).ln_1p(),
        disproof: replies.iter().map(|reply| size(reply.proof)).sum::<f32>().ln_1p(),
    }
}

fn with_hindsight(own: Forecast, later: Forecast) -> Forecast {
    let holds = chance(later.logit);
    let mixed = (chance(own.logit) + HINDSIGHT * (holds - chance(own.logit))).clamp(1e-6, 1.0 - 1e-6);
    Forecast {
        logit: (mixed / (1.0 - mixed)).ln(),
        proof: own.proof + HINDSIGHT * holds * (later.proof - own.proof),
        disproof: own.disproof + HINDSIGHT * (1.0 - holds) * (later.disproof - own.disproof),
    }
}

/// The side that gets its way takes its best move, and the other any, the more often the dearer it is to refute.
fn walk<'a>(start: BoardClaim<'a>, learner: &mut Learner, random: &mut Random) -> Vec<Step<'a>> {
    let mut next = start.raised_by(-(random.below(2) as i32));
    for _ in 0..random.below(2 + start.empty_cells() / 5) {
        let replies: Vec<_> = next.replies().collect();
        if !replies.is_empty() {
            next = replies[random.below(replies.len())];
        }
    }
    if random.below(4) != 0 {
        next = near_the_score(next, learner, random);
    }
    let new_target_at = (random.below(3) == 0).then(|| 2 + random.below(start.empty_cells() / 3));
    let is_contested = random.below(2) == 0;

    let mut path = Vec::new();
    while let Settled::Open { claim, is_opponents } = next.settle() {
        let replies: Vec<_> = claim.replies().map(|reply| learner.forecast(reply)).collect();
        let forecast = backed_up(&replies);
        let holds = uniform(random) < chance(forecast.logit);
        let strays = random.below(100) < STRAYING;
        let tries = holds || (is_contested && random.below(2) == 0);
        let taken = draw(&replies, random, |reply| match () {
            () if strays => -f32::from(reply.logit.abs() == CERTAIN) * CERTAIN,
            () if tries => -5.0 * reply.price(CAUTION),
            () => 0.7 * reply.proof,
        });
        next = claim.replies().nth(taken).expect("it is one of them");
        let has_new_target = new_target_at == Some(path.len());
        if has_new_target {
            next = near_the_score(next, learner, random);
        }
        path.push(Step { claim, is_opponents, replies, taken: (!has_new_target).then_some(taken) });
        if if holds { forecast.proof } else { forecast.disproof } < SMALL && random.below(2) == 0 {
            break;
        }
    }
    path
}

/// One of the replies, each as often as e to the power of its logit: the Gumbel-max trick.
fn draw(replies: &[Forecast], random: &mut Random, logit: impl Fn(&Forecast) -> f32) -> usize {
    let noisy = replies.iter().map(|reply| logit(reply) - (-uniform(random).ln()).ln()).enumerate();
    noisy.max_by(|one, other| one.1.total_cmp(&other.1)).expect("there is a move").0
}

/// The same position with a target that is hard to call, as are those on which a solve spends its time.
fn near_the_score<'a>(mut claim: BoardClaim<'a>, learner: &mut Learner, random: &mut Random) -> BoardClaim<'a> {
    let holds = learner.forecast(claim).logit > 0.0;
    loop {
        let further = claim.raised_by(if holds { 1 } else { -1 });
        if (learner.forecast(further).logit > 0.0) != holds {
            return [claim, further][random.below(2)];
        }
        claim = further;
        if random.below(8) == 0 {
            return claim;
        }
    }
}
