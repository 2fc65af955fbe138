//! Puzzles and lessons for the page. Each request stands alone, so the game on the board is never touched.

mod lessons;
mod puzzles;

use std::time::Duration;

use inarow_core::error::Result;
use inarow_core::language::Language;
use inarow_core::rules::{Move, Record};
use inarow_engine::coach::TOP_LEVEL;
use inarow_engine::player::Analyzer;
use inarow_platform::{Limits, Settings, Stop};
#[cfg(test)]
pub use lessons::{CellMark, TurnView};
pub use lessons::{LessonView, StudyView, Subject};
pub use puzzles::PuzzleView;
use serde::{Deserialize, Serialize};

use crate::game::SavedGame;
use crate::messages::{BoardView, PlayedMove};
use crate::present::narration;
use crate::words::Words;

const HASH_MIB: usize = 8;
/// Only a position from a link, or a game with hardly any wins, comes near this.
const LONGEST_SEARCH: Duration = Duration::from_secs(10);

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct PracticeRequest {
    #[cfg_attr(test, ts(type = "Language"))]
    pub language: Language,
    pub row_one_at_bottom: bool,
    pub task: PracticeTask,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum PracticeTask {
    /// A puzzle from the first of the person's games that has one, or else a new one.
    Next { game: String, level: u32, seed: u32, games: Vec<SavedGame> },
    /// The position of a link.
    Open { query: String },
    /// Tries a cell where the quickest win takes `plies`.
    Try { query: String, plies: u32, cell: usize },
    /// The list of lessons.
    Course,
    /// The lines of the drill, from the easiest.
    Lines,
    /// Shows an exercise or a line of the drill after some moves, or tries a cell there.
    Study { subject: Subject, moves: String, cell: Option<usize> },
}

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct PracticeAnswer {
    /// The moves to show one after another.
    pub frames: Vec<Frame>,
    /// What there is to solve after them.
    pub puzzle: Option<PuzzleView>,
    /// Whether the move that was tried is right. It is absent if there was none, or it was refused.
    pub is_right: Option<bool>,
    pub note: String,
    /// The ids of the games that were found to hold no puzzle.
    pub searched: Vec<String>,
    /// The id of the game that the puzzle is from.
    pub source: Option<String>,
    pub top_level: u32,
    pub lessons: Vec<LessonView>,
    pub lines: Vec<String>,
    /// An exercise or the drill, after the frames.
    pub study: Option<StudyView>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Frame {
    pub board: BoardView,
    pub played: PlayedMove,
}

/// Answers a `PracticeRequest` with a `PracticeAnswer`, both as JSON. A refusal is an answer with only a note.
pub fn practice_json(request: &str, stop: &Stop) -> String {
    let refusal = |note| PracticeAnswer { note, ..PracticeAnswer::default() };
    let answer = match serde_json::from_str::<PracticeRequest>(request) {
        Ok(request) => {
            let mut practice = Practice::new(&request, stop);
            practice.answer(&request.task).unwrap_or_else(|error| refusal(narration::sentence(&practice.words, &error)))
        }
        Err(error) => refusal(error.to_string()),
    };
    serde_json::to_string(&PracticeAnswer { top_level: TOP_LEVEL, ..answer }).expect("an answer is plain data")
}

struct Practice {
    words: Words,
    row_one_at_bottom: bool,
    analyzer: Analyzer,
    limits: Limits,
}

impl Practice {
    fn new(request: &PracticeRequest, stop: &Stop) -> Self {
        // Only the books can judge the drill's first moves in time. Nothing else may depend on whether they have come.
        let has_books = matches!(request.task, PracticeTask::Study { subject: Subject::Drill { .. }, .. });
        Self {
            words: Words::new(request.language),
            row_one_at_bottom: request.row_one_at_bottom,
            analyzer: Analyzer::new(&Settings::default().threads(1).hash_mib(HASH_MIB).book(has_books)),
            limits: Limits::default().time(LONGEST_SEARCH).stop(stop),
        }
    }

    fn answer(&mut self, task: &PracticeTask) -> Result<PracticeAnswer> {
        match task {
            PracticeTask::Next { game, level, seed, games } => self.next_puzzle(game.parse()?, *level, *seed, games),
            PracticeTask::Open { query } => self.open_puzzle(Record::parse_any(None, query)?.position()),
            PracticeTask::Try { query, plies, cell } => self.try_cell(&Record::parse_any(None, query)?, *plies, *cell),
            PracticeTask::Course => Ok(PracticeAnswer { lessons: lessons::course(), ..PracticeAnswer::default() }),
            PracticeTask::Lines => Ok(PracticeAnswer { lines: lessons::lines(), ..PracticeAnswer::default() }),
            PracticeTask::Study { subject, moves, cell } => self.study(subject, moves, *cell),
        }
    }

    /// Plays a move, and shows it.
    fn frame(&self, record: &mut Record, chosen: Move) -> Result<Frame> {
        let before = *record.position();
        record.play(chosen)?;
        let played = narration::played_move(&self.words, &before, chosen, record.position());
        Ok(Frame { board: BoardView::new(record, self.row_one_at_bottom), played })
    }
}
