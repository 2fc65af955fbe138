//! The strategies behind a verdict.

use inarow_core::error::{Error, Result};
use inarow_core::rules::{Bits, Move, Outcome, Position, Side};
use inarow_platform::{Budget, Halt, Limits};
use inarow_proof::PositionMap;
use inarow_proof::zone::{Point, Stones, Windows, passed};

use super::{EXPORT_BYTES, Lemmas, Proof, Proved, Replies, Strategy, Tree};
use crate::solve::methods::by_pairing;
use crate::solve::{Goal, Query, Solver, Verdict};

/// A tree with no more moves than this is shorter written out again than as a lemma.
const FEW_MOVES: u64 = 2;

impl Solver {
    /// The proof of a verdict that this solver has just given.
    #[doc(hidden)]
    pub fn proof(&mut self, start: &Position, verdict: Verdict, limits: &Limits) -> Result<Proof> {
        let outcome = verdict.outcome;
        let players = match outcome {
            Outcome::Win(winner) => vec![winner],
            Outcome::Draw if start.game().can_repeat() => {
                return Err(Error::new(format!(
                    "the position is a draw, which a proof of {} cannot show",
                    start.game()
                )));
            }
            Outcome::Draw => Side::BOTH.to_vec(),
        };
        let budget = &Budget::new(limits);
        let plies = verdict.plies.filter(|_| outcome != Outcome::Draw).unwrap_or(start.empty_cells() as u32);
        let mut strategies = Vec::new();
        for player in players {
            let mut strategy = Strategy::recording();
            let claim = Claim { player, may_draw: outcome == Outcome::Draw };
            let root = Exporter { solver: self, strategy: &mut strategy, budget, claim }.root(start, plies);
            strategy.has_memory().map_err(|_| Error::new("there is not enough memory for a proof of this size"))?;
            strategies.push((player, strategy, root?));
        }
        Ok(Proof { start: *start, outcome, strategies })
    }
}

/// What a strategy is to show.
#[derive(Clone, Copy)]
pub(in crate::solve) struct Claim {
    pub player: Side,
    /// Whether a draw is enough.
    pub may_draw: bool,
}

struct Exporter<'a> {
    solver: &'a mut Solver,
    strategy: &'a mut Strategy,
    budget: &'a Budget<'a>,
    claim: Claim,
}

fn unfinished() -> Error {
    Error::new("a limit ran out before the proof was whole")
}

impl Exporter<'_> {
    fn root(self, start: &Position, plies: u32) -> Result<Tree> {
        if start.outcome().is_some() {
            return Ok(Tree::END);
        }
        if let Some(guide) = &mut self.solver.guide
            && let Some(root) = guide.strategy(start, self.strategy, self.budget).map_err(|_| unfinished())?
        {
            return Ok(root);
        }
        let searched = self.solver.methods(start)?.strategy(start, self.claim, self.strategy, self.budget);
        if let Some(root) = Halt::unanswered(searched)?.ok_or_else(unfinished)? {
            return Ok(root);
        }
        let Some(windows) = Windows::of(start.game()) else {
            return EveryReply { exporter: self, known: PositionMap::default(), moves: 0 }.tree(start, plies);
        };
        let lemmas = Lemmas::new(start.game(), self.claim.player, EXPORT_BYTES);
        let stones = windows.stones(start, self.claim.player);
        Ok(WithZones { exporter: self, lemmas }.prove(start, &stones)?.tree)
    }

    fn outcome(&mut self, position: &Position) -> Result<Outcome> {
        let verdict = self.solver.answer(position, Query::result(Goal::Weak), self.budget)?.verdict;
        Ok(verdict.ok_or_else(unfinished)?.outcome)
    }

    /// A move that keeps the claim, and a bound on the plies that are left, which is at most `plies`.
    fn choose(&mut self, position: &Position, plies: u32) -> Result<(Move, u32)> {
        self.strategy.has_memory().map_err(|_| unfinished())?;
        if self.claim.may_draw && self.outcome(position)? == Outcome::Draw {
            let drawing = self.solver.answer(position, Query::with_move(Goal::Weak), self.budget)?.best;
            return Ok((drawing.ok_or_else(unfinished)?, plies));
        }
        self.solver.proof_move(position, plies, self.budget)?.ok_or_else(unfinished)
    }
}

