//! Names, rosters, gauntlets, and what a teacher hands back.

use rustix::process::Signal;
use serde_json::{Value, json};

use crate::{Folder, INAROW, interrupt, is_gone, signal, wait_until};

fn names(summary: &Value) -> Vec<&str> {
    summary["players"].as_array().unwrap().iter().map(|player| player["name"].as_str().unwrap()).collect()
}

#[test]
fn a_class_of_60_with_every_kind_of_fault_is_marked_and_resumed() {
    let folder = Folder::with_student();
    folder.write("typo/AgenteEstudiante.cpp", "int broken = ;\n");
    folder.write("typo/Tablero.cpp", "");
    // It stalls while `gate` exists, so the match cannot end before the signal.
    folder.write("gated.sh", "read -r line; while [ -e gate ]; do sleep 0.05; done; exit 1");
    let mut faults = vec![
        ("Crash", "course:ana,eval=90", "crash: ended (signal: 6"),
        ("Cheat", "course:ana,eval=93", "illegal: think() returned (-1, -1)"),
        ("Typo", "course:typo", "crash: the agent in typo does not compile: ./AgenteEstudiante.cpp:1:14: error"),
        ("Absent", "course:nowhere", "crash: nowhere: No such file"),
        ("Missing", "ugi:./nothing", "crash: cannot start the bot \"./nothing\""),
        ("Gated", "ugi:sh gated.sh", "crash: ended (exit status: 1)"),
        ("Hang", "course:ana,eval=91", "time: no answer from think() in the 300ms allowed"),
    ];
    if cfg!(target_os = "linux") {
        faults.push(("Glutton", "course:ana,eval=92", "with its memory capped at 16 MiB"));
    }
    let sound = |number| format!("Student {number},\"course:ana,depth={}\"\n", 1 + number % 2);
    let faulty = faults.iter().map(|(name, player, _)| format!("{name},\"{player}\"\n"));
    let roster: String = (0..30).map(sound).chain(faulty).chain((30..60 - faults.len()).map(sound)).collect();
    folder.write("class.csv", format!("name,player\n{roster}"));
    let line = "match ninja1 ninja2:nodes=200 --roster class.csv --out m --table marks.csv --reports marks -j 4";

    folder.write("gate", "");
    let flags = "--gauntlet=2 --from startpos --rounds 1 --time 300ms --margin 700ms --memory 16 --timeout 1min";
    let host = folder.start(&format!("{line} {flags}"));
    wait_until(|| folder.read("m").lines().count() > 120);
    interrupt(&host);
    assert_eq!(host.wait_with_output().unwrap().status.code(), Some(130));
    let before = folder.read("m");
    assert!((100..240).contains(&before.lines().count()));
    std::fs::remove_file(folder.path("gate")).unwrap();

    let summary = folder.run(&format!("{line} --resume"));
    let games = folder.games("m");
    assert!(folder.read("m").starts_with(&before) && games.len() == 240);
    assert!(games.iter().all(|game| game["opening"] == 0 && game["start"] == "4x4/9/9/9/x7o/9/9/9/4o4 x 2 1"));
    let table = folder.rows("marks.csv");
    assert_eq!((table.len(), std::fs::read_dir(folder.path("marks")).unwrap().count()), (62, 62));
    for row in &table[2..] {
        let name = row["name"].as_str();
        let (_, _, fault) = faults.iter().find(|fault| fault.0 == name).unwrap_or(&("", "", ""));
        assert_eq!([&row["games"], &row["forfeits"]], ["4", if fault.is_empty() { "0" } else { "4" }], "{row:?}");
        assert!(!row.contains_key("partial"));
        assert!(row["first_fault"].contains(fault), "{row:?}");
        assert!(folder.read(&format!("marks/{}.txt", name.replace(' ', "-"))).contains(fault));
        assert_eq!(summary.contains(&format!("forfeited by {name}, ")), !fault.is_empty(), "{summary}");
        for (side, other) in [("x", "o"), ("o", "x")] {
            let game = games.iter().find(|game| game[side] == name && game[other] == "ninja1").unwrap();
            let score = if game["winner"] == side { 1.0 } else { f64::from(game["winner"] == "draw") / 2.0 };
            assert_eq!(row[&format!("{side} against ninja1")].parse(), Ok(score));
        }
    }
    assert!(summary.contains("Each pairing had 1 opening, too few"));
}

