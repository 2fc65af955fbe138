//! The levels that are meant to be beaten.

use std::time::Duration;

use super::manners::sensible_moves;
use super::spec::Kind;
use super::thinker::Task;
use super::{Choice, Player};
use crate::error::Result;
use crate::eval::Evaluation;
use crate::platform::{Budget, Limits};
use crate::rules::{Game, Record, with_board};
use crate::search::DECISIVE;

/// A level that searches a little and picks at random among the moves that score nearly best.
pub(super) struct Casual {
    depth: u32,
    margin: i32,
    time: Duration,
}

impl Casual {
    pub fn of(kind: Kind, game: Game) -> Option<Self> {
        let (depth, margin, milliseconds) = match (kind, game.family_name()) {
            (Kind::Easy, "trinity") => (1, 300, 250),
            (Kind::Easy, _) => (1, 150, 250),
            (Kind::Medium, "drop") => (4, 30, 750),
            (Kind::Medium, "trinity") => (4, 30, 750),
            (Kind::Medium, _) => (2, 20, 750),
            (Kind::Ninja(1), _) => (1, 60, 250),
            (Kind::Ninja(2), _) => (4, 20, 500),
            (Kind::Ninja(3), _) => (7, 5, 1000),
            _ => return None,
        };
        Some(Self { depth, margin, time: Duration::from_millis(milliseconds) })
    }
}

impl Player {
    pub(super) fn play_casually(&mut self, record: &Record, level: &Casual, limits: Limits) -> Result<Choice> {
        let position = record.position();
        let depth = limits.depth.unwrap_or(level.depth).clamp(1, level.depth);
        let limits = limits.ceiling(level.time);
        let budget = Budget::new(&limits);
        let moves = with_board!(position, board => sensible_moves(board));
        let task = Task {
            record,
            moves: &moves,
            depth,
            margin: level.margin,
            foresight: false,
            evaluation: Some(Evaluation::Windows),
        };
        let report = self.thinker.search(&task, &budget, &mut |_| {})?;
        // Wins and losses differ by single points, and only the best of them will do.
        let best = report.moves[0].1;
        let near = report.moves.iter().filter(|&&(_, score)| score == best || best.abs() < DECISIVE).count();
        Ok(Choice::from_report(position, &report, self.below(near), false).charged(&budget))
    }
}
