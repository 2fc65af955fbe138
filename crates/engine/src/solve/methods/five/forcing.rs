//! Wins of the side to move in which every move is a threat, each with its whole line.

use inarow_core::error::{Error, Result};
use inarow_core::rules::{Cell, FreeBoard, Move, Outcome, Position, Record, Side, Wide};
use inarow_platform::{Budget, Limits, OutOfBudget, with_cpu};

use super::search;
use super::tree::{Breadth, ROOT, natural_defence};
use crate::patterns::{FiveBoard, Tactics};
use crate::solve::methods::table::ProofTable;
use crate::solve::{Solution, Solver, Verdict};

/// The moves that an attack may be made of, in five in a row. It may also block a four, if a threat of its own still stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Attack {
    /// Fours alone: a VCF.
    Fours,
    /// Fours and open threes: a VCT.
    Threats,
}

impl std::str::FromStr for Attack {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name.to_ascii_lowercase().as_str() {
            "fours" => Ok(Self::Fours),
            "threats" => Ok(Self::Threats),
            _ => Err(Error::new("a win is by fours or by threats")),
        }
    }
}

impl Solver {
    /// The quickest win of the side to move by such an attack, and its line against the longest defence.
    ///
    /// There is no verdict if there is no such win, or a limit runs out first.
    ///
    /// # Errors
    /// If the game is not five in a row or is over, or the machine has no room for the table.
    pub fn solve_by(&mut self, position: &Position, attack: Attack, limits: &Limits) -> Result<(Solution, Vec<Move>)> {
        if !position.game().is_five_in_a_row() {
            return Err(Error::new(format!("fours and threats are for gomoku and renju, not {}", position.game())));
        }
        Record::new(*position).check_unfinished()?;
        // The usual table has wins by any moves.
        let table = &ProofTable::new::<FreeBoard<Wide>>(self.hash_bytes())?;
        let breadth = if attack == Attack::Fours { Breadth::Fours } else { Breadth::Threats };
        let attacker = position.side_to_move();
        let budget = Budget::new(limits);
        let most = limits.depth.unwrap_or(u32::MAX).min(position.empty_cells() as u32);
        let plies = Forcing { table, attacker, breadth, budget: &budget }.quickest(position, most, true).ok().flatten();

        // The win is in the table, so its line takes no limits.
        let unlimited = Limits::default();
        let forcing = Forcing { table, attacker, breadth, budget: &Budget::new(&unlimited) };
        let line = plies.and_then(|plies| forcing.line(*position, plies).ok()).unwrap_or_default();
        let verdict =
            plies.map(|plies| Verdict { outcome: Outcome::Win(attacker), plies: Some(plies), shortest: false });
        let best = line.first().copied();
        let solution = Solution {
            verdict,
            best,
            score: None,
            bounds: None,
            nodes: budget.nodes_spent(),
            elapsed: budget.elapsed(),
        };
        Ok((solution, line))
    }
}

struct Forcing<'a> {
    table: &'a ProofTable,
    attacker: Side,
    breadth: Breadth,
    budget: &'a Budget<'a>,
}

impl Forcing<'_> {
    /// Iterative deepening, which ends once no line has been cut short by the depth. Only on a fresh table does that show.
    fn quickest(&self, position: &Position, most: u32, is_fresh: bool) -> Result<Option<u32>, OutOfBudget> {
        let first = if position.side_to_move() == self.attacker { 1 } else { 2 };
        with_cpu!(cpu => {
            let mut search = search(cpu, self.table, position, self.attacker, self.breadth, self.budget);
            for plies in (first..=most).step_by(2) {
                search.tree.was_cut_short.set(false);
                let needed = search.win_within(&ROOT, plies)?;
                if needed.is_some() || (is_fresh && !search.tree.was_cut_short.get()) {
                    return Ok(needed);
                }
            }
        });
        Ok(None)
    }

    fn line(&self, mut position: Position, mut plies: u32) -> Result<Vec<Move>, OutOfBudget> {
        let mut line = Vec::new();
        while position.outcome().is_none() {
            plies = self.quickest(&position, plies, false)?.expect("the win has been proved");
            let cell = self.best_cell(&position, plies)?;
            line.push(position.move_at(cell));
            position = position.after_cell(cell);
            plies -= 1;
        }
        Ok(line)
    }

    /// The quickest attack, or the longest defence.
    fn best_cell(&self, position: &Position, plies: u32) -> Result<Cell, OutOfBudget> {
        let board = FiveBoard::new(position);
        if let Tactics::Win { first, .. } | Tactics::Forced(first) = board.tactics() {
            return Ok(board.cell(first));
        }
        let within = if board.side() == self.attacker { plies } else { plies - 2 };
        let cutoff = with_cpu!(cpu => {
            search(cpu, self.table, position, self.attacker, self.breadth, self.budget).cutoff_move(&ROOT, within)
        })?;
        Ok(cutoff.or_else(|| natural_defence(&board)).expect("the game is not over"))
    }
}