#[test]
fn a_gauntlet_pairs_the_first_player_with_each_other_over_many_openings() {
    let folder = Folder::new();
    let summary = folder.json("match Ours=alphabeta:depth=3 a=random b=random c=random --gauntlet --seed 1 --out m");
    assert_eq!((names(&summary), &summary["stronger"]), (vec!["Ours", "a", "b", "c"], &json!("Ours")));
    let games = folder.games("m");
    assert!(games.len() == 300 && games.iter().all(|game| game["x"] == "Ours" || game["o"] == "Ours"));
    let text = folder.run("match minimax:depth=2 random alphabeta:depth=6 --gauntlet --seed 1");
    assert!(text.ends_with("minimax:depth=2 is shown to be stronger than 1 and weaker than 1.\n"), "{text}");
    folder.refuses("match random random --gauntlet=2", "run by 1 to 1, not 2");
}

#[test]
fn up_to_256_players_meet_over_ten_openings_by_default() {
    let folder = Folder::new();
    let roster = |count| (0..count).fold("name,player\n".to_owned(), |text, n| format!("{text}p{n},random\n"));
    folder.write("class.csv", roster(33));
    assert_eq!(folder.json("match --roster class.csv -g free:2x2:2")["games"], 33 * 32 * 10);
    folder.write("class.csv", roster(255));
    let flags = "--roster class.csv --gauntlet --rounds 1 -g tictactoe";
    assert_eq!(folder.json(&format!("match random {flags} --report r.html"))["games"], 510);
    folder.refuses(&format!("match random easy {flags}"), "2 to 256 players, not 257");
}

