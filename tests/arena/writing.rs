//! No flag that writes a file loses one: not another's, not an input, and not its own when it is killed.

use std::io::Write;
use std::process::Stdio;

use crate::{Folder, INAROW, interrupt, wait_until};

const MATCH: &str = "match Ana=random Bo=random --games 4";
const GRADE: &str = "grade Ana=random Bo=random --game tictactoe";

/// Each command and flag that writes, and a file that it writes when it is given `t`.
const WRITERS: [(&str, &str, &str); 8] = [
    (MATCH, "--out", "t"),
    (MATCH, "--csv", "t"),
    (MATCH, "--report", "t"),
    (MATCH, "--table", "t"),
    (MATCH, "--reports", "t/Ana.txt"),
    (GRADE, "--out", "t"),
    (GRADE, "--table", "t"),
    (GRADE, "--reports", "t/Ana.txt"),
];

#[track_caller]
fn refuses_and_changes_nothing(folder: &Folder, line: &str, message: &str) {
    let before = folder.contents();
    folder.refuses(line, message);
    assert!(folder.contents() == before, "{line}");
}

#[test]
fn an_existing_file_is_replaced_only_by_force() {
    for (command, flag, file) in WRITERS {
        let folder = Folder::new();
        folder.write(file, "precious");
        refuses_and_changes_nothing(&folder, &format!("{command} {flag} t"), &format!("{file}: it already exists"));
        refuses_and_changes_nothing(&folder, &format!("{command} eesy {flag} t --force"), "");
        folder.run(&format!("{command} {flag} t --force"));
        assert!(folder.read(file).contains("Ana") && !folder.read(file).contains("precious"));
    }
}

#[test]
fn an_input_is_not_replaced_even_by_force_or_under_another_name() {
    for (command, flag, file) in WRITERS {
        let mut inputs = vec![("--roster", "name,player\nCy,random\n")];
        if command == MATCH {
            inputs.extend([("--openings", "44\n"), ("--from", "44\n")]);
        } else {
            inputs.push(("--positions-file", "a1 b1\n"));
        }
        for (input_flag, text) in inputs {
            let folder = Folder::new();
            folder.write(file, text);
            std::os::unix::fs::symlink(folder.path(file), folder.path("link")).unwrap();
            for name in [file, "link"] {
                let line =
                    format!("{} {input_flag} {name} {flag} t --force", command.replace("--games 4", "--rounds 1"));
                refuses_and_changes_nothing(&folder, &line, "it is also an input");
            }
        }
    }
    let line = "match 'ugi:sh bot.sh none .' random --table bot.sh --force";
    refuses_and_changes_nothing(&Folder::new(), line, "bot.sh: it is also an input");
}

/// A cap on the size of files has the system kill the program within the write that would pass it.
#[test]
fn a_kill_in_mid_write_leaves_the_earlier_file_whole() {
    let long_name = "n".repeat(3000);
    for (command, flag, file) in WRITERS {
        let folder = Folder::new();
        folder.write(file, "precious");
        let long_player = format!("'Ana=ugi:sh -c true {long_name}' {long_name}=random");
        let line = command.replace("Ana=random", &long_player).replace("--games 4", "--rounds 1");
        let line = format!("-c 'ulimit -c 0; ulimit -f 1; exec \"$@\"' sh '{INAROW}' {line} {flag} t --force");
        let status = folder.command("sh", &line).output().unwrap().status;
        assert_eq!(status.code(), None, "{command} {flag} was not killed");
        for (path, bytes) in folder.contents() {
            let is_hidden = path.file_name().unwrap().to_string_lossy().starts_with('.');
            let is_whole = bytes == b"precious" || bytes.ends_with(b"\n") && bytes.len() != 512;
            assert!(is_hidden || is_whole, "{command} {flag}: {path:?}");
        }
        assert!(flag == "--reports" || folder.read(file) == "precious", "{command} {flag}");
    }
}

