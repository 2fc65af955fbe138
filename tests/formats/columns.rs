//! Move lists whose columns count from 0.

use inarow_core::formats::{FirstColumn, LineReader, Wanted, read_opening, read_typed};

use crate::{ANY, assert_told, game, number, sample, told};

const FROM_ZERO: Wanted = Wanted { columns_from: Some(FirstColumn::Zero), ..ANY };
const NOTE: &str = "(the text counts columns from 0; they are shown from 1)";

#[test]
fn every_spelling_can_count_from_0() {
    for text in ["3342", "3 3 4 2", "3-3-4-2", "[3, 3, 4, 2]", "1. 3 3 2.4 2 1-0", "startpos moves 3342", "d1d2e1c1"] {
        assert_eq!(read_typed(text, FROM_ZERO).unwrap().main_line().to_string(), "4453", "{text}");
    }
    assert_told(&[
        ("7/7/7/7/7/3x3 o moves 0", FROM_ZERO, "connect4: 7/7/7/7/7/3x3 o moves 1"),
        ("?pos=44", FROM_ZERO, "connect4: 44"),
        ("08", Wanted { game: game("drop:9x6:4").game, ..FROM_ZERO }, "drop:9x6:4: 19"),
        ("h8 i10", Wanted { game: game("gomoku").game, ..FROM_ZERO }, "gomoku: h8 i10"),
    ]);
}

#[test]
fn a_file_is_judged_whole() {
    let file = sample("data/games/from-zero.txt");
    let late_sign = "3342\n".repeat(20_000) + "30\n";
    assert_told(&[
        (&file, number(1), &format!("connect4: 324611751351 {NOTE}")),
        (&file, number(2), &format!("connect4: 236573665743 {NOTE}")),
        (&file, number(3), &format!("connect4: 157243773774 {NOTE}")),
        (&late_sign, number(1), &format!("connect4: 4453 {NOTE}")),
        ("[3, 0, 3, 4, 6, 2]", ANY, &format!("connect4: 414573 {NOTE}")),
        ("3\n0\n3\n", ANY, &format!("connect4: 414 {NOTE}")),
        ("3 3\n0 2 1 4\n1 1 0\n2 2 0\n0 0 0\n", ANY, "error: line 2: '4' is not a stone or an empty cell"),
        ("4453 0\n121 0\n", number(2), "connect4: 121"),
        ("4457\n121\n120\n", number(2), "error: line 3: move 3: there is no column 0: columns count from 1"),
    ]);
    assert!(told(&file, Wanted { columns_from: Some(FirstColumn::One), ..number(2) }).starts_with("error: "));
}

#[test]
fn a_single_line_is_refused_with_the_way_to_ask() {
    for error in [read_typed("3302", ANY).unwrap_err(), read_opening("3302 5", game("connect4")).unwrap_err()] {
        assert!(error.to_string().contains("pass --columns-from 0"), "{error}");
    }
    assert_eq!(read_opening("3302 5", FROM_ZERO).unwrap().to_string(), "4413");
}

#[test]
fn beyond_nine_columns_moves_have_separators() {
    let wide = game("drop:12x5:4");
    let from_zero = |name| Wanted { game: game(name).game, ..FROM_ZERO };
    assert_told(&[
        ("10 4 12", wide, "drop:12x5:4: 10 4 12"),
        ("[10, 4, 12]", wide, "drop:12x5:4: 10 4 12"),
        ("1. 10 4 2.12", wide, "drop:12x5:4: 10 4 12"),
        ("jdl", wide, "drop:12x5:4: 10 4 12"),
        ("12", wide, "drop:12x5:4: 12"),
        ("9 3 11", from_zero("drop:12x5:4"), "drop:12x5:4: 10 4 12"),
        ("9039", from_zero("drop:10x6:4"), "drop:10x6:4: 10 1 4 10"),
        ("9 0", from_zero("drop:10x6:4"), "drop:10x6:4: 10 1"),
    ]);
    assert!(told("4453", wide).contains("no column 4453"));
    assert!(told("3 12", from_zero("drop:12x5:4")).contains("the last is 11"));
}

#[test]
fn beyond_nine_columns_a_score_is_never_guessed() {
    let read = |line, wanted, always_scored| {
        let read = LineReader { wanted, always_scored }.read(line);
        read.map_or("error".into(), |record| record.to_string())
    };
    let wide = game("drop:10x6:4");
    assert_eq!(read("10 4 3", wide, false), "10 4 3");
    assert_eq!(read("10 4 -3", wide, false), "error");
    assert_eq!(read("10 4 3", wide, true), "10 4");
    assert_eq!(read("10\t3", wide, true), "10");
    assert_eq!(read("10 4\t3", wide, false), "10 4");
    assert_eq!(read("10 4\t1 2 3 - 5 6 7 8 9 10", wide, false), "10 4");
    assert_eq!(read("9039 3", Wanted { game: wide.game, ..FROM_ZERO }, false), "10 1 4 10");
}
