//! Finding puzzles: in a person's own games, and in games that are played for the purpose.

use inarow_core::error::Result;
use inarow_core::rules::{Cell, Game, Outcome, Position, Record, Side};
use inarow_platform::{Budget, Halt, Limits, OutOfBudget, Random};

use super::sparring::Sparring;
use super::{Puzzle, longest_puzzle};
use crate::player::{Analyzer, Ease, PANEL, Value, WHOLE};
use crate::solve::WinWithin;

/// Levels run from 1 to this. At each, a further twentieth of the panel fails.
pub const TOP_LEVEL: u32 = 20;
/// The engine's nodes for spotting a win.
const SPOTTING_NODES: u64 = 2000;
const PROVING_NODES: u64 = 250_000;
/// A puzzle that is within so many thousandths of its level is taken at once.
const TOLERANCE: u32 = 40;
/// After so many nodes, the closest so far will do. On a wide board, whose nodes are dear, it is a fifth of this.
const PATIENT_NODES: u64 = 700_000;
const MOST_GAMES: u32 = 200;

/// A win that may make a puzzle, once it is proved.
#[derive(Clone, Copy)]
struct Find {
    position: Position,
    plies: u32,
    /// How far its difficulty is from the one wanted.
    distance: u32,
}

impl Analyzer {
    /// A proven puzzle near a level. The same seed gives the same one.
    #[doc(hidden)]
    pub fn make_puzzle(&mut self, game: Game, level: u32, seed: u64, limits: &Limits) -> Result<Option<Puzzle>> {
        let budget = Budget::new(limits);
        let mut random = Random::new(seed);
        let wanted = (level.min(TOP_LEVEL) * WHOLE / TOP_LEVEL).min(most_difficulty(longest_puzzle(game)));
        let patience = PATIENT_NODES / if game.places_anywhere() { 5 } else { 1 };
        let is_impatient = || budget.nodes_spent() > patience;
        // Each is closer to the level than the one before.
        let mut finds: Vec<Find> = Vec::new();
        for _ in 0..MOST_GAMES {
            let mut sparring = Sparring::new(game, &mut random);
            while sparring.position().is_some() {
                let closest = finds.last().map_or(WHOLE, |find| find.distance);
                let Some(find) = Halt::unanswered(self.spar(&mut sparring, wanted, closest, &mut random, &budget))?
                else {
                    return Ok(None);
                };
                finds.extend(find);
                while let Some(find) = finds.pop_if(|find| find.distance <= TOLERANCE || is_impatient()) {
                    let proved = self.prove_puzzle(&find.position, find.plies, &budget.slice(PROVING_NODES))?;
                    // A quicker win than the one that was measured is an easier puzzle.
                    let slack = if is_impatient() { 3 } else { 0 };
                    if proved.is_some_and(|puzzle| puzzle.plies + slack >= find.plies) {
                        return Ok(proved);
                    }
                }
            }
        }
        finds.pop().map_or(Ok(None), |find| self.prove_puzzle(&find.position, find.plies, &budget))
    }

    /// The first win that one of `people` missed in a game, or else the longest form of the one that beat them.
    #[doc(hidden)]
    pub fn puzzle_from_game(&mut self, record: &Record, people: &[Side], limits: &Limits) -> Result<Option<Puzzle>> {
        let budget = Budget::new(limits);
        let mut suffered = None;
        for (ply, &played) in record.moves().iter().enumerate() {
            let position = &record.positions()[ply];
            let side = position.side_to_move();
            let is_person = people.contains(&side);
            if (!is_person && suffered.is_some()) || position.legal_moves().len() == 1 {
                continue;
            }
            let Some((_, plies)) = Halt::unanswered(self.spot_win(position, side, &budget))?.flatten() else {
                continue;
            };
            let Some(puzzle) = self.prove_puzzle(position, plies, &budget.slice(PROVING_NODES))? else { continue };
            if is_person && played != puzzle.answer {
                let next = &record.positions()[ply + 1];
                let kept = self.hybrid.solver.win_within(next, side, puzzle.plies - 1, &budget.slice(PROVING_NODES))?;
                if kept == WinWithin::No {
                    return Ok(Some(puzzle));
                }
            } else if !is_person && record.outcome() == Some(Outcome::Win(side)) {
                suffered = Some(puzzle);
            }
        }
        Ok(suffered)
    }

