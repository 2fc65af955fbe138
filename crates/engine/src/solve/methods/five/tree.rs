//! Five in a row as a tree for the depth-bounded search, with the patterns for its tactics and the policy for its order.

use inarow_core::rules::{Cell, Position, Side, Wide};
use inarow_platform::Cpu;

use crate::eval::five::{Net, Ranked, Weights};
use crate::patterns::{self, FiveBoard, Pattern, PointSet};
use crate::solve::methods::bounded::{Tactics, Tree};
use crate::solve::methods::table::{Entry, NO_MOVE, ProofTable, Slot};

/// With fewer plies to go, a search is cheaper than a trip to the table.
const TABLE_PLIES: u32 = 4;

/// A node's distance from the root. The position itself is on the tree's one board.
pub(super) struct Ply(u32);
pub(super) const ROOT: Ply = Ply(0);

/// Which moves the attacker may play.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Breadth {
    AllMoves,
    /// Open threes and fours: victory by continuous threats (VCT).
    Threats,
    /// Victory by continuous fours (VCF).
    Fours,
}

pub(super) struct FiveTree<C> {
    cpu: C,
    board: FiveBoard,
    net: Net<'static>,
    pub attacker: Side,
    breadth: Breadth,
    /// Whether a stone can harm its owner, by an overline or a foul. Any move at all might then be the one that wins.
    stones_can_harm: bool,
    /// The last move that worked for the side to move, by the plies to go.
    killers: Vec<Cell>,
    ranked: Vec<Ranked>,
    /// Whether a line has failed that more plies might have won.
    pub was_cut_short: std::cell::Cell<bool>,
}

pub(super) struct Moves {
    points: PointSet,
    /// Which policy ranks them.
    is_threatened: bool,
}

impl<C: Cpu> FiveTree<C> {
    pub fn new(cpu: C, position: &Position, attacker: Side, breadth: Breadth) -> Self {
        let game = position.game();
        let board = FiveBoard::new(position);
        Self {
            cpu,
            net: Net::new(Weights::in_use(), game),
            board,
            attacker,
            breadth,
            stones_can_harm: !Side::BOTH.iter().all(|&side| game.overline_wins(side)),
            killers: vec![NO_MOVE; game.cells() + 1],
            ranked: Vec::new(),
            was_cut_short: false.into(),
        }
    }

    #[inline(always)]
    fn cut_short(&self) -> Tactics<Moves> {
        self.was_cut_short.set(true);
        Tactics::Failed
    }

    /// The attacker's moves that might win within `plies`, where it has no five to make or to block.
    #[inline(always)]
    fn attacks(&self, is_threatened: bool, plies: u32) -> PointSet {
        let board = &self.board;
        if plies < 5 {
            self.was_cut_short.set(true);
            return *board.forcing(self.attacker);
        }
        let mut points = if is_threatened { board.defences() } else { board.empty };
        let weakest = match self.breadth {
            Breadth::Fours => return *board.forcing(self.attacker),
            Breadth::Threats => Pattern::OpenThree,
            // The next stone must make two fives at once, so this one must make at least a three.
            Breadth::AllMoves if plies < 7 && !self.stones_can_harm => Pattern::Three,
            Breadth::AllMoves => return points,
        };
        // A three is never further than this from the rest of its stones.
        points &= &board.near_stones();
        for point in points.points() {
            points.set(point, board.shape(point, self.attacker).reaches(weakest));
        }
        points
    }
}

impl<C: Cpu> Tree for FiveTree<C> {
    type Node = Ply;
    type Moves = Moves;
    type Stones = Wide;

    #[inline(always)]
    fn is_attacking(&self, _: &Ply) -> bool {
        self.board.side() == self.attacker
    }

