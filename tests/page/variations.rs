//! The tree of moves, and the modes.

use inarow_controller::{Navigation, Playing, Reviewing, Setup, Stage};

use crate::host::{AGAINST_EASY, Host, PEOPLE, new_game, seat};

const LOST_GAME: &str = "a1 b1 b2 c3 a2 a3 c2";

fn reviewed() -> Host {
    let mut host = Host::new("tictactoe", LOST_GAME, AGAINST_EASY);
    host.ask(Reviewing::Review { on: true });
    host.finish_job();
    host
}

#[test]
fn a_move_from_an_earlier_position_starts_a_variation_that_can_be_promoted_or_deleted() {
    let mut host = Host::new("connect4", "4455", PEOPLE);
    assert!(host.ask(Navigation::GoTo { ply: 2 }).looking_back);
    assert_eq!(host.note(), "Looking back: move 2 of 4. A new move starts a variation.");
    assert!(host.play("3 3 2").in_variation && !host.view.looking_back);
    host.ask(Navigation::Back);
    host.play("1");
    assert_eq!(host.list(), "4 4 5 | >3 3 2 | >>1 | 5");

    assert_eq!(host.delete_variation().query, "?pos=4433");
    assert_eq!(host.list(), "4 4 5 | >3 3 2 | 5");
    assert!(!host.promote().in_variation);
    assert_eq!(host.list(), "4 4 3 | >5 5 | 3 2");
    host.delete_variation();
    assert_eq!(host.list(), "4 4 3 | >5 5 | 3 2", "the main line cannot be deleted");
}

#[test]
fn a_long_variation_is_listed_in_full_once_it_is_picked() {
    let mut host = Host::new("connect4", "4", PEOPLE);
    host.ask(Navigation::Undo);
    let variation = host.play("1 2 3 4 5").move_list[1].moves[0].node;
    host.ask(Navigation::GoToMove { node: host.view.move_list[0].moves[0].node });
    assert_eq!(host.list(), "4 | >1 2 3 4…");
    assert_eq!(host.ask(Navigation::GoToMove { node: variation }).plies, 5);
    assert_eq!(host.list(), "4 | >1 2 3 4 5");
}

#[test]
fn the_computer_answers_a_move_that_is_played_again() {
    let mut host = Host::new("connect4", "4455", AGAINST_EASY);
    host.ask(Navigation::Undo);
    assert_eq!((host.play("5").stage, host.list().as_str()), (Stage::Thinking, "4 4 5 5"));
}

#[test]
fn step_goes_through_the_moves_that_exist_and_counts_every_request() {
    let mut host = Host::new("connect4", "44", ["random", "random"]);
    host.ask(Navigation::GoTo { ply: 0 });
    for _ in 0..5 {
        assert!(host.ask(Playing::Step).can_step);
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
        host.ask(Reviewing::Retry { ply: 1 });
        assert!(host.play(tried).retrying);
        host.ask(seat(["hard", "human"]));
        assert!(host.reload().retrying);
        let back = host.ask(Reviewing::BackToReview);
        assert_eq!((back.plies, &back.players), (7, &["human".into(), "hard".into()]));
        assert_eq!(host.finish_job().review.as_ref().unwrap().leading, [0]);
    }
    assert_eq!(host.list(), "a1 b1 | >b2 | >c1 | b2 c3 a2 a3 c2");
}

#[test]
fn playing_on_from_a_review_keeps_it() {
    let mut host = reviewed();
    host.ask(Navigation::GoTo { ply: 2 });
    assert!(host.play("c1").retrying);
    let back = host.ask(Reviewing::BackToReview);
    assert_eq!((back.ply, back.review.as_ref().unwrap().running), (2, false));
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
