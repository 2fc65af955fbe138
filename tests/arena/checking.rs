//! `inarow check`, on planted slips and on searches that are right in ways of their own.

use inarow::{Game, Record};
use serde_json::Value;

use crate::{Folder, INAROW};

fn check(folder: &Folder, arguments: &str) -> Value {
    let output = folder.start(&format!("check {arguments} --json")).wait_with_output().unwrap();
    let found: Value = serde_json::from_slice(&output.stdout).expect(arguments);
    assert_eq!(output.status.code(), Some(i32::from(!found["fault"].is_null())), "{found}");
    found
}

#[test]
fn each_planted_slip_is_caught_named_and_shrunk() {
    let mut folder = Folder::with_student();
    let mut missed = Vec::new();
    for (habits, fault, slip, depth) in [
        ("sides-by-depth", "value", "sides", 2),
        ("swaps-bounds", "value", "bounds", 2),
        ("swaps-bounds orders", "value", "bounds", 3),
        ("min-raises-alpha", "pruning", "no-cut-offs", 2),
        ("overwrites", "crash", "overwritten", 2),
        ("ties-replace", "move", "ties", 2),
        ("pass-is-leaf", "value", "pass", 3),
        ("pass-is-the-end orders", "value", "pass", 2),
        ("pass-crashes", "crash", "pass", 2),
        ("no-pass", "crash", "pass", 2),
        ("scores-for-mover", "value", "perspective", 1),
        ("skips-first pass-is-leaf", "value", "skipped-move", 1),
        ("starts-at-zero", "value", "initial-value", 1),
        ("starts-at-zero no-pass", "crash", "initial-value", 1),
        ("too-deep", "value", "depth", 1),
        ("late-win-test", "value", "win", 1),
    ] {
        folder = folder.with_habits(habits);
        let found = check(&folder, "course:ana --depth 3 --positions 32");
        let position = found["position"].as_str().unwrap();
        let record = Record::parse(Game::TRINITY, position).unwrap();
        let stones = (0..81).filter(|cell| record.position().stone(cell / 9, cell % 9).is_some()).count();
        let is_bare = stones <= if slip == "pass" { 20 } else { 8 };
        if !(found["fault"] == fault && found["slip"] == slip && found["depth"] == depth && is_bare) {
            missed.push(format!("{habits}: {found}"));
            continue;
        }
        if fault == "value" {
            let value = |player| {
                folder.json(&format!("analyze -g trinity '{position}' -d {depth} -p {player}"))["value"].clone()
            };
            assert_eq!(
                [value("course:ana"), value("minimax:eval=centre")],
                [found["got"].clone(), found["expected"].clone()]
            );
            assert_ne!(found["got"], found["expected"]);
        }
    }
    assert!(missed.is_empty(), "{}", missed.join("\n"));
}

#[test]
fn searches_that_order_or_count_otherwise_are_cleared() {
    let mut folder = Folder::with_student();
    for habits in ["", "orders deepens small-wins", "reverses counts-leaves fails-hard silent"] {
        folder = folder.with_habits(habits);
        let found = check(&folder, "course:ana --positions 24");
        assert!(found["fault"].is_null() && found["position"].is_null() && found["depth"] == 4, "{habits}: {found}");
    }
    assert!(check(&folder, "course:ana,mode=minimax,depth=3,eval=2 --positions 12")["fault"].is_null());
    for game in ["connect4", "trinity", "tictactoe", "gomoku", "free:2x2:2"] {
        assert!(check(&folder, &format!("alphabeta --alphabeta --game {game} --positions 12"))["fault"].is_null());
    }
}

#[test]
fn a_ugi_bot_is_checked_as_far_as_it_reports() {
    let folder = Folder::new();
    let bot = |player: &str| format!("\"ugi:'{INAROW}' ugi --player {player}\" --positions 12");
    assert!(check(&folder, &(bot("alphabeta:eval=centre") + " --game trinity --depth 3"))["fault"].is_null());
    let other = check(&folder, &bot("alphabeta:eval=windows"));
    assert_eq!([&other["fault"], &other["slip"], &other["position"]], ["value", "evaluation", "startpos"]);

    let unpruned = check(&folder, &bot("minimax:eval=centre"));
    assert!(unpruned["fault"].is_null() && unpruned["remarks"].to_string().contains("--alphabeta"), "{unpruned}");
    assert_eq!(check(&folder, &(bot("minimax:eval=centre") + " --alphabeta"))["fault"], "pruning");

    let mute = check(&folder, "'ugi:sh bot.sh none .' --positions 4 --depth 1");
    assert_eq!([&mute["fault"], &mute["expected"], &mute["got"]], ["move", "4", "1"]);
    assert!(mute["remarks"].to_string().contains("only its moves were checked"));
}

#[test]
fn the_text_shows_the_board_the_slip_and_how_to_look_again() {
    let folder = Folder::with_student().with_habits("sides-by-depth");
    let output = folder.start("check course:ana,eval=2 --depth 2").wait_with_output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    for part in ["a  b  c  d", "Likely slip: Sides are chosen by depth", "--depth 2 --player 'course:ana,eval=0'"] {
        assert!(text.contains(part), "{text}");
    }
}

#[test]
fn what_cannot_be_checked_is_refused() {
    let folder = Folder::new();
    folder.refuses("check course:ana,mode=status", "does not search to a depth");
    folder.refuses("check minimax --depth 12", "depth 9 at most");
    folder.refuses("check minimax --positions 1M", "1 to 10000 positions");
    folder.refuses("check 'ugi:sh missing.sh'", "did not start");
}
