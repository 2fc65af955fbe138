//! How each built-in player picks its move.

use std::fmt;
use std::time::Duration;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::Choice;
use super::casual::Casual;
use super::spec::{Kind, Spec};
use super::thinker::{Task, Thinker, all_moves};
use crate::error::Result;
use crate::platform::{Budget, Limits, Settings};
use crate::rules::{Game, Move, Position, Record};
use crate::search::{MAX_DEPTH, Report};

const HARD_TIME: Duration = Duration::from_millis(1500);
const PERFECT_TIME: Duration = Duration::from_secs(10);
/// The percentage of its budget that `perfect` tries to prove a move with, before it turns to the engine.
const PERFECT_SHARE: u32 = 85;
/// The solver's nodes when only the depth is limited.
const SOLVER_NODES: u64 = 2_000_000;

/// A built-in player. It keeps its tables from one move to the next.
///
/// ```
/// use inarow::{Game, Limits, Player, Record, Settings};
///
/// let mut player = Player::new("alphabeta:depth=4", &Settings::default())?;
/// let game = Record::parse(Game::CONNECT4, "12121")?;
/// let choice = player.choose(&game, &Limits::default())?;
/// assert_eq!(choice.best.to_string(), "1");
/// # Ok::<(), inarow::Error>(())
/// ```
pub struct Player {
    pub(super) spec: Spec,
    pub(super) thinker: Thinker,
    random: Xoshiro256PlusPlus,
}

impl Player {
    /// The player with this name and options, such as `hard` or `alphabeta:depth=7,eval=windows`.
    ///
    /// The names are `random`, `easy`, `medium`, `hard`, `perfect`, `engine`, `minimax`, `alphabeta`,
    /// `exhaustive`, and `ninja1` to `ninja4`.
    ///
    /// # Errors
    /// If the name or an option is unknown, or a value is out of range.
    pub fn new(name: &str, settings: &Settings) -> Result<Self> {
        let spec: Spec = name.parse()?;
        let mut settings = spec.settings(*settings);
        if Casual::of(spec.kind, Game::CONNECT4).is_some() {
            // One thread repeats under a seed, and a small table is quick to set up.
            settings = settings.threads(1).hash_mib(1);
        }
        Ok(Self { spec, thinker: Thinker::new(&settings), random: Xoshiro256PlusPlus::seed_from_u64(settings.seed) })
    }

    /// Makes the player as good as new, with this seed.
    #[doc(hidden)]
    pub fn new_game(&mut self, seed: u64) {
        self.thinker.clear();
        self.random = Xoshiro256PlusPlus::seed_from_u64(seed);
    }

    /// Picks a legal move, however soon the limits run out. The player's own options win over `limits`.
    ///
    /// # Errors
    /// If the game is over, or the machine has no room for the tables.
    pub fn choose(&mut self, record: &Record, limits: &Limits) -> Result<Choice> {
        self.choose_with_progress(record, limits, &mut |_| {})
    }

    /// Like [`choose`](Self::choose), telling `on_depth` what the engine would play after each depth.
    #[doc(hidden)]
    pub fn choose_with_progress(
        &mut self,
        record: &Record,
        limits: &Limits,
        on_depth: &mut dyn FnMut(&Choice),
    ) -> Result<Choice> {
        record.check_unfinished()?;
        let (position, limits) = (record.position(), self.spec.limits(limits));
        if let Some(level) = Casual::of(self.spec.kind, record.game()) {
            return self.play_casually(record, &level, limits);
        }
        let limits = match self.spec.kind {
            Kind::Random => {
                let moves = position.legal_moves();
                return Ok(Choice::unsearched(moves[self.below(moves.len())]));
            }
            Kind::Textbook(method) => return Ok(self.play_by_the_book(position, method, &limits)),
            Kind::Exhaustive => limits,
            Kind::Perfect => limits.or_time(PERFECT_TIME),
            // Under a game clock, `engine` uses all the time that it is allotted.
            Kind::Engine if limits.ceiling.is_some() => limits,
            _ => limits.or_time(HARD_TIME),
        };
        let budget = Budget::new(&limits);
        let must_prove = matches!(self.spec.kind, Kind::Perfect | Kind::Exhaustive);
        let share = if must_prove { Some(PERFECT_SHARE) } else { solver_share(position, &limits) };
        let proved = match share.map(|percent| budget.share(percent)) {
            Some(share) if must_prove || limits.is_bounded() => self.thinker.prove(position, &share)?,
            Some(share) => self.thinker.prove(position, &share.slice(SOLVER_NODES))?,
            None => None,
        };
        let choice = match proved {
            Some(choice) => choice,
            None => {
                let moves = all_moves(position);
                let depth = if moves.len() == 1 { 1 } else { limits.depth.unwrap_or(MAX_DEPTH).max(1) };
                let task =
                    Task { record, moves: &moves, depth, margin: 0, foresight: true, evaluation: self.spec.evaluation };
                let choice = |report: &Report| Choice::from_report(position, report, 0, false);
                let report =
                    self.thinker.search(&task, &budget, &mut |report| on_depth(&choice(report).charged(&budget)))?;
                Choice { fell_back: must_prove, ..choice(&report) }
            }
        };
        Ok(choice.charged(&budget))
    }

    /// Best play from a position, as far as it can be proved within `limits`.
    pub(super) fn best_play(&mut self, position: &Position, limits: &Limits) -> Result<Vec<Move>> {
        self.thinker.proven_line(position, &Budget::new(&limits.clone().or_time(PERFECT_TIME)))
    }

    pub(super) fn below(&mut self, bound: usize) -> usize {
        (self.random.next_u64() % bound as u64) as usize
    }
}

/// How much of its budget the engine first lets the solver try with, in percent.
fn solver_share(position: &Position, limits: &Limits) -> Option<u32> {
    let empty = position.empty_cells() as u32;
    match position.game().has_gravity() {
        // A proof would look further than the depth allows.
        _ if limits.depth.is_some_and(|depth| depth < empty) => None,
        true => (empty <= 38).then_some(60),
        false => Some(if empty <= 16 { 60 } else { 40 }),
    }
}

impl fmt::Debug for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Player").field("spec", &self.spec).finish_non_exhaustive()
    }
}
