//! The incremental board against the plain rules, and against itself built afresh.

use inarow_core::rules::{Move, Outcome, Position, Side};
use inarow_platform::Random;

use super::{FiveBoard, Point, Tactics};

const GAMES: [&str; 6] =
    ["free:9x9:5", "free:9x9:5:exact", "free:11x11:5:renju", "free:7x7:5:renju", "free:20x5:5", "free:5x20:5:exact"];

/// A crowded game of random moves, on a board that is kept up to date by make and undo.
pub(crate) struct RandomGame {
    pub position: Position,
    pub board: FiveBoard,
    random: Random,
}

impl RandomGame {
    pub fn new(seed: u64) -> Self {
        let position = Position::new(GAMES[seed as usize % GAMES.len()].parse().unwrap());
        Self { position, board: FiveBoard::new(&position), random: Random::new(seed) }
    }

    /// Tries a move, shows the board to `look`, takes the move back and plays another. False if each would end the game.
    pub fn advance(&mut self, look: impl FnOnce(&FiveBoard)) -> bool {
        let children: Vec<_> = self.position.children().filter(|(_, child)| child.outcome().is_none()).collect();
        if children.is_empty() {
            return false;
        }
        let point = |chosen: Move| Point::at(chosen.row().zip(chosen.column()).unwrap());
        let (tried, _) = children[self.random.below(children.len())];
        self.board.make(point(tried));
        look(&self.board);
        self.board.undo();
        let (played, next) = children[self.random.below(children.len())];
        self.board.make(point(played));
        self.position = next;
        true
    }
}

fn after_each_move(games: u64, mut check: impl FnMut(&Position, &FiveBoard)) {
    for mut game in (0..games).map(RandomGame::new) {
        while game.advance(|_| {}) {
            check(&game.position, &game.board);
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
    after_each_move(12, |position, board| {
        let fresh = FiveBoard::new(position);
        assert_eq!((board.key(), board.tactics()), (fresh.key(), fresh.tactics()), "{position:?}");
        for side in Side::BOTH {
            assert!(board.empty.points().all(|point| board.shape(point, side) == fresh.shape(point, side)));
        }
        let legal = board.empty.points().filter(|&point| board.is_legal(point));
        let legal: Vec<_> = legal.map(|point| position.move_at(board.cell(point))).collect();
        assert_eq!(legal, position.legal_moves());
    });
}

#[test]
fn the_tactics_are_as_sure_as_the_rules() {
    let mut threats = 0;
    after_each_move(36, |position, board| {
        let side = board.side();
        let after = |point| position.after_cell(board.cell(point));
        let legal = || board.empty.points().filter(|&point| board.is_legal(point));
        let wins_at_once = matches!(board.tactics(), Tactics::Win { plies: 1, .. });
        assert_eq!(wins_at_once, wins_within(position, side, 1), "{position:?}");
        let holds = match board.tactics() {
            Tactics::Win { first, plies } => board.is_legal(first) && wins_within(&after(first), side, plies - 1),
            Tactics::Lost => wins_within(position, !side, 2),
            Tactics::Drawn => false,
            Tactics::Forced(block) => legal().all(|point| point == block || wins_within(&after(point), !side, 1)),
            Tactics::Threatened => {
                threats += 1;
                let defences = board.defences();
                // A threat lasts for many moves of a random game, and each time another eighth of the moves is tried.
                let ignoring = legal().filter(|&point| !defences.contains(point));
                ignoring.skip(threats % 8).step_by(8).all(|point| wins_within(&after(point), !side, 3))
            }
            Tactics::Quiet => !wins_within(position, !side, 2),
        };
        assert!(holds, "{position:?}: {:?}", board.tactics());
    });
    assert!(threats > 20, "{threats}");
}
