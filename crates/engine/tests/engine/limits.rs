//! The one rule for limits, for every built-in player in every family of game. No test here reads a real clock.

use std::time::Duration;

use inarow::{Analyzer, Choice, Limits, Outcome, Player, Position, Record, Settings, Solver, Stop, Value};
use inarow_engine::player::player_names;
use inarow_platform::Clock;

use crate::support::*;

const STEP: Duration = Duration::from_micros(100);
/// The most nodes between two readings of the clock.
const POLL: u64 = 256;
/// The readings that a search may take to wind up.
const WIND_UP: u32 = 20;

/// An undecided position of each family, on each width of bitboard.
const POSITIONS: [(&str, &str); 8] = [
    ("connect4", "444442222"),
    ("drop:8x7:4", "45"),
    ("drop:9x9:5", "5566"),
    ("trinity", "e8 d7 f8"),
    ("free:7x7:5", "d4"),
    ("gomoku-exact", "h8 i9 h9"),
    ("renju", "h8 i9 h9 a1"),
    ("free:20x20:8", "j10"),
];

/// Runs a check of each player in each position. The check makes moves by calling its last argument.
fn conform(check: impl Fn(&str, &str, &dyn Fn(Limits) -> Choice)) {
    for (name, moves) in POSITIONS {
        let start = record(game(name), moves);
        for player in player_names() {
            let case = format!("{player} in {name}");
            check(player, &case, &|limits| {
                let choice = Player::new(player, &settings()).unwrap().choose(&start, &limits).unwrap();
                assert!(start.position().legal_moves().contains(&choice.best), "{case}");
                assert_eq!(choice.line[0], choice.best, "{case}");
                choice
            });
        }
    }
}

/// A search that was cut short after some work must answer from that work.
fn assert_searched(player: &str, case: &str, choice: &Choice) {
    assert!(player == "random" || (choice.depth > 0 && choice.value.is_some()), "{case}: {choice:?}");
}

#[test]
fn a_move_time_a_ceiling_and_a_game_clock_all_hold() {
    const TIME: Duration = Duration::from_millis(8);
    let kinds: [fn(Limits) -> Limits; 3] = [
        |limits| limits.time(TIME),
        |limits| limits.ceiling(TIME),
        |limits| limits.within_clock(Duration::from_millis(20) + 2 * TIME, Duration::from_secs(1)),
    ];
    conform(|player, case, choose| {
        for limit in kinds {
            let clock = Ticking::by(STEP);
            let choice = choose(limit(Limits::default().depth(200).clock(clock.clone())));
            assert!(clock.now() <= TIME + STEP * WIND_UP, "{case} overruns");
            assert!(choice.nodes <= POLL * TIME.div_duration_f64(STEP) as u64, "{case} seldom looks at the clock");
            assert_searched(player, case, &choice);
        }
    });
}

#[test]
fn no_time_at_all_still_gives_a_move() {
    conform(|_, case, choose| assert_eq!(choose(frozen().time(Duration::ZERO)).nodes, 0, "{case}"));
}

#[test]
fn a_node_limit_holds_and_repeats() {
    conform(|player, case, choose| {
        let [choice, again] = [(); 2].map(|()| choose(frozen().nodes(5000)));
        assert!(choice.nodes <= 5000, "{case}");
        assert_eq!((choice.best, choice.nodes), (again.best, again.nodes), "{case}");
        assert_searched(player, case, &choice);
    });
}

#[test]
fn a_depth_alone_ends_every_search_but_the_exhaustive_one() {
    conform(|player, case, choose| {
        // The same count of playouts ends `mcts` in every game, and renju's take longer than all the rest of this test.
        if player != "exhaustive" && case != "mcts in renju" {
            let choice = choose(frozen().depth(2));
            assert!(choice.depth <= 2 || matches!(choice.value, Some(Value::Proven(_))), "{case}");
            assert_searched(player, case, &choice);
        }
    });
}

#[test]
fn a_stop_ends_a_search_at_once_with_the_best_move_so_far() {
    const READINGS: u32 = 80;
    conform(|player, case, choose| {
        let stop = Stop::new();
        let clock = Ticking::stopping_at(READINGS, &stop);
        let choice = choose(Limits::default().depth(200).time(Duration::MAX).stop(&stop).clock(clock.clone()));
        assert!(clock.now() <= Duration::from_nanos((READINGS + WIND_UP).into()), "{case}");
        assert!(choice.nodes <= POLL * u64::from(READINGS), "{case}");
        assert_searched(player, case, &choice);

        stop.request();
        assert_eq!(choose(frozen().stop(&stop)).nodes, 0, "{case}");
    });
}

