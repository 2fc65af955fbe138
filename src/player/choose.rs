//! How each built-in player picks its move.

use std::fmt;
use std::time::Duration;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::Value;
use super::manners::sensible_moves;
use super::spec::{Kind, Spec};
use super::thinker::{Task, Thinker, all_moves, to_moves};
use crate::eval::{Evaluation, Outside, Teaching};
use crate::platform::{Budget, Limits, Settings};
use crate::rules::{Board, Error, Family, Move, Position, Record, Result, Side, with_board};
use crate::search::{DECISIVE, MAX_DEPTH, Method, Report, textbook_search};
use crate::solve::{Goal, Solution};

const HARD_TIME: Duration = Duration::from_millis(1500);
const PERFECT_TIME: Duration = Duration::from_secs(10);
/// How much of its budget the engine lets the solver try with, in percent.
const SOLVER_SHARE: u32 = 40;
/// The solver's nodes when only the depth is limited.
const SOLVER_NODES: u64 = 2_000_000;

/// A player's move, and what it knew when it chose. See [`Player`] for an example.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Choice {
    /// The move to play.
    pub best: Move,
    /// The worth of that move, if it was searched.
    pub value: Option<Value>,
    /// How many plies ahead the search looked.
    pub depth: u32,
    /// The positions visited.
    pub nodes: u64,
    /// The time taken.
    pub elapsed: Duration,
    /// The play that it expects, beginning with `best`.
    pub line: Vec<Move>,
    /// Whether `perfect` or `exhaustive` ran out of time to prove a move, and played as `hard`.
    pub fell_back: bool,
}

impl Choice {
    fn unsearched(best: Move) -> Self {
        Self { best, value: None, depth: 0, nodes: 0, elapsed: Duration::ZERO, line: vec![best], fell_back: false }
    }

    /// The move that a solver proved, if it did.
    #[doc(hidden)]
    pub fn from_solution(position: &Position, solution: &Solution) -> Option<Self> {
        let verdict = solution.verdict?;
        Some(Self {
            value: Some(Value::Proven(verdict)),
            depth: verdict.plies.unwrap_or(position.empty_cells() as u32),
            nodes: solution.nodes,
            elapsed: solution.elapsed,
            ..Self::unsearched(solution.best?)
        })
    }

    fn from_report(position: &Position, report: &Report, pick: usize, shortest: bool) -> Self {
        let (cell, score) = report.moves[pick];
        let mut choice = Self::unsearched(position.move_at(cell));
        choice.value = (report.depth > 0).then(|| Value::from_score(score, position.side_to_move(), shortest));
        choice.depth = report.depth;
        if pick == 0 {
            choice.line = to_moves(position, &report.line);
        }
        choice
    }

    fn charged(self, budget: &Budget) -> Self {
        Self { nodes: budget.nodes_spent(), elapsed: budget.elapsed(), ..self }
    }
}

/// A level that searches a little and picks at random among the moves that score nearly best.
struct Casual {
    depth: u32,
    margin: i32,
    time: Duration,
}

