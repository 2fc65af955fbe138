//! The explorer, against a plain count.

use std::collections::BTreeSet;

use inarow::{Game, Move, Outcome, Position, Record, Side};
use inarow_core::formats::Transcript;
use inarow_core::text::decode;
use inarow_study::explorer::{Collection, Tally, explore, opening_name};

use crate::{ANY, Dice};

fn collection(files: &[&str]) -> Collection {
    let mut collection = Collection::default();
    for text in files {
        collection.add("file", text.as_bytes(), decode, ANY);
    }
    collection.index();
    collection
}

fn record(game: &str, moves: &str) -> Record {
    Record::parse(game.parse().unwrap(), moves).unwrap()
}

type Stones = Vec<Vec<Option<Side>>>;

/// The least of a position's turned and mirrored boards, with whose turn it is.
fn plain_key(position: &Position) -> String {
    let game = position.game();
    let row = |row| (0..game.columns()).map(|column| position.stone(row, column)).collect();
    let mut boards: Vec<Stones> = vec![(0..game.rows()).map(row).collect()];
    let mut add = |image: fn(&Stones) -> Stones| boards.extend(boards.iter().map(image).collect::<Vec<_>>());
    add(|board| board.iter().map(|row| row.iter().rev().copied().collect()).collect());
    if !game.has_gravity() {
        add(|board| board.iter().rev().cloned().collect());
    }
    if !game.has_gravity() && game.rows() == game.columns() {
        add(|board| (0..board.len()).map(|column| board.iter().map(|row| row[column]).collect()).collect());
    }
    let mark = |stone: &Option<Side>| stone.map_or('.', |side| ['x', 'o'][side as usize]);
    let least: String = boards.iter().map(|board| board.iter().flatten().map(mark).collect()).min().unwrap();
    format!("{least} {}", position.side_to_move())
}

fn plain_tally<'a>(games: impl Iterator<Item = &'a Record>) -> Tally {
    let results: Vec<_> = games.map(Record::outcome).collect();
    let count = |result| results.iter().filter(|&&found| found == Some(result)).count();
    let [x_wins, o_wins] = Side::BOTH.map(|side| count(Outcome::Win(side)));
    Tally { games: results.len(), x_wins, draws: count(Outcome::Draw), o_wins }
}

#[test]
fn it_agrees_with_a_plain_count() {
    let mut dice = Dice::new(4);
    for name in ["tictactoe", "free:4x4:3", "free:4x3:3", "drop:5x4:3"] {
        let game: Game = name.parse().unwrap();
        let random_game = |_| {
            let mut record = Record::new(Position::new(game));
            while record.outcome().is_none() && dice.below(30) > 0 {
                record.play(dice.pick(&record.position().legal_moves())).unwrap();
            }
            record
        };
        let games: Vec<Record> = (0..300).map(random_game).collect();
        let keys: Vec<Vec<String>> =
            games.iter().map(|game| game.positions().iter().map(plain_key).collect()).collect();
        let held = collection(&[&games.iter().map(|game| Transcript::from(game).to_sgf()).collect::<String>()]);

        for asked in games[..40].iter().flat_map(|game| (0..=game.moves().len()).map(|ply| game.up_to(ply))) {
            let ply = asked.moves().len();
            let key = plain_key(asked.position());
            let here = || games.iter().zip(&keys).filter(|(_, keys)| keys.get(ply) == Some(&key));
            let found = explore(&[&held], &asked, 0);
            assert_eq!(found.tally, plain_tally(here().map(|(game, _)| game)), "{name} {asked}");

            let after = |played: Move| plain_key(&asked.position().after(played).unwrap());
            let listed: BTreeSet<String> = found.moves.iter().map(|explored| after(explored.played)).collect();
            assert_eq!(listed, here().filter_map(|(_, keys)| keys.get(ply + 1).cloned()).collect());
            for next in listed {
                let went_there = here().filter(|(_, keys)| keys.get(ply + 1) == Some(&next)).map(|(game, _)| game);
                // Two moves that are no mirror images may still lead to positions that are.
                let rows = found.moves.iter().filter(|explored| after(explored.played) == next);
                let sums = rows.fold([0; 2], |sums, row| [sums[0] + row.tally.games, sums[1] + row.tally.x_wins]);
                let expected = plain_tally(went_there);
                assert_eq!(sums, [expected.games, expected.x_wins], "{name} {asked}");
            }
        }
    }
}

#[test]
fn mirror_images_are_one_move() {
    let held = collection(&[
        "?game=renju&pos=h8+h9",
        "?game=renju&pos=h8+g8",
        "?game=renju&pos=h8+g8",
        "?game=renju&pos=h8+i9",
    ]);
    let asked = record("renju", "h8");
    let found = explore(&[&held], &asked, 0);
    let rows: Vec<_> = found.moves.iter().map(|row| (row.played.to_string(), row.tally.games)).collect();
    assert_eq!(rows, [("g8".into(), 3), ("i9".into(), 1)]);
}

#[test]
fn a_library_is_found_in_any_order_of_moves_and_any_orientation() {
    let library = "(;GM[4]RU[Renju];B[hh];W[hi];B[jj]C[Here]LB[ii:a](;W[ii]C[Best];B[aa])(;W[gg]))";
    let held = collection(&[library]);
    let asked = record("renju", "f6 g8 h8");
    let found = explore(&[&held], &asked, 0);
    let rows = found
        .moves
        .iter()
        .map(|row| (row.played.to_string(), row.library_moves, row.label.as_deref(), row.comment.as_deref()));
    let expected = [("g7".into(), 2, Some("a"), Some("Best")), ("i9".into(), 1, None, None)];
    assert_eq!(rows.collect::<Vec<_>>(), expected);
    assert_eq!((found.comment.as_deref(), found.tally.games), (Some("Here"), 0));
}

#[test]
fn the_book_values_moves_as_the_solver_does() {
    let held = collection(&["444\n443\n441\n"]);
    let asked = record("connect4", "44");
    let mut found = explore(&[&held], &asked, 0);
    found.add_values(None).unwrap();
    assert_eq!(found.moves.len(), 3);
    let mut solver = inarow::Analyzer::new(&inarow::Settings::default().hash_mib(1));
    for row in found.moves {
        let solved = solver.solve(&asked.position().after(row.played).unwrap(), &inarow::Limits::default()).unwrap();
        assert_eq!(row.value.unwrap().verdict(), solved.verdict.map(|verdict| verdict.before_move()));
    }
}

#[test]
fn openings_have_their_names_however_they_are_turned() {
    for (moves, name) in [("h8 h9 i9", Some("D4 Kagetsu")), ("h8 g7 g9 a1", Some("I7 Hogetsu")), ("h8 a1 a2", None)] {
        assert_eq!(opening_name(&record("renju", moves)).as_deref(), name);
    }
}
