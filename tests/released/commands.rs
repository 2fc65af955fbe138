//! The commands of `inarow` that work on one game or position, and the players.

use serde_json::{Value, json};

use crate::{ENDGAME, INAROW, assert_contains, assert_keys, assert_members, inarow, run};

const SHARED_FLAGS: &str = "--depth 2 --time 1.5s --nodes 2M --threads 1 --hash 8";

#[test]
fn every_command_has_help_with_its_flags() {
    for command in "serve play analyze solve verify review match grade ugi perft bench window completions".split(' ') {
        assert_contains(&inarow(&format!("{command} --help")).succeeded().out, command);
    }
    assert_contains(&inarow("bench --help").out, "--latency");
    let window = inarow("window --help").out;
    for flag in ["--from", "--game", "--seed", "--threads", "--hash"] {
        assert_contains(&window, flag);
    }
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        assert_contains(&inarow(&format!("completions {shell}")).succeeded().out, "analyze");
    }
}

#[test]
fn bad_input_exits_with_1_and_bad_usage_with_2() {
    for (arguments, status) in [("analyze 4444444", 1), ("solve --no-such-flag", 2), ("perft", 2)] {
        let run = inarow(arguments);
        assert_eq!((run.status, run.out.as_str(), run.err.is_empty()), (status, "", false), "{arguments}");
    }
}

#[test]
fn solve_prints_a_line_for_each_line() {
    let run = run(INAROW, "solve", "4455\n\n# note\n4455 3\n1212121\n4455\n4444444\n4455\n");
    let expected =
        "4455 18\n\n# note\n4455 18\n1212121\tover: x won\n4455 18\nerror: line 7: move 7: column 4 is full\n4455 18\n";
    assert_eq!((run.status, run.out.as_str()), (1, expected));
}

#[test]
fn solve_takes_its_flags() {
    for (flags, input, line) in [
        ("--weak", "44553", "44553 loss"),
        ("--weak", "4455", "4455 win"),
        ("--pons", "7 2", "7 2"),
        ("--no-book --nodes 100", "44", "44\tunknown"),
        ("--fresh --no-book --threads 2 --hash 8 --time 1min", "4455", "4455 18"),
        ("--no-book --depth 3", "4455", "4455 18"),
        ("--no-book --depth 2", "4455", "4455\tunknown"),
        ("--game tictactoe", "startpos", "startpos\tdraw"),
        ("--game tictactoe", "a1 a2 b1 b2", "a1 a2 b1 b2\tx wins in 1, best c1"),
        ("--game tictactoe --weak", "a1 a2 b1", "a1 a2 b1\tx wins"),
    ] {
        let out = run(INAROW, &format!("solve {flags}"), input).out;
        assert!(out.starts_with(line) && out.lines().count() == 1, "{flags}: {out}");
    }
    assert_eq!(run(INAROW, "solve", "7 2").status, 1);
    assert_eq!(inarow(&format!("solve {ENDGAME}")).succeeded().out, format!("{ENDGAME} 2\n"));
}

#[test]
fn solve_gives_json() {
    let solved = inarow("solve 121212 --json").json();
    let members = json!({"position": "121212", "winner": "x", "plies": 1, "shortest": true, "score": 18, "best": "1"});
    assert_members(&solved, members);
    assert!(solved["nodes"].is_u64() && solved["ms"].is_number());
    let unknown = inarow("solve 44 --no-book --nodes 100 --json").json();
    assert_members(&unknown, json!({"winner": null, "plies": null, "score": null}));
    let refused: Value = serde_json::from_str(&run(INAROW, "solve --json", "4444444").out).unwrap();
    assert_members(&refused, json!({"line": 1, "error": "move 7: column 4 is full"}));
}

#[test]
fn a_proof_is_written_and_checked() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("win.txt");
    inarow(&format!("solve --game free:4x3:3 startpos --proof '{}'", path.display())).succeeded();
    let verify = || inarow(&format!("verify '{}' --json", path.display()));
    let verified = verify().json();
    assert_members(&verified, json!({"game": "free:4x3:3", "winner": "x"}));
    assert_keys(&verified, "position positions line plies");

    let header = "inarow-proof 1\ngame tictactoe\nstart xx1/oo1/3 x\nwinner x\n";
    for (answer, status) in [("c1", 0), ("c3", 1)] {
        std::fs::write(&path, format!("{header}xx1/oo1/3 x\t{answer}\n")).unwrap();
        assert_eq!(verify().status, status);
    }
}

