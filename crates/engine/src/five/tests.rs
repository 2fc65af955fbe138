//! The incremental board against the plain rules, and against itself built afresh.

use inarow_core::rules::{Outcome, Position, Side};
use inarow_platform::Random;

use super::board::{FiveBoard, point_at};
use super::moves::Tactics;
use super::net::Net;
use super::weights::Weights;

const GAMES: [&str; 6] =
    ["free:9x9:5", "free:9x9:5:exact", "free:11x11:5:renju", "free:7x7:5:renju", "free:20x5:5", "free:5x20:5:exact"];

/// Calls `check` after each move of some crowded games, with the board kept up to date by make and undo.
fn in_random_games(count: u64, mut check: impl FnMut(&Position, &FiveBoard, &mut Net)) {
    for seed in 0..count {
        let (mut random, mut position) =
            (Random::new(seed), Position::new(GAMES[seed as usize % GAMES.len()].parse().unwrap()));
        let mut board = FiveBoard::new(&position, [None; 2]);
        let mut net = Net::new(Weights::fitted(), &board);
        loop {
            check(&position, &board, &mut net);
            let children: Vec<_> = position.children().filter(|(_, child)| child.outcome().is_none()).collect();
            if children.is_empty() {
                break;
            }
            let [(tried, _), (played, next)] = [(); 2].map(|()| children[random.below(children.len())]);
            let [tried, played] = [tried, played].map(|chosen| point_at(chosen.row().zip(chosen.column()).unwrap()));
            board.make(tried);
            net.value(&board);
            board.undo();
            board.make(played);
            position = next;
        }
    }
}

/// Whether `side` wins within so many plies, by trying every move.
fn wins_within(position: &Position, side: Side, plies: u32) -> bool {
    match position.outcome() {
        Some(outcome) => outcome == Outcome::Win(side),
        None if plies == 0 => false,
        None if position.side_to_move() == side => {
            position.children().any(|(_, child)| wins_within(&child, side, plies - 1))
        }
        None => position.children().all(|(_, child)| wins_within(&child, side, plies - 1)),
    }
}

#[test]
fn make_and_undo_equal_a_board_built_afresh() {
    in_random_games(12, |position, board, net| {
        let fresh = FiveBoard::new(position, [None; 2]);
        assert_eq!((board.key(), board.tactics()), (fresh.key(), fresh.tactics()), "{position:?}");
        assert_eq!(net.value(board), Net::new(Weights::fitted(), &fresh).value(&fresh), "{position:?}");
        for side in Side::BOTH {
            assert!(board.points(&board.empty).all(|point| board.threats(point, side) == fresh.threats(point, side)));
        }
        let legal = board.points(&board.empty).filter(|&point| board.is_legal(point));
        assert_eq!(
            position.moves_at(&legal.map(|point| board.cell(point)).collect::<Vec<_>>()),
            position.legal_moves()
        );
    });
}

#[test]
fn the_tactics_are_as_sure_as_the_rules() {
    let mut threats = 0;
    in_random_games(36, |position, board, _| {
        let (side, after) = (board.side(), |point| position.after_cell(board.cell(point)));
        let others = |kept: &dyn Fn(usize) -> bool| -> Vec<_> {
            board.points(&board.empty).filter(|&point| board.is_legal(point) && !kept(point)).map(after).collect()
        };
        assert_eq!(
            matches!(board.tactics(), Tactics::Win { plies: 1, .. }),
            wins_within(position, side, 1),
            "{position:?}"
        );
        let holds = match board.tactics() {
            Tactics::Win { first, plies } => board.is_legal(first) && wins_within(&after(first), side, plies - 1),
            Tactics::Lost => wins_within(position, !side, 2),
            Tactics::Drawn => false,
            Tactics::Forced(block) => others(&|point| point == block).iter().all(|child| wins_within(child, !side, 1)),
            Tactics::Threatened => {
                threats += 1;
                let defences: Vec<_> = board.points(&board.defences()).collect();
                // A threat lasts for many moves of a random game, and each time another eighth of the moves is tried.
                let ignoring = others(&|point| defences.contains(&point));
                ignoring.iter().skip(threats % 8).step_by(8).all(|child| wins_within(child, !side, 3))
            }
            Tactics::Quiet => !wins_within(position, !side, 2),
        };
        assert!(holds, "{position:?}: {:?}", board.tactics());
    });
    assert!(threats > 20, "{threats}");
}
