//! Pictures of the board.

use crate::{AFTER_4453, ANY, assert_told, game, number, on_screen, read, sample, told};

const ROWS: [&str; 6] = [".......", ".......", ".......", ".......", "...o...", "..oxx.."];

fn drawn(rows: &[&str], marks: [&str; 3], [left, between, right]: [&str; 3]) -> String {
    let mark = |symbol| marks[".xo".find(symbol).unwrap()];
    rows.iter()
        .map(|row| format!("{left}{}{right}\n", row.chars().map(mark).collect::<Vec<_>>().join(between)))
        .collect()
}

#[test]
fn any_marks_go_with_any_frame() {
    let marks = [
        [".", "1", "2"],
        ["_", "X", "O"],
        ["0", "R", "Y"],
        ["⚪", "🔴", "🟡"],
        ["⚫", "🔴", "🟡"],
        ["-", "x", "o"],
        ["0", "1", "2"],
        ["0", "1", "-1"],
        ["·", "●", "○"],
    ];
    let frames = [
        ["", "", ""],
        ["", " ", ""],
        ["|", "|", "|"],
        ["| ", " | ", " |"],
        ["│ ", " ", " │"],
        [" [", ", ", "],"],
        ["", "\t", ""],
        ["", ";", ""],
        ["[", "][", "]"],
    ];
    let edges = [
        ("", ""),
        ("1 2 3 4 5 6 7\n", "+-------------+\n"),
        ("My game:\n=========\n", "-------------\n 0 1 2 3 4 5 6\n"),
        ("┌───────┐\n", "└───────┘\na b c d e f g"),
    ];
    let mut pictures = Vec::new();
    for marks in marks {
        for frame in frames.into_iter().filter(|frame| marks[2] != "-1" || !frame[1].is_empty()) {
            pictures.extend(edges.map(|(above, below)| format!("{above}{}{below}", drawn(&ROWS, marks, frame))));
        }
    }
    let expected = format!("connect4: {AFTER_4453}");
    assert_told(&pictures.iter().map(|picture| (&**picture, ANY, &*expected)).collect::<Vec<_>>());
}

#[test]
fn blanks_rules_and_arrays_are_understood() {
    let expected = format!("connect4: {AFTER_4453}");
    let ruled = drawn(&ROWS, [" ", "X", "O"], ["| ", " | ", " |\n+---+---+---+---+---+---+---+"]);
    let array = format!("array([{}], dtype=float32)", drawn(&ROWS, ["0.", "1.", "-1."], ["[", ", ", "],"]));
    let emoji = format!("1️⃣2️⃣3️⃣4️⃣5️⃣6️⃣7️⃣\n{}", drawn(&ROWS, ["⚪️", "🔴", "🟡"], ["", "", ""]));
    let numbered: String =
        ROWS.iter().zip((1..=6).rev()).map(|(row, label)| format!("{label} {row} {label}\n")).collect();
    assert_told(&[
        (&sample("data/games/picture.txt"), ANY, &expected),
        (&ruled, ANY, &expected),
        (&drawn(&ROWS, ["", "x", "o"], ["", ",", ""]), ANY, &expected),
        (&array, ANY, &expected),
        (&emoji, ANY, &expected),
        (&numbered, ANY, &expected),
        (&"_ _ _ _ _ _ _\n".repeat(6), ANY, "connect4: startpos"),
        (" X | O |\n---+---+---\n   | X |\n---+---+---\n   |   |\n", ANY, "tictactoe: xo1/1x1/3 o"),
        ("1 2 1\n0 2 0\n2 1 0\n", ANY, "tictactoe: xox/1o1/ox1 x"),
    ]);
}

#[test]
fn the_counts_or_a_status_line_give_the_side() {
    let picture = |bottom: &str| ".......\n".repeat(5) + bottom;
    assert_told(&[
        (&picture("...x..."), ANY, "connect4: 7/7/7/7/7/3x3 o"),
        (&picture("...o..."), ANY, "connect4: 7/7/7/7/7/3o3 x"),
        (&picture("x..x..."), ANY, "error: x has 2 stones and o has 0, so they do not show who is to move"),
        (&picture("x..x...\nYellow (o) to move."), ANY, "connect4: 7/7/7/7/7/x2x3 o"),
    ]);
}

#[test]
fn a_faulty_picture_names_its_line() {
    let picture = sample("data/games/picture.txt");
    let changed = |from, to| picture.replacen(from, to, 1);
    assert_told(&[
        (&changed("|. ", "|"), ANY, "error: line 2: this row has 6 cells, but the others have 7"),
        (&changed("|. ", "|q "), ANY, "error: line 2: 'q' is not a stone or an empty cell"),
        (&changed("|. ", "|X "), ANY, "error: the disc in row 1 of column 1 has nothing under it"),
        (
            &picture.replace('O', "0"),
            ANY,
            "error: the marks '.0x' are not one for empty and one for each side, as in . x o",
        ),
        (
            &picture,
            game("gomoku"),
            "error: the board has 7 columns and 6 rows, unlike that of gomoku; is the game meant to be connect4?",
        ),
    ]);
}

#[test]
fn the_size_suggests_the_game() {
    let empty = |columns: usize, rows: usize| (". ".repeat(columns) + "\n").repeat(rows);
    assert_told(&[
        (&empty(15, 15), ANY, "gomoku: startpos"),
        (&empty(15, 15), on_screen("renju"), "renju: startpos"),
        (&empty(7, 6), on_screen("renju"), "connect4: startpos"),
        (&empty(8, 7), ANY, "drop:8x7:4: startpos (the text names no rules, and was read as drop:8x7:4)"),
        (&empty(20, 20), ANY, "free:20x20:5: startpos (the text names no rules, and was read as free:20x20:5)"),
        (&empty(2, 12), ANY, "error: no usual game has 2 columns and 12 rows: choose the game"),
        (&empty(9, 9), ANY, "error: this board could be one of trinity or of free:9x9:5: choose the game"),
        (&(empty(9, 9) + "o to move, phase 1, 2 left"), ANY, "trinity: 9/9/9/9/9/9/9/9/9 o 1 2"),
        (&(empty(3, 3) + "Then:\nx..\n...\n..."), number(2), "tictactoe: x2/3/3 o"),
    ]);
    assert!(told(&empty(9, 9), game("trinity")).contains("needs a line under it"));
}

#[test]
fn a_cell_keeps_the_name_that_its_labels_give_it() {
    let row = |label: usize| format!("{label:2} {}{}\n", if label == 2 { "X " } else { ". " }, ". ".repeat(14));
    let diagram = read(&((1..=15).rev().map(row).collect::<String>() + "   A B C D E F G H I J K L M N O"), ANY);
    let ours = read(&(1..=15).map(row).collect::<String>(), ANY);
    assert_eq!(
        (diagram.start, diagram.row_one_at_bottom, ours.row_one_at_bottom),
        (ours.start, Some(true), Some(false))
    );
    assert_eq!(ours.start.stone(1, 0), Some(inarow::Side::X));
}
