//! `inarow mark`: a class's submissions, from the platform's export to marks and reports.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use inarow_arena::{ClassMarks, GameTime, MarkOptions, Marking, Submissions, Terms, printable, read_roster};
use inarow_core::language::Language;
use inarow_platform::parse_count;

use super::interrupt;
use super::shared::{Progress, TermsFlags, print_result, warn_of_gaps};

const EXAMPLES: &str = "\
The same command again does only what is new, changed or unfinished.
The limits are for the students' games, in which the timeout is the course's 100s unless given.

Examples:
  inarow mark submissions --skeleton practica3 --out results --language es
  inarow mark submissions --skeleton practica3 --out quick --depth 3 --against ninja1 --against medium
  inarow mark --roster class.csv --skeleton practica3 --out results";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Mark {
    /// A folder as a learning platform exports it, with a folder, an archive or loose files for each student
    #[arg(required_unless_present = "roster")]
    folder: Option<PathBuf>,
    /// Add the students in a CSV file with the columns name and player, which is course:FOLDER or an archive
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// Your own checkout of the course, which every agent is compiled against
    #[arg(long, value_name = "CHECKOUT")]
    skeleton: PathBuf,
    /// The folder for the table, the reports and the results so far
    #[arg(short, long, value_name = "RESULTS")]
    out: PathBuf,
    /// The language of the reports [default: that of LANG, or English]
    #[arg(long, visible_alias = "lang", value_name = "CODE", ignore_case = true, value_parser = languages())]
    language: Option<Language>,
    /// The opponents [default: ninja1 ninja2 ninja3 ninja4]
    #[arg(long, value_name = "PLAYER", num_args = 1..)]
    against: Option<Vec<String>>,
    /// Play this many level openings against each opponent, with both colours [default: the standard start]
    #[arg(long, value_name = "N", value_parser = parse_count)]
    rounds: Option<u64>,
    /// How many positions minimax and alpha-beta are checked on [default: 60]
    #[arg(long, value_name = "N", value_parser = parse_count)]
    positions: Option<u64>,
    /// Check every depth up to this one, and minimax to 3 at most [default: 4]
    #[arg(long, value_name = "N")]
    check_depth: Option<u32>,
    /// Chooses the positions and every random choice, which are the same for all students [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Each student's time for a game and its gain after each ply, such as 10s+100ms
    #[arg(long, value_name = "TIME+GAIN")]
    clock: Option<GameTime>,
    #[command(flatten)]
    terms: TermsFlags,
    /// Print the summary as one JSON object
    #[arg(long)]
    json: bool,
    /// Replace a table or reports that have been edited, and results that had other settings
    #[arg(long)]
    force: bool,
}

fn languages() -> impl TypedValueParser<Value = Language> {
    PossibleValuesParser::new(Language::ALL.map(Language::code)).map(|code| Language::of_locale(&code))
}

impl Mark {
    pub fn run(self) -> Result<ExitCode> {
        let mut marking = Marking::new(self.options(), self.submissions()?, &self.skeleton, &self.out, self.force)?;
        warn_of_gaps(true, marking.terms());
        interrupt::wind_up_from_now();
        let mut progress = Progress::new();
        let marked = marking.run(self.terms.concurrency(marking.terms()), &interrupt::SIGNAL, |now| {
            let names = printable(&now.under_way.join(", "));
            let line = format!("Marking {names}; {} of {} agents are done", now.done, now.total);
            progress.show(now.done as u64, now.total as u64, format!("Marking {names}"), Some(line));
            interrupt::until_signalled()
        });
        drop(progress);
        interrupt::end_descendants();
        let usual = || Language::of_locale(&std::env::var("LANG").unwrap_or_default());
        let finished = marking.finish(self.language.unwrap_or_else(usual));
        marked?;
        print_result(finished?, self.json.then_some(ClassMarks::to_json))?;
        Ok(interrupt::exit_status("The same command goes on from here."))
    }

    fn options(&self) -> MarkOptions {
        MarkOptions {
            against: self.against.clone(),
            rounds: self.rounds,
            seed: self.seed,
            positions: self.positions,
            check_depth: self.check_depth,
            terms: Terms { clock: self.clock, ..self.terms.terms() },
        }
    }

    fn submissions(&self) -> Result<Submissions> {
        let mut submissions = Submissions::default();
        if let Some(folder) = &self.folder {
            let apart = [Some(&self.skeleton), Some(&self.out), self.roster.as_ref()];
            submissions.add_folder(folder, &apart.into_iter().flatten().map(PathBuf::as_path).collect::<Vec<_>>())?;
        }
        if let Some(roster) = &self.roster {
            submissions.add_roster(&read_roster(roster)?)?;
        }
        for name in &submissions.skipped {
            writeln!(io::stderr(), "note: {} is nobody's submission, and is skipped", printable(name)).ok();
        }
        Ok(submissions)
    }
}
