//! What `solve` and `analyze` say of unfinished work, and how `solve` writes its proof.

use std::fs;

use serde_json::json;

use crate::{inarow, json};

const RENJU_WIN: &str = "h8 i9 j6 i7 i8 j8 k7 k9 l10 l8 h9 h7 j10 g10 k6 g7 f7 g8 g9 f9 e10 h11 i12 f12 g11 k8 i6 h6 \
    g5 f8 e9 e8 d7 l5 i10 k10 k12";
const SMALL_WIN: [&str; 4] = ["solve", "--game", "free:4x3:3", "startpos"];

#[test]
fn a_limit_leaves_what_was_proved() {
    let solve =
        |flags: &[&str]| inarow(&[&["solve", "-g", "renju", RENJU_WIN, "--nodes", "50k"], flags].concat(), "").out;
    assert!(solve(&[]).contains("\to wins within 1"), "{}", solve(&[]));
    let solved = json(&solve(&["--json"]));
    assert_eq!((&solved["winner"], &solved["shortest"], solved.get("bounds")), (&json!("o"), &json!(false), None));
    assert_eq!(solved["line"][0], solved["best"]);
    assert!(solved["line"].as_array().unwrap().len() as u64 <= solved["plies"].as_u64().unwrap());
}

#[test]
fn a_drop_game_has_bounds_and_a_win_its_line() {
    let solved = json(&inarow(&["solve", "4455", "--json"], "").out);
    assert_eq!((&solved["bounds"], solved["line"].as_array().unwrap().len()), (&json!([18, 18]), 3));

    let arguments = ["solve", "44", "--no-book", "--nodes", "100"];
    let unknown = json(&inarow(&[&arguments[..], &["--json"]].concat(), "").out);
    assert_eq!((&unknown["bounds"], &unknown["line"]), (&json!([-20, 19]), &json!([])));
    assert!(inarow(&arguments, "").err.contains("the score is from -20 to 19"));

    let over = json(&inarow(&["solve", "1212121", "--json"], "").out);
    assert_eq!((&over["bounds"], &over["line"]), (&json!([-18, -18]), &json!([])));
}

#[test]
fn analyze_marks_bounds_and_gives_mirror_images_one_row() {
    let analysis = json(&inarow(&["analyze", "-g", "renju", "h8 i9 j6", "--nodes", "20k", "--json"], "").out);
    let moves = analysis["moves"].as_array().unwrap();
    assert_eq!(moves[0]["bound"], "exact");
    assert_eq!(moves.iter().find(|entry| entry["move"] == "c7").unwrap()["bound"], "upper");

    let table = inarow(&["analyze", "-g", "drop:8x8:4", "--depth", "6"], "").out;
    let rows: Vec<_> = table.lines().filter(|line| line.contains("  about ")).collect();
    assert!(rows.len() == 4 && rows.iter().any(|row| row.starts_with("4, 5  ")), "{table}");
}

#[test]
fn a_proof_replaces_another_file_only_by_force() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("notes.txt");
    fs::write(&path, "mine").unwrap();
    let arguments = [&SMALL_WIN[..], &["--proof", path.to_str().unwrap()]].concat();
    let refused = inarow(&arguments, "");
    assert!(refused.status == 1 && refused.out.is_empty() && refused.err.contains("--force"), "{}", refused.err);
    assert_eq!(fs::read_to_string(&path).unwrap(), "mine");

    assert_eq!(inarow(&[&arguments[..], &["--force"]].concat(), "").status, 0);
    assert_eq!(inarow(&["verify", path.to_str().unwrap()], "").status, 0);
}

#[test]
fn a_proof_never_replaces_its_own_input() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.txt");
    fs::write(&path, "4455\n").unwrap();
    let other_name = folder.path().join(".").join("game.txt");
    let refused = inarow(&["solve", path.to_str().unwrap(), "--proof", other_name.to_str().unwrap(), "--force"], "");
    assert!(refused.status == 1 && refused.err.contains("also an input"), "{}", refused.err);
    assert_eq!(fs::read_to_string(&path).unwrap(), "4455\n");
}

#[cfg(unix)]
mod signals {
    use std::io::{BufRead, BufReader, Read, Write};
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Child, Command, Stdio};

    use rustix::process::{Pid, Signal, kill_process};

    use super::*;
    use crate::program;

    /// The system kills a program whose file outgrows its limit, which is surely in mid-write.
    #[test]
    fn a_kill_in_mid_write_leaves_the_old_file_or_none() {
        let folder = tempfile::tempdir().unwrap();
        let old = folder.path().join("old.txt");
        let new = folder.path().join("new.txt");
        fs::write(&old, "mine").unwrap();
        for path in [&old, &new] {
            let mut command = Command::new("sh");
            command.args(["-c", "ulimit -c 0; ulimit -f 1; exec \"$@\"", "sh", &program("inarow")]);
            command.args(["solve", "--game", "drop:4x4:4", "startpos", "--force", "--proof"]).arg(path);
            assert_eq!(command.output().unwrap().status.signal(), Some(Signal::XFSZ.as_raw()));
        }
        assert_eq!(fs::read_to_string(&old).unwrap(), "mine");
        assert!(!new.exists());
    }

    fn start(arguments: &[&str]) -> Child {
        Command::new(program("inarow")).args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap()
    }

    /// Waits until a program has had a second of a processor's time, however busy the machine is.
    #[cfg(target_os = "linux")]
    fn wait_for_work(child: &Child) {
        let ticks = || {
            let status = fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap();
            status.rsplit_once(") ").unwrap().1.split(' ').nth(11).unwrap().parse::<u64>().unwrap()
        };
        while ticks() < 100 {
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn ctrl_c_prints_what_was_proved() {
        let alone = start(&["solve", "-g", "renju", RENJU_WIN]);
        let mut stream = start(&["solve", "-g", "renju", "--threads", "1"]);
        writeln!(stream.stdin.as_mut().unwrap(), "{RENJU_WIN}\nstartpos").unwrap();
        for (mut child, status) in [(alone, 0), (stream, 130)] {
            wait_for_work(&child);
            kill_process(Pid::from_child(&child), Signal::INT).unwrap();
            let mut out = String::new();
            child.stdout.take().unwrap().read_to_string(&mut out).unwrap();
            assert!(out.contains("\to wins within ") && out.lines().count() == 1, "{out}");
            assert_eq!(child.wait().unwrap().code(), Some(status));
        }
    }

    #[test]
    fn ctrl_c_ends_a_stream_that_waits_for_input() {
        let mut child = start(&["solve"]);
        let mut input = child.stdin.take().unwrap();
        writeln!(input, "4455").unwrap();
        let answer = BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        kill_process(Pid::from_child(&child), Signal::INT).unwrap();
        assert_eq!((answer.as_str(), child.wait().unwrap().code()), ("4455 18", Some(130)));
    }
}

#[test]
fn a_wide_board_has_a_tab_before_its_result_and_reads_its_own_output() {
    let solve = |flags: &[&str], input: &str| inarow(&[&["solve", "-g", "drop:16x7:4"], flags].concat(), input).out;
    let solved = solve(&[], "10 10 11 11\n");
    assert_eq!(solved, "10 10 11 11\t53\n");
    assert_eq!(solve(&[], &solved), solved);
    let each = solve(&["--all", "--depth", "1"], "16 1 16 1 16 1\n");
    assert_eq!(each, format!("16 1 16 1 16 1\t{}53\n", "unknown ".repeat(15)));
}
