//! Links, pasted text, files and the position editor.

use inarow::internal::controller::{Colour, Edit, Request, Setup, Stage};

use crate::table::Table;

fn table() -> Table {
    Table::new("connect4", "44", ["human", "easy"])
}

#[test]
fn a_bad_link_gives_a_message_and_a_working_game() {
    for (game, position, reason) in [("connect4", "4444444", "move 7: column 4 is full"), ("chess", "", "unknown game")]
    {
        let mut table = Table::new(game, position, ["human", "easy"]);
        assert!(table.said().contains(reason), "{}", table.said());
        assert_eq!(table.play("1").texts.query, "?pos=1");
    }
}

#[test]
fn a_shared_link_gives_the_person_the_side_to_move() {
    let table = Table::with(Setup { position: "445".into(), take_turn: true, ..Setup::default() });
    assert_eq!((table.view.stage, table.view.players), (Stage::Person, ["medium".into(), "human".into()]));
}

#[test]
fn every_form_of_position_opens() {
    for (text, query) in [
        ("4 4,5 3\r\n", "?pos=4453"),
        ("https://example.org/c4/?pos=4453#top", "?pos=4453"),
        ("?game=trinity&pos=f1+g1", "?game=trinity&pos=f1+g1"),
        ("4x4/9/9/9/x7o/9/9/9/4o4 x 2 1 moves f1", "?game=trinity&pos=f1"),
        ("\u{feff}# mine\r\n3 3 3\r\n0 2\r\n0 0 0\r\n0 1 0\r\n0 0 0", "?game=tictactoe&pos=3/1x1/3+o"),
    ] {
        assert_eq!(table().ask(Request::Open { text: text.into() }).texts.query, query, "{text}");
    }
}

#[test]
fn a_bad_file_changes_nothing() {
    for (bytes, reason) in [
        (b"3 3 3\n1 2\n".to_vec(), "line 2: the file ends after 0"),
        (b"".to_vec(), "the file is empty"),
        (b"\x89PNG\r\n\x1a\n".to_vec(), "move 1"),
        (vec![b'4'; 70_000], "at most 64 KiB"),
    ] {
        let mut table = table();
        assert_eq!(table.ask(Request::OpenFile { bytes }).texts.query, "?pos=44");
        assert!(table.said().contains(reason), "{}", table.said());
    }
}

#[test]
fn a_saved_position_opens_in_any_game() {
    for (game, position) in [("connect4", ""), ("drop:5x4:3", "123"), ("trinity", "f1 g1"), ("free:9x9:5", "e5")] {
        let saved = Table::new(game, position, ["human", "human"]).view;
        let mut table = Table::new("gomoku", "", ["human", "human"]);
        let opened = table.ask(Request::OpenFile { bytes: saved.texts.file.into_bytes() });
        assert_eq!((opened.board.game.as_str(), &opened.texts.position), (game, &saved.texts.position));
    }
}

#[test]
fn the_editor_drops_discs_and_refuses_an_impossible_position() {
    let mut table = table();
    let mut edit = |edit| table.ask(Request::Edit { edit }).clone();
    edit(Edit::Begin);
    edit(Edit::Put { cell: 3, stone: None });
    edit(Edit::Put { cell: 0, stone: Some(Colour::X) });
    assert_eq!(edit(Edit::Finish).texts.position, "7/7/7/7/7/x2x3 o");
    edit(Edit::Begin);
    for _ in 0..4 {
        edit(Edit::Put { cell: 0, stone: Some(Colour::X) });
        edit(Edit::Put { cell: 1, stone: Some(Colour::O) });
    }
    assert_eq!(edit(Edit::Finish).stage, Stage::Editing);
    assert!(table.said().contains("both sides have a line"));
}
