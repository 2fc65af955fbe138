//! Hints, against the books and an outside solver's scores.

#[cfg(feature = "book")]
use std::collections::HashSet;

use inarow::{Analyzer, Limits};
#[cfg(feature = "book")]
use inarow::{Position, Record, Settings};
#[cfg(feature = "book")]
use inarow_engine::solve::book::book_score;

use crate::support::*;

#[test]
#[cfg(feature = "book")]
fn in_every_opening_of_up_to_six_discs_the_hint_keeps_the_score() {
    let mut analyzer = Analyzer::new(&Settings::default());
    let mut level = HashSet::from([Position::new(CONNECT4)]);
    let mut checked = 0;
    for _ in 0..=6 {
        for position in &level {
            let hint = analyzer.hint(&Record::new(*position), &frozen()).unwrap();
            let next = position.after(hint.best).unwrap();
            let keeps_score = next.outcome().is_some() || book_score(&next).map(|reply| -reply) == book_score(position);
            assert!(hint.is_proven() && keeps_score, "{position}: {hint:?}");
            checked += 1;
        }
        level = level.iter().flat_map(children).collect();
    }
    assert_eq!(checked, 1 + 7 + 49 + 238 + 1120 + 4263 + 16_422);
}

/// The scores are from BitBully.
#[test]
#[cfg(feature = "book")]
fn in_played_games_the_hint_has_the_best_score() {
    let mut analyzer = Analyzer::new(&Settings::default());
    for line in include_str!("../../../../tests/data/connect4-played.txt").lines() {
        let (moves, scores) = line.split_once(' ').unwrap();
        let scores: Vec<Option<i32>> = scores.split(' ').map(|score| score.parse().ok()).collect();
        let hint = analyzer.hint(&record(CONNECT4, moves), &frozen()).unwrap();
        assert!(hint.is_proven(), "{moves}");
        assert_eq!(scores[hint.best.column().unwrap()], *scores.iter().max().unwrap(), "{moves}");
    }
}

#[test]
fn a_hint_that_is_a_guess_says_so_and_needs_no_limit() {
    let clock = Ticking::by(std::time::Duration::from_millis(10));
    let limits = Limits::default().clock(clock);
    let hint = Analyzer::new(&settings()).hint(&record(game("gomoku"), "h8 i9"), &limits).unwrap();
    assert!(!hint.is_proven() && hint.elapsed.as_millis() < 1200, "{hint:?}");
}
