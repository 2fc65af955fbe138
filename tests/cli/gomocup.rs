use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use crate::{inarow, program};

/// The answers to some lines, without the engine's remarks.
fn answers(lines: &str) -> Vec<String> {
    let run = inarow(&["gomocup", "--player", "engine:nodes=3000"], &lines.replace("; ", "\r\n"));
    assert_eq!((run.status, run.err.as_str()), (0, ""));
    run.out.lines().filter(|line| !line.starts_with("MESSAGE")).map(String::from).collect()
}

#[test]
fn a_game_is_played_by_turns_and_taken_back() {
    let said = answers("START 15; BEGIN; TURN 0,0; TAKEBACK 0,0; TURN 0,0; restart; RECTSTART 20,12; ABOUT");
    assert_eq!([&said[0], &said[3], &said[5], &said[6]], ["OK"; 4]);
    assert!(said[1] != said[2] && said[4].contains(',') && said[7].starts_with("name=\"inarow\""), "{said:?}");
    assert_eq!(said.len(), 8);
}

/// The depth and the nodes of each move, when c-gomoku-cli sets this limit and no time control.
fn efforts(limit: &str) -> Vec<(u64, u64)> {
    let terms = format!("ABOUT; START 15; INFO rule 0; INFO timeout_match 0; INFO {limit}; INFO max_memory 367001600");
    let turn = "INFO time_left 2147483647";
    let lines = format!("{terms}; {turn}; BOARD; 7,7,2; 8,8,1; 9,5,2; DONE; {turn}; TURN 0,0");
    let out = inarow(&["gomocup"], &lines.replace("; ", "\n")).out;
    let effort = |message: &str| {
        let mut numbers = message.split([' ', ',']).filter_map(|word| word.parse().ok());
        numbers.next().zip(numbers.next()).unwrap()
    };
    out.lines().filter(|line| line.starts_with("MESSAGE")).map(effort).collect()
}

#[test]
fn a_host_with_no_time_control_limits_the_depth_or_the_nodes() {
    let by_depth = efforts("max_depth 2");
    assert!(matches!(by_depth[..], [(2, _), (1..=2, _)]), "{by_depth:?}");
    let by_nodes = efforts("max_node 5000");
    assert!(matches!(by_nodes[..], [(_, 2500..=5500), (_, ..=5500)]), "{by_nodes:?}");
}

#[test]
fn end_is_heard_during_a_search_and_nothing_follows_it() {
    let mut command = Command::new(program("inarow"));
    let mut brain = command.arg("gomocup").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = brain.stdin.take().unwrap();
    let mut output = BufReader::new(brain.stdout.take().unwrap()).lines().map(Result::unwrap);
    writeln!(input, "START 15\nINFO timeout_turn 60000\nBOARD\n7,7,2\n8,8,1\n9,5,2\nDONE").unwrap();
    assert_eq!(output.next().unwrap(), "OK");
    writeln!(input, "END\nABOUT").unwrap();
    assert_eq!(output.next(), None);
    assert!(brain.wait().unwrap().success());
}

#[test]
fn the_rule_decides_whether_six_in_a_row_wins() {
    // We can make six in the top row, or must block their four.
    let board = "BOARD; 0,0,1; 0,9,2; 1,0,1; 1,9,2; 2,0,1; 2,9,2; 4,0,1; 9,12,2; 5,0,1; 3,9,2; DONE";
    for (rule, best) in [(0, "3,0"), (1, "4,9"), (4, "4,9")] {
        assert_eq!(answers(&format!("START 15; INFO rule {rule}; INFO timeout_turn 5000; {board}")), ["OK", best]);
    }
}

#[test]
fn a_bad_line_is_named_and_changes_nothing() {
    for (lines, fault) in [
        ("BEGIN", "ERROR there is no board yet"),
        ("START 21", "ERROR"),
        ("START 15; TURN 15,0", "ERROR 15,0 is off the board"),
        ("START 15; TURN seven", "ERROR expected two whole numbers"),
        ("START 15; BOARD; 1,1,1; 1,1,2; DONE", "ERROR 1,1 is taken"),
        ("START 15; TAKEBACK 3,3", "ERROR there is no stone on 3,3"),
        ("START 15; INFO rule 8; BEGIN", "ERROR rule 8 is not played"),
        ("START 15; SWAP2BOARD; 7,7; DONE", "ERROR SWAP2BOARD has 0, 3 or 5 stones"),
        ("START 15; SWAP2BOARD; 7,7; 8,8; 7,7; DONE", "ERROR stone 3"),
        ("SWAP3BOARD", "UNKNOWN"),
    ] {
        let said = answers(&format!("{lines}; START 15"));
        assert!(said[said.len() - 2].starts_with(fault) && said[said.len() - 1] == "OK", "{said:?}");
    }
}