fn point_of(position: &Position, played: Move) -> Point {
    position.game().action_of(played) as Point
}

/// For a game with no zones. The plies fall with every move, which is what keeps the strategy free of cycles.
struct EveryReply<'a> {
    exporter: Exporter<'a>,
    /// The trees that are worth using again, with the plies that each takes at most.
    known: PositionMap<(Tree, u32)>,
    moves: u64,
}

impl EveryReply<'_> {
    fn tree(&mut self, position: &Position, plies: u32) -> Result<Tree> {
        if position.outcome().is_some() {
            return Ok(Tree::END);
        }
        if position.side_to_move() != self.exporter.claim.player {
            let answer = |(reply, next)| Ok((point_of(position, reply), self.tree(&next, plies - 1)?));
            let branches = position.children().map(answer).collect::<Result<Vec<_>>>()?;
            return Ok(self.exporter.strategy.replies(&branches));
        }
        if let Some(tree) = self.lemma(position, plies) {
            return Ok(tree);
        }
        let before = self.moves;
        self.moves += 1;
        let (chosen, plies) = self.exporter.choose(position, plies)?;
        let next = self.tree(&position.after(chosen)?, plies - 1)?;
        let tree = self.exporter.strategy.own_move(point_of(position, chosen), next);
        // Uses of lemmas count as many moves, so that no long tree is proved twice.
        if self.moves - before > FEW_MOVES {
            *self.known.get_or_insert(position, (tree, plies))? = (tree, plies);
        }
        Ok(tree)
    }

    /// Solvers skip the mirror images of what they have proved, so those must be found here.
    fn lemma(&mut self, position: &Position, plies: u32) -> Option<Tree> {
        let images = |of: Position| [of].into_iter().chain(of.game().symmetries().map(move |turn| of.mapped(turn)));
        let known = |image| self.known.get(&image).filter(|known| known.1 <= plies).map(|known| (image, known.0));
        let (proved_in, tree) = images(*position).find_map(known)?;
        let symmetry = images(proved_in).position(|image| image == *position).expect("a symmetry has an inverse");
        self.moves += FEW_MOVES;
        Some(self.exporter.strategy.lemma(tree, symmetry, || proved_in))
    }
}

/// For a free board that no search with zones suits.
struct WithZones<'a> {
    exporter: Exporter<'a>,
    lemmas: Lemmas,
}

impl WithZones<'_> {
    fn prove(&mut self, position: &Position, stones: &Stones) -> Result<Proved> {
        if position.outcome().is_some() {
            Ok(Proved::finished(stones))
        } else if position.side_to_move() == self.exporter.claim.player {
            self.own_turn(position, stones)
        } else {
            self.replies(position, stones)
        }
    }

    fn own_turn(&mut self, position: &Position, stones: &Stones) -> Result<Proved> {
        if let Some(proved) = self.lemmas.find(stones, &stones.own, self.exporter.strategy) {
            return Ok(proved);
        }
        let (chosen, _) = self.exporter.choose(position, position.empty_cells() as u32)?;
        let point = point_of(position, chosen);
        let next = self.prove(&position.after(chosen)?, &stones.after(point, true))?;
        let proved = next.after_move(point, self.exporter.strategy);
        if proved.plies > 1 {
            self.lemmas.keep(stones, &proved);
        }
        Ok(proved)
    }

    fn replies(&mut self, position: &Position, stones: &Stones) -> Result<Proved> {
        let Claim { player, may_draw } = self.exporter.claim;
        if may_draw && let Some(paired) = by_pairing(position, stones, self.exporter.strategy) {
            return Ok(paired);
        }
        let mut replies = Replies::new(stones);
        // Where a line can be too long, having to move can harm the player.
        let after_pass = passed(position);
        let outcome = self.exporter.outcome(&after_pass)?;
        if outcome == Outcome::Win(player) || (may_draw && outcome == Outcome::Draw) {
            replies.answer(stones.windows.pass(), &self.prove(&after_pass, stones)?);
        }
        while let Some(point) = replies.unanswered.cells().next() {
            let reply = position.game().move_of(point as usize).expect("it is on the board");
            replies.answer(point, &self.prove(&position.after(reply)?, &stones.after(point, false))?);
        }
        Ok(replies.finish(self.exporter.strategy))
    }
}
