//! The terminal's hint keeps the best result, and says when it is a guess.

use std::collections::HashSet;

use inarow::{Game, Position, Record};
use inarow_engine::solve::book::book_score;

use crate::inarow;

/// What follows `Hint: ` in each answer of a game at the prompt.
fn hints(arguments: &[&str], typed: &str) -> Vec<String> {
    let run = inarow(&[&["play", "human"], arguments].concat(), typed);
    assert_eq!(run.status, 0, "{}", run.err);
    run.out.lines().filter_map(|line| Some(line.split_once("Hint: ")?.1.to_owned())).collect()
}

fn proven_column(hint: &str) -> usize {
    let (column, reason) = hint.split_once(". ").unwrap();
    assert!(reason.starts_with("With best play"), "{hint}");
    column.parse().unwrap()
}

/// Types its way through every position of up to six discs, and asks for a hint in each.
fn visit(position: Position, typed: &mut String, asked: &mut Vec<Position>, seen: &mut HashSet<Position>) {
    *typed += "hint\n";
    asked.push(position);
    for (chosen, child) in position.children() {
        if child.empty_cells() >= 42 - 6 && seen.insert(child) {
            *typed += &format!("{chosen}\n");
            visit(child, typed, asked, seen);
            *typed += "undo\n";
        }
    }
}

#[test]
fn a_hint_keeps_the_best_result_in_every_position_of_up_to_six_discs() {
    let mut typed = String::new();
    let mut asked = Vec::new();
    visit(Position::new(Game::CONNECT4), &mut typed, &mut asked, &mut HashSet::new());
    let hints = hints(&["human"], &typed);
    assert_eq!((asked.len(), hints.len()), (22_100, 22_100));

    for (position, hint) in asked.iter().zip(&hints) {
        let after = position.after(position.parse_move(&proven_column(hint).to_string()).unwrap()).unwrap();
        let result = if after.outcome().is_some() { 1 } else { -book_score(&after).unwrap().signum() };
        assert_eq!(result, book_score(position).unwrap().signum(), "{position}: {hint}");
    }
}

#[test]
fn a_hint_keeps_the_best_result_in_played_positions() {
    let rows: Vec<Vec<&str>> =
        include_str!("../data/connect4-played.txt").lines().map(|line| line.split(' ').collect()).collect();
    let ask = |row: &Vec<&str>| {
        let moves: String = row[0].chars().flat_map(|column| [column, '\n']).collect();
        format!("{moves}hint\n{}", "undo\n".repeat(row[0].len()))
    };
    let hints = hints(&["human"], &rows.iter().map(ask).collect::<String>());
    assert_eq!(hints.len(), rows.len());

    for (row, hint) in rows.iter().zip(&hints) {
        // A full column has no score.
        let legal = Record::parse(Game::CONNECT4, row[0]).unwrap().position().legal_moves();
        let result = |column: usize| row[column].parse::<i32>().unwrap().signum();
        let best = legal.iter().map(|chosen| result(chosen.column().unwrap() + 1)).max();
        assert_eq!(Some(result(proven_column(hint))), best, "{}: {hint}", row[0]);
    }
}

#[test]
fn the_opponents_limits_do_not_weaken_a_hint() {
    let hints = hints(&["perfect", "--from", "43", "--depth", "1", "--nodes", "1"], "hint\n");
    assert_eq!(proven_column(&hints[0]), 6);
}

#[test]
fn a_hint_that_is_not_proven_says_so() {
    let hints = hints(&["human", "--game", "gomoku", "--from", "h8"], "hint\n");
    assert!(hints[0].contains("This is a guess"), "{hints:?}");
}
