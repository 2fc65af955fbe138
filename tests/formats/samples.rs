//! Small files in other programs' forms, each with its right reading.

use inarow::{Outcome, Side};
use inarow_core::formats::{Transcript, Wanted, salvage};
use inarow_core::text::decode;
use inarow_study::explorer::{each_game, read_game};

use crate::{ANY, assert_told, on_screen, read};

pub fn bytes_of(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/data/records/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn open(name: &str) -> Transcript {
    read_game(name, &bytes_of(name), decode, ANY).unwrap()
}

/// The main line of each game, or why it cannot be read.
fn games_in(name: &str, bytes: &[u8]) -> String {
    let mut games = Vec::new();
    each_game(name, bytes, decode, ANY, &mut |game| {
        games.push(game.read.map_or_else(|error| error.to_string(), |read| read.main_line().to_string()));
    });
    games.join(" | ")
}

#[test]
fn every_sample_has_its_reading() {
    for (name, expected) in [
        ("renlib-plain.lib", "h8 i9 g6 h7 j7 f9 k5 e10"),
        ("renlib-tree.lib", "h8 h9 j8 g7 i6"),
        ("renlib-pass.lib", "h8 g9 j6 pass k5 f10"),
        ("renlib-large.lib", "h8 i9 j7 g9 h10 k6"),
        ("renlib-pos.pos", "h8 i9 f7 j6 g10 k11 d5"),
        ("yixin-sav.sav", "h8 j9 g6 i7 f10 k5"),
        ("playok-swap2.txt", "c5 f6 d8 e7 g5 d6 c9 h4"),
        ("gomocalc-link.txt", "h8 g9 j7 i10 f6 k9"),
        ("playok-link.txt", "d4 f6 e9 g5 h7"),
        ("bracket-list.txt", "473352"),
        ("bracket-list-zero.txt", "414573"),
        ("zero-based-stream.txt", "324611751351 | 236573665743 | 157243773774"),
        ("scored-positions.txt", "155267715732 | 613535277465"),
        ("ccgc-record.txt", "h8 i9 g7 j6 f10 k8"),
    ] {
        assert_eq!(games_in(name, &bytes_of(name)), expected, "{name}");
    }
}

#[test]
fn what_is_no_record_is_named() {
    for (bytes, what) in [
        (&bytes_of("link-without-moves.txt")[..], "a link, and it holds no moves"),
        (&bytes_of("bga-log.txt"), "Board Game Arena"),
        (b"Rar!\x1a\x07\x00", "RAR archive"),
        (b"\x89PNG\r\n\x1a\n", "PNG file"),
        (b"\x7fELF\x02\x01\x01\x00", "not text"),
        (b"\xffRenLib\xff\x04\x00\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\x78\x40", "version 4.0"),
    ] {
        let said = games_in("file", bytes);
        assert!(said.contains(what), "{said}");
    }
}

#[test]
fn playok_names_seats_which_may_have_swapped_colours() {
    let facts = |read: Transcript| (read.players.map(Option::unwrap), read.result);
    let kept = String::from_utf8(bytes_of("playok-swap2.txt")).unwrap();
    assert_eq!(facts(read(&kept, ANY)), (["alder", "birch"].map(String::from), Some(Outcome::Win(Side::X))));
    let swapped = kept.replace("white 3. -- e7 4. g5 d6 5. c9 h4", "black 3. e7 g5 4. d6 c9 5. h4");
    assert_eq!(read(&swapped, ANY).main_line(), read(&kept, ANY).main_line());
    assert_eq!(facts(read(&swapped, ANY)), (["birch", "alder"].map(String::from), Some(Outcome::Win(Side::O))));
}

#[test]
fn a_source_with_row_one_at_the_bottom_is_drawn_so_by_other_programs_too() {
    let rif = read("<game><move>h8 h9 a1</move></game>", ANY);
    for record in [rif, open("renlib-tree.lib"), open("renlib-pos.pos")] {
        let sgf = record.to_sgf();
        // SGF counts its rows from the top, so the ninth from the bottom is its seventh.
        assert!(sgf.contains(";W[hg]") || sgf.contains(";W[ig]"), "{sgf}");
        let back = read(&sgf, ANY);
        assert_eq!((back.main_line(), back.row_one_at_bottom), (record.main_line(), Some(true)));
    }
}

#[test]
fn a_result_needs_no_names() {
    for text in ["(;GM[4]RE[B+R];B[hh])", "1. 4 4 2. 5 1-0"] {
        assert_eq!(read(text, ANY).result, Some(Outcome::Win(Side::X)), "{text}");
    }
}

#[test]
fn rif_is_decoded_as_it_says() {
    let file = b"<?xml version=\"1.0\" encoding=\"ISO-8859-1\"?><database><player id=\"1\" name=\"\xc5se\"/>\
                 <game black=\"1\"><move>h8</move></game></database>";
    assert_eq!(read_game("a.rif", file, decode, ANY).unwrap().players[0].as_deref(), Some("Åse"));
}

#[test]
fn piskvorks_own_files_name_their_players() {
    for end in ["0", "15", "-2"] {
        for (first, expected) in [(0, ["Ann", "Bo"]), (1, ["Bo", "Ann"])] {
            let psq = format!("Piskvorky 15x15, 11:11, {first}\n8,8,0\n9,9,0\nAnn\nBo\n{end}\n");
            assert_eq!(read(&psq, ANY).players.map(Option::unwrap), expected);
        }
    }
}

#[test]
fn a_record_is_whole_with_its_fouls() {
    let start = "(;GM[4]RU[Renju];B[hh];W[aa];B[ih];W[ac];B[jf];W[ae];B[jg];W[ag]";
    let line = "renju: h8 a1 i8 a3 j6 a5 j7 a7 j8*";
    let remark = "(move 9, j8, is forbidden to Black)";
    assert_told(&[
        (&format!("{start};B[jh];W[ai];B[kk])"), ANY, &format!("{line} a9 k11 {remark}")),
        (&format!("{start}(;B[jh])(;B[kk]))"), ANY, &format!("{line} {remark}")),
        ("?game=renju&pos=h8+a1+i8+a3+j6+a5+j7+a7+j8*+pass", ANY, &format!("{line} pass")),
    ]);
}

#[test]
fn branches_that_each_set_up_a_problem_are_a_collection() {
    let sgf = "(;GM[4]SZ[5]GN[Problems](;AB[aa]PL[W]C[One];W[bb])(;AB[cc]AW[dd]C[Two];B[ee]))";
    let expected = "x4/5/5/5/5 o moves b2 | 5/5/2x2/3o1/5 x moves e5";
    assert_eq!(games_in("problems.sgf", sgf.as_bytes()), expected);
    assert_eq!(read(sgf, Wanted { number: Some(2), ..ANY }).notes.comment, "Two");
}

#[test]
fn a_list_of_cells_opens_its_own_game_whatever_is_shown() {
    assert_eq!(read("h8 i9 j10", on_screen("connect4")).start.game().to_string(), "gomoku");
}

#[test]
fn a_damaged_record_gives_the_place_and_keeps_what_came_before() {
    let mut library = bytes_of("renlib-plain.lib");
    library[26] = 0xf3;
    for (bytes, kept, place) in [
        (&library[..], "h8 i9 g6", "byte 26"),
        (b"(;GM[4];B[hh];W[ii]\n;B[jj]C[cut", "h8 i9 j10", "line 1"),
        (b"Piskvorky 15x15\n8,8,0\n9,x,0\n9,9,0\n", "h8", "line 3"),
    ] {
        let salvaged = salvage(read_game("file", bytes, decode, ANY)).unwrap();
        let damage = salvaged.damage.unwrap().to_string();
        assert_eq!(salvaged.transcript.main_line().to_string(), kept);
        assert!(damage.starts_with(place) && damage.ends_with("is kept"), "{damage}");
    }
}
