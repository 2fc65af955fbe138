use inarow::internal::controller::{Colour, Edit, Power, Report, Request, Score, Setup, Stage};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::table::Table;

const PEOPLE: [&str; 2] = ["human", "human"];
const AGAINST_EASY: [&str; 2] = ["human", "easy"];
const FORCED_PASSES: &str =
    "oooxxoxoo/ooxoxoxxx/xooxoxxxx/oxo1oooxx/oo1xxoxoo/xooo1ooxo/oxxx1oo1x/xxxoxxoo1/xoooxxxox x 2 2";

fn new_game(game: &str) -> Request {
    Request::NewGame { game: game.into(), level_start: false }
}

fn seat(players: [&str; 2]) -> Request {
    Request::Players { players: players.map(Into::into) }
}

#[test]
fn a_tap_never_plays_for_the_computer() {
    let mut table = Table::new("connect4", "", AGAINST_EASY);
    assert_eq!(table.view.status, "Your turn, Red");
    for column in ["4", "4", "5"] {
        table.play(column);
    }
    assert_eq!((table.view.ply, table.view.status.as_str()), (1, "Yellow is thinking…"));
    assert_eq!((table.finish_job().ply, table.view.stage), (2, Stage::Person));
}

#[test]
fn a_late_reply_stays_out_of_the_next_game_even_at_the_same_position() {
    let mut table = Table::new("connect4", "4", AGAINST_EASY);
    let late = table.search();
    table.ask(new_game("connect4"));
    assert_eq!(table.controller.job(), None);
    table.play("4");
    assert_eq!(table.controller.report(late), []);
}

#[test]
fn other_requests_leave_a_running_search_alone() {
    let mut table = Table::new("connect4", "4", AGAINST_EASY);
    let job = table.controller.job().cloned();
    table.ask(Request::Analyze { on: true });
    table.ask(Request::Hint);
    assert_eq!(table.controller.job(), job.as_ref());
}

#[test]
fn undo_and_redo_go_between_the_persons_decisions() {
    let mut table = Table::new("connect4", "44556", AGAINST_EASY);
    assert_eq!(table.ask(Request::Undo).texts.query, "?pos=4455");
    assert_eq!(table.controller.job(), None);
    assert_eq!(table.ask(Request::Undo).ply, 2);
    assert_eq!(table.ask(Request::Redo).ply, 4);
    assert_eq!(table.ask(Request::Redo).stage, Stage::Thinking);
    assert!(!Table::new("connect4", "4", ["easy", "human"]).view.can_undo);
}

#[test]
fn the_computer_waits_while_earlier_moves_are_shown() {
    let mut table = Table::new("connect4", "4455", AGAINST_EASY);
    assert_eq!(table.ask(Request::GoTo { ply: 1 }).stage, Stage::Paused);
    assert_eq!((table.view.moves.len(), table.controller.job()), (4, None));
    assert_eq!((table.ask(Request::Resume).moves.len(), table.view.stage), (1, Stage::Thinking));
}

#[test]
fn an_illegal_tap_is_explained_and_costs_nothing() {
    for (game, position, tap, reason) in [
        ("connect4", "444444", "4", "Column 4 is full."),
        ("trinity", "", "e1", "e1 is taken."),
        ("trinity", "", "d1", "d1 can only be played in phase 0."),
        ("trinity", "", "c1", "c1 touches no stone."),
    ] {
        let mut table = Table::new(game, position, PEOPLE);
        let before = table.view.clone();
        assert_eq!(table.play(tap), &before);
        assert_eq!(table.said(), reason);
    }
}

#[test]
fn a_game_is_scored_once_and_the_score_follows_the_players() {
    let mut table = Table::new("connect4", "121212", AGAINST_EASY);
    assert_eq!(table.play("1").status, "Red wins. Well played!");
    assert_eq!(table.view.board.winning.len(), 4);
    table.ask(Request::Undo);
    assert_eq!(table.play("1").score, Score { wins: [1, 0], draws: 0 });
    assert_eq!(table.ask(new_game("connect4")).score.wins, [1, 0]);
    assert_eq!(table.ask(seat(["easy", "human"])).score.wins, [0, 1]);
    assert_eq!(table.ask(seat(["hard", "human"])).score, Score::default());
}

#[test]
fn special_cells_are_described() {
    let mut table = Table::new("trinity", "4x4/3o5/o8/9/x7o/9/9/9/4o4 x 0 2", PEOPLE);
    table.play("e3");
    assert_eq!(table.step().cleared, [(4, Colour::X), (18, Colour::O), (76, Colour::O)]);
    assert_eq!(table.step().remark.as_deref(), Some("Bomb! 3 stones in its row and column are gone."));

    let mut table = Table::new("trinity", "9/9/4x4/9/9/9/9/9/9 x 1 2", PEOPLE);
    assert_eq!(table.play("e4").board.cells[31].stone, Some(Colour::O));
    assert_eq!((table.step().power, table.step().side), (Some(Power::Sabotage), Colour::X));

    let mut table = Table::new("trinity", "x8/9/9/9/9/9/9/9/9 x 2 1", PEOPLE);
    assert_eq!(table.play("b2").side, Some(Colour::X));
    assert_eq!(table.step().power, Some(Power::Mystic));
}

