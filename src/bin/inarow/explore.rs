//! `inarow explore`: what one's own games and libraries have in a position.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use inarow::{Analyzer, Limits, Outcome, Record, Side, Stop};
use inarow_core::formats::Wanted;
use inarow_study::explorer::{Collection, Example, Exploration, ExploredMove, MOST_SEARCHED, explore};

use crate::board::{draw_turned, status};
use crate::options::{LimitFlags, POSITION_HELP, PositionFlags, ResourceFlags};
use crate::output::{side_name, spinner, value_in_words};

const EXAMPLES: &str = "\
Examples:
  inarow explore --games gomocup/                       The first moves of a folder's games
  inarow explore \"h8 h9 i9\" --games club.rif d4.lib     Games and a library together
  inarow explore 44 --games match.jsonl                 With the book's value of each move

With no --game, the game is the one that most of the records are of. A limit adds the engine's values.";

/// A comment beside a move is cut to this many characters.
const LONGEST_REMARK: usize = 40;

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Explore {
    #[arg(help = POSITION_HELP)]
    position: Option<String>,
    /// Files of records in any form, RenLib libraries, backups of the page's games, and folders of them
    #[arg(long, value_name = "FILE_OR_FOLDER", num_args = 1.., required = true)]
    games: Vec<PathBuf>,
    #[command(flatten)]
    game: PositionFlags,
    /// List this many of the games that came to the position
    #[arg(long, value_name = "N", default_value_t = 5)]
    list: usize,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    resources: ResourceFlags,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Explore {
    pub fn run(self) -> Result<ExitCode> {
        let collection = self.read_collection()?;
        let commonest = collection.census().first().map_or_else(Default::default, |&(game, _)| game);
        let transcript = self.game.transcript_in(commonest, self.position.as_deref())?;
        let record = transcript.main_line();
        tell_of_the_rest(&collection, &record)?;

        let stop = Stop::new();
        let limits = self.limits.limits().stop(&stop);
        ctrlc::set_handler(move || stop.request())?;
        let mut found = explore(&[&collection], &record, self.list);
        let mut analyzer = Analyzer::new(&self.resources.settings());
        found.add_values(limits.is_bounded().then_some((&mut analyzer, &limits)))?;
        let text = if self.json {
            found.to_json(&collection).to_string()
        } else {
            let is_turned = transcript.row_one_at_bottom.unwrap_or(collection.row_one_at_bottom);
            format!(
                "{}\n\n{}\n\n{}",
                draw_turned(&record, is_turned),
                status(&record),
                as_text(&found, &record, &collection)
            )
        };
        writeln!(io::stdout(), "{text}")?;
        Ok(ExitCode::SUCCESS)
    }

    /// A record is of the game that it names, and `--game` is only for those that name none.
    fn read_collection(&self) -> Result<Collection> {
        let wanted = Wanted { game: None, current: Some(self.game.flag.game()), number: None, ..self.game.wanted() };
        let progress = spinner("{spinner} reading the games");
        progress.enable_steady_tick(Duration::from_millis(100));
        let collection = Collection::from_paths(&self.games, wanted, &Limits::default());
        progress.finish_and_clear();
        Ok(collection?)
    }
}

/// Says what was read and does not count, so that no game goes missing in silence.
fn tell_of_the_rest(collection: &Collection, record: &Record) -> Result<()> {
    let mut notes = Vec::new();
    if let Some(fault) = &collection.first_fault {
        notes.push(format!("records that could not be read whole: {}. The first: {fault}", collection.faults));
    }
    let others = collection.census().into_iter().filter(|&(game, _)| game != record.game());
    let others: Vec<String> = others.map(|(game, count)| format!("{count} of {game}")).collect();
    if !others.is_empty() {
        notes.push(format!("this is {}; --game shows the other records: {}", record.game(), others.join(", ")));
    }
    if collection.caro_games > 0 {
        notes.push(format!("games of Caro, which are not counted: {}", collection.caro_games));
    }
    Ok(notes.iter().try_for_each(|note| writeln!(io::stderr(), "note: {}", one_line(note)))?)
}

fn as_text(found: &Exploration, record: &Record, collection: &Collection) -> String {
    let mut lines = Vec::from_iter(found.opening_name.clone());
    lines.extend(found.comment.iter().flat_map(|comment| comment.lines()).map(one_line));
    lines.extend(
        collection
            .library_sizes()
            .take(MOST_SEARCHED)
            .map(|(file, moves)| format!("{}: {moves} moves", one_line(file))),
    );
    lines.push(match found.tally.games {
        0 if found.moves.is_empty() => "Nothing in these records comes to this position.".into(),
        0 => "No game came to this position.".into(),
        1 => "1 game came to this position.".into(),
        games => format!("{games} games came to this position."),
    });
    if !found.moves.is_empty() {
        lines.push(String::new());
        lines.extend(table(found, record));
        if found.moves.iter().all(|explored| explored.value.is_none()) {
            lines.push(format!("--time 1s adds the engine's value of the first {MOST_SEARCHED} moves."));
        }
    }
    if !found.examples.is_empty() {
        lines.push(String::new());
        lines.extend(found.examples.iter().map(example_line));
    }
    lines.join("\n")
}

/// Figures are set to the right, and words to the left. A column with nothing in it is left out.
fn table(found: &Exploration, record: &Record) -> Vec<String> {
    let share =
        |part: usize, all: usize| if all == 0 { String::new() } else { format!("{}%", (200 * part + all) / (2 * all)) };
    let count = |count: usize| if count == 0 { String::new() } else { count.to_string() };
    let wins = |side| format!("{} wins", side_name(record.game(), side));
    let column = |head: &str, is_figure: bool, cell: &dyn Fn(&ExploredMove) -> String| {
        let cells: Vec<String> = [head.into()].into_iter().chain(found.moves.iter().map(cell)).collect();
        let width = cells.iter().map(|cell| console::measure_text_width(cell)).max().unwrap_or(0);
        let alignment = if is_figure { console::Alignment::Right } else { console::Alignment::Left };
        let padded = cells.iter().map(|cell| console::pad_str(cell, width, alignment, None).into_owned());
        cells[1..].iter().any(|cell| !cell.is_empty()).then(|| padded.collect::<Vec<_>>())
    };
    let columns = [
        column("Move", false, &|row| row.played.to_string()),
        column("Games", true, &|row| count(row.tally.games)),
        column(&wins(Side::X), true, &|row| share(row.tally.x_wins, row.tally.games)),
        column("Draws", true, &|row| share(row.tally.draws, row.tally.games)),
        column(&wins(Side::O), true, &|row| share(row.tally.o_wins, row.tally.games)),
        column("In library", true, &|row| count(row.library_moves)),
        column("Label", false, &|row| one_line(row.label.as_deref().unwrap_or_default())),
        column("Value", false, &|row| {
            row.value.map(|value| value_in_words(record.position(), value)).unwrap_or_default()
        }),
        column("Comment", false, &|row| {
            console::truncate_str(&one_line(row.comment.as_deref().unwrap_or_default()), LONGEST_REMARK, "…").into()
        }),
    ];
    let row = |index: usize| columns.iter().flatten().map(|cells| cells[index].as_str()).collect::<Vec<_>>().join("  ");
    (0..=found.moves.len()).map(|index| row(index).trim_end().into()).collect()
}

fn example_line(Example { file, listed, next, .. }: &Example) -> String {
    let result = match listed.result {
        Some(Outcome::Win(Side::X)) => "1-0",
        Some(Outcome::Win(Side::O)) => "0-1",
        Some(Outcome::Draw) => "½-½",
        None => " * ",
    };
    let [x, o] = listed.players.each_ref().map(|name| name.as_deref().unwrap_or("?"));
    let next = next.map(|next| next.to_string()).unwrap_or_default();
    let date = listed.date.as_ref().map(|date| format!(", {date}")).unwrap_or_default();
    one_line(&format!("{next:<4}  {result}  {x} – {o}{date}  ({file} --number {})", listed.number))
}

/// A file's text must not steer the terminal.
fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}
