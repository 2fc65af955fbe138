//! A job asks its position one question after another, each in many tasks.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::time::{Duration, Instant};

use inarow_core::error::Result;
use inarow_core::rules::{Position, Record, Side};
use inarow_engine::solve::{AllMoves, Fact, Goal, NEVER, Question, Solver};
use inarow_platform::{Budget, Limits, fresh_seed};

use crate::choice::Choice;
use crate::facts::Facts;
use crate::folder::{Entry, Folder, Stored};
use crate::frontier::Frontier;
use crate::{Report, Status, Task, Worker};

/// A task has at least this many nodes, which take about a second.
const TASK_NODES: u64 = 4_000_000;
/// In a long job it has this part of all the nodes so far, so that the frontier stays small, but no more than the most.
const TASK_SHARE: u64 = 500;
const MOST_TASK_NODES: u64 = 200_000_000;
const NOTE_INTERVAL: Duration = Duration::from_secs(10);
/// So many facts or positions go on a line when the file is written anew.
const LINE_ITEMS: usize = 5000;

/// What is to be proved. A folder serves every request for its position.
#[derive(Clone, Copy)]
pub struct Request {
    pub position: Position,
    pub goal: Goal,
    pub every_move: bool,
}

pub struct Job {
    request: Request,
    folder: Folder,
    state: State,
    /// The position and the question of the step that is under way. None once all are answered.
    step: Option<Choice>,
    slots: HashMap<usize, Slot>,
    /// The fewest nodes for a task.
    pub task_nodes: u64,
    run: u64,
    started: Instant,
    last_note: Option<Instant>,
    nodes_in_run: u64,
}

/// All that the folder holds.
struct State {
    frontier: Frontier,
    facts: Facts,
    nodes_by_step: BTreeMap<String, u64>,
}

/// The place of one worker, as far as the job can tell: whoever ends a slot's task is likely to get its next.
#[derive(Default)]
struct Slot {
    last_path: Vec<Position>,
    /// The step of the task that it is on, if it is on one.
    busy_for: Option<String>,
    /// The first fact that it lacks.
    serial: u64,
}

impl Job {
    /// Begins a job in a new or empty folder, or goes on with the one that is there.
    pub fn open(path: &Path, request: Request) -> Result<Self> {
        let mut state = State { frontier: Frontier::default(), facts: Facts::new(), nodes_by_step: BTreeMap::new() };
        let folder = Folder::open(path, &request.position, |entry| state.read(&request.position, entry))?;
        let mut job = Self {
            request,
            folder,
            state,
            step: None,
            slots: HashMap::new(),
            task_nodes: TASK_NODES,
            run: fresh_seed(),
            started: Instant::now(),
            last_note: None,
            nodes_in_run: 0,
        };
        job.advance();
        Ok(job)
    }

    pub fn is_finished(&self) -> bool {
        self.step.is_none()
    }

    pub fn nodes_in_run(&self) -> u64 {
        self.nodes_in_run
    }

    /// Works here until the job is finished or a limit ends it.
    pub fn run(&mut self, worker: &mut Worker, limits: &Limits, mut on_status: impl FnMut(Status)) -> Result<()> {
        let budget = Budget::new(limits);
        while !budget.is_spent()
            && let Some(task) = self.next_task(0)
        {
            on_status(self.status());
            self.report(0, worker.work_within(&task, &budget)?)?;
        }
        Ok(())
    }

