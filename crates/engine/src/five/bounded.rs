//! Whether a side can force a win within a number of plies, which is how a win is shown to be the shortest.

use inarow_core::rules::{Cell, Position, Side};
use inarow_platform::{Budget, Meter, OutOfBudget};

use super::board::{FiveBoard, Point};
use super::moves::Tactics;
use super::net::{Net, Ranked};
use super::pattern::Pattern;
use super::shape::strongest;
use super::weights::Weights;

pub(crate) struct Bounded<'a> {
    board: FiveBoard,
    net: Net<'static>,
    meter: Meter<'a>,
    attacker: Side,
    /// Whether a stone can be a burden to its owner, so that any move at all might be the one that wins.
    has_burdens: bool,
    /// The last move that worked for the side to move, by the plies to go.
    killers: Vec<Option<Point>>,
}

impl<'a> Bounded<'a> {
    pub fn new(position: &Position, attacker: Side, budget: &'a Budget) -> Self {
        let (board, game) = (FiveBoard::new(position, [None; 2]), position.game());
        let has_burdens = !Side::BOTH.iter().all(|&side| game.overline_wins(side));
        let net = Net::new(Weights::fitted(), &board);
        Self { board, net, meter: budget.meter(), attacker, has_burdens, killers: vec![None; game.cells() + 1] }
    }

    /// Whether the attacker wins within `plies`, and the move with which the side to move gets its way, if it does.
    pub fn wins_within(&mut self, plies: u32) -> Result<(bool, Option<Cell>), OutOfBudget> {
        let (wins, point) = self.search(plies)?;
        Ok((wins, point.map(|point| self.board.cell(point))))
    }

    fn search(&mut self, plies: u32) -> Result<(bool, Option<Point>), OutOfBudget> {
        self.meter.tick()?;
        let (board, mut moves) = (&self.board, Vec::new());
        let attacking = board.side() == self.attacker;
        match board.tactics() {
            Tactics::Win { first, plies: needed } => return Ok((attacking && needed <= plies, Some(first))),
            Tactics::Lost => return Ok((!attacking && plies >= 2, None)),
            Tactics::Drawn => return Ok((false, None)),
            Tactics::Forced(block) if plies < 3 => return Ok((false, Some(block))),
            Tactics::Forced(block) => moves.push(Ranked::new(block, 0)),
            // With no five to make, the attacker needs two more stones.
            _ if plies < 3 + u32::from(!attacking) => return Ok((false, None)),
            _ if attacking && plies < 5 => self.net.rank(board, board.forcing(board.side()), false, &mut moves),
            Tactics::Threatened => self.net.rank(board, &board.defences(), true, &mut moves),
            Tactics::Quiet => self.net.rank(board, &board.empty, false, &mut moves),
        }
        if attacking && plies < 7 && !self.has_burdens && moves.len() > 1 {
            // The next stone must make two fives at once, so this one must make at least a three.
            moves.retain(|ranked| strongest(board.shape(ranked.point(), self.attacker)) >= Pattern::Three as usize);
        }
        let killer = self.killers[plies as usize].filter(|&killer| moves.iter().any(|ranked| ranked.point() == killer));
        let others = std::iter::from_fn(|| Ranked::take_best(&mut moves).map(Ranked::point));
        for point in killer.into_iter().chain(others.filter(|&point| Some(point) != killer)) {
            if self.board.is_legal(point) {
                self.board.make(point);
                let (wins, _) = self.search(plies - 1)?;
                self.board.undo();
                if wins == attacking {
                    self.killers[plies as usize] = Some(point);
                    return Ok((wins, Some(point)));
                }
            }
        }
        Ok((!attacking, None))
    }
}
