//! Runs the controller's jobs, wherever the host has put it: on a thread, or in a worker.

use std::time::Duration;

use web_time::Instant;

use super::jobs::{Finding, Job, Report, Task, Thought};
use crate::error::Result;
use crate::platform::{Limits, Settings, Stop};
use crate::player::{Analysis, Analyzer, Player, Review, check_harmless, is_human};
use crate::rules::{Record, Side};

/// The longest that a computer's move may take, unless the host allows more.
pub const LONGEST_MOVE: Duration = Duration::from_secs(120);
const HINT_TIME: Duration = Duration::from_millis(1000);
const ANALYSIS_TIME: Duration = Duration::from_secs(30);
const SOLVE_TIME: Duration = Duration::from_secs(120);
const REVIEW_POSITION_TIME: Duration = Duration::from_secs(2);
const REVIEW_TIME: Duration = Duration::from_secs(90);
/// On a board with more moves than this, proofs can come faster than they can be drawn.
const FEW_MOVES: usize = 16;
const UPDATE_INTERVAL: Duration = Duration::from_millis(40);

/// Keeps players and their tables from one job to the next.
pub struct Searcher {
    settings: Settings,
    longest_move: Duration,
    /// For each side, the player used last with its name and seed.
    seats: [Option<(String, u32, Player)>; 2],
    /// For hints, solving, analysis and review.
    analyzer: Analyzer,
}

impl Searcher {
    /// The analyzer gets half of the memory, and each seat a quarter.
    pub fn new(settings: Settings, longest_move: Duration) -> Self {
        let analyzer = Analyzer::new(&settings.shared_by(2));
        Self { settings: settings.shared_by(4), longest_move, seats: [None, None], analyzer }
    }

    /// Returns the final report, and passes on any before it.
    pub fn run(&mut self, job: &Job, stop: &Stop, mut on_progress: impl FnMut(Report)) -> Report {
        let mut last_update: Option<Instant> = None;
        let mut progress = |finding| {
            let is_large = matches!(&finding, Finding::Thought(thought) if thought.moves.len() > FEW_MOVES);
            if !is_large || last_update.is_none_or(|last| last.elapsed() >= UPDATE_INTERVAL) {
                last_update = Some(Instant::now());
                on_progress(Report { id: job.id, done: false, finding });
            }
        };
        match self.search(job, Limits::default().stop(stop), &mut progress) {
            Ok(finding) => Report { id: job.id, done: true, finding },
            Err(error) => Report::failure(job.id, error),
        }
    }

    fn search(&mut self, job: &Job, limits: Limits, progress: &mut dyn FnMut(Finding)) -> Result<Finding> {
        let record = Record::parse(job.game.parse()?, &job.record)?;
        let thought = match &job.task {
            Task::Move { player, seed } => {
                let limits = limits.ceiling(self.longest_move);
                let player = self.seat(record.position().side_to_move(), player, *seed)?;
                player.choose(&record, &limits)?.into()
            }
            Task::Hint => self.analyzer.hint(&record, &limits.time(HINT_TIME))?.into(),
            Task::Solve => {
                let solution = self.analyzer.solve(record.position(), &limits.time(SOLVE_TIME))?;
                Thought {
                    best: solution.best.map(|best| best.to_string()),
                    rating: solution.verdict.map(Into::into),
                    ..Thought::default()
                }
            }
            Task::Analyze => {
                let update = |analysis: &Analysis| progress(Finding::Thought(analysis.into()));
                (&self.analyzer.analyze(&record, &limits.time(ANALYSIS_TIME), update)?).into()
            }
            Task::Review => {
                let limits = limits.time(REVIEW_POSITION_TIME.min(REVIEW_TIME / record.positions().len() as u32));
                let update = |so_far: &Review| progress(Finding::Review(so_far.into()));
                return Ok(Finding::Review((&self.analyzer.review(&record, &limits, update)?).into()));
            }
        };
        Ok(Finding::Thought(thought))
    }

    fn seat(&mut self, side: Side, spec: &str, seed: u32) -> Result<&mut Player> {
        let seat = &mut self.seats[side as usize];
        let seated = match seat.take().filter(|kept| kept.0 == spec && kept.1 == seed) {
            Some(kept) => kept,
            None => (
                spec.into(),
                seed,
                check_harmless(spec).and_then(|()| Player::new(spec, &self.settings.seed(seed.into())))?,
            ),
        };
        Ok(&mut seat.insert(seated).2)
    }
}

/// Refuses a player that cannot take a seat.
pub fn check_player(spec: &str) -> Result<()> {
    if is_human(spec) { Ok(()) } else { check_harmless(spec) }
}
