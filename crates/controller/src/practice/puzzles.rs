//! Setting puzzles, and judging the moves in them.

use inarow_core::error::{Error, Result};
use inarow_core::rules::{Game, Position, Record, Side};
use inarow_engine::coach::{Attempt, Puzzle, longest_puzzle};
use serde::Serialize;

use super::{Practice, PracticeAnswer};
use crate::exchange;
use crate::game::{LiveGame, SavedGame};
use crate::messages::{BoardView, Colour, TrinityView};
use crate::present::narration::landing_cell;

/// Further games wait for a later request, so that each is quick.
const MOST_GAMES: usize = 3;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PuzzleView {
    pub board: BoardView,
    pub query: String,
    pub plies: u32,
    pub side: Colour,
    pub task: String,
    pub answer: Option<usize>,
    pub trinity: Option<TrinityView>,
}

/// A puzzle from a person's own game.
struct OwnPuzzle {
    puzzle: Puzzle,
    /// Whether the win was theirs to find.
    was_missed: bool,
}

impl Practice {
    pub(super) fn next_puzzle(
        &mut self,
        game: Game,
        level: u32,
        seed: u32,
        games: &[SavedGame],
    ) -> Result<PracticeAnswer> {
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
        let puzzle = self.analyzer.make_puzzle(game, level, seed.into(), &self.limits)?;
        Ok(PracticeAnswer { searched, ..self.pose(puzzle, "puzzle.new") })
    }

    pub(super) fn open_puzzle(&mut self, position: &Position) -> Result<PracticeAnswer> {
        let puzzle = self.analyzer.puzzle(position, longest_puzzle(position.game()), &self.limits)?;
        Ok(self.pose(puzzle, "puzzle.new"))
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
            trinity: TrinityView::of(position),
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

    pub(super) fn try_cell(&mut self, start: &Record, plies: u32, cell: usize) -> Result<PracticeAnswer> {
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
        let frames = line.iter().map(|&played| self.frame(&mut record, played)).collect::<Result<_>>()?;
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
