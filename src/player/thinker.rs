//! The engine and the solver behind a player or an analysis, run on a game of any kind.

use super::Choice;
use crate::error::{Error, Result};
use crate::eval::{Evaluation, Teaching, TrinityNet};
use crate::platform::{Budget, Settings};
use crate::rules::{AnyBoard, Bits, Board, Cell, MAX_PLIES, Move, Position, Record, with_board};
use crate::search::{Engine, Report, Request};
use crate::solve::{Goal, Solver};

/// The nodes that the search for the shortest win is always worth.
const EXACT_NODES: u64 = 1_000_000;

/// One run of the engine.
pub(super) struct Task<'a> {
    pub record: &'a Record,
    pub moves: &'a [Cell],
    pub depth: u32,
    pub margin: i32,
    pub foresight: bool,
    /// None for the strongest that the game has.
    pub evaluation: Option<Evaluation>,
}

pub(super) struct Thinker {
    settings: Settings,
    engine: Option<Engine>,
    pub solver: Solver,
}

impl Thinker {
    /// The engine and the solver get half of the memory each, when they first need it.
    pub fn new(settings: &Settings) -> Self {
        let settings = settings.shared_by(2);
        Self { settings, engine: None, solver: Solver::new(&settings) }
    }

    pub fn clear(&mut self) {
        self.engine = None;
        self.solver.clear();
    }

    pub fn search(&mut self, task: &Task, budget: &Budget, on_depth: &mut dyn FnMut(&Report)) -> Result<Report> {
        let bytes = budget.table_bytes(self.settings.hash_bytes);
        let kept = self.engine.take().filter(|engine| engine.table_bytes() > bytes / 2);
        let engine = kept.map_or_else(|| Engine::new(bytes, self.settings.threads), Ok).map_err(Error::new)?;
        let engine = self.engine.insert(engine);
        let record = task.record;
        let twice = record.positions().iter().filter(|position| record.times_reached(position) >= 2);
        let drawn: Vec<u64> = twice.map(|position| with_board!(position, board => board.key())).collect();
        let plies_left = (MAX_PLIES - record.moves().len()) as u32;
        let request = Request {
            moves: task.moves,
            depth: task.depth,
            margin: task.margin,
            foresight: task.foresight,
            drawn: &drawn,
            plies_left,
        };
        if let (None, AnyBoard::Trinity(board)) = (task.evaluation, &record.position().board) {
            return Ok(engine.search(board, TrinityNet::fitted(), &request, budget, on_depth));
        }
        let evaluation = task.evaluation.unwrap_or(Evaluation::Windows);
        Ok(with_board!(record.position(), board => {
            engine.search(board, &Teaching::new(evaluation, board.grid()), &request, budget, on_depth)
        }))
    }

    /// The best move that the solver can prove: with its exact length if there is time, and otherwise with a bound.
    pub fn prove(&mut self, position: &Position, budget: &Budget) -> Result<Option<Choice>> {
        let mut solve = |goal, budget: &Budget| {
            Result::<_>::Ok(Choice::from_solution(position, &self.solver.solve_within(position, goal, None, budget)?))
        };
        let Some(weak) = solve(Goal::Weak, budget)? else { return Ok(None) };
        // Outside drop games, ruling out every shorter win can take far longer than finding one.
        let effort = if position.game().has_gravity() { u64::MAX } else { 4 * weak.nodes + EXACT_NODES };
        Ok(Some(solve(Goal::Exact, &budget.slice(effort))?.unwrap_or(weak)))
    }

    /// Best play from a position, as far as the solver can prove it within the budget.
    pub fn proven_line(&mut self, position: &Position, budget: &Budget) -> Result<Vec<Move>> {
        /// Best play in a drawn Trinity position need not end.
        const LONGEST: usize = 81;
        let (mut line, mut position) = (Vec::new(), *position);
        while line.len() < LONGEST
            && let Some(choice) = self.prove(&position, &budget.slice(u64::MAX))?
        {
            line.push(choice.best);
            position = position.after(choice.best)?;
        }
        Ok(line)
    }
}

pub(super) fn all_moves(position: &Position) -> Vec<Cell> {
    with_board!(position, board => board.moves().cells().collect())
}

pub(super) fn to_moves(position: &Position, cells: &[Cell]) -> Vec<Move> {
    cells.iter().map(|&cell| position.move_at(cell)).collect()
}
