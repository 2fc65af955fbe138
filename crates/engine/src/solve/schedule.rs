//! The one scheduler. It gives a game's methods their turns, round after round with more nodes, until the query is answered.
//!
//! No method is best everywhere, and none can tell beforehand whether it will finish. A turn that is cut off loses little:
//! what it proved of the position stays in the [`Knowledge`], and the rest in the table that the methods share.

use std::panic::{RefUnwindSafe, UnwindSafe};

use inarow_core::rules::{Cell, Position, Side};
use inarow_platform::{Budget, Halt, OutOfMemory};

use super::knowledge::{Knowledge, NEVER};
use super::proof::{Claim, Strategy, Tree};
use super::{Fact, Goal, Query, Question};

/// The unit of a round's turns, in nodes. It grows by half each round.
const FIRST_EFFORT: u64 = 2000;
/// A turn that lasts as long as the budget.
const UNLIMITED: u64 = u64::MAX;

/// A way to prove something of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    /// Null-window searches, which narrow the score of a drop game.
    NullWindow,
    /// In five in a row, a win whose attacking moves the engine suggests.
    Guided,
    /// In five in a row, a shorter win than the one known, by deepening over threes and fours alone.
    ThreatDeepening,
    /// A win of any length for one side, by proof-number search.
    ProofNumbers(Side),
    /// That one side cannot lose on a small free board, by a pairing.
    Pairing(Side),
    /// A win or a draw, by a search to the end of a game that must end.
    Exhaustion,
    /// The shortest win, by iterative deepening.
    Deepening,
    /// A draw in a game with cycles, by a walk of the game graph.
    GameGraph,
}

/// What a method says of its prospects after a turn.
pub(super) enum Report {
    /// It can add nothing more.
    Finished,
    /// It expects a proof to be so many times cheaper than a disproof.
    Odds(f64),
}

/// One game's methods, with the tables that they share. They are given only unfinished positions of that game.
pub(super) trait Methods: Send + Sync + UnwindSafe + RefUnwindSafe {
    /// Those that suit a position, in the order of their turns.
    fn list(&self, position: &Position) -> Vec<Method>;

    /// The side that looks likelier to win.
    fn favourite(&self, position: &Position) -> Side {
        position.side_to_move()
    }

    /// Learns what takes no search: from the rules, the books and the tables.
    fn look_up(&self, position: &Position, known: &mut Knowledge);

    /// Gives a method one turn.
    fn run(&mut self, method: Method, task: Task, known: &mut Knowledge, budget: &Budget) -> Result<Report, Halt>;

    /// Finds a move for a known result.
    fn find_move(&mut self, task: Task, known: &mut Knowledge, budget: &Budget) -> Result<(), Halt>;

    /// Moves in the order in which to try them, if the methods have one of their own.
    fn moves_in_order(&self, _: &Position, _: Question) -> Vec<Cell> {
        Vec::new()
    }

    /// Only the drop solver has facts.
    fn add_facts(&mut self, _: &[Fact], _least_work: u8) -> Result<(), OutOfMemory> {
        Ok(())
    }

    fn take_facts(&mut self) -> Vec<Fact> {
        Vec::new()
    }

    /// For a proof file: records the whole strategy behind a known result, if some method can.
    fn strategy(&mut self, _: &Position, _: Claim, _: &mut Strategy, _: &Budget) -> Result<Option<Tree>, Halt> {
        Ok(None)
    }

    /// For a proof file: a move that keeps a win within `plies` that the mover is known to have, and a bound on that win.
    fn proof_move(&mut self, position: &Position, plies: u32, budget: &Budget) -> Result<Option<(Cell, u32)>, Halt>;
}

/// A query with its position.
#[derive(Clone, Copy)]
pub(super) struct Task<'a> {
    pub position: &'a Position,
    pub query: Query,
}

/// Adds to `known` until it answers the query. If the budget ends first, `known` still has all that was proved.
pub(super) fn prove(methods: &mut dyn Methods, task: Task, known: &mut Knowledge, budget: &Budget) -> Result<(), Halt> {
    let query = task.query;
    methods.look_up(task.position, known);
    let mut schedule = Schedule::new(methods.list(task.position), query, methods.favourite(task.position));
    let length_budget = budget.slice(query.length_nodes);
    let mut has_news = true;
    loop {
        // The move is found as soon as the result changes, while there is still budget for it.
        if has_news && query.wants_move && known.is_admitted(query) && known.lacks_move() {
            methods.find_move(task, known, budget)?;
        }
        if known.answers(query) {
            return Ok(());
        }
        let stage = if known.is_admitted(query) { &length_budget } else { budget };
        if stage.is_spent() {
            return Err(Halt::Budget);
        }
        let Some((method, nodes)) = schedule.next_turn(known) else { return Ok(()) };
        let before = known.verdict();
        let report = Halt::unanswered(methods.run(method, task, known, &stage.slice(nodes)))?;
        has_news = report.is_some() || known.verdict() != before;
        if let Some(report) = report {
            schedule.note(method, report);
        }
    }
}

