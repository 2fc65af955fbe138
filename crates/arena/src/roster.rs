//! A class list: a CSV file with the columns `name` and `player`.

use std::path::Path;

use csv::{ReaderBuilder, StringRecord, Trim};
use inarow_core::error::{Error, Place, Result, quoted};
use inarow_platform::files;

use super::outputs::file_error;

const MOST_FILE_MIB: u64 = 1;

/// Reads a roster's players, each as `NAME=PLAYER`.
pub fn read_roster(path: &Path) -> Result<Vec<String>> {
    let text = files::read_text(path, "a roster", MOST_FILE_MIB)?;
    // Spreadsheets separate with whatever their language prefers. The header shows which.
    let players = b",;\t".iter().find_map(|&separator| players_in(&text, separator));
    let no_header = || Err(Error::new("a roster needs a header row with the columns name and player"));
    players.unwrap_or_else(no_header).map_err(|error| file_error(path, error))
}

/// The players, if this separator gives a header.
fn players_in(text: &str, separator: u8) -> Option<Result<Vec<String>>> {
    let mut format = ReaderBuilder::new();
    format.delimiter(separator).has_headers(false).flexible(true).trim(Trim::All);
    let mut rows = format.from_reader(text.as_bytes()).into_records().flatten();
    let columns = rows.find_map(|row| {
        let column = |title: &str| row.iter().position(|cell| cell.eq_ignore_ascii_case(title));
        Some(Columns { name: column("name")?, player: column("player")?, count: row.len() })
    })?;
    let mut entries: Vec<(String, String)> = Vec::new();
    for row in rows.filter(|row| row.iter().any(|cell| !cell.is_empty()) && !row[0].starts_with("# ")) {
        let entry = columns.entry(&row).and_then(|entry| match entries.iter().any(|(name, _)| *name == entry.0) {
            true => Err(Error::new(format!("{} is on the roster twice", quoted(&entry.0)))),
            false => Ok(entry),
        });
        match entry {
            Ok(entry) => entries.push(entry),
            Err(error) => return Some(Err(error.at(Place::Line { number: line_of(&row, text) }))),
        }
    }
    let players = entries.iter().map(|(name, player)| format!("{name}={player}")).collect();
    Some(if entries.is_empty() { Err(Error::new("the roster has no players")) } else { Ok(players) })
}

/// The reader places a row where the one before it ended, blank lines and all.
fn line_of(row: &StringRecord, text: &str) -> usize {
    let from = row.position().map_or(0, |position| position.byte() as usize);
    let start = text.len() - text[from..].trim_start_matches('\n').len();
    text[..start].matches('\n').count() + 1
}

struct Columns {
    name: usize,
    player: usize,
    count: usize,
}

impl Columns {
    fn entry(&self, row: &StringRecord) -> Result<(String, String)> {
        let [name, player] = [self.name, self.player].map(|column| row.get(column).unwrap_or_default());
        let fault: String = if row.iter().skip(self.count).any(|cell| !cell.is_empty()) {
            "this row has more cells than the header: put quotes around a name or player that holds a comma".into()
        } else if [name, player].iter().any(|cell| cell.contains(['\u{fffd}', '\0'])) {
            "this is not UTF-8 text: save the file as CSV UTF-8".into()
        } else if [name, player].iter().any(|cell| cell.contains('\n')) {
            "a cell runs over two lines: is a quote left open?".into()
        } else if name.is_empty() {
            format!("{} has no name", quoted(player))
        } else if player.is_empty() {
            format!("{} has no player", quoted(name))
        } else if name.contains(':') {
            format!("a name cannot hold a colon, as {} does", quoted(name))
        } else {
            return Ok((name.into(), player.into()));
        };
        Err(Error::new(fault))
    }
}
