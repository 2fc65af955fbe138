//! A description of the screen, complete enough that whoever draws it needs no rules.

use serde::Serialize;

use super::{Colour, Focus, NotesView, PositionId, Power};
use crate::game::{NodeId, Way};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct View {
    pub board: BoardView,
    /// What a move, or a change to a variation, must name.
    pub at: PositionId,
    pub status: String,
    pub note: Option<Note>,
    /// Why a hint is good, or what was wrong with the move shown. The board's sketch goes with it.
    pub reason: Option<String>,
    /// What the marks of that sketch mean.
    pub legend: Option<String>,
    /// A line from the game's position that can be stepped through.
    pub line: Option<LineView>,
    pub goal: String,
    pub clocks: Option<ClocksView>,
    pub table: Option<TableView>,
    /// The opening rule of a game on this screen, and its steps while some are left.
    pub rule: Option<&'static str>,
    pub steps: Option<StepsView>,
    /// Such as `D4 Kagetsu`.
    pub opening_name: Option<String>,
    /// The position shown, as the start of another game, unless it is the usual one or is over.
    pub start: Option<String>,
    /// That no game leads to the position shown.
    pub warning: Option<String>,
    pub stage: Stage,
    /// The side to move, or the winner. A draw has none.
    pub side: Option<Colour>,
    pub trinity: Option<TrinityView>,
    /// Whether new games begin from a level opening, in a game that has such.
    pub level_start: Option<bool>,
    /// Who moves on this board: the game's own players, or those who stand in for them.
    pub players: [String; 2],
    /// Who will play a new game.
    pub chosen_players: [String; 2],
    pub move_list: Vec<MoveRow>,
    /// The move of the list that was played last on the board.
    pub node: NodeId,
    /// How many moves are on the board, and how many the line has.
    pub ply: usize,
    pub plies: usize,
    /// What is written about this position.
    pub comment: String,
    pub notes: NotesView,
    /// Whether later moves are waiting, and the computer with them.
    pub looking_back: bool,
    pub in_variation: bool,
    pub can_restore_variation: bool,
    pub can_undo: bool,
    pub can_hint: bool,
    pub can_step: bool,
    /// Whether there is a review to go back to.
    pub retrying: bool,
    /// Whether a hint or a solution is being searched for.
    pub seeking: bool,
    /// The search behind the computer's last move.
    pub engine: Option<SearchView>,
    pub analysis: Option<AnalysisView>,
    pub review: Option<ReviewView>,
    /// The query of a link to the position shown, with its `?`. It is empty at the start of Connect Four.
    pub query: String,
    /// The same, even where `query` is a shared game's link.
    pub position_query: String,
    /// With the saved game, this lets a new controller carry on from here.
    pub bookmark: String,
}

/// The clocks of a game on this screen, as they stood when the view was made.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ClocksView {
    /// For `x`, then for `o`.
    pub left_ms: [u32; 2],
    pub running: Option<Colour>,
}

/// A game between people at different screens.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct TableView {
    pub way: Way,
    pub id: String,
    /// The colour that this browser's player holds now. A spectator has none.
    pub side: Option<Colour>,
    /// What a choice must name.
    pub ply: usize,
    pub is_live: bool,
    pub is_own_turn: bool,
    /// What the player may do, where that is not to pick a point.
    pub choices: Vec<ActionChoice>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StepsView {
    /// What a choice must name.
    pub taken: usize,
    /// What the person may do, where that is not to pick a point.
    pub choices: Vec<ActionChoice>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ActionChoice {
    pub action: String,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct LineView {
    pub moves: Vec<LineMove>,
    /// How many of them are on the board.
    pub shown: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct LineMove {
    pub name: String,
    pub side: Colour,
}

/// A line under the status. It stands for as long as it is true.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Note {
    pub text: String,
    /// Whether it should catch the eye.
    pub is_news: bool,
}

/// What the game is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    Person,
    Thinking,
    Paused,
    /// Somebody at another screen is to act.
    Waiting,
    Over,
    Editing,
}

impl Stage {
    /// Whether a move is due, and none will come until the person acts.
    pub(crate) fn is_at_rest(self) -> bool {
        matches!(self, Self::Person | Self::Paused)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct BoardView {
    pub game: String,
    pub drops: bool,
    /// Whether black and white stones stand where lines cross.
    pub stones: bool,
    /// The crossings that bear a dot.
    pub stars: Vec<usize>,
    /// Whether only the cells of a phase can be played, so that those are marked.
    pub phased: bool,
    /// Whether an opening rule allows only a few points, so that those are marked.
    pub is_restricted: bool,
    /// None if the board is only drawn one way.
    pub row_one_at_bottom: Option<bool>,
    pub columns: usize,
    pub rows: usize,
    pub line_length: usize,
    /// In reading order.
    pub cells: Vec<CellView>,
    /// The cells filled in the last turn, the latest first.
    pub last: Vec<usize>,
    pub hint: Option<usize>,
    pub sketch: Option<Sketch>,
    pub winning: Vec<usize>,
}

/// How a side would win, drawn over the position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Sketch {
    pub side: Colour,
    /// The moves that lead up to it.
    pub ghosts: Vec<(usize, Colour)>,
    /// The cells on which it then threatens to win, and all the cells of those lines.
    pub targets: Vec<usize>,
    pub marked: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct CellView {
    /// The move that plays here.
    pub name: String,
    pub stone: Option<Colour>,
    /// The move that placed it, from 1, where stones can be numbered.
    pub number: Option<usize>,
    pub power: Option<Power>,
    /// Whether the next stone may land here.
    pub legal: bool,
    /// Whether renju forbids it to the side to move.
    pub forbidden: bool,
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
}

/// Moves that follow one another in the move list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct MoveRow {
    /// 0 for the main line, 1 for its variations, and so on.
    pub depth: usize,
    pub moves: Vec<ListedMove>,
    /// Whether picking one of them would list more.
    pub has_more: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ListedMove {
    pub node: NodeId,
    pub name: String,
    pub side: Colour,
    /// Its number, from 1.
    pub ply: usize,
    /// Whether it is on the board.
    pub is_shown: bool,
    /// Such as `!` or `?`, if the record judges it.
    pub judgement: &'static str,
    pub has_comment: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SearchView {
    /// The value of the position, worded as proven or as an estimate.
    pub verdict: String,
    pub line: Vec<LineMove>,
    /// Depth, nodes and speed.
    pub effort: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AnalysisView {
    pub running: bool,
    /// Only five in a row has one.
    pub focus: Option<Focus>,
    /// What is wrong with its chosen moves, which are then ignored.
    pub objection: Option<String>,
    pub search: Option<SearchView>,
    /// Best first. Five in a row has only the best few.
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
    /// The play after it, where only the best few moves are shown.
    pub line: Option<String>,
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
    /// In the order of the game.
    pub mistakes: Vec<MistakeView>,
    /// Which of them to tell first.
    pub leading: Vec<usize>,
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
#[serde(rename_all = "camelCase")]
pub struct MistakeView {
    /// How many moves came before it, and how many are on the board when its reason is drawn.
    pub ply: usize,
    pub shown_ply: usize,
    pub side: Colour,
    pub text: String,
}
