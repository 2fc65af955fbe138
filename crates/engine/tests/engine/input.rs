use inarow::{Game, Player, Position, Record};
use inarow_core::text::Lines;
use inarow_platform::files::decode;
use proptest::prelude::*;

use crate::support::*;

#[test]
fn positions_are_read_as_people_type_them() {
    for text in [
        "4453",
        " 4 4 5 3\r\n",
        "4,4, 5,3",
        "4\t4\t5\t3",
        "\u{feff}4453",
        "STARTPOS MOVES 4453",
        "startpos 4453",
        "7/7/7/7/7/3X3 O moves 453",
        "https://example.org/solver?pos=4453",
        "?lang=es&pos=4%2C4+5+3#top",
        "\"4453\"",
    ] {
        assert_eq!(position(CONNECT4, text).to_string(), "7/7/7/7/3o3/2oxx2 x", "{text}");
    }
    assert_eq!(record(TRINITY, "F1,G1").to_string(), "f1 g1");
    for typed in ["0,5", "0 5", "(0, 5)", " F1 "] {
        assert_eq!(Position::new(TRINITY).parse_move(typed).unwrap().to_string(), "f1");
    }
}

#[test]
fn bad_positions_name_the_cause_and_the_place() {
    for (game, text, message) in [
        (CONNECT4, "12121212", "move 8: the game is over: x won"),
        (CONNECT4, "4444444", "move 7: column 4 is full"),
        (CONNECT4, "408", "move 2: there is no column 0: columns count from 1"),
        (CONNECT4, "48", "move 2: there is no column 8: the last is 7"),
        (CONNECT4, "4é", "move 2: 'é' is not a column from 1 to 7"),
        (CONNECT4, "4 pass", "move 2: a pass is only allowed when nothing can be placed"),
        (CONNECT4, "7/7/7/7/3x3/7 o", "the disc in row 5 of column 4 has nothing under it"),
        (CONNECT4, "7/7/7/7/7/8 o", "row 6: it has more than 7 cells"),
        (CONNECT4, "7/7/7/6/7/7 o", "row 4: it has 6 cells, not 7"),
        (CONNECT4, "7/7/7/7/7/7", "the side to move, x or o, must follow the board"),
        (CONNECT4, "7/7/7/7/oooo3/xxxx3 x", "both sides have a line: x at a6 and o at a5"),
        (
            CONNECT4,
            "9/9/9/9/9/9/9/9/9 x 2 1",
            "the board has 9 rows, but connect4 has 6; is the game meant to be trinity?",
        ),
        (CONNECT4, "?game=trinity&pos=f1", "the link is for trinity, not connect4"),
        (TRINITY, "9/9/9/9/9/9/9/9/9 x 3 1", "the phase is 0, 1 or 2, not 3"),
        (TRINITY, "e1", "move 1: e1 is taken"),
        (TRINITY, "d1", "move 1: d1 belongs to phase 0, and this is phase 2"),
        (TRINITY, "i1", "move 1: i1 touches no stone"),
        (TRINITY, "f1 j1", "move 2: j1 is off the board, which runs from a1 to i9"),
        (TRINITY, &"f".repeat(9000), "a position may be at most 8192 bytes long"),
    ] {
        assert_eq!(Record::parse(game, text).unwrap_err().to_string(), message);
    }
}

#[test]
fn bad_games_and_players_name_the_cause() {
    for (name, cause) in [
        ("chess", "unknown game 'chess'"),
        ("drop:17x4:4", "4 to 16 columns, not 17"),
        ("drop:16x8:4", "at most 7 rows, not 8"),
        ("free:3x3:4", "2 to 3, not 4"),
    ] {
        assert!(name.parse::<Game>().unwrap_err().to_string().contains(cause), "{name}");
    }
    for (name, cause) in [
        ("expert", "unknown player 'expert'"),
        ("minimax:depth=0", "'depth=0': expected a whole number from 1 to 250"),
        ("minimax:ordering=on", "its options are depth, eval"),
        ("engine:time=5", "a number and its unit"),
        ("alphabeta:eval=3", "unknown evaluation '3'"),
        ("engine:depth=2,depth=3", "depth is given twice"),
    ] {
        assert!(Player::new(name, &settings()).unwrap_err().to_string().contains(cause), "{name}");
    }
}

