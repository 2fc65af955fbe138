//! `inarow solve`: proven results for one position or a stream of them.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::Args;
use inarow::internal::formats::read_typed;
use inarow::internal::platform::{LineTooLong, Lines};
use inarow::internal::rules::MAX_POSITION_BYTES;
use inarow::{Limits, Outcome, Record, Solution, Solver, Verdict};
use serde_json::json;

use crate::batch::map_in_order;
use crate::options::{LimitFlags, POSITION_HELP, PositionFlags, ResourceFlags};
use crate::output::{joined_json, milliseconds, spinner, verdict_json};
use crate::scored_line::without_score;

const OUTPUT_HELP: &str = "\
With no POSITION it reads one a line from standard input, and prints one line for each, in order.
A drop game prints the position and its score for the side to move: 0 is a draw, and a win is
positive and larger the sooner it comes. A score after the moves on an input line is ignored.";

#[derive(Args)]
#[command(after_help = OUTPUT_HELP)]
pub struct Solve {
    #[arg(help = POSITION_HELP)]
    position: Option<String>,
    #[command(flatten)]
    flags: SolveFlags,
    /// Write the winner's whole strategy to this file, for `inarow verify`
    #[arg(long, value_name = "FILE", requires = "position")]
    proof: Option<PathBuf>,
    /// Do not look up Connect Four openings
    #[arg(long)]
    no_book: bool,
    #[command(flatten)]
    resources: ResourceFlags,
}

/// What to do with each position.
#[derive(Args, Clone, Copy)]
struct SolveFlags {
    /// Find only who wins, not how soon
    #[arg(long)]
    weak: bool,
    /// Every input line ends with a score, so "7 2" is one move
    #[arg(long)]
    pons: bool,
    /// Empty the table before each line, as benchmarks do
    #[arg(long)]
    fresh: bool,
    #[command(flatten)]
    game: PositionFlags,
    #[command(flatten)]
    limits: LimitFlags,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
}

/// What to print for one line of input.
struct Answer {
    text: Option<String>,
    failed: bool,
}

impl Solve {
    pub fn run(self) -> Result<ExitCode> {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let threads = self.resources.threads.map_or_else(cores, usize::from);
        let (flags, settings) = (self.flags, self.resources.settings().book(!self.no_book));
        if let Some(text) = &self.position {
            let record = flags.game.record(Some(text)).or_else(|error| flags.read_line(text).map_err(|_| error))?;
            let progress = spinner("{spinner} solving, {elapsed}");
            progress.enable_steady_tick(Duration::from_millis(200));
            let mut solver = Solver::new(&settings.threads(threads));
            let solution = flags.solve(&record, &mut solver);
            progress.finish_and_clear();
            let solution = solution?;
            writeln!(io::stdout(), "{}", flags.describe(&record, solution.as_ref()))?;
            if let Some(path) = &self.proof {
                let verdict = solution.map_or(record.outcome().map(Verdict::finished), |solution| solution.verdict);
                let verdict = verdict.context("there is no proof to write: a limit ran out")?;
                write_proof(&mut solver, &record, verdict, &flags.limits.limits(), path)?;
            }
            return Ok(ExitCode::SUCCESS);
        }

        let progress = spinner("{spinner} {human_pos} lines, {per_sec}, {elapsed}");
        if io::stdin().is_terminal() {
            progress.finish_and_clear();
            writeln!(io::stderr(), "Type one position a line, and Ctrl-D to end.")?;
        }
        let workers = (0..threads).map(|_| {
            let mut solver = Solver::new(&settings.threads(1).shared_by(threads));
            move |(index, line): (usize, io::Result<_>)| {
                line.map(|line| flags.answer_line(index + 1, line, &mut solver))
            }
        });
        let lines = Lines::new(BufReader::new(io::stdin()), MAX_POSITION_BYTES).enumerate();
        // Answers that scroll by on the same terminal are progress enough.
        let show_progress = !io::stdout().is_terminal();
        let mut failed = false;
        let result = map_in_order(lines, workers.collect(), |answer| {
            let answer = answer?;
            failed |= answer.failed;
            if show_progress {
                progress.inc(1);
            }
            Ok(answer.text.map_or(Ok(()), |text| io::stdout().write_all((text + "\n").as_bytes()))?)
        });
        progress.finish_and_clear();
        result.map(|()| if failed { ExitCode::FAILURE } else { ExitCode::SUCCESS })
    }
}

