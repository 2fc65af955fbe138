//! What a teacher hands back: a CSV with a row for each player, and a short report for each.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use inarow_core::error::Result;

use super::contestant::printable;
use super::outputs::{Outputs, file_error};
use super::spreadsheet::as_text;

/// How the table begins.
pub(super) const TABLE_SIGNATURE: &str = "name,player,";
/// How each report begins.
pub(super) const REPORT_SIGNATURE: &str = "inarow report for ";

/// One player's marks.
pub(super) struct Sheet {
    pub name: String,
    pub player: String,
    /// The other columns, each with its title. Text among them has been through `as_text`.
    pub cells: Vec<(String, String)>,
    pub report: String,
}

/// A cell that is empty where there is no figure.
pub(super) fn figure(value: Option<f64>, decimals: usize) -> String {
    value.filter(|value| value.is_finite()).map_or(String::new(), |value| format!("{value:.decimals$}"))
}

/// Writes whichever of the two were asked for.
pub(super) fn write(outputs: &Outputs, sheets: impl FnOnce() -> Vec<Sheet>) -> Result<()> {
    if outputs.table.is_none() && outputs.reports.is_none() {
        return Ok(());
    }
    let sheets = sheets();
    if let Some(path) = &outputs.table {
        write_table(path, &sheets).map_err(|error| file_error(path, error))?;
    }
    outputs.reports.iter().try_for_each(|folder| write_reports(folder, &sheets))
}

fn write_table(path: &Path, sheets: &[Sheet]) -> csv::Result<()> {
    let mut table = csv::Writer::from_path(path)?;
    let titles = sheets.iter().take(1).flat_map(|sheet| &sheet.cells).map(|(title, _)| title.as_str());
    table.write_record(["name", "player"].into_iter().chain(titles))?;
    for sheet in sheets {
        let cells = sheet.cells.iter().map(|(_, cell)| cell.clone());
        table.write_record([as_text(&sheet.name), as_text(&sheet.player)].into_iter().chain(cells))?;
    }
    Ok(table.flush()?)
}

fn write_reports(folder: &Path, sheets: &[Sheet]) -> Result<()> {
    fs::create_dir_all(folder).map_err(|error| file_error(folder, error))?;
    let mut taken = HashSet::new();
    for sheet in sheets {
        let words = sheet.name.split(|symbol: char| !symbol.is_alphanumeric()).filter(|word| !word.is_empty());
        let stem: String = words.collect::<Vec<_>>().join("-").chars().take(50).collect();
        let stem = if stem.is_empty() { "player".into() } else { stem };
        // Some file systems ignore letter case.
        let mut names = (1..).map(|copy| if copy == 1 { format!("{stem}.txt") } else { format!("{stem}-{copy}.txt") });
        let path = folder.join(names.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default());
        let text = format!("{REPORT_SIGNATURE}{}\n\n{}\n", printable(&sheet.name), sheet.report.trim_end());
        fs::write(&path, text).map_err(|error| file_error(&path, error))?;
    }
    Ok(())
}
