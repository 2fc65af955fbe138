//! What even a weak level must see: a win in this turn, and the block that saves the game.

use crate::rules::{Bits, Cell, Outcome, Side, Threats};

/// The moves that win soonest in this turn; failing that, those that survive the opponent's next; failing that, all.
pub(super) fn sensible_moves<B: Threats>(board: &B) -> Vec<Cell> {
    let side = board.side();
    let those = |test: &dyn Fn(&B) -> bool| {
        let moves: Vec<Cell> = board.moves().cells().filter(|&cell| test(&board.play(cell))).collect();
        (!moves.is_empty()).then_some(moves)
    };
    those(&|child| child.outcome() == Some(Outcome::Win(side)))
        .or_else(|| those(&|child| wins_this_turn(child, side)))
        .or_else(|| those(&|child| survives(child, side)))
        .unwrap_or_else(|| board.moves().cells().collect())
}

fn wins_this_turn<B: Threats>(board: &B, side: Side) -> bool {
    match board.outcome() {
        Some(outcome) => outcome == Outcome::Win(side),
        None => {
            board.side() == side && board.finishing_moves().cells().any(|cell| wins_this_turn(&board.play(cell), side))
        }
    }
}

fn survives<B: Threats>(board: &B, side: Side) -> bool {
    if board.outcome().is_none() && board.side() == side {
        board.moves().cells().any(|cell| survives(&board.play(cell), side))
    } else {
        !wins_this_turn(board, !side)
    }
}
