//! The guided proof in renju, where any stone may change which points are forbidden, so that there are no zones.
//! The engine's search only suggests the attacker's moves: every defence is then played out by the rules.
//!
//! Most defences do not matter, and lose to the very moves that beat a pass. Trying those first is called *simulation*.

use inarow_core::rules::{Cell, Position};
use inarow_platform::{Budget, Cpu, OutOfBudget, with_cpu};

use super::{DEEPEST, ROOT_VCF_EFFORT, WORTH_KEEPING};
use crate::eval::five::{Net, Ranked, Tuning, Weights};
use crate::patterns::{FiveBoard, POINTS, Point, Tactics};
use crate::search::TranspositionTable;
use crate::search::five::{Node, SelectiveSearch, Vcf, Win};
use crate::solve::knowledge::{self, NEVER};
use crate::solve::methods::table::{Entry, ProofTable};

/// A defence that the search did not expect may take so many more plies of depth to refute.
const SPARE_DEPTH: u32 = 4;
const MOST_REPLIES: usize = 1 << 16;

/// Winning moves under the high bits of their positions' keys. They are only tried first, so a collision does no harm.
pub(super) struct Replies(Vec<u64>);

impl Replies {
    const POINT_MASK: u64 = POINTS as u64 - 1;

    pub fn new(most_bytes: u64) -> Self {
        Self(vec![0; (most_bytes / 8).clamp(1, MOST_REPLIES as u64) as usize])
    }

    pub fn bytes(&self) -> u64 {
        8 * self.0.len() as u64
    }

    fn slot(&self, key: u64) -> usize {
        (key >> 32) as usize % self.0.len()
    }

    fn get(&self, key: u64) -> Option<Point> {
        let entry = self.0[self.slot(key)];
        (entry ^ key <= Self::POINT_MASK).then(|| Point::from_index(entry as usize))
    }

    fn put(&mut self, key: u64, point: Point) {
        let slot = self.slot(key);
        self.0[slot] = key & !Self::POINT_MASK | point.index() as u64;
    }
}

/// Searches ever deeper for a likely win of either side, and tries to prove it. With it comes the best move, if one was searched.
pub(super) fn find_win(
    position: &Position,
    table: &ProofTable,
    suggestions: &TranspositionTable,
    replies: &mut Replies,
    budget: &Budget,
) -> Result<Option<(knowledge::Win, Option<Cell>)>, OutOfBudget> {
    let board = FiveBoard::new(position);
    let net = Net::new(Weights::in_use(), board.grid.game);
    with_cpu!(cpu => {
        let search = SelectiveSearch::new(cpu, board, net, Tuning::TUNED, Box::default(), suggestions, budget.meter());
        GuidedProof { search, table, replies, depth: 0 }.find_win()
    })
}

struct GuidedProof<'a, C> {
    search: SelectiveSearch<'a, C>,
    table: &'a ProofTable,
    replies: &'a mut Replies,
    /// How deep the search may look for a move to suggest.
    depth: u32,
}

/// Says which proof to simulate: that of the same position less one stone of the defender's, which passed instead.
#[derive(Clone, Copy)]
struct Simulation {
    /// What that stone adds to a key.
    key_difference: u64,
}

/// A forced loss for the side to move.
struct Loss {
    plies: u32,
    /// Of the defences that were searched, the first whose refutation is longest.
    longest: Option<Point>,
}

