//! Names, rosters, gauntlets, and what a teacher hands back.

use std::collections::HashMap;

use serde_json::{Value, json};

use crate::{Folder, interrupt, wait_until};

fn rows(folder: &Folder, name: &str) -> Vec<HashMap<String, String>> {
    csv::Reader::from_path(folder.path(name)).unwrap().deserialize().map(Result::unwrap).collect()
}

fn names(summary: &Value) -> Vec<&str> {
    summary["players"].as_array().unwrap().iter().map(|player| player["name"].as_str().unwrap()).collect()
}

#[test]
fn a_class_of_60_with_every_kind_of_fault_is_marked_and_resumed() {
    let folder = Folder::with_student();
    std::fs::create_dir(folder.path("typo")).unwrap();
    folder.write("typo/AgenteEstudiante.cpp", "int broken = ;\n");
    folder.write("typo/Tablero.cpp", "");
    // It stalls while `gate` exists, so the match cannot end before the signal.
    folder.write("gated.sh", "read -r line; while [ -e gate ]; do : >waiting; sleep 0.05; done; exit 1");
    let mut faults = vec![
        ("Crash", "course:ana,eval=90", "crash: ended (signal: 6"),
        ("Cheat", "course:ana,eval=93", "illegal: think() returned (-1, -1)"),
        ("Typo", "course:typo", "crash: the agent in typo does not compile: ./AgenteEstudiante.cpp:1:14: error"),
        ("Absent", "course:nowhere", "crash: nowhere: No such file"),
        ("Missing", "ugi:./nothing", "exit status: 127"),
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
    wait_until(|| folder.path("waiting").exists());
    interrupt(&host);
    assert_eq!(host.wait_with_output().unwrap().status.code(), Some(130));
    let before = folder.read("m");
    assert!((100..240).contains(&before.lines().count()));
    std::fs::remove_file(folder.path("gate")).unwrap();

    let summary = folder.run(&format!("{line} --resume"));
    let games = folder.games("m");
    assert!(folder.read("m").starts_with(&before) && games.len() == 240);
    assert!(games.iter().all(|game| game["opening"] == 0 && game["start"] == "4x4/9/9/9/x7o/9/9/9/4o4 x 2 1"));
    let table = rows(&folder, "marks.csv");
    assert_eq!((table.len(), std::fs::read_dir(folder.path("marks")).unwrap().count()), (62, 62));
    for row in &table[2..] {
        let name = row["name"].as_str();
        let (_, _, fault) = faults.iter().find(|fault| fault.0 == name).unwrap_or(&("", "", ""));
        assert_eq!([&row["games"], &row["forfeits"]], ["4", if fault.is_empty() { "0" } else { "4" }], "{row:?}");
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
    assert_eq!(rows(&folder, "t.csv")[0]["name"], "'=1+1");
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
