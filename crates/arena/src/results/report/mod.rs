//! One HTML file with a match's tables, its plots and all of its games.

pub mod plots;
mod replay;

use std::io::Write;
use std::path::{Path, PathBuf};

use inarow_core::error::{Error, Result};
use inarow_platform::output::file_error;
use serde_json::Value;

use super::standings::Mean;
use super::summary::Note;
use super::{Rating, Standings};
use crate::files::{ResultFiles, Spool};
use crate::layout::Table;
use crate::matches::{MatchSetup, Played};

/// A report being written. Games go straight to a spool, ahead of the page, so none is kept in memory.
pub(crate) struct Report {
    path: PathBuf,
    spool: Spool,
    /// The rating of the first of two players, or of each of more, after so many games.
    ratings: Vec<Vec<(u64, Rating)>>,
    games_by_length: Vec<u64>,
    /// For each player and ply.
    times: Vec<Vec<Mean>>,
}

impl Report {
    pub fn begin(path: &Path, setup: &MatchSetup) -> Result<Self> {
        let who = match setup.names.len() {
            ..=4 => setup.names.join(" against "),
            count => format!("{count} players"),
        };
        let title = escape(&format!("{}: {who}", setup.game));
        let head = fill(include_str!("head.html"), &[("title", &title), ("style", include_str!("report.css"))]);
        let board = embedded(&replay::board(setup));
        let mut spool = ResultFiles::new_spool()?;
        writeln!(spool, "{head}<script type=\"application/x-ndjson\" id=\"games\">{board}")
            .map_err(|error| file_error(path, error))?;
        let players = setup.players.len();
        Ok(Self {
            path: path.into(),
            spool,
            ratings: vec![Vec::new(); if players == 2 { 1 } else { players }],
            games_by_length: Vec::new(),
            times: vec![Vec::new(); players],
        })
    }

    /// Takes a game that the standings have just counted.
    pub fn add(&mut self, game: &Played, standings: &Standings) -> Result<()> {
        *grown(&mut self.games_by_length, game.moves.len()) += 1;
        let seats = game.seats(&standings.setup);
        for cost in game.costs() {
            grown(&mut self.times[seats[cost.side as usize]], cost.ply).add(Some(cost.ms));
        }
        if standings.games().is_multiple_of(2) {
            // A point for every 1% of growth is as much as the plot can show.
            self.note_ratings(standings, standings.games() / 100);
        }
        let line = embedded(&replay::game(game, &standings.setup)?);
        writeln!(self.spool, "{line}").map_err(|error| file_error(&self.path, error))
    }

    fn note_ratings(&mut self, standings: &Standings, gap: u64) {
        for (history, player) in self.ratings.iter_mut().zip(&standings.players) {
            let is_due = history.last().is_none_or(|(after, _)| after + gap < standings.games());
            if is_due && let Some(elo) = player.pairs().elo() {
                history.push((standings.games(), elo));
            }
        }
    }

    pub fn finish(mut self, standings: &Standings, files: &mut ResultFiles) -> Result<()> {
        self.note_ratings(standings, 0);
        let names = &standings.setup.names;
        let times = self.times.iter().map(|by_ply| {
            by_ply.iter().enumerate().filter_map(|(ply, mean)| Some((ply, mean.get()?))).collect::<Vec<_>>()
        });
        let mut notes = standings.notes();
        notes.push(Note { label: "Settings", text: settings(&standings.setup) });
        let definition = |note: &Note| format!("<dt>{}</dt><dd>{}</dd>", note.label, escape(&note.text));
        let notes: String = notes.iter().map(definition).collect();
        let partial =
            standings.partial().map(|progress| format!("<p class=\"partial\">Partial results: {progress}.</p>"));
        let parts: [(&str, &str); _] = [
            ("partial", &partial.unwrap_or_default()),
            ("verdict", &escape(&standings.conclusion().sentence)),
            ("title", &escape(&standings.title())),
            ("tables", &standings.tables().iter().map(table).collect::<String>()),
            ("notes", &notes),
            ("elo", &plots::elo(&self.ratings, standings.games()).map_err(Error::new)?),
            ("elo legend", &legend(&names[..self.ratings.len()])),
            ("lengths", &plots::lengths(&self.games_by_length).map_err(Error::new)?),
            ("times", &plots::times(&times.collect::<Vec<_>>()).map_err(Error::new)?),
            ("times legend", &legend(names)),
            ("script", include_str!("replay.js")),
        ];
        let written = write!(self.spool, "</script>\n{}", fill(include_str!("body.html"), &parts));
        files.add_spool(&self.path, written.map(|()| self.spool))
    }
}

/// The item at an index, which the list grows to hold.
fn grown<T: Clone + Default>(items: &mut Vec<T>, index: usize) -> &mut T {
    items.resize(items.len().max(index + 1), T::default());
    &mut items[index]
}

/// Replaces each `{{name}}` in one pass, so that users' text is never taken for a name.
fn fill(template: &str, parts: &[(&str, &str)]) -> String {
    let pieces = template.split("{{").flat_map(|piece| match piece.split_once("}}") {
        Some((name, rest)) => [parts.iter().find(|&&(known, _)| known == name).map_or("", |&(_, part)| part), rest],
        None => ["", piece],
    });
    pieces.collect()
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// JSON that cannot close the element that holds it.
fn embedded(value: &Value) -> String {
    value.to_string().replace('<', "\\u003c")
}

fn table(table: &Table) -> String {
    let header: String = table.header.iter().map(|cell| format!("<th scope=\"col\">{}</th>", escape(cell))).collect();
    let row = |row: &Vec<String>| {
        let figures: String = row[1..].iter().map(|cell| format!("<td>{}</td>", escape(cell))).collect();
        format!("<tr><th scope=\"row\">{}</th>{figures}</tr>", escape(&row[0]))
    };
    let rows: String = table.rows.iter().map(row).collect();
    format!(
        "<div class=\"card wide\" tabindex=\"0\"><table><thead><tr>{header}</tr></thead><tbody>{rows}</tbody></table></div>\n"
    )
}

fn legend(names: &[String]) -> String {
    let entry = |(player, name): (usize, &String)| {
        format!("<li style=\"--key: {}\">{}</li>", plots::css_colour(player), escape(name))
    };
    names.iter().enumerate().map(entry).collect()
}

/// The limits in force, as `name value`.
fn settings(setup: &MatchSetup) -> String {
    let terms = serde_json::json!(setup.request().terms);
    let given = terms.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null());
    let given = given.map(|(name, value)| format!("{name} {}, ", value.to_string().trim_matches('"')));
    let openings = setup.openings.as_ref().map_or("generated".into(), |list| format!("{} given", list.len()));
    format!("{}{openings} openings", given.collect::<String>())
}
