//! Runs the controller's jobs, wherever the host has put it: on a thread, or in a worker.

use std::time::Duration;

use inarow_core::error::Result;
use inarow_core::rules::{Record, Side};
use inarow_engine::player::{Analysis, Analyzer, Player, Review, check_harmless, is_human};
use inarow_platform::{Limits, Settings, Stop};
use web_time::Instant;

use super::jobs::{Job, JobKind, JobOutput, JobUpdate, ReviewResult, SearchResult};

/// The longest that a computer's move may take, unless the host allows more.
pub const LONGEST_MOVE: Duration = Duration::from_secs(120);
const HINT_TIME: Duration = Duration::from_millis(1000);
const IDEA_TIME: Duration = Duration::from_millis(300);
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

    /// For the static site. A phone's browser ends a tab that takes much memory.
    pub fn for_worker() -> Self {
        Self::new(Settings::default().hash_mib(64), LONGEST_MOVE)
    }

    /// Returns the final update, and passes on any before it.
    pub fn run(&mut self, job: &Job, stop: &Stop, mut on_progress: impl FnMut(JobUpdate)) -> JobUpdate {
        let mut last_update: Option<Instant> = None;
        let mut progress = |output| {
            let is_large = matches!(&output, JobOutput::Search(found) if found.moves.len() > FEW_MOVES);
            if !is_large || last_update.is_none_or(|last| last.elapsed() >= UPDATE_INTERVAL) {
                last_update = Some(Instant::now());
                on_progress(JobUpdate { id: job.id, done: false, output });
            }
        };
        JobUpdate::last(job.id, self.search(job, Limits::default().stop(stop), &mut progress))
    }

    fn choose(&mut self, record: &Record, player: &str, seed: u32, limits: Limits) -> Result<SearchResult> {
        let limits = limits.ceiling(self.longest_move);
        Ok(self.seat(record.position().side_to_move(), player, seed)?.choose(record, &limits)?.into())
    }

    fn search(&mut self, job: &Job, limits: Limits, progress: &mut dyn FnMut(JobOutput)) -> Result<JobOutput> {
        let record = job.record()?;
        let found = match &job.kind {
            JobKind::Move { player, seed } => self.choose(&record, player, *seed, limits)?,
            JobKind::Hint => {
                let hint = self.analyzer.hint(&record, &limits.clone().time(HINT_TIME))?;
                SearchResult {
                    idea: self.analyzer.idea_of(record.position(), &hint, &limits.time(IDEA_TIME))?,
                    ..hint.into()
                }
            }
            JobKind::Solve => {
                let solution = self.analyzer.solve(record.position(), &limits.time(SOLVE_TIME))?;
                SearchResult {
                    best: solution.best.map(|best| best.to_string()),
                    rating: solution.verdict.map(Into::into),
                    ..SearchResult::default()
                }
            }
            JobKind::Analyze => {
                let update = |analysis: &Analysis| progress(JobOutput::Search(analysis.into()));
                (&self.analyzer.analyze(&record, &limits.time(ANALYSIS_TIME), update)?).into()
            }
            JobKind::Review => {
                let limits = limits.time(REVIEW_POSITION_TIME.min(REVIEW_TIME / record.positions().len() as u32));
                let update = |so_far: &Review| progress(JobOutput::Review(so_far.into()));
                let review = self.analyzer.review(&record, &limits, update)?;
                let mistakes = self.analyzer.mistakes(&record, &review, &limits)?;
                return Ok(JobOutput::Review(ReviewResult { mistakes, ..(&review).into() }));
            }
        };
        Ok(JobOutput::Search(found))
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