#[test]
fn analyze_values_every_move() {
    assert_contains(&inarow("analyze 4455 --depth 4").succeeded().out, "Red wins in 2 moves");
    inarow(&format!("analyze --game trinity {SHARED_FLAGS} --seed 1")).succeeded();
    let analysis = inarow("analyze 4455 --depth 4 --json").json();
    let win = json!({"value": 999_999_997, "winner": "x", "plies": 3, "shortest": true, "score": 18});
    assert_members(&analysis, win.clone());
    assert_members(&analysis["moves"][0], win);
    assert_keys(&analysis, "position best line depth nodes ms");
    assert_eq!((analysis["moves"].as_array().unwrap().len(), &analysis["moves"][0]["move"]), (7, &analysis["best"]));
    assert!(analysis["best"].is_string() && analysis["line"][0] == analysis["best"]);
}

#[test]
fn minimax_and_alphabeta_never_change() {
    for (game, depth, value, nodes) in [("connect4", 4, -35, [2801, 987, 236]), ("trinity", 4, -426, [4209, 1665, 321])]
    {
        let players = ["minimax:eval=windows", "alphabeta:ordering=off", "alphabeta:ordering=on"];
        for (player, nodes) in players.into_iter().zip(nodes) {
            let search = inarow(&format!("analyze --game {game} --player {player} --depth {depth} --json")).json();
            assert_members(&search, json!({"value": value, "nodes": nodes, "depth": depth, "winner": null}));
        }
    }
    let centre = inarow("analyze --game trinity --player minimax:eval=centre --json").json();
    assert_members(&centre, json!({"value": -2, "best": "f1", "depth": 4}));
    assert_members(&inarow("analyze --player alphabeta --json").json(), json!({"value": 525, "nodes": 7068}));
}

#[test]
fn every_player_takes_its_options() {
    let (casual, strong) = ("time=1min,nodes=50k", "time=1min,nodes=50k,threads=2,hash=4");
    let mut players: Vec<String> = ["easy", "medium", "ninja1", "ninja2", "ninja3", "ninja4"]
        .map(|name| format!("{name}:{casual}"))
        .into_iter()
        .chain(["hard", "perfect", "exhaustive"].map(|name| format!("{name}:{strong}")))
        .collect();
    players.push(format!("engine:{strong},depth=4,eval=windows"));
    players.push(format!("minimax:{casual},depth=2,eval=runs"));
    players.push(format!("alphabeta:{casual},depth=2,eval=centre,ordering=off"));
    for player in players {
        assert_members(&inarow(&format!("analyze 121212 --player {player} --json")).json(), json!({"best": "1"}));
    }
}

#[test]
fn review_finds_the_turning_points() {
    assert_contains(&inarow(&format!("review 4455667 {SHARED_FLAGS}")).succeeded().out, "inarow play ");
    let review = inarow("review 4455667 --json").json();
    assert_members(&review, json!({"position": "4455667", "moves": ["4", "4", "5", "5", "6", "6", "7"]}));
    assert_eq!(review["values"].as_array().unwrap().len(), 8);
    assert_members(&review["values"][0], json!({"winner": "x", "plies": 41, "shortest": true, "score": 1}));
    let points = review["turning_points"].as_array().unwrap();
    assert_members(&points[0], json!({"ply": 3, "side": "x", "move": "5", "before": "x", "after": "o", "best": "4"}));
    assert!(points.len() == 2 && points[1]["line"][0].is_string());
}

#[test]
fn play_takes_moves_and_commands() {
    let out = run(INAROW, "play human human --from 44 --depth 2", "help\nhint\n5\nundo\n3\nquit\n").succeeded().out;
    assert_contains(&out, "(x)");
    assert_contains(&out, "--from \"443\"");
    let game = run(INAROW, "play human human --game tictactoe --from 'a1 a2' --json", "b1\n1,1\n0 2\n").json();
    assert_members(&game, json!({"game": "tictactoe", "x": "human", "o": "human", "winner": "x"}));
    assert_keys(&game, "start");
    assert!(game["moves"].as_array().unwrap().ends_with(&[json!("b1"), json!("b2"), json!("c1")]));
    let seeded = || inarow(&format!("play random easy --seed 3 --json {SHARED_FLAGS}")).json();
    assert_eq!(seeded()["moves"], seeded()["moves"]);
}

#[test]
fn perft_counts_move_sequences() {
    let counted = inarow("perft 4 --json").json();
    assert_members(&counted, json!({"position": "startpos", "depth": 4, "leaves": 2401}));
    assert_keys(&counted, "ms");
    assert_eq!(inarow("perft 2 444444 --divide").succeeded().out, "1: 6\n2: 6\n3: 6\n5: 6\n6: 6\n7: 6\n36\n");
}

#[test]
fn bench_gives_json() {
    let bench = inarow("bench --json").json();
    assert_keys(&bench, "cpu signature");
    assert_keys(&bench["parts"][0], "name nodes ms nps");
}
