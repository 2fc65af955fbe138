//! A player's tools for five in a row, and opening rules in the terminal.

use serde_json::Value;

use crate::{inarow, json};

const MIDGAME: &str = "h8 i9 j8 g9";
/// White has an open three, and Black is to move.
const UNDER_THREAT: &str = "a1 h8 a3 i8 o15 j8";

fn analyze(position: &str, flags: &[&str]) -> Value {
    let run = inarow(&[&["analyze", "-g", "gomoku", position, "--nodes", "40000", "--json"], flags].concat(), "");
    assert_eq!((run.status, run.err.as_str()), (0, ""));
    json(&run.out)
}

fn listed(analysis: &Value, is_wanted: impl Fn(&Value) -> bool) -> Vec<&str> {
    let moves = analysis["moves"].as_array().unwrap().iter().filter(|entry| is_wanted(entry));
    moves.map(|entry| entry["move"].as_str().unwrap()).collect()
}

#[test]
fn lines_are_valued_exactly_and_every_move_is_listed() {
    let exact = |lines| listed(&analyze(MIDGAME, &["--lines", lines]), |entry| entry["bound"] == "exact").len();
    assert!(exact("2") < 9 && exact("9") >= 9);
    assert_eq!(analyze(MIDGAME, &["--player", "minimax:depth=1"]).get("chances"), None);
    let analysis = analyze(MIDGAME, &["--lines", "2"]);
    assert_eq!(listed(&analysis, |entry| (0.0..=1.0).contains(&entry["chances"].as_f64().unwrap())).len(), 221);
}

#[test]
fn only_the_chosen_moves_are_searched() {
    let analysis = analyze(MIDGAME, &["--moves", "A1, i8"]);
    assert_eq!((listed(&analysis, |_| true), &analysis["best"]), (vec!["i8", "a1"], &"i8".into()));
    let refused = inarow(&["analyze", "-g", "gomoku", MIDGAME, "--moves", "g7 h8"], "");
    assert!(refused.status != 0 && refused.err.contains("h8"), "{}", refused.err);
}

#[test]
fn the_threat_is_what_follows_a_pass() {
    assert_eq!(analyze(UNDER_THREAT, &[])["winner"], Value::Null);
    let threat = analyze(UNDER_THREAT, &["--threat"]);
    assert_eq!((&threat["winner"], &threat["plies"]), (&"o".into(), &3.into()));
}

#[test]
fn balance_leaves_a_game_more_level_than_the_best_move() {
    let best = analyze(MIDGAME, &[])["value"].as_i64().unwrap();
    for plies in [1, 2] {
        let level = &analyze(MIDGAME, &["--balance", &plies.to_string()])["balanced"][0];
        assert_eq!(level["moves"].as_array().unwrap().len(), plies);
        assert!(level["value"].as_i64().unwrap().abs() < best / 2, "{level} against {best}");
    }
    assert!(analyze("startpos", &["--balance", "2"])["balanced"][0]["value"].as_i64().unwrap().abs() < 60);
    let ended = inarow(&["analyze", "-g", "tictactoe", "a1 b1 c1 b2 b3 a2 c2 c3", "--balance", "2"], "");
    assert!(ended.err.contains("ends too soon"), "{}", ended.err);
}

#[test]
fn a_win_by_threats_is_none_by_fours() {
    let solve =
        |by| json(&inarow(&["solve", "-g", "gomoku", "h8 a1 i8 a3 j9 o1 j10 o3", "--by", by, "--json"], "").out);
    assert_eq!(solve("fours")["winner"], Value::Null);
    let win = solve("threats");
    assert_eq!((&win["winner"], win["line"].as_array().unwrap().len()), (&"x".into(), 5));
}

#[test]
fn two_people_are_told_each_step_and_a_wrong_one_is_named() {
    let typed = "a1; h8; h10; h9; h6; g7; swap; h10; g7; i7; g8; f1; g8; quit".replace("; ", "\n");
    let run = inarow(&["play", "human", "human", "--opening-rule", "rif", "--json"], &typed);
    for told in ["centre", "3×3", "a choice of colour is due", "i7 is the same move as g7", "keeps one of g7, g8"] {
        assert!(run.err.contains(told), "{told}");
    }
    let game = json(&run.out);
    assert_eq!(game["moves"], json(r#"["h8", "h9", "h6", "h10", "g8"]"#));
    assert_eq!(game["steps"], json(r#"["h8", "h9", "h6", "swap", "h10", "offer g7", "offer g8", "g8"]"#));
}

/// `weights-v2.bin` is an early network, so it finds other values than the engine's own.
#[test]
fn weights_are_loaded_from_a_file() {
    let moves = |flags: &[&str]| analyze(MIDGAME, flags)["moves"].clone();
    assert_eq!(moves(&["--weights", "crates/engine/src/eval/five/weights.bin"]), moves(&[]));
    assert_ne!(moves(&["--weights", "tests/data/weights-v2.bin"]), moves(&[]));
}

#[test]
fn bad_weights_are_refused_with_the_file_and_the_cause() {
    let whole = include_bytes!("../data/weights-v2.bin");
    let mut altered = whole.to_vec();
    altered[5000] ^= 1;
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.bin");
    for (contents, cause) in [
        (&altered[..], "damaged or cut short"),
        (&whole[..whole.len() - 1], "damaged or cut short"),
        (&whole[..17], "damaged or cut short"),
        (b"", "not a file of weights"),
        (b"inarow-five-net 1\n", "of version 1, but only version 2"),
        (&vec![0; 3 << 20], "at most 2 MiB"),
    ] {
        std::fs::write(&path, contents).unwrap();
        let run = inarow(&["gomocup", "--weights", path.to_str().unwrap()], "");
        assert!(run.status == 1 && run.err.contains("mine.bin") && run.err.contains(cause), "{}", run.err);
    }
}
