//! The forms on the command line.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use inarow::Record;

use crate::{AFTER_4453, sample};

/// Standard output, then standard error.
fn inarow(folder: impl AsRef<Path>, arguments: &[&str], input: &str) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_inarow"));
    command.current_dir(folder).args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    // A command that reads no input may have ended already.
    child.stdin.take().unwrap().write_all(input.as_bytes()).ok();
    let output = child.wait_with_output().unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

const GAMES: &str = "tests/data/games";

#[test]
fn every_command_that_takes_a_position_takes_a_file_and_a_number() {
    for command in ["solve --nodes 1", "analyze --depth 1", "review --nodes 1", "perft 1"] {
        let arguments = format!("{command} database.rif --number 2 --json");
        let printed = inarow(GAMES, &arguments.split(' ').collect::<Vec<_>>(), "");
        assert!(printed.contains(r#""position":"a1 o15 pass b2""#), "{printed}");
    }
    assert!(
        inarow(GAMES, &["play", "human", "human", "--from", "replay.json"], "quit\n")
            .contains(r#"--game drop:5x4:3 --from "331""#)
    );
    assert!(inarow(GAMES, &["solve", "uci.data"], "").ends_with("several games (--number N picks one)\n"));
    assert!(inarow(GAMES, &["solve", "no such.sgf"], "").starts_with("error: no such.sgf: "));
}

#[test]
fn valid_notation_wins_over_a_file_of_that_name() {
    let folder = tempfile::tempdir().unwrap();
    for (name, solved) in [("ddee", "4455 18\n"), ("mine", "121212 18\n"), ("4#2", "121212 18\n")] {
        std::fs::write(folder.path().join(name), "121212").unwrap();
        assert_eq!(inarow(&folder, &["solve", name], ""), solved);
    }
}

#[test]
fn a_stream_takes_every_form_that_fits_on_a_line_but_no_path() {
    let row = sample("data/games/uci.data").lines().next().unwrap().to_owned();
    let printed = inarow(GAMES, &["solve"], &format!("1. 4 2. 4 3. 5 4. 5\n{row}\npicture.txt\n"));
    let lines: Vec<&str> = printed.lines().collect();
    assert!(lines[0] == "4455 18" && lines[1].starts_with(AFTER_4453) && lines[2].starts_with("error: "), "{printed}");
}

#[test]
fn what_we_print_reads_back() {
    for (game, moves) in [
        ("connect4", "4453"),
        ("connect4", "1212121"),
        ("drop:9x9:4", "19"),
        ("trinity", "f1 g1"),
        ("gomoku", "h8 o15 a10"),
        ("tictactoe", "b2"),
    ] {
        let printed = inarow(".", &["play", "human", "human", "--game", game, "--from", moves], "quit\n");
        let played = Record::parse(game.parse().unwrap(), moves).unwrap();
        let named = (game == "drop:9x9:4").then(|| played.game());
        assert_eq!(Record::read(&printed, named).unwrap().position(), played.position(), "{printed}");
    }
    let analysis = inarow(".", &["analyze", "4453", "--depth", "2"], "");
    assert_eq!(Record::read(&analysis, None).unwrap().to_string(), AFTER_4453);
}

#[test]
fn a_match_takes_gomocup_openings() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("match.jsonl");
    let flags = "match random random --game gomoku --games 6 --openings offsets.txt --out";
    inarow(GAMES, &flags.split(' ').chain(out.to_str()).collect::<Vec<_>>(), "");
    for (number, opening) in [("1", "f7 h11 i9 "), ("4", "h8 "), ("6", "h8 i9 ")] {
        assert!(inarow(&folder, &["solve", "match.jsonl", "--number", number], "").starts_with(opening));
    }
}

#[test]
fn columns_from_0_are_asked_for_wherever_a_position_is_read() {
    for command in ["solve --nodes 1", "analyze --depth 1", "review --nodes 1", "perft 1"] {
        let printed = |flags: &str| inarow(".", &format!("{command} 3302 {flags}").split(' ').collect::<Vec<_>>(), "");
        assert!(printed("--json --columns-from 0").contains(r#""position":"4413""#), "{command}");
        assert!(printed("--json").contains("if these count from 0, pass --columns-from 0"), "{command}");
    }
    let stream = inarow(".", &["solve", "--columns-from", "0"], "3344\n0 1 0 1 0 1\n010101 18\n37\n");
    let fault = "error: line 4: there is no column 7: counted from 0, the last is 6";
    assert_eq!(stream, format!("4455 18\n121212 18\n121212 18\n{fault}\n"));
}

#[test]
fn a_stream_stops_at_the_first_sign_of_columns_from_0() {
    for sign in ["010101", "010101 18", "0 1 0", "3 0 3 4 6 2 1 1"] {
        let input = format!("4455 0\n{sign}\n3344\n");
        for threads in ["1", "3"] {
            let printed = inarow(".", &["solve", "--threads", threads], &input);
            let expected = "4455 18\nerror: line 2: its columns count from 0: pass --columns-from 0\nerror: stopped";
            assert!(printed.starts_with(expected), "{printed}");
        }
    }
    assert!(inarow(".", &["solve", "--columns-from", "1"], "010101\n4455\n").ends_with("\n4455 18\n"));
}

#[test]
fn a_file_on_standard_input_is_judged_before_any_line_is_answered() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("positions");
    for (lines, expected) in [
        ("3344\n010101\n", "error: line 2: its columns count from 0: pass --columns-from 0\n"),
        ("4455 0\n# 010101\n", "4455 18\n# 010101\n"),
    ] {
        std::fs::write(&path, lines).unwrap();
        let file = std::fs::File::open(&path).unwrap();
        let output = Command::new(env!("CARGO_BIN_EXE_inarow")).arg("solve").stdin(file).output().unwrap();
        assert_eq!(String::from_utf8(output.stdout).unwrap(), expected);
    }
}

#[test]
fn export_writes_every_game_and_never_over_a_file() {
    assert_eq!(inarow(GAMES, &["export", "database.rif", "--format", "moves"], ""), "h8 h9 i10\na1 o15 pass b2\n");
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("in.rif"), sample("data/games/database.rif")).unwrap();
    let export = |out: &str| inarow(&folder, &["export", "in.rif", "--out", out], "");
    assert_eq!(export("out.sgf"), "");
    assert!(export("out.sgf").contains("--force") && export("out.doc").contains("give --format"));
    let second = inarow(&folder, &["export", "out.sgf", "--number", "2"], "");
    assert!(["PB[Second]", "EV[Cup]", "RE[B+]", ";B[ao]"].iter().all(|part| second.contains(part)), "{second}");
}

#[test]
fn export_draws_the_last_position() {
    let emoji = inarow(".", &["export", "4453", "--format", "emoji"], "");
    assert_eq!(Record::read(&emoji, None).unwrap().to_string(), AFTER_4453);
    let svg = inarow(".", &["export", "(;GM[4];B[hh]LB[aa:<b>])", "--format", "svg"], "");
    assert!(svg.contains(">&lt;b&gt;</text>") && svg.contains(">1</text>"), "{svg}");

    let folder = tempfile::tempdir().unwrap();
    inarow(&folder, &["export", "17", "--out", "a.png"], "");
    let file = std::fs::read(folder.path().join("a.png")).unwrap();
    let mut reader = png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut pixels).unwrap().width as usize;
    let in_bottom_row = |column: usize| &pixels[4 * (405 * width + 72 + 64 * column)..][..3];
    let [red, empty, yellow] = [[0xe8, 0x39, 0x2f], [0xf7, 0xf4, 0xed], [0xff, 0xcb, 0x2e]];
    assert_eq!([0, 3, 6].map(in_bottom_row), [red, empty, yellow]);
}

#[test]
fn a_review_is_written_into_its_record_once() {
    let folder = tempfile::tempdir().unwrap();
    let review = |from: &str, out: &str| {
        inarow(&folder, &["review", from, "--nodes", "20k", "--out", out], "");
        std::fs::read_to_string(folder.path().join(out)).unwrap()
    };
    let sgf = review("4455667", "first.sgf");
    assert!(sgf.contains("BM[1]") && sgf.contains("Yellow") && sgf.contains("\n(;W["), "{sgf}");
    assert_eq!(Record::read(&sgf, None).unwrap().to_string(), "4455667");
    assert_eq!(review("first.sgf", "second.sgf"), sgf);

    let with_foul = "(;GM[4]RU[Renju]EV[Cup];B[hh];W[aa];B[ih];W[];B[jf];W[ae];B[jg];W[ag];B[jh]C[Unclaimed];W[ai])";
    let sgf = review(with_foul, "third.sgf");
    assert!(sgf.contains("EV[Cup]") && sgf.contains("C[Unclaimed"), "{sgf}");
    assert_eq!(Record::read(&sgf, None), Record::read(with_foul, None));
}

#[test]
fn explore_reads_folders_and_says_what_it_left_out() {
    let folder = tempfile::tempdir().unwrap();
    let games =
        [("a.sgf", "(;RU[Renju]RE[B+R];B[hh];W[hi];B[ii];W[aa])"), ("b.sgf", "(;RU[Renju]RE[0];B[hh];W[gh];B[gg])")];
    for (name, text) in games.into_iter().chain([("notes.txt", "no game"), ("c4.txt", "44"), ("photo.jpg", "")]) {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let printed = inarow(&folder, &["explore", "h8 h9 i9", "--games", ".", "--json"], "");
    let (json, notes) = printed.split_once('\n').unwrap();
    let found: serde_json::Value = serde_json::from_str(json).unwrap();
    assert_eq!((&found["games"], &found["opening_name"]), (&2.into(), &"D4 Kagetsu".into()));
    let row = ["move", "games", "x_wins", "draws", "o_wins"].map(|key| found["moves"][0][key].to_string());
    assert_eq!(row, ["\"a1\"", "1", "1", "0", "0"]);
    assert!(notes.contains("notes.txt") && notes.contains("1 of connect4") && !notes.contains("photo"), "{notes}");
    assert!(inarow(&folder, &["explore", "--games", "notes.txt"], "").starts_with("error: notes.txt"));
}

#[test]
fn the_terminal_draws_a_record_as_its_source_does() {
    let printed = inarow(GAMES, &["analyze", "database.rif", "--depth", "1"], "");
    assert!(printed.lines().nth(1).unwrap().trim_start().starts_with("15"), "{printed}");
    assert!(printed.contains("The record says that the game was drawn."), "{printed}");
}
