//! The embedded opening books, against published figures and the solver.

use std::collections::HashSet;

use inarow::{Limits, Position, Solver};
use inarow_engine::solve::Goal;
use inarow_engine::solve::book::{BOOK_PLIES, DEEP_PLIES, book_score, load_book};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::*;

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
    #![proptest_config(seeded(8))]

    #[test]
    fn a_sample_agrees_with_the_solver(picks in vec(any::<usize>(), BOOK_PLIES)) {
        let opening = *wander(Position::new(CONNECT4), &picks).position();
        prop_assert_eq!(book_score(&opening), solve(&opening).score);
    }
}

#[test]
fn a_sample_of_the_deep_book_agrees_with_the_solver() {
    let mut found = 0;
    for seed in 0..400_u64 {
        let picks: Vec<_> =
            (0..DEEP_PLIES).map(|ply| (seed.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (5 * ply)) as usize % 31).collect();
        let position = *wander(Position::new(CONNECT4), &picks).position();
        if let Some(score) = book_score(&position) {
            assert_eq!(Some(score), solve(&position).score, "{position}");
            found += 1;
        }
    }
    assert!(found > 40, "the book has only {found} of the positions");
}

/// The scores are from BitBully.
#[test]
fn every_column_of_played_games_has_its_known_score() {
    let mut solver = Solver::new(&settings().book(true));
    for line in include_str!("../../../../tests/data/connect4-played.txt").lines().step_by(5) {
        let (moves, scores) = line.split_once(' ').unwrap();
        let start = position(CONNECT4, moves);
        let all = solver.solve_for(&start, Goal::Exact, true, &Limits::default()).unwrap();
        let found: Vec<_> = all.moves.iter().map(|(_, verdict)| verdict.unwrap().score(&start).unwrap()).collect();
        assert_eq!(found, scores.split(' ').filter_map(|score| score.parse().ok()).collect::<Vec<i32>>(), "{moves}");
    }
}

#[test]
fn only_a_whole_book_is_loaded() {
    for book in [&include_bytes!("../../src/solve/book.bin")[..], include_bytes!("../../src/solve/deep-book.bin")] {
        assert!(load_book(book.to_vec()).is_ok());
        for length in [0, 30, 40_000, book.len() - 1] {
            assert!(load_book(book[..length].to_vec()).is_err(), "{length}");
        }
    }
}
