use inarow::{Limits, Record, Settings, Solver};

use crate::{Folder, interrupt, wait_until};

const SMALL: &str = "--game drop:4x4:3 --positions 30";

#[test]
fn a_perfect_player_gets_full_marks() {
    for game in ["drop:4x4:3", "tictactoe"] {
        let grades = Folder::new().json(&format!("grade exhaustive --game {game} --positions 30"));
        assert!(grades["positions"].as_u64().unwrap() >= 20, "{grades}");
        assert_eq!([&grades["kept"], &grades["best"]], [&grades["positions"]; 2]);
        assert!(grades["blunders"].as_array().unwrap().is_empty());
    }
}

#[test]
fn a_blunder_is_a_position_whose_result_the_move_changes() {
    for flags in [SMALL, "--game trinity --positions 6"] {
        let grades = Folder::new().json(&format!("grade random {flags}"));
        let mut solver = Solver::new(&Settings::default());
        let mut winner = |moves: &str, chosen: &str| {
            let record = Record::parse(grades["game"].as_str().unwrap().parse().unwrap(), moves).unwrap();
            let after = record.position().after(record.position().parse_move(chosen).unwrap()).unwrap();
            solver.solve_weak(&after, &Limits::default()).unwrap().verdict.unwrap().outcome.to_string()
        };
        let blunders = grades["blunders"].as_array().unwrap();
        assert!(!blunders.is_empty());
        for blunder in blunders {
            let text = |key: &str| blunder[key].as_str().unwrap();
            assert_eq!(winner(text("position"), text("best")), text("winner"));
            assert_eq!(winner(text("position"), text("played")), text("winner_after"));
            assert_ne!(text("winner"), text("winner_after"));
        }
    }
}

#[test]
fn grades_repeat_at_any_concurrency_and_rise_with_depth() {
    let folder = Folder::new();
    let random = folder.json(&format!("grade random {SMALL} -j 1"));
    assert_eq!(random, folder.json(&format!("grade random {SMALL} -j 4")));
    assert!(folder.json(&format!("grade alphabeta:depth=8 {SMALL}"))["kept"].as_u64() > random["kept"].as_u64());
    let text = folder.run(&format!("grade random {SMALL}"));
    assert!(text.contains("middle (plies 5-9)") && text.contains("inarow analyze --game drop:4x4:3 \""), "{text}");
}

#[test]
fn a_bot_that_gives_no_move_fails_the_position() {
    let grades = Folder::new().json(&format!("grade 'ugi:sh bot.sh crash .' {SMALL}"));
    assert_eq!(grades["kept"], 0);
    assert_eq!(grades["positions"], grades["forfeits"].as_array().unwrap().len());
    assert_eq!(grades["forfeits"][0]["stderr"], "last words of crash");
}

#[test]
fn several_players_get_the_marks_that_each_gets_alone() {
    let folder = Folder::new();
    // More than eight take turns to be awake.
    let extras: String = (0..7).map(|number| format!("extra {number},random\n")).collect();
    folder.write("class.csv", format!("name,player\nBot,ugi:sh bot.sh crash .\nGone,ugi:./gone\n{extras}"));
    let line = format!("grade Deep=alphabeta:depth=4 random --roster class.csv {SMALL}");
    let class = folder.json(&format!("{line} --table t.csv --reports r"));
    for (index, player) in ["alphabeta:depth=4", "random", "'ugi:sh bot.sh crash .'"].into_iter().enumerate() {
        let alone = folder.json(&format!("grade {player} {SMALL}"));
        for key in ["positions", "kept", "best", "stages", "blunders", "forfeits"] {
            assert_eq!(class["players"][index][key], alone[key], "{player}: {key}");
        }
    }
    let deep = &class["players"][0];
    let table = folder.read("t.csv");
    let row = format!("\nDeep,alphabeta:depth=4,{},{},{},", deep["positions"], deep["kept"], deep["best"]);
    assert!(table.contains(&row) && table.lines().count() == 12, "{table}");
    assert!(folder.read("r/random.txt").contains("Worst blunders"));
    let text = folder.run(&line);
    assert!(text.contains("Bot gave no move in") && text.contains("cannot start the bot \"./gone\""), "{text}");
}

