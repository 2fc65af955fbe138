//! The games in which puzzles are looked for.

use inarow_core::referee::Referee;
use inarow_core::rules::{Cell, Game, Position, Record, Side};
use inarow_platform::{Budget, Halt, Random};

use crate::player::{Member, Value, plausible_moves};

const RANDOM_PLIES: usize = 4;

/// A game between members of the panel.
///
/// On a wide board those wander for long, and then overlook a win in two. So there the engine attacks one of them, and
/// takes over the defence once it sees a win. That win then comes up at each of its lengths.
pub(super) struct Sparring {
    referee: Referee,
    members: [Member; 2],
    attacker: Option<Side>,
    is_decided: bool,
}

impl Sparring {
    pub fn new(game: Game, random: &mut Random) -> Self {
        Self {
            referee: Referee::new(Record::new(Position::new(game))),
            members: [(); 2].map(|()| Member::new(2 + random.below(4), game)),
            attacker: game.places_anywhere().then(|| Side::BOTH[random.below(2)]),
            is_decided: false,
        }
    }

    /// None once the game is over.
    pub fn position(&self) -> Option<Position> {
        self.referee.to_act().map(|_| *self.referee.record().position())
    }

    /// Whether the engine is to search the position: to move there, or to see if a member has a win.
    pub fn wants_search(&self) -> bool {
        self.attacker.is_none() || self.is_engines_turn()
    }

    fn is_engines_turn(&self) -> bool {
        let mover = self.referee.record().position().side_to_move();
        self.referee.ply() >= RANDOM_PLIES && self.attacker.is_some_and(|side| side == mover || self.is_decided)
    }

    /// Plays one move, given what the engine found if it was to search.
    pub fn play(&mut self, searched: Option<(Cell, Value)>, random: &mut Random, budget: &Budget) -> Result<(), Halt> {
        debug_assert_eq!(searched.is_some(), self.wants_search());
        let position = *self.referee.record().position();
        let choices = match searched.filter(|_| self.is_engines_turn()) {
            Some((best, value)) => {
                self.is_decided |= value.winner().is_some();
                vec![best]
            }
            None if self.referee.ply() < RANDOM_PLIES => plausible_moves(&position),
            None => self.members[position.side_to_move() as usize].search.choices(&position, budget)?,
        };
        let chosen = position.move_at(choices[random.below(choices.len())]);
        self.referee.play(chosen).expect("every choice is legal");
        Ok(())
    }
}
