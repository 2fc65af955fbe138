//! Runs the controller's jobs, wherever the host has put it: on a thread, or in a worker.

use std::time::Duration;

use inarow_core::error::Result;
use inarow_core::referee::Seat;
use inarow_core::rules::{Record, Side};
use inarow_engine::player::{Analyzer, Player, Review, check_harmless};
use inarow_platform::{Limits, Settings, Stop};
use web_time::Instant;

use super::analysis::analyze;
use super::{Job, JobClock, JobKind, JobOutput, JobUpdate, ReviewResult, SearchResult};

/// The longest that a computer's move may take, unless the host allows more.
pub const LONGEST_MOVE: Duration = Duration::from_secs(120);
const IDEA_TIME: Duration = Duration::from_millis(300);
/// An opening has many steps, of which ten may be offers.
const STEP_TIME: Duration = Duration::from_millis(600);
const SOLVE_TIME: Duration = Duration::from_secs(120);
const REVIEW_POSITION_TIME: Duration = Duration::from_secs(2);
const REVIEW_TIME: Duration = Duration::from_secs(90);
/// On a board with more moves than this, proofs can come faster than they can be drawn.
const FEW_MOVES: usize = 16;
const UPDATE_INTERVAL: Duration = Duration::from_millis(40);
/// A phone's browser ends a tab that takes much memory.
const WORKER_HASH_MIB: usize = 64;

/// The player that last moved for a side, with its tables.
struct KeptPlayer {
    spec: String,
    seed: u32,
    player: Player,
}

/// Keeps players and their tables from one job to the next.
pub struct JobRunner {
    settings: Settings,
    longest_move: Duration,
    players: [Option<KeptPlayer>; 2],
    /// For hints, solving, analysis and review.
    analyzer: Analyzer,
}

impl JobRunner {
    /// The analyzer gets half of the memory, and each side's player a quarter.
    pub fn new(settings: Settings, longest_move: Duration) -> Self {
        let analyzer = Analyzer::new(&settings.shared_by(2));
        Self { settings: settings.shared_by(4), longest_move, players: [None, None], analyzer }
    }

    /// For the static site.
    pub fn for_worker() -> Self {
        Self::new(Settings::default().hash_mib(WORKER_HASH_MIB), LONGEST_MOVE)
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
        match self.search(job, Limits::default().stop(stop), &mut progress) {
            Ok(output) => JobUpdate { id: job.id, done: true, output },
            Err(error) => JobUpdate::failure(job.id, error),
        }
    }

    fn search(&mut self, job: &Job, limits: Limits, progress: &mut dyn FnMut(JobOutput)) -> Result<JobOutput> {
        let record = job.record()?;
        let opening = job.opening.as_ref().map(|opening| opening.replay(record.game())).transpose()?;
        let found = match &job.kind {
            JobKind::Move { player, seed } if let Some(opening) = &opening => {
                let side = opening.side_of(opening.to_act().unwrap_or(Seat::First));
                self.player(side, player, *seed)?.act(opening, &limits.ceiling(STEP_TIME))?.into()
            }
            JobKind::Hint if let Some(opening) = &opening => {
                Player::new("hard", &self.settings)?.act(opening, &limits.ceiling(STEP_TIME))?.into()
            }
            JobKind::Move { player, seed } => {
                let mut limits = limits.ceiling(self.longest_move);
                if let Some(JobClock { left_ms, increment_ms }) = job.clock {
                    let left = Duration::from_millis(left_ms.into());
                    limits = limits.within_clock(left, Duration::from_millis(increment_ms.into()));
                }
                self.player(record.position().side_to_move(), player, *seed)?.choose(&record, &limits)?.into()
            }
            JobKind::Hint => self.hint(&record, limits, progress)?,
            JobKind::Solve => self.solve(&record, limits)?,
            JobKind::Analyze(focus) => {
                analyze(&mut self.analyzer, &record, focus, limits, |found| progress(JobOutput::Search(found)))?
            }
            JobKind::Review => return Ok(JobOutput::Review(self.review(&record, limits, progress)?)),
        };
        Ok(JobOutput::Search(found))
    }

    /// A hint chooses its own time, which is the same in every front end. It is shown while its idea is sought.
    fn hint(&mut self, record: &Record, limits: Limits, progress: &mut dyn FnMut(JobOutput)) -> Result<SearchResult> {
        let hint = self.analyzer.hint(record, &limits)?;
        progress(JobOutput::Search(hint.clone().into()));
        let idea = self.analyzer.idea_of(record.position(), &hint, &limits.time(IDEA_TIME))?;
        Ok(SearchResult { idea, ..hint.into() })
    }

    fn solve(&mut self, record: &Record, limits: Limits) -> Result<SearchResult> {
        let solution = self.analyzer.solve(record.position(), &limits.time(SOLVE_TIME))?;
        Ok(SearchResult {
            best: solution.best.map(|best| best.to_string()),
            rating: solution.verdict.map(Into::into),
            ..SearchResult::default()
        })
    }

    fn review(&mut self, record: &Record, limits: Limits, progress: &mut dyn FnMut(JobOutput)) -> Result<ReviewResult> {
        let share = REVIEW_TIME / record.positions().len() as u32;
        let limits = limits.time(share.min(REVIEW_POSITION_TIME));
        let update = |so_far: &Review| progress(JobOutput::Review(so_far.into()));
        let review = self.analyzer.review(record, &limits, update)?;
        let mistakes = self.analyzer.mistakes(record, &review, &limits)?;
        Ok(ReviewResult { mistakes, ..ReviewResult::from(&review) })
    }

    fn player(&mut self, side: Side, spec: &str, seed: u32) -> Result<&mut Player> {
        let slot = &mut self.players[side as usize];
        // One that is not wanted gives up its memory before the next takes any.
        let kept = match slot.take().filter(|kept| kept.spec == spec && kept.seed == seed) {
            Some(kept) => kept,
            None => {
                check_harmless(spec)?;
                KeptPlayer { spec: spec.into(), seed, player: Player::new(spec, &self.settings.seed(seed.into()))? }
            }
        };
        Ok(&mut slot.insert(kept).player)
    }
}
