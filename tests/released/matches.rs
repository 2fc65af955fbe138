//! `match` and `grade`, their files, and what an outside bot is told.

use std::fs;

use serde_json::{Value, json};

use crate::{assert_contains, assert_keys, assert_members, inarow};

const RESULTS: &str = "wins losses draws score elo elo_error normalised_elo normalised_elo_error pairs";

#[test]
fn the_summary_has_its_keys() {
    let flags = "--games 40 --seed 1 --depth 2 --nodes 1M --time 1min --margin 1s --timeout 1min --threads 1 --hash 1";
    let summary = inarow(&format!("match alphabeta:depth=4 random {flags} --concurrency 2 --json")).json();
    assert_members(&summary, json!({"game": "connect4", "seed": 1, "games": 40, "stronger": "alphabeta:depth=4"}));
    assert_keys(&summary, &format!("distinct reasons verdict {RESULTS}"));
    let first = &summary["players"][0];
    assert_keys(first, &format!("name {RESULTS} x o against forfeits ms longest_ms nodes depth"));
    assert_keys(&first["against"]["random"], "wins losses draws score");
    assert_eq!((first["pairs"].as_array().unwrap().len(), &first["wins"]), (5, &summary["wins"]));
}

#[test]
fn round_robins_clocks_and_early_stops_work() {
    let table =
        inarow("match random random minimax:depth=1 --game tictactoe --games 6 --clock 1min+100ms --json").json();
    let names: Vec<_> = table["players"].as_array().unwrap().iter().map(|player| &player["name"]).collect();
    assert_eq!(names, ["random #1", "random #2", "minimax:depth=1"]);
    let stopped = inarow("match alphabeta:depth=4 random --sprt 0,100 --seed 1 --json").json();
    assert_keys(&stopped["sprt"], "elo0 elo1 llr bound accepted");
    assert!(stopped["games"].as_u64().unwrap() < 1000);
}

#[test]
fn files_are_written_kept_and_resumed() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).display().to_string();
    let (openings, out, csv, report) = (path("openings.txt"), path("m.jsonl"), path("m.csv"), path("m.html"));
    fs::write(&openings, "# ours\n44\n\n7/7/7/7/7/3x3 o\n").unwrap();
    let players = format!("match minimax:depth=1 random --out '{out}'");
    let command = format!("{players} --games 4 --openings '{openings}' --csv '{csv}' --report '{report}'");
    inarow(&command).succeeded();
    assert_eq!(inarow(&command).status, 1);
    inarow(&format!("{command} --force --concurrency 1")).succeeded();

    let text = fs::read_to_string(&out).unwrap();
    let lines: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_keys(&lines[0], "format version settings");
    let first =
        json!({"index": 0, "pair": 0, "x": "minimax:depth=1", "o": "random", "start": "7/7/7/7/7/7 x", "opening": 2});
    assert_members(&lines[1], first);
    assert_keys(&lines[1], "moves winner reason movers ms nodes depth");
    assert_members(&lines[3], json!({"start": "7/7/7/7/7/3x3 o", "opening": 0}));
    let columns = "index,pair,x,o,winner,reason,plies,opening,x_ms,o_ms,x_nodes,o_nodes,start,moves,detail";
    assert_contains(fs::read_to_string(&csv).unwrap().lines().next().unwrap(), columns);
    assert_contains(&fs::read_to_string(&report).unwrap(), "minimax:depth=1");

    fs::write(&out, &text[..text.len() - 10]).unwrap();
    assert_members(&inarow(&format!("{players} --resume --json")).json(), json!({"games": 4}));
}

#[test]
fn grade_marks_a_player() {
    let grades =
        inarow("grade exhaustive --game drop:5x4:4 --positions 3 --seed 2 --time 1min --concurrency 1 --json").json();
    assert_members(&grades, json!({"game": "drop:5x4:4", "player": "exhaustive", "seed": 2, "forfeits": []}));
    assert_keys(&grades, "stages blunders");
    assert!(grades["positions"] != 0 && grades["kept"] == grades["positions"] && grades["best"] == grades["positions"]);
    assert_contains(
        &inarow("grade random --game tictactoe --positions 6 --depth 1").succeeded().out,
        "Kept the result",
    );
}

/// Lists two options, logs what it reads, and always answers `1`, which is illegal once that column is full.
#[cfg(unix)]
const BOT: &str = r#"
while read -r line; do
    echo "$line" >>"$1"
    case $line in
        ugi) printf 'option name game type string\noption name seed type string\nugiok\n' ;;
        isready) echo readyok ;;
        go*) echo "last words" >&2; printf 'info depth 3 nodes 42\nbestmove 1\n' ;;
        quit) exit ;;
    esac
done
"#;

#[test]
#[cfg(unix)]
fn an_outside_bot_hears_the_documented_commands() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).display().to_string();
    let (bot, log, openings, out) = (path("bot.sh"), path("log"), path("openings.txt"), path("m.jsonl"));
    fs::write(&bot, BOT).unwrap();
    fs::write(&openings, "1111\n").unwrap();
    let player = format!("'ugi:sh {bot} {log}'");
    let command = format!("match {player} {player} --games 2 --openings '{openings}' --out '{out}' --force --json");
    for (limit, go) in [("", "go movetime 100\n"), ("--depth 3", "go depth 3\n"), ("--clock 1min", "go p1time 60000")] {
        let summary = inarow(&format!("{command} {limit}")).json();
        assert_members(&summary["reasons"], json!({"illegal": 2}));
        assert_eq!(summary["players"][0]["nodes"].as_f64(), Some(42.0));
        assert_contains(&fs::read_to_string(&log).unwrap(), go);
    }
    let heard = fs::read_to_string(&log).unwrap();
    let position = "position fen 7/7/7/7/7/7 x moves 1 1 1 1\n";
    for line in
        ["ugi\n", "setoption name game value connect4\n", "name seed value ", "isready\n", "uginewgame\n", position]
    {
        assert_contains(&heard, line);
    }
    let game: Value = serde_json::from_str(fs::read_to_string(&out).unwrap().lines().last().unwrap()).unwrap();
    assert_keys(&game, "detail stderr");
    assert_members(&inarow(&format!("play {player} human --from 121212 --json")).json(), json!({"winner": "x"}));
    assert_keys(&inarow(&format!("grade {player} --game drop:5x4:4 --positions 1 --json")).json(), "kept");
}