    /// The thousandths of the panel that would fail to solve a puzzle.
    #[doc(hidden)]
    pub fn difficulty(&mut self, puzzle: &Puzzle) -> Result<u32> {
        let found = self.failures(&puzzle.position, puzzle.plies, &Budget::new(&Limits::default()));
        Ok(Halt::unanswered(found)?.unwrap_or(WHOLE))
    }

    /// The engine's move and the plies, if a short search shows a win for `side` that a puzzle could have.
    fn spot_win(&mut self, position: &Position, side: Side, budget: &Budget) -> Result<Option<(Cell, u32)>, Halt> {
        if position.outcome().is_some() {
            return Ok(None);
        }
        let (best, value) = self.hybrid.quick_search(&Record::new(*position), SPOTTING_NODES, budget)?;
        Ok(short_win(value, side, position.game()).map(|plies| (best, plies)))
    }

    /// Plays the next move of a game, and gives the mover's win there if it is a `fitting_win`.
    fn spar(
        &mut self,
        sparring: &mut Sparring,
        wanted: u32,
        closest: u32,
        random: &mut Random,
        budget: &Budget,
    ) -> Result<Option<Find>, Halt> {
        let position = sparring.position().expect("the game goes on");
        let search = || self.hybrid.quick_search(&Record::new(position), SPOTTING_NODES, budget);
        let searched = sparring.wants_search().then(search).transpose()?;
        sparring.play(searched, random, budget)?;
        let plies = searched.and_then(|(_, value)| short_win(value, position.side_to_move(), position.game()));
        plies.map_or(Ok(None), |plies| self.fitting_win(&position, plies, wanted, closest, budget))
    }

    /// The mover's win, if its distance from the difficulty wanted is less than `closest`.
    fn fitting_win(
        &mut self,
        position: &Position,
        plies: u32,
        wanted: u32,
        closest: u32,
        budget: &Budget,
    ) -> Result<Option<Find>, Halt> {
        // Length alone rules most out. A long win that plays itself makes a dull puzzle.
        let most = most_difficulty(plies);
        if most + closest <= wanted || most > wanted + WHOLE / 4 || position.legal_moves().len() == 1 {
            return Ok(None);
        }
        let distance = self.failures(position, plies, budget)?.abs_diff(wanted);
        Ok((distance < closest).then_some(Find { position: *position, plies, distance }))
    }

    /// Asks the panel for each of the winner's moves along the engine's line.
    fn failures(&mut self, start: &Position, plies: u32, budget: &Budget) -> Result<u32, Halt> {
        let side = start.side_to_move();
        let mut position = *start;
        let mut ease = Ease::new();
        for left in (2..=plies).rev() {
            if position.side_to_move() == side {
                let keeps_win = |cell| {
                    let child = position.after_cell(cell);
                    let win = self.spot_win(&child, side, budget).map_err(|_| OutOfBudget)?;
                    Ok(child.outcome() == Some(Outcome::Win(side)) || win.is_some_and(|(_, plies)| plies < left))
                };
                ease.ask(&position, left, keeps_win, budget)?;
            }
            let Some((best, _)) = self.spot_win(&position, side, budget)? else { break };
            position = position.after_cell(best);
            if position.outcome().is_some() {
                break;
            }
        }
        Ok(WHOLE - ease.share())
    }
}

/// The plies of the win that a value gives `side`, if a puzzle could be so long.
fn short_win(value: Value, side: Side, game: Game) -> Option<u32> {
    value.verdict()?.plies.filter(|&plies| value.winner() == Some(side) && plies <= longest_puzzle(game))
}

/// The thousandths of the panel that cannot see to the end of a win.
fn most_difficulty(plies: u32) -> u32 {
    (2 * (plies - 1) * WHOLE / PANEL as u32).min(WHOLE)
}
