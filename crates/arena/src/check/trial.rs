//! One search of one position, judged against ours.

use std::fmt;

use inarow_core::error::{Error, Result};
use inarow_core::rules::{Game, Move, Outcome, Position, Record, Side};
use inarow_engine::eval::Evaluation;
use inarow_engine::player::{Choice, Player};
use inarow_engine::search::{WIN, perft};
use inarow_platform::{Limits, Settings, Stop};
use serde::{Deserialize, Serialize};

use crate::players::{Contestant, Forfeit, Reason, Reply, Terms, Turn, ask_once};

/// What can be wrong with a search, the gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Fault {
    Crash,
    Value,
    Move,
    Pruning,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// Whether a value is a win or a loss, which is any that the `centre` evaluation cannot reach.
pub(super) fn is_decisive(game: Game, value: f64) -> bool {
    value.abs() > (game.cells() * (game.rows() + game.columns())) as f64
}

/// Whether two values are the same, where all wins are equal, and all losses.
pub(super) fn agree(game: Game, a: f64, b: f64) -> bool {
    if is_decisive(game, a) && is_decisive(game, b) { (a > 0.0) == (b > 0.0) } else { (a - b).abs() < 1e-6 }
}

/// The worth of a position for `side`, with no search.
pub(super) fn leaf_value(position: &Position, side: Side) -> f64 {
    f64::from(match position.outcome() {
        Some(Outcome::Win(winner)) if winner == side => WIN,
        Some(Outcome::Win(_)) => -WIN,
        Some(Outcome::Draw) => 0,
        None => Evaluation::Centre.score(position, side),
    })
}

#[derive(Clone, Debug)]
pub(super) struct Trial {
    pub record: Record,
    pub depth: u32,
    pub answer: Result<Reply, Forfeit>,
    /// The minimax value, and a move that has it.
    pub expected: f64,
    pub best: Move,
    /// The minimax value of the move that was chosen.
    pub chosen_value: Option<f64>,
    pub fault: Option<Fault>,
}

impl Trial {
    pub fn value(&self) -> Option<f64> {
        self.answer.as_ref().ok()?.value
    }

    pub fn chosen(&self) -> Option<Move> {
        self.answer.as_ref().ok().map(|reply| reply.chosen)
    }
}

/// The nodes that the player visited, and that our searches do in the same positions.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct NodeCounts {
    pub player: u64,
    pub minimax: u64,
    /// With no ordering of moves.
    pub alphabeta: u64,
}

impl NodeCounts {
    /// Whether it visits about what minimax does, where there is much to cut off. Some count only the leaves.
    pub fn is_unpruned(self) -> bool {
        self.player as f64 >= 0.8 * self.minimax as f64 && self.alphabeta as f64 <= 0.6 * self.minimax as f64
    }
}

pub(super) struct Examiner<'a> {
    subject: &'a mut dyn Contestant,
    terms: Terms,
    stop: &'a Stop,
    ordered: Player,
    unordered: Player,
}

impl<'a> Examiner<'a> {
    pub fn new(subject: &'a mut dyn Contestant, terms: Terms, stop: &'a Stop) -> Result<Self> {
        let ours = |ordering| Player::new(&format!("alphabeta:eval=centre,ordering={ordering}"), &Settings::default());
        Ok(Self { subject, terms, stop, ordered: ours("on")?, unordered: ours("off")? })
    }

    fn search(player: &mut Player, position: &Position, depth: u32, stop: &Stop) -> Result<Choice> {
        let choice = player.choose(&Record::new(*position), &Limits::default().depth(depth).stop(stop));
        if stop.is_requested() { Err(Error::new("the check was interrupted")) } else { choice }
    }

    /// The minimax value for `side`.
    fn minimax_value(&mut self, position: &Position, depth: u32, side: Side) -> Result<f64> {
        if depth == 0 || position.outcome().is_some() {
            return Ok(leaf_value(position, side));
        }
        let choice = Self::search(&mut self.ordered, position, depth, self.stop)?;
        let value = value_of(&choice, position.side_to_move());
        // Subtracting from 0, unlike negating, never gives -0.
        Ok(if position.side_to_move() == side { value } else { 0.0 - value })
    }

    fn ask(&mut self, record: &Record, depth: u32) -> Result<Reply, Forfeit> {
        let terms = Terms { depth: Some(depth), ..self.terms };
        let reply = ask_once(self.subject, 0, record, &Turn::new(&terms, self.stop).with_value())?;
        if reply.was_cut_short {
            return Err(Forfeit::new(Reason::Time, format!("ran out of time after {:.0?}", reply.elapsed)));
        }
        Ok(reply)
    }

    pub fn try_out(&mut self, record: Record, depth: u32) -> Result<Trial> {
        debug_assert!(depth > 0 && record.outcome().is_none());
        let position = *record.position();
        let mover = position.side_to_move();
        let answer = self.ask(&record, depth);
        let ours = Self::search(&mut self.ordered, &position, depth, self.stop)?;
        let expected = value_of(&ours, mover);
        let mut trial = Trial { record, depth, answer, expected, best: ours.best, chosen_value: None, fault: None };
        let Ok(reply) = trial.answer else { return Ok(Trial { fault: Some(Fault::Crash), ..trial }) };

        let chosen_value = self.minimax_value(&position.after(reply.chosen)?, depth - 1, mover)?;
        trial.chosen_value = Some(chosen_value);
        let is_wrong = |value: f64| !agree(position.game(), value, expected);
        if reply.value.is_some_and(is_wrong) {
            trial.fault = Some(Fault::Value);
        } else if is_wrong(chosen_value) {
            trial.fault = Some(Fault::Move);
        }
        Ok(trial)
    }

    /// The nodes of those trials in which the player counted any.
    pub fn node_counts<'t>(&mut self, trials: impl IntoIterator<Item = &'t Trial>) -> Result<Option<NodeCounts>> {
        let mut total = None::<NodeCounts>;
        for trial in trials {
            let Ok(Reply { nodes: Some(nodes), .. }) = trial.answer else { continue };
            let position = trial.record.position();
            let total = total.get_or_insert_default();
            total.player = total.player.saturating_add(nodes);
            total.alphabeta += Self::search(&mut self.unordered, position, trial.depth, self.stop)?.nodes;
            total.minimax += (0..=trial.depth).map(|plies| perft(position, plies)).sum::<u64>();
        }
        Ok(total)
    }
}

fn value_of(choice: &Choice, mover: Side) -> f64 {
    f64::from(choice.value.map_or(0, |value| value.score(mover)))
}
