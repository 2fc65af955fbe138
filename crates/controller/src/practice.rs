//! Puzzles for the page's Practice view. Each request stands alone, so the game on the board is never touched.

use std::time::Duration;

use inarow_core::error::{Error, Result};
use inarow_core::language::Language;
use inarow_core::rules::{Position, Record, Side};
use inarow_engine::coach::{Attempt, Puzzle, TOP_LEVEL, longest_puzzle};
use inarow_engine::player::Analyzer;
use inarow_platform::{Limits, Settings, Stop};
use serde::{Deserialize, Serialize};

use super::messages::{Colour, PlayedMove};
use super::narration::{self, landing_cell};
use super::players::Players;
use super::saved::SavedGame;
use super::sharing;
use super::view::BoardView;
use super::words::Words;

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
    /// The ids of the games that need no second look.
    pub searched: Vec<String>,
    pub is_own: bool,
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
    let answer =
        serde_json::from_str::<PracticeRequest>(request).map_err(|error| error.to_string()).and_then(|request| {
            let mut practice = Practice {
                words: Words::new(request.language),
                row_one_at_bottom: request.row_one_at_bottom,
                analyzer: Analyzer::new(&Settings::default().threads(1).hash_mib(HASH_MIB).book(false)),
                limits: Limits::default().time(LONGEST_SEARCH).stop(stop),
            };
            practice.answer(&request.task).map_err(|error| narration::sentence(&practice.words, &error))
        });
    let answer = answer.unwrap_or_else(|note| PracticeAnswer { note, ..PracticeAnswer::default() });
    serde_json::to_string(&PracticeAnswer { top_level: TOP_LEVEL, ..answer }).expect("an answer is plain data")
}

struct Practice {
    words: Words,
    row_one_at_bottom: bool,
    analyzer: Analyzer,
    limits: Limits,
}

impl Practice {
    fn answer(&mut self, task: &PracticeTask) -> Result<PracticeAnswer> {
        match task {
            PracticeTask::Next { game, level, seed, games } => {
                let mut searched = Vec::new();
                for saved in games.iter().take(MOST_GAMES) {
                    searched.push(saved.id.clone());
                    // A game that cannot be read has no puzzle, which is no reason to have none at all.
                    if let Ok(Some((puzzle, key))) = self.own_puzzle(saved) {
                        return Ok(PracticeAnswer { searched, is_own: true, ..self.pose(Some(puzzle), key) });
                    }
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

    /// A puzzle from a saved game, with the key of the note that says whose win it was.
    fn own_puzzle(&mut self, saved: &SavedGame) -> Result<Option<(Puzzle, &'static str)>> {
        let (tree, seated) = (saved.tree()?, saved.result.as_ref().and_then(|result| result.players.as_ref()));
        let players = Players::new(seated.unwrap_or(&saved.players))?;
        let people: Vec<Side> = Side::BOTH.into_iter().filter(|&side| players.is_person(side)).collect();
        let found = self.analyzer.puzzle_from_game(&tree.record(tree.find(&saved.played)), &people, &self.limits)?;
        let key = |puzzle: &Puzzle| {
            if people.contains(&puzzle.position.side_to_move()) { "puzzle.missed" } else { "puzzle.suffered" }
        };
        Ok(found.map(|puzzle| (puzzle, key(&puzzle))))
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
            query: sharing::query(&Record::new(*position)),
            plies: puzzle.plies,
            side: position.side_to_move().into(),
            task: self.counted("puzzle.task", position, puzzle.plies),
            answer: landing_cell(position, puzzle.answer),
        }
    }

    /// A phrase about a win of the side to move, counted as elsewhere: in its own moves, or in plies where turns vary.
    fn counted(&self, key: &str, position: &Position, plies: u32) -> String {
        let (unit, n) =
            if position.game().has_double_turns() { ("puzzle.plies", plies) } else { ("moves", plies.div_ceil(2)) };
        let length = self.words.fill(unit, &[("n", &n)]);
        let [side, other] = [position.side_to_move(), !position.side_to_move()].map(|side| self.words.side(side));
        self.words.fill(key, &[("side", &side), ("other", &other), ("length", &length)])
    }

    fn try_cell(&mut self, start: &Record, plies: u32, cell: usize) -> Result<PracticeAnswer> {
        let (position, game) = (start.position(), start.game());
        self.words.set_game(game);
        let chosen = game.move_at_place(cell.min(game.cells() - 1) / game.columns(), cell % game.columns());
        let attempt = self.analyzer.attempt(position, plies.min(longest_puzzle(game)), chosen, &self.limits)?;
        let attempt = attempt.ok_or_else(|| Error::new(self.words.get("puzzle.unjudged")))?;
        let is_right = Some(matches!(attempt, Attempt::Right { .. }));
        let (line, rest, key) = match attempt {
            Attempt::Right { line, rest: None } => (line, None, "puzzle.solved"),
            Attempt::Right { line, rest } => (line, rest, "puzzle.right"),
            Attempt::Wrong { line, winner: None } => (line, None, "puzzle.wrong"),
            Attempt::Wrong { line, winner } if winner == Some(position.side_to_move()) => (line, None, "puzzle.slower"),
            Attempt::Wrong { line, .. } => (line, None, "puzzle.loses"),
        };
        let (mut record, mut frames) = (Record::new(*position), Vec::new());
        for played in line {
            let before = *record.position();
            record.play(played)?;
            let played = narration::played_move(&self.words, &before, played, record.position());
            frames.push(Frame { board: BoardView::new(&record, self.row_one_at_bottom), played });
        }
        Ok(PracticeAnswer {
            frames,
            puzzle: rest.as_ref().map(|rest| self.view(&record, rest)),
            is_right,
            note: self.counted(key, position, plies),
            ..PracticeAnswer::default()
        })
    }
}