impl<C: Cpu> GuidedProof<'_, C> {
    fn find_win(&mut self) -> Result<Option<(knowledge::Win, Option<Cell>)>, OutOfBudget> {
        let SelectiveSearch { cpu, board, meter, .. } = &mut self.search;
        let mover = board.side();
        let mut win = Vcf::thorough(ROOT_VCF_EFFORT).win(*cpu, board, meter)?;
        for depth in 1..=DEEPEST {
            if win.is_some() {
                break;
            }
            let score = self.search.search(Node::root(depth))?;
            self.depth = DEEPEST.min(depth + SPARE_DEPTH);
            if score.looks_won() {
                win = self.attack(None)?;
            } else if score.looks_lost()
                && let Some(loss) = self.defend(None)?
            {
                let best = loss.longest.map(|point| self.search.board.cell(point));
                return Ok(Some((knowledge::Win { winner: !mover, plies: loss.plies }, best)));
            }
        }
        Ok(win.map(|win| (knowledge::Win { winner: mover, plies: win.plies }, Some(self.search.board.cell(win.first)))))
    }

    /// A proven win for the side to move.
    fn attack(&mut self, simulation: Option<Simulation>) -> Result<Option<Win>, OutOfBudget> {
        self.search.meter.tick()?;
        let before = self.search.meter.nodes();
        let board = &self.search.board;
        let key = board.key();

        // Step 1. Tactics.
        match board.tactics() {
            Tactics::Win { first, plies } => return Ok(Some(Win { first, plies })),
            Tactics::Lost | Tactics::Drawn => return Ok(None),
            Tactics::Forced(block) => return self.try_attack(block, simulation),
            Tactics::Threatened | Tactics::Quiet => {}
        }

        // Step 2. A win that any method has proved.
        let slot = self.table.five_slot(board, board.side());
        let entry = slot.get();
        if entry.won_in < NEVER {
            return Ok(Some(Win { first: board.point(entry.best), plies: entry.won_in }));
        }

        // Steps 3 to 5. The moves that might win.
        let Some(win) = self.try_attacks(simulation)? else { return Ok(None) };
        debug_assert_eq!(self.search.board.key(), key);

        // Step 6. Store.
        self.replies.put(key, win.first);
        let nodes = self.search.meter.nodes() - before;
        if nodes >= WORTH_KEEPING {
            slot.put(Entry { won_in: win.plies, best: self.search.board.cell(win.first), ..entry }.after_work(nodes));
        }
        Ok(Some(win))
    }

    fn try_attacks(&mut self, simulation: Option<Simulation>) -> Result<Option<Win>, OutOfBudget> {
        // Step 3. The move that won here before, or in the simulated proof. With no depth, it is given up at the first
        // position that has no such move.
        let key = self.search.board.key();
        let reply = self.replies.get(key).or_else(|| self.replies.get(key ^ simulation?.key_difference));
        if let Some(point) = reply.filter(|&point| self.search.board.is_legal(point)) {
            let depth = std::mem::take(&mut self.depth);
            let win = self.try_attack(point, simulation)?;
            self.depth = depth;
            if win.is_some() {
                return Ok(win);
            }
        }

        // Step 4. A win by fours.
        if let Some(win) = self.search.win_by_fours()? {
            return Ok(Some(win));
        }

        // Step 5. The first move that the search takes for a win.
        match self.search.suggest_win(self.depth)? {
            Some(point) => self.try_attack(point, simulation),
            None => Ok(None),
        }
    }

    fn try_attack(&mut self, first: Point, simulation: Option<Simulation>) -> Result<Option<Win>, OutOfBudget> {
        self.search.make(first);
        let loss = self.defend(simulation)?;
        self.search.undo();
        Ok(loss.map(|loss| Win { first, plies: loss.plies + 1 }))
    }

    /// A proven loss for the side to move, whatever it plays.
    fn defend(&mut self, mut simulation: Option<Simulation>) -> Result<Option<Loss>, OutOfBudget> {
        // Step 1. Tactics, which say what defences there are.
        let SelectiveSearch { board, net, .. } = &mut self.search;
        let tactics = board.tactics();
        let mut defences = Vec::new();
        match tactics {
            Tactics::Win { .. } | Tactics::Drawn => return Ok(None),
            Tactics::Lost => return Ok(Some(Loss { plies: 2, longest: None })),
            Tactics::Forced(block) => defences.push(Ranked::new(block, 0)),
            Tactics::Threatened => net.rank(board, &board.defences(), true, &mut defences),
            Tactics::Quiet => net.rank(board, &board.empty, false, &mut defences),
        }

        // Step 2. With no threat on the board, a pass. The win after it proves nothing, but is the one to simulate.
        let mut key_after_pass = None;
        if tactics == Tactics::Quiet {
            self.search.board.pass();
            key_after_pass = Some(self.search.board.key());
            let win = self.attack(simulation)?;
            self.search.undo();
            if win.is_none() {
                return Ok(None);
            }
        }

        // Step 3. Every defence, the likeliest first. A move that ignores a threat loses within four plies.
        let mut loss = Loss { plies: if tactics == Tactics::Threatened { 4 } else { 0 }, longest: None };
        while let Some(point) = Ranked::take_best(&mut defences).map(Ranked::point) {
            if !self.search.board.is_legal(point) {
                continue;
            }
            self.search.make(point);
            if let Some(key) = key_after_pass {
                simulation = Some(Simulation { key_difference: self.search.board.key() ^ key });
            }
            let win = self.attack(simulation)?;
            self.search.undo();
            let Some(win) = win else { return Ok(None) };
            if loss.longest.is_none() || win.plies + 1 > loss.plies {
                loss = Loss { plies: loss.plies.max(win.plies + 1), longest: Some(point) };
            }
        }
        Ok(Some(loss))
    }
}
