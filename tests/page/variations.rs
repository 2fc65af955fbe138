//! The tree of moves, the modes, and saved games.

use inarow_controller::{Colour, Edit, GameResult, Request, SavedGame, Setup, Stage};

use crate::host::{AGAINST_EASY, Host, PEOPLE, new_game, seat};

const LOST_GAME: &str = "a1 b1 b2 c3 a2 a3 c2";

fn reviewed() -> Host {
    let mut host = Host::new("tictactoe", LOST_GAME, AGAINST_EASY);
    host.ask(Request::Review { on: true });
    host.finish_job();
    host
}

#[test]
fn a_move_from_an_earlier_position_starts_a_variation_that_can_be_promoted_or_deleted() {
    let mut host = Host::new("connect4", "4455", PEOPLE);
    assert!(host.ask(Request::GoTo { ply: 2 }).looking_back);
    assert_eq!(host.note(), "Looking back: move 2 of 4. A new move starts a variation.");
    assert!(host.play("3 3 2").in_variation && !host.view.looking_back);
    host.ask(Request::Back);
    host.play("1");
    assert_eq!(host.list(), "4 4 5 | >3 3 2 | >>1 | 5");

    assert_eq!(host.ask(Request::DeleteVariation).query, "?pos=4433");
    assert_eq!(host.list(), "4 4 5 | >3 3 2 | 5");
    assert!(!host.ask(Request::Promote).in_variation);
    assert_eq!(host.list(), "4 4 3 | >5 5 | 3 2");
    host.ask(Request::DeleteVariation);
    assert_eq!(host.list(), "4 4 3 | >5 5 | 3 2", "the main line cannot be deleted");
}

#[test]
fn a_long_variation_is_listed_in_full_once_it_is_picked() {
    let mut host = Host::new("connect4", "4", PEOPLE);
    host.ask(Request::Undo);
    let variation = host.play("1 2 3 4 5").move_list[1].moves[0].node;
    host.ask(Request::GoToMove { node: host.view.move_list[0].moves[0].node });
    assert_eq!(host.list(), "4 | >1 2 3 4…");
    assert_eq!(host.ask(Request::GoToMove { node: variation }).plies, 5);
    assert_eq!(host.list(), "4 | >1 2 3 4 5");
}

#[test]
fn the_computer_answers_a_move_that_is_played_again() {
    let mut host = Host::new("connect4", "4455", AGAINST_EASY);
    host.ask(Request::Undo);
    assert_eq!((host.play("5").stage, host.list().as_str()), (Stage::Thinking, "4 4 5 5"));
}

#[test]
fn step_goes_through_the_moves_that_exist_and_counts_every_request() {
    let mut host = Host::new("connect4", "44", ["random", "random"]);
    host.ask(Request::GoTo { ply: 0 });
    for _ in 0..5 {
        assert!(host.ask(Request::Step).can_step);
    }
    assert_eq!(host.view.query, "?pos=44");
    while host.controller.job().is_some() {
        host.finish_job();
    }
    assert_eq!((host.view.ply, host.view.stage, host.view.move_list.len()), (5, Stage::Paused, 1));
    assert_eq!(host.reload().stage, Stage::Paused);
}

#[test]
fn a_review_outlasts_tries_reloads_and_a_change_of_level() {
    let mut host = reviewed();
    for tried in ["b2", "c1"] {
        host.ask(Request::Retry { ply: 1 });
        assert!(host.play(tried).retrying);
        host.ask(seat(["hard", "human"]));
        assert!(host.reload().retrying);
        let back = host.ask(Request::BackToReview);
        assert_eq!((back.plies, &back.players), (7, &["human".into(), "hard".into()]));
        assert_eq!(host.finish_job().review.as_ref().unwrap().leading, [0]);
    }
    assert_eq!(host.list(), "a1 b1 | >b2 | >c1 | b2 c3 a2 a3 c2");
}

#[test]
fn playing_on_from_a_review_keeps_it() {
    let mut host = reviewed();
    host.ask(Request::GoTo { ply: 2 });
    assert!(host.play("c1").retrying);
    let back = host.ask(Request::BackToReview);
    assert_eq!((back.ply, back.review.as_ref().unwrap().running), (2, false));
}

#[test]
fn a_result_is_the_first_ending_played_here() {
    let mut host = Host::new("connect4", "121212", PEOPLE);
    host.play("1");
    let won = Some(GameResult { winner: Some(Colour::X), players: Some(PEOPLE.map(Into::into)) });
    host.ask(Request::Undo);
    host.play("3");
    host.reload();
    assert_eq!((host.play("2").status.clone().as_str(), &host.saved.result), ("Yellow wins", &won));
    assert_eq!(host.stored.len(), 1);

    host.open("1212121");
    assert_eq!(host.saved.result, Some(GameResult { winner: Some(Colour::X), players: None }));
}

