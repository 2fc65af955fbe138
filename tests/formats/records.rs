//! The files of other programs, and our match files.

use inarow::{Outcome, Side};
use inarow_core::formats::{Remark, Transcript, Wanted};
use inarow_platform::files::decode;

use crate::{AFTER_4453, ANY, assert_told, game, number, on_screen, read, sample, told};

/// The players, the date, the result, and whether row 1 is at the bottom.
type Facts<'a> = ([Option<&'a str>; 2], Option<&'a str>, Option<Outcome>, Option<bool>);

fn facts(read: &Transcript) -> Facts<'_> {
    (read.players.each_ref().map(Option::as_deref), read.date.as_deref(), read.result, read.row_one_at_bottom)
}

#[test]
fn piskvork_is_read_with_its_fouls_and_forfeits() {
    let file = sample("data/games/renju.psq");
    let line = "h8 a1 i8 a3 j6 a5 j7 a7";
    let bare = &file[..file.find("FIRST").unwrap()];
    let forbidden = format!("renju: {line} j8* (move 9, j8, is forbidden to Black)");
    assert_told(&[
        (&file, ANY, &forbidden),
        (&file, game("gomoku"), &format!("gomoku: {line} j8")),
        (bare, ANY, &format!("gomoku: {line} j8")),
        (bare, on_screen("renju"), &forbidden),
        (&format!("{bare}1,9,0"), game("renju"), &forbidden.replace("j8*", "j8* a9")),
        (&file.replace("10,8,3", "-1,0,3"), ANY, &format!("renju: {line} pass")),
        (
            &file.replace("9,8,12", "9,8,l2"),
            ANY,
            "error: line 4: '9,8,l2' is not a move such as 8,8,0, but more moves follow",
        ),
        (&file.replace("9,8,12", "16,8,12"), ANY, "error: line 4: 16,8 is off the board of renju"),
        (
            &file.replace("10,8,3", "8,8,3"),
            ANY,
            &format!("renju: {line} (read up to move 9, h8, which was already taken)"),
        ),
        (&bare.replace("10,8,3", "8,8,3"), ANY, "error: move 9: h8 is taken"),
        ("Piskvorky 20x20, 11:11, 0\n20,1,0\n-1\n", ANY, "free:20x20:5: t1"),
        ("Piskvorky 30x30, 11:11, 0\n", ANY, "error: a free board has 2 to 20 columns, not 30"),
    ]);
    assert_eq!(
        facts(&read(&file, ANY)),
        ([Some("FIRST"), Some("SECOND")], None, Some(Outcome::Win(Side::O)), Some(false))
    );
}

#[test]
fn a_damaged_move_with_no_time_does_not_end_a_psq() {
    let expected = "error: line 3: '9,x' is not a move such as 8,8,0, but more moves follow";
    assert_eq!(told("Piskvorky 15x15\n8,8\n9,x\n9,9\n", ANY), expected);
}

#[test]
fn caro_is_named_and_keeps_the_files_result() {
    // Black's five from b1 to f1 is blocked at both ends, and White then makes one of its own.
    let black = [(2, 1), (3, 1), (4, 1), (5, 1), (6, 1), (1, 9), (3, 9)];
    let white = [(1, 1), (7, 1), (1, 5), (2, 5), (3, 5), (4, 5), (5, 5)];
    let moves: String = black.iter().zip(white).map(|((x, y), (u, v))| format!("{x},{y},0\n{u},{v},0\n")).collect();
    let psq = format!("Piskvorky 15x15, 11:11, 0\n{moves}A.zip\nB.zip\n-1\n2,Caro1\n");
    for caro in [read(&psq, ANY), read(&read(&psq, ANY).to_sgf(), ANY)] {
        assert_eq!(caro.remarks, [Remark::Caro, Remark::CaroFive { number: 9 }]);
        assert_eq!(caro.result, Some(Outcome::Win(Side::O)));
        assert!(caro.to_sgf().contains(";W[ee]"));
    }
    let named_caro = "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,9,0\nCARO.zip\nB.zip\n-1\n2,Freestyle\n";
    assert_eq!(told(named_caro, ANY), "gomoku: h8 i9");
}

#[test]
fn yixin_counts_its_rows_from_the_bottom() {
    let file = sample("data/games/yixin.sav");
    assert_told(&[
        (&file, ANY, "gomoku: h8 j9 g6 i7 f10 k5"),
        (&file, game("renju"), "renju: h8 j9 g6 i7 f10 k5"),
        // Each of these lines is also a Connect Four position.
        ("15\n15\n2\n7 7\n6 6\n", ANY, "gomoku: h8 g9"),
        ("15\n15\n0\n", ANY, "gomoku: startpos"),
        ("15\n15\n3\n7 7\n6 6\n", ANY, "error: line 3: this is not valid .sav"),
        ("15\n15\n1\n7 15\n", ANY, "error: line 4: 7 15 is off the board of gomoku"),
    ]);
    assert_eq!(facts(&read(&file, ANY)), ([None, None], None, None, Some(true)));
}