#[test]
fn given_positions_are_asked_and_the_unfit_ones_accounted_for() {
    let folder = Folder::new();
    folder.write("positions", "# mine\r\na1 b1\r\na1 b1\r\nstartpos\r\na1 b1 b2\r\na1 b2 c3\r\n");
    let line = "grade exhaustive --game tictactoe --positions-file positions";
    let grades = folder.json(line);
    assert_eq!([&grades["positions"], &grades["kept"], &grades["stages"][1]["positions"]], [2, 2, 1]);
    let text = folder.run(line);
    assert!(text.contains("repeats: 1.") && text.contains("the same result: 2, such as \"startpos\""), "{text}");
    folder.write("positions", "a1\na1 a1");
    folder.refuses(line, "positions: line 2: ");
}

#[test]
fn an_interrupted_grade_says_so() {
    let folder = Folder::new();
    let host = folder.start(&format!("grade 'ugi:sh bot.sh hang .' {SMALL} --timeout 10min"));
    wait_until(|| folder.path("hanging").exists());
    interrupt(&host);
    let text = String::from_utf8(host.wait_with_output().unwrap().stdout).unwrap();
    assert!(text.contains("Grading was interrupted, with 30 positions still to go"), "{text}");
    assert!(!text.contains("repeats") && !text.contains("prove"), "{text}");
}

#[test]
fn an_interrupted_grade_is_marked_and_resumes_to_the_same_marks() {
    let folder = Folder::new();
    // While `gate` exists, the bot stalls once a few positions are saved. It crashes, and so starts anew for each.
    folder.write("gated.sh", "[ -e gate ] && [ \"$(wc -l <g)\" -gt 6 ] && exec sleep 600; exec sh bot.sh crash .");
    let players = "grade random 'Bot=ugi:sh gated.sh'";
    let whole = folder.json(&format!("{players} {SMALL} --seed 3 --table whole.csv"));
    folder.write("gate", "");
    let files = "--out g --table g.csv --reports r";
    let host = folder.start(&format!("{players} {SMALL} --seed 3 --timeout 10min {files}"));
    wait_until(|| folder.read("g").lines().count() > 6);
    interrupt(&host);
    assert_eq!(host.wait_with_output().unwrap().status.code(), Some(130));
    assert!(folder.rows("g.csv").iter().all(|row| row["partial"].ends_with(" of 30 positions")));
    assert!(folder.read("r/Bot.txt").contains("Partial results: "));

    std::fs::remove_file(folder.path("gate")).unwrap();
    let begun = folder.read("g");
    folder.refuses(&format!("{players} {files} --resume --seed 4"), "the grade was begun with seed 3, not 4");
    folder.refuses("match random random --out g --resume", "not the header of a match file");
    assert_eq!(folder.json(&format!("{players} {files} --resume")), whole);
    assert!(folder.read("g").starts_with(&begun) && folder.read("g").lines().count() == 31);
    assert_eq!(folder.read("g.csv"), folder.read("whole.csv"));
}

#[test]
fn a_grade_file_resumes_wherever_it_was_cut_and_is_refused_if_damaged() {
    let folder = Folder::new();
    let sample = include_str!("grade-format-1.jsonl");
    let line = "grade random alphabeta:depth=2 -g tictactoe --positions-file positions --out g --resume";
    folder.write("positions", "a1 b1\nstartpos\na1 b2 c3\n");
    folder.write("g", sample);
    let whole = folder.json(line);
    assert!(whole["positions"] == 2 && folder.read("g") == sample, "{whole}");
    for length in (0..sample.len()).step_by(211) {
        folder.write("g", &sample[..length]);
        assert_eq!(folder.json(line), whole, "cut at {length}");
    }
    for (damaged, message) in [
        (sample.replace("\"index\":1", "\"index\":0"), "line 3: position 1 is there twice"),
        (sample.replace("\"index\":1", "\"index\":7"), "line 3: position 8 does not belong"),
        (sample.replace("\"answers\":[", "\"answers\":[\"c1\","), "line 2: position 1 does not belong"),
        (sample.replace("\"moves\"", "\"boxes\""), "line 2: this is not a position of a grade"),
    ] {
        folder.write("g", &damaged);
        folder.refuses(line, message);
        assert_eq!(folder.read("g"), damaged);
    }
}
