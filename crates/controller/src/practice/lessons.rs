//! The Connect Four lessons and the "Win as Red" drill. The page sends the moves so far with each request.

use inarow_core::error::{Error, Result, quoted};
use inarow_core::rules::{Game, Move, Position, Record, Side};
use inarow_lessons::{
    Advice, COURSE, Diagram, Drill, Exercise, Flaw, Goal, Lesson, Reason, Repertoire, refute, safe_cells, threat_cells,
};
use serde::{Deserialize, Serialize};

use super::{Practice, PracticeAnswer};
use crate::messages::{BoardView, Colour};
use crate::present::coaching::idea_clause;
use crate::present::narration::landing_cell;

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Subject {
    Exercise {
        id: String,
    },
    /// Yellow plays the moves of `line`, which lead to a diagram.
    Drill {
        line: String,
    },
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct LessonView {
    pub id: String,
    pub shows_rows: bool,
    pub exercises: Vec<String>,
}

/// A position of an exercise or of the drill.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct StudyView {
    pub board: BoardView,
    /// The columns played, from the empty board.
    pub moves: String,
    pub marks: Vec<CellMark>,
    /// It is absent when the work is done, and after a wrong move.
    pub turn: Option<TurnView>,
}

/// What is written on an empty cell.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct CellMark {
    pub cell: usize,
    /// The sides that it would give four.
    pub threats: Vec<Colour>,
    /// The diagram's.
    pub number: Option<usize>,
    /// Whether the learner can play it now, without letting the opponent make four.
    pub is_in_reach: bool,
    /// All this in words.
    pub text: String,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct TurnView {
    pub side: Colour,
    /// What kind of move is due, unless an exercise's own words say so.
    pub prompt: Option<String>,
    /// The cell of a right move.
    pub answer: Option<usize>,
    /// The repertoire's name for it, if it is a move to remember.
    pub move_name: Option<String>,
    pub has_diagram: bool,
}

pub(super) fn course() -> Vec<LessonView> {
    let view = |lesson: Lesson| LessonView {
        id: lesson.id.into(),
        shows_rows: lesson.shows_rows,
        exercises: lesson.exercises.iter().map(|exercise| exercise.id.into()).collect(),
    };
    COURSE.map(view).into()
}

pub(super) fn lines() -> Vec<String> {
    Repertoire::standard().lines().into_iter().map(Into::into).collect()
}

/// Who says which moves are right, and plays the other side.
enum Teacher {
    Exercise(Exercise),
    Drill(Drill),
}

impl Teacher {
    fn of(subject: &Subject) -> Result<Self> {
        Ok(match subject {
            Subject::Exercise { id } => {
                Self::Exercise(Lesson::find(id).ok_or_else(|| Error::new(format!("no exercise is {}", quoted(id))))?.1)
            }
            Subject::Drill { line } => Self::Drill(Drill::new(line)?),
        })
    }

    fn drill(&self) -> Option<&Drill> {
        match self {
            Self::Exercise(_) => None,
            Self::Drill(drill) => Some(drill),
        }
    }

    /// The game after some moves, or at its start if there are none.
    fn game(&self, moves: &str) -> Result<Record> {
        let mut game = match self {
            Self::Exercise(exercise) if moves.is_empty() => exercise.start(),
            Self::Exercise(exercise) if !moves.starts_with(exercise.moves) => {
                return Err(Error::new("these moves do not follow from the exercise"));
            }
            _ => Record::new(Position::new(Game::CONNECT4)),
        };
        for column in moves.chars() {
            game.play(Move::parse(Game::CONNECT4, &column.to_string())?)?;
        }
        game.check_unfinished()?;
        Ok(game)
    }
}

