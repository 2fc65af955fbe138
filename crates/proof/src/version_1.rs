//! Version 1: a line with a position and a move, for each position that a winner's strategy can reach.

use inarow_core::error::{Error, Result};
use inarow_core::rules::{Game, Move, Outcome, Position, Record, Side};

use crate::Verified;
use crate::positions::PositionMap;
use crate::text::Text;

#[derive(Clone, Copy)]
enum Progress {
    Unseen,
    OnPath,
    WinsIn(u32),
}

struct Decision {
    line: usize,
    chosen: Move,
    progress: Progress,
}

struct Checker {
    winner: Side,
    decisions: PositionMap<Decision>,
}

/// A position on the path being checked, and the move that led to it.
struct Step {
    position: Position,
    arrived_by: Option<Move>,
    untried: Vec<(Move, Position)>,
    plies: u32,
}

/// Follows the proof against every legal reply.
pub(crate) fn check(text: &mut Text, start: Position, outcome: Outcome) -> Result<Verified> {
    let Outcome::Win(winner) = outcome else { return Err(Error::new("version 1 can only show a win")) };
    let mut checker = Checker { winner, decisions: PositionMap::default() };
    while text.has_more()? {
        checker.add(start.game(), text.number, &text.rest_of_line())?;
    }
    checker.check(&start)?;
    let positions =
        checker.decisions.values().iter().filter(|decision| matches!(decision.progress, Progress::WinsIn(_))).count();
    Ok(Verified { start, outcome, positions, longest: checker.longest_line(start) })
}

impl Checker {
    fn add(&mut self, game: Game, number: usize, line: &str) -> Result<()> {
        let parts = line.rsplit_once(['\t', ' ', ',']);
        let (position, chosen) = parts.ok_or_else(|| Error::new("expected a position, a tab and a move"))?;
        let position = *Record::parse(game, position)?.position();
        let chosen = position.parse_move(chosen).map_err(|error| error.at("illegal move"))?;
        if position.side_to_move() != self.winner {
            return Err(Error::new(format!("it is not {}'s turn in this position", self.winner)));
        }
        let first =
            self.decisions.get_or_insert(&position, Decision { line: number, chosen, progress: Progress::Unseen })?;
        if first.chosen != chosen {
            return Err(Error::new(format!("line {} gives another move for this position", first.line)));
        }
        Ok(())
    }

    /// Walks with a stack of its own, since a file can make a path as long as it likes.
    fn check(&mut self, start: &Position) -> Result<()> {
        let mut path = vec![Step { position: *start, arrived_by: None, untried: vec![], plies: 0 }];
        let mut arriving = true;
        while let Some(step) = path.last_mut() {
            if arriving && let Err(error) = self.enter(step) {
                let moves: Vec<String> = path.iter().filter_map(|step| Some(step.arrived_by?.to_string())).collect();
                let place = if moves.is_empty() { "at the start".into() } else { format!("after {}", moves.join(" ")) };
                return Err(error.at(place));
            }
            let next = step.untried.pop();
            arriving = next.is_some();
            if let Some((chosen, position)) = next {
                path.push(Step { position, arrived_by: Some(chosen), untried: vec![], plies: 0 });
                continue;
            }
            let plies = step.plies;
            if let Some(decision) = self.decisions.get_mut(&step.position) {
                decision.progress = Progress::WinsIn(plies);
            }
            path.pop();
            if let Some(parent) = path.last_mut() {
                parent.plies = parent.plies.max(plies + 1);
            }
        }
        Ok(())
    }

    /// Lists the moves to follow from a position, or notes its length if it has been checked.
    fn enter(&mut self, step: &mut Step) -> Result<()> {
        let position = step.position;
        match position.outcome() {
            Some(Outcome::Win(side)) if side == self.winner => {}
            Some(outcome) => return Err(Error::new(format!("the game is over: {}", outcome.in_words()))),
            None if position.side_to_move() != self.winner => step.untried = position.children().collect(),
            None => {
                let decision = self.decisions.get_mut(&position);
                let decision = decision.ok_or_else(|| Error::new(format!("the proof has no move for {position}")))?;
                match decision.progress {
                    Progress::WinsIn(plies) => step.plies = plies,
                    Progress::OnPath => {
                        return Err(Error::new(format!("play has gone in a cycle, back to line {}", decision.line)));
                    }
                    Progress::Unseen => {
                        decision.progress = Progress::OnPath;
                        step.untried = vec![(decision.chosen, position.after(decision.chosen)?)];
                    }
                }
            }
        }
        Ok(())
    }

    fn longest_line(&self, mut position: Position) -> Vec<Move> {
        let mut line = Vec::new();
        while let Some((chosen, next)) = self.continuations(&position).max_by_key(|(_, next)| self.plies_from(next)) {
            line.push(chosen);
            position = next;
        }
        line
    }

    /// The strategy's move, or every move of the loser.
    fn continuations(&self, position: &Position) -> impl Iterator<Item = (Move, Position)> + use<> {
        let only = self.decisions.get(position).map(|decision| decision.chosen);
        position.children().filter(move |&(chosen, _)| only.is_none_or(|only| only == chosen))
    }

    fn plies_from(&self, position: &Position) -> u32 {
        match self.decisions.get(position).map(|decision| decision.progress) {
            Some(Progress::WinsIn(plies)) => plies,
            _ => position.children().map(|(_, next)| 1 + self.plies_from(&next)).max().unwrap_or(0),
        }
    }
}