#[test]
fn a_roster_is_read_however_it_was_saved_and_refused_where_it_is_unclear() {
    let folder = Folder::new();
    let plain = "name,player\n\"Ruiz, José\",\"minimax:depth=1,eval=runs\"\nLi,random\n";
    let utf16: Vec<u8> = format!("\u{feff}{plain}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let untidy =
        "\u{feff}Group B\r\n\r\nId;PLAYER; Name \r\n1;minimax:depth=1,eval=runs;Ruiz, José\r\n;;\r\n2; random ;Li;";
    for content in
        [plain.as_bytes(), &utf16, untidy.as_bytes(), untidy.replace(';', "\t").replace("\r\n", "\r").as_bytes()]
    {
        folder.write("class.csv", content);
        assert_eq!(names(&folder.json("match --roster class.csv --games 2")), ["Ruiz, José", "Li"]);
    }
    for (content, message) in [
        (&b"Ana,easy\n"[..], "a header row with the columns name and player"),
        (b"name,player\n", "has no players"),
        (b"name,player\n\n\nAna,minimax:depth=1,eval=runs\n", "line 4: this row has more cells than the header"),
        (b"name,player\nAna,easy\nAna,hard\n", "line 3: 'Ana' is on the roster twice"),
        (b"name,player\nAna\n", "line 2: 'Ana' has no player"),
        (b"name,player\nA:B,easy\n", "cannot hold a colon"),
        (b"name,player\nJos\xe9,easy\n", "save the file as CSV UTF-8"),
        (b"name,player\nAna,\"easy\nBo,easy\n", "is a quote left open"),
        (b"name,player\nAna,eesy\n", "Ana: unknown player 'eesy'"),
    ] {
        folder.write("class.csv", content);
        folder.refuses("match random --roster class.csv", message);
    }
}

#[test]
fn names_stay_text_and_no_file_is_lost() {
    let folder = Folder::new();
    let line = "match '=1+1=random' '../a b=random' 'A-B=random' --games 6 --table t.csv --reports r";
    folder.run(line);
    assert_eq!(folder.rows("t.csv")[0]["name"], "'=1+1");
    for (file, name) in [("1-1", "=1+1"), ("a-b", "../a b"), ("A-B-2", "A-B")] {
        assert!(folder.read(&format!("r/{file}.txt")).starts_with(&format!("inarow report for {name}\n")));
    }
    folder.refuses("grade random --table t.csv", "t.csv: it already exists");
    folder.refuses("match random random --reports r", ".txt: it already exists");
    folder.refuses("match random random --reports t.csv", "need a folder");
    folder.run(&format!("{line} --force"));
}

#[test]
fn a_format_2_file_resumes_and_a_plain_match_stays_format_1() {
    let folder = Folder::new();
    folder.write("m", include_str!("match-format-2.jsonl"));
    folder.refuses("match A=random B=random C=easy --out m --resume", "such as \"C=random\", not \"C=easy\"");
    folder.refuses("match A=random B=random C=random --out m --resume --rounds 2", "games 4, not 8");
    let summary = folder.json("match A=random B=random C=random --out m --resume --rounds 1");
    assert_eq!([&summary["games"], &summary["players"][1]["against"]["C"]["score"]], [&json!(4), &Value::Null]);
    folder.run("match random random --games 2 --out plain");
    assert!(folder.read("plain").starts_with("{\"format\":1,"));
}

#[test]
fn pairs_that_all_split_claim_no_certainty() {
    let folder = Folder::new();
    let summary = folder.json("match minimax minimax -d 2 --games 20 --seed 1");
    assert_eq!(summary["pairs"], json!([0, 0, 10, 0, 0]));
    assert_ne!(summary["elo_error"], 0.0);
}

#[test]
fn only_its_own_options_limit_a_ninja_in_a_gauntlet_or_with_a_roster() {
    let folder = Folder::new();
    folder.write("class.csv", "name,player\nAna,alphabeta:depth=1\n");
    let games_of = |players: &str, limits: &str| {
        folder.run(&format!("match {players} --rounds 2 --seed 1 --out m --force {limits}"));
        folder.games("m")
    };
    let gauntlet = "ninja2 Ana=alphabeta:depth=1 --gauntlet";
    for players in [gauntlet, "ninja2 --roster class.csv"] {
        assert_eq!(games_of(players, "--depth 2 --nodes 20 --hash 1"), games_of(players, ""), "{players}");
    }
    let duel = "ninja2 Ana=alphabeta:depth=1";
    assert_ne!(games_of(duel, "--depth 2"), games_of(duel, ""));
    assert_ne!(games_of("N=ninja2:nodes=20 random --gauntlet", ""), games_of("N=ninja2 random --gauntlet", ""));
    // A clock that nobody can keep to is lost by the other player alone.
    for game in games_of(gauntlet, "--clock 0.000001ms --margin 0ms") {
        assert!(game["reason"] == "time" && game[game["winner"].as_str().unwrap()] == "ninja2", "{game}");
    }
    let grade = |limit: &str| folder.json(&format!("grade ninja2 --roster class.csv -g drop:5x4:3 -n 30 {limit}"));
    assert_eq!(grade("--depth 1")["players"][0], grade("")["players"][0]);
}

#[test]
fn a_resumed_gauntlet_limits_its_ninjas_as_it_did_when_it_began() {
    let folder = Folder::new();
    let sample = include_str!("match-format-3.jsonl");
    let before_format_3 = sample.lines().next().unwrap().replace(":3,", ":2,").replace("\"unlimited\":[0],", "");
    for (begun, ninjas_depth) in [(sample, 4), (&format!("{before_format_3}\n"), 2)] {
        folder.write("m", begun);
        assert_eq!(folder.json("match ninja2 Ana=minimax --out m --resume")["games"], 4);
        assert_eq!(folder.games("m")[2]["depth"][0], ninjas_depth);
    }
}

#[test]
fn a_student_whose_source_has_changed_is_not_resumed() {
    let folder = Folder::with_student();
    folder.write("bo/bot.sh", "exit 1");
    folder.write("class.csv", "name,player\nAna,\"course:ana,depth=1\"\nBo,ugi:sh bo/bot.sh\n");
    let header = "ana/include/Tablero.hpp";
    for (line, lines_kept) in [
        ("match random --gauntlet --rounds 1 --seed 7 -j 1 --roster class.csv --out m", 4),
        ("grade -g tictactoe -n 6 --seed 7 -j 1 --roster class.csv --out m", 4),
    ] {
        folder.run(&format!("{line} --force"));
        let resume = format!("{line} --resume");
        let whole = folder.read("m");
        for (file, name) in [(header, "Ana"), ("bo/bot.sh", "Bo")] {
            let original = folder.read(file);
            folder.append(file, "\n");
            folder.refuses(&resume, "add --force");
            folder.run(&format!("{resume} --force"));
            folder.keep_lines("m", lines_kept);
            let before = folder.contents();
            folder.refuses(&resume, &format!("the source of {name} has changed"));
            folder.refuses(&format!("{resume} --force"), &format!("To mark {name} again, run the same command"));
            assert_eq!(folder.contents(), before);
            folder.write(file, original);
            folder.run(&resume);
            assert_eq!(folder.read("m").lines().count(), whole.lines().count());
        }
        // Before its first result, there is nothing to mix.
        folder.keep_lines("m", 1);
        folder.append("bo/bot.sh", "\n");
        folder.run(&resume);
    }
}

#[test]
fn a_fault_that_is_no_students_stops_the_marking() {
    let folder = Folder::with_student();
    folder.write("class.csv", "name,player\nAna,course:ana\n");
    for (variable, value, message) in [
        ("CXX", "/nonexistent/c++", "cannot run the C++ compiler \"/nonexistent/c++\""),
        ("CXX", "false", "it fails on any C++17 program"),
        ("CXX", "true", "it made no program"),
        ("XDG_CACHE_HOME", folder.path("class.csv").to_str().unwrap(), "class.csv/inarow/course: "),
    ] {
        for command in ["match random", "grade"] {
            let line = format!("{command} --roster class.csv --out m --table marks.csv");
            let output = folder.command(INAROW, &line).env(variable, value).output().unwrap();
            let stderr = String::from_utf8_lossy(&output.stderr);
            assert!(output.status.code() == Some(1) && stderr.contains(message), "{stderr}");
            assert!(!folder.path("m").exists() && !folder.path("marks.csv").exists());
        }
    }
    folder.write("class.csv", "name,player\nAna,ugi:python9 ana.py\nBo,ugi:python9 bo.py\n");
    folder.refuses("match random --roster class.csv", "need \"python9\", which is not installed");
}

#[test]
fn a_match_that_is_stopped_while_it_compiles_is_resumed() {
    for (is_killed, is_forced) in [(false, false), (false, true), (true, false)] {
        let folder = Folder::with_student();
        folder.write("class.csv", "name,player\nAna,\"course:ana,depth=1\"\n");
        folder.write("cxx", "echo $$ >../compiling; exec sleep 600");
        let line = "match random --roster class.csv --out m";
        if is_forced {
            folder.write("m", "an older match");
        }
        let force = if is_forced { "--force" } else { "" };
        let mut command = folder.command(INAROW, &format!("{line} --games 4 --seed 5 {force}"));
        let mut host = command.env("CXX", "sh ../cxx").env("XDG_CACHE_HOME", folder.path("cache")).spawn().unwrap();
        wait_until(|| folder.read("compiling").ends_with('\n'));
        signal(&host, if is_killed { Signal::KILL } else { Signal::INT });
        assert_eq!(host.wait().unwrap().code(), (!is_killed).then_some(130));
        wait_until(|| is_gone(folder.read("compiling").trim()));
        let summary = folder.json(&format!("{line} --resume"));
        assert_eq!([&summary["games"], &summary["seed"], &summary["players"][1]["forfeits"]], [4, 5, 0]);
    }
}

#[test]
fn students_are_compiled_on_all_cores_however_few_games_are_played_at_once() {
    if std::thread::available_parallelism().unwrap().get() < 2 {
        return;
    }
    let folder = Folder::new();
    for name in ["ana", "bo"] {
        folder.write(&format!("{name}/AgenteEstudiante.cpp"), name);
        folder.write(&format!("{name}/Tablero.cpp"), "");
    }
    folder.write("class.csv", "name,player\nAna,course:ana\nBo,course:bo\n");
    folder.write("cxx", ": >compiling; exec sleep 600");
    let mut command = folder.command(INAROW, "match random --gauntlet --roster class.csv -j 1");
    let mut host = command.env("CXX", "sh ../cxx").env("XDG_CACHE_HOME", folder.path("cache")).spawn().unwrap();
    wait_until(|| folder.path("ana/compiling").exists() && folder.path("bo/compiling").exists());
    interrupt(&host);
    host.wait().unwrap();
}

#[test]
fn a_student_who_is_alone_on_the_roster_and_does_not_start_gets_marks_for_that() {
    let folder = Folder::new();
    folder.write("class.csv", "name,player\nAna,course:nowhere\n");
    assert_eq!(folder.json("match ninja1 --roster class.csv --games 2")["players"][1]["forfeits"], 2);
    let grades = folder.json("grade --roster class.csv --game tictactoe --positions 3");
    assert!(grades["positions"] != 0 && grades["kept"] == 0, "{grades}");
}
