//! Counting move sequences, to check the rules and to time them.

use inarow_core::rules::{Bits, Board, Position, with_board};
use inarow_platform::{Cpu, with_cpu};

/// The number of move sequences of exactly `depth` plies. A finished game has no moves, and a pass is a move.
pub fn perft(position: &Position, depth: u32) -> u64 {
    match depth {
        0 => 1,
        _ if position.outcome().is_some() => 0,
        1 => position.legal_moves().len() as u64,
        _ => with_board!(position, board => with_cpu!(cpu => count(cpu, board, depth))),
    }
}

fn count<B: Board>(cpu: impl Cpu, board: &B, depth: u32) -> u64 {
    cpu.run(
        #[inline(always)]
        || {
            let mut leaves = 0;
            for cell in board.moves().cells() {
                let child = board.play(cell);
                if child.outcome().is_none() {
                    leaves += if depth == 2 { u64::from(child.moves().count()) } else { count(cpu, &child, depth - 1) };
                }
            }
            leaves
        },
    )
}
