//! Moves that are mirror images of each other, and so are worth the same.

use inarow_core::rules::{Move, Position};

/// The legal moves, with those that a symmetry of the position maps onto each other together. All is in reading order.
pub(crate) fn distinct_moves(position: &Position) -> Vec<Vec<Move>> {
    let game = position.game();
    let symmetries: Vec<_> = game.symmetries().filter(|&symmetry| position.mapped(symmetry) == *position).collect();
    let mut classes: Vec<Vec<Move>> = Vec::new();
    for legal in position.legal_moves() {
        let is_image_of = |first: Move| symmetries.iter().any(|&symmetry| first.mapped(game, symmetry) == legal);
        match classes.iter_mut().find(|class| is_image_of(class[0])) {
            Some(class) => class.push(legal),
            None => classes.push(vec![legal]),
        }
    }
    classes
}
