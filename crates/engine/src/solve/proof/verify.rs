//! Checks a proof file. It shares nothing with the solvers but the rules.

use std::io::BufRead;

use inarow_core::error::{Error, Result, quoted};
use inarow_core::rules::{Game, MAX_POSITION_BYTES, Move, Outcome, Position, Record, Side};
use inarow_core::text::Lines;

use super::FIRST_LINE;
use super::positions::PositionMap;

/// What a proof that holds shows.
#[derive(Clone, Debug)]
pub struct Verified {
    /// Where play begins.
    pub start: Position,
    /// Who wins against every defence.
    pub winner: Side,
    /// The positions that the strategy reaches with the winner to move.
    pub positions: usize,
    /// The longest game that the strategy allows.
    pub longest: Vec<Move>,
}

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

/// Follows the proof against every legal reply. Blank lines and `#` comments are skipped.
pub fn verify_proof(input: impl BufRead) -> Result<Verified> {
    let mut lines = Lines::new(input, MAX_POSITION_BYTES).zip(1..).filter_map(|(line, number)| {
        match line.map_err(Error::new).and_then(|line| line.map_err(Error::new)) {
            Ok(line) if line.trim().is_empty() || line.trim_start().starts_with('#') => None,
            Ok(line) => Some(Ok((number, line.trim().to_lowercase()))),
            Err(error) => Some(Err(at_line(error, number))),
        }
    });
    let mut header = |key: &str| {
        let (number, line) =
            lines.next().ok_or_else(|| Error::new(format!("the file ends before its '{key}' line")))??;
        match line.split_once(char::is_whitespace) {
            Some((found, value)) if found == key => Ok((number, value.trim().to_owned())),
            _ => Err(at_line(Error::new(format!("expected '{key}' and its value, not {}", quoted(&line))), number)),
        }
    };
    let (number, version) = header("inarow-proof")?;
    if !FIRST_LINE.ends_with(&format!(" {version}")) {
        let error = Error::new(format!("this program reads '{FIRST_LINE}', not version {}", quoted(&version)));
        return Err(at_line(error, number));
    }
    let (number, name) = header("game")?;
    let game: Game = name.parse().map_err(|error| at_line(error, number))?;
    let (number, text) = header("start")?;
    let start = Record::parse(game, &text).map_err(|error| at_line(error, number))?;
    let (number, name) = header("winner")?;
    let Some(winner) = Side::BOTH.into_iter().find(|side| side.to_string() == name) else {
        return Err(at_line(Error::new(format!("the winner is x or o, not {}", quoted(&name))), number));
    };

    let mut checker = Checker { winner, decisions: PositionMap::new() };
    for line in lines {
        let (number, line) = line?;
        checker.add(game, number, &line).map_err(|error| at_line(error, number))?;
    }
    let start = *start.position();
    checker.check(&start)?;
    let positions =
        checker.decisions.values().iter().filter(|decision| matches!(decision.progress, Progress::WinsIn(_))).count();
    Ok(Verified { start, winner, positions, longest: checker.longest_line(start) })
}

fn at_line(error: Error, number: usize) -> Error {
    error.at(format!("line {number}"))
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
