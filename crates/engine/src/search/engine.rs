//! The engine: iterative deepening, one iteration at a time, on any number of threads.

use inarow_core::rules::{Bits, Board, Cell, Game, MAX_PLIES, Record, with_board};
use inarow_platform::{Budget, Busy, Growing, Halt, OutOfBudget, OutOfMemory, Settings, Workers};

use super::history::History;
use super::root::{IterationContext, Root};
use super::table::{Bound, TranspositionTable};
use crate::score::Score;

const FIRST_TABLE_BYTES: u64 = 256 << 10;
/// Shallower iterations end before a helper could wake.
const FIRST_PARALLEL_DEPTH: u32 = 3;
pub const USUAL_LINES: usize = 5;

/// Which of the root's moves are to be scored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RootMode {
    Best,
    /// Those within so many points of the best.
    NearBest {
        margin: i32,
    },
    /// All. In five in a row, those after the best few get only an upper bound.
    MultiPv,
}

impl RootMode {
    /// The score that a move must beat to be wanted, once another has scored `best`.
    pub(super) fn alpha_after(self, best: Score) -> Score {
        match self {
            Self::Best => best,
            Self::NearBest { margin } => best - margin - 1,
            Self::MultiPv => -Score::INFINITY,
        }
    }
}

/// What is wanted of a search.
pub(crate) struct SearchOptions {
    /// The moves to choose among. There must be one.
    pub moves: Vec<Cell>,
    pub depth: u32,
    pub mode: RootMode,
    /// In five in a row, [`RootMode::MultiPv`] scores so many moves exactly.
    pub lines: usize,
    /// Whether to see wins that take a further turn, at any depth. The levels that are meant to be beaten do not.
    pub sees_next_turn: bool,
    /// Keys of the positions that the referee will call a draw.
    pub(super) drawn: Vec<u64>,
    /// Plies until the referee calls a draw.
    pub(super) plies_left: u32,
}

impl SearchOptions {
    /// A search for the one best of all the moves in an unfinished game.
    pub fn new(record: &Record, depth: u32) -> Self {
        let repeated = record.repeated_positions();
        Self {
            moves: with_board!(record.position(), board => board.moves().cells().collect()),
            depth: depth.max(1),
            mode: RootMode::Best,
            lines: USUAL_LINES,
            sees_next_turn: true,
            drawn: repeated.map(|position| with_board!(position, board => board.key())).collect(),
            plies_left: (MAX_PLIES - record.moves().len()) as u32,
        }
    }
}

/// A move at the root, with its score.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RootMove {
    pub cell: Cell,
    pub score: Score,
    pub bound: Bound,
}

impl RootMove {
    pub fn exact(cell: Cell, score: Score) -> Self {
        Self { cell, score, bound: Bound::Exact }
    }
}

/// The result of the deepest search so far.
#[derive(Clone, Debug)]
pub(crate) struct Iteration {
    /// The moves that the [`RootMode`] wants, best first. Never empty.
    pub moves: Vec<RootMove>,
    /// The principal variation of the best move, and perhaps of the next few.
    pub lines: Vec<Vec<Cell>>,
    /// 0 if there was no time to search at all, in which case the score means nothing.
    pub depth: u32,
}

impl Iteration {
    pub(super) fn unsearched(cell: Cell) -> Self {
        Self { moves: vec![RootMove::exact(cell, Score::DRAW)], lines: vec![vec![cell]], depth: 0 }
    }

    pub fn best(&self) -> RootMove {
        self.moves[0]
    }
}

/// A search between two iterations.
pub(crate) struct Search<'a> {
    root: Box<dyn Root + 'a>,
    /// Its moves are kept in the order of the last iteration.
    options: SearchOptions,
    pub last: Iteration,
}

impl Search<'_> {
    /// Whether the depth is used up or the result is certain.
    pub fn is_finished(&self) -> bool {
        let depth = self.last.depth;
        let is_certain = |scored: &RootMove| scored.score.plies().is_some_and(|plies| plies <= depth);
        self.options.moves.is_empty() || depth >= self.deepest() || self.last.moves.iter().all(is_certain)
    }

    fn deepest(&self) -> u32 {
        self.options.depth.min(self.root.horizon())
    }

    /// The moves, the most promising first.
    pub fn moves(&self) -> &[Cell] {
        &self.options.moves
    }

    /// Leaves a move out of later iterations.
    pub fn exclude(&mut self, cell: Cell) {
        self.options.moves.retain(|&other| other != cell);
    }
}

