//! What became of one position, in memory and as a line of a grade's file.

use inarow_core::error::{Error, Result};
use inarow_core::rules::{Move, Record};
use inarow_engine::solve::Verdict;
use serde::{Deserialize, Serialize};

use super::Exam;
use super::question::{Question, STAGES, Unfit};
use crate::matches::Winner;
use crate::players::{Forfeit, Reason};

/// The move played and the result after it.
pub(super) type Answer = Result<(Move, Verdict), Forfeit>;

/// A question with every player's answer.
pub(super) struct Asked {
    pub question: Question,
    pub answers: Vec<Answer>,
}

impl Asked {
    /// Marks the next player's move.
    pub fn add_answer(&mut self, chosen: Result<Move, Forfeit>) {
        let answer = chosen.and_then(|chosen| match self.question.verdict(chosen) {
            Some(verdict) => Ok((chosen, verdict)),
            None => Err(Forfeit::new(Reason::Illegal, format!("{chosen} is not a legal move"))),
        });
        self.answers.push(answer);
    }
}

pub(super) enum Paper {
    Asked(Asked),
    Unfit(Unfit),
}

impl From<Question> for Paper {
    /// A question that nobody has answered yet.
    fn from(question: Question) -> Self {
        Self::Asked(Asked { question, answers: Vec::new() })
    }
}

/// One line of a grade's file.
#[derive(Serialize, Deserialize)]
pub(super) struct StoredPaper {
    /// From 0.
    pub index: u64,
    #[serde(flatten)]
    outcome: StoredOutcome,
    /// The fingerprint of each player's code, if any has one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sources: Vec<Option<String>>,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "this is not a position of a grade")]
enum StoredOutcome {
    Asked { position: String, stage: usize, moves: Vec<StoredMove>, answers: Vec<StoredAnswer> },
    Unfit { unfit: Unfit },
}

#[derive(Serialize, Deserialize)]
struct StoredMove {
    #[serde(rename = "move")]
    name: String,
    winner: Winner,
    plies: Option<u32>,
    shortest: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum StoredAnswer {
    Move(String),
    Forfeit(Forfeit),
}

impl StoredPaper {
    pub fn new(index: u64, paper: &Paper, sources: Vec<Option<String>>) -> Self {
        let stored_move = |&(legal, verdict): &(Move, Verdict)| StoredMove {
            name: legal.to_string(),
            winner: verdict.outcome.into(),
            plies: verdict.plies,
            shortest: verdict.shortest,
        };
        let stored_answer = |answer: &Answer| match answer {
            Ok((chosen, _)) => StoredAnswer::Move(chosen.to_string()),
            Err(forfeit) => StoredAnswer::Forfeit(forfeit.clone()),
        };
        match paper {
            Paper::Unfit(unfit) => Self { index, outcome: StoredOutcome::Unfit { unfit: *unfit }, sources: Vec::new() },
            Paper::Asked(Asked { question, answers }) => {
                let outcome = StoredOutcome::Asked {
                    position: question.record.to_string(),
                    stage: question.stage,
                    moves: question.moves.iter().map(stored_move).collect(),
                    answers: answers.iter().map(stored_answer).collect(),
                };
                Self { index, outcome, sources }
            }
        }
    }

    /// Refuses a line that is not one of this exam's.
    pub fn read(self, exam: &Exam) -> Result<Paper> {
        let foreign = Error::new(format!("position {} does not belong to this grade", self.index.saturating_add(1)));
        if self.index >= exam.positions() {
            return Err(foreign);
        }
        let (position, stage, stored_moves, answers) = match self.outcome {
            StoredOutcome::Unfit { unfit } => return Ok(Paper::Unfit(unfit)),
            StoredOutcome::Asked { position, stage, moves, answers } => (position, stage, moves, answers),
        };
        let record = Record::parse(exam.game, &position)?;
        record.check_unfinished()?;
        let position = *record.position();
        let has_every_move = stored_moves.len() == position.legal_moves().len();
        if stage >= STAGES.len() || answers.len() != exam.players.len() || !has_every_move {
            return Err(foreign);
        }
        let mut moves = Vec::new();
        for StoredMove { name, winner, plies, shortest } in stored_moves {
            moves.push((position.parse_move(&name)?, Verdict::new(winner.into(), plies, shortest)));
        }
        let mut asked = Asked { question: Question { stage, record, moves }, answers: Vec::new() };
        for answer in answers {
            asked.add_answer(match answer {
                StoredAnswer::Move(name) => Ok(position.parse_move(&name)?),
                StoredAnswer::Forfeit(forfeit) => Err(forfeit),
            });
        }
        Ok(Paper::Asked(asked))
    }
}
