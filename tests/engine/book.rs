//! The embedded opening book, against published figures and the solver.

use std::collections::HashSet;

use inarow::internal::BOOK_PLIES;
use inarow::{Limits, Position, Solver};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::*;

/// So few nodes that only the book can answer.
fn look_up(solver: &mut Solver, position: &Position) -> i32 {
    solver.solve(position, &Limits::default().nodes(1)).unwrap().score.expect("the book has it")
}

fn children(position: &Position) -> Vec<Position> {
    position.legal_moves().into_iter().map(|legal| position.after(legal).unwrap()).collect()
}

#[test]
fn the_first_moves_have_their_known_scores() {
    let solver = &mut Solver::new(&settings().book(true));
    let scores: Vec<_> = children(&Position::new(CONNECT4)).iter().map(|child| -look_up(solver, child)).collect();
    assert_eq!(scores, [-2, -1, 0, 1, 0, -1, -2]);
}

/// The counts are from markus7800/Connect4-Strong-Solver.
#[test]
fn the_last_ply_has_the_published_wins_draws_and_losses() {
    let solver = &mut Solver::new(&settings().book(true));
    let mut level = HashSet::from([Position::new(CONNECT4)]);
    for _ in 0..BOOK_PLIES {
        level = level.iter().flat_map(children).collect();
    }
    let mut counts = [0; 3];
    for position in &level {
        counts[(1 - look_up(solver, position).signum()) as usize] += 1;
    }
    assert_eq!(counts, [124_624, 14_676, 44_975]);
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn a_sample_agrees_with_the_solver(picks in vec(any::<usize>(), BOOK_PLIES)) {
        let opening = *wander(Position::new(CONNECT4), &picks).position();
        prop_assert_eq!(Some(look_up(&mut Solver::new(&settings().book(true)), &opening)), solve(&opening).score);
    }
}