#[test]
fn limits_hold_on_several_threads() {
    for (name, moves) in POSITIONS {
        let mut player = Player::new("engine:threads=3", &settings()).unwrap();
        for _ in 0..2 {
            let choice = player.choose(&record(game(name), moves), &frozen().nodes(30_000)).unwrap();
            assert!(choice.nodes <= 30_000 + 3 * POLL && choice.depth > 0, "{name}: {choice:?}");
        }
    }
}

#[test]
fn no_player_loses_a_long_game_on_time() {
    let names: Vec<_> = player_names().collect();
    // Each game tests both of its players.
    for pair in names.chunks(2) {
        let names = [pair[0], pair[pair.len() - 1]];
        let mut players = names.map(|name| Player::new(name, &settings()).unwrap());
        let mut played = Record::new(Position::new(game("free:19x19:19")));
        let mut clocks = [Duration::from_millis(205); 2];
        while played.outcome().is_none() {
            let side = played.position().side_to_move() as usize;
            let clock = Ticking::by(STEP / 2);
            let limits = Limits::default().within_clock(clocks[side], Duration::ZERO).clock(clock.clone());
            played.play(players[side].choose(&played, &limits).unwrap().best).unwrap();
            clocks[side] = clocks[side].checked_sub(clock.now()).unwrap_or_else(|| panic!("{}: {played}", names[side]));
        }
        assert!(played.moves().len() > 300 || names.contains(&"random"), "{names:?} had a short game");
    }
}

#[test]
fn a_ceiling_never_lengthens_a_search() {
    for player in ["engine", "engine:eval=windows", "hard"] {
        let clock = Ticking::by(Duration::from_millis(10));
        let limits = Limits::default().ceiling(Duration::from_secs(120)).clock(clock.clone());
        Player::new(player, &settings()).unwrap().choose(&record(CONNECT4, "4"), &limits).unwrap();
        assert!((1500..1700).contains(&clock.now().as_millis()), "{player}");
    }
}

#[test]
fn an_unsearched_move_still_wins_or_blocks() {
    for (moves, best) in [("h8 a1 i8 a2 j8 a3 g8 a4", ["f8", "k8"]), ("h8 g8 i8 a1 j8 a2 k8", ["l8"; 2])] {
        for player in ["easy", "hard", "perfect"] {
            let choice = choose(&format!("{player}:time=0s"), &record(game("gomoku"), moves));
            assert!(best.contains(&choice.best.to_string().as_str()), "{player} plays {} after {moves}", choice.best);
        }
    }
}

#[test]
#[cfg(feature = "book")]
fn with_only_a_depth_the_book_answers_and_connect_four_is_still_proved() {
    let limits = frozen().depth(1);
    let mut perfect = Player::new("perfect", &Settings::default()).unwrap();
    for (moves, verdict) in [("startpos", "x wins in 41"), ("444442222", "x wins in 32")] {
        let choice = perfect.choose(&record(CONNECT4, moves), &limits).unwrap();
        assert_eq!((choice.value.unwrap().to_string().as_str(), choice.fell_back), (verdict, false));
    }
    let analysis = Analyzer::new(&Settings::default()).analyze(&record(CONNECT4, "4444422"), &limits, |_| {}).unwrap();
    assert!(analysis.moves.iter().all(|(_, value)| value.verdict().is_some_and(|verdict| verdict.shortest)));
}

#[test]
fn a_review_with_only_a_depth_ends() {
    let review = Analyzer::new(&settings()).review(&record(game("gomoku"), "h8"), &frozen().depth(1), |_| {}).unwrap();
    assert!(review.values.iter().all(|value| matches!(value, Some(Value::Estimate(_)))));
}

#[test]
fn a_solver_keeps_its_time_however_much_memory_it_may_take() {
    for game in [CONNECT4, game("drop:9x9:5"), game("gomoku")] {
        let clock = Ticking::by(STEP);
        let time = Duration::from_millis(100);
        let limits = Limits::default().time(time).clock(clock.clone());
        // A table of this size could not even be mapped.
        let solution = Solver::new(&settings().hash_mib(1 << 20)).solve(&Position::new(game), &limits).unwrap();
        assert!(solution.verdict.is_none() && clock.now() <= time + STEP * WIND_UP, "{game}");
    }
}

#[test]
fn a_large_board_with_no_line_left_is_a_draw_at_once() {
    let game = game("free:19x19:19");
    let mut stones = vec![None; game.cells()];
    for row in 0..19 {
        stones[row * 19 + 2 * row % 19] = Some(inarow::Side::X);
        stones[row * 19 + (2 * row + 1) % 19] = Some(inarow::Side::O);
    }
    let start = Position::from_stones(game, &stones, inarow::Side::X, 0, 1).unwrap();
    let verdict = Solver::new(&settings()).solve(&start, &Limits::default().nodes(1000)).unwrap().verdict.unwrap();
    assert_eq!((verdict.outcome, verdict.plies), (Outcome::Draw, Some(323)));
}
