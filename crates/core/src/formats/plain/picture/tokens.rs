//! Cutting a picture's lines into marks and labels. All text here is in lower case.

use crate::formats::lines::separates;
use crate::formats::stones::{MINUS_ONE, is_surely_empty};

const BARS: [char; 4] = ['|', '│', '┃', '║'];
/// How the lines begin in the key that we print beside Trinity's board.
const LEGEND: [&str; 4] = ["legal now", "mystic", "bomb:", "sabotage"];

/// Cuts off Trinity's key, and the wrapping of a NumPy array.
pub(super) fn without_legend(text: &str) -> String {
    let mut row = text.trim_start_matches("array").split("dtype").next().unwrap_or_default();
    if let Some(start) = LEGEND.iter().find_map(|word| row.find(word)) {
        row = row[..start].trim_end().trim_end_matches("[ ]");
        let ends_in_keys_letter = row.ends_with(char::is_alphabetic);
        if ends_in_keys_letter {
            row = row.rsplit_once(' ').map_or("", |(cells, _)| cells);
        }
    }
    row.replace("[ ]", "[.]")
}

/// Where an empty cell is a blank between bars, commas or tabs, puts a dot in it.
pub(super) fn mark_blank_cells(texts: &mut [String]) {
    let is_used = |&divider: &char| texts.iter().filter(|text| text.matches(divider).count() >= 2).count() >= 2;
    let Some(divider) = BARS.into_iter().chain(['\t', ',', ';']).find(is_used) else { return };
    let is_divided = |text: &str| text.matches(divider).count() >= 2 && !is_header(&tokens(text));
    let mut rows: Vec<&mut String> = texts.iter_mut().filter(|text| is_divided(text)).collect();
    if rows.iter().any(|row| shows_empty_cell(row)) {
        return;
    }
    let is_framed = BARS.contains(&divider) && rows.iter().all(|row| could_be_framed(row, divider));
    for row in &mut rows {
        let last = row.matches(divider).count();
        let fill = |(index, field)| {
            let is_outside = is_framed && (index == 0 || index == last);
            if !is_outside && tokens(field).is_empty() { "." } else { field }
        };
        **row = row.split(divider).enumerate().map(fill).collect::<Vec<_>>().join(" ");
    }
}

fn shows_empty_cell(row: &str) -> bool {
    let is_label = |token: &str| token.len() == 2 && token.parse::<u8>().is_ok();
    let has_mark = tokens(row).iter().skip(1).any(|token| token.contains(is_surely_empty) && !is_label(token));
    let has_dashes_among_stones = row.contains(['_', '-']) && row.contains(char::is_alphabetic);
    has_mark || has_dashes_among_stones
}

/// Whether the first and last dividers may be the board's edges, and not stand between cells.
fn could_be_framed(row: &str, divider: char) -> bool {
    let outer_fields = [row.split(divider).next(), row.rsplit(divider).next()];
    let has_stone_outside = outer_fields.into_iter().flatten().any(|field| field.contains(char::is_alphabetic));
    !has_stone_outside && row.matches(divider).count() > 2
}

pub(super) fn tokens(text: &str) -> Vec<String> {
    // The last two turn a digit into an emoji.
    let is_decoration =
        |symbol| separates(symbol) || BARS.contains(&symbol) || "[]()':\u{fe0f}\u{20e3}".contains(symbol);
    text.split(is_decoration).filter(|word| !word.is_empty()).map(token).collect()
}

/// NumPy prints a whole number as `1.` or `1.0`.
fn token(word: &str) -> String {
    let number = word.strip_suffix(".0").or(word.strip_suffix('.')).unwrap_or(word);
    let is_small_number = (1..=2).contains(&number.len()) && number.bytes().all(|digit| digit.is_ascii_digit());
    match number {
        "-1" => MINUS_ONE.into(),
        _ if is_small_number => number.into(),
        _ => word.into(),
    }
}

/// Whether the tokens are the columns' numbers or letters.
pub(super) fn is_header(tokens: &[String]) -> bool {
    let run = tokens.concat();
    let columns = tokens.len().max(run.len().min(9));
    let counts_from =
        |first: usize| run == (first..first + columns).map(|number| number.to_string()).collect::<String>();
    let is_alphabet = run.starts_with("abc") && run.bytes().is_sorted_by(|a, b| a < b && b.is_ascii_lowercase());
    is_alphabet || (run.contains('3') && (counts_from(0) || counts_from(1)))
}