    /// A task for a slot that has none. There is none if the job is finished, or the other slots have all the work.
    pub fn next_task(&mut self, slot: usize) -> Option<Task> {
        let step = self.step.clone()?;
        let game = self.request.position.game();
        let frontier = &self.state.frontier;
        let busy = || self.slots.values().filter(|slot| slot.busy_for.is_some());
        let is_busy = |position: &Position| busy().any(|slot| slot.last_path.last() == Some(position));
        let mut nodes = self.task_nodes.max(MOST_TASK_NODES.min(self.state.nodes() / TASK_SHARE));
        let name = self.name_of(&step);
        let choice = match frontier.get(step.position()) {
            _ if game.has_scores() => {
                frontier.in_order(step, &is_busy, self.slots.get(&slot).map_or(&[], |slot| &slot.last_path))?
            }
            // The solver's own choice of moves may be far better than the frontier's, and a draw by repetition needs
            // one search of all. So the root has half of the work, in ever longer tasks.
            Some(root) if 2 * root.own_nodes <= root.all_nodes && !is_busy(step.position()) => {
                nodes = nodes.max(root.own_nodes);
                step
            }
            _ => frontier.in_shares(step, &is_busy)?,
        };
        let facts = &self.state.facts;
        let slot = self.slots.entry(slot).or_default();
        let task = Task {
            run: self.run,
            game: game.to_string(),
            position: choice.position().to_string(),
            is_about_x: choice.question.side == Side::X,
            plies: choice.question.plies,
            nodes,
            least_work: facts.least_work,
            serials: [slot.serial, facts.next_serial],
            facts: facts.since(slot.serial),
        };
        slot.last_path = choice.path;
        slot.busy_for = Some(name);
        Some(task)
    }

    /// Frees a slot whose task was lost.
    pub fn abandon(&mut self, slot: usize) {
        self.slots.remove(&slot);
    }

    /// Takes in what a slot's task found, and stores it.
    pub fn report(&mut self, slot: usize, report: Report) -> Result<()> {
        let slot = self.slots.get_mut(&slot).expect("the slot has a task");
        let step = slot.busy_for.take().expect("the slot has a task");
        slot.serial = report.serial;
        let mut changed = slot.last_path.clone();
        let position = *changed.last().expect("a path has its root");

        let frontier = &mut self.state.frontier;
        changed.iter().for_each(|above| frontier.node(above).all_nodes += report.nodes);
        frontier.node(&position).own_nodes += report.nodes;
        frontier.learn(&position, report.spans);
        let mut moves = Vec::new();
        for (name, spans) in report.children {
            let legal = position.parse_move(&name)?;
            let child = position.after(legal)?;
            frontier.learn(&child, spans);
            moves.push(legal);
            changed.push(child);
        }
        if frontier.node(&position).moves.is_empty() {
            frontier.node(&position).moves = moves;
        }
        self.advance();

        self.nodes_in_run += report.nodes;
        *self.state.nodes_by_step.entry(step.clone()).or_default() += report.nodes;
        if self.state.facts.add(&report.facts) {
            self.folder.rewrite(self.state.entries().into_iter())?;
        } else {
            let positions = changed.iter().map(|position| self.state.stored(position)).collect();
            self.folder.append(&Entry { step, nodes: report.nodes, positions, facts: report.facts })?;
        }
        if self.is_finished() || self.last_note.is_none_or(|noted| noted.elapsed() >= NOTE_INTERVAL) {
            self.last_note = Some(Instant::now());
            self.folder.note(&format!("{} s into a run: {}", self.started.elapsed().as_secs(), self.status()))?;
        }
        Ok(())
    }

    /// The positions whose results are wanted.
    fn roots(&self) -> Vec<Position> {
        let position = &self.request.position;
        let roots = match self.request.every_move {
            true => Solver::distinct_children(position),
            false => vec![*position],
        };
        roots.into_iter().filter(|root| root.outcome().is_none()).collect()
    }

    /// Moves on to the first question that is open: who wins, for every root, and then how soon.
    fn advance(&mut self) {
        let roots = self.roots();
        let frontier = &mut self.state.frontier;
        let open = |root: &Position, question| Some(Choice { path: vec![*root], question });
        self.step = roots.iter().find_map(|root| {
            let questions = [root.side_to_move(), !root.side_to_move()].map(|side| Question { side, plies: None });
            open(root, questions.into_iter().find(|&question| frontier.settle(root, question).is_none())?)
        });
        if self.step.is_some() || self.request.goal == Goal::Weak {
            return;
        }
        self.step = roots.iter().find_map(|root| {
            loop {
                let latest = frontier.spans(root).latest;
                let side = Side::BOTH.into_iter().find(|&side| latest[side as usize] < NEVER)?;
                let sooner = Question { side, plies: Some(latest[side as usize] - 1) };
                match frontier.settle(root, sooner) {
                    None => return open(root, sooner),
                    Some(false) => return None,
                    Some(true) => {}
                }
            }
        });
    }