/// What lasts from move to move: the table, the threads, and each thread's history for the general search.
pub(crate) struct Engine {
    settings: Settings,
    table: Option<Growing<TranspositionTable>>,
    workers: Workers,
    /// The game that the histories are of, with its history before any search.
    game: Option<(Game, History)>,
    histories: Vec<History>,
}

impl Engine {
    /// An engine. It takes its memory and threads when it first needs them.
    pub fn new(settings: &Settings) -> Self {
        Self {
            settings: *settings,
            table: None,
            workers: Workers::new(settings.threads),
            game: None,
            histories: Vec::new(),
        }
    }

    pub fn begin<'a>(&mut self, root: Box<dyn Root + 'a>, mut options: SearchOptions) -> Search<'a> {
        debug_assert!(!options.moves.is_empty());
        match &self.game {
            Some((game, first)) if *game == root.game() => self.histories.iter_mut().for_each(|kept| kept.age(first)),
            _ => {
                let first = root.first_history();
                self.histories = vec![first.clone(); self.workers.threads()];
                self.game = Some((root.game(), first));
            }
        }
        if let Some(table) = &self.table {
            table.table().new_search();
        }
        root.sort(&mut options.moves, &self.histories[0]);
        Search { last: Iteration::unsearched(options.moves[0]), root, options }
    }

    /// Deepens until the search is finished or the budget ends it.
    pub fn search(
        &mut self,
        root: Box<dyn Root + '_>,
        options: SearchOptions,
        budget: &Budget,
    ) -> Result<Iteration, OutOfMemory> {
        let mut search = self.begin(root, options);
        loop {
            let has_lasted = self.deepen(&mut search, budget)?;
            if !has_lasted || search.is_finished() || budget.is_past_soft_bound() {
                return Ok(search.last);
            }
        }
    }

    /// Searches one ply deeper, and says whether the budget lasted.
    pub fn deepen(&mut self, search: &mut Search, budget: &Budget) -> Result<bool, OutOfMemory> {
        debug_assert!(!search.is_finished());
        let most_bytes = self.settings.hash_bytes;
        let table = match &mut self.table {
            Some(table) => table,
            none => none.insert(Growing::new(TranspositionTable::new(FIRST_TABLE_BYTES.min(most_bytes))?, most_bytes)),
        };
        let depth = search.last.depth + 1;
        let deepest = search.deepest();
        let (own_history, helpers) = self.histories.split_at_mut(1);
        let helpers = if depth < FIRST_PARALLEL_DEPTH { &mut [] } else { helpers };
        let result = table.run(budget, |table, budget| {
            let root = &*search.root;
            let options = &search.options;
            let last_score = (search.last.depth > 0).then(|| search.last.best().score);
            let busy = (!helpers.is_empty()).then(Busy::default);
            let busy = busy.as_ref();
            let iterate = |depth, history: &mut History, budget: &Budget| {
                root.score_moves(depth, IterationContext { options, table, busy, history, last_score, budget })
            };

            // 1. Helpers search the same tree, and help through the table. Unless they share out moves, every other one
            // is a ply ahead, as in Lazy SMP.
            let help = |(index, history): (usize, &mut History), budget: &Budget| {
                let ahead = if root.shares_moves() { 0 } else { (index as u32 + 1) % 2 };
                for depth in depth + ahead..=deepest {
                    if iterate(depth, history, budget).finished.is_err() {
                        break;
                    }
                }
            };
            let own_search = || iterate(depth, &mut own_history[0], budget);
            let mut scored = self.workers.run(budget, helpers.iter_mut().enumerate(), help, own_search);

            // 2. Of an unfinished iteration, only a move that beat the previous best is worth having.
            if scored.finished.is_err() && (options.mode != RootMode::Best || scored.moves.len() < 2) {
                return Err(OutOfBudget);
            }
            debug_assert!(scored.moves.is_sorted_by(|one, next| one.score >= next.score));
            let best = scored.moves[0].score;
            scored.moves.retain(|other| other.score == best || other.score > options.mode.alpha_after(best));

            // 3. The next iteration takes the moves in this one's order.
            let rank = |cell: &Cell| scored.moves.iter().position(|scored| scored.cell == *cell).unwrap_or(usize::MAX);
            search.options.moves.sort_by_key(rank);
            let depth = if scored.finished.is_ok() { depth } else { depth - 1 };
            search.last = Iteration { moves: scored.moves, lines: scored.lines, depth };
            scored.finished
        });
        Ok(Halt::unanswered(result)?.is_some())
    }
}