/// The move and the plies of a win that the mover is known to have, by a query of its own.
pub(super) fn winning_move(
    methods: &mut dyn Methods,
    position: &Position,
    goal: Goal,
    budget: &Budget,
) -> Result<Option<(Cell, u32)>, Halt> {
    let mut known = Knowledge::new(position);
    prove(methods, Task { position, query: Query::with_move(goal) }, &mut known, budget)?;
    Ok(known.best().zip(known.win().map(|win| win.plies)))
}

struct Schedule {
    query: Query,
    /// Those that are not finished, and which of them is next.
    methods: Vec<Method>,
    next: usize,
    effort: u64,
    /// For each side, the last odds of its proof-number search.
    odds: [f64; 2],
}

impl Schedule {
    fn new(methods: Vec<Method>, query: Query, favourite: Side) -> Self {
        let odds = Side::BOTH.map(|side| if side == favourite { f64::INFINITY } else { 0.0 });
        Self { query, methods, next: 0, effort: FIRST_EFFORT, odds }
    }

    /// The next method that has work to do, with its nodes.
    fn next_turn(&mut self, known: &Knowledge) -> Option<(Method, u64)> {
        for _ in 0..self.methods.len() {
            if self.next >= self.methods.len() {
                self.next = 0;
                self.effort = self.effort.saturating_add(self.effort / 2);
            }
            let method = self.methods[self.next];
            self.next += 1;
            if let nodes @ 1.. = self.turn_of(method, known) {
                return Some((method, nodes));
            }
        }
        None
    }

    /// The nodes of a method's turn in this round. All the shares are here.
    fn turn_of(&self, method: Method, known: &Knowledge) -> u64 {
        let times = |factor: u64| self.effort.saturating_mul(factor);
        let has = |method| self.methods.contains(&method);
        if method == Method::NullWindow {
            return UNLIMITED;
        }

        // Only deepening can show that there is no win within a depth.
        if self.query.depth.is_some() {
            return if method == Method::Deepening { UNLIMITED } else { 0 };
        }

        // The winner is known, and the length is wanted.
        if known.win().is_some() {
            return match method {
                Method::ThreatDeepening => times(64),
                Method::Deepening if has(Method::ThreatDeepening) => times(16),
                Method::Deepening => UNLIMITED,
                _ => 0,
            };
        }

        // The winner is wanted. The searches that can show a draw are slower to find a win, so they wait while one is likely.
        let has_hope = |side| has(Method::ProofNumbers(side)) && known.safe_for(side) < NEVER;
        let is_favourite = |side: Side| !has_hope(!side) || self.odds[side as usize] >= self.odds[!side as usize];
        let may_pair = |side: Side| has(Method::Pairing(side)) && known.safe_for(!side) < NEVER;
        let looks_drawn = !Side::BOTH.into_iter().any(has_hope);
        match method {
            // Its nodes are far cheaper than the others', and nearly every win on a wide board is its own.
            Method::Guided => times(1000),
            Method::ProofNumbers(side) if has_hope(side) && is_favourite(side) => self.effort,
            Method::ProofNumbers(side) if has_hope(side) => self.effort / 6,
            Method::Pairing(side) if may_pair(side) => times(if has(Method::Guided) { 25 } else { 1 }),
            Method::Exhaustion if looks_drawn && !has(Method::Guided) && !Side::BOTH.into_iter().any(may_pair) => {
                UNLIMITED
            }
            Method::Exhaustion | Method::Deepening | Method::GameGraph if looks_drawn => self.effort,
            Method::Deepening | Method::GameGraph => self.effort / 32,
            _ => 0,
        }
    }

    fn note(&mut self, method: Method, report: Report) {
        match (method, report) {
            // That is as short as a win gets cheaply.
            (Method::ThreatDeepening, Report::Finished) if self.query.goal == Goal::Short => self.methods.clear(),
            (_, Report::Finished) => {
                self.next -= 1;
                self.methods.remove(self.next);
            }
            (Method::ProofNumbers(side), Report::Odds(odds)) => self.odds[side as usize] = odds,
            (_, Report::Odds(_)) => {}
        }
    }
}
