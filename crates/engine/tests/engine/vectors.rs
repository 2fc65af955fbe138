//! Values that come from the course referee, or are published.

use inarow::{Limits, Outcome, Position, Record, Solver};
use inarow_engine::search::perft;

use crate::support::*;

#[test]
fn trinity_games_end_as_the_referee_says() {
    for [moves, last, winner] in rows(include_str!("../../../../tests/data/trinity-games.tsv")) {
        let game = record(TRINITY, moves);
        assert_eq!(game.position().to_string(), last);
        assert_eq!(game.outcome().map_or("none".into(), |outcome| outcome.to_string()), winner);
    }
}

#[test]
fn trinity_perft() {
    for [start, depth, leaves] in rows(include_str!("../../../../tests/data/trinity-perft.tsv")) {
        assert_eq!(perft(&position(TRINITY, start), depth.parse().unwrap()).to_string(), leaves, "{start}");
    }
    assert_eq!(perft(&Position::new(TRINITY), 8), 52_014_948);
}

#[test]
fn connect4_perft() {
    let counts = [0, 1, 2, 3, 4, 5, 6, 7, 8].map(|depth| perft(&Position::new(CONNECT4), depth));
    assert_eq!(counts, [1, 7, 49, 343, 2401, 16807, 117_649, 823_536, 5_673_234]);
}

#[test]
fn minimax_gives_the_referees_value_and_nodes() {
    for [start, depth, value, nodes] in rows(include_str!("../../../../tests/data/trinity-minimax.tsv")) {
        let game = record(TRINITY, start);
        let choice = choose(&format!("minimax:depth={depth},eval=centre"), &game);
        assert_eq!(choice.value.unwrap().score(game.position().side_to_move()).to_string(), value, "{start}");
        assert_eq!(choice.nodes.to_string(), nodes, "{start}");
    }
}

#[test]
fn trinity_endgames() {
    let mut solver = Solver::new(&settings());
    for [start, winner, keeping] in rows(include_str!("../../../../tests/data/trinity-endgames.tsv")) {
        for solve in [Solver::solve_weak, Solver::solve] {
            let solution = solve(&mut solver, &position(TRINITY, start), &Limits::default()).unwrap();
            assert_eq!(solution.verdict.unwrap().outcome.to_string(), winner, "{start}");
            assert!(keeping.split(' ').any(|kept| kept == solution.best.unwrap().to_string()), "{start}");
        }
    }
}

#[test]
fn trinity_wins_have_their_exact_length_and_a_fastest_move() {
    for [start, winner, plies, fastest] in rows(include_str!("../../../../tests/data/trinity-wins.tsv")) {
        let solution = solve(&position(TRINITY, start));
        assert_eq!(solution.verdict.unwrap().to_string(), format!("{winner} wins in {plies}"), "{start}");
        assert!(fastest == "-" || fastest.split(' ').any(|best| best == solution.best.unwrap().to_string()), "{start}");
    }
}

#[test]
fn alphabeta_finds_the_short_trinity_wins() {
    for [start, winner, plies, _] in rows(include_str!("../../../../tests/data/trinity-wins.tsv")) {
        if plies.parse::<u32>().unwrap() <= 6 {
            let value = choose("alphabeta:depth=6", &record(TRINITY, start)).value.unwrap();
            assert_eq!(value.to_string(), format!("{winner} wins in {plies}"), "{start}");
        }
    }
}

#[test]
fn connect4_scores() {
    let mut solver = Solver::new(&settings());
    for line in include_str!("../../../../tests/data/connect4-scores.txt").lines() {
        let (moves, score) = line.split_once(' ').unwrap();
        let solution = solver.solve(&position(CONNECT4, moves), &Limits::default()).unwrap();
        assert_eq!(solution.score.unwrap().to_string(), score, "{moves}");
    }
}

#[test]
fn small_boards_have_their_published_results() {
    for (name, result) in [
        ("free:3x3:3", "draw"),
        ("free:4x4:4", "draw"),
        ("free:4x3:3", "x wins in 7"),
        ("free:4x4:3", "x wins in 5"),
        ("drop:4x4:4", "draw"),
        ("drop:5x5:4", "draw"),
        ("drop:4x8:4", "draw"),
        ("drop:6x4:4", "o wins in 24"),
        ("drop:7x4:4", "draw"),
        ("drop:6x5:4", "draw"),
        ("drop:8x4:4", "o wins in 32"),
    ] {
        assert_eq!(solve(&Position::new(game(name))).verdict.unwrap().to_string(), result, "{name}");
    }
}

pub const CYCLIC: &str =
    "xxxoooxxo/xxooxxxxo/xoxx1oooo/ooxoxoxxx/oxxxxooxx/oxoxoxoxx/xxoxooxxo/xxoxxoxox/ooooxxooo x 0 2";

#[test]
fn the_third_repetition_draws() {
    let mut game = record(TRINITY, CYCLIC);
    let mut cycle = ["e3", "b3", "e7", "e1", "e2", "a3"].into_iter().cycle();
    while game.outcome().is_none() {
        game.play(game.position().parse_move(cycle.next().unwrap()).unwrap()).unwrap();
    }
    assert_eq!((game.moves().len(), game.outcome()), (27, Some(Outcome::Draw)));
    assert_eq!(Record::new(*game.position()).outcome(), None, "repetitions count from the game's own start");
}

#[test]
fn four_hundred_plies_draw() {
    let mut game = Record::new(Position::new(TRINITY));
    let mut pick = 1usize;
    while game.outcome().is_none() {
        pick = pick.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        let mut moves = game.position().legal_moves();
        let turn = (pick >> 33) % moves.len();
        moves.rotate_left(turn);
        // Bombs first, and never a five, so that the game goes on.
        moves.sort_by_key(|&legal| {
            let next = game.position().after(legal).unwrap();
            (next.outcome().is_some(), next.empty_cells() < game.position().empty_cells())
        });
        game.play(moves[0]).unwrap();
        if game.outcome().is_some() && game.moves().len() < 400 {
            game = game.up_to(game.moves().len().saturating_sub(1 + (pick >> 40) % 40));
        }
    }
    assert_eq!(game.ending(), Some(inarow_core::rules::Ending::Length));
    assert_eq!((game.moves().len(), game.outcome()), (400, Some(Outcome::Draw)));
}

#[test]
fn the_second_player_wins_trinity_in_sixteen_plies() {
    assert_eq!(solve(&Position::new(TRINITY)).verdict.unwrap().to_string(), "o wins in 16");
}

#[test]
fn larger_free_boards_have_their_published_results() {
    for (name, result) in [("free:5x5:4", "draw"), ("free:6x5:4", "x")] {
        let solution = Solver::new(&settings()).solve_weak(&Position::new(game(name)), &Limits::default()).unwrap();
        assert_eq!(solution.verdict.unwrap().outcome.to_string(), result, "{name}");
    }
}