    fn name_of(&self, step: &Choice) -> String {
        let Question { side, plies } = step.question;
        let played = self.request.position.children().find(|(_, child)| child == step.position());
        let after = played.map(|(played, _)| format!(" after {played}")).unwrap_or_default();
        let within = plies.map(|plies| format!(" within {plies} plies")).unwrap_or_default();
        format!("does {side} win{within}{after}?")
    }

    pub fn status(&self) -> Status {
        let name = self.step.as_ref().map(|step| self.name_of(step));
        Status {
            done: self.step.as_ref().map_or(1.0, |step| self.state.frontier.done(&step.path, step.question)),
            step_nodes: name.as_ref().and_then(|name| self.state.nodes_by_step.get(name)).copied().unwrap_or(0),
            step: name,
            nodes: self.state.nodes(),
            nodes_a_second: self.nodes_in_run as f64 / self.started.elapsed().as_secs_f64(),
        }
    }

    /// All that is proved, with the nodes and the time of this run. The solver can then go on to the line.
    pub fn solution(&self, solver: &mut Solver) -> Result<AllMoves> {
        let Request { position, goal, every_move } = self.request;
        let frontier = &self.state.frontier;
        let facts: Vec<Fact> = self.state.facts.since(0).into_iter().map(|written| written.0).collect();
        solver.add_facts(position.game(), &facts, u8::MAX)?;
        for root in self.roots() {
            solver.assume(&root, frontier.spans(&root), frontier.best_move(&root))?;
        }
        // A result that one task found has no move yet, which then takes no more than another.
        let limits = if self.is_finished() { Limits::default() } else { Limits::default().nodes(1) };
        let mut solved = solver.solve_for(&position, goal, every_move, &limits)?;
        solved.solution.nodes += self.nodes_in_run;
        solved.solution.elapsed = self.started.elapsed();
        Ok(solved)
    }
}

impl State {
    fn nodes(&self) -> u64 {
        self.nodes_by_step.values().sum()
    }

    fn read(&mut self, root: &Position, entry: Entry) -> Result<()> {
        *self.nodes_by_step.entry(entry.step).or_default() += entry.nodes;
        self.facts.add(&entry.facts);
        for stored in entry.positions {
            let position = *Record::parse(root.game(), &stored.position)?.position();
            self.frontier.learn(&position, stored.spans);
            let node = self.frontier.node(&position);
            node.moves = stored.moves.iter().map(|name| position.parse_move(name)).collect::<Result<_>>()?;
            node.own_nodes = stored.own_nodes;
            node.all_nodes = stored.all_nodes;
        }
        Ok(())
    }

    fn stored(&self, position: &Position) -> Stored {
        let node = self.frontier.get(position).expect("it is on the frontier");
        Stored {
            position: position.to_string(),
            spans: node.spans,
            moves: node.moves.iter().map(ToString::to_string).collect(),
            own_nodes: node.own_nodes,
            all_nodes: node.all_nodes,
        }
    }

    /// The fewest entries that say it all.
    fn entries(&self) -> Vec<Entry> {
        let positions: Vec<&Position> = self.frontier.positions().collect();
        let facts = self.facts.since(0);
        let steps =
            self.nodes_by_step.iter().map(|(step, &nodes)| Entry { step: step.clone(), nodes, ..Entry::default() });
        let positions = positions.chunks(LINE_ITEMS).map(|chunk| Entry {
            positions: chunk.iter().map(|position| self.stored(position)).collect(),
            ..Entry::default()
        });
        let facts = facts.chunks(LINE_ITEMS).map(|chunk| Entry { facts: chunk.to_vec(), ..Entry::default() });
        steps.chain(positions).chain(facts).collect()
    }
}
