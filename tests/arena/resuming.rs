use crate::{Folder, interrupt, wait_until, words};

const MATCH: &str = "match alphabeta:depth=2 random --games 12";

#[test]
fn a_killed_or_interrupted_match_resumes_with_no_game_lost_or_repeated() {
    // While `gate` exists, the bot stalls once a few games are saved, so the match cannot end before the signal.
    let gated = "[ -e gate ] && [ \"$(wc -l <m)\" -gt 6 ] && exec sleep 600; exec sh bot.sh crash .";
    let line = "match 'ugi:sh gated.sh' random --games 60 --seed 3 --timeout 10min -j 3";
    let folder = Folder::new();
    folder.write("gated.sh", gated);
    folder.run(&format!("{line} --out whole"));
    for is_killed in [true, false] {
        folder.write("gate", "");
        folder.write("m", "");
        let mut host = folder.start(&format!("{line} --out m --force --csv m.csv --report m.html"));
        wait_until(|| folder.read("m").lines().count() > 6);
        folder.refuses(&format!("{line} --out m --resume"), "another match is writing to it");
        if is_killed {
            host.kill().unwrap()
        } else {
            interrupt(&host)
        }
        host.wait().unwrap();
        let before = folder.read("m");
        assert!(before.lines().count() < 30);
        std::fs::remove_file(folder.path("gate")).unwrap();

        assert_eq!(folder.json(&format!("{line} --out m --resume --csv m.csv --report m.html"))["games"], 60);
        assert!(folder.read("m").starts_with(&before));
        assert_eq!(folder.games("m"), folder.games("whole"));
        assert_eq!(folder.read("m.csv").lines().count(), 61);
        assert!(folder.read("m.html").contains("60 games"));
    }
}

#[test]
fn a_file_cut_anywhere_resumes_to_the_same_games() {
    let folder = Folder::new();
    let summary = folder.json(&format!("{MATCH} --seed 1 -j 3 --out whole"));
    let whole = folder.read("whole");
    let line_ends = whole.match_indices('\n').take(3).flat_map(|(end, _)| [end - 1, end, end + 1]);
    for length in line_ends.chain((0..whole.len()).step_by(397)).chain([4, whole.len()]) {
        folder.write("m", &whole[..length]);
        assert_eq!(folder.json(&format!("{MATCH} --seed 1 --out m --resume"))["pairs"], summary["pairs"]);
        assert_eq!(folder.games("m"), folder.games("whole"), "cut at {length}");
    }
}

#[test]
fn settings_that_are_left_out_come_from_the_file_and_others_must_agree() {
    let folder = Folder::new();
    folder.write("openings", "f1\nb5");
    folder.write("other", "f1");
    folder.run(&format!("{MATCH} --game trinity --openings openings --clock 1min --out whole"));
    let begun: String = folder.read("whole").split_inclusive('\n').take(4).collect();
    folder.write("m", &begun);
    for (flags, message) in [
        ("--games 14", "begun with games 12, not 14"),
        ("--game gomoku", "begun with game 'trinity', not 'gomoku'"),
        ("--seed 1000000000", "begun with seed"),
        ("--depth 3", "begun with no depth, not 3"),
        ("--clock 5s", "begun with clock"),
        ("--openings other", "other openings"),
        ("easy", "begun with players"),
    ] {
        folder.refuses(&format!("match alphabeta:depth=2 random {flags} --out m --resume"), message);
        assert_eq!(folder.read("m"), begun);
    }
    folder.run("match alphabeta:depth=2 random --clock 60s+0 --out m --resume");
    assert_eq!(folder.games("m"), folder.games("whole"));
}

#[test]
fn a_damaged_or_foreign_file_is_refused_and_left_alone() {
    let folder = Folder::new();
    folder.run(&format!("{MATCH} -j 1 --out whole --csv m.csv"));
    let whole = folder.read("whole");
    let csv = folder.read("m.csv");
    let lines: Vec<&str> = whole.split_inclusive('\n').collect();
    for (content, message) in [
        ("my notes".into(), "line 1: this is not a line of a match file"),
        ("{}\n".into(), "line 1: this is not the header"),
        (whole.replace("\"format\":1", "\"format\":9"), "it has format 9"),
        ([lines[0], lines[1], "{\"index\n", lines[3]].concat(), "line 3: this is not a line"),
        ([lines[0], lines[1], lines[1]].concat(), "line 3: game 1 is there twice"),
        (whole.replace("\"index\":1,", "\"index\":99,"), "line 3: game 100 does not belong"),
        (whole.replace("\"winner\":\"x\"", "\"winner\":\"o\""), "does not follow from its moves"),
    ] {
        folder.write("m", &content);
        folder.refuses(&format!("{MATCH} --out m --resume --csv m.csv"), message);
        assert_eq!((folder.read("m"), &folder.read("m.csv")), (content, &csv));
    }
    folder.write("thesis", "precious");
    folder.refuses(&format!("{MATCH} --out whole --resume --report thesis"), "thesis: it already exists");
}

#[test]
fn a_format_1_file_still_resumes_even_after_an_editor_has_saved_it() {
    let sample = include_str!("match-format-1.jsonl");
    for content in [sample.into(), format!("\u{feff}{}\r\n", sample.replace('\n', "\r\n"))] {
        let folder = Folder::new();
        folder.write("m", content);
        let summary = folder.json("match alphabeta:depth=2 random --out m --resume");
        assert_eq!([&summary["games"], &summary["seed"]], [6, 5]);
        // The sample ends halfway through a pair, whose opening must carry over.
        let games = folder.games("m");
        assert_eq!(words(&games[3]["moves"])[..8], words(&games[2]["moves"])[..8]);
    }
}
