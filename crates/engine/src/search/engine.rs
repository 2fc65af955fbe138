//! The engine: iterative deepening, one iteration at a time, on any number of threads.

use inarow_core::rules::{Bits, Board, Cell, Game, MAX_PLIES, Record, with_board};
use inarow_platform::{Budget, Growing, Halt, OutOfBudget, OutOfMemory, Settings, Workers};

use super::history::History;
use super::root::{IterationContext, Root};
use super::table::TranspositionTable;
use super::{DECISIVE, WIN};

const FIRST_TABLE_BYTES: u64 = 256 << 10;
/// Shallower iterations end before a helper could wake.
const FIRST_PARALLEL_DEPTH: u32 = 3;

/// What is wanted of a search.
pub(crate) struct SearchOptions {
    /// The moves to choose among. There must be one.
    pub moves: Vec<Cell>,
    pub depth: u32,
    /// Moves that score within this of the best are also given their exact score.
    pub margin: i32,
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
            margin: 0,
            sees_next_turn: true,
            drawn: repeated.map(|position| with_board!(position, board => board.key())).collect(),
            plies_left: (MAX_PLIES - record.moves().len()) as u32,
        }
    }
}

/// The result of the deepest search so far.
#[derive(Clone, Debug)]
pub(crate) struct Iteration {
    /// The moves within the margin and their scores, best first. Never empty.
    pub moves: Vec<(Cell, i32)>,
    /// The line after the best move, and perhaps after the next few.
    pub lines: Vec<Vec<Cell>>,
    /// 0 if there was no time to search at all, in which case the score means nothing.
    pub depth: u32,
}

impl Iteration {
    pub(super) fn unsearched(cell: Cell) -> Self {
        Self { moves: vec![(cell, 0)], lines: vec![vec![cell]], depth: 0 }
    }
}

/// A search between two iterations.
pub(crate) struct Search<'a> {
    root: Box<dyn Root + 'a>,
    /// Its moves are kept in the order of the last iteration.
    options: SearchOptions,
    pub best: Iteration,
}

impl Search<'_> {
    /// Whether the depth is used up or the result is certain.
    pub fn is_finished(&self) -> bool {
        let depth = self.best.depth;
        let is_certain = |&(_, score): &(Cell, i32)| score.abs() >= DECISIVE && (WIN - score.abs()) as u32 <= depth;
        self.options.moves.is_empty()
            || depth >= self.options.depth.min(self.root.horizon())
            || self.best.moves.iter().all(is_certain)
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

/// What lasts from move to move: the table, the threads, and each thread's history.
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
        match &self.game {
            Some((game, first)) if *game == root.game() => self.histories.iter_mut().for_each(|kept| kept.age(first)),
            _ => {
                let (_, first) = self.game.insert((root.game(), root.first_history()));
                self.histories = vec![first.clone(); self.workers.threads()];
            }
        }
        if let Some(table) = &self.table {
            table.table().new_search();
        }
        root.sort(&mut options.moves, &self.histories[0]);
        Search { best: Iteration::unsearched(options.moves[0]), root, options }
    }

    /// Deepens until the search is finished or the budget ends it.
    pub fn search(
        &mut self,
        root: Box<dyn Root + '_>,
        options: SearchOptions,
        budget: &Budget,
    ) -> Result<Iteration, OutOfMemory> {
        let mut search = self.begin(root, options);
        while self.deepen(&mut search, budget)? && !search.is_finished() && !budget.is_past_soft_bound() {}
        Ok(search.best)
    }

    /// Searches one ply deeper, and says whether the budget lasted.
    ///
    /// Lazy SMP: further threads search the same tree, and help only through the table.
    pub fn deepen(&mut self, search: &mut Search, budget: &Budget) -> Result<bool, OutOfMemory> {
        debug_assert!(!search.is_finished());
        let most_bytes = self.settings.hash_bytes;
        let table = match &mut self.table {
            Some(table) => table,
            none => none.insert(Growing::new(TranspositionTable::new(FIRST_TABLE_BYTES.min(most_bytes))?, most_bytes)),
        };
        let depth = search.best.depth + 1;
        let (own, others) = self.histories.split_at_mut(1);
        let others = if depth < FIRST_PARALLEL_DEPTH { &mut [] } else { others };
        let result = table.run(budget, |table, budget| {
            let (root, options) = (&*search.root, &search.options);
            let last_score = (search.best.depth > 0).then(|| search.best.moves[0].1);
            let score = |depth, history: &mut History, budget: &Budget| {
                root.score_moves(
                    &options.moves,
                    depth,
                    IterationContext { options, table, history, last_score, budget },
                )
            };
            // Every other helper runs a ply ahead.
            let help = |(index, history): (usize, &mut History), budget: &Budget| {
                let mut depths = depth + (index as u32 + 1) % 2..=options.depth.min(root.horizon());
                depths.try_for_each(|depth| score(depth, history, budget).finished).ok();
            };
            let mut scored =
                self.workers.run(budget, others.iter_mut().enumerate(), help, || score(depth, &mut own[0], budget));
            // Of an unfinished iteration, only a move that beat the previous best is worth having.
            if scored.finished.is_err() && (options.margin > 0 || scored.moves.len() < 2) {
                return Err(OutOfBudget);
            }
            let least = scored.moves[0].1.saturating_sub(options.margin);
            scored.moves.retain(|&(_, score)| score >= least);
            let rank = |cell: &Cell| scored.moves.iter().position(|(scored, _)| scored == cell).unwrap_or(usize::MAX);
            search.options.moves.sort_by_cached_key(rank);
            let depth = if scored.finished.is_ok() { depth } else { depth - 1 };
            search.best = Iteration { moves: scored.moves, lines: scored.lines, depth };
            scored.finished
        });
        Ok(Halt::unanswered(result)?.is_some())
    }
}