impl Practice {
    /// Shows the position after some moves, or judges a move there and plays the reply.
    pub(super) fn study(&mut self, subject: &Subject, moves: &str, cell: Option<usize>) -> Result<PracticeAnswer> {
        let teacher = Teacher::of(subject)?;
        let mut game = teacher.game(moves)?;
        let advice = self.advice(&teacher, &game)?;
        let Some(cell) = cell else {
            let study = Some(self.study_view(&teacher, &game, Some(advice)));
            return Ok(PracticeAnswer { study, ..PracticeAnswer::default() });
        };
        let before = game.clone();
        let chosen = Move::in_column(cell % Game::CONNECT4.columns());
        let mut frames = vec![self.frame(&mut game, chosen)?];
        let is_right = advice.moves().contains(&chosen);
        let mut note = String::new();
        let reply = if is_right {
            self.reply(&teacher, game.position())?
        } else {
            let refutation = refute(before.position(), chosen, &mut self.analyzer, &self.limits)?;
            note = self.objection(&teacher, &before, chosen, advice, &refutation.flaw)?;
            refutation.reply
        };
        frames.extend(reply.map(|reply| self.frame(&mut game, reply)).transpose()?);
        let next = (is_right && reply.is_some()).then(|| self.advice(&teacher, &game)).transpose()?;
        let study = Some(self.study_view(&teacher, &game, next));
        Ok(PracticeAnswer { frames, study, is_right: Some(is_right), note, ..PracticeAnswer::default() })
    }

    fn advice(&mut self, teacher: &Teacher, game: &Record) -> Result<Advice> {
        match teacher {
            Teacher::Exercise(exercise) => exercise.advice(game.position(), &mut self.analyzer, &self.limits),
            Teacher::Drill(drill) => drill.advice(game),
        }
    }

    /// The reply to a right move, unless that has finished the work.
    fn reply(&mut self, teacher: &Teacher, position: &Position) -> Result<Option<Move>> {
        Ok(match teacher {
            _ if position.outcome().is_some() => None,
            Teacher::Exercise(exercise) if !exercise.is_played_out() => None,
            Teacher::Exercise(_) => Some(Exercise::reply(position, &mut self.analyzer, &self.limits)?),
            Teacher::Drill(drill) => Some(drill.reply(position)),
        })
    }

    /// Why a move is wrong: the rule that it broke, if it broke one, and then what comes of it.
    fn objection(&self, teacher: &Teacher, game: &Record, chosen: Move, advice: Advice, flaw: &Flaw) -> Result<String> {
        let position = game.position();
        let side = position.side_to_move();
        let rule = match teacher {
            Teacher::Exercise(Exercise { goal: Goal::Threaten, .. }) => {
                let standing = threat_cells(position, side);
                let made =
                    threat_cells(&position.after(chosen)?, side).into_iter().find(|cell| !standing.contains(cell));
                Some(match made {
                    Some(cell) => self.words.fill("flaw.row", &[("row", &row_from_bottom(cell))]),
                    None => self.words.get("flaw.noThreat"),
                })
            }
            Teacher::Drill(drill) if advice.reason == Reason::Diagram => {
                let lowest = drill.diagram(game).zip(landing_cell(position, advice.moves()[0]));
                let number = lowest.and_then(|(diagram, cell)| diagram.number(cell));
                number.map(|number| self.words.fill("flaw.number", &[("number", &number)]))
            }
            _ => None,
        };
        let say = |key: &str| self.words.fill(key, &[("other", &self.words.side(!side))]);
        let outcome = match flaw {
            Flaw::MissedWin => say("flaw.missedWin"),
            Flaw::MissedBlock => say("flaw.missedBlock"),
            Flaw::UnderThreat => say("flaw.under"),
            Flaw::MissedWinInTwo => say("flaw.missedWinInTwo"),
            Flaw::AllowsWinInTwo => say("flaw.allowsWinInTwo"),
            Flaw::Draws => say("flaw.draws"),
            Flaw::StillWins if teacher.drill().is_some() => say("flaw.leavesRepertoire"),
            Flaw::StillWins => say("flaw.stillWins"),
            Flaw::Unsettled => say("flaw.unsettled"),
            Flaw::Loses { moves, idea } => {
                let loses = self.words.fill("flaw.loses", &[("other", &self.words.side(!side)), ("n", moves)]);
                // Where a rule was broken, that is the lesson.
                let idea = idea.as_ref().filter(|_| rule.is_none());
                let how = idea.map(|idea| format!(" {}.", idea_clause(&self.words, idea, !side)));
                loses + &how.unwrap_or_default()
            }
        };
        Ok(rule.into_iter().chain([outcome]).collect::<Vec<_>>().join(" "))
    }

