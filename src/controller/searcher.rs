//! Runs the controller's jobs, wherever the host has put it: on a thread, or in a worker.

use std::time::Duration;

use web_time::Instant;

use super::jobs::{Finding, Job, Report, Task, Thought};
use super::messages::HUMAN;
use crate::error::{Error, Result, quoted};
use crate::platform::{Limits, Settings, Stop};
use crate::player::{Analysis, Analyzer, Player, Review, review, solve_course_endgame};
use crate::rules::Record;
use crate::solve::Solver;

/// The longest that a computer's move may take, unless the host allows more.
pub const LONGEST_MOVE: Duration = Duration::from_secs(120);
const HINT_TIME: Duration = Duration::from_millis(1000);
const ANALYSIS_TIME: Duration = Duration::from_secs(30);
const SOLVE_TIME: Duration = Duration::from_secs(120);
const REVIEW_POSITION_TIME: Duration = Duration::from_secs(2);
const REVIEW_TIME: Duration = Duration::from_secs(90);
const LONGEST_SPEC: usize = 200;
/// The course's player: `alphabeta`, with its options, after a try of the solver near the end.
const INTELIGENTE: &str = "inteligente";
/// On a board with more moves than this, proofs can come faster than they can be drawn.
const FEW_MOVES: usize = 16;
const UPDATE_INTERVAL: Duration = Duration::from_millis(40);

/// Keeps players and their tables from one job to the next.
pub struct Searcher {
    settings: Settings,
    longest_move: Duration,
    /// The two players used last, each with its name and seed.
    players: Vec<(String, u32, Player)>,
    analyzer: Option<Analyzer>,
}

impl Searcher {
    pub fn new(settings: Settings, longest_move: Duration) -> Self {
        Self { settings, longest_move, players: Vec::new(), analyzer: None }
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
                let proved = match player.strip_prefix(INTELIGENTE) {
                    Some(_) => {
                        solve_course_endgame(&mut Solver::new(&self.settings), record.position(), limits.clone())?
                    }
                    None => None,
                };
                // Given a ceiling and no limit of its own, `engine` would think until it reached it.
                let limits = if player == "engine" { limits } else { limits.ceiling(self.longest_move) };
                proved.map_or_else(|| self.player(player, *seed)?.choose(&record, &limits), Ok)?.into()
            }
            Task::Hint => {
                // Only in Connect Four is a proof nearly always worth most of the time.
                let adviser = if job.wants_book { "perfect" } else { "hard" };
                let choice = self.player(adviser, 0)?.choose(&record, &limits.time(HINT_TIME))?;
                Thought { fell_back: false, ..choice.into() }
            }
            Task::Solve => {
                let solution = Solver::new(&self.settings).solve(record.position(), &limits.time(SOLVE_TIME))?;
                Thought {
                    best: solution.best.map(|best| best.to_string()),
                    rating: solution.verdict.map(Into::into),
                    ..Thought::default()
                }
            }
            Task::Analyze => {
                let analyzer = self.analyzer.get_or_insert_with(|| Analyzer::new(&self.settings));
                let update = |analysis: &Analysis| progress(Finding::Thought(analysis.into()));
                (&analyzer.analyze(&record, &limits.time(ANALYSIS_TIME), update)?).into()
            }
            Task::Review => {
                let limits = limits.time(REVIEW_POSITION_TIME.min(REVIEW_TIME / record.positions().len() as u32));
                let update = |so_far: &Review| progress(Finding::Review(so_far.into()));
                return Ok(Finding::Review((&review(&record, &self.settings, &limits, update)?).into()));
            }
        };
        Ok(Finding::Thought(thought))
    }

    fn player(&mut self, spec: &str, seed: u32) -> Result<&mut Player> {
        let kept = match self.players.iter().position(|kept| kept.0 == spec && kept.1 == seed) {
            Some(index) => self.players.remove(index),
            None => (spec.into(), seed, new_player(spec, &self.settings.seed(seed.into()))?),
        };
        self.players.truncate(1);
        self.players.insert(0, kept);
        Ok(&mut self.players[0].2)
    }
}

/// Refuses a player that cannot take a seat.
pub fn check_player(spec: &str) -> Result<()> {
    let spec = spec.trim().to_ascii_lowercase();
    if spec == HUMAN { Ok(()) } else { new_player(&spec, &Settings::default()).map(drop) }
}

/// Requests may come from a link, so only built-in players pass, and none that asks for more of the machine.
fn new_player(spec: &str, settings: &Settings) -> Result<Player> {
    if spec.len() > LONGEST_SPEC || spec.starts_with("ugi") || spec.contains("threads") || spec.contains("hash") {
        return Err(Error::new(format!("{} can only play from the command line", quoted(spec))));
    }
    Player::new(&spec.strip_prefix(INTELIGENTE).map_or(spec.into(), |options| format!("alphabeta{options}")), settings)
}