#[test]
fn a_forced_pass_is_made_for_a_person_and_announced() {
    let mut table = Table::new("trinity", FORCED_PASSES, PEOPLE);
    assert_eq!(table.view.status, "Red cannot place");
    table.finish_job();
    assert_eq!(table.step().text, "Red passed.");
    assert_eq!((table.finish_job().stage, table.view.can_undo), (Stage::Person, false));
}

#[test]
fn a_duel_can_be_paused_and_stepped() {
    let mut table = Table::new("tictactoe", "", ["random", "inteligente:depth=1"]);
    assert_eq!((table.ask(Request::Pause).stage, table.controller.job()), (Stage::Paused, None));
    table.ask(Request::Step);
    assert_eq!((table.finish_job().ply, table.view.stage), (1, Stage::Paused));
    table.ask(Request::Resume);
    let verdict = &table.finish_job().engine.as_ref().unwrap().verdict;
    assert!(verdict.starts_with("Proven"), "inteligente solves a small board at any depth: {verdict}");
}

#[test]
fn a_failed_search_pauses_the_game() {
    let mut table = Table::new("connect4", "4", AGAINST_EASY);
    let events = table.controller.report(Report::failure(table.controller.job().unwrap().id, "no memory"));
    table.take(events);
    assert_eq!((table.said().as_str(), table.view.stage), ("The search failed (no memory).", Stage::Paused));
}

#[test]
fn players_that_start_programs_or_take_more_of_the_machine_are_refused() {
    for spec in ["ugi:true", " UGI:true", "engine:threads=200", "hard:HASH=9999", "nobody"] {
        let mut table = Table::new("connect4", "", AGAINST_EASY);
        assert_eq!(table.ask(seat(["human", spec])).players, AGAINST_EASY);
        assert!(table.said().starts_with("That player is not available"), "{spec}");
    }
}

#[test]
fn a_level_start_varies_and_is_not_the_standard_one() {
    let mut table = Table::new("trinity", "", PEOPLE);
    let mut starts = vec![table.view.texts.position.clone()];
    for _ in 0..4 {
        starts.push(table.ask(Request::NewGame { game: "trinity".into(), level_start: true }).texts.position.clone());
    }
    assert!(!starts[1..].contains(&starts[0]) && starts[2..].iter().any(|start| *start != starts[1]));
    assert_eq!(table.ask(Request::Restart).texts.position, starts[4]);
}

fn any_request() -> impl Strategy<Value = Request> {
    let edit = |edit| Request::Edit { edit };
    let plain = vec![
        Request::Undo,
        Request::Redo,
        Request::Pause,
        Request::Resume,
        Request::Step,
        Request::Restart,
        Request::PlayHint,
        Request::Analyze { on: true },
        Request::Review { on: true },
        Request::Solve { on: true },
        seat(PEOPLE),
        seat(["random", "human"]),
        seat(["random", "random"]),
        new_game("drop:4x4:3"),
        Request::BackToReview,
        new_game("tictactoe"),
        edit(Edit::Begin),
        edit(Edit::Finish),
    ];
    prop_oneof![
        4 => prop::sample::select(plain),
        4 => (0..18usize).prop_map(|cell| Request::Play { cell }),
        1 => (0..12usize).prop_map(|ply| Request::GoTo { ply }),
        1 => (0..12usize).prop_map(|ply| Request::Retry { ply }),
        1 => (0..18usize).prop_map(move |cell| edit(Edit::Put { cell, stone: Some(Colour::O) })),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_requests_leave_a_game_that_a_reload_restores(requests in prop::collection::vec((any_request(), any::<bool>()), 40)) {
        let mut table = Table::new("tictactoe", "", ["human", "random"]);
        for (request, search) in requests {
            table.ask(request);
            if search && table.controller.job().is_some() {
                table.finish_job();
            }
            prop_assert!(!table.said().contains("search failed"), "{}", table.said());
            prop_assert!(table.view.stage != Stage::Thinking || table.controller.job().is_some());
        }
        let view = table.ask(Request::Edit { edit: Edit::Cancel }).clone();
        let setup = Setup { game: view.board.game, position: view.texts.record.clone(), ply: Some(view.ply), ..Setup::default() };
        prop_assert_eq!(Table::with(setup).view.texts, view.texts);
    }
}
