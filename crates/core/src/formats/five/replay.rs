//! Following another program's record by our rules, as far as they go.

use crate::error::{Error, Place, Result};
use crate::formats::damage::damaged;
use crate::formats::document::Play;
use crate::formats::notes::Folded;
use crate::formats::{Remark, Transcript};
use crate::rules::{IllegalMove, MAX_PLIES, Move, Outcome, Position, Side};

/// A record up to its end, or up to a fault.
pub(super) struct Replay {
    pub transcript: Transcript,
    pub fault: Option<Error>,
}

/// Where a line of a record has got to.
#[derive(Clone, Copy)]
pub(super) struct Standing {
    pub position: Position,
    pub plies: usize,
    last: Option<Move>,
    /// The result if the record stops here: other rules end a game at a foul, or after two passes.
    pub result: Option<Outcome>,
    pub is_after_foul: bool,
}

impl Standing {
    pub fn new(position: Position) -> Self {
        Self { position, plies: 0, last: None, result: position.outcome(), is_after_foul: false }
    }

    pub fn is_over(&self) -> bool {
        self.position.outcome().is_some() || self.plies == MAX_PLIES
    }

    pub fn after(&self, played: Move) -> Result<Self> {
        let plies = self.plies + 1;
        let position = match self.plies {
            MAX_PLIES => Err(IllegalMove::GameDrawn.into()),
            _ => self.position.after_recorded(played),
        };
        let position = position.map_err(|error| error.at(Place::Move { number: plies }))?;
        let is_after_foul = self.position.is_foul(played);
        let is_agreed = played == Move::PASS && self.last == Some(played) && !position.game().has_forced_passes();
        let ending = if is_after_foul { Some(Outcome::Win(Side::O)) } else { is_agreed.then_some(Outcome::Draw) };
        Ok(Self { position, plies, last: Some(played), result: position.outcome().or(ending), is_after_foul })
    }
}

impl Replay {
    /// One line of moves, of which any may have been unreadable.
    pub fn of_line(start: Position, moves: impl IntoIterator<Item = Result<Move>>) -> Self {
        let mut replay = Self { transcript: Transcript::new(start), fault: None };
        let mut standing = Standing::new(start);
        for played in moves {
            match played.and_then(|played| Ok((played, standing.after(played)?))) {
                Ok((played, next)) => {
                    standing = next;
                    replay.transcript.push(replay.transcript.last(), played);
                    replay.note_foul(&standing);
                }
                Err(error) => {
                    replay.fault = Some(error);
                    break;
                }
            }
        }
        replay.transcript.result = standing.result;
        replay
    }

    /// Remarks on the move that led here, if it is the first foul.
    pub fn note_foul(&mut self, standing: &Standing) {
        let remarks = &mut self.transcript.remarks;
        if let Some(cell) = standing.last.filter(|_| standing.is_after_foul)
            && !remarks.iter().any(|remark| matches!(remark, Remark::Foul { .. }))
        {
            remarks.push(Remark::Foul { number: standing.plies, cell });
        }
    }

    /// Keeps as text the moves that come after the end of a single line.
    pub fn fold(&mut self, rest: &[Move]) {
        let mut side = self.transcript.main_line().position().side_to_move();
        let mut sgf = String::new();
        for played in rest {
            sgf += &format!(";{}", Play { side, place: played.row().zip(played.column()) });
            side = !side;
        }
        self.transcript.notes_at_mut(self.transcript.last()).fold(Folded { rank: 0, sgf: format!("({sgf})") });
    }

    /// A fault is an error, which holds what came before it.
    pub fn finish(self) -> Result<Transcript> {
        match self.fault {
            Some(fault) => Err(damaged(self.transcript, fault)),
            None => Ok(self.transcript),
        }
    }
}
