use inarow_controller::{Asking, Colour, JobUpdate, Navigation, Opening, Playing, Power, Request, Stage};
use inarow_core::language::Language;

use crate::host::{AGAINST_EASY, Host, PEOPLE, new_game, seat};

const FORCED_PASSES: &str =
    "oooxxoxoo/ooxoxoxxx/xooxoxxxx/oxo1oooxx/oo1xxoxoo/xooo1ooxo/oxxx1oo1x/xxxoxxoo1/xoooxxxox x 2 2";

#[test]
fn five_in_a_row_has_black_and_white_numbered_stones_and_level_starts() {
    for game in ["gomoku", "gomoku-exact", "renju"] {
        let mut host = Host::new(game, "h8 a1", PEOPLE);
        assert_eq!((host.view.status.as_str(), host.view.board.cells[0].number), ("Black’s turn", Some(2)));
        let dealt = host.ask(Opening::NewGame { game: game.into(), level_start: true, rule: None });
        assert_eq!((dealt.board.cells.iter().filter(|cell| cell.stone.is_some()).count(), dealt.plies), (4, 0));
        assert_eq!(host.ask(crate::host::new_game("tictactoe")).status, "Red’s turn");
    }
}

#[test]
fn a_tap_never_plays_for_the_computer() {
    let mut host = Host::new("connect4", "", AGAINST_EASY);
    assert_eq!(host.view.status, "Your turn, Red");
    for column in ["4", "4", "5"] {
        host.play(column);
    }
    assert_eq!((host.view.ply, host.view.status.as_str()), (1, "Yellow is thinking…"));
    assert_eq!((host.finish_job().ply, host.view.stage), (2, Stage::Person));
}

#[test]
fn a_late_reply_stays_out_of_the_next_game_even_at_the_same_position() {
    let mut host = Host::new("connect4", "4", AGAINST_EASY);
    let late = host.search();
    host.ask(new_game("connect4"));
    assert_eq!(host.controller.job(), None);
    host.play("4");
    assert_eq!(host.controller.update(late), []);
}

#[test]
fn other_requests_leave_a_running_search_alone() {
    let mut host = Host::new("connect4", "4", AGAINST_EASY);
    let job = host.controller.job().cloned();
    host.ask(Asking::Analyze { on: true });
    host.ask(Asking::Hint);
    assert_eq!(host.controller.job(), job.as_ref());
}

#[test]
fn undo_and_redo_go_between_the_persons_decisions() {
    let mut host = Host::new("connect4", "44556", AGAINST_EASY);
    assert_eq!(host.ask(Navigation::Undo).query, "?pos=4455");
    assert_eq!(host.controller.job(), None);
    assert_eq!(host.ask(Navigation::Undo).ply, 2);
    assert_eq!(host.ask(Navigation::Redo).ply, 4);
    assert_eq!(host.ask(Navigation::Redo).stage, Stage::Thinking);
    assert!(!Host::new("connect4", "4", ["easy", "human"]).view.can_undo);
}

#[test]
fn the_computer_waits_while_earlier_moves_are_shown() {
    let mut host = Host::new("connect4", "4455", AGAINST_EASY);
    assert_eq!(host.ask(Navigation::GoTo { ply: 1 }).stage, Stage::Paused);
    assert_eq!((host.view.plies, host.controller.job()), (4, None));
    assert_eq!((host.ask(Playing::Resume).plies, host.view.stage), (4, Stage::Thinking));
}

#[test]
fn an_illegal_tap_is_explained_and_costs_nothing() {
    for (game, position, tap, reason) in [
        ("connect4", "444444", "4", "Column 4 is full."),
        ("trinity", "", "e1", "e1 is taken."),
        ("trinity", "", "d1", "d1 belongs to phase 0, and this is phase 2."),
        ("trinity", "", "c1", "c1 touches no stone."),
        ("renju", "h8 a1 i8 a3 j9 a5 j10 a7", "j8", "j8 is forbidden to Black: it makes a double three."),
    ] {
        let mut host = Host::new(game, position, PEOPLE);
        let before = host.view.board.clone();
        assert_eq!(host.play(tap).board, before);
        assert_eq!(host.note(), reason);
        host.ask(Request::Language { language: Language::Nb });
        assert!(host.note() != reason && host.note().contains(tap), "{}", host.note());
        assert!(!host.ask(new_game(game)).note.as_ref().unwrap().is_news);
    }
}

