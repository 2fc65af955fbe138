//! A game so far, as Python sees it.

use std::path::PathBuf;

use inarow::{Game, Move, Position, Record, Side};
use inarow_core::error::quoted;
use inarow_core::formats::{Salvaged, Wanted, salvage};
use inarow_engine::eval::Evaluation;
use inarow_engine::learning::{draw_planes, plane_count};
use inarow_platform::files::{read_argument, read_game};
use pyo3::exceptions::{PyIndexError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyTuple};

use crate::OrRaise;
use crate::limits::within;
use crate::notation::Notation;

const PICKLE_FORMAT: u32 = 1;

/// A game so far: where it began, and every move since.
///
/// `position` is a move list such as "4453" or "f1 g1", a position string, a link, a picture of the board, or the
/// text or the path of a game's file. `number` picks one game of several, from 1. `columns_from=0` reads a move list
/// whose columns count from 0.
/// Moves are strings that count from 1. Actions, rows and columns are integers that count from 0.
#[pyclass(module = "inarow", eq)]
#[derive(Clone, PartialEq)]
pub struct Board(pub Record);

#[derive(FromPyObject)]
enum Source {
    #[pyo3(annotation = "str")]
    Text(String),
    #[pyo3(annotation = "os.PathLike")]
    File(PathBuf),
}

pub fn parse_side(text: &str) -> PyResult<Side> {
    match text {
        "x" | "X" => Ok(Side::X),
        "o" | "O" => Ok(Side::O),
        _ => Err(PyValueError::new_err(format!("a side is 'x' or 'o', not {}", quoted(text)))),
    }
}

/// A legal move. A number is refused, since nothing says whether it counts from 0 or from 1.
pub fn parse_move(position: &Position, text: &Bound<'_, PyAny>) -> PyResult<Move> {
    let text: String = text.extract().map_err(|_| {
        PyTypeError::new_err(format!(
            "a move is a string that counts from 1, such as '4' or 'f1', not {text:?}; \
             board.move_of(action) converts an index that counts from 0"
        ))
    })?;
    position.parse_move(&text).or_raise()
}

/// Each cell in reading order, as an int8: 1 for `side`, -1 for the other, 0 if empty.
pub fn stone_bytes(position: &Position, side: Side) -> Vec<u8> {
    let stones = position.game().places().map(|(row, column)| position.stone(row, column));
    stones.map(|stone| stone.map_or(0, |owner| if owner == side { 1 } else { -1 })).map(i8::cast_unsigned).collect()
}

pub fn names(moves: &[Move]) -> Vec<String> {
    moves.iter().map(Move::to_string).collect()
}

#[pymethods]
impl Board {
    #[new]
    #[pyo3(signature = (position = Source::Text("startpos".into()), game = None, *, number = None, columns_from = None))]
    #[pyo3(text_signature = "(position='startpos', game=None, *, number=None, columns_from=None)")]
    fn new(
        py: Python<'_>,
        position: Source,
        game: Option<&str>,
        number: Option<i64>,
        columns_from: Option<u8>,
    ) -> PyResult<Self> {
        let number = number.map(|number| within("number", number, u32::MAX.into())).transpose()?;
        let wanted = Wanted { number: number.map(|number| number as usize), ..Notation::new(game, columns_from)?.0 };
        let read = match position {
            Source::Text(text) => read_argument(&text, wanted),
            Source::File(path) => py.detach(|| read_game(&path, wanted)),
        };
        let Salvaged { transcript, damage } = salvage(read).or_raise()?;
        for note in damage.iter().map(ToString::to_string).chain(transcript.remarks.iter().map(ToString::to_string)) {
            py.import("warnings")?.call_method1("warn", (note,))?;
        }
        Ok(Self(transcript.main_line()))
    }

    /// The name of the game, such as "connect4".
    #[getter]
    fn game(&self) -> String {
        self.0.game().to_string()
    }

    /// "drop", "trinity" or "free".
    #[getter]
    fn family(&self) -> String {
        self.0.game().family_name().into()
    }

    #[getter]
    fn rows(&self) -> usize {
        self.0.game().rows()
    }

    #[getter]
    fn columns(&self) -> usize {
        self.0.game().columns()
    }

    /// How many in a row win.
    #[getter]
    fn line_length(&self) -> usize {
        self.0.game().line_length()
    }

    /// The side to move, "x" or "o". In Trinity a side often moves twice running.
    #[getter]
    fn turn(&self) -> String {
        self.0.position().side_to_move().to_string()
    }

    /// "x", "o" or "draw", or None while the game goes on.
    #[getter]
    fn winner(&self) -> Option<String> {
        self.0.outcome().map(|outcome| outcome.to_string())
    }

