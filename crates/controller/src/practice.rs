//! Puzzles for the page's Practice view. Each request stands alone, so the game on the board is never touched.

use std::time::Duration;

use inarow_core::error::{Error, Result};
use inarow_core::language::Language;
use inarow_core::rules::{Position, Record, Side};
use inarow_engine::coach::{Attempt, Puzzle, TOP_LEVEL, longest_puzzle};
use inarow_engine::player::Analyzer;
use inarow_platform::{Limits, Settings, Stop};
use serde::{Deserialize, Serialize};

use crate::exchange;
use crate::game::{LiveGame, SavedGame};
use crate::messages::{BoardView, Colour, PlayedMove};
use crate::present::narration::{self, landing_cell};
use crate::words::Words;

const HASH_MIB: usize = 8;
/// Only a position from a link, or a game with hardly any wins, comes near this.
const LONGEST_SEARCH: Duration = Duration::from_secs(10);
/// Further games wait for a later request, so that each is quick.
const MOST_GAMES: usize = 3;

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
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Frame {
    pub board: BoardView,
    pub played: PlayedMove,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PuzzleView {
    pub board: BoardView,
    pub query: String,
    pub plies: u32,
    pub side: Colour,
    pub task: String,
    pub answer: Option<usize>,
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

/// A puzzle from a person's own game.
struct OwnPuzzle {
    puzzle: Puzzle,
    /// Whether the win was theirs to find.
    was_missed: bool,
}

struct Practice {
    words: Words,
    row_one_at_bottom: bool,
    analyzer: Analyzer,
    limits: Limits,
}

impl Practice {
    fn new(request: &PracticeRequest, stop: &Stop) -> Self {
        Self {
            words: Words::new(request.language),
            row_one_at_bottom: request.row_one_at_bottom,
            analyzer: Analyzer::new(&Settings::default().threads(1).hash_mib(HASH_MIB).book(false)),
            limits: Limits::default().time(LONGEST_SEARCH).stop(stop),
        }
    }

    fn answer(&mut self, task: &PracticeTask) -> Result<PracticeAnswer> {
        match task {
            PracticeTask::Next { game, level, seed, games } => {
                let mut searched = Vec::new();
                for saved in games.iter().take(MOST_GAMES) {
                    // A game that cannot be read has no puzzle, which is no reason to have none at all.
                    if let Ok(Some(OwnPuzzle { puzzle, was_missed })) = self.own_puzzle(saved) {
                        let key = if was_missed { "puzzle.missed" } else { "puzzle.suffered" };
                        let source = Some(saved.id.clone());
                        return Ok(PracticeAnswer { searched, source, ..self.pose(Some(puzzle), key) });
                    }
                    searched.push(saved.id.clone());
                }
                let puzzle = self.analyzer.make_puzzle(game.parse()?, *level, (*seed).into(), &self.limits)?;
                Ok(PracticeAnswer { searched, ..self.pose(puzzle, "puzzle.new") })
            }
            PracticeTask::Open { query } => {
                let position = *Record::parse_any(None, query)?.position();
                let puzzle = self.analyzer.puzzle(&position, longest_puzzle(position.game()), &self.limits)?;
                Ok(self.pose(puzzle, "puzzle.new"))
            }
            PracticeTask::Try { query, plies, cell } => self.try_cell(&Record::parse_any(None, query)?, *plies, *cell),
        }
    }

    fn own_puzzle(&mut self, saved: &SavedGame) -> Result<Option<OwnPuzzle>> {
        let game = LiveGame::load(saved)?;
        let people: Vec<Side> = Side::BOTH.into_iter().filter(|&side| game.seats().is_person(side)).collect();
        let found = self.analyzer.puzzle_from_game(&game.tree().record(game.played()), &people, &self.limits)?;
        Ok(found.map(|puzzle| OwnPuzzle { puzzle, was_missed: people.contains(&puzzle.position.side_to_move()) }))
    }

    fn pose(&mut self, puzzle: Option<Puzzle>, note: &str) -> PracticeAnswer {
        let note = self.words.get(match puzzle {
            None => "puzzle.none",
            Some(puzzle) if note == "puzzle.new" && puzzle.position.game().has_double_turns() => {
                "puzzle.new.placements"
            }
            Some(_) => note,
        });
        let puzzle = puzzle.map(|puzzle| self.view(&Record::new(puzzle.position), &puzzle));
        PracticeAnswer { puzzle, note, ..PracticeAnswer::default() }
    }

    fn view(&mut self, record: &Record, puzzle: &Puzzle) -> PuzzleView {
        let position = &puzzle.position;
        self.words.set_game(position.game());
        PuzzleView {
            board: BoardView::new(record, self.row_one_at_bottom),
            query: exchange::query(&Record::new(*position)),
            plies: puzzle.plies,
            side: position.side_to_move().into(),
            task: self.counted("puzzle.task", position, puzzle.plies),
            answer: landing_cell(position, puzzle.answer),
        }
    }

    /// A phrase about a win of the side to move, counted as elsewhere: in its own moves, or in plies where turns vary.
    fn counted(&self, key: &str, position: &Position, plies: u32) -> String {
        let length = if position.game().has_double_turns() {
            self.words.fill("puzzle.plies", &[("n", &plies)])
        } else {
            self.words.fill("moves", &[("n", &plies.div_ceil(2))])
        };
        let [side, other] = [position.side_to_move(), !position.side_to_move()].map(|side| self.words.side(side));
        self.words.fill(key, &[("side", &side), ("other", &other), ("length", &length)])
    }

    fn try_cell(&mut self, start: &Record, plies: u32, cell: usize) -> Result<PracticeAnswer> {
        let position = start.position();
        let game = start.game();
        self.words.set_game(game);
        let chosen = game.move_at_place(cell.min(game.cells() - 1) / game.columns(), cell % game.columns());
        let attempt = self.analyzer.attempt(position, plies.min(longest_puzzle(game)), chosen, &self.limits)?;
        let attempt = attempt.ok_or_else(|| Error::new(self.words.get("puzzle.unjudged")))?;
        let key = match &attempt {
            Attempt::Right { rest: None, .. } => "puzzle.solved",
            Attempt::Right { .. } => "puzzle.right",
            Attempt::Wrong { winner: None, .. } => "puzzle.wrong",
            Attempt::Wrong { winner, .. } if *winner == Some(position.side_to_move()) => "puzzle.slower",
            Attempt::Wrong { .. } => "puzzle.loses",
        };
        let (Attempt::Right { line, .. } | Attempt::Wrong { line, .. }) = &attempt;
        let mut record = Record::new(*position);
        let mut frames = Vec::new();
        for &played in line {
            let before = *record.position();
            record.play(played)?;
            let played = narration::played_move(&self.words, &before, played, record.position());
            frames.push(Frame { board: BoardView::new(&record, self.row_one_at_bottom), played });
        }
        let puzzle = match &attempt {
            Attempt::Right { rest: Some(rest), .. } => Some(self.view(&record, rest)),
            _ => None,
        };
        Ok(PracticeAnswer {
            frames,
            puzzle,
            is_right: Some(matches!(attempt, Attempt::Right { .. })),
            note: self.counted(key, position, plies),
            ..PracticeAnswer::default()
        })
    }
}
