//! The positions that a search is checked on.

use std::collections::HashSet;

use inarow_core::rules::{Game, Position, Record, Side};

use crate::seeds::{Stream, derive_seed};
use crate::walk::{LONG_GAME, Walker};

const TRIES_AT_A_PASS: usize = 100;
const COMING_PASSES: [ComingPass; 5] = [
    ComingPass { in_turns: 0, spare_cells: 1 },
    ComingPass { in_turns: 1, spare_cells: 0 },
    ComingPass { in_turns: 0, spare_cells: 1 },
    ComingPass { in_turns: 1, spare_cells: 1 },
    ComingPass { in_turns: 0, spare_cells: 0 },
];

/// When a side runs out of cells, and how many it has left until then.
#[derive(Clone, Copy)]
struct ComingPass {
    in_turns: usize,
    spare_cells: usize,
}

/// The start, then early, middle and late positions in turn, with every fourth just before a pass or a full board.
pub(super) fn draw(game: Game, seed: u64, count: u64) -> Vec<Record> {
    let start = Record::new(Position::new(game));
    let third = game.cells().min(LONG_GAME).div_ceil(3);
    let probe = |number: u64| {
        let mut walker = Walker::new(derive_seed(seed, Stream::Probe, number));
        match number as usize % 4 {
            _ if number == 0 => start.clone(),
            3 if game.has_forced_passes() => {
                let pass = COMING_PASSES[number as usize / 4 % COMING_PASSES.len()];
                (0..TRIES_AT_A_PASS).find_map(|_| with_a_full_phase(&mut walker, &start, pass)).unwrap_or(start.clone())
            }
            3 => {
                let plies = game.cells() - 1 - walker.below(4);
                walker.extend(start.clone(), plies, |_| true)
            }
            stage => {
                let plies = stage * third + walker.below(third);
                walker.extend(start.clone(), plies, |_| true)
            }
        }
    };
    let mut seen = HashSet::new();
    (0..count).map(probe).filter(|record| seen.insert(*record.position())).collect()
}

/// An early position in which a coming phase has been filled with stones, but for its spare cells.
/// Random play hardly ever comes to a pass before somebody has won.
fn with_a_full_phase(walker: &mut Walker, start: &Record, pass: ComingPass) -> Option<Record> {
    let plies = walker.below(LONG_GAME / 3);
    let game = start.game();
    let base = *walker.extend(start.clone(), plies, |_| true).position();
    let phase = base.phase()?;
    let mut stones: Vec<_> = game.places().map(|(row, column)| base.stone(row, column)).collect();
    let in_phase = game
        .places()
        .enumerate()
        .filter(|&(_, (row, column))| game.phase_of(row, column) == Some((phase + pass.in_turns) % 3));
    let mut empty: Vec<usize> = in_phase.map(|(cell, _)| cell).filter(|&cell| stones[cell].is_none()).collect();
    walker.shuffle(&mut empty);
    for &cell in empty.iter().skip(pass.spare_cells) {
        stones[cell] = Some(Side::BOTH[walker.below(2)]);
    }
    let position = Position::from_stones(game, &stones, base.side_to_move(), phase, base.placements_left()).ok()?;
    position.outcome().is_none().then(|| Record::new(position))
}
