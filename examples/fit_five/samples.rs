//! Turns games into the rows that `train.py` reads.
//!
//! A folder has `features.bin`, with a byte for each shape and feature that says how often the one has the other. For
//! each set of weights and size of board it has `SET-SIZE.bin`, with a row of 16-bit little-endian numbers for each position:
//!
//! | Numbers | Meaning |
//! |---|---|
//! | Two for each point | The mover's shape, plus 4,096 if the policy ranks the point; and the opponent's shape |
//! | Three points | The best move, the last move and the one before. The number of points stands for none |
//! | Two flags | Whether the mover is threatened, and whether the best move is worth learning |
//! | The label | The mover's chance, in ten-thousandths |
//! | Two outputs | The engine's own value, and its logit for the best move less that for the first that it ranks |

use std::collections::btree_map::{BTreeMap, Entry};
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use inarow_core::rules::{Move, Side};
use inarow_engine::training::five::{FEATURES, Observer, POINTS_A_LOGIT, Weights, features, set_of, shape_count};

use crate::games::{DECIDED, Searched, SelfPlayed};

const RANKED: u16 = 1 << 12;
/// The part of a label that comes from the next one. The rest is the position's own search.
const HINDSIGHT: f64 = 0.75;

pub struct Samples<'a> {
    folder: PathBuf,
    weights: &'a Weights,
    files: BTreeMap<(usize, usize), BufWriter<File>>,
}

impl<'a> Samples<'a> {
    /// Makes the folder, which must be new.
    pub fn create(folder: &Path, weights: &'a Weights) -> Result<Self> {
        fs::create_dir(folder)?;
        let mut counts = vec![[0_u8; FEATURES]; shape_count()];
        for (shape, counts) in counts.iter_mut().enumerate() {
            features(shape).for_each(|feature| counts[feature] += 1);
        }
        fs::write(folder.join("features.bin"), counts.as_flattened())?;
        Ok(Self { folder: folder.into(), weights, files: BTreeMap::new() })
    }

    pub fn add(&mut self, game: &SelfPlayed) -> Result<()> {
        let size = game.record.game().rows();
        let moves = game.record.moves();
        let point = |at: Move| at.row().zip(at.column()).map_or(size * size, |(row, column)| row * size + column);
        let mut observer = Observer::new(self.weights, game.record.start());
        for (ply, label) in labels(game).into_iter().enumerate() {
            if let Some(Searched { best, score }) = game.searches[ply]
                && let Some(mut sight) = observer.look()
                && let Some(&(_, logit)) = sight.moves.iter().find(|ranked| ranked.0 == best)
            {
                sight.moves.iter().for_each(|&(ranked, _)| sight.shapes[point(ranked)][0] |= RANKED);
                let earlier = |back| ply.checked_sub(back).map_or(size * size, |ply| point(moves[ply]));
                let points = [point(best), earlier(1), earlier(2)].map(|point| point as i32);
                // When every move loses, the one that lasts longest is close to noise.
                let flags = [sight.is_threatened, score > -DECIDED].map(i32::from);
                let values = [(label * 10_000.0).round() as i32, sight.value, logit - sight.moves[0].1];
                let rest = [&points[..], &flags, &values].concat().into_iter().map(|number| number as u16);
                let row: Vec<u8> = sight.shapes.into_iter().flatten().chain(rest).flat_map(u16::to_le_bytes).collect();
                self.file(set_of(game.record.game(), Side::BOTH[ply % 2]), size)?.write_all(&row)?;
            }
            observer.play(moves[ply]);
        }
        Ok(())
    }

    fn file(&mut self, set: usize, size: usize) -> Result<&mut BufWriter<File>> {
        Ok(match self.files.entry((set, size)) {
            Entry::Occupied(file) => file.into_mut(),
            Entry::Vacant(place) => {
                place.insert(BufWriter::new(File::create(self.folder.join(format!("{set}-{size}.bin")))?))
            }
        })
    }

    pub fn finish(self) -> Result<()> {
        Ok(self.files.into_values().try_for_each(|mut file| file.flush())?)
    }
}

/// The mover's chance before each move: what its search and the later ones found, as far as the best moves were played.
fn labels(game: &SelfPlayed) -> Vec<f64> {
    let mut labels = vec![0.5; game.searches.len()];
    let mut later: Option<f64> = None;
    for (ply, searched) in game.searches.iter().enumerate().rev() {
        later = later.map(|chance| 1.0 - chance);
        let Some(Searched { best, score }) = *searched else { continue };
        let own = 1.0 / (1.0 + (-f64::from(score) / f64::from(POINTS_A_LOGIT)).exp());
        let hindsight = later.filter(|_| best == game.record.moves()[ply] && score.abs() < DECIDED);
        labels[ply] = hindsight.map_or(own, |later| own + HINDSIGHT * (later - own));
        later = Some(labels[ply]);
    }
    labels
}

#[test]
fn hindsight_stops_at_a_move_that_was_not_the_best() {
    let game: SelfPlayed = "0 gomoku h8,0 a1,0,h9 i9,0 a2 j10,29990".parse().unwrap();
    assert_eq!(labels(&game), [0.5, 0.5, 0.875, 0.5, 1.0]);
}