    /// Trinity's phase: a stone may go where (row + column) % 3 equals it.
    #[getter]
    fn phase(&self) -> Option<usize> {
        self.0.position().phase()
    }

    /// The placements left in this turn: 1 or 2 in Trinity, and 1 elsewhere.
    #[getter]
    fn placements_left(&self) -> usize {
        self.0.position().placements_left()
    }

    /// Every move since the start.
    #[getter]
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, names(self.0.moves()))
    }

    /// The position string, which has no history and makes a good dictionary key.
    #[getter]
    fn position(&self) -> String {
        self.0.position().to_string()
    }

    /// The whole game as text that Board() and the command line read back.
    #[getter]
    fn notation(&self) -> String {
        self.0.to_string()
    }

    /// A string of "x", "o" and "." for each row, top row first: cells[row][column].
    #[getter]
    fn cells<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let symbol = |row, column| match self.0.position().stone(row, column) {
            Some(Side::X) => 'x',
            Some(Side::O) => 'o',
            None => '.',
        };
        let row = |row| (0..self.columns()).map(|column| symbol(row, column)).collect::<String>();
        PyTuple::new(py, (0..self.rows()).map(row))
    }

    /// The row and column of each stone in a winning line.
    #[getter]
    fn winning_cells(&self) -> Vec<(usize, usize)> {
        self.0.position().winning_cells()
    }

    /// "mystic", "bomb" or "sabotage" for Trinity's special cells.
    fn special(&self, row: usize, column: usize) -> Option<String> {
        if row >= self.rows() || column >= self.columns() {
            return None;
        }
        self.0.position().special(row, column).map(|special| format!("{special:?}").to_lowercase())
    }

    /// The legal moves in reading order. A finished game has none.
    fn legal_moves(&self) -> Vec<String> {
        names(&self.legal())
    }

    /// Plays a move such as "4", "f1" or "pass".
    fn play(&mut self, r#move: &Bound<'_, PyAny>) -> PyResult<()> {
        self.0.play(parse_move(self.0.position(), r#move)?).or_raise()
    }

    /// Takes back the last move, and returns it.
    fn undo(&mut self) -> PyResult<String> {
        self.0.undo().map(|last| last.to_string()).ok_or_else(|| PyIndexError::new_err("there is no move to undo"))
    }

    /// A new board with one more move. This one stays as it is.
    fn after(&self, r#move: &Bound<'_, PyAny>) -> PyResult<Self> {
        let mut next = self.clone();
        next.play(r#move).map(|()| next)
    }

    /// An independent copy.
    fn copy(&self) -> Self {
        self.clone()
    }

    /// How many actions there are: one for each column or cell, and in Trinity a last one for the pass.
    #[getter]
    fn action_count(&self) -> usize {
        self.0.game().action_count()
    }

    /// The legal moves as actions from 0: the column, or row * columns + column.
    fn legal_actions(&self) -> Vec<usize> {
        self.legal().into_iter().map(|legal| self.0.game().action_of(legal)).collect()
    }

    /// The action, from 0, of a legal move.
    fn action_of(&self, r#move: &Bound<'_, PyAny>) -> PyResult<usize> {
        Ok(self.0.game().action_of(parse_move(self.0.position(), r#move)?))
    }

    /// The move that an action from 0 stands for, legal or not: in Connect Four, 0 is "1".
    fn move_of(&self, action: i64) -> PyResult<String> {
        let game = self.0.game();
        let last = self.action_count() - 1;
        let chosen = usize::try_from(action).ok().and_then(|action| game.move_of(action));
        let refusal = || PyValueError::new_err(format!("the actions of {game} are 0 to {last}, not {action}"));
        Ok(chosen.ok_or_else(refusal)?.to_string())
    }

    /// What the built-in evaluation "windows", "runs" or "centre" makes of the board for a side.
    fn evaluate(&self, name: &str, side: &str) -> PyResult<i32> {
        Ok(name.parse::<Evaluation>().or_raise()?.score(self.0.position(), parse_side(side)?))
    }

    /// An int8 array of rows by columns, top row first: 1 for `side`, -1 for the other, 0 if empty.
    #[pyo3(signature = (side = "x"))]
    fn to_numpy<'py>(&self, py: Python<'py>, side: &str) -> PyResult<Bound<'py, PyAny>> {
        let bytes = stone_bytes(self.0.position(), parse_side(side)?);
        let flat = py.import("numpy")?.call_method1("frombuffer", (PyByteArray::new(py, &bytes), "int8"))?;
        flat.call_method1("reshape", (self.rows(), self.columns()))
    }

    /// The int8 planes that the environments and a network get: rows by columns by planes, as `side` sees the board.
    ///
    /// That is the side to move unless given.
    #[pyo3(signature = (side = None))]
    fn observation<'py>(&self, py: Python<'py>, side: Option<&str>) -> PyResult<Bound<'py, PyAny>> {
        let position = self.0.position();
        let viewer = side.map_or(Ok(position.side_to_move()), parse_side)?;
        let planes = plane_count(self.0.game());
        let mut bytes = vec![0; self.0.game().cells() * planes];
        draw_planes(position, viewer, &mut bytes);
        let flat = py.import("numpy")?.call_method1("frombuffer", (PyByteArray::new(py, &bytes), "int8"))?;
        flat.call_method1("reshape", (self.rows(), self.columns(), planes))
    }

    /// The board in an array of rows by columns, top row first: 1 for x, -1 for o, 0 if empty.
    ///
    /// `turn` may be left out where the stone counts give it. Trinity needs all three keywords.
    #[staticmethod]
    #[pyo3(signature = (array, game = "connect4", *, turn = None, phase = None, placements_left = None))]
    fn from_numpy(
        array: &Bound<'_, PyAny>,
        game: &str,
        turn: Option<&str>,
        phase: Option<usize>,
        placements_left: Option<usize>,
    ) -> PyResult<Self> {
        let game: Game = game.parse().or_raise()?;
        let stones = read_stones(array, game)?;
        if !game.stones_show_turn() && (turn.is_none() || phase.is_none() || placements_left.is_none()) {
            return Err(PyValueError::new_err(
                "trinity needs turn, phase and placements_left: stones do not give them",
            ));
        }
        let count = |side| stones.iter().filter(|&&stone| stone == Some(side)).count();
        let side = match (turn, count(Side::X), count(Side::O)) {
            (Some(turn), ..) => parse_side(turn)?,
            (None, x, o) if x == o => Side::X,
            (None, x, o) if x == o + 1 => Side::O,
            (None, x, o) => return Err(PyValueError::new_err(format!("x has {x} stones and o has {o}, so give turn"))),
        };
        let position = Position::from_stones(game, &stones, side, phase.unwrap_or(0), placements_left.unwrap_or(1));
        Ok(Self(Record::new(position.or_raise()?)))
    }

    fn __repr__(&self) -> String {
        format!("Board('{}', game='{}')", self.0, self.0.game())
    }

    fn __str__(slf: &Bound<'_, Self>) -> PyResult<String> {
        slf.py().import("inarow._drawing")?.call_method1("as_text", (slf,))?.extract()
    }

    fn _repr_svg_(slf: &Bound<'_, Self>) -> PyResult<String> {
        slf.py().import("inarow._drawing")?.call_method1("as_svg", (slf,))?.extract()
    }

    fn __getstate__(&self) -> (u32, String, String) {
        (PICKLE_FORMAT, self.game(), self.notation())
    }

    fn __setstate__(&mut self, state: &Bound<'_, PyAny>) -> PyResult<()> {
        let format: u32 = state.get_item(0)?.extract()?;
        if format != PICKLE_FORMAT {
            let message = format!("this board was pickled in format {format}; this version reads {PICKLE_FORMAT}");
            return Err(PyValueError::new_err(message));
        }
        let (_, game, notation): (u32, String, String) = state.extract()?;
        *self = Self(Record::parse(game.parse().or_raise()?, &notation).or_raise()?);
        Ok(())
    }
}

impl Board {
    /// A game that the referee has drawn has no moves, though its position does.
    fn legal(&self) -> Vec<Move> {
        if self.0.outcome().is_some() { Vec::new() } else { self.0.position().legal_moves() }
    }
}

fn read_stones(array: &Bound<'_, PyAny>, game: Game) -> PyResult<Vec<Option<Side>>> {
    let array = array.py().import("numpy")?.call_method1("asarray", (array,))?;
    let shape = array.getattr("shape")?;
    let rows = game.rows();
    let columns = game.columns();
    if !shape.eq((rows, columns))? {
        return Err(PyValueError::new_err(format!("{game} has the shape ({rows}, {columns}), not {shape}")));
    }
    let values: Vec<f64> = array.call_method0("ravel")?.call_method0("tolist")?.extract()?;
    let stone = |(value, (row, column)): (f64, (usize, usize))| match value {
        1.0 => Ok(Some(Side::X)),
        -1.0 => Ok(Some(Side::O)),
        0.0 => Ok(None),
        _ => {
            Err(PyValueError::new_err(format!("array[{row}, {column}] is {value}: use 1 for x, -1 for o, 0 if empty")))
        }
    };
    values.into_iter().zip(game.places()).map(stone).collect()
}
