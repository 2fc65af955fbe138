use inarow::{Limits, Record, Settings, Solver};

use crate::Folder;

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
