//! Why a move is wrong.

use inarow_core::error::Result;
use inarow_core::rules::{Bits, Board, Move, Outcome, Position, Record};
use inarow_engine::coach::Idea;
use inarow_engine::player::Analyzer;
use inarow_platform::Limits;

use crate::tactics::{Advice, Reason, board_of, quick_wins, threats};

/// The first that applies is given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Flaw {
    MissedWin,
    /// The opponent makes the four that it threatened.
    MissedBlock,
    /// The opponent makes four on top of the move.
    UnderThreat,
    MissedWinInTwo,
    AllowsWinInTwo,
    /// The opponent wins, in so many of its moves, the reply among them.
    Loses {
        moves: u32,
        idea: Option<Idea>,
    },
    Draws,
    /// It wins too, but is not what was asked for.
    StillWins,
    /// The limits ran out before the solver knew.
    Unsettled,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refutation {
    pub flaw: Flaw,
    /// The opponent's move that shows it.
    pub reply: Option<Move>,
}

/// What is wrong with a move that was not advised.
pub fn refute(position: &Position, chosen: Move, analyzer: &mut Analyzer, limits: &Limits) -> Result<Refutation> {
    let board = board_of(position);
    let next = position.after(chosen)?;
    let missed = quick_wins(&board).map(|advice| advice.reason);
    let allowed = quick_wins(&board_of(&next));
    let reply = allowed.map(|advice| advice.moves()[0]);
    Ok(match (missed, allowed) {
        (Some(Reason::Win), _) => Refutation { flaw: Flaw::MissedWin, reply: None },
        (_, Some(Advice { reason: Reason::Win, cells })) => {
            let unblocked = cells & threats(&board, !board.side()) & board.moves();
            match unblocked.cells().next() {
                Some(cell) => Refutation { flaw: Flaw::MissedBlock, reply: Some(next.move_at(cell)) },
                None => Refutation { flaw: Flaw::UnderThreat, reply },
            }
        }
        (Some(_), _) => Refutation { flaw: Flaw::MissedWinInTwo, reply: None },
        (_, Some(_)) => Refutation { flaw: Flaw::AllowsWinInTwo, reply },
        (None, None) => solve(&next, analyzer, limits)?,
    })
}

/// What the solver says of the position that a move has led to.
fn solve(next: &Position, analyzer: &mut Analyzer, limits: &Limits) -> Result<Refutation> {
    let solution = analyzer.solve(next, limits)?;
    Ok(match solution.verdict.map(|verdict| (verdict.outcome, verdict.plies)) {
        Some((Outcome::Draw, _)) => Refutation { flaw: Flaw::Draws, reply: solution.best },
        Some((Outcome::Win(winner), _)) if winner != next.side_to_move() => {
            Refutation { flaw: Flaw::StillWins, reply: None }
        }
        Some((Outcome::Win(_), Some(plies))) => {
            let hint = analyzer.hint(&Record::new(*next), limits)?;
            let flaw = Flaw::Loses { moves: plies.div_ceil(2), idea: analyzer.idea_of(next, &hint, limits)? };
            Refutation { flaw, reply: if hint.is_proven() { Some(hint.best) } else { solution.best } }
        }
        _ => Refutation { flaw: Flaw::Unsettled, reply: None },
    })
}
