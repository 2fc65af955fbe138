//! A position as it is drawn.

use inarow_core::rules::{Game, Move, Position, Record, Side};
use inarow_engine::coach::Idea;

use super::messages::Colour;
use super::narration::{self, landing_cell};
use super::view::{BoardView, CellView, Sketch};

/// More numbered stones than this are no longer one picture.
const MOST_GHOSTS: usize = 9;

impl BoardView {
    /// The end of a record, with no hint and no sketch.
    pub(super) fn new(shown: &Record, row_one_at_bottom: bool) -> Self {
        let (position, game, in_play) = (shown.position(), shown.game(), shown.outcome().is_none());
        let landing = |chosen: Move| {
            if game.has_gravity() { position.landing(chosen) } else { chosen.row().zip(chosen.column()) }
        };
        let legal: Vec<_> = position.legal_moves().into_iter().filter_map(landing).collect();
        let (forbidden, phase) = (position.forbidden_points(), position.phase().filter(|_| in_play));
        let cells = game.places().map(|(row, column)| CellView {
            name: game.move_at_place(row, column).to_string(),
            stone: position.stone(row, column).map(Into::into),
            number: None,
            power: narration::power(position, row, column),
            legal: in_play && legal.contains(&(row, column)),
            forbidden: in_play && forbidden.contains(&(row, column)),
            in_phase: phase.is_some() && phase == game.phase_of(row, column),
        });
        let mut cells: Vec<_> = cells.collect();
        for (&played, number) in shown.moves().iter().zip(1..).filter(|_| game.is_five_in_a_row()) {
            cells[game.action_of(played)].number = Some(number);
        }
        let cell_of = |&index: &usize| landing_cell(&shown.positions()[index], shown.moves()[index]);
        // A turn that was only a pass leaves the rings on the one before it.
        let turn = |turns| Some(narration::last_turns(shown, turns).iter().filter_map(cell_of).collect::<Vec<_>>());
        let mut last = turn(1).filter(|cells| !cells.is_empty()).or_else(|| turn(2)).unwrap_or_default();
        last.retain(|&cell| cells[cell].stone.is_some());
        let winning = if in_play { Vec::new() } else { position.winning_cells() };
        Self {
            game: game.to_string(),
            drops: game.has_gravity(),
            stones: game.is_five_in_a_row(),
            stars: stars(game),
            phased: position.phase().is_some(),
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
}

/// The centre, and the fourth point in from each corner of a board that has room for them.
fn stars(game: Game) -> Vec<usize> {
    let (rows, columns) = (game.rows(), game.columns());
    let is_star = |&(row, column): &(usize, usize)| {
        let in_from_edge = [row.min(rows - 1 - row), column.min(columns - 1 - column)];
        (2 * row + 1, 2 * column + 1) == (rows, columns) || (rows.min(columns) > 10 && in_from_edge == [3, 3])
    };
    game.places().filter(|place| game.is_five_in_a_row() && is_star(place)).map(|place| game.index_of(place)).collect()
}

impl Sketch {
    /// A win for `side` from `start`. A long line is left out, since only its end matters.
    pub(super) fn new(start: &Position, idea: &Idea, side: Side) -> Self {
        let ghosts = if idea.line.len() > MOST_GHOSTS { Vec::new() } else { ghosts(start, &idea.line) };
        Self { side: side.into(), ghosts, targets: idea.targets.clone(), marked: idea.marked.clone() }
    }
}

/// Where a line's stones land, up to the first that meets another stone.
fn ghosts(start: &Position, line: &[String]) -> Vec<(usize, Colour)> {
    let (mut position, mut ghosts) = (*start, Vec::new());
    for name in line {
        let Ok(chosen) = position.parse_move(name) else { break };
        let (Some((row, column)), Ok(next)) = (position.landing(chosen), position.after(chosen)) else { break };
        let cell = start.game().index_of((row, column));
        if start.stone(row, column).is_some() || ghosts.iter().any(|&(taken, _)| taken == cell) {
            break;
        }
        ghosts.extend(next.stone(row, column).map(|side| (cell, side.into())));
        position = next;
    }
    ghosts
}
