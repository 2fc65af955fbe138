use inarow::{Game, Limits, Outcome, Record, Settings, Solver};
use serde_json::{Value, json};

use crate::{Folder, words};

fn opening(game: &Value) -> String {
    words(&game["moves"])[..game["opening"].as_u64().unwrap() as usize].join(" ")
}

#[test]
fn a_seed_gives_the_same_games_at_any_concurrency_in_every_game() {
    let folder = Folder::new();
    for game in ["connect4", "trinity", "tictactoe", "gomoku", "drop:4x4:2", "free:2x2:2"] {
        let [one, five, reseeded] = [(7, 1), (7, 5), (8, 1)].map(|(seed, workers)| {
            folder
                .run(&format!("match engine:nodes=300 random -g {game} -n 8 --seed {seed} -j {workers} -o m --force"));
            folder.games("m")
        });
        assert!(one.len() == 8 && one == five && one != reseeded, "{game}");
        for pair in one.chunks(2) {
            assert_eq!(
                [&pair[0]["x"], &pair[0]["o"], &pair[0]["pair"]],
                [&pair[1]["o"], &pair[1]["x"], &pair[1]["pair"]]
            );
            assert_eq!(opening(&pair[0]), opening(&pair[1]));
        }
    }
}

#[test]
fn the_summary_adds_up_the_games() {
    let folder = Folder::new();
    let summary = folder.json("match random random --game tictactoe --games 200 --seed 1 --out m");
    let games = folder.games("m");
    let won_as =
        |side: &str, name: &str| games.iter().filter(|game| game["winner"] == side && game[side] == name).count();
    assert_eq!(summary["players"][0]["x"]["wins"], won_as("x", "random #1"));
    assert_eq!(summary["players"][0]["o"]["losses"], won_as("x", "random #2"));
    assert_eq!(summary["wins"], won_as("x", "random #1") + won_as("o", "random #1"));
    assert_eq!(summary["losses"], won_as("x", "random #2") + won_as("o", "random #2"));
    assert_eq!(summary["draws"], games.iter().filter(|game| game["winner"] == "draw").count());
    let mut pairs = [0; 5];
    for pair in games.chunks(2) {
        let points =
            |game: &Value, side: &str| 2 * usize::from(game["winner"] == side) + usize::from(game["winner"] == "draw");
        pairs[points(&pair[0], "x") + points(&pair[1], "o")] += 1;
    }
    assert_eq!(summary["pairs"], json!(pairs));
}

#[test]
fn openings_vary_by_default() {
    // 400 games of Trinity go beyond its stock of openings.
    for game in ["connect4", "trinity"] {
        let summary =
            Folder::new().json(&format!("match alphabeta alphabeta:eval=runs -d 2 -g {game} -n 400 --seed 1"));
        assert!(summary["distinct"].as_u64().unwrap() >= 390, "{summary}");
    }
}

#[test]
fn openings_are_level_where_that_can_be_proved() {
    let folder = Folder::new();
    folder.run("match random random --game tictactoe --games 60 --seed 1 --out m");
    let mut solver = Solver::new(&Settings::default());
    for game in folder.games("m") {
        let record = Record::parse("tictactoe".parse::<Game>().unwrap(), &opening(&game)).unwrap();
        let verdict = solver.solve(record.position(), &Limits::default()).unwrap().verdict;
        assert_eq!(verdict.unwrap().outcome, Outcome::Draw, "{record}");
    }
}

#[test]
fn two_games_fifty_times_are_reported_and_prove_nothing() {
    let folder = Folder::new();
    folder.write("openings", "startpos");
    let summary = folder.run("match alphabeta:depth=4 'ugi:sh bot.sh none .' --openings openings");
    assert!(summary.contains("100 games, 2 distinct") && summary.contains("+100 =0 -0"), "{summary}");
    assert!(summary.contains("98 games had been played before"));
    assert!(summary.ends_with("is stronger: there are only 2 distinct games.\n"), "{summary}");
}

#[test]
fn the_summary_ends_by_saying_who_is_stronger() {
    let last_line =
        |players: &str| Folder::new().run(&format!("match {players} --seed 1")).lines().last().unwrap().to_owned();
    assert_eq!(last_line("random alphabeta:depth=3"), "alphabeta:depth=3 is stronger than random.");
    assert_eq!(
        last_line("minimax minimax -d 2"),
        "The games cannot tell whether minimax #1 or minimax #2 is stronger."
    );
    assert!(last_line("alphabeta:depth=3 random --games 4").ends_with("is stronger: there are too few."));
    assert_eq!(last_line("random alphabeta:depth=3 random"), "alphabeta:depth=3 is stronger than each of the others.");
}

#[test]
fn an_infinite_elo_is_null() {
    let summary = Folder::new().json("match random 'ugi:sh bot.sh illegal .' --games 4 --seed 1");
    assert_eq!([&summary["wins"], &summary["elo"], &summary["elo_error"]], [&json!(4), &Value::Null, &Value::Null]);
}

#[test]
fn a_round_robin_gives_every_pairing_the_same_openings() {
    let folder = Folder::new();
    let summary = folder.run("match random minimax:depth=1 minimax:depth=3 --games 60 --seed 1 --out m");
    assert!(summary.contains("Score against") && summary.contains("1. minimax:depth=3"), "{summary}");
    for round in folder.games("m").chunks(6) {
        let seatings: std::collections::HashSet<_> = round.iter().map(|game| [&game["x"], &game["o"]]).collect();
        assert!(seatings.len() == 6 && round.iter().all(|game| opening(game) == opening(&round[0])));
    }
}

#[test]
fn an_sprt_stops_at_the_same_game_at_any_concurrency() {
    let folder = Folder::new();
    for (players, accepted) in [("alphabeta:depth=2 random", "H1"), ("random alphabeta:depth=2", "H0")] {
        let [one, four] =
            [1, 4].map(|workers| folder.json(&format!("match {players} --sprt -5,20 --seed 1 -j {workers}")));
        assert_eq!(one["sprt"]["accepted"], accepted);
        assert_eq!([&one["games"], &one["sprt"]], [&four["games"], &four["sprt"]]);
        assert!(one["games"].as_u64().unwrap() < 200);
    }
}

#[test]
fn bad_requests_name_their_cause_and_write_nothing() {
    let folder = Folder::new();
    for (request, message) in [
        ("random", "2 to 256 players, not 1"),
        ("random randim", "unknown player 'randim'"),
        ("random human", "inarow play"),
        ("random ugi:", "a command must follow"),
        ("random ugi:./missing", "cannot start the bot \"./missing\""),
        ("random \"ugi:'bot\"", "unclosed quote"),
        ("random random --games 7", "play 6 or 8"),
        ("random random easy --games 4", "3 players play 6 to"),
        ("random random easy --sprt 0,5", "two players"),
        ("random random --sprt 5,0", "the lower first"),
        ("random random --sprt nan,5", "the lower first"),
        ("random random --clock 10+1", "such as 10s+100ms"),
        ("random random --time 0ms", "time must be more than 0"),
        ("random random --openings missing", "missing: No such file"),
        ("random random --csv m", "cannot share a file"),
        ("random random --report nowhere/r.html", "its folder does not exist"),
        ("random random --resume", "no such match to resume"),
    ] {
        folder.refuses(&format!("match {request} --out m"), message);
        assert!(!folder.path("m").exists(), "{request}");
    }
}
