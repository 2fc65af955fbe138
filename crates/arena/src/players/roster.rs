//! A class list: a CSV file with the columns `name` and `player`.

use std::collections::HashSet;
use std::path::Path;

use csv::{ReaderBuilder, StringRecord, Trim};
use inarow_core::error::{Error, Place, Result, quoted};
use inarow_platform::files;
use inarow_platform::output::file_error;

const MOST_FILE_MIB: u64 = 1;
/// Spreadsheets separate with whatever their language prefers. The header shows which.
const SEPARATORS: [u8; 3] = *b",;\t";

/// Reads a roster's players, each as `NAME=PLAYER`.
pub fn read_roster(path: &Path) -> Result<Vec<String>> {
    let text = files::read_text(path, "a roster", MOST_FILE_MIB)?;
    players_in(&text).map_err(|error| file_error(path, error))
}

fn players_in(text: &str) -> Result<Vec<String>> {
    for separator in SEPARATORS {
        let mut format = ReaderBuilder::new();
        format.delimiter(separator).has_headers(false).flexible(true).trim(Trim::All);
        let mut rows = format.from_reader(text.as_bytes()).into_records().flatten();
        if let Some(columns) = rows.find_map(|row| Columns::of_header(&row)) {
            return columns.players(rows, text);
        }
    }
    Err(Error::new("a roster needs a header row with the columns name and player"))
}

/// The reader places a row where the one before it ended, blank lines and all.
fn line_of(row: &StringRecord, text: &str) -> Place {
    let from = row.position().map_or(0, |position| position.byte() as usize);
    let start = text.len() - text[from..].trim_start_matches('\n').len();
    Place::Line { number: text[..start].matches('\n').count() + 1 }
}

struct Columns {
    name: usize,
    player: usize,
    count: usize,
}

impl Columns {
    fn of_header(row: &StringRecord) -> Option<Self> {
        let column = |title: &str| row.iter().position(|cell| cell.eq_ignore_ascii_case(title));
        Some(Self { name: column("name")?, player: column("player")?, count: row.len() })
    }

    fn players(&self, rows: impl Iterator<Item = StringRecord>, text: &str) -> Result<Vec<String>> {
        let mut names = HashSet::new();
        let mut players = Vec::new();
        for row in rows {
            if row.iter().all(str::is_empty) || row[0].starts_with("# ") {
                continue;
            }
            let refusal = |fault: String| Error::new(fault).at(line_of(&row, text));
            let name = row.get(self.name).unwrap_or_default();
            let player = row.get(self.player).unwrap_or_default();
            if let Some(fault) = self.fault_in(&row, name, player) {
                return Err(refusal(fault));
            }
            if !names.insert(name.to_owned()) {
                return Err(refusal(format!("{} is on the roster twice", quoted(name))));
            }
            players.push(format!("{name}={player}"));
        }
        if players.is_empty() { Err(Error::new("the roster has no players")) } else { Ok(players) }
    }

    fn fault_in(&self, row: &StringRecord, name: &str, player: &str) -> Option<String> {
        let holds = |symbol: char| name.contains(symbol) || player.contains(symbol);
        Some(if row.iter().skip(self.count).any(|cell| !cell.is_empty()) {
            "this row has more cells than the header: put quotes around a name or player that holds a comma".into()
        } else if holds(char::REPLACEMENT_CHARACTER) || holds('\0') {
            "this is not UTF-8 text: save the file as CSV UTF-8".into()
        } else if holds('\n') {
            "a cell runs over two lines: is a quote left open?".into()
        } else if name.is_empty() {
            format!("{} has no name", quoted(player))
        } else if player.is_empty() {
            format!("{} has no player", quoted(name))
        } else if name.contains(':') {
            format!("a name cannot hold a colon, as {} does", quoted(name))
        } else {
            return None;
        })
    }
}
