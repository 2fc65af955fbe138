//! `inarow export`: a record in another form, or a diagram of its last position.

mod png;

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use clap::{Args, ValueEnum};
use inarow_core::formats::{Numbered, Remark, Salvaged, Transcript, salvage};
use inarow_core::text::decode;
use inarow_platform::files::read_argument;
use inarow_platform::output::{Destination, Existing};
use inarow_study::diagram::{Diagram, Style, emoji};
use inarow_study::explorer::{contents, each_game};

use crate::options::{POSITION_HELP, PositionFlags, tell_of};

const EXAMPLES: &str = "\
Examples:
  inarow export library.lib --out library.sgf     Every variation, comment and label
  inarow export games.rif --format moves          A line for each game
  inarow export game.sgf --out game.png           The last position, with its marks
  inarow export 4453 --format emoji               For a chat";

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// The whole record
    Sgf,
    /// The main line, in our notation
    Moves,
    /// The last position
    Emoji,
    /// A diagram of the last position
    Svg,
    /// The same, in pixels
    Png,
}

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Export {
    #[arg(help = POSITION_HELP)]
    position: String,
    #[command(flatten)]
    game: PositionFlags,
    /// [default: what the ending of --out says, or sgf]
    #[arg(short, long, ignore_case = true)]
    format: Option<Format>,
    /// Write to a file, and not to standard output
    #[arg(short, long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Replace the file if it exists
    #[arg(long, requires = "out")]
    force: bool,
    /// Leave the moves' numbers off a diagram's stones
    #[arg(long)]
    no_numbers: bool,
}

impl Export {
    pub fn run(self) -> Result<ExitCode> {
        let format = self.format()?;
        let inputs = [Path::new(&self.position)];
        let destination =
            self.out.as_ref().map(|path| Destination::new(path, Existing::replace_if(self.force), &inputs));
        let destination = destination.transpose()?;
        if format == Format::Png && destination.is_none() && io::stdout().is_terminal() {
            bail!("a terminal cannot show a PNG: give --out FILE.png");
        }
        let first = salvage(read_argument(&self.position, self.game.wanted()))?;
        let takes_all = matches!(format, Format::Sgf | Format::Moves) && self.game.number.is_none();
        let bytes =
            if takes_all && first.transcript.has_more { self.all_games(format)? } else { self.written(first, format)? };
        match destination {
            Some(destination) => destination.write(bytes)?,
            None => io::stdout().write_all(&bytes)?,
        }
        Ok(ExitCode::SUCCESS)
    }

    fn format(&self) -> Result<Format> {
        let (None, Some(path)) = (self.format, &self.out) else { return Ok(self.format.unwrap_or(Format::Sgf)) };
        let ending = path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        let format = if ending == "txt" { Some(Format::Moves) } else { Format::from_str(&ending, false).ok() };
        format.with_context(|| {
            format!("{}: its ending is not .sgf, .txt, .svg or .png, so give --format", path.display())
        })
    }

    /// A game that cannot be read is left out, with a note.
    fn all_games(&self, format: Format) -> Result<Vec<u8>> {
        let path = Path::new(&self.position);
        let source = if path.is_file() { contents(path)? } else { self.position.clone().into_bytes() };
        let mut all = Ok(Vec::new());
        each_game(&self.position, &source, decode, self.game.wanted(), &mut |Numbered { number, read }| {
            let Ok(bytes) = &mut all else { return };
            let added = match salvage(read.map_err(|error| error.at(format!("game {number}")))) {
                Ok(mut game) => {
                    game.transcript.remarks.clear();
                    self.written(game, format).map(|more| bytes.extend(more))
                }
                Err(error) => writeln!(io::stderr(), "note: {error}; it is left out").map_err(Into::into),
            };
            if let Err(error) = added {
                all = Err(error);
            }
        });
        all
    }

    fn written(&self, mut game: Salvaged, format: Format) -> Result<Vec<u8>> {
        if format == Format::Sgf {
            // SGF has what our rules could not follow.
            game.transcript.remarks.retain(|remark| !is_about_a_part(remark));
        }
        tell_of(&game)?;
        let transcript = &game.transcript;
        let row_one_at_bottom = transcript.row_one_at_bottom == Some(true);
        Ok(match format {
            Format::Sgf => transcript.to_sgf().into_bytes(),
            Format::Moves => format!("{}\n", transcript.main_line()).into_bytes(),
            Format::Emoji => emoji(transcript.main_line().position(), row_one_at_bottom).into_bytes(),
            Format::Svg => self.diagram(transcript, row_one_at_bottom).to_svg().into_bytes(),
            Format::Png => png::encode(&self.diagram(transcript, row_one_at_bottom))?,
        })
    }

    fn diagram(&self, transcript: &Transcript, row_one_at_bottom: bool) -> Diagram {
        let is_numbered = !self.no_numbers && transcript.start.game().is_five_in_a_row();
        let notes = transcript.notes_at(transcript.main_nodes().pop());
        Diagram::new(&transcript.main_line(), notes, Style { row_one_at_bottom, is_numbered })
    }
}

fn is_about_a_part(remark: &Remark) -> bool {
    use Remark::{AfterTheEnd, CaroFive, LaterSetUp, MainLineOnly, VariationsCut};
    matches!(
        remark,
        AfterTheEnd { .. } | CaroFive { .. } | LaterSetUp { .. } | MainLineOnly { .. } | VariationsCut { .. }
    )
}
