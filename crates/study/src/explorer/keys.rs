//! Keys that are equal for positions that are the same but for the order of their moves, or a turn of the board.

use inarow_core::rules::{Game, Move, Position, Side, Symmetry, mix};

const MOST_FRAMES: usize = 8;

/// A way to look at the board: as it is, or through one of its symmetries.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    game: Game,
    symmetry: Option<Symmetry>,
}

impl Frame {
    /// The board as it is comes first.
    pub fn all(game: Game) -> Vec<Self> {
        [None].into_iter().chain(game.symmetries().map(Some)).map(|symmetry| Self { game, symmetry }).collect()
    }

    pub fn place(self, place: (usize, usize)) -> (usize, usize) {
        self.symmetry.map_or(place, |symmetry| symmetry.apply(self.game, place))
    }

    pub fn map(self, played: Move) -> Move {
        self.symmetry.map_or(played, |symmetry| played.mapped(self.game, symmetry))
    }

    /// Any symmetry of a square, done four times, changes nothing.
    pub fn unmap(self, played: Move) -> Move {
        self.map(self.map(self.map(played)))
    }
}

/// The hash of a position's stones in each frame.
pub(super) struct Keys {
    game: Game,
    pub frames: Vec<Frame>,
    hashes: [u64; MOST_FRAMES],
}

impl Keys {
    pub fn of(position: &Position) -> Self {
        let game = position.game();
        let mut keys = Self { game, frames: Frame::all(game), hashes: [0; MOST_FRAMES] };
        for (row, column) in game.places() {
            if let Some(side) = position.stone(row, column) {
                keys.add((row, column), side);
            }
        }
        keys
    }

    fn add(&mut self, place: (usize, usize), side: Side) {
        for (hash, frame) in self.hashes.iter_mut().zip(&self.frames) {
            *hash ^= mix(mix(2 * self.game.index_of(frame.place(place)) as u64 + side as u64 + 1));
        }
    }

    /// Follows a move from one position to the next.
    pub fn follow(&mut self, before: &Position, played: Move, after: &Position) {
        if self.game.has_special_cells() {
            *self = Self::of(after);
        } else if let Some(place) = played.row().zip(played.column()).or_else(|| before.landing(played)) {
            self.add(place, before.side_to_move());
        }
    }

    /// The position's key, and the first frame in which its stones have the least hash.
    pub fn canonical(&self, position: &Position) -> (u64, usize) {
        let frame = (0..self.frames.len()).min_by_key(|&frame| self.hashes[frame]).expect("there is a frame");
        let turn = [position.side_to_move() as usize, position.phase().unwrap_or(0), position.placements_left()];
        let state = turn.into_iter().fold(u64::from(self.game.id()), |state, part| state << 2 | part as u64);
        (self.hashes[frame] ^ mix(mix(state)), frame)
    }

    /// Whether the position looks the same in two frames.
    pub fn agree(&self, one: usize, other: usize) -> bool {
        self.hashes[one] == self.hashes[other]
    }

    /// The moves that are the same as this one here, itself included.
    pub fn images_of(&self, played: Move) -> Vec<Move> {
        let symmetries = self.frames.iter().enumerate().filter(|&(index, _)| self.agree(index, 0));
        symmetries.map(|(_, frame)| frame.map(played)).collect()
    }
}
