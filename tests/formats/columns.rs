//! Move lists whose columns count from 0.

use inarow_core::formats::{FirstColumn, Wanted, read_opening, read_typed};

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
