use std::process::{Command, Stdio};

use serde_json::json;

use crate::{inarow, json, program};

#[test]
fn solve_keeps_one_output_line_for_each_input_line() {
    let input = format!("\u{feff}4455 -7\r\n\r\n# note\n4444444\n4,4,5,5\n1212121\n7 2\n{}\n445566", "4".repeat(9000));
    let expected = "4455 18\n\n# note\nerror: line 4: move 7: column 4 is full\n4455 18\n1212121\tover: x won\n\
        error: line 7: '7 2' could be two moves, or a move and its score: write 72 for two moves, or pass --pons\n\
        error: line 8: the line is longer than 8192 bytes\n445566 18\n";
    for threads in ["1", "3"] {
        let run = inarow(&["solve", "--threads", threads], &input);
        assert_eq!((run.out.as_str(), run.status), (expected, 1));
    }
}

#[test]
fn solve_words_each_kind_of_result() {
    for (arguments, line) in [
        (&["44553", "--weak"][..], "44553 loss"),
        (&["44", "--no-book", "--nodes", "100"], "44\tunknown"),
        (&["-g", "tictactoe", "startpos"], "startpos\tdraw"),
        (&["-g", "tictactoe", "a1 a2 b1 b2"], "a1 a2 b1 b2\tx wins in 1, best c1"),
        (&["-g", "trinity", "--weak", "startpos"], "startpos\to wins"),
    ] {
        let run = inarow(&[&["solve"], arguments].concat(), "");
        assert_eq!((run.out.trim_end(), run.status), (line, 0));
    }
    assert_eq!(inarow(&["solve", "--pons", "--no-book", "--nodes", "9"], "7 2\n").out, "7\tunknown\n");
}

#[test]
fn solve_all_gives_every_move() {
    let input = "466721\n444444 -1 0 1 - 1 0 -1\n466721,3,4,6,5,5,4,2\n4 4 5 5 1 2 1 2\n1212121\n48\n";
    let run = inarow(&["solve", "--all", "--fresh"], input);
    let lines: Vec<_> = run.out.lines().collect();
    assert_eq!([lines[0], lines[2]], ["466721 3 4 6 5 5 4 2"; 2]);
    assert!(lines[1].starts_with("444444 ") && lines[1].split(' ').nth(4) == Some("-"), "{}", lines[1]);
    assert!(lines[3].starts_with("44551212 ") && lines[5].starts_with("error: line 6"), "{}", run.out);
    assert_eq!(lines[4], "1212121\tover: x won");
    for (arguments, line) in [
        (&["startpos"][..], "startpos -2 -1 0 1 0 -1 -2"),
        (&["startpos", "--weak"], "startpos loss loss draw win draw loss loss"),
        (&["121212", "--no-book", "--depth", "1"], "121212 18 unknown unknown unknown unknown unknown unknown"),
        (&["-g", "tictactoe", "xox/oox/3 x"], "xox/oox/3 x\ta3: o wins in 2\tb3: draw\tc3: x wins in 1"),
    ] {
        assert_eq!(inarow(&[&["solve", "--all"], arguments].concat(), "").out.trim_end(), line);
    }
}

#[test]
fn solve_all_has_the_json_of_solve_and_the_moves_of_analyze() {
    let [all, one, analysis] = [&["solve", "--all"][..], &["solve"], &["analyze"]]
        .map(|command| json(&inarow(&[command, &["466721", "--json"]].concat(), "").out));
    for key in ["position", "winner", "plies", "shortest", "score", "best"] {
        assert_eq!(all[key], one[key], "{key}");
    }
    let moves = |answer: &serde_json::Value| answer["moves"].as_array().unwrap().clone();
    assert!(moves(&all).len() == 7 && moves(&all).iter().all(|each| moves(&analysis).contains(each)));
    assert_eq!((&all["moves"][0]["move"], one.get("moves")), (&all["best"], None));
    assert_eq!(analysis["depth"], 1, "a proof that comes at once leaves nothing to estimate");
}

#[test]
fn solve_speaks_json() {
    let run = inarow(&["solve", "--json"], "# skipped\n121212\n48\n");
    let lines: Vec<_> = run.out.lines().map(json).collect();
    for (key, value) in
        json!({"position": "121212", "winner": "x", "plies": 1, "shortest": true, "best": "1", "score": 18})
            .as_object()
            .unwrap()
    {
        assert_eq!(&lines[0][key], value);
    }
    assert_eq!(lines[1..], [json!({"line": 3, "error": "move 2: there is no column 8: the last is 7"})]);
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output =
        Command::new(program("inarow")).args(["perft", "3"]).stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0));
}

#[test]
fn bad_usage_is_2_and_bad_input_is_1() {
    for (arguments, status, cause) in [
        (&["solve", "--time", "5"][..], 2, "a number and its unit"),
        (&["solve", "4", "4"], 2, "put quotes around a position"),
        (&["solve", "--game", "chess"], 2, "unknown game 'chess'"),
        (&["analyze", "--depth", "0"], 2, "--depth"),
        (&["analyze", "408"], 1, "move 2: there is no column 0: columns count from 1"),
        (&["analyze", "missing.txt"], 1, "missing.txt: "),
        (&["play", "human", "wizard"], 1, "unknown player 'wizard'"),
        (&["verify", "Cargo.toml"], 1, "Cargo.toml: line 1: expected 'inarow-proof'"),
    ] {
        let run = inarow(arguments, "");
        assert_eq!((run.status, run.out.as_str()), (status, ""), "{arguments:?}");
        assert!(run.err.contains(cause), "{}", run.err);
    }
}

