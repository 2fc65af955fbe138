//! Games, positions, links and board files.

use inarow::{Game, Position, Record};
use serde_json::json;

use crate::{assert_members, inarow};

#[test]
fn games_have_names_and_sizes() {
    for (name, same, size) in [
        ("connect4", "drop:7x6:4", (7, 6, 4)),
        ("trinity", "trinity", (9, 9, 5)),
        ("tictactoe", "free:3x3:3", (3, 3, 3)),
        ("gomoku", "free:15x15:5", (15, 15, 5)),
        ("drop:4x9:2", "drop:4x9:2", (4, 9, 2)),
        ("free:19x2:19", "free:19x2:19", (19, 2, 19)),
    ] {
        let game: Game = same.parse().unwrap();
        assert_eq!((game.to_string(), name.parse()), (name.into(), Ok(game)));
        assert_eq!((game.columns(), game.rows(), game.line_length()), size);
    }
}

#[test]
fn every_form_of_position_is_read_by_the_library_and_the_program() {
    for (game, text, understood) in [
        ("connect4", "4453", "4453"),
        ("connect4", "4 4 5 3", "4453"),
        ("connect4", "4,4,5,3", "4453"),
        ("connect4", "STARTPOS", "startpos"),
        ("connect4", "startpos moves 4 5", "45"),
        ("connect4", "7/7/7/7/7/3x3 o", "7/7/7/7/7/3x3 o"),
        ("connect4", "7/7/7/7/7/3X3 O moves 45", "7/7/7/7/7/3x3 o moves 45"),
        ("connect4", "https://example.org/?pos=4453", "4453"),
        ("connect4", "?x=hard&o=alphabeta:depth=6&seed=7&pos=4453", "4453"),
        ("trinity", "F1 g1 d1", "f1 g1 d1"),
        ("trinity", "4x4/9/9/9/x7o/9/9/9/4o4 x 2 1", "startpos"),
        ("trinity", "?game=trinity&pos=f1+g1", "f1 g1"),
        ("trinity", "x8/9/9/9/9/9/9/9/9 x 0 2 moves pass", "x8/9/9/9/9/9/9/9/9 x 0 2 moves pass"),
        ("gomoku", "h8 o15 a1", "h8 o15 a1"),
    ] {
        assert_eq!(Record::parse(game.parse().unwrap(), text).unwrap().to_string(), understood);
        assert_members(
            &inarow(&format!("perft 1 '{text}' --game {game} --json")).json(),
            json!({"position": understood}),
        );
    }
}

#[test]
fn links_and_board_files_name_their_game() {
    assert_members(&inarow("perft 1 '?game=tictactoe&pos=a1+b2' --json").json(), json!({"leaves": 7}));
    assert_members(&inarow("perft 1 tests/data/board.txt --json").json(), json!({"position": "xx1/oo1/3 o"}));
}

#[test]
fn board_files_are_read_however_they_were_saved() {
    let text = "3 3 3 # size\r\n\r\n0,2\r\n1\t1\t0\r\n2 2 0\r0 0 0";
    assert_eq!(Position::from_board_file(text).unwrap().to_string(), "xx1/oo1/3 o");
    let trinity = format!("9 9 5\n4 2 1 7\n{}", "0 0 0 0 0 0 0 0 0\n".repeat(9));
    assert_eq!(Position::from_board_file(&trinity).unwrap().to_string(), "9/9/9/9/9/9/9/9/9 o 1 1");

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("board.txt");
    std::fs::write(&path, format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>())
        .unwrap();
    assert_members(&inarow(&format!("perft 1 '{}' --json", path.display())).json(), json!({"position": "xx1/oo1/3 o"}));
}