#[test]
#[cfg(unix)]
fn a_program_named_as_a_brain_needs_no_arguments() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["pbrain-inarow", "engine"] {
        let brain = folder.path().join(name);
        std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_inarow"), &brain).unwrap();
        assert_eq!(crate::run(brain.to_str().unwrap(), &[], "START 15\nEND\n").out, "OK\n");
    }
}

#[test]
fn swap2_puts_three_stones_and_takes_the_better_colour() {
    let answer = |stones: &str| answers(&format!("START 15; SWAP2BOARD; {stones}DONE")).pop().unwrap();
    assert_eq!(answer("").split(' ').count(), 3);
    assert_eq!(answer("7,7; 0,0; 8,7; 0,14; 8,8; "), "SWAP");
    let as_white = answer("0,0; 7,7; 0,14; 8,7; 14,0; ");
    assert!(as_white.contains(',') && !as_white.contains(' '), "{as_white}");
}

#[test]
fn yixin_board_is_answered_in_its_own_terms() {
    // Black has two threes that cross at 7,7, and is to move.
    let stones = "7,5,1; 0,0,2; 7,6,1; 0,2,2; 5,7,1; 0,4,2; 6,7,1; 0,6,2; done";
    let terms = "yxshowinfo; START 15 15; INFO rule 2; INFO max_node -1; INFO time_increment 0; INFO thread_num 1";
    let lines =
        format!("{terms}; INFO hash_size 1024; yxstop; yxboard; {stones}; yxshowforbid; INFO rule 0; yxshowforbid");
    assert_eq!(answers(&format!("{lines}; yxhashclear; yxblockreset")), ["OK", "FORBID 0707.", "FORBID ."]);
    let database = "yxquerydatabaseall; 7,7; done; yxdeletedatabaseall wl; done; yxsetbestmovedatabase; 7,7; done";
    assert_eq!(answers(&format!("START 15; {database}")), ["OK", "ERROR this engine keeps no database"]);
    // Before any of its commands, 2 is Gomocup's continuous game.
    assert!(answers("START 15; INFO rule 2; BEGIN")[1].starts_with("ERROR"));

    let four = "yxboard; 7,3,1; 7,2,2; 7,4,1; 0,2,2; 7,5,1; 0,4,2; 7,6,1; 0,6,2; done; INFO max_node 3000; yxnbest 3";
    assert_eq!(answers(&format!("START 15 15; {four}")), ["OK", "7,7"]);
    assert_ne!(answers(&format!("START 15 15; yxblock; 7,7; done; {four}"))[1], "7,7");
    let said = inarow(&["gomocup"], "START 15\nyxboard\n7,7,2\ndone\nINFO max_node 9000\nyxnbest 3\n").out;
    assert!(said.contains("MESSAGE REALTIME BEST ") && said.contains("MESSAGE (3) "), "{said}");
    assert!(!said.contains("\n\n"), "it takes a blank line for a move");
}

#[test]
fn yxstop_brings_the_move_at_once_and_the_game_goes_on() {
    let mut command = Command::new(program("inarow"));
    let mut brain = command.arg("gomocup").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = brain.stdin.take().unwrap();
    let mut output = BufReader::new(brain.stdout.take().unwrap()).lines().map(Result::unwrap);
    let terms = "yxshowinfo\nSTART 15 15\nINFO timeout_turn 100000000\nINFO timeout_match 100000000";
    writeln!(input, "{terms}\nboard\n7,7,2\n8,8,1\n9,5,2\ndone").unwrap();
    assert!(output.any(|line| line.starts_with("MESSAGE REALTIME BEST")));
    writeln!(input, "yxstop\nyxshowforbid").unwrap();
    let mut said = output.filter(|line| !line.starts_with("MESSAGE"));
    assert!(said.next().unwrap().contains(','));
    assert_eq!(said.next().unwrap(), "FORBID .");
    writeln!(input, "END").unwrap();
    assert!(brain.wait().unwrap().success());
}
