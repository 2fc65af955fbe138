//! How a proven win works, read by the rules from the end of its line.

use inarow_core::error::Result;
use inarow_core::rules::{Bits, Move, Outcome, Outlook, Position, Side, Threats, with_board};
use inarow_platform::Budget;
use serde::{Deserialize, Serialize};

use crate::player::Analyzer;
use crate::solve::{Goal, Reach};

/// What the loser finally cannot answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Motif {
    /// The winner completes a line before the loser has another turn.
    Line,
    /// The same, on top of the disc that the loser has just played.
    OnTop,
    /// The winner's next move makes two threats.
    Fork,
    /// Each of the winner's moves is a threat, and the last makes two.
    Chain,
    /// Two threats come after quiet moves.
    LaterFork,
    /// The loser runs out of moves but those under a winning cell, whose row is odd or even from the bottom.
    OddRow,
    /// See [`Self::OddRow`].
    EvenRow,
    /// The gaps of a Trinity window all lie outside the loser's phase.
    Window,
    /// The one block is forbidden.
    Foul,
}

/// The point of a win. Cells are numbered in reading order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Idea {
    /// How it ends.
    pub motif: Motif,
    /// The moves until the motif stands on the board.
    pub line: Vec<String>,
    /// Where the winner then threatens to win.
    pub targets: Vec<usize>,
    /// The cells of the lines that those would complete.
    pub marked: Vec<usize>,
}

impl Analyzer {
    /// How the side that wins from a position does so, if `first` begins a win that is proved within the budget.
    pub(super) fn idea(&mut self, start: &Position, first: Option<Move>, budget: &Budget) -> Result<Option<Idea>> {
        // A slower win or a shorter defence shows the idea as well, where the exact length is dear.
        let goal = if Reach::of(start).is_routine { Goal::Exact } else { Goal::Short };
        let line = self.hybrid.solver.play_out(start, first.as_slice(), goal, None, budget)?;
        Ok(Idea::of_line(start, &line))
    }
}

impl Idea {
    /// The idea of a line that ends in a win. None if the loser's last turn was not hopeless, or the end has no name.
    pub(super) fn of_line(start: &Position, line: &[Move]) -> Option<Self> {
        let mut positions = vec![*start];
        for &played in line {
            positions.push(positions.last()?.after(played).ok()?);
        }
        let (end, before_moves) = positions.split_last()?;
        let Outcome::Win(winner) = end.outcome()? else { return None };
        let marked = numbered(end, end.winning_cells());
        let is_winners = |position: &Position| position.side_to_move() == winner;
        if marked.is_empty() || !is_winners(before_moves.last()?) {
            return None;
        }
        let last_turn = before_moves.iter().rposition(|position| !is_winners(position)).map_or(0, |at| at + 1);
        let gaps = |position: &Position| -> Vec<_> {
            marked.iter().copied().filter(|&cell| stone(position, cell) != Some(winner)).collect()
        };
        if last_turn == 0 {
            return Some(Self { motif: Motif::Line, line: Vec::new(), targets: gaps(start), marked });
        }
        // The motif stands on the board when the loser's last turn begins.
        let stand = before_moves[..last_turn].iter().rposition(is_winners).map_or(0, |at| at + 1);
        let stuck = &positions[stand];
        let line = line[..stand].iter().map(Move::to_string).collect();
        if let Some(phase) = stuck.phase() {
            let game = stuck.game();
            let targets = gaps(stuck);
            let is_open = |&cell: &usize| game.phase_of(cell / game.columns(), cell % game.columns()) == Some(phase);
            return (!targets.iter().any(is_open)).then_some(Self { motif: Motif::Window, line, targets, marked });
        }
        let idea = hopeless(stuck)?;
        let motif = match idea.motif {
            Motif::Fork if !positions[..stand].iter().filter(|&at| !is_winners(at)).all(is_threatened) => {
                Motif::LaterFork
            }
            Motif::Fork if stand > 1 => Motif::Chain,
            motif => motif,
        };
        Some(Self { motif, line, ..idea })
    }
}

/// A cell that wins after some move of the loser's.
struct Finish {
    target: usize,
    /// The cells of the line that it completes.
    line: Vec<usize>,
    /// Whether it could be played already, rather than only on top of that move.
    is_open: bool,
}

/// The cells that win after each move, if every move loses at once.
fn finishes(stuck: &Position) -> Option<Vec<Finish>> {
    let mut finishes: Vec<Finish> = Vec::new();
    for (played, child) in stuck.children() {
        if child.outcome().is_some() {
            return None;
        }
        let mut loses = false;
        for cell in with_board!(&child, board => board.finishing_moves().cells().collect::<Vec<_>>()) {
            let end = child.after_cell(cell);
            if end.outcome() != Some(Outcome::Win(child.side_to_move())) {
                continue;
            }
            loses = true;
            let finishing = child.move_at(cell);
            let target = stuck.game().index_of(child.landing(finishing)?);
            if finishes.iter().all(|known| known.target != target) {
                finishes.push(Finish {
                    target,
                    line: numbered(stuck, end.winning_cells()),
                    is_open: finishing != played,
                });
            }
        }
        if !loses {
            return None;
        }
    }
    Some(finishes)
}

/// Why every move loses at once, where each turn is one move. The idea has no line yet.
fn hopeless(stuck: &Position) -> Option<Idea> {
    let game = stuck.game();
    let mut finishes = finishes(stuck)?;
    let open: Vec<usize> = finishes.iter().filter(|finish| finish.is_open).map(|finish| finish.target).collect();
    let (motif, targets) = match open[..] {
        [] => {
            let target = finishes.first()?.target;
            let is_odd = (game.rows() - target / game.columns()) % 2 == 1;
            (if is_odd { Motif::OddRow } else { Motif::EvenRow }, vec![target])
        }
        // Blocking it opens the cell above.
        [only] if game.has_gravity() => (Motif::Fork, vec![only, only.checked_sub(game.columns())?]),
        [only] => (Motif::Foul, vec![only]),
        _ => (Motif::Fork, open),
    };
    finishes.retain(|finish| targets.contains(&finish.target));
    let marked = finishes.into_iter().flat_map(|finish| finish.line).collect();
    Some(Idea { motif, line: Vec::new(), targets, marked })
}

/// Whether the side to move must answer a line that is about to be made. Having unsafe columns does not count.
fn is_threatened(position: &Position) -> bool {
    with_board!(position, board => match board.outlook() {
        Outlook::Threatened { defences, .. } => !position.game().has_gravity() || !defences.several(),
        _ => false,
    })
}

fn numbered(position: &Position, places: impl IntoIterator<Item = (usize, usize)>) -> Vec<usize> {
    places.into_iter().map(|place| position.game().index_of(place)).collect()
}

fn stone(position: &Position, cell: usize) -> Option<Side> {
    position.stone(cell / position.game().columns(), cell % position.game().columns())
}