impl SolveFlags {
    fn answer_line(self, number: usize, line: Result<String, LineTooLong>, solver: &mut Solver) -> Answer {
        let result = match line {
            Ok(line) if line.trim().is_empty() || line.trim_start().starts_with('#') => {
                return Answer { text: (!self.json).then_some(line), failed: false };
            }
            Ok(line) => self
                .read_line(&line)
                .and_then(|record| Ok(self.describe(&record, self.solve(&record, solver)?.as_ref()))),
            Err(error) => Err(error.into()),
        };
        let failed = result.is_err();
        let text = result.unwrap_or_else(|error| match self.json {
            true => json!({ "line": number, "error": error.to_string() }).to_string(),
            false => format!("error: line {number}: {error}"),
        });
        Answer { text: Some(text), failed }
    }

    fn read_line(self, line: &str) -> Result<Record> {
        let line = line.split_once(" #").or(line.split_once("\t#")).map_or(line, |(before, _)| before);
        let game = self.game.flag.game();
        let text = if game.has_scores() { without_score(game, line, self.pons)? } else { line };
        Ok(read_typed(text, self.game.wanted())?.main_line())
    }

    /// None for a game that is over.
    fn solve(self, record: &Record, solver: &mut Solver) -> Result<Option<Solution>> {
        if self.fresh {
            solver.clear();
        }
        let solve = if self.weak { Solver::solve_weak } else { Solver::solve };
        Ok(record.outcome().is_none().then(|| solve(solver, record.position(), &self.limits.limits())).transpose()?)
    }

    fn describe(self, record: &Record, solution: Option<&Solution>) -> String {
        match (self.json, record.outcome(), solution) {
            (true, ..) => as_json(record, solution),
            (false, Some(outcome), _) => format!("{record}\tover: {}", outcome.in_words()),
            (false, None, Some(Solution { verdict: Some(verdict), score, best, .. })) => {
                match (record.game().has_scores(), verdict.outcome, score, best) {
                    (true, _, Some(score), _) if !self.weak => format!("{record} {score}"),
                    (true, Outcome::Draw, ..) => format!("{record} draw"),
                    (true, Outcome::Win(side), ..) if side == record.position().side_to_move() => {
                        format!("{record} win")
                    }
                    (true, ..) => format!("{record} loss"),
                    (_, Outcome::Win(side), ..) if self.weak => format!("{record}\t{side} wins"),
                    (_, Outcome::Win(_), _, Some(best)) => format!("{record}\t{verdict}, best {best}"),
                    _ => format!("{record}\t{verdict}"),
                }
            }
            (false, None, _) => format!("{record}\tunknown"),
        }
    }
}

fn write_proof(solver: &mut Solver, record: &Record, verdict: Verdict, limits: &Limits, path: &Path) -> Result<()> {
    let proof = solver.proof(record.position(), verdict, limits)?;
    let write = || {
        let mut file = BufWriter::new(File::create(path)?);
        proof.write(&mut file).and_then(|positions| file.flush().map(|()| positions))
    };
    let positions = write().with_context(|| path.display().to_string())?;
    Ok(writeln!(io::stderr(), "Wrote a proof of {positions} positions to {}.", path.display())?)
}

fn as_json(record: &Record, solution: Option<&Solution>) -> String {
    let verdict = solution.map_or(record.outcome().map(Verdict::finished), |solution| solution.verdict);
    let effort = json!({
        "best": solution.and_then(|solution| solution.best).map(|best| best.to_string()),
        "nodes": solution.map_or(0, |solution| solution.nodes),
        "ms": solution.map_or(0.0, |solution| milliseconds(solution.elapsed)),
    });
    joined_json(json!({ "position": record.to_string() }), verdict_json(record.position(), verdict), effort).to_string()
}
