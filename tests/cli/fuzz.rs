//! Every parser, given damaged copies of good input. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` give longer or other runs.

use inarow::{Game, Limits, Player, Position, Record, Settings, Solver};
use inarow_arena::parse_openings;
use inarow_controller::{Colour, Controller, Event, View};
use inarow_platform::files::decode;
use inarow_platform::{parse_count, parse_duration};
use inarow_proof::verify_proof;
use inarow_protocols::gomocup::serve_gomocup;
use inarow_protocols::ugi::{UgiOptions, serve_ugi};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::inarow;

/// Pieces that tend to reach a parser's edges.
#[rustfmt::skip]
const SPLINTERS: &[&str] = &[
    "", "", "0", "1", "9", "-1", "20", "255", "65536", "4294967295", "18446744073709551615", "99999999999999999999999",
    "1e999", "0.5", "nan", "x", "o", "/", " ", "\t", "\n", "\r", ",", ":", "=", "&", "%", "%ff", "#", "\"", "[", "]", "{", "}",
    "null", "pass", "moves", "startpos", "é", "İ", "٣", "\u{feff}", "\0", "\u{1b}[31m",
];
const POSITIONS: &[&str] = &[
    "4453",
    "7/7/7/7/3o3/2oxx2 x moves 1,2",
    "4x4/9/9/9/x7o/9/9/9/4o4 x 2 1 moves f1 g1 d1",
    "https://example.org/?game=trinity&pos=f1+g1#top",
    "?game=free%3A19x19%3A5&pos=s19,a1",
    "?game=drop:9x9:5&pos=9918",
];
/// An `@` stands for the position on the board.
const PAGE_MESSAGES: &[&str] = &[
    r#"{"type":"start","setup":{"game":"trinity","position":"f1 g1","ply":1,"players":["human","engine:depth=2"],"seed":7}}"#,
    r#"{"type":"start","setup":{"game":"tictactoe","position":"a1 a2 b1 b2","players":["human","human"]}}"#,
    r#"{"type":"reopen","review":true,"saved":{"version":2,"id":"1","game":"connect4","start":"startpos","lines":[{"after":0,"moves":"4 4 5"},{"after":1,"moves":"3"}],"played":"4 3","players":["human","easy"],"kind":"scored","names":[null,null],"rowOneAtBottom":false}}"#,
    r#"{"type":"goToMove","node":4}"#,
    r#"{"type":"deleteVariation","at":"@"}"#,
    r#"{"type":"play","cell":2,"at":"@"}"#,
    r#"{"type":"goTo","ply":1}"#,
    r#"{"type":"newGame","game":"free:5x4:3","levelStart":true}"#,
    r#"{"type":"players","players":["easy","human"]}"#,
    r#"{"type":"undo"}"#,
];
const UGI_SCRIPT: &str = "ugi\nsetoption name game value trinity\nsetoption name hash value 2\nuginewgame\n\
    position fen 4x4/9/9/9/x7o/9/9/9/4o4 x 2 1 moves f1\nquery result\ngo p1time 900 p2time 900 p1inc 10 p2inc 10\n\
    position startpos moves f1 g1\ngo depth 2 nodes 50 movetime 10\n";
const GOMOCUP_SCRIPT: &str = "RECTSTART 9,8\nINFO rule 4\nINFO max_depth 2\nINFO max_node 50\nINFO timeout_turn 10\n\
    INFO time_left 2147483647\nBOARD\n1,1,2\n2,2,1\n3,1,2\nDONE\nTURN 0,0\nTAKEBACK 0,0\nRESTART\nBEGIN\n";

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}

/// One of the samples, with a few short stretches overwritten.
fn damaged(samples: &'static [&'static str]) -> impl Strategy<Value = Vec<u8>> {
    let piece = prop_oneof![9 => select(SPLINTERS).prop_map(Vec::from), 1 => any::<[u8; 2]>().prop_map(Vec::from)];
    (select(samples), prop::collection::vec((any::<Index>(), 0..3usize, piece), 0..4)).prop_map(|(sample, edits)| {
        let mut bytes = Vec::from(sample);
        for (place, length, piece) in edits {
            let start = place.index(bytes.len() + 1);
            bytes.splice(start..bytes.len().min(start + length), piece);
        }
        bytes
    })
}

/// A refusal must be one short line that a terminal shows as it is.
#[track_caller]
fn accepted<T>(result: Result<T, impl ToString>) -> Option<T> {
    let check = |message: String| {
        assert!((5..400).contains(&message.len()) && !message.contains(char::is_control), "{message:?}")
    };
    result.map_err(|error| check(error.to_string())).ok()
}

/// Returns the refusal, if there is one.
fn send(controller: &mut Controller, message: &str) -> Option<String> {
    let position = serde_json::to_string(&controller.view().at).unwrap();
    let events = controller.request_json(&message.replace("\"@\"", &position));
    assert!(matches!(events.last(), Some(Event::View { view }) if **view == controller.view()), "{message}");
    events.into_iter().find_map(|event| if let Event::Fault { text } = event { Some(text) } else { None })
}

fn stones_on_board(view: &View) -> Vec<Option<Colour>> {
    view.board.cells.iter().map(|cell| cell.stone).collect()
}

