//! Whether some game leads to a position that has been set up, where the sides take turns and stones stay put.

use std::collections::HashSet;

use inarow_core::rules::{Game, Outcome, Position, Side};

/// Beyond this the position is given the benefit of the doubt, so that setting up never waits.
const MOST_POSITIONS_TRIED: usize = 20_000;

/// Why no game leads to a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Impossibility {
    /// The numbers of stones do not fit the side to move.
    Counts,
    /// Play went on after this side had a line.
    LateLine(Side),
    /// No order of moves stacks the discs like this.
    Stacking,
}

pub(crate) fn impossibility(position: &Position) -> Option<Impossibility> {
    let game = position.game();
    if !game.stones_show_turn() {
        return None;
    }
    let stones: Vec<_> = game.places().map(|(row, column)| position.stone(row, column)).collect();
    let [x, o] = Side::BOTH.map(|side| stones.iter().filter(|&&stone| stone == Some(side)).count());
    let last_mover = if x == o { Side::O } else { Side::X };
    let is_in_turn = position.outcome().is_some() || position.side_to_move() != last_mover;
    if !(x == o || x == o + 1) || !is_in_turn {
        return Some(Impossibility::Counts);
    }
    let mut unplayer = Unplayer { game, stones, tried: HashSet::new() };
    let Some(Outcome::Win(winner)) = position.outcome() else {
        return (!unplayer.can_empty(last_mover)).then_some(Impossibility::Stacking);
    };
    let winning = position.winning_cells().into_iter().map(|place| game.index_of(place));
    let last_moves: Vec<usize> = winning.filter(|&cell| winner == last_mover && unplayer.ended_game(cell)).collect();
    if last_moves.is_empty() {
        return Some(Impossibility::LateLine(winner));
    }
    let is_stacked = last_moves.into_iter().any(|cell| unplayer.can_empty_without(cell, last_mover));
    (!is_stacked).then_some(Impossibility::Stacking)
}

/// Takes moves back, in every order.
struct Unplayer {
    game: Game,
    /// In reading order.
    stones: Vec<Option<Side>>,
    /// The columns' top discs, in each position that has been left.
    tried: HashSet<Vec<usize>>,
}

impl Unplayer {
    /// Whether a stone could be taken back, and no line would be left.
    fn ended_game(&self, cell: usize) -> bool {
        let mut stones = self.stones.clone();
        let Some(side) = stones[cell].take() else { return false };
        Position::from_stones(self.game, &stones, side, 0, 1).is_ok_and(|before| before.outcome().is_none())
    }

    fn can_empty(&mut self, last_mover: Side) -> bool {
        if !self.game.has_gravity() {
            return true;
        }
        let columns = self.game.columns();
        let top_of = |column| (column..self.stones.len()).step_by(columns).find(|&cell| self.stones[cell].is_some());
        let tops: Vec<usize> = (0..columns).filter_map(top_of).collect();
        if tops.is_empty() || self.tried.len() >= MOST_POSITIONS_TRIED {
            return true;
        }
        self.tried.insert(tops.clone())
            && tops
                .into_iter()
                .any(|cell| self.stones[cell] == Some(last_mover) && self.can_empty_without(cell, last_mover))
    }

    fn can_empty_without(&mut self, cell: usize, last_mover: Side) -> bool {
        self.stones[cell] = None;
        let can_empty = self.can_empty(!last_mover);
        self.stones[cell] = Some(last_mover);
        can_empty
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exactly_the_positions_that_play_reaches_are_possible() {
        for name in ["tictactoe", "drop:4x4:3"] {
            let game: Game = name.parse().unwrap();
            // The two lowest rows of the drop board, and all of the other.
            let first_cell = if game.has_gravity() { 8 } else { 0 };
            let stones_of = |position: &Position| -> Vec<_> {
                game.places().map(|(row, column)| position.stone(row, column)).collect()
            };
            let mut reached = HashSet::new();
            let mut waiting = vec![Position::new(game)];
            while let Some(position) = waiting.pop() {
                let stones = stones_of(&position);
                if stones[..first_cell].iter().all(Option::is_none) && reached.insert(stones) {
                    waiting.extend(position.children().map(|(_, child)| child));
                }
            }
            let mut possible = 0;
            for code in 0..3_usize.pow((game.cells() - first_cell) as u32) {
                let digit =
                    |cell: usize| cell.checked_sub(first_cell).map_or(0, |at| code / 3_usize.pow(at as u32) % 3);
                let stones: Vec<_> =
                    (0..game.cells()).map(|cell| [None, Some(Side::X), Some(Side::O)][digit(cell)]).collect();
                let side = Side::BOTH[stones.iter().flatten().count() % 2];
                let Ok(position) = Position::from_stones(game, &stones, side, 0, 1) else { continue };
                assert_eq!(impossibility(&position).is_none(), reached.contains(&stones), "{position}");
                possible += usize::from(reached.contains(&stones));
            }
            assert_eq!(possible, reached.len());
        }
    }
}
