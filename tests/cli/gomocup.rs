use crate::inarow;

/// The answers to some lines, without the engine's remarks.
fn answers(lines: &str) -> Vec<String> {
    let run = inarow(&["gomocup", "--player", "engine:nodes=3000"], &lines.replace("; ", "\r\n"));
    assert_eq!((run.status, run.err.as_str()), (0, ""));
    run.out.lines().filter(|line| !line.starts_with("MESSAGE")).map(String::from).collect()
}

#[test]
fn a_game_is_played_by_turns_and_taken_back() {
    let said =
        answers("START 15; BEGIN; TURN 0,0; TAKEBACK 0,0; TURN 0,0; restart; RECTSTART 20,12; ABOUT; END; ABOUT");
    assert_eq!([&said[0], &said[3], &said[5], &said[6]], ["OK"; 4]);
    assert!(said[1] != said[2] && said[4].contains(',') && said[7].starts_with("name=\"inarow\""), "{said:?}");
    assert_eq!(said.len(), 8);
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
        ("SWAP2BOARD", "UNKNOWN"),
    ] {
        let said = answers(&format!("{lines}; START 15"));
        assert!(said[said.len() - 2].starts_with(fault) && said[said.len() - 1] == "OK", "{said:?}");
    }
}

#[test]
#[cfg(unix)]
fn a_program_named_as_a_brain_needs_no_arguments() {
    let folder = tempfile::tempdir().unwrap();
    let brain = folder.path().join("pbrain-inarow");
    std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_inarow"), &brain).unwrap();
    assert_eq!(crate::run(brain.to_str().unwrap(), &[], "START 15\nEND\n").out, "OK\n");
}
