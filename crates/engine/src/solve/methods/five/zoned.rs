//! The guided proof with relevance zones. The planner and the engine's search only suggest the attacker's moves.
//!
//! The defender first passes. The win that follows also answers every reply outside its zone, and so does the win after
//! each reply that is searched, so that few of them need be.

use std::cmp::Reverse;

use inarow_core::rules::{Bits, Position, Side};
use inarow_platform::{Budget, Cpu, Halt, OutOfBudget, with_cpu};
use inarow_proof::zone::{self, Points, Stones, Windows};

use super::planner::Planner;
use super::{DEEPEST, ROOT_VCF_EFFORT, WORTH_KEEPING};
use crate::eval::five::{Net, Ranked, Tuning, Weights};
use crate::patterns::{FiveBoard, POINTS, Point, PointSet, Tactics, Threat};
use crate::score::Score;
use crate::search::TranspositionTable;
use crate::search::five::{Node, SelectiveSearch, Vcf};
use crate::solve::methods::table::{Entry, ProofTable};
use crate::solve::proof::{Lemmas, Proved, Replies, Strategy};

const VCF_EFFORT: u32 = 200;
/// A lemma is looked for without so many of the stones that the defender's fours have forced.
const SPARED_BLOCKS: usize = 3;

/// So many of the planner's moves are tried in a position.
const TRIES: usize = 3;
/// The moves that the planner may open for a position, over the attacker's stones beyond the first two.
const OPENINGS: u64 = 3000;
/// A side that has this score, after so many nodes, may well have a win that the search cannot see.
const PROMISING: i32 = 250;
const PROMISING_NODES: u64 = 100_000;

/// What the proof keeps from turn to turn.
pub(in crate::solve) struct Zones {
    windows: Windows,
    /// For each side as the attacker.
    pub lemmas: [Lemmas; 2],
    planners: [Planner; 2],
    pub strategy: Strategy,
}

/// What a proof starts from.
#[derive(Clone, Copy)]
enum Start {
    /// A win that the search sees.
    Seen,
    /// That, or a promising score.
    Promising,
    /// The caller's word that the side to move wins, perhaps with the move.
    Given(Option<zone::Point>),
}

impl Zones {
    pub fn new(windows: Windows, strategy: Strategy, bytes: u64) -> Self {
        let lemmas = Side::BOTH.map(|side| Lemmas::new(windows.game(), side, bytes / 2));
        Self { windows, lemmas, planners: Side::BOTH.map(Planner::new), strategy }
    }

    /// Searches ever deeper for a win of either side, and tries to prove it.
    pub(super) fn find_win(
        &mut self,
        position: &Position,
        table: &ProofTable,
        suggestions: &TranspositionTable,
        budget: &Budget,
    ) -> Result<Option<(Side, Proved)>, OutOfBudget> {
        // A win that the search sees is shorter, and is found sooner, if there is one.
        let half = budget.half(u64::MAX);
        let seen = self.run(position, Start::Seen, Some(table), suggestions, &half.half(u64::MAX));
        seen.or_else(|_| self.run(position, Start::Promising, Some(table), suggestions, budget))
    }

    /// Proves a win of the side to move, whatever the search thinks of it.
    pub fn prove(
        &mut self,
        position: &Position,
        first: Option<zone::Point>,
        suggestions: &TranspositionTable,
        budget: &Budget,
    ) -> Result<Option<Proved>, Halt> {
        Ok(self.run(position, Start::Given(first), None, suggestions, budget)?.map(|(_, proved)| proved))
    }

    fn run(
        &mut self,
        position: &Position,
        start: Start,
        table: Option<&ProofTable>,
        suggestions: &TranspositionTable,
        budget: &Budget,
    ) -> Result<Option<(Side, Proved)>, OutOfBudget> {
        let board = FiveBoard::new(position);
        let net = Net::new(Weights::in_use(), board.grid.game);
        let points: Vec<Point> = position.game().places().map(Point::at).collect();
        let mut numbers = vec![0; POINTS];
        points.iter().zip(0..).for_each(|(point, number)| numbers[point.index()] = number);
        let Self { windows, lemmas, planners, strategy } = self;
        with_cpu!(cpu => {
            let proof = ZonedProof {
                search: SelectiveSearch::new(cpu, board, net, Tuning::TUNED, Box::default(), suggestions, budget.meter()),
                table,
                lemmas,
                planners,
                strategy,
                points,
                numbers,
                vcf: Vcf::thorough(ROOT_VCF_EFFORT),
                is_simulating: false,
                blocks: Vec::new(),
            };
            proof.run(position, start, windows)
        })
    }
}