    #[inline(always)]
    fn tactics(&self, node: &Ply, plies: u32) -> Tactics<Moves> {
        use patterns::Tactics::*;
        let is_attacking = self.is_attacking(node);
        let tactics = self.board.tactics();
        let is_threatened = tactics == Threatened;
        let mut floor = 0;
        let points = match tactics {
            Win { plies: needed, .. } if is_attacking && needed <= plies => return Tactics::Won(needed),
            Lost if !is_attacking && plies >= 2 => return Tactics::Won(2),
            Win { .. } if is_attacking => return self.cut_short(),
            Lost if !is_attacking => return self.cut_short(),
            Win { .. } | Lost | Drawn => return Tactics::Failed,
            Threatened | Quiet if !is_attacking && self.breadth == Breadth::Fours => return Tactics::Failed,
            // With no five to make, the attacker needs two more stones.
            Forced(_) if plies < 3 => return self.cut_short(),
            Threatened | Quiet if plies < 3 + u32::from(!is_attacking) => return self.cut_short(),
            Forced(block) => {
                let mut only = PointSet::EMPTY;
                only.insert(block);
                only
            }
            Threatened | Quiet if is_attacking => self.attacks(is_threatened, plies),
            Threatened => {
                floor = 4;
                self.board.defences()
            }
            // The threats have run out. The root's position was not of this search's making, and is spared.
            Quiet if self.breadth == Breadth::Threats && node.0 > 0 => return Tactics::Failed,
            Quiet => self.board.empty,
        };
        Tactics::Open { moves: Moves { points, is_threatened }, floor }
    }

    #[inline(always)]
    fn slot<'t>(&self, table: &'t ProofTable, _: &Ply, plies: u32) -> Option<Slot<'t, Wide>> {
        (plies >= TABLE_PLIES).then(|| table.five_slot(&self.board, self.attacker))
    }

    #[inline(always)]
    fn safe_for(&self, entry: &Entry) -> u32 {
        match self.breadth {
            Breadth::AllMoves => entry.safe_for,
            // A search of fours has a table of its own.
            Breadth::Threats | Breadth::Fours => entry.safe_for.max(entry.safe_from_threats_for),
        }
    }

    #[inline(always)]
    fn note_failure(&self, entry: &mut Entry, _: &Ply, plies: u32) {
        match self.breadth {
            Breadth::AllMoves => entry.safe_for = plies,
            Breadth::Threats | Breadth::Fours => entry.safe_from_threats_for = plies,
        }
    }

    #[inline(always)]
    fn take_first(&self, _: &Ply, moves: &mut Moves, stored: Cell, plies: u32) -> Option<Cell> {
        for cell in [stored, self.killers[plies as usize]] {
            if cell == NO_MOVE {
                continue;
            }
            let point = self.board.point(cell);
            if moves.points.contains(point) && self.board.is_legal(point) {
                moves.points.set(point, false);
                return Some(cell);
            }
        }
        None
    }

    #[inline(always)]
    fn order(&mut self, _: &Ply, moves: &Moves, _: u32, stack: &mut Vec<(i32, Cell)>) {
        self.ranked.clear();
        self.net.rank(&self.board, &moves.points, moves.is_threatened, &mut self.ranked);
        let legal = self.ranked.iter().filter(|ranked| self.board.is_legal(ranked.point()));
        stack.extend(legal.map(|ranked| (ranked.logit(), self.board.cell(ranked.point()))));
    }

    fn make(&mut self, node: &Ply, cell: Cell) -> Ply {
        let point = self.board.point(cell);
        self.cpu.run(
            #[inline(always)]
            || self.board.make(point),
        );
        Ply(node.0 + 1)
    }

    fn undo(&mut self) {
        self.cpu.run(
            #[inline(always)]
            || self.board.undo(),
        );
    }

    #[inline(always)]
    fn note_cutoff(&mut self, cell: Cell, plies: u32) {
        self.killers[plies as usize] = cell;
    }
}

/// What the policy would play where no move lasts longer than another: a block if there is one, and else near the stones.
pub(super) fn natural_defence(board: &FiveBoard) -> Option<Cell> {
    let mut net = Net::new(Weights::in_use(), board.grid.game);
    let attacker = !board.side();
    let mut fives = PointSet::EMPTY;
    for point in board.forcing(attacker).points() {
        fives.set(point, board.shape(point, attacker).makes(patterns::Threat::Five));
    }
    let is_threatened = board.tactics() == patterns::Tactics::Threatened;
    let defences = if is_threatened { board.defences() } else { PointSet::EMPTY };
    [fives, defences, *board.forcing(attacker), board.near_stones(), board.empty].iter().find_map(|points| {
        let mut ranked = Vec::new();
        net.rank(board, points, is_threatened, &mut ranked);
        let best = ranked.into_iter().filter(|ranked| board.is_legal(ranked.point())).max()?;
        Some(board.cell(best.point()))
    })
}
