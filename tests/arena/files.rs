use inarow::{Game, Record};
use serde_json::Value;

use crate::{Folder, words};

#[test]
fn an_openings_file_is_read_however_it_was_saved() {
    let folder = Folder::new();
    let plain = "44\n7/7/7/7/7/3x3 o moves 3\n";
    let utf16: Vec<u8> = format!("\u{feff}{plain}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let untidy = "\u{feff}# mine\r\n\r\n\"4, 4\"\t# centre\r\n,,\r\n7/7/7/7/7/3X3 O MOVES 3";
    for content in [plain.as_bytes(), &utf16, untidy.as_bytes(), plain.replace('\n', "\r").as_bytes()] {
        folder.write("openings", content);
        folder.run("match random random --games 6 --openings openings --out m --force");
        let games = folder.games("m");
        assert_eq!([&games[0]["start"], &games[3]["start"]], ["7/7/7/7/7/7 x", "7/7/7/7/7/3x3 o"]);
        assert_eq!((&words(&games[5]["moves"])[..2], words(&games[2]["moves"])[0]), (&["4", "4"][..], "3"));
    }
    for (content, message) in [
        ("44\n\n4444444", "openings: line 3: move 7: column 4 is full"),
        ("1212121", "line 1: the game is over"),
        ("# nothing", "there are no openings"),
    ] {
        folder.write("openings", content);
        folder.refuses("match random random --openings openings", message);
    }
}

#[test]
fn the_csv_has_a_row_for_each_game() {
    let folder = Folder::new();
    folder.run("match alphabeta:depth=2,eval=runs random --games 10 --out m --csv m.csv");
    let rows = folder.rows("m.csv");
    assert_eq!(rows.len(), 10);
    for (row, game) in rows.iter().zip(folder.games("m")) {
        assert!(["x", "o", "winner", "reason", "start"].iter().all(|&key| game[key] == row[key]), "{row:?}");
        assert_eq!(row["moves"], words(&game["moves"]).join(" "));
    }
}

#[test]
fn the_report_replays_every_game_to_its_last_position() {
    let folder = Folder::new();
    folder.run("match random random --game trinity --games 20 --seed 1 --out m --report r.html");
    let report = folder.read("r.html");
    assert_eq!(report.matches("<svg").count(), 3);
    let data = report.split_once("id=\"games\">").unwrap().1.split_once("</script>").unwrap().0;
    let replays: Vec<Value> = data.lines().skip(1).map(|line| line.parse().unwrap()).collect();
    assert!(replays.len() == 20 && replays.iter().any(|replay| replay["plies"].as_str().unwrap().contains('.')));
    for (replay, game) in replays.iter().zip(folder.games("m")) {
        let mut cells: Vec<&str> = replay["cells"].as_str().unwrap().split_inclusive(|_| true).collect();
        for change in replay["plies"].as_str().unwrap().split(' ').flat_map(|ply| ply.split(':').skip(2)) {
            let (cell, stone) = change.split_at(change.len() - 1);
            cells[cell.parse::<usize>().unwrap()] = stone;
        }
        let record = Record::parse(Game::TRINITY, &words(&game["moves"]).join(" ")).unwrap();
        let stone =
            |cell: usize| record.position().stone(cell / 9, cell % 9).map_or(".".into(), |side| side.to_string());
        assert_eq!(cells, (0..81).map(stone).collect::<Vec<_>>());
    }
}

#[test]
fn a_players_name_stays_text_in_the_report() {
    let folder = Folder::new();
    folder.run("match \"ugi:sh bot.sh crash . '</script><b>{{script}}'\" random --games 2 --report r.html");
    let report = folder.read("r.html");
    assert!(!report.contains("<b>") && report.contains("&lt;/script&gt;&lt;b&gt;{{script}}"));
    assert_eq!(report.matches("</script>").count(), 2);
}

#[test]
fn a_list_of_positions_may_have_scores_and_count_its_columns_from_0() {
    let folder = Folder::new();
    folder.write("scored", "4453 -2\n");
    folder.write("from-0", "3342 -2\n3302 5\n");
    for flags in ["--openings scored", "--openings from-0 --columns-from 0", "--from 3342 --columns-from 0"] {
        folder.run(&format!("match random random --games 2 {flags} --out m --force"));
        assert_eq!(words(&folder.games("m")[0]["moves"])[..4], ["4", "4", "5", "3"], "{flags}");
    }
    for line in ["match random random --openings from-0", "grade random --positions-file from-0"] {
        folder.refuses(line, "--columns-from 0");
    }
    folder.write("small", "01 2\n");
    folder.run("grade random -g drop:4x4:3 --positions-file small --columns-from 0 --out g");
    assert!(folder.read("g").contains("\"questions\":[\"12\"]"));
}