#[test]
fn play_that_goes_on_after_six_in_a_row_is_exact_five() {
    let moves: String = [1, 2, 3, 5, 6, 4].iter().zip(1..).map(|(x, n)| format!("{x},1,0\n{},3,0\n", 2 * n)).collect();
    let file = format!("Piskvorky 15x15, 11:11, 0\n{moves}");
    let line = "gomoku-exact: a1 b3 b1 d3 c1 f3 e1 h3 f1 j3 d1 l3";
    assert_told(&[
        (&file, ANY, &format!("{line} (the text names no rules, and was read as gomoku-exact)")),
        (&format!("{file}A.zip\nB.zip\n-1\n0,Standard1\n"), ANY, line),
        (&file, game("gomoku"), "error: move 12: the game is over: x won; is the game meant to be gomoku-exact?"),
    ]);
}

#[test]
fn sgf_keeps_its_variations_and_comments() {
    let file = sample("data/games/variations.sgf");
    let first = read(&file, number(1));
    let nodes: Vec<_> =
        first.nodes.iter().map(|node| (node.parent, node.played.to_string(), &*node.notes.comment)).collect();
    let expected = [
        (None, "h8", ""),
        (Some(0), "i7", "Diagonal"),
        (Some(1), "i9", ""),
        (Some(2), "g7", ""),
        (Some(1), "j6", "Far"),
        (Some(4), "h7", ""),
        (Some(5), "g7", ""),
        (Some(5), "j7", ""),
    ];
    assert_eq!(nodes, expected.map(|(parent, name, comment)| (parent, name.to_owned(), comment)));
    assert_eq!((&*first.notes.comment, first.has_more), ("A ] bracket (and more)", true));
    assert_eq!(
        facts(&first),
        ([Some("Åse"), Some("Iñigo")], Some("2026-03-01"), Some(Outcome::Win(Side::O)), Some(false))
    );
    assert_eq!(told(&file, ANY), "renju: h8 i7 i9 g7 (this is the first of several games)");
    assert_eq!(told(&file, number(2)), "free:13x13:5: xx11/13/13/13/13/13/13/13/13/13/13/13/12o o moves g7");
}

#[test]
fn sgf_that_we_write_reads_back_whole() {
    let file = sample("data/games/variations.sgf");
    let mut games = vec![read(&file, number(1)), read(&file, number(2)), read("a1 b2", game("free:4x3:3"))];
    games.extend(["gomoku", "gomoku-exact", "free:20x20:5:renju"].map(|name| read("h8", game(name))));
    games[0].nodes[0].notes.comment = "back\\slash]\nand a second line".into();
    games.extend([read("44", ANY), read("f1 g1", game("trinity"))]);
    for written in games {
        let written = Transcript { has_more: false, row_one_at_bottom: Some(false), document: None, ..written };
        let back = read(&written.to_sgf(), ANY);
        assert_eq!((back.start, &back.nodes, facts(&back)), (written.start, &written.nodes, facts(&written)));
        assert_eq!(back.notes.comment, written.notes.comment);
    }
}

#[test]
fn sgf_is_followed_as_far_as_our_rules_go() {
    assert_told(&[
        ("(;GM[4]RU[1];B[aa];W[];B[bb])", ANY, "gomoku-exact: a1 pass b2"),
        ("(;GM[1];B[aa];W[tt])", ANY, "free:19x19:5: a1 pass"),
        ("(;GM[4]SZ[20];B[tt];B[aa])", ANY, "free:20x20:5: t20 pass a1"),
        (
            "(;GM[4];B[aa];AW[cc];W[bb])",
            ANY,
            "gomoku: a1 (read up to move 2, before which stones are added or removed)",
        ),
        (
            "(;GM[4];B[aa](;W[bb])(;W[aa];B[cc]))",
            ANY,
            "gomoku: a1 b2 (variations cut short where they leave the rules: 1)",
        ),
        ("(;GM[4]SZ[5];AB[aa]PL[B])", ANY, "free:5x5:5: x4/5/5/5/5 x"),
        ("(;GM[4];B[aa];W[aa])", ANY, "error: move 2: a1 is taken"),
        ("(;GM[4];B[pp])", ANY, "error: move 1: 'pp' is off the board of gomoku"),
        ("(;GM[4];B[aa]W[bb])", ANY, "error: move 1: this is not valid SGF"),
        ("(;GM[4];b[aa])", ANY, "error: line 1: this is not valid SGF"),
        ("(;GM[4]\n;B;W[aa])", ANY, "error: line 2: this is not valid SGF"),
        ("\n(;GM[4];B[aa]", ANY, "error: line 2: the game that begins here is cut short"),
        ("(;GM[4]SZ[big])", ANY, "error: SZ cannot be 'big'"),
        ("(;GM[3])", ANY, "error: GM cannot be '3'"),
    ]);
}