const BOARD: &str = "3 4 3\n7 2 1 5\n1 0 0 0\n0 2 0 0\n0 0 0 1\n";

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn board_files_are_read_as_people_save_them() {
    let variants = [
        BOARD.replace('\n', "\r\n"),
        BOARD.replace('\n', "\r"),
        BOARD.replace('\n', " # note\n\n"),
        BOARD.replace(' ', "\t"),
        BOARD.replace(' ', ", "),
        format!("\u{feff}{}", BOARD.trim_end()),
        decode(&utf16(BOARD)),
    ];
    for text in variants {
        assert_eq!(Position::from_board_file(&text).unwrap().to_string(), "x3/1o2/3x o", "{text:?}");
    }
    let trinity = format!("9 9 5\n7 2\n{}", "0 0 0 0 0 0 0 0 0\n".repeat(9));
    assert_eq!(Position::from_board_file(&trinity).unwrap().to_string(), "9/9/9/9/9/9/9/9/9 o 1 2");
}

#[test]
fn bad_board_files_name_the_line() {
    for (from, to, message) in [
        ("0 2 0 0", "0 3 0 0", "line 4: cell 2 is 3, but must be 0, 1 or 2"),
        ("0 2 0 0", "0 2 0", "line 4: a row needs 4 cells, but this has 3"),
        ("0 2 0 0", "0200", "line 4: a row needs 4 cells, but this has 1: put spaces between them"),
        ("0 2 0 0", "0 o 0 0", "line 4: 'o' is not a whole number: a cell is 0 if empty, 1 for x and 2 for o"),
        ("0 0 0 1\n", "", "line 4: the file ends after 2 of the board's 3 rows; line 2 is read as 'phase player'"),
        ("0 0 0 1\n", "0 0 0 1\n0 0 0 0", "line 6: the board has more than 3 rows"),
        ("7 2", "7 0", "line 2: the player is 1 or 2, not 0"),
        ("1 0 0 0\n0 2 0 0", "1 1 1 0\n0 2 2 2", "both sides have a line: x at a1 and o at b2"),
        (BOARD, "", "the file is empty: it must begin with 'rows columns K'"),
    ] {
        assert_eq!(Position::from_board_file(&BOARD.replace(from, to)).unwrap_err().to_string(), message);
    }
}

#[test]
fn lines_take_any_ending_and_skip_what_is_too_long() {
    let text = "ab\r\n\ntoo long\rcé";
    for bytes in [text.as_bytes().to_vec(), format!("\u{feff}{}", text).into_bytes(), utf16(text)] {
        let lines: Vec<_> = Lines::new(&bytes[..], 6).map(|line| line.unwrap().ok()).collect();
        assert_eq!(lines, [Some("ab".into()), Some(String::new()), None, Some("cé".into())]);
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn any_text_is_refused_or_read_back(text in r"([0-9xo/ ,?=&%é:\n-]|moves|pass|pos=|startpos|7/7/|free:|depth=|[a-j][0-9]){0,24}") {
        for game in [CONNECT4, TRINITY, game("tictactoe")] {
            if let Ok(read) = Record::parse(game, &text) {
                prop_assert_eq!(record(game, &read.to_string()), read);
            }
        }
        if let Ok(read) = text.parse::<Game>() {
            prop_assert_eq!(game(&read.to_string()), read);
        }
        let _ = (Position::from_board_file(&text), Player::new(&format!("engine:{text}"), &settings()));
    }
}