#[test]
fn resuming_renews_only_the_files_that_this_match_wrote_and_nobody_changed() {
    for (command, flag, file) in WRITERS.into_iter().filter(|&(_, flag, _)| flag != "--out") {
        let folder = Folder::new();
        folder.run(&format!("{command} --seed 1 --out other {flag} t"));
        let anothers = folder.read(file);
        folder.run(&format!("{command} --seed 2 --out m {flag} t --force"));
        let own = folder.read(file);
        let resume = format!("{command} --out m --resume {flag} t");
        for foreign in [anothers, format!("{own}Well done!\n"), "name,player,comment\n".into(), String::new()] {
            if foreign != own {
                folder.write(file, foreign);
                refuses_and_changes_nothing(&folder, &resume, "it already exists, and has changed or was not written");
            }
        }
        folder.write(file, &own);
        folder.keep_lines("m", 2);
        folder.run(&resume);
        folder.run(&resume);
    }
    let folder = Folder::new();
    folder.write("class.csv", "name,player,comment\nAna,random,late\nBo,random,\n");
    folder.run("match --roster class.csv --games 2 --out m");
    let line = "match --roster class.csv --out m --resume --table class.csv";
    refuses_and_changes_nothing(&folder, line, "class.csv: it is also an input");
}

#[test]
fn outputs_that_would_share_a_file_are_refused_before_play() {
    let folder = Folder::new();
    folder.write("rr/keep", "");
    for flags in ["--out rr/marks.txt", "--table ./rr/MARKS.txt --force", "--csv a --report rr/../a", "--out rr"] {
        let line = format!("match marks=random random --reports rr {flags}");
        refuses_and_changes_nothing(&folder, &line, "two outputs cannot share a file");
    }
    folder.run("match marks=random random --reports rr --out rr/games.txt --csv /dev/null --report /dev/null");
}

#[test]
fn the_files_come_out_whole_though_a_bot_logs_to_their_names() {
    let folder = Folder::new();
    let files = "--csv results.csv --out log.jsonl";
    folder.run(&format!("match 'ugi:sh bot.sh scribbles .' random --games 6 {files}"));
    assert_eq!([folder.rows("results.csv").len(), folder.games("log.jsonl").len()], [6, 6]);
    assert!(folder.read("results.csv.other-1").starts_with("my log\n"));
    folder.run(&format!("match 'ugi:sh bot.sh scribbles .' random --resume {files}"));
}

#[test]
fn the_files_of_an_interrupted_match_say_that_they_are_partial() {
    let folder = Folder::new();
    folder.write("gated.sh", "[ -e gate ] && exec sh bot.sh hang .; exec sh bot.sh none .");
    folder.write("gate", "");
    let players = "match random Ana=random 'Bo=ugi:sh gated.sh'";
    let line = format!("{players} --gauntlet --rounds 1 -j 1 --timeout 10min --out m --table t --report h --reports r");
    let host = folder.start(&line);
    wait_until(|| folder.path("hanging").exists());
    interrupt(&host);
    let summary = String::from_utf8(host.wait_with_output().unwrap().stdout).unwrap();
    let progress = "the match was interrupted after 2 of 4 games";
    assert!(summary.contains(progress) && folder.rows("t").iter().all(|row| row["partial"] == progress), "{summary}");
    assert!(["h", "r/Ana.txt", "r/Bo.txt"].iter().all(|file| folder.read(file).contains(progress)));

    std::fs::remove_file(folder.path("gate")).unwrap();
    assert_eq!(folder.json(&format!("{line} --resume"))["interrupted"], false);
    assert!(["t", "h", "r/Ana.txt"].iter().all(|file| !folder.read(file).contains("interrupted")));
}

#[test]
fn ctrl_c_does_not_wait_for_a_file_to_be_read() {
    for line in ["match random random --openings /dev/stdin", "grade random --positions-file /dev/stdin"] {
        let folder = Folder::new();
        let mut host = folder.command(INAROW, line).stdin(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        // More than a pipe holds, so it is being read. The file never ends.
        let mut openings = host.stdin.take().unwrap();
        openings.write_all("44\n".repeat(100_000).as_bytes()).unwrap();
        interrupt(&host);
        wait_until(|| host.try_wait().unwrap().is_some());
        assert_eq!(host.wait().unwrap().code(), Some(130));
    }
}
