//! A description of the screen, complete enough that whoever draws it needs no rules.

use serde::Serialize;

use super::messages::{Colour, Power, Score};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct View {
    pub board: BoardView,
    pub status: String,
    pub goal: String,
    pub stage: Stage,
    /// The side to move, or the winner. A draw has none.
    pub side: Option<Colour>,
    pub trinity: Option<TrinityView>,
    pub players: [String; 2],
    /// What to call the players.
    pub names: [String; 2],
    pub score: Score,
    /// Every move, those that can be redone included.
    pub moves: Vec<PlayedMove>,
    /// How many of the moves are on the board.
    pub ply: usize,
    pub can_undo: bool,
    pub can_hint: bool,
    /// Whether a move is being tried again, so that there is a review to go back to.
    pub retrying: bool,
    /// Whether a hint or a solution is being searched for.
    pub seeking: bool,
    /// The hint or the solution.
    pub advice: Option<String>,
    /// The search behind the computer's last move.
    pub engine: Option<SearchView>,
    pub analysis: Option<AnalysisView>,
    pub review: Option<ReviewView>,
    pub texts: Texts,
}

/// What the game is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    Person,
    Thinking,
    Paused,
    Over,
    Editing,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct BoardView {
    pub game: String,
    pub drops: bool,
    pub columns: usize,
    pub rows: usize,
    pub line_length: usize,
    /// In reading order.
    pub cells: Vec<CellView>,
    pub last: Option<usize>,
    pub hint: Option<usize>,
    pub winning: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct CellView {
    /// The move that plays here.
    pub name: String,
    pub stone: Option<Colour>,
    pub power: Option<Power>,
    /// Whether the next stone may land here.
    pub legal: bool,
    /// Whether the cell belongs to Trinity's present phase.
    pub in_phase: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct TrinityView {
    pub phase: usize,
    pub next_phase: usize,
    pub left: usize,
    pub runs_of_four: [u32; 2],
    pub level_start: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PlayedMove {
    pub name: String,
    pub side: Colour,
}

/// The game in the forms that can be saved or shared.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Texts {
    /// The query of a link to the position shown, with its `?`. It is empty at the start of Connect Four.
    pub query: String,
    /// The whole game.
    pub record: String,
    pub position: String,
    /// A board file if the game has them, and otherwise a link's query. `Request::OpenFile` reads both.
    pub file: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SearchView {
    /// The value of the position, worded as proven or as an estimate.
    pub verdict: String,
    pub line: String,
    /// Depth, nodes and speed.
    pub effort: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AnalysisView {
    pub running: bool,
    pub search: Option<SearchView>,
    /// Best first.
    pub moves: Vec<MoveValue>,
}

/// What a move is worth to the side that would make it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MoveValue {
    pub name: String,
    pub cell: Option<usize>,
    pub kind: ValueKind,
    pub best: bool,
    /// The words before the figure, such as "wins in".
    pub label: String,
    pub figure: String,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum ValueKind {
    Win,
    Draw,
    Loss,
    Estimate,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ReviewView {
    pub running: bool,
    pub summary: String,
    /// One for each position, once it has been searched.
    pub chart: Vec<Option<ChartPoint>>,
    pub turning_points: Vec<TurningPointView>,
    /// The refutation of the move just played, if that was a turning point.
    pub ghosts: Vec<(usize, Colour)>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ChartPoint {
    /// From 1, a win for `x`, to −1, a win for `o`. Estimates stay within a half.
    pub height: f32,
    pub proven: bool,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TurningPointView {
    /// How many moves came before it.
    pub ply: usize,
    pub side: Colour,
    pub text: String,
    pub refutation: Option<String>,
}
