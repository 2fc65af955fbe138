//! `inarow tune`.

use serde_json::json;

use crate::Folder;

const BOT: &str = "'ugi:sh bot.sh tunable .'";

#[test]
fn a_bots_number_is_improved_and_a_resumed_tuning_ends_alike_on_any_threads() {
    let folder = Folder::new();
    let line = format!("tune {BOT} --games 40 --test-games 20 --seed 1 --out t --plot t.svg");
    let tuned = folder.json(&format!("{line} -j 1"));
    assert_eq!(tuned["start"], json!({ "Skill": 4, "Idle Number": 4 }));
    assert!(tuned["values"]["Skill"].as_u64().unwrap() > 5 && tuned["gain"] == true, "{tuned}");
    assert!(folder.read("t.svg").contains("Idle Number = "));
    assert!(!folder.read("input").contains("name Hash"));

    folder.keep_lines("t", 8);
    assert_eq!(folder.json(&format!("tune {BOT} --out t --resume -j 3")), tuned);
    assert!(folder.run(&format!("tune {BOT} --out t --resume")).ends_with("write them into the player.\n"));
    folder.refuses(&format!("tune {BOT} --out t --resume --games 60"), "games");
    folder.refuses(&line, "--force");
}

#[test]
fn no_gain_is_claimed_for_a_number_that_does_not_matter() {
    let tuned = Folder::new().json(&format!("tune {BOT} --only 'idle number' --games 10 --test-games 10"));
    assert_eq!(
        [&tuned["values"], &tuned["elo"], &tuned["gain"]],
        [&json!({ "Idle Number": 4 }), &json!(0.0), &json!(false)]
    );
}

#[test]
fn a_students_constant_is_tuned_in_a_copy() {
    let folder = Folder::new();
    folder.add_checkout("ana");
    let agent = "ana/Comportamiento_Agente/AgenteEstudiante.cpp";
    let source = folder.read(agent).replace("limit + HAS(\"too-deep\")", "limit + EXTRA");
    folder.write(agent, source.replace("namespace {", "constexpr int EXTRA = 0; // tune 0 1\r\nnamespace {"));
    let before = folder.contents();
    let tuned = folder.json("tune course:ana --game tictactoe --depth 1 --games 30 --test-games 2 --seed 1");
    assert_eq!(tuned["values"], json!({ "EXTRA": 1 }));
    assert!(folder.contents() == before);
}

#[test]
fn what_cannot_be_tuned_is_refused_with_the_cause() {
    let folder = Folder::new();
    folder.add_checkout("ana");
    for (line, message) in [
        ("hard".into(), "has numbers to tune"),
        ("course:ana".into(), "end its line with // tune LOW HIGH"),
        ("'ugi:sh bot.sh options .'".into(), "the bot has nothing to tune"),
        (format!("{BOT} --only Speed"), "it has Skill, Idle Number"),
        (format!("{BOT} --games 7"), "games come in pairs"),
        (format!("{BOT} --game trinity"), "the player gave no first move"),
    ] {
        folder.refuses(&format!("tune {line}"), message);
    }
}

#[test]
fn a_file_of_format_1_is_resumed() {
    let folder = Folder::new();
    let answers = "ugi) echo option name N type spin default 4 min 0 max 9; echo ugiok;; is*) echo readyok;; go*) echo bestmove 1";
    folder.write("one.sh", format!("while read -r line; do case $line in {answers};; esac; done"));
    folder.write("t", include_str!("tuning-format-1.jsonl"));
    let tuned = folder.json("tune 'ugi:sh one.sh' --out t --resume");
    assert_eq!([&tuned["games"], &tuned["test_games"], &tuned["seed"]], [4, 2, 1]);
    assert!(folder.read("t").starts_with(include_str!("tuning-format-1.jsonl")));
}
