//! What a teacher hands back: a CSV with a row for each player, and a short report for each.

use inarow_core::language::{Language, Phrase};

use crate::layout::printable;
use crate::mark::Feedback;

/// One player's marks.
pub struct Sheet {
    pub name: String,
    pub player: String,
    /// The other columns, each with its title. Text among them has been through `as_text`.
    pub cells: Vec<(String, String)>,
    /// That of the report.
    pub language: Language,
    pub report: String,
    /// How far play had come, if it was interrupted.
    pub partial: Option<String>,
}

impl Sheet {
    pub(super) fn table(sheets: &[Self]) -> csv::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut table = csv::Writer::from_writer(&mut bytes);
        if let Some(first) = sheets.first() {
            table.write_record(first.columns().iter().map(|(title, _)| title))?;
        }
        for sheet in sheets {
            table.write_record(sheet.columns().iter().map(|(_, cell)| cell))?;
        }
        table.flush()?;
        drop(table);
        Ok(bytes)
    }

    /// Each row says that it is partial, since rows are sorted and copied out one by one.
    fn columns(&self) -> Vec<(String, String)> {
        let mut columns = vec![("name".into(), as_text(&self.name)), ("player".into(), as_text(&self.player))];
        columns.extend(self.cells.iter().cloned());
        columns.extend(self.partial.clone().map(|progress| ("partial".into(), progress)));
        columns
    }

    pub(super) fn report_file(&self) -> String {
        let notice =
            self.partial.as_ref().map_or(String::new(), |progress| format!("Partial results: {progress}.\n\n"));
        let title = Feedback::Title { name: printable(&self.name) }.worded(self.language);
        format!("{title}\n\n{notice}{}\n", self.report.trim_end())
    }
}

/// A cell that is empty where there is no figure.
pub fn figure(value: Option<f64>, decimals: usize) -> String {
    value.filter(|value| value.is_finite()).map_or(String::new(), |value| format!("{value:.decimals$}"))
}

/// Keeps a spreadsheet from taking text for a formula.
pub fn as_text(text: &str) -> String {
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text.to_owned() }
}
