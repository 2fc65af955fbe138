use inarow::{Outcome, Side, Value};
use inarow_engine::eval::Evaluation;

use crate::support::*;

#[test]
fn windows_sees_a_broken_four_where_runs_does_not() {
    let score = |evaluation: Evaluation, row: &str| {
        evaluation.score(&position(game("free:9x5:5"), &format!("{row}/9/9/9/9 x")), Side::O)
    };
    let broken = "o1ooo4";
    let scattered = "ooo5o";
    assert_eq!(score(Evaluation::Runs, broken), score(Evaluation::Runs, scattered));
    assert!(score(Evaluation::Windows, broken) >= score(Evaluation::Windows, scattered) + 900);

    let threatened = record(game("free:9x5:5"), "o1ooo4/9/9/9/3xx4 x");
    assert_eq!(choose("minimax:depth=1,eval=windows", &threatened).best.to_string(), "b1");
    assert_ne!(choose("minimax:depth=1,eval=runs", &threatened).best.to_string(), "b1");
}

#[test]
fn windows_blocks_a_double_turn_threat_before_search_can_see_it() {
    // x can never touch the phase-1 cells c9 and f9 in the turn just before o fills both, so it must take one now,
    // eight plies ahead of the five and far beyond a search of depth 1.
    let threatened = record(TRINITY, "x8/9/9/9/9/9/9/9/1o1oo4 x 1 2");
    let o_wins_soon = |evaluation: &str| {
        let mut game = threatened.clone();
        while game.position().side_to_move() == Side::X {
            game.play(choose(&format!("minimax:depth=1,eval={evaluation}"), &game).best).unwrap();
        }
        let reply = choose("alphabeta:depth=6", &game).value.and_then(Value::verdict);
        reply.map(|verdict| verdict.outcome) == Some(Outcome::Win(Side::O))
    };
    assert!(!o_wins_soon("windows"));
    assert!(o_wins_soon("runs"));
}
