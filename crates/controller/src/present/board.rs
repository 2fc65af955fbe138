//! A position as it is drawn.

use inarow_core::rules::{Move, Position, Record, Side};
use inarow_engine::coach::Idea;
use inarow_study::diagram::stars;

use super::narration::{self, landing_cell};
use crate::messages::{BoardView, CellView, Colour, Sketch, TrinityView};

/// More numbered stones than this are no longer one picture.
const MOST_GHOSTS: usize = 9;

impl BoardView {
    /// The end of a record, with no hint and no sketch.
    pub(crate) fn new(shown: &Record, row_one_at_bottom: bool) -> Self {
        let game = shown.game();
        let position = shown.position();
        let cells = cells(shown);
        let mut last = last_turn(shown);
        // A bomb may have taken one.
        last.retain(|&cell| cells[cell].stone.is_some());
        let winning = if shown.outcome().is_some() { position.winning_cells() } else { Vec::new() };
        Self {
            game: game.to_string(),
            drops: game.has_gravity(),
            stones: game.is_five_in_a_row(),
            stars: stars(game).map(|place| game.index_of(place)).collect(),
            phased: position.phase().is_some(),
            is_restricted: false,
            row_one_at_bottom: game.places_anywhere().then_some(row_one_at_bottom),
            columns: game.columns(),
            rows: game.rows(),
            line_length: game.line_length(),
            cells,
            last,
            hint: None,
            sketch: None,
            winning: winning.into_iter().map(|place| game.index_of(place)).collect(),
        }
    }

    /// Invites no move.
    pub(crate) fn close(&mut self) {
        for cell in &mut self.cells {
            cell.legal = false;
        }
    }
}

impl TrinityView {
    /// None in any other game.
    pub(crate) fn of(position: &Position) -> Option<Self> {
        let runs_of_four = Side::BOTH.map(|side| position.runs_of_four(side).unwrap_or(0));
        Some(Self::new(position.phase()?, position.placements_left(), runs_of_four))
    }

    pub(crate) fn new(phase: usize, left: usize, runs_of_four: [u32; 2]) -> Self {
        Self { phase, next_phase: (phase + 1) % 3, left, runs_of_four }
    }
}

fn cells(shown: &Record) -> Vec<CellView> {
    let game = shown.game();
    let position = shown.position();
    let in_play = shown.outcome().is_none();
    // A move on a free board names its cell, which is quicker than asking the rules.
    let landing = |chosen: Move| {
        if game.has_gravity() { position.landing(chosen) } else { chosen.row().zip(chosen.column()) }
    };
    let legal: Vec<_> = position.legal_moves().into_iter().filter_map(landing).collect();
    let forbidden = position.forbidden_points();
    let cell = |(row, column)| CellView {
        name: game.move_at_place(row, column).to_string(),
        stone: position.stone(row, column).map(Into::into),
        number: None,
        power: narration::power(position, row, column),
        legal: in_play && legal.contains(&(row, column)),
        forbidden: in_play && forbidden.contains(&(row, column)),
        in_phase: in_play && position.phase().is_some() && position.phase() == game.phase_of(row, column),
    };
    let mut cells: Vec<_> = game.places().map(cell).collect();
    if game.is_five_in_a_row() {
        for (&played, number) in shown.moves().iter().zip(1..).filter(|&(&played, _)| played != Move::PASS) {
            cells[game.action_of(played)].number = Some(number);
        }
    }
    cells
}

/// The cells filled in the last turn, or in the one before it if that was only a pass.
fn last_turn(shown: &Record) -> Vec<usize> {
    let cell_of = |index: usize| landing_cell(&shown.positions()[index], shown.moves()[index]);
    let filled = |turns| narration::last_turns(shown, turns).into_iter().filter_map(cell_of).collect::<Vec<_>>();
    let last = filled(1);
    if last.is_empty() { filled(2) } else { last }
}

impl Sketch {
    /// A win for `side`, of whose line `played` moves lead to `shown`. None while too many are left to draw, since its
    /// marks would hang in the air.
    pub(crate) fn new(shown: &Position, idea: &Idea, played: usize, side: Side) -> Option<Self> {
        let left = idea.line.get(played..).filter(|left| left.len() <= MOST_GHOSTS)?;
        let ghosts = ghosts(shown, left);
        Some(Self { side: side.into(), ghosts, targets: idea.targets.clone(), marked: idea.marked.clone() })
    }
}

/// Where a line's stones land, up to the first that meets another stone.
fn ghosts(start: &Position, line: &[String]) -> Vec<(usize, Colour)> {
    let mut position = *start;
    let mut ghosts = Vec::new();
    for name in line {
        let Ok(chosen) = position.parse_move(name) else { break };
        let Some((row, column)) = position.landing(chosen) else { break };
        let Ok(next) = position.after(chosen) else { break };
        let cell = start.game().index_of((row, column));
        if start.stone(row, column).is_some() || ghosts.iter().any(|&(taken, _)| taken == cell) {
            break;
        }
        ghosts.extend(next.stone(row, column).map(|side| (cell, side.into())));
        position = next;
    }
    ghosts
}