impl Casual {
    fn of(kind: Kind, family: Family) -> Option<Self> {
        let (depth, margin, milliseconds) = match (kind, family) {
            (Kind::Easy, Family::Trinity) => (1, 300, 250),
            (Kind::Easy, _) => (1, 150, 250),
            (Kind::Medium, Family::Drop) => (4, 30, 750),
            (Kind::Medium, Family::Trinity) => (4, 30, 750),
            (Kind::Medium, Family::Free) => (2, 20, 750),
            (Kind::Ninja(1), _) => (1, 60, 250),
            (Kind::Ninja(2), _) => (4, 20, 500),
            (Kind::Ninja(3), _) => (7, 5, 1000),
            _ => return None,
        };
        Some(Self { depth, margin, time: Duration::from_millis(milliseconds) })
    }
}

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
    spec: Spec,
    thinker: Thinker,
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
        if Casual::of(spec.kind, Family::Drop).is_some() {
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
        if let Some(level) = Casual::of(self.spec.kind, record.game().family()) {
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
        let proved = if must_prove {
            self.prove(position, &budget.share(85))?
        } else if solver_may_finish(position, limits.depth) {
            let share = budget.share(SOLVER_SHARE);
            self.prove(position, &share.slice(if limits.is_bounded() { u64::MAX } else { SOLVER_NODES }))?
        } else {
            None
        };
        let choice = match proved {
            Some(choice) => choice,
            None => {
                let moves = all_moves(position);
                let depth = if moves.len() == 1 { 1 } else { limits.depth.unwrap_or(MAX_DEPTH).max(1) };
                let task = Task { record, moves: &moves, depth, margin: 0, evaluation: self.spec.evaluation };
                let choice = |report: &Report| Choice::from_report(position, report, 0, false);
                let report =
                    self.thinker.search(&task, &budget, &mut |report| on_depth(&choice(report).charged(&budget)))?;
                Choice { fell_back: must_prove, ..choice(&report) }
            }
        };
        Ok(choice.charged(&budget))
    }

    fn prove(&mut self, position: &Position, budget: &Budget) -> Result<Option<Choice>> {
        let solution = self.thinker.solver.solve_within(position, Goal::Exact, None, budget)?;
        Ok(Choice::from_solution(position, &solution))
    }

    fn play_casually(&mut self, record: &Record, level: &Casual, limits: Limits) -> Result<Choice> {
        let position = record.position();
        let depth = limits.depth.unwrap_or(level.depth).clamp(1, level.depth);
        let limits = limits.ceiling(level.time);
        let budget = Budget::new(&limits);
        let moves = with_board!(position, board => sensible_moves(board));
        let task = Task { record, moves: &moves, depth, margin: level.margin, evaluation: Some(Evaluation::Windows) };
        let report = self.thinker.search(&task, &budget, &mut |_| {})?;
        // Wins and losses differ by single points, and only the best of them will do.
        let best = report.moves[0].1;
        let near = report.moves.iter().filter(|&&(_, score)| score == best || best.abs() < DECISIVE).count();
        Ok(Choice::from_report(position, &report, self.below(near), false).charged(&budget))
    }

    fn play_by_the_book(&self, position: &Position, method: Method, limits: &Limits) -> Choice {
        let depth = textbook_depth(method, limits);
        let evaluation = self.spec.evaluation.unwrap_or(Evaluation::Windows);
        let budget = Budget::new(limits);
        let (report, nodes) = with_board!(position, board => {
            textbook_search(board, &Teaching::new(evaluation, board.grid()), method, depth, &budget)
        });
        Choice { nodes, elapsed: budget.elapsed(), ..Choice::from_report(position, &report, 0, true) }
    }

    /// Refuses unless this is `minimax` or `alphabeta` with no evaluation of its own.
    #[doc(hidden)]
    pub fn check_takes_evaluation(&self) -> Result<()> {
        self.open_method().map(drop)
    }

    fn open_method(&self) -> Result<Method> {
        match (self.spec.kind, self.spec.evaluation) {
            (Kind::Textbook(method), None) => Ok(method),
            _ => Err(Error::new("only minimax and alphabeta, with no eval= option, take an evaluation function")),
        }
    }

    /// Like [`choose`](Self::choose), with a binding's function for the worth of a position to the searching side.
    #[doc(hidden)]
    pub fn choose_with_evaluation(
        &self,
        record: &Record,
        limits: &Limits,
        evaluation: impl Fn(&Position, Side) -> i32 + Sync,
    ) -> Result<Choice> {
        record.check_unfinished()?;
        let (position, method, limits) = (record.position(), self.open_method()?, self.spec.limits(limits));
        let (depth, budget) = (textbook_depth(method, &limits), Budget::new(&limits));
        let (report, nodes) =
            with_board!(position, board => textbook_search(board, &Outside(&evaluation), method, depth, &budget));
        Ok(Choice { nodes, elapsed: budget.elapsed(), ..Choice::from_report(position, &report, 0, true) })
    }

    fn below(&mut self, bound: usize) -> usize {
        (self.random.next_u64() % bound as u64) as usize
    }
}

fn textbook_depth(method: Method, limits: &Limits) -> u32 {
    limits.depth.unwrap_or(if method == Method::Minimax { 4 } else { 7 }).clamp(1, MAX_DEPTH)
}

/// Whether the game is near enough to its end to give the solver a try.
fn solver_may_finish(position: &Position, depth: Option<u32>) -> bool {
    let most_cells = if position.game().family() == Family::Drop { 36 } else { 16 };
    position.empty_cells() as u32 <= depth.unwrap_or(most_cells).min(most_cells)
}

impl fmt::Debug for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Player").field("spec", &self.spec).finish_non_exhaustive()
    }
}
