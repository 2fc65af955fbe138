//! Moves to remember, each line of which ends in a diagram.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use inarow_core::error::{Error, Result, quoted};
use inarow_core::rules::{Bits, Board};
use serde::{Deserialize, Serialize};

use crate::diagram::Diagram;
use crate::tactics::{self, Advice, Connect4, Reason, mirrored, mirrored_cells, quick_wins, safe_moves};

const VERSION: u32 = 1;

/// A repertoire as it is stored. Moves are columns from 1, and each entry also stands for its mirror image.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RepertoireFile {
    pub version: u32,
    /// Each is the moves to a position, and then the one that Red plays there.
    pub moves: Vec<String>,
    /// By the moves to the position from which each holds, with Red to move.
    pub diagrams: BTreeMap<String, String>,
}

impl RepertoireFile {
    /// The one that the drill teaches.
    pub fn standard() -> Self {
        serde_json::from_str(include_str!("../data/win-as-red.json")).expect("the repertoire is tested")
    }
}

impl Default for RepertoireFile {
    fn default() -> Self {
        Self { version: VERSION, moves: Vec::new(), diagrams: BTreeMap::new() }
    }
}

/// What Red plays, from the empty board to its win.
#[derive(Clone, Debug)]
pub struct Repertoire {
    moves: Vec<Remembered>,
    lines: Vec<Line>,
}

/// The way to a diagram.
#[derive(Clone, Debug)]
struct Line {
    moves: String,
    board: Connect4,
    diagram: Diagram,
}

#[derive(Clone, Debug)]
pub(crate) struct Remembered {
    /// As the file has it.
    pub name: String,
    board: Connect4,
    cell: u64,
}

impl Repertoire {
    /// The one that the drill teaches.
    pub fn standard() -> &'static Self {
        static STANDARD: LazyLock<Repertoire> =
            LazyLock::new(|| Repertoire::new(&RepertoireFile::standard()).expect("the repertoire is tested"));
        &STANDARD
    }

    pub fn new(file: &RepertoireFile) -> Result<Self> {
        if file.version != VERSION {
            return Err(Error::new(format!("this repertoire has version {}, not {VERSION}", file.version)));
        }
        let remembered = |name: &String| -> Result<_> {
            let mut moves = name.chars();
            let last = moves.next_back().ok_or("there is no move")?;
            let board = red_to_move(moves.as_str())?;
            Ok(Remembered { name: name.clone(), board, cell: u64::bit(tactics::landing(&board, last)?) })
        };
        let mut repertoire = Self { moves: Vec::new(), lines: Vec::new() };
        for name in &file.moves {
            repertoire.moves.push(remembered(name).map_err(|error| error.at(quoted(name)))?);
        }
        for (moves, diagram) in &file.diagrams {
            let read = red_to_move(moves)
                .and_then(|board| Ok(Line { moves: moves.clone(), board, diagram: diagram.parse()? }));
            repertoire.lines.push(read.map_err(|error| error.at(quoted(moves)))?);
        }
        Ok(repertoire)
    }

    /// The moves to each diagram, with first those that have few moves and few numbers.
    pub fn lines(&self) -> Vec<&str> {
        let mut lines: Vec<&Line> = self.lines.iter().collect();
        lines.sort_by_key(|line| 2 * line.moves.len() + line.diagram.numbers());
        lines.into_iter().map(|line| line.moves.as_str()).collect()
    }

    /// The diagram that takes over on a board.
    pub(crate) fn diagram(&self, board: &Connect4) -> Option<Diagram> {
        let find = |wanted: Connect4| self.lines.iter().find(|line| line.board == wanted).map(|line| &line.diagram);
        find(*board).cloned().or_else(|| find(mirrored(board)).map(Diagram::mirrored))
    }

    pub(crate) fn remembered(&self, board: &Connect4) -> Option<&Remembered> {
        let images = [*board, mirrored(board)];
        self.moves.iter().find(|entry| images.contains(&entry.board))
    }

    /// What Red plays on an unfinished board, with the diagram that has taken over, if one has.
    pub(crate) fn advice(&self, board: &Connect4, diagram: Option<&Diagram>) -> Option<Advice> {
        if let wins @ Some(_) = quick_wins(board) {
            return wins;
        }
        let safe = safe_moves(board);
        if !safe.several() {
            return safe.any().then_some(Advice { reason: Reason::OnlyMove, cells: safe });
        }
        if let Some(diagram) = diagram {
            let numbered = diagram.lowest(safe).map(|cells| Advice { reason: Reason::Diagram, cells });
            return numbered.or(Some(Advice { reason: Reason::AnySafeMove, cells: safe }));
        }
        // A board that is its own mirror image has the move on both sides.
        let entry = self.remembered(board)?;
        let direct = if entry.board == *board { entry.cell } else { 0 };
        let image = if entry.board == mirrored(board) { mirrored_cells(entry.cell) } else { 0 };
        Some(Advice { reason: Reason::Remembered, cells: direct | image })
    }
}

fn red_to_move(moves: &str) -> Result<Connect4> {
    let board = tactics::play(moves)?;
    if board.outcome().is_some() || !moves.len().is_multiple_of(2) {
        return Err(Error::new("Red is not to move here"));
    }
    Ok(board)
}
