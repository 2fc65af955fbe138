//! What even a weak level must see: a win in this turn, the block that saves the game, and where the stones are.

use inarow_core::rules::{Bits, Cell, Outcome, Position, Side, Threats, with_board};

/// The sensible moves near the stones.
pub(crate) fn plausible_moves(position: &Position) -> Vec<Cell> {
    near_stones(position, with_board!(position, board => sensible_moves(board)))
}

/// Whether `side` can finish its turn, if it is in one, so that the opponent cannot win in the next.
pub fn can_survive(position: &Position, side: Side) -> bool {
    with_board!(position, board => survives(board, side))
}

/// The moves that win soonest in this turn; failing that, those that survive the opponent's next; failing that, all.
pub(super) fn sensible_moves<B: Threats>(board: &B) -> Vec<Cell> {
    let side = board.side();
    let tests: [&dyn Fn(&B) -> bool; 3] =
        [&|child| child.outcome() == Some(Outcome::Win(side)), &|child| wins_this_turn(child, side), &|child| {
            survives(child, side)
        }];
    for passes in tests {
        let moves: Vec<Cell> = board.moves().cells().filter(|&cell| passes(&board.play(cell))).collect();
        if !moves.is_empty() {
            return moves;
        }
    }
    board.moves().cells().collect()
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

/// Keeps the moves that a person would look at: those near a stone, or near the centre of an empty board.
/// A small board is seen whole.
fn near_stones(position: &Position, moves: Vec<Cell>) -> Vec<Cell> {
    const REACH: usize = 2;
    const SEEN_WHOLE: usize = 81;
    let game = position.game();
    if !game.places_anywhere() || game.cells() <= SEEN_WHOLE {
        return moves;
    }
    let mut stones: Vec<_> = game.places().filter(|&(row, column)| position.stone(row, column).is_some()).collect();
    if stones.is_empty() {
        stones.push((game.rows() / 2, game.columns() / 2));
    }
    let is_near = |(row, column): (usize, usize)| {
        stones.iter().any(|stone| stone.0.abs_diff(row).max(stone.1.abs_diff(column)) <= REACH)
    };
    let near: Vec<_> =
        moves.iter().copied().filter(|&cell| position.landing(position.move_at(cell)).is_some_and(is_near)).collect();
    if near.is_empty() { moves } else { near }
}
