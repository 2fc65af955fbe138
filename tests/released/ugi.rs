//! The engine's side of UGI.

use crate::{Dialogue, INAROW, assert_contains, run};

#[test]
fn the_handshake_lists_the_options() {
    let mut engine = Dialogue::with(INAROW, "ugi --game trinity --player easy --hash 8 --threads 1 --seed 1");
    engine.say("ugi");
    let greeting = engine.until("ugiok").join("\n").to_lowercase();
    for option in ["game", "player", "hash", "threads", "seed"] {
        assert_contains(&greeting, &format!("option name {option} type "));
    }
    engine.say("setoption name HASH value 4\nsetoption name threads value 2\nsetoption name seed value 7");
    engine.say("uginewgame\nposition startpos moves f1 g1\nisready");
    assert_eq!(engine.until("readyok"), ["readyok"]);
    engine.say("quit");
    assert!(engine.child.wait().unwrap().success());
}

#[test]
fn every_kind_of_limit_gives_a_move() {
    let mut engine = Dialogue::with(INAROW, "ugi");
    for limit in ["movetime 9000", "depth 3", "nodes 5000", "p1time 90000 p2time 90000 p1inc 10 p2inc 10"] {
        engine.say(&format!("position fen 7/7/7/xo5/xo5/xo5 x\ngo {limit}"));
        let lines = engine.until("bestmove").join("\n");
        assert_contains(&lines, "score mate 1");
        assert!(lines.ends_with("bestmove 1"), "{lines}");
    }
}

#[test]
fn a_search_listens_for_isready_and_stop() {
    let mut engine = Dialogue::with(INAROW, "ugi --game gomoku --hash 8");
    engine.ask("position startpos moves h8\ngo infinite\nisready", "readyok");
    assert_ne!(engine.ask("stop", "bestmove "), "bestmove none");
}

#[test]
fn queries_follow_the_game() {
    let mut engine = Dialogue::with(INAROW, "ugi");
    for (game, position, responses) in [
        ("connect4", "startpos", ["true", "false", "none"]),
        ("trinity", "fen 4x4/9/9/9/x7o/9/9/9/4o4 x 2 1 moves f1 g1", ["false", "false", "none"]),
        ("connect4", "startpos moves 1 2 1 2 1 2 1", ["false", "true", "p1win"]),
        ("connect4", "startpos moves 1 2 1 2 1 2 3 2", ["true", "true", "p2win"]),
        ("tictactoe", "fen xox/xoo/oxx o", ["false", "true", "draw"]),
    ] {
        engine.say(&format!("setoption name game value {game}\nposition {position}"));
        for (query, response) in ["p1turn", "gameover", "result"].into_iter().zip(responses) {
            assert_eq!(engine.ask(&format!("query {query}"), "response"), format!("response {response}"));
        }
    }
    assert_eq!(engine.ask("go depth 1", "bestmove"), "bestmove none");
}

#[test]
fn a_bad_command_is_reported_and_changes_nothing() {
    let mut engine = Dialogue::with(INAROW, "ugi");
    engine.say("setoption name player value minimax\nposition startpos moves 1 2 1 2 1 2");
    for bad in ["fly", "position fen 9/9 x", "setoption name game value chess", &"4".repeat(9000)] {
        assert!(engine.ask(bad, "info").starts_with("info string error: "));
    }
    assert_eq!(engine.ask("go depth 1", "bestmove"), "bestmove 1");
}

#[test]
fn a_piped_search_ends_before_the_program_does() {
    let out = run(INAROW, "ugi --game trinity --player alphabeta", "go depth 6\n").succeeded().out;
    assert_contains(&out, "nodes 7575");
    assert_contains(&out, "bestmove ");
}
