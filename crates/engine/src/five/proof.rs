//! Proving a win. The selective search only suggests the attacker's moves: every defence is then played out by the rules.

use std::collections::HashMap;

use inarow_core::rules::{Cell, Position, Side, Wide};
use inarow_platform::{Budget, Cpu, OutOfBudget, with_cpu};

use super::board::{FiveBoard, NOWHERE, Point};
use super::moves::Tactics;
use super::net::{Net, Ranked};
use super::search::{DECIDED, PLY, Selective, Window};
use super::vcf::Vcf;
use super::weights::Weights;
use crate::search::{INFINITY, TranspositionTable};

const REPLIES: usize = 1 << 16;
/// A win is remembered if it took this many nodes to prove.
const WORTH_KEEPING: u64 = 40;
const ROOT_VCF_EFFORT: u32 = 100_000;
/// A defence that the search did not expect may take so many more plies of depth to refute.
const SPARE_DEPTH: i32 = 4;
const DEEPEST: i32 = 60;

/// A proven win: who has it, a bound on its plies, and the move that the side to move should make.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FiveWin {
    pub winner: Side,
    pub plies: u32,
    pub best: Option<Cell>,
}

/// What is kept from one attempt to the next.
pub(crate) struct ProofMemory {
    /// For whole positions, so that none is ever mistaken: the plies and the move with which the side to move wins.
    wins: HashMap<([Wide; 2], Side), (u16, u16)>,
    most_wins: usize,
    /// Winning moves under the high bits of their keys. They are only tried first, so a collision does no harm.
    replies: Vec<u64>,
}

impl ProofMemory {
    pub fn new(bytes: u64) -> Self {
        /// A larger map would stall the search as it grew.
        const MOST_WINS: u64 = 100_000;
        let most_wins = (bytes / (4 * size_of::<[Wide; 2]>() as u64)).min(MOST_WINS) as usize;
        Self { wins: HashMap::new(), most_wins, replies: vec![0; REPLIES.min(bytes as usize / 16).max(1)] }
    }

    fn reply(&self, key: u64) -> Option<Point> {
        let entry = self.replies[(key >> 32) as usize % self.replies.len()];
        (entry >> 10 == key >> 10).then_some(entry as Point % 1024)
    }

    fn note_reply(&mut self, key: u64, point: Point) {
        let slot = (key >> 32) as usize % self.replies.len();
        self.replies[slot] = key >> 10 << 10 | point as u64;
    }

    /// Searches ever deeper for a likely win of either side, and tries to prove it. None if there is none within reach.
    pub fn find_win(
        &mut self,
        position: &Position,
        table: &TranspositionTable,
        budget: &Budget,
    ) -> Result<Option<FiveWin>, OutOfBudget> {
        let board = FiveBoard::new(position, [None; 2]);
        let net = Net::new(Weights::fitted(), &board);
        with_cpu!(cpu => Proof { search: Selective::new(cpu, board, net, table, budget.meter()), memory: self, depth: 0 }.find_win())
    }
}

struct Proof<'a, C> {
    search: Selective<'a, C>,
    memory: &'a mut ProofMemory,
    /// How deep the search may look for a move to suggest.
    depth: i32,
}

/// A position that differs by one stone of the defender's, and is already won. Its moves usually win here too.
#[derive(Clone, Copy)]
struct Twin {
    /// What the stone adds to a key.
    difference: u64,
}

