//! Finding a picture's rows among its borders, labels and notes.

use crate::error::{Error, Place, Result, quoted};
use crate::formats::stones::{MINUS_ONE, is_mark, is_surely_empty};
use crate::formats::{FormatError, Line, separates};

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

struct Row {
    line: usize,
    tokens: Vec<String>,
}

const BARS: [char; 4] = ['|', '│', '┃', '║'];
/// No board is wider, so a longer line of marks is something else.
const WIDEST: usize = 24;

pub(super) fn drawings(lines: &[Line]) -> Vec<Drawing> {
    let mut texts: Vec<String> = lines.iter().map(|line| without_legend(&line.text.to_ascii_lowercase())).collect();
    mark_blank_cells(&mut texts);
    let (mut drawings, mut current) = (Vec::<Drawing>::new(), Drawing::default());
    let end = Line { number: 0, text: "end".into() };
    for (line, text) in lines.iter().zip(texts).chain([(&end, end.text.clone())]) {
        let row = Row { line: line.number, tokens: tokens(&text) };
        if row.is_of_marks() && !is_header(&row.tokens) {
            current.rows.push(row);
        } else if text.contains(char::is_alphanumeric) {
            current.drop_borders();
            if current.rows.len() >= 2 {
                drawings.push(std::mem::take(&mut current));
            }
            current.rows.clear();
            drawings.last_mut().unwrap_or(&mut current).notes.push(text);
        }
    }
    drawings
}

/// Cuts off the key that we print beside Trinity's board, and the wrapping of a NumPy array.
fn without_legend(text: &str) -> String {
    let text = text.trim_start_matches("array").split("dtype").next().unwrap_or_default();
    let legend = ["legal now", "mystic", "bomb:", "sabotage"].iter().find_map(|word| text.find(word));
    let row = legend.map_or(text, |start| text[..start].trim_end().trim_end_matches("[ ]"));
    let row = if legend.is_some() && row.ends_with(char::is_alphabetic) {
        row.rsplit_once(' ').unwrap_or_default().0
    } else {
        row
    };
    row.replace("[ ]", "[.]")
}

/// Where an empty cell is a blank between bars, commas or tabs, puts a dot in it.
fn mark_blank_cells(texts: &mut [String]) {
    let is_used = |&divider: &char| texts.iter().filter(|text| text.matches(divider).count() >= 2).count() >= 2;
    let Some(divider) = BARS.into_iter().chain(['\t', ',', ';']).find(is_used) else { return };
    let is_divided = |text: &str| text.matches(divider).count() >= 2 && !is_header(&tokens(text));
    let divided = || texts.iter().filter(|text| is_divided(text));
    let is_label = |token: &str| token.len() == 2 && token.parse::<u8>().is_ok();
    let shows_empty = |token: &String| token.contains(is_surely_empty) && !is_label(token);
    let is_dashed = |text: &&String| text.contains(['_', '-']) && text.contains(char::is_alphabetic);
    if divided().any(|text| tokens(text).iter().skip(1).any(shows_empty) || is_dashed(&text)) {
        return;
    }
    let has_stone_outside = |text: &String| {
        let is_stone = |field: Option<&str>| field.is_some_and(|field| field.contains(char::is_alphabetic));
        is_stone(text.split(divider).next()) || is_stone(text.rsplit(divider).next())
    };
    let is_framed =
        BARS.contains(&divider) && !divided().any(|text| has_stone_outside(text) || text.matches(divider).count() == 2);
    for text in texts.iter_mut().filter(|text| is_divided(text)) {
        let last = text.matches(divider).count();
        let fill = |(index, field)| match field {
            _ if is_framed && (index == 0 || index == last) => field,
            _ if tokens(field).is_empty() => ".",
            _ => field,
        };
        *text = text.split(divider).enumerate().map(fill).collect::<Vec<_>>().join(" ");
    }
}

fn tokens(text: &str) -> Vec<String> {
    // The last two turn a digit into an emoji.
    let is_decoration =
        |symbol| separates(symbol) || BARS.contains(&symbol) || "[]()':\u{fe0f}\u{20e3}".contains(symbol);
    let token = |word: &str| match word.strip_suffix(".0").or(word.strip_suffix('.')).unwrap_or(word) {
        "-1" => MINUS_ONE.into(),
        number if number.len() <= 2 && number.parse::<u8>().is_ok_and(|_| !number.starts_with('+')) => number.into(),
        _ => word.into(),
    };
    text.split(is_decoration).filter(|word| !word.is_empty()).map(token).collect()
}