struct ZonedProof<'a, C> {
    search: SelectiveSearch<'a, C>,
    /// The other methods can use these wins. Theirs have no zones, and are of no use here.
    table: Option<&'a ProofTable>,
    lemmas: &'a mut [Lemmas; 2],
    planners: &'a mut [Planner; 2],
    strategy: &'a mut Strategy,
    /// The board's points by their numbers in a zone, and the reverse.
    points: Vec<Point>,
    numbers: Vec<zone::Point>,
    vcf: Vcf,
    /// Whether only the moves that have won before are tried.
    is_simulating: bool,
    /// The attacker's stones on this path that only blocked a four.
    blocks: Vec<zone::Point>,
}

impl<C: Cpu> ZonedProof<'_, C> {
    fn run(
        mut self,
        position: &Position,
        start: Start,
        windows: &Windows,
    ) -> Result<Option<(Side, Proved)>, OutOfBudget> {
        let mover = position.side_to_move();
        let stones = windows.stones(position, mover);
        let by_fours = self.win_by_fours()?;
        self.vcf = Vcf::quick(VCF_EFFORT);
        let proved = match (by_fours, start) {
            (Some(first), _) => {
                self.vcf = Vcf::thorough(ROOT_VCF_EFFORT);
                self.try_attack(&stones, first)?
            }
            (_, Start::Given(Some(first))) => self.try_attack(&stones, self.points[first as usize])?,
            (_, Start::Given(None)) => self.attack(&stones)?,
            (_, Start::Seen | Start::Promising) => return self.deepen(position, start, windows),
        };
        Ok(proved.map(|proved| (mover, proved)))
    }

    fn deepen(
        &mut self,
        position: &Position,
        start: Start,
        windows: &Windows,
    ) -> Result<Option<(Side, Proved)>, OutOfBudget> {
        let mover = position.side_to_move();
        for depth in 1..=DEEPEST {
            let score = self.search.search(Node::root(depth))?;
            let is_bold = matches!(start, Start::Promising) && self.search.meter.nodes() >= PROMISING_NODES;
            let is_worth_trying = |score: Score| score.looks_won() || (is_bold && score.points() >= PROMISING);
            if is_worth_trying(score)
                && let Some(proved) = self.attack(&windows.stones(position, mover))?
            {
                return Ok(Some((mover, proved)));
            }
            if is_worth_trying(-score)
                && let Some(proved) = self.defend(&windows.stones(position, !mover))?
            {
                return Ok(Some((!mover, proved)));
            }
        }
        Ok(None)
    }

    /// A proven win for the side to move.
    fn attack(&mut self, stones: &Stones) -> Result<Option<Proved>, OutOfBudget> {
        self.search.meter.tick()?;
        self.strategy.has_memory()?;
        let before = self.search.meter.nodes();
        let side = self.search.board.side();

        // Step 1. Tactics, and a win by fours. No lemma would have a smaller zone.
        let tactics = self.search.board.tactics();
        if matches!(tactics, Tactics::Lost | Tactics::Drawn) {
            return Ok(None);
        }
        if let Some(first) = self.win_by_fours()? {
            return self.try_attack(stones, first);
        }

        // Step 2. A lemma that holds here too.
        let stone_sets = self.stone_sets(stones);
        let lemmas = &self.lemmas[side as usize];
        if let Some(proved) = stone_sets.iter().find_map(|own| lemmas.find(stones, own, self.strategy)) {
            return Ok(Some(proved));
        }

        // Steps 3 to 5. A forced block, or the moves that might win.
        let proved = if let Tactics::Forced(block) = tactics {
            self.blocks.push(self.numbers[block.index()]);
            let proved = self.try_attack(stones, block)?;
            self.blocks.pop();
            proved
        } else {
            self.try_attacks(stones, &stone_sets)?
        };
        let Some(proved) = proved else { return Ok(None) };

        // Step 6. Store.
        self.lemmas[side as usize].keep(stones, &proved);
        self.share(&proved, self.search.meter.nodes() - before);
        Ok(Some(proved))
    }

    /// Tells the other methods of a win that took so many nodes.
    fn share(&self, proved: &Proved, nodes: u64) {
        let Some(table) = self.table.filter(|_| nodes >= WORTH_KEEPING) else { return };
        let board = &self.search.board;
        let slot = table.five_slot(board, board.side());
        let entry = slot.get();
        if let Some(first) = proved.first.filter(|_| proved.plies < entry.won_in) {
            let best = board.cell(self.points[first as usize]);
            slot.put(Entry { won_in: proved.plies, best, ..entry }.after_work(nodes));
        }
    }

    fn win_by_fours(&mut self) -> Result<Option<Point>, OutOfBudget> {
        let SelectiveSearch { cpu, board, meter, .. } = &mut self.search;
        if let Tactics::Win { first, .. } = board.tactics() {
            return Ok(Some(first));
        }
        Ok(self.vcf.short_win(*cpu, board, meter)?.map(|win| win.first))
    }

    /// The attacker's stones, and the same without any of its last forced blocks.
    fn stone_sets(&self, stones: &Stones) -> Vec<Points> {
        let mut sets = vec![stones.own];
        for &block in self.blocks.iter().rev().take(SPARED_BLOCKS) {
            let without: Vec<Points> = sets.iter().map(|&own| own & !Points::bit(block)).collect();
            sets.extend(without);
        }
        sets
    }

    fn try_attacks(&mut self, stones: &Stones, stone_sets: &[Points]) -> Result<Option<Proved>, OutOfBudget> {
        // Step 4. Simulation: the move that last won with these stones. It is given up at the first position
        // that has no such move.
        let board = &self.search.board;
        let lemmas = &self.lemmas[board.side() as usize];
        let numbers = stone_sets.iter().flat_map(|own| lemmas.moves(own));
        let earlier = numbers.map(|number| self.points[number as usize]).find(|&point| board.is_legal(point));
        if let Some(point) = earlier {
            let was_simulating = std::mem::replace(&mut self.is_simulating, true);
            let proved = self.try_attack(stones, point)?;
            self.is_simulating = was_simulating;
            if proved.is_some() {
                return Ok(proved);
            }
        }

        if self.is_simulating {
            return Ok(None);
        }

        // Step 5. The planner's moves. The further from the start a position is, the sooner another is tried.
        let side = self.search.board.side() as usize;
        let most_openings = OPENINGS.checked_div(stones.own.count().saturating_sub(2).into()).unwrap_or(u64::MAX);
        for _ in 0..TRIES {
            let Some(point) = self.planners[side].plan(&mut self.search, most_openings)? else { break };
            if let Some(proved) = self.try_attack(stones, point)? {
                return Ok(Some(proved));
            }
            self.planners[side].refute(&mut self.search, point)?;
        }
        Ok(None)
    }

    fn try_attack(&mut self, stones: &Stones, point: Point) -> Result<Option<Proved>, OutOfBudget> {
        let number = self.numbers[point.index()];
        let stones = stones.after(number, true);
        let proved = if self.search.board.makes(point, Threat::Five) {
            Some(Proved::finished(&stones))
        } else {
            self.search.make(point);
            let proved = self.defend(&stones)?;
            self.search.undo();
            proved
        };
        Ok(proved.map(|proved| proved.after_move(number, self.strategy)))
    }

    /// A proven loss for the side to move, whatever it plays.
    fn defend(&mut self, stones: &Stones) -> Result<Option<Proved>, OutOfBudget> {
        let tactics = self.search.board.tactics();
        if matches!(tactics, Tactics::Win { .. } | Tactics::Drawn) {
            return Ok(None);
        }
        let mut replies = Replies::new(stones);

        self.search.board.pass();
        let proved = self.attack(stones)?;
        self.search.undo();
        let Some(proved) = proved else { return Ok(None) };
        replies.answer(stones.windows.pass(), &proved);

        for point in self.in_order(replies.unanswered, tactics == Tactics::Threatened) {
            let number = self.numbers[point.index()];
            if !replies.unanswered.has(number) {
                continue;
            }
            self.search.make(point);
            let proved = self.attack(&stones.after(number, false))?;
            self.search.undo();
            let Some(proved) = proved else { return Ok(None) };
            replies.answer(number, &proved);
        }
        Ok(Some(replies.finish(self.strategy)))
    }

    /// Those that ignore a threat come first, since their answers have the smallest zones. Fours come last, to reuse
    /// what was proved without them. Otherwise the likeliest lead: their answers are needed anyway, and may serve others.
    fn in_order(&mut self, replies: Points, is_threatened: bool) -> Vec<Point> {
        let SelectiveSearch { board, net, .. } = &mut self.search;
        let mut points = PointSet::EMPTY;
        replies.cells().for_each(|number| points.insert(self.points[number as usize]));
        let mut ranked = Vec::new();
        net.rank(board, &points, is_threatened, &mut ranked);
        let defences = if is_threatened { board.defences() } else { points };
        ranked.sort_unstable_by_key(|&ranked| {
            (defences.contains(ranked.point()), board.makes(ranked.point(), Threat::Four), Reverse(ranked))
        });
        ranked.into_iter().map(Ranked::point).collect()
    }
}
