//! The engine's Trinity evaluation: a small network over window counts, fitted to the engine's own games.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use inarow_core::error::{Error, Result};
use inarow_core::rules::{Bits, Board, Side, TrinityBoard};
use inarow_platform::{Cpu, with_cpu};

use super::features::{CONTEXTS, FEATURES, context, features};
use crate::eval::Evaluate;

/// How a file of weights begins. Each context's rows follow in turn.
pub const HEADER: &[u8] = b"inarow-trinity-net 1\n";
/// The hidden units.
pub const HIDDEN: usize = 32;
/// For one context: a row for each feature, the biases, and the output weights.
pub const ROWS: usize = FEATURES + 2;
/// Every weight is a byte, in units of one over this.
pub const SCALE: i32 = 64;
/// A score of this many points means odds of e to 1.
pub const POINTS: i32 = 128;

/// Few enough to stay in a core's own cache.
const REMEMBERED: usize = 1 << 15;

pub(crate) struct TrinityNet {
    contexts: Box<[[[i16; HIDDEN]; ROWS]]>,
    /// Recent scores, each under the high bits of its key. A turn's placements come in either order, so many recur.
    recent: Box<[AtomicU64]>,
}

impl TrinityNet {
    pub fn fitted() -> &'static Self {
        static FITTED: LazyLock<TrinityNet> =
            LazyLock::new(|| TrinityNet::from_bytes(include_bytes!("weights.bin")).expect("the weights are tested"));
        &FITTED
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        const WEIGHTS: usize = CONTEXTS * ROWS * HIDDEN;
        let bytes = bytes.strip_prefix(HEADER).filter(|weights| weights.len() == WEIGHTS).ok_or_else(|| {
            Error::new(format!("this is not a whole Trinity network of version 1, which has {WEIGHTS} weights"))
        })?;
        let mut contexts = vec![[[0; HIDDEN]; ROWS]; CONTEXTS];
        for (weight, &byte) in contexts.iter_mut().flatten().flatten().zip(bytes) {
            *weight = (byte as i8).into();
        }
        let recent = (0..REMEMBERED).map(|_| AtomicU64::new(0)).collect();
        Ok(Self { contexts: contexts.into(), recent })
    }
}

impl Evaluate<TrinityBoard> for TrinityNet {
    #[inline(never)]
    fn score(&self, board: &TrinityBoard, side: Side) -> i32 {
        let key = board.key();
        let slot = &self.recent[key as usize % REMEMBERED];
        let tag = key >> 16 << 16;
        let mut entry = slot.load(Relaxed);
        if entry >> 16 << 16 != tag {
            let score = with_cpu!(cpu => cpu.run(#[inline(always)] || self.weigh(board)));
            entry = tag | u64::from(score as u16);
            slot.store(entry, Relaxed);
        }
        let sign = if side == board.side() { 1 } else { -1 };
        sign * i32::from(entry as i16)
    }
}

impl TrinityNet {
    /// The score for the side to move.
    #[inline(always)]
    fn weigh(&self, board: &TrinityBoard) -> i16 {
        let rows = &self.contexts[context(board)];
        let mut hidden = rows[FEATURES];
        let features = features(board);
        // Half are zero. A plain loop also tempts the compiler to vectorise across rows, which is far slower.
        let mut present = 0_u64;
        for (index, &feature) in features.iter().enumerate() {
            present |= u64::from(feature != 0) << index;
        }
        for index in present.cells().map(|index| index as usize % FEATURES) {
            for (unit, weight) in hidden.iter_mut().zip(&rows[index]) {
                *unit = unit.wrapping_add(features[index] * weight);
            }
        }
        let mut sum = 0;
        for (&unit, &weight) in hidden.iter().zip(&rows[FEATURES + 1]) {
            sum += i32::from(unit.max(0)) * i32::from(weight);
        }
        (sum / (SCALE * SCALE / POINTS)).clamp(-30_000, 30_000) as i16
    }
}

#[test]
fn weights_of_another_length_or_version_are_refused() {
    let whole = include_bytes!("weights.bin");
    assert!(TrinityNet::from_bytes(whole).is_ok());
    for damaged in [&whole[..whole.len() - 1], &[whole, &[0][..]].concat(), &whole[HEADER.len()..]] {
        assert!(TrinityNet::from_bytes(damaged).is_err());
    }
}