/// Whether the tokens are the columns' numbers or letters.
fn is_header(tokens: &[String]) -> bool {
    let run = tokens.concat();
    let counts_from = |first: usize| {
        run == (first..first + tokens.len().max(run.len().min(9))).map(|number| number.to_string()).collect::<String>()
    };
    let is_alphabet = run.starts_with("abc") && run.bytes().is_sorted_by(|a, b| a < b && b.is_ascii_lowercase());
    is_alphabet || (run.contains('3') && (counts_from(0) || counts_from(1)))
}

impl Row {
    fn marks(&self) -> Vec<char> {
        self.tokens.concat().chars().collect()
    }

    /// A row may have a slip or two in it, which must be reported and not passed over as prose.
    fn is_of_marks(&self) -> bool {
        let is_label = |token: &&String| token.len() <= 2 && token.parse::<u8>().is_ok_and(|number| number > 2);
        let mut tokens = &self.tokens[..];
        tokens = if tokens.first().is_some_and(|token| is_label(&token)) { &tokens[1..] } else { tokens };
        tokens = if tokens.last().is_some_and(|token| is_label(&token)) { &tokens[..tokens.len() - 1] } else { tokens };
        let strays = |token: &String| token.chars().filter(|&symbol| !is_mark(symbol)).count();
        let has_word = tokens.len() > 1
            && tokens.iter().any(|token| token.len() > 1 && strays(token) > 0 && token.contains(char::is_alphabetic));
        let (count, strays) = (tokens.concat().chars().count(), tokens.iter().map(strays).sum::<usize>());
        (2..=WIDEST).contains(&count) && (strays == 0 || (!has_word && strays <= 2 && 4 * strays < count))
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
    fn drop_borders(&mut self) {
        let sure: Vec<Vec<char>> = self.rows.iter().filter(|row| !row.is_of_dashes()).map(Row::marks).collect();
        let middle = self.rows.get(self.rows.len() / 2).map(Row::marks).unwrap_or_default();
        let (marks, width) = sure.first().map_or((middle.clone(), middle.len()), |first| (sure.concat(), first.len()));
        let shows_empty = marks.iter().any(|&mark| is_surely_empty(mark));
        let is_empty_row = |row: Vec<char>| {
            row.len() == width && !shows_empty && row.iter().all(|&mark| mark == row[0]) && marks.contains(&row[0])
        };
        self.rows.retain(|row| !row.is_of_dashes() || is_empty_row(row.marks()));
    }

    /// Removes a number from this end of each row, if they count the rows. Says whether they count down.
    fn take_labels(&mut self, end: fn(&[String]) -> usize) -> Option<bool> {
        let label =
            |row: &Row| row.tokens.get(end(&row.tokens)).filter(|_| row.tokens.len() > 1)?.parse::<usize>().ok();
        let labels = self.rows.iter().map(label).collect::<Option<Vec<_>>>()?;
        let step = |a: &usize, b: &usize| a.checked_add(1) == Some(*b);
        let (up, down) = (labels.is_sorted_by(step), labels.is_sorted_by(|a, b| step(b, a)));
        // In a picture of digits, up to three such numbers could be cells.
        let could_be_cells =
            labels.iter().all(|&label| label <= 2) && self.rows[0].marks().iter().all(char::is_ascii_digit);
        ((up || down) && !could_be_cells).then(|| {
            self.rows.iter_mut().for_each(|row| drop(row.tokens.remove(end(&row.tokens))));
            down
        })
    }

    pub fn into_grid(mut self) -> Result<Grid> {
        let (left, right) = (self.take_labels(|_| 0), self.take_labels(|tokens| tokens.len() - 1));
        let rows: Vec<Vec<char>> = self.rows.iter().map(Row::marks).collect();
        let share = |width: &usize| rows.iter().filter(|row| row.len() == *width).count();
        let columns = rows.iter().map(Vec::len).take(WIDEST).max_by_key(share).unwrap_or(0);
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