    fn study_view(&self, teacher: &Teacher, game: &Record, advice: Option<Advice>) -> StudyView {
        let position = game.position();
        let diagram = teacher.drill().and_then(|drill| drill.diagram(game));
        let turn = advice.map(|advice| TurnView {
            side: position.side_to_move().into(),
            prompt: prompt_key(teacher, game, advice.reason).map(|key| self.words.get(key)),
            answer: landing_cell(position, advice.moves()[0]),
            move_name: teacher.drill().and_then(|drill| drill.move_name(game)).map(Into::into),
            has_diagram: diagram.is_some(),
        });
        StudyView {
            board: BoardView::new(game, self.row_one_at_bottom),
            moves: game.moves().iter().map(Move::to_string).collect(),
            marks: self.marks(position, diagram.as_ref(), turn.is_some()),
            turn,
        }
    }

    fn marks(&self, position: &Position, diagram: Option<&Diagram>, is_learners_turn: bool) -> Vec<CellMark> {
        if position.outcome().is_some() {
            return Vec::new();
        }
        let game = position.game();
        let threats = Side::BOTH.map(|side| threat_cells(position, side));
        let in_reach = if is_learners_turn { safe_cells(position) } else { Vec::new() };
        let mark = |(row, column)| {
            let cell = game.index_of((row, column));
            let sides: Vec<Side> =
                Side::BOTH.into_iter().filter(|&side| threats[side as usize].contains(&cell)).collect();
            let number = diagram.and_then(|diagram| diagram.number(cell));
            let is_in_reach = in_reach.contains(&cell);
            let threat_text = |&side: &Side| {
                self.words.fill("mark.threat", &[("side", &self.words.side(side)), ("row", &row_from_bottom(cell))])
            };
            let number_text = |number: usize| self.words.fill("mark.number", &[("number", &number)]);
            let facts =
                number.filter(|_| is_in_reach).map(number_text).into_iter().chain(sides.iter().map(threat_text));
            let text = facts.collect::<Vec<_>>().join(". ");
            CellMark { cell, threats: sides.into_iter().map(Into::into).collect(), number, is_in_reach, text }
        };
        let empty = game.places().filter(|&(row, column)| position.stone(row, column).is_none());
        empty.map(mark).filter(|mark| mark.number.is_some() || !mark.threats.is_empty()).collect()
    }
}

fn prompt_key(teacher: &Teacher, game: &Record, reason: Reason) -> Option<&'static str> {
    match (teacher, reason) {
        (Teacher::Exercise(exercise), _) if game.moves().len() == exercise.moves.len() => None,
        (_, Reason::Goal) => None,
        (_, Reason::Win) => Some("prompt.win"),
        (_, Reason::WinInTwo) => Some("prompt.winInTwo"),
        (_, Reason::OnlyMove) => Some("prompt.onlyMove"),
        (_, Reason::Remembered) => Some("prompt.remembered"),
        (_, Reason::Diagram) => Some("prompt.diagram"),
        (_, Reason::AnySafeMove) => Some("prompt.anySafeMove"),
    }
}

/// Counts from 1.
fn row_from_bottom(cell: usize) -> usize {
    Game::CONNECT4.rows() - cell / Game::CONNECT4.columns()
}
