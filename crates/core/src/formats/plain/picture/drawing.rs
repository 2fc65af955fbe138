//! Finding a picture's rows among its borders, labels and notes.

use super::tokens::{is_header, mark_blank_cells, tokens, without_legend};
use crate::error::{Error, Place, Result, quoted};
use crate::formats::FormatError;
use crate::formats::five::Size;
use crate::formats::lines::Line;
use crate::formats::stones::{is_mark, is_surely_empty};

/// No board is wider, so a longer line of marks is something else.
const WIDEST: usize = 24;

/// Rows that stand together, with the lines of prose around them.
#[derive(Default)]
pub(super) struct Drawing {
    rows: Vec<Row>,
    pub notes: Vec<String>,
}

/// A drawing's marks, in rows of equal length.
pub(super) struct Grid {
    pub rows: Vec<Vec<char>>,
    /// Whether the rows' numbers fall from top to bottom, if they have numbers.
    pub counts_down: Option<bool>,
}

impl Grid {
    pub fn size(&self) -> Size {
        Size { columns: self.rows[0].len(), rows: self.rows.len() }
    }
}

struct Row {
    line: usize,
    tokens: Vec<String>,
}

/// An end of a row, where its number may stand.
#[derive(Clone, Copy)]
enum End {
    Left,
    Right,
}

pub(super) fn drawings(lines: &[Line]) -> Vec<Drawing> {
    let mut texts: Vec<String> = lines.iter().map(|line| without_legend(&line.text.to_ascii_lowercase())).collect();
    mark_blank_cells(&mut texts);
    let mut drawings = Vec::new();
    let mut current = Drawing::default();
    for (line, text) in lines.iter().zip(texts) {
        let row = Row { line: line.number, tokens: tokens(&text) };
        if row.is_of_marks() && !is_header(&row.tokens) {
            current.rows.push(row);
        } else if text.contains(char::is_alphanumeric) {
            drawings.extend(current.finish());
            drawings.last_mut().unwrap_or(&mut current).notes.push(text);
        }
    }
    drawings.extend(current.finish());
    drawings
}

impl Row {
    fn marks(&self) -> Vec<char> {
        self.tokens.concat().chars().collect()
    }

    /// A row may have a slip or two in it, which must be reported and not passed over as prose.
    fn is_of_marks(&self) -> bool {
        let tokens = self.without_labels();
        let strays_in = |token: &String| token.chars().filter(|&symbol| !is_mark(symbol)).count();
        let is_word = |token: &String| token.len() > 1 && strays_in(token) > 0 && token.contains(char::is_alphabetic);
        let has_word = tokens.len() > 1 && tokens.iter().any(is_word);
        let count = tokens.concat().chars().count();
        let strays: usize = tokens.iter().map(strays_in).sum();
        let has_only_slips = !has_word && strays <= 2 && 4 * strays < count;
        (2..=WIDEST).contains(&count) && (strays == 0 || has_only_slips)
    }

    /// The tokens but for a number at either end that cannot be a cell.
    fn without_labels(&self) -> &[String] {
        let is_label = |token: &str| token.len() <= 2 && token.parse::<u8>().is_ok_and(|number| number > 2);
        let tokens = match &self.tokens[..] {
            [first, rest @ ..] if is_label(first) => rest,
            all => all,
        };
        match tokens {
            [rest @ .., last] if is_label(last) => rest,
            all => all,
        }
    }

    fn index_of(&self, end: End) -> usize {
        match end {
            End::Left => 0,
            End::Right => self.tokens.len() - 1,
        }
    }

    fn number_at(&self, end: End) -> Option<usize> {
        if self.tokens.len() < 2 {
            return None;
        }
        self.tokens[self.index_of(end)].parse().ok()
    }

    /// Such a line is a border, unless the picture's empty cells are dashes.
    fn is_of_dashes(&self) -> bool {
        self.marks().iter().all(|&mark| "-_+".contains(mark))
    }

    fn fault(&self, error: FormatError) -> Error {
        Error::from(error).at(Place::Line { number: self.line })
    }
}

impl Drawing {
    /// The drawing so far, if it has enough rows to be one. Either way, the next row begins another.
    fn finish(&mut self) -> Option<Self> {
        self.drop_borders();
        if self.rows.len() >= 2 {
            return Some(std::mem::take(self));
        }
        self.rows.clear();
        None
    }

    fn drop_borders(&mut self) {
        let mut sure: Vec<Vec<char>> = self.rows.iter().filter(|row| !row.is_of_dashes()).map(Row::marks).collect();
        if sure.is_empty() {
            sure.push(self.rows.get(self.rows.len() / 2).map(Row::marks).unwrap_or_default());
        }
        let width = sure[0].len();
        let marks = sure.concat();
        let shows_empty = marks.iter().any(|&mark| is_surely_empty(mark));
        let is_empty_row = |row: Vec<char>| {
            row.len() == width && !shows_empty && row.iter().all(|&mark| mark == row[0]) && marks.contains(&row[0])
        };
        self.rows.retain(|row| !row.is_of_dashes() || is_empty_row(row.marks()));
    }

    /// Removes a number from this end of each row, if they count the rows. Says whether they count down.
    fn take_labels(&mut self, end: End) -> Option<bool> {
        let labels = self.rows.iter().map(|row| row.number_at(end)).collect::<Option<Vec<_>>>()?;
        let follows = |earlier: &usize, later: &usize| earlier.checked_add(1) == Some(*later);
        let counts_up = labels.is_sorted_by(follows);
        let counts_down = labels.is_sorted_by(|above, below| follows(below, above));
        // In a picture of digits, up to three such numbers could be cells.
        let could_be_cells =
            labels.iter().all(|&label| label <= 2) && self.rows[0].marks().iter().all(char::is_ascii_digit);
        if could_be_cells || !(counts_up || counts_down) {
            return None;
        }
        for row in &mut self.rows {
            row.tokens.remove(row.index_of(end));
        }
        Some(counts_down)
    }

    pub fn into_grid(mut self) -> Result<Grid> {
        let left = self.take_labels(End::Left);
        let right = self.take_labels(End::Right);
        let rows: Vec<Vec<char>> = self.rows.iter().map(Row::marks).collect();
        let rows_of_width = |width: &usize| rows.iter().filter(|row| row.len() == *width).count();
        let columns = rows.iter().map(Vec::len).take(WIDEST).max_by_key(rows_of_width).unwrap_or(0);
        for (row, marks) in self.rows.iter().zip(&rows) {
            if let Some(stray) = marks.iter().find(|&&mark| !is_mark(mark)) {
                return Err(row.fault(FormatError::UnknownMark { text: quoted(&stray.to_string()) }));
            }
            if marks.len() != columns {
                return Err(row.fault(FormatError::RaggedRow { found: marks.len(), columns }));
            }
        }
        Ok(Grid { rows, counts_down: left.or(right) })
    }
}
