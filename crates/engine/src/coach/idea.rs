//! How a proven win works, read by the rules from the end of its line.

use inarow_core::error::Result;
use inarow_core::rules::{Bits, Move, Outcome, Outlook, Position, Side, Threats, with_board};
use inarow_platform::Budget;
use serde::{Deserialize, Serialize};

use crate::player::Analyzer;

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
        let next = first.map_or(Ok(*start), |first| start.after(first))?;
        let rest = self.searchers.telling_line(&next, budget)?;
        Ok(Idea::of_line(start, &first.into_iter().chain(rest).collect::<Vec<_>>()))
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
        let (Outcome::Win(winner), marked) = (end.outcome()?, numbered(end, end.winning_cells())) else { return None };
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
        let stand = before_moves[..last_turn].iter().rposition(is_winners).map_or(0, |at| at + 1);
        let (stuck, line) = (&positions[stand], line[..stand].iter().map(Move::to_string).collect());
        if let Some(phase) = stuck.phase() {
            let (game, targets) = (stuck.game(), gaps(stuck));
            let is_open = |&cell: &usize| game.phase_of(cell / game.columns(), cell % game.columns()) == Some(phase);
            return (!targets.iter().any(is_open)).then_some(Self { motif: Motif::Window, line, targets, marked });
        }
        let (motif, targets, marked) = hopeless(stuck)?;
        let motif = match motif {
            Motif::Fork if !positions[..stand].iter().filter(|&at| !is_winners(at)).all(is_threatened) => {
                Motif::LaterFork
            }
            Motif::Fork if stand > 1 => Motif::Chain,
            motif => motif,
        };
        Some(Self { motif, line, targets, marked })
    }
}

/// Why every move loses at once, where the sides alternate: the motif, its targets, and the cells of their lines.
fn hopeless(stuck: &Position) -> Option<(Motif, Vec<usize>, Vec<usize>)> {
    let game = stuck.game();
    // Each cell that wins after some move, with its line and whether it could be played already.
    let mut wins: Vec<(usize, Vec<usize>, bool)> = Vec::new();
    for (played, child) in stuck.children() {
        let finishing = with_board!(&child, board => board.finishing_moves().cells().collect::<Vec<_>>());
        let ends =
            finishing.into_iter().filter(|_| child.outcome().is_none()).map(|cell| (cell, child.after_cell(cell)));
        let ends: Vec<_> = ends.filter(|(_, end)| end.outcome() == Some(Outcome::Win(child.side_to_move()))).collect();
        ends.first()?;
        for (cell, end) in ends {
            let target = numbered(stuck, child.landing(child.move_at(cell))).pop()?;
            if wins.iter().all(|&(known, ..)| known != target) {
                wins.push((target, numbered(stuck, end.winning_cells()), child.move_at(cell) != played));
            }
        }
    }
    let standing: Vec<usize> = wins.iter().filter(|&&(.., stands)| stands).map(|&(target, ..)| target).collect();
    let (motif, targets) = match standing[..] {
        [] => {
            let target = wins.first()?.0;
            let is_odd = (game.rows() - target / game.columns()) % 2 == 1;
            (if is_odd { Motif::OddRow } else { Motif::EvenRow }, vec![target])
        }
        // Blocking it opens the cell above.
        [only] if game.has_gravity() => (Motif::Fork, vec![only, only.checked_sub(game.columns())?]),
        [only] => (Motif::Foul, vec![only]),
        _ => (Motif::Fork, standing),
    };
    let marked =
        wins.into_iter().filter(|(target, ..)| targets.contains(target)).flat_map(|(_, cells, _)| cells).collect();
    Some((motif, targets, marked))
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