/// What the rules alone make of the view's link.
fn stones_of_link(view: &View) -> Vec<Option<Colour>> {
    let link = if view.query.is_empty() { "startpos" } else { &view.query };
    let record = Record::parse(view.board.game.parse().unwrap(), link).unwrap();
    let stone = |(row, column)| record.position().stone(row, column).map(Colour::from);
    record.game().places().map(stone).collect()
}

/// Otherwise their damaged copies would reach no further than the parser.
#[test]
fn the_pages_sample_messages_are_sound() {
    let mut controller = Controller::default();
    for message in PAGE_MESSAGES {
        assert_eq!(send(&mut controller, message), None, "{message}");
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn positions_links_and_openings(bytes in damaged(POSITIONS)) {
        let text = decode(&bytes);
        for game in ["connect4", "trinity", "free:19x19:5", "drop:9x9:5"].map(|name| name.parse().unwrap()) {
            if let Some(read) = accepted(Record::parse(game, &text)) {
                prop_assert_eq!(Record::parse(game, &read.to_string()).unwrap(), read);
            }
            if let Some(openings) = accepted(parse_openings(game, text.lines())) {
                prop_assert_eq!(&parse_openings(game, openings.iter().map(String::as_str)).unwrap(), &openings);
            }
        }
    }

    #[test]
    fn board_files(bytes in damaged(&[include_str!("../data/board.txt"), "2 2 2\n0 1\n0 0\n0 2"])) {
        if let Some(read) = accepted(Position::from_board_file(&decode(&bytes))) {
            prop_assert_eq!(*Record::parse(read.game(), &read.to_string()).unwrap().position(), read);
        }
    }

    #[test]
    fn names_and_amounts(bytes in damaged(&["engine:time=1.5s,nodes=2M,hash=4", "alphabeta:depth=7,eval=runs", "drop:7x6:4", "250ms", "2k"])) {
        let text = decode(&bytes);
        accepted(Player::new(&text, &Settings::default()));
        accepted(parse_duration(&text));
        accepted(parse_count(&text));
        if let Some(game) = accepted(text.parse::<Game>()) {
            prop_assert_eq!(game.to_string().parse::<Game>().unwrap(), game);
        }
    }

    #[test]
    fn proofs(bytes in damaged(&[include_str!("../data/proof-v1.txt"), include_str!("../data/proof-v2.txt")])) {
        if let Some(verified) = accepted(verify_proof(&bytes[..])) {
            let solution = Solver::new(&Settings::default()).solve_weak(&verified.start, &Limits::default()).unwrap();
            prop_assert_eq!(verified.outcome, solution.verdict.unwrap().outcome);
        }
    }

    #[test]
    fn ugi_lines(mut bytes in damaged(&[UGI_SCRIPT])) {
        bytes.extend(b"\nstop\nisready\n");
        let options = UgiOptions { game: Game::CONNECT4, player: "random".into(), settings: Settings::default() };
        let mut output = Vec::new();
        serve_ugi(options, &bytes[..], &mut output).unwrap();
        let output = String::from_utf8(output).unwrap();
        prop_assert!(output.ends_with("readyok\n") && !output.replace('\n', "").contains(char::is_control), "{output:?}");
    }

    #[test]
    fn gomocup_lines(mut bytes in damaged(&[GOMOCUP_SCRIPT])) {
        bytes.extend(b"\nDONE\nSTART 15\n");
        let mut output = Vec::new();
        serve_gomocup("random", Settings::default(), &bytes[..], &mut output).unwrap();
        let output = String::from_utf8(output).unwrap();
        prop_assert!(output.ends_with("\nOK\n") && !output.replace('\n', "").contains(char::is_control), "{output:?}");
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn page_messages(messages in prop::collection::vec(damaged(PAGE_MESSAGES), 5)) {
        let mut controller = Controller::default();
        for message in messages {
            let message = String::from_utf8_lossy(&message);
            let before = controller.view();
            let is_refused = send(&mut controller, &message).is_some();
            let after = controller.view();
            if serde_json::from_str::<serde_json::Value>(&message).is_err() {
                prop_assert!(is_refused, "{message}");
            }
            // A page must show some game, so a start that is refused still begins one.
            if is_refused && !message.contains(r#""setup""#) {
                prop_assert_eq!(&after.board, &before.board, "a refusal changes nothing: {}", message);
            }
            prop_assert_eq!(stones_on_board(&after), stones_of_link(&after), "{}", message);
        }
    }

    #[test]
    fn match_files(bytes in damaged(&[include_str!("../arena/match-format-1.jsonl")])) {
        let folder = tempfile::tempdir().unwrap();
        let [file, csv, report] = ["m", "m.csv", "m.html"].map(|name| folder.path().join(name).display().to_string());
        std::fs::write(&file, &bytes).unwrap();
        let flags = ["--games", "6", "--resume", "--out", &file, "--csv", &csv, "--report", &report];
        let run = inarow(&[&["match", "alphabeta:depth=2", "random"], &flags[..]].concat(), "");
        if run.status != 0 {
            prop_assert!(run.status == 1 && run.err.contains(&file), "{}", run.err);
            prop_assert_eq!(std::fs::read(&file).unwrap(), bytes, "a refused file is left as it was");
        }
    }
}