#[test]
fn forbidden_points_are_marked() {
    let cells = Host::new("renju", "h8 a1 i8 a3 j9 a5 j10 a7", PEOPLE).view.board.cells;
    let marked: Vec<_> = cells.iter().filter(|cell| cell.forbidden).map(|cell| (&*cell.name, cell.legal)).collect();
    assert_eq!(marked, [("j8", false)]);
}

#[test]
fn a_remark_lasts_until_its_players_next_turn_and_a_whole_turn_is_ringed() {
    let mut host = Host::new("trinity", "e8 a4 d7", PEOPLE);
    assert_eq!(host.view.board.last, [57, 27]);
    host.play("e7");
    let remark = host.note().to_owned();
    assert!(remark.starts_with("Red’s bomb on e7 took "), "{remark}");
    assert!(!host.ask(Navigation::Undo).note.as_ref().unwrap().text.contains("bomb"));
    host.ask(Navigation::Redo);
    assert_eq!(host.note(), remark);
}

#[test]
fn special_cells_are_described() {
    let mut host = Host::new("trinity", "4x4/3o5/o8/9/x7o/9/9/9/4o4 x 0 2", PEOPLE);
    host.play("e3");
    assert_eq!(host.played().cleared, [(4, Colour::X), (18, Colour::O), (76, Colour::O)]);
    assert_eq!(host.note(), "Red’s bomb on e3 took 3 stones from its row and column.");

    let mut host = Host::new("trinity", "9/9/4x4/9/9/9/9/9/9 x 1 2", PEOPLE);
    assert_eq!(host.play("e4").board.cells[31].stone, Some(Colour::O));
    assert_eq!((host.played().power, host.played().side), (Some(Power::Sabotage), Colour::X));

    let mut host = Host::new("trinity", "x8/9/9/9/9/9/9/9/9 x 2 1", PEOPLE);
    assert_eq!(host.play("b2").side, Some(Colour::X));
    assert_eq!(host.played().power, Some(Power::Mystic));
}

#[test]
fn a_forced_pass_is_made_for_a_person_and_announced() {
    let mut host = Host::new("trinity", FORCED_PASSES, PEOPLE);
    assert_eq!(host.view.status, "Red cannot place");
    host.finish_job();
    assert_eq!(host.played().text, "Red passed.");
    assert_eq!((host.finish_job().stage, host.view.can_undo), (Stage::Person, false));
}

#[test]
fn a_duel_can_be_paused_and_stepped() {
    let mut host = Host::new("tictactoe", "", ["random", "inteligente:depth=1"]);
    assert_eq!((host.ask(Playing::Pause).stage, host.controller.job()), (Stage::Paused, None));
    host.ask(Playing::Step);
    assert_eq!((host.finish_job().ply, host.view.stage), (1, Stage::Paused));
    host.ask(Playing::Resume);
    let verdict = &host.finish_job().engine.as_ref().unwrap().verdict;
    assert!(verdict.starts_with("Proven"), "inteligente solves a small board at any depth: {verdict}");
}

#[test]
fn a_failed_search_pauses_the_game() {
    let mut host = Host::new("connect4", "4", AGAINST_EASY);
    let events = host.controller.update(JobUpdate::failure(host.controller.job().unwrap().id, "no memory"));
    host.take(events);
    assert_eq!((host.said().as_str(), host.view.stage), ("The search failed (no memory).", Stage::Paused));
}

#[test]
fn players_that_start_programs_or_take_more_of_the_machine_are_refused() {
    for spec in ["ugi:true", " UGI:true", "engine:threads=200", "hard:HASH=9999", "nobody"] {
        let mut host = Host::new("connect4", "", AGAINST_EASY);
        assert_eq!(host.ask(seat(["human", spec])).players, AGAINST_EASY);
        assert!(host.said().starts_with("That player is not available"), "{spec}");
    }
}

#[test]
fn a_level_start_varies_and_is_not_the_standard_one() {
    let mut host = Host::new("trinity", "", PEOPLE);
    let mut starts = vec![host.position()];
    for _ in 0..4 {
        host.ask(Opening::NewGame { game: "trinity".into(), level_start: true, rule: None });
        starts.push(host.position());
    }
    assert!(!starts[1..].contains(&starts[0]) && starts[2..].iter().any(|start| *start != starts[1]));
    host.ask(Opening::Restart);
    assert_eq!(host.position(), starts[4]);
}
