//! The lessons and their exercises. Each is only a position and a goal: the rules or the solver find the right moves.

use inarow_core::error::{Error, Result};
use inarow_core::rules::{Bits, Board, Game, Move, Outcome, Position, Record};
use inarow_engine::player::Analyzer;
use inarow_platform::Limits;

use crate::tactics::{Advice, Reason, board_of, moves_where, quick_wins, threats};

#[derive(Clone, Copy, Debug)]
pub struct Lesson {
    /// The name of its phrases.
    pub id: &'static str,
    /// Whether the board tells the odd rows from the even.
    pub shows_rows: bool,
    pub exercises: &'static [Exercise],
}

#[derive(Clone, Copy, Debug)]
pub struct Exercise {
    /// The name of its phrases, and of its place in the stored progress.
    pub id: &'static str,
    /// The learner has the side that is to move after these.
    pub moves: &'static str,
    pub goal: Goal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// To win in one move or two.
    WinQuickly,
    /// One move, after which the opponent cannot win in one move or two.
    Defend,
    /// One move, which makes a threat and keeps the win.
    Threaten,
    /// To win against the longest defence.
    Win,
}

const fn exercise(id: &'static str, moves: &'static str, goal: Goal) -> Exercise {
    Exercise { id, moves, goal }
}

pub const COURSE: [Lesson; 5] = [
    Lesson {
        id: "threats",
        shows_rows: false,
        exercises: &[
            exercise("finish", "445532", Goal::WinQuickly),
            exercise("block", "454535", Goal::Defend),
            exercise("under", "44534553", Goal::Defend),
        ],
    },
    Lesson {
        id: "double",
        shows_rows: false,
        exercises: &[
            exercise("ends", "4455", Goal::WinQuickly),
            exercise("stack", "626663324335", Goal::WinQuickly),
            exercise("foresee", "1445", Goal::Defend),
        ],
    },
    Lesson {
        id: "zugzwang",
        shows_rows: false,
        exercises: &[
            exercise("wait", "234524354455436332264535221666677711", Goal::Win),
            exercise("spare", "46634753233534625415566446252273", Goal::Win),
        ],
    },
    Lesson {
        id: "rows",
        shows_rows: true,
        exercises: &[
            exercise("last", "251543543522354453234247231171771717", Goal::Win),
            exercise("odd", "661226336654", Goal::Threaten),
            exercise("even", "53155375245332436", Goal::Threaten),
        ],
    },
    Lesson {
        id: "follow",
        shows_rows: true,
        exercises: &[
            exercise("red", "343433534552146345412227", Goal::Win),
            exercise("yellow", "4344751433314543366766555", Goal::Win),
        ],
    },
];

impl Lesson {
    /// The lesson that has an exercise, and the exercise.
    pub fn find(id: &str) -> Option<(Self, Exercise)> {
        COURSE.into_iter().find_map(|lesson| Some((lesson, *lesson.exercises.iter().find(|found| found.id == id)?)))
    }
}

impl Exercise {
    pub fn start(&self) -> Record {
        Record::parse(Game::CONNECT4, self.moves).expect("the exercises are tested")
    }

    /// Whether the opponent replies, and play goes on to the win.
    pub fn is_played_out(&self) -> bool {
        matches!(self.goal, Goal::WinQuickly | Goal::Win)
    }

    /// The right moves on the learner's turn.
    pub fn advice(&self, position: &Position, analyzer: &mut Analyzer, limits: &Limits) -> Result<Advice> {
        let board = board_of(position);
        let side = board.side();
        let quick = quick_wins(&board);
        let cells = match (self.goal, quick) {
            (Goal::WinQuickly, Some(advice)) | (_, Some(advice @ Advice { reason: Reason::Win, .. })) => {
                return Ok(advice);
            }
            (Goal::WinQuickly, None) => 0,
            (Goal::Defend, _) => moves_where(&board, |next| quick_wins(next).is_none()),
            (Goal::Threaten, _) => {
                let threatening = moves_where(&board, |next| threats(next, side) & !threats(&board, side) != 0);
                winning_among(threatening, position, analyzer, limits)?
            }
            (Goal::Win, _) => winning_among(board.moves(), position, analyzer, limits)?,
        };
        let advice = cells.any().then_some(Advice { reason: Reason::Goal, cells });
        advice.ok_or_else(|| Error::new("the exercise has no right move here"))
    }

    /// The opponent's longest defence. When all lose at once, it blocks if it can.
    pub fn reply(position: &Position, analyzer: &mut Analyzer, limits: &Limits) -> Result<Move> {
        analyzer.solve(position, limits)?.best.ok_or_else(out_of_time)
    }
}

fn winning_among(cells: u64, position: &Position, analyzer: &mut Analyzer, limits: &Limits) -> Result<u64> {
    let mut winning = 0;
    for cell in cells.cells() {
        let verdict = analyzer.solve(&position.after_cell(cell), limits)?.verdict.ok_or_else(out_of_time)?;
        if verdict.outcome == Outcome::Win(position.side_to_move()) {
            winning |= u64::bit(cell);
        }
    }
    Ok(winning)
}

fn out_of_time() -> Error {
    Error::new("the solver did not finish in time")
}