#[test]
fn play_asks_again_hints_and_undoes() {
    let run = inarow(&["play", "human", "hard", "--from", "121212", "--nodes", "20k"], "9\nx\n7\n");
    for text in ["there is no column 9: the last is 7. Try again.", "Yellow (o) wins.", "Game: 12121272"] {
        assert!(run.out.contains(text), "{text} in {}", run.out);
    }
    let run = inarow(&["play", "human", "hard", "--from", "4455", "--nodes", "20k"], "1\nundo\nhint\nquit\n");
    assert!(run.out.contains("With best play: Red wins in 2 moves."), "{}", run.out);
    assert!(run.out.ends_with("--from \"4455\"\n"), "{}", run.out);
    assert!(!run.out.contains('\u{1b}'), "a pipe gets no colour");
}

#[test]
fn play_marks_trinitys_legal_and_special_cells() {
    assert!(inarow(&["play", "--game", "trinity"], "").out.contains(" 5  x [.] B  S  S  S  B [.] o "));
}

#[test]
fn analyze_words_proofs_and_estimates_apart() {
    let run = inarow(&["analyze", "4455", "--depth", "4", "--no-book"], "");
    assert!(run.out.contains("Red wins in 2 moves") && run.out.contains("about "), "{}", run.out);
    let found = json(&inarow(&["analyze", "-g", "trinity", "-p", "minimax:depth=3,eval=centre", "--json"], "").out);
    assert_eq!((&found["value"], &found["nodes"], &found["winner"]), (&json!(-17), &json!(467), &json!(null)));
}

#[test]
fn a_board_file_is_a_position() {
    let path = "tests/data/board.txt";
    assert_eq!(inarow(&["solve", path], "").out, "xx1/oo1/3 o\to wins in 1, best c2\n");
    assert!(
        inarow(&["perft", "1", path, "--game", "trinity"], "")
            .err
            .contains("the board is one of tictactoe, not trinity")
    );
}

#[test]
fn a_written_proof_passes_verify() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof.txt");
    let path = path.to_str().unwrap();
    assert_eq!(inarow(&["solve", "4455", "--proof", path], "").status, 0);
    let found = json(&inarow(&["verify", path, "--json"], "").out);
    assert_eq!((&found["winner"], &found["plies"]), (&json!("x"), &json!(3)));
}

#[test]
fn review_puts_mistakes_into_words() {
    let mistakes = &json(&inarow(&["review", "4141424", "--json"], "").out)["mistakes"];
    let missed = r#"[{"ply": 6, "side": "o", "move": "2", "best": "4", "kind": "missed-block", "proven": true}]"#;
    assert_eq!(*mistakes, json(missed));
    let run = inarow(&["review", "-g", "tictactoe", "a1 b1 c1 b2 c3 b3"], "");
    assert!(run.out.contains("Move 5, c3: X missed a block. Now O can complete a line. Better was b3."), "{}", run.out);
    assert!(run.out.contains("inarow play human perfect --game tictactoe --from \"a1 b1 c1 b2\""), "{}", run.out);
}

#[test]
fn review_names_the_weakest_defence_of_a_lost_game() {
    let run = inarow(&["review", "-g", "tictactoe", "xo1/1x1/3 o moves c3"], "");
    assert!(!run.out.contains("weakest defence"), "{}", run.out);
    let run = inarow(&["review", "-g", "tictactoe", "xo1/1x1/3 o moves a2 c3"], "");
    let told = "Move 1, a2, was O's weakest defence: c3 holds out for 3 more plies, and a2 for at most 1.";
    assert!(run.out.contains(told), "{}", run.out);
}

#[test]
fn a_renju_draw_beside_empty_points_is_not_a_full_board() {
    let run = inarow(&["review", "-g", "free:6x2:5:renju", "xxx1xx/ooxoo1 o moves f2"], "");
    assert!(run.out.contains("Draw: Black has no allowed point."), "{}{}", run.out, run.err);
}

#[test]
fn a_stranger_is_told_how_to_name_a_program() {
    let run = inarow(&["match", "python3 mine.py", "random"], "");
    assert!(run.err.contains("unknown player") && run.err.contains("ugi:COMMAND"), "{}", run.err);
}

#[test]
fn equal_entries_of_a_gauntlet_get_equal_marks() {
    let players = ["random", "A=easy", "B=easy", "C=easy"];
    let flags = ["--gauntlet=1", "-g", "tictactoe", "--from", "startpos", "--rounds", "30", "--seed", "3", "--json"];
    let summary = json(&inarow(&[&["match"], &players[..], &flags].concat(), "").out);
    let marks =
        [1, 2, 3].map(|entry| ["wins", "draws", "losses"].map(|key| summary["players"][entry][key].as_u64().unwrap()));
    assert!(marks == [marks[0]; 3] && marks[0][0] < 60, "{marks:?}");
}

#[test]
fn the_searches_are_as_they_were_on_every_instruction_set() {
    // A change to any search changes this. Update it in the same commit, with the match or the timing that justifies it.
    const SIGNATURE: u32 = 2_294_618_260;
    for baseline in [false, true] {
        let mut command = Command::new(program("inarow"));
        command.args(["bench", "--json"]).envs(baseline.then_some(("INAROW_BASELINE_CPU", "1")));
        let bench = json(std::str::from_utf8(&command.output().unwrap().stdout).unwrap());
        assert_eq!(bench["signature"], SIGNATURE, "{bench}");
    }
}

#[test]
fn completions_know_the_commands() {
    assert!(inarow(&["completions", "bash"], "").out.contains("--no-book"));
}