#[test]
fn sgf_is_decoded_as_it_says() {
    // The second byte of this character is a backslash.
    let file = b"(;GM[4]CA[Shift_JIS]C[\x95\x5c];B[hh])";
    assert_eq!(read(&decode(file), ANY).notes.comment, "表");
    let mislabelled = b"(;GM[4]CA[UTF-8]C[\xcc\xec\xd4\xaa];B[hh])";
    assert_eq!(read(&decode(mislabelled), ANY).notes.comment, "天元");
}

#[test]
fn rif_looks_up_its_rules_and_players() {
    let file = sample("data/games/database.rif");
    assert_told(&[
        (&file, ANY, "renju: h8 h9 i10 (this is the first of several games)"),
        (&file, number(2), "gomoku-exact: a1 o15 pass b2"),
        (&file, number(3), "error: there is no game 3: they run from 1 to 2"),
        ("<game id=\"1\"><move>h8 h9</move></game>", ANY, "renju: h8 h9"),
        ("<game><move>h8 h16</move></game>", ANY, "error: move 2: h16 is off the board, which runs from a1 to o15"),
        ("<game><move>h8 h9", ANY, "error: byte 17: this is not valid XML"),
        ("<html><body/></html>", ANY, "error: there is no game in the text"),
    ]);
    let players = [Some("First One & Only"), Some("Second")];
    assert_eq!(facts(&read(&file, ANY)), (players, Some("2026-03-01"), Some(Outcome::Draw), Some(true)));
}

#[test]
fn kaggle_gives_observations_and_episodes() {
    let board = format!("[{}0, 0, 0, 2, 0, 0, 0, 0, 0, 2, 1, 1, 0, 0]", "0, ".repeat(28));
    let episode = sample("data/games/replay.json");
    let expected = format!("connect4: {AFTER_4453}");
    let turned = format!(
        r#"{{"observation": {{"board": [{}1], "mark": 2}}, "configuration": {{"columns": 6, "rows": 7}}}}"#,
        "0,".repeat(41)
    );
    assert_told(&[
        (&format!(r#"{{"board": {board}, "mark": 1}}"#), ANY, &expected),
        (&format!("{{'remainingOverageTime': 60.5, 'board': {board}}}"), ANY, &expected),
        (&format!(r#"{{"board": {board}, "mark": 2}}"#), ANY, "connect4: 7/7/7/7/3o3/2oxx2 o"),
        (&format!(r#"{{"board": {board}, "mark": 3}}"#), ANY, "error: mark cannot be '3'"),
        (&turned, ANY, "drop:6x7:4: 6/6/6/6/6/6/5x o"),
        (&turned, game("connect4"), "error: the board is one of drop:6x7:4, not connect4"),
        (r#"{"board": [0, 0]}"#, ANY, "error: connect4 has 42 cells, not 2"),
        (&episode, ANY, "drop:5x4:3: 331"),
        (
            &episode.replacen("0, 0, 1, 0, 0]", "0, 1, 1, 0, 0]", 1),
            ANY,
            "error: move 1: the next board does not follow by one move",
        ),
        (&episode.replace("null", "nil"), ANY, "error: line 4: this is not valid JSON"),
    ]);
    assert_eq!(facts(&read(&episode, ANY)), ([Some("first"), Some("second")], None, Some(Outcome::Win(Side::X)), None));
}

#[test]
fn a_match_files_games_are_numbered_as_they_were_dealt() {
    let file = sample("arena/match-format-1.jsonl");
    let lines: Vec<&str> = file.lines().collect();
    let shuffled = [lines[0], lines[3], lines[1]].join("\n");
    assert_told(&[
        (&file, number(2), "connect4: 7777266664346355"),
        (&shuffled, ANY, "connect4: 7777266642321 (this is the first of several games)"),
        (&shuffled, number(2), "error: game 2 of the match has not been played to its end"),
        (&file, number(4), "error: there is no game 4: they run from 1 to 3"),
        (lines[1], Wanted::default(), "connect4: 7777266642321"),
    ]);
    assert_eq!(
        facts(&read(&file, number(2))),
        ([Some("random"), Some("alphabeta:depth=2")], None, Some(Outcome::Win(Side::O)), None)
    );
}