impl<C: Cpu> Proof<'_, C> {
    fn find_win(&mut self) -> Result<Option<FiveWin>, OutOfBudget> {
        let Selective { cpu, board, meter, .. } = &mut self.search;
        let side = board.side();
        if let Some((first, plies)) = Vcf::thorough(ROOT_VCF_EFFORT).win(*cpu, board, meter)? {
            return Ok(Some(FiveWin { winner: side, plies, best: Some(board.cell(first)) }));
        }
        for depth in 1..=DEEPEST {
            let (score, best) = self.suggest(depth)?;
            self.depth = DEEPEST.min(depth + SPARE_DEPTH);
            let found = match score {
                DECIDED.. => self.attack(None)?.map(|(first, plies)| (side, plies, Some(first))),
                _ if score <= -DECIDED => self.defend(None)?.map(|plies| (!side, plies, best)),
                _ => None,
            };
            if let Some((winner, plies, best)) = found {
                return Ok(Some(FiveWin { winner, plies, best: best.map(|point| self.search.board.cell(point)) }));
            }
        }
        Ok(None)
    }

    fn suggest(&mut self, depth: i32) -> Result<(i32, Option<Point>), OutOfBudget> {
        let window =
            Window { alpha: -INFINITY, beta: INFINITY, depth: depth * PLY, ply: 0, is_cut: false, excluded: NOWHERE };
        let score = self.search.search(window)?;
        Ok((score, self.search.remembered_move()))
    }

    /// The move and the plies with which the side to move wins.
    fn attack(&mut self, twin: Option<Twin>) -> Result<Option<(Point, u32)>, OutOfBudget> {
        self.search.meter.tick()?;
        let (board, before) = (&self.search.board, self.search.meter.nodes());
        let (key, whole) = (board.key(), (board.stones, board.side()));
        match board.tactics() {
            Tactics::Win { first, plies } => return Ok(Some((first, plies))),
            Tactics::Lost | Tactics::Drawn => return Ok(None),
            Tactics::Forced(block) => return self.try_attack(block, twin),
            Tactics::Threatened | Tactics::Quiet => {}
        }
        let own_reply = self.memory.reply(key);
        if own_reply.is_some()
            && let Some(&(plies, first)) = self.memory.wins.get(&whole)
        {
            return Ok(Some((first.into(), plies.into())));
        }
        let mut found = None;
        let borrowed = own_reply.or_else(|| self.memory.reply(key ^ twin?.difference));
        if let Some(point) = borrowed.filter(|&point| board.is_legal(point)) {
            // With no depth, a borrowed move is given up at the first position that has none.
            let depth = std::mem::take(&mut self.depth);
            found = self.try_attack(point, twin)?;
            self.depth = depth;
        }
        if found.is_none() {
            found = self.search.win_by_fours()?;
        }
        for depth in 1..=self.depth {
            if found.is_some() {
                break;
            } else if let (DECIDED.., Some(point)) = self.suggest(depth)? {
                found = self.try_attack(point, twin)?;
                break;
            }
        }
        if let Some((first, plies)) = found {
            self.memory.note_reply(key, first);
            if self.search.meter.nodes() - before >= WORTH_KEEPING {
                if self.memory.wins.len() >= self.memory.most_wins {
                    self.memory.wins.clear();
                }
                self.memory.wins.insert(whole, (plies as u16, first as u16));
            }
        }
        Ok(found)
    }

    fn try_attack(&mut self, point: Point, twin: Option<Twin>) -> Result<Option<(Point, u32)>, OutOfBudget> {
        self.search.make(point);
        let plies = self.defend(twin)?;
        self.search.undo();
        Ok(plies.map(|plies| (point, plies + 1)))
    }

    /// The plies within which the side to move loses, whatever it plays.
    fn defend(&mut self, twin: Option<Twin>) -> Result<Option<u32>, OutOfBudget> {
        let (board, mut moves) = (&self.search.board, Vec::new());
        let (mut longest, is_quiet) = match board.tactics() {
            Tactics::Win { .. } | Tactics::Drawn => return Ok(None),
            Tactics::Lost => return Ok(Some(2)),
            Tactics::Forced(block) => {
                moves.push(Ranked::new(block, 0));
                (0, false)
            }
            Tactics::Threatened => {
                self.search.net.rank(board, &board.defences(), true, &mut moves);
                (4, false)
            }
            Tactics::Quiet => {
                self.search.net.rank(board, &board.empty, false, &mut moves);
                (0, true)
            }
        };
        // The win after a pass proves nothing, but it is the twin of every defence that does not matter.
        let mut passed = 0;
        if is_quiet {
            self.search.board.pass();
            passed = self.search.board.key();
            let wins = self.attack(twin)?.is_some();
            self.search.undo();
            if !wins {
                return Ok(None);
            }
        }
        while let Some(point) = Ranked::take_best(&mut moves).map(Ranked::point) {
            if self.search.board.is_legal(point) {
                self.search.make(point);
                let found = self.attack(if is_quiet {
                    Some(Twin { difference: self.search.board.key() ^ passed })
                } else {
                    twin
                })?;
                self.search.undo();
                let Some((_, plies)) = found else { return Ok(None) };
                longest = longest.max(plies + 1);
            }
        }
        Ok(Some(longest))
    }
}
