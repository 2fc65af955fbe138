//! What a solve that is cut short still says, and the lines of proven wins.

use inarow::{Limits, Outcome, Side, Solver};
use inarow_engine::solve::Goal;

use crate::support::*;

#[test]
fn a_win_is_kept_when_its_exact_length_is_out_of_reach() {
    let start = position(game("renju"), RENJU_WIN);
    let mut solver = Solver::new(&settings());
    let solution = solver.solve(&start, &Limits::default().nodes(200_000)).unwrap();
    let verdict = solution.verdict.unwrap();
    assert_eq!((verdict.outcome, verdict.shortest), (Outcome::Win(Side::O), false));
    // The first proof takes 15.
    assert!(verdict.plies <= Some(13), "{verdict}");
    let line = solver.line(&start, &solution).unwrap();
    assert_eq!(line.first(), solution.best.as_ref());
    assert_wins_by(&start, &line, verdict);
}

/// Each position is solved under ever larger limits, up to the whole of its work.
#[test]
fn whenever_a_solve_ends_what_it_says_is_true() {
    let cases = [
        ("connect4", "435621754412"),
        ("connect4", "4356217544124"),
        ("connect4", "3572726611663477333145322"),
        ("trinity", "3o5/5x3/9/7oo/6o2/1o5ox/4x4/5x3/3x1xx2 x 1 1"),
        ("free:5x5:4", "c3 a1"),
        ("gomoku", "h8 a1 i8 a15 h9 o1"),
        ("gomoku", "h8 a1 i8 a15 h9 o1 i9"),
    ];
    let mut inexact = 0;
    for (name, moves) in cases {
        let start = position(game(name), moves);
        let whole = Solver::new(&settings()).solve(&start, &Limits::default().nodes(500_000)).unwrap();
        let truth = whole.verdict.filter(|verdict| verdict.shortest).unwrap_or_else(|| panic!("{moves} is too hard"));
        for eighths in [1, 2, 4, 7, 9] {
            let mut solver = Solver::new(&settings());
            let solution = solver.solve(&start, &Limits::default().nodes(whole.nodes * eighths / 8)).unwrap();
            assert_eq!(
                solution.bounds.as_ref().map(|bounds| bounds.contains(&whole.score.unwrap())),
                whole.score.map(|_| true)
            );
            let Some(verdict) = solution.verdict else { continue };
            assert_eq!(verdict.outcome, truth.outcome, "{moves}");
            assert!(
                if verdict.shortest { verdict.plies == truth.plies } else { verdict.plies >= truth.plies },
                "{moves}"
            );
            inexact += usize::from(!verdict.shortest);
            if verdict.outcome != Outcome::Draw {
                assert_wins_by(&start, &solver.line(&start, &solution).unwrap(), verdict);
            }
        }
    }
    assert!(inexact >= 8, "only {inexact} solves were cut short after their winner was known");
}

#[test]
fn a_later_solve_goes_on_from_what_was_proved() {
    let start = position(CONNECT4, "435621754412");
    let mut solver = Solver::new(&settings());
    let weak = solver.solve_weak(&start, &Limits::default()).unwrap();
    let later = solver.solve(&start, &Limits::default().nodes(1)).unwrap();
    assert_eq!(later.verdict.unwrap().outcome, weak.verdict.unwrap().outcome);
}

#[test]
fn the_length_of_one_win_does_not_keep_the_others_from_being_found() {
    let start = position(CONNECT4, "435621754412");
    let all = Solver::new(&settings()).solve_for(&start, Goal::Exact, true, &Limits::default().nodes(20_000)).unwrap();
    let weak = Solver::new(&settings()).solve_for(&start, Goal::Weak, true, &Limits::default().nodes(20_000)).unwrap();
    let proven = |moves: &[(_, Option<_>)]| moves.iter().filter(|(_, verdict)| verdict.is_some()).count();
    assert!(proven(&weak.moves) > 0);
    assert_eq!(proven(&all.moves), proven(&weak.moves));
}
