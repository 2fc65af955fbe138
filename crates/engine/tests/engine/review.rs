use inarow::{Analyzer, Limits, Outcome, Side};

use crate::support::*;

#[test]
fn a_review_finds_each_move_that_changed_the_result() {
    // b1 loses to the corner opening, c1 lets the win go, and c3 fails to block.
    let played = record(game("tictactoe"), "a1 b1 c1 b2 c3 b3");
    let found = Analyzer::new(&settings()).review(&played, &Limits::default(), |_| {}).unwrap();
    let points: Vec<_> =
        found.turning_points.iter().map(|point| (point.ply + 1, point.before.outcome, point.after.outcome)).collect();
    let x = Outcome::Win(Side::X);
    let o = Outcome::Win(Side::O);
    assert_eq!(points, [(2, Outcome::Draw, x), (3, x, Outcome::Draw), (5, Outcome::Draw, o)]);
    for point in &found.turning_points {
        let before = played.positions()[point.ply];
        assert_eq!(solve(&before.after(point.better).unwrap()).verdict.unwrap().outcome, point.before.outcome);
        let end = point
            .refutation
            .iter()
            .fold(played.positions()[point.ply + 1], |position, &next| position.after(next).unwrap());
        assert_eq!(end.outcome(), Some(point.after.outcome));
    }
}

#[test]
fn a_review_claims_nothing_that_it_could_not_prove() {
    let found = Analyzer::new(&settings())
        .review(&record(game("gomoku"), "h8 a1 i9"), &Limits::default().nodes(500), |_| {})
        .unwrap();
    assert!(found.turning_points.is_empty());
    assert!(found.values.iter().all(|value| value.is_none_or(|value| value.verdict().is_none())));
}