#[test]
fn only_the_person_who_won_is_congratulated() {
    let mut host = Host::new("connect4", "121212", AGAINST_EASY);
    assert_eq!((host.play("1").status.clone().as_str(), host.view.board.winning.len()), ("Red wins. Well played!", 4));
    assert_eq!(host.reload().status, "Red wins. Well played!");
    assert_eq!(host.open("1212121").status, "Red wins");

    let mut host = Host::new("connect4", "121212", ["hard", "human"]);
    host.finish_job();
    assert_eq!(host.ask(seat(["human", "hard"])).status, "Red wins");
}

#[test]
fn a_colour_taken_for_one_game_is_given_back() {
    let mut host = Host::with(Setup { position: "445".into(), take_turn: true, ..Setup::default() });
    assert_eq!(host.ask(seat(["hard", "human"])).status, "Your turn, Yellow");
    host.reload();
    assert_eq!(host.ask(new_game("connect4")).players, ["human", "hard"]);
}

#[test]
fn a_game_is_stored_once_there_is_something_to_lose() {
    let mut host = Host::new("connect4", "", PEOPLE);
    host.ask(Request::NewGame { game: "trinity".into(), level_start: true });
    host.reload();
    host.ask(new_game("connect4"));
    assert!(host.stored.is_empty());
    host.edit(Edit::Begin);
    host.edit(Edit::Put { cell: 0, stone: Some(Colour::X) });
    host.edit(Edit::Finish);
    assert_eq!(host.stored.values().map(|saved| &saved.start).collect::<Vec<_>>(), ["7/7/7/7/7/x6 o"]);
}

#[test]
fn another_tabs_moves_are_merged_as_variations() {
    let mut first = Host::new("connect4", "44", PEOPLE);
    let mut second = Host::with(Setup { saved: Some(first.saved.clone()), ..Setup::default() });
    first.play("1 2");
    second.play("7");
    assert_eq!(second.ask(Request::Merge { saved: Box::new(first.saved) }).query, "?pos=447");
    assert_eq!(second.list(), "4 4 7 | >1 2");
}

fn sample() -> SavedGame {
    serde_json::from_str(include_str!("saved-game-1.json")).unwrap()
}

#[test]
fn the_first_version_of_a_saved_game_opens_whole() {
    let mut host = Host::new("gomoku", "", PEOPLE);
    let view = host.ask(Request::Reopen { saved: Box::new(sample()), review: false });
    assert_eq!((view.status.as_str(), view.query.as_str()), ("Red wins", "?pos=4455667"));
    assert_eq!(host.list(), "4 4 5 5 | >3 6 | >6 | 6 6 | >3 | 7");
    assert_eq!(host.ask(Request::GoTo { ply: 4 }).comment, "This loses.");
    assert_eq!(host.saved, sample());
}

#[test]
fn a_damaged_or_newer_saved_game_is_refused_and_changes_nothing() {
    type Damage = fn(&mut SavedGame);
    let damages: [(Damage, &str); 4] = [
        (|saved| saved.version = 2, "saved in format 2"),
        (|saved| saved.lines[1].moves = "9".into(), "line 2: move 6: there is no column 9"),
        (|saved| saved.lines[1].after = 30, "line 2: the line before it has no move 30"),
        (|saved| saved.players[1] = "ugi:true".into(), "command line"),
    ];
    for (damage, reason) in damages {
        let (mut host, mut saved) = (Host::new("connect4", "1", PEOPLE), sample());
        damage(&mut saved);
        assert_eq!(host.ask(Request::Reopen { saved: Box::new(saved), review: false }).query, "?pos=1");
        assert!(host.said().contains(reason), "{}", host.said());
    }
}

#[test]
fn an_export_opens_again_with_all_its_moves() {
    for (game, moves, other, name) in [
        ("connect4", "4 4 5", None, "connect4.txt"),
        ("connect4", "4 4 5", Some("3"), "connect4.json"),
        ("trinity", "f1 g1", Some("d1"), "trinity.json"),
        ("gomoku", "h8 i9 h9", Some("g7"), "gomoku.sgf"),
        ("renju", "h8 i9 h9", Some("g7"), "renju.sgf"),
    ] {
        let mut host = Host::new(game, moves, PEOPLE);
        if let Some(other) = other {
            host.ask(Request::Back);
            host.play(other);
        }
        let (saved, mut reader) = (host.saved.clone(), Host::new("tictactoe", "", PEOPLE));
        let (found, text) = host.file(Request::Export { saved: Box::new(saved.clone()) });
        reader.open(&text);
        assert_eq!((found.as_str(), &reader.saved.game, &reader.saved.lines), (name, &saved.game, &saved.lines));
    }
}
