//! Faults that people meet in other engines.

use std::collections::HashSet;
use std::time::Duration;

use inarow::{Analyzer, Limits, Move, Outcome, Player, Position, Record, Side, Value};

use crate::support::*;

const LEVELS: [&str; 7] =
    ["easy", "medium", "hard:nodes=200k", "perfect:nodes=200k", "engine:depth=6", "ninja1", "alphabeta:depth=4"];

fn every_level_plays(game: &Record, allowed: &[&str]) {
    for level in LEVELS {
        for seed in 0..5 {
            let best =
                Player::new(level, &settings().seed(seed)).unwrap().choose(game, &Limits::default()).unwrap().best;
            assert!(allowed.contains(&best.to_string().as_str()), "{level} plays {best} after {game}");
        }
    }
}

#[test]
fn wins_rather_than_blocks() {
    every_level_plays(&record(CONNECT4, "121212"), &["1"]);
}

#[test]
fn blocks_a_threat() {
    every_level_plays(&record(CONNECT4, "12121"), &["1"]);
    every_level_plays(&record(game("tictactoe"), "a1 b2 a2"), &["a3"]);
}

#[test]
fn does_not_put_off_a_win() {
    every_level_plays(&record(CONNECT4, "445566"), &["3", "7"]);
}

#[test]
fn resists_when_lost() {
    every_level_plays(&record(CONNECT4, "4454515"), &["5"]);
}

#[test]
fn sees_both_placements_of_a_trinity_turn() {
    every_level_plays(&record(TRINITY, "x1xx5/9/9/9/9/9/9/1o7/oo7 x 1 2"), &["b1", "e1"]);
    // Only the bomb on e3 takes e1 out of the five that o would finish on b1.
    every_level_plays(&record(TRINITY, "o1ooo4/9/3x5/9/9/9/9/1x7/xx7 x 0 1"), &["e3"]);
}

#[test]
fn casual_levels_vary_and_repeat_under_a_seed() {
    for level in ["easy", "medium"] {
        let play = |seed| {
            let mut player = Player::new(level, &settings().seed(seed)).unwrap();
            let mut game = Record::new(Position::new(CONNECT4));
            while game.outcome().is_none() {
                let limits = Limits::default().clock(Ticking::by(Duration::ZERO));
                game.play(player.choose(&game, &limits).unwrap().best).unwrap();
            }
            game.to_string()
        };
        assert_eq!(play(3), play(3));
        assert!((0..10).map(play).collect::<HashSet<_>>().len() >= 8, "{level}");
    }
}

#[test]
fn a_win_with_the_last_disc_is_a_win() {
    let last_disc = record(CONNECT4, "421475264732143575773147133354526215616662");
    assert_eq!(last_disc.outcome(), Some(Outcome::Win(Side::O)));
    assert_eq!(solve(&last_disc.positions()[40]).score, Some(-1));
    assert_eq!(record(CONNECT4, "156773731413476534472373522264422156165561").outcome(), Some(Outcome::Draw));
}

#[test]
fn node_and_depth_limits_hold() {
    let start = record(TRINITY, "e8 d7 f8");
    assert_eq!(choose("engine:nodes=5000", &start).nodes, 5000);
    assert_eq!(choose("engine:depth=3", &start).depth, 3);
}

#[test]
fn nothing_to_play_returns_at_once() {
    let stuck = record(
        TRINITY,
        "oooxxoxoo/ooxoxoxxx/xooxoxxxx/oxo1oooxx/oo1xxoxoo/xooo1ooxo/oxxx1oo1x/xxxoxxoo1/xoooxxxox x 2 2",
    );
    for level in LEVELS {
        assert_eq!(choose(level, &stuck).best, Move::PASS);
        for (moves, message) in [("1212121", "x won"), ("156773731413476534472373522264422156165561", "draw")] {
            let result = Player::new(level, &settings()).unwrap().choose(&record(CONNECT4, moves), &Limits::default());
            assert_eq!(result.unwrap_err().to_string(), format!("the game is over: {message}"));
        }
    }
}

#[test]
fn analysis_proves_every_move_as_the_solver_does() {
    let game = record(CONNECT4, "3572726611663477333145");
    let analysis = Analyzer::new(&settings()).analyze(&game, &Limits::default(), |_| {}).unwrap();
    assert_eq!(analysis.moves.len(), game.position().legal_moves().len());
    for &(candidate, value) in &analysis.moves {
        let (Value::Proven(verdict), Some(after)) = (value, solve(&game.position().after(candidate).unwrap()).verdict)
        else {
            panic!()
        };
        assert_eq!((verdict.outcome, verdict.plies), (after.outcome, after.plies.map(|plies| plies + 1)));
    }
    let end = analysis.line.iter().fold(*game.position(), |position, &next| position.after(next).unwrap());
    assert_eq!(end.outcome(), analysis.moves[0].1.verdict().map(|verdict| verdict.outcome));
}
