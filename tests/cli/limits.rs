//! Limits that only the programs can show.

use crate::inarow;

#[test]
fn input_is_read_during_any_search() {
    for go in ["depth 40", "movetime 9000000", "nodes 9000000000"] {
        let commands = format!("position startpos moves h8 i9 h9\ngo {go}\nquery p1turn\ngo {go}\nstop\nisready\n");
        let run = inarow(&["ugi", "-g", "gomoku"], &commands);
        let answers: Vec<_> =
            run.out.lines().map(|line| line.split(' ').next().unwrap()).filter(|&word| word != "info").collect();
        assert_eq!(answers, ["bestmove", "response", "bestmove", "readyok"]);
    }
}

#[test]
fn a_match_with_only_a_depth_ends() {
    let run = inarow(
        &["match", "-g", "drop:8x7:4", "perfect", "easy", "--depth", "2", "--games", "2", "--seed", "1", "--json"],
        "",
    );
    assert_eq!(crate::json(&run.out)["games"], 2);
}

#[test]
fn a_match_file_that_cannot_be_read_is_never_changed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("match.jsonl");
    let play =
        |more: &[&str]| inarow(&[&["match", "random", "random", "--out", path.to_str().unwrap()], more].concat(), "");
    assert_eq!(play(&["--games", "4"]).status, 0);
    let whole = std::fs::read_to_string(&path).unwrap();
    let (header, games) = whole.split_once('\n').unwrap();
    for text in
        [whole.replace('\n', "\r"), format!("{header}\n{}", games.replace('\n', "\r")), whole.replace('\n', " ")]
    {
        std::fs::write(&path, &text).unwrap();
        let run = play(&["--resume"]);
        assert!(run.status == 1 && run.err.contains("not a line of a match file"), "{}", run.err);
        assert_eq!(std::fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_proof_that_outgrows_the_memory_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof.txt");
    let script = r#"ulimit -v $2; "$0" solve 44444222 --weak --hash 4 --threads 1 --proof "$1"; exit $?"#;
    let within = |kib: u32| {
        let arguments = ["-c", script, env!("CARGO_BIN_EXE_inarow"), path.to_str().unwrap(), &kib.to_string()];
        crate::run("/bin/sh", &arguments, "")
    };
    // The least memory in which the solve itself succeeds, which grows with the program.
    let run = (44_000..100_000).step_by(3000).map(within).find(|run| !run.out.is_empty()).unwrap();
    assert!(run.status == 1 && run.err.contains("not enough memory for a proof"), "{}", run.err);
    assert!(!path.exists());
}
