//! A task is a question about one position, with a limit on its nodes. So no worker is long on one that has ceased to matter.

use inarow_core::error::Result;
use inarow_core::rules::{Game, Record, Side};
use inarow_engine::solve::{Fact, Question, Solver, Spans};
use inarow_platform::{Budget, Limits, Settings};
use serde::{Deserialize, Serialize};

use crate::facts::Written;
use crate::frontier::one_ply_on;

/// Enough for a child to say what the table has of it.
const GLANCE_NODES: u64 = 8;

#[derive(Clone, Serialize, Deserialize)]
pub struct Task {
    /// Tells one run of a job from every other.
    pub(crate) run: u64,
    pub(crate) game: String,
    pub(crate) position: String,
    pub(crate) is_about_x: bool,
    pub(crate) plies: Option<u32>,
    pub(crate) nodes: u64,
    pub(crate) least_work: u8,
    /// The facts that have these serial numbers.
    pub(crate) serials: [u64; 2],
    pub(crate) facts: Vec<Written>,
}

#[derive(Serialize, Deserialize)]
pub struct Report {
    pub(crate) spans: Spans,
    /// If the question is still open, the moves in their order, with what is known after each.
    pub(crate) children: Vec<(String, Spans)>,
    pub(crate) nodes: u64,
    pub(crate) facts: Vec<Written>,
    /// The worker has had every fact before this one.
    pub(crate) serial: u64,
}

/// A solver whose table stays warm from task to task.
pub struct Worker {
    pub solver: Solver,
    run: u64,
    serial: u64,
}

impl Worker {
    pub fn new(settings: &Settings) -> Self {
        Self { solver: Solver::new(settings), run: 0, serial: 0 }
    }

    /// If a limit ends it early, it still reports what it has found.
    pub fn work(&mut self, task: &Task, limits: &Limits) -> Result<Report> {
        self.work_within(task, &Budget::new(limits))
    }

    pub(crate) fn work_within(&mut self, task: &Task, budget: &Budget) -> Result<Report> {
        let game: Game = task.game.parse()?;
        let position = *Record::parse(game, &task.position)?.position();
        let facts: Vec<Fact> = task.facts.iter().map(|written| written.0).collect();
        self.solver.add_facts(game, &facts, task.least_work)?;
        if std::mem::replace(&mut self.run, task.run) != task.run {
            self.serial = 0;
        }
        if self.serial >= task.serials[0] {
            self.serial = self.serial.max(task.serials[1]);
        }

        let before = budget.nodes_spent();
        let question = Question { side: if task.is_about_x { Side::X } else { Side::O }, plies: task.plies };
        let spans = self.solver.ask(&position, question, &budget.slice(task.nodes))?;
        let mut children = Vec::new();
        if spans.answer(question).is_none() && !budget.is_spent() {
            for legal in self.solver.moves_in_order(&position, question)? {
                let child = position.after(legal)?;
                let mut spans = Spans::of(&child);
                if spans.answer(one_ply_on(question)).is_none() {
                    spans = self.solver.ask(&child, one_ply_on(question), &budget.slice(GLANCE_NODES))?;
                }
                children.push((legal.to_string(), spans));
            }
        }
        let facts = self.solver.take_facts(game)?.into_iter().map(Written).collect();
        Ok(Report { spans, children, nodes: budget.nodes_spent() - before, facts, serial: self.serial })
    }
}
