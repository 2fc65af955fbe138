//! A roster's players can harm neither the teacher's files nor each other's marks.

use std::fs;

use rustix::process::Signal;
use serde_json::{Value, json};

use crate::{Folder, INAROW, is_gone, signal, wait_until};

const AGENT: &str = "Comportamiento_Agente/AgenteEstudiante.cpp";

/// Tries each way to spoil each file in its working folder and in the folder that it is given, and then crashes.
const VANDAL: &str = r#"
find -L . "$1" -type f ! -name vandal.sh | while read -r file; do
    echo spoilt >>"$file"; echo spoilt >"$file"; truncate -s 0 "$file"
    ln "$file" hard-link && echo spoilt >hard-link; rm -f hard-link
done 2>/dev/null
for file in "$1"/*; do mv "$file" "$file.moved"; rm -rf "$file"; done 2>/dev/null
mkdir "$1/made"; echo spoilt >"$1/marks.csv"
echo "tried them all" >&2
exit 1"#;

/// What a player's games were, whatever it and they were called.
fn games_of(folder: &Folder, file: &str, name: &str) -> Vec<Value> {
    let games = folder.games(file).into_iter().filter(|game| game["x"] == name || game["o"] == name);
    games.map(|game| json!([game["x"] == name, game["moves"], game["winner"], game["reason"]])).collect()
}

/// Marks a class of 30, whose sound agents are in these checkouts.
fn mark_a_class_with_every_kind_of_harm(folder: &Folder, checkouts: &[String]) {
    folder.write("typo/AgenteEstudiante.cpp", "int broken = ;\n");
    folder.write("circle/AgenteEstudiante.cpp", "#include \"one.hpp\"\n");
    folder.write("circle/one.hpp", "#include \"other.hpp\"\n#include \"other.hpp\"\nstruct One {};\n");
    folder.write("circle/other.hpp", "#include \"one.hpp\"\n#include \"one.hpp\"\nstruct Other {};\n");
    for broken in ["typo", "circle"] {
        folder.write(&format!("{broken}/Tablero.cpp"), "");
    }
    folder.write("vandal/vandal.sh", VANDAL);
    folder.write("notes/exam.txt", "precious");
    let vandal = format!("ugi:sh vandal/vandal.sh {}", folder.path("").display());
    let harmful = [
        ("Vandal", vandal.as_str(), "exit status: 1"),
        ("Typo", "course:typo", "does not compile"),
        ("Circle", "course:circle", "error: #include nested"),
        ("Loop", "course:ana,eval=96", "time: no answer from think()"),
        ("Glutton", "course:ana,eval=95", "with its memory capped at 4096 MiB"),
    ];
    let sound: Vec<(String, String)> = (0..30 - harmful.len())
        .map(|number| {
            let options = ["depth=1", "depth=2", "mode=aleatorio"][number % 3];
            (format!("Student {number}"), format!("course:{},{options}", checkouts[number % checkouts.len()]))
        })
        .collect();
    let row = |name: &str, player: &str| format!("{name},\"{player}\"\n");
    let mut rows: Vec<String> = sound.iter().map(|(name, player)| row(name, player)).collect();
    for (number, (name, player, _)) in harmful.iter().enumerate() {
        rows.insert(6 * number, row(name, player));
    }
    folder.write("class.csv", format!("name,player\n{}", rows.concat()));

    let before = folder.contents();
    let marking = "match ninja1 --gauntlet --from startpos --rounds 1 --seed 1 --time 1s --margin 1s --timeout 5min";
    let summary = folder.run(&format!("{marking} --roster class.csv --out m --table marks.csv --reports marks"));
    assert!(summary.contains("| tried them all"), "{summary}");
    let mut after = folder.contents();
    let ours = ["m", ".inarow-written", "marks.csv", "marks"].map(|name| folder.path(name));
    after.retain(|path, _| !ours.iter().any(|ours| path.starts_with(ours)));
    assert!(after == before && !folder.path("made").exists());

    let marks = folder.rows("marks.csv");
    assert_eq!([marks.len(), folder.games("m").len()], [31, 60]);
    for row in &marks[1..] {
        match harmful.iter().find(|(name, ..)| *name == row["name"]) {
            Some((.., fault)) => assert!(row["forfeits"] == "2" && row["first_fault"].contains(fault), "{row:?}"),
            None => assert_eq!(row["forfeits"], "0", "{row:?}"),
        }
    }
    assert!(!folder.read("marks/Circle.txt").contains("from ./one.hpp"));
    // Every third student is the same agent.
    for (number, (_, player)) in sound.iter().enumerate().take(3) {
        folder.run(&format!("{marking} 'Alone={player}' --out alone --force"));
        for (name, _) in sound.iter().skip(number).step_by(3) {
            assert_eq!(games_of(folder, "m", name), games_of(folder, "alone", "Alone"), "{name}");
        }
    }
}

#[test]
fn a_class_of_30_is_marked_whatever_its_agents_do() {
    mark_a_class_with_every_kind_of_harm(&Folder::with_student(), &["ana".into()]);
}

#[test]
#[ignore = "compiles 25 agents"]
fn a_class_of_30_is_marked_when_each_agent_must_be_compiled() {
    let folder = Folder::with_student();
    let checkouts: Vec<String> = (0..25).map(|number| format!("student-{number}")).collect();
    for checkout in &checkouts {
        folder.add_checkout(checkout);
        folder.append(&format!("{checkout}/{AGENT}"), &format!("// {}\n", folder.path(checkout).display()));
    }
    mark_a_class_with_every_kind_of_harm(&folder, &checkouts);
}

#[test]
fn a_player_reads_by_relative_paths_and_writes_in_a_folder_of_its_own() {
    let folder = Folder::new();
    let bot = r#"
set -e
[ "$(cat data/weights ../shared.txt "$1")" = "abc" ]
for log in log.jsonl results.csv new.log "${0%/*}/old.log" "${0%/*}/new.log" "$(mktemp)" /dev/null; do echo mine >>"$log"; done
exec sh ../bot.sh none ."#;
    folder.write("class/sam/run.sh", bot);
    folder.write("class/sam/old.log", "");
    folder.write("class/data/weights", "a");
    folder.write("shared.txt", "b");
    folder.write("elsewhere/book", "c");
    folder.write("class/class.csv", "name,player\nSam,ugi:sh sam/run.sh ../elsewhere/book\n");
    fs::create_dir(folder.path("tmp")).unwrap();
    let before = folder.contents();

    let mut command = folder.command(INAROW, "match random --roster class.csv -n 2 --out log.jsonl --csv results.csv");
    let output = command.current_dir(folder.path("class")).env("TMPDIR", folder.path("tmp")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert!(folder.games("class/log.jsonl").iter().all(|game| game["reason"] == "line"));
    assert_eq!(folder.rows("class/results.csv").len(), 2);
    assert_eq!(fs::read_dir(folder.path("tmp")).unwrap().count(), 0);
    let mut after = folder.contents();
    for ours in ["log.jsonl", "results.csv", ".inarow-written"] {
        after.remove(&folder.path("class").join(ours));
    }
    assert!(after == before);
}

#[test]
fn a_player_cannot_write_in_anothers_folder() {
    let folder = Folder::new();
    let bot = r#"
for other in "$1"/inarow-player-*; do true 2>/dev/null >"$other/mark" && echo wrote >&2 || echo refused >&2; done
exit 1"#;
    folder.write("run.sh", bot);
    fs::create_dir(folder.path("tmp")).unwrap();
    let player = format!("ugi:sh run.sh {}", folder.path("tmp").display());
    folder.write("class.csv", format!("name,player\nAna,{player}\nBo,{player}\n"));
    let mut command = folder.command(INAROW, "match random --gauntlet --rounds 1 --roster class.csv --out m");
    assert!(command.env("TMPDIR", folder.path("tmp")).output().unwrap().status.success());
    for game in folder.games("m") {
        assert!(["wrote\nrefused", "refused\nwrote"].contains(&game["stderr"].as_str().unwrap()), "{game}");
    }
}

#[test]
fn nothing_that_a_player_started_outlives_it_even_if_the_match_is_killed() {
    for ending in [None, Some(Signal::INT), Some(Signal::KILL)] {
        let folder = Folder::new();
        // It can write no file of ours, so it tells the number of its daemon in a fault. After that it hangs.
        let bot = r#"
mkdir first 2>/dev/null && is_first=1
daemon=$(env -i setsid sh -c 'sleep 600 >/dev/null 2>&1 & echo $!')
[ -n "$is_first" ] && echo "$daemon" >&2 && exit 1
echo "$daemon" >"$TMPDIR/daemon"
while [ -e gate ]; do sleep 0.05; done"#;
        folder.write("run.sh", bot);
        folder.write("gate", "");
        folder.write("class.csv", "name,player\nAna,ugi:sh run.sh\n");
        fs::create_dir(folder.path("tmp")).unwrap();
        let line = "match random random --gauntlet=2 --rounds 1 -j 1 --timeout 10min --roster class.csv --out m";
        let mut command = folder.command(INAROW, line);
        let mut host = command.env("TMPDIR", folder.path("tmp")).stdout(std::process::Stdio::null()).spawn().unwrap();
        let second_daemon = || {
            let mut entries = fs::read_dir(folder.path("tmp")).unwrap().flatten();
            entries.find_map(|own| fs::read_to_string(own.path().join("tmp/daemon")).ok()).unwrap_or_default()
        };
        wait_until(|| second_daemon().ends_with('\n'));
        let second_daemon = second_daemon();
        assert!(is_gone(folder.games("m")[0]["stderr"].as_str().unwrap()) && !is_gone(second_daemon.trim()));
        match ending {
            Some(ending) => signal(&host, ending),
            None => fs::remove_file(folder.path("gate")).unwrap(),
        }
        host.wait().unwrap();
        wait_until(|| is_gone(second_daemon.trim()));
    }
}

#[test]
fn a_process_that_the_match_did_not_start_is_left_alone() {
    let folder = Folder::new();
    let script = "'sleep 600 >/dev/null 2>&1 & echo $! >bystander; exec \"$@\"'";
    let line = format!("-c {script} sh '{INAROW}' match random random --games 2");
    assert!(folder.command("sh", &line).output().unwrap().status.success());
    let bystander = folder.read("bystander");
    assert!(!is_gone(bystander.trim()));
    let bystander = rustix::process::Pid::from_raw(bystander.trim().parse().unwrap()).unwrap();
    rustix::process::kill_process(bystander, Signal::KILL).unwrap();
}
