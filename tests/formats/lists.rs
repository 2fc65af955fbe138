//! Lists of moves, lists of games, and openings.

use inarow::{Game, Record};
use inarow_core::formats::{Wanted, read_opening};

use crate::{AFTER_4453, ANY, assert_told, game, number, on_screen, sample, told};

#[test]
fn moves_may_be_spelled_in_many_ways() {
    let drops = ["ddec", "D D E C", "d1d2e1c1", "1. d1 d2 2. e1 c1", "1.4 2.4 3.5 4.3", "1) 44 2) 53 *", "4-4-5-3"];
    let cells = ["h8i9j10", "H8_I9_J10", "h8-i9-j10", "1. h8 i9 2. j10 1-0", "1.h8 1...i9 2.j10", "h8i9 j10"];
    for (game, texts, expected) in [("connect4", &drops[..], "4453"), ("gomoku", &cells[..], "h8 i9 j10")] {
        for text in texts {
            assert_eq!(Record::parse(game.parse().unwrap(), text).unwrap().to_string(), expected, "{text}");
        }
    }
    assert_eq!(Record::parse(Game::TRINITY, "?pos=f1_g1").unwrap().to_string(), "f1 g1");
}

#[test]
fn a_slip_in_a_list_is_never_passed_over() {
    assert_told(&[
        (
            "d1 d3",
            game("connect4"),
            "error: move 2: the disc lands on d2, not d3: in a drop game, row 1 is at the bottom; is the game meant to be gomoku?",
        ),
        ("1. 4 4 3. 5", ANY, "error: '3.' stands where number 2 should"),
        ("4.4.5", ANY, "error: '4.4.5' stands where number 1 should"),
        ("4 4 -2", ANY, "error: move 3: '-2' is not a column from 1 to 7"),
        ("44 5", ANY, "error: move 1: there is no column 44: the last is 7"),
        ("ddddddd", ANY, "error: move 7: column 4 is full"),
        ("hello", ANY, "error: move 1: 'hello' is not a column from 1 to 7"),
        ("h8i9h8", game("gomoku"), "error: move 3: h8 is taken"),
        (" \n# nothing\n", ANY, "error: there is no game in the text"),
    ]);
}

#[test]
fn what_fits_another_game_says_which() {
    let overline = "a1 a3 b1 c3 c1 e3 e1 g3 f1 i3 d1 k3";
    for (text, wanted, fitting) in [
        ("h8 i9 i7", ANY, "gomoku"),
        ("h5 b6 c5", ANY, "trinity"),
        ("k10 t20", game("gomoku"), "free:20x20:5"),
        ("4453", game("renju"), "connect4"),
        ("8/8/8/8/8/8/3x4 o", ANY, "drop:8x7:4"),
        ("4x4/9/9/9/x7o/9/9/9/4o4 x 2 1", ANY, "trinity"),
        (overline, game("gomoku"), "gomoku-exact"),
    ] {
        let message = told(text, wanted);
        assert!(message.starts_with("error: ") && message.ends_with(&format!("be {fitting}?")), "{message}");
    }
}

#[test]
fn the_game_on_the_screen_yields_to_one_that_is_shown() {
    assert_told(&[
        ("h8 i9", on_screen("renju"), "renju: h8 i9"),
        ("?pos=44", on_screen("renju"), "connect4: 44"),
        ("4x4/9/9/9/x7o/9/9/9/4o4 x 2 1 moves f1", on_screen("connect4"), "trinity: f1"),
    ]);
}

#[test]
fn two_readings_are_both_given() {
    let message = told("7,8 9,9", game("gomoku"));
    assert!(message.contains("from 0, which is 'i8 j10'") && message.contains("from 1, which is 'g8 i9'"), "{message}");
    let joined = "gomoku: h8 i9 g7 j9 (the 2 lines were read as one game, but could be a game each: pick one by its number for that)";
    assert_eq!(told("h8 i9\ng7 j9", game("gomoku")), joined);
    assert_eq!(told("h8 i9\ng7 j9", Wanted { number: Some(2), ..game("gomoku") }), "gomoku: g7 j9");
}

