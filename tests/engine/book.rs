//! The embedded opening book, against published figures and the solver.

use std::collections::HashSet;

use inarow::Position;
use inarow::internal::solve::book::{BOOK_PLIES, book_score};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::*;

fn children(position: &Position) -> Vec<Position> {
    position.legal_moves().into_iter().map(|legal| position.after(legal).unwrap()).collect()
}

#[test]
fn the_first_moves_have_their_known_scores() {
    let scores: Vec<_> = children(&Position::new(CONNECT4)).iter().map(|child| -book_score(child).unwrap()).collect();
    assert_eq!(scores, [-2, -1, 0, 1, 0, -1, -2]);
}

/// The counts are from markus7800/Connect4-Strong-Solver.
#[test]
fn the_last_ply_has_the_published_wins_draws_and_losses() {
    let mut level = HashSet::from([Position::new(CONNECT4)]);
    for _ in 0..BOOK_PLIES {
        level = level.iter().flat_map(children).collect();
    }
    let mut counts = [0; 3];
    for position in &level {
        // The book leaves out the games that o has just won.
        let score = if position.outcome().is_some() { -1 } else { book_score(position).unwrap() };
        counts[(1 - score.signum()) as usize] += 1;
    }
    assert_eq!(counts, [124_624, 14_676, 44_975]);
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn a_sample_agrees_with_the_solver(picks in vec(any::<usize>(), BOOK_PLIES)) {
        let opening = *wander(Position::new(CONNECT4), &picks).position();
        prop_assert_eq!(book_score(&opening), solve(&opening).score);
    }
}