#[test]
fn a_file_holds_one_game_or_one_on_each_line() {
    let long = "4453 2\n".repeat(20_000) + "121 -1\n";
    assert_told(&[
        ("# mine\n4455667\n", ANY, "connect4: 4455667"),
        ("4\n4\n5\n", ANY, "connect4: 445"),
        ("1. d1 d2\n2. e1 c1\n", ANY, "connect4: 4453"),
        ("4453\n\n121\n", ANY, "connect4: 4453 (this is the first of several games)"),
        ("4453\n\n121\n", number(2), "connect4: 121"),
        ("4453\n121\n", number(3), "error: there is no game 3: they run from 1 to 2"),
        ("4453\n121\n19\n", number(3), "error: line 3: move 2: there is no column 9: the last is 7"),
        ("4453", number(2), "error: there is no game 2: they run from 1 to 1"),
        (&long, number(20_001), "connect4: 121"),
    ]);
}

#[test]
fn a_file_of_unknown_form_is_never_half_read() {
    assert_told(&[
        ("15\n15\nsome other program's data\n", ANY, "error: line 3: move 1: 'some' is not a column from 1 to 7"),
        ("4453\n121\n19\n", number(2), "error: line 3: move 2: there is no column 9: the last is 7"),
        ("4453\n121\n4444444\n", number(2), "connect4: 121"),
        ("4453\n121\n212\n211\n", ANY, "connect4: 4453 (this is the first of several games)"),
        ("44#\0\u{1}", ANY, "error: this is not text, nor any form of game that inarow reads"),
    ]);
}

#[test]
fn a_board_file_may_be_of_any_game_of_its_size() {
    let file = format!("15 15 5\n0 2\n1{}", " 0".repeat(224));
    let start = "x14/15/15/15/15/15/15/15/15/15/15/15/15/15/15 o";
    assert_told(&[
        (&file, ANY, &format!("gomoku: {start}")),
        (&file, game("renju"), &format!("renju: {start}")),
        (&file, game("connect4"), "error: the board is one of gomoku, not connect4"),
        (
            "3 3 3\n1 2\n",
            ANY,
            "error: line 2: the file ends after 0 of the board's 3 rows; line 2 is read as 'phase player'",
        ),
    ]);
}

#[test]
fn a_board_may_stand_on_one_line() {
    let set = sample("data/games/uci.data");
    let row = set.lines().next().unwrap();
    let flat = format!("[{}0, 0, 0, 2, 0, 0, 0, 0, 0, 2, 1, 1, 0, 0]", "0, ".repeat(28));
    let expected = format!("connect4: {AFTER_4453}");
    assert_told(&[
        (row, ANY, &expected),
        (&row.replace(",win", "").replace(',', ""), ANY, &expected),
        (&flat, ANY, &expected),
        (&set, number(2), "connect4: 7/7/7/7/ooo4/xxxx2o x"),
        (&row[2..], ANY, "error: connect4 has 42 cells, not 41"),
    ]);
}

#[test]
fn gomocup_openings_count_from_the_centre() {
    let read = |name: &str, line| {
        read_opening(line, game(name)).map_or_else(|error| error.to_string(), |read| read.to_string())
    };
    assert_eq!(read("gomoku", "-2,-1, 0,3, 1,1"), "f7 h11 i9");
    assert_eq!(read("free:20x20:5", "0,0, -10,9"), "k11 a20");
    assert_eq!(read("gomoku", "0,0, 8,0"), "move 2: 8,0 is off the board of gomoku");
    assert_eq!(read("gomoku", "0,0, 1"), "offsets from the centre come in pairs, and the last has no partner");
    assert_eq!(read("connect4", "4,4, 5,3"), "4453");
    assert_eq!(read("connect4", "4453 -2"), "4453");
}
