//! `inarow solve`: proven results for one position or a stream of them.

use std::cmp::Reverse;
use std::fmt;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::Args;
use inarow::{Limits, Move, Outcome, Position, Record, Solution, Solver, Value, Verdict};
use inarow_core::formats::LineReader;
use inarow_engine::solve::{AllMoves, Goal};
use inarow_platform::Progress;
use indicatif::{ProgressBar, ProgressState};
use serde_json::json;

use crate::batch::answer_standard_input;
use crate::options::{LimitFlags, POSITION_HELP, PositionFlags, ResourceFlags};
use crate::output::{joined_json, milliseconds, moves_json, per_second, short_count, spinner, verdict_json};

const OUTPUT_HELP: &str = "\
With no POSITION it reads one a line from standard input, and prints one line for each, in order.
A drop game prints the position and its score for the side to move: 0 is a draw, and a win is
positive and larger the sooner it comes. With --all it prints the score of each column, or - for
a full one. Scores after the moves on an input line are ignored.";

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
    /// Prove the result of every legal move
    #[arg(long)]
    all: bool,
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

impl Solve {
    pub fn run(self) -> Result<ExitCode> {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let threads = self.resources.threads.map_or_else(cores, usize::from);
        let (flags, settings) = (self.flags, self.resources.settings().book(!self.no_book));
        if let Some(text) = &self.position {
            let record = flags.game.record(Some(text)).or_else(|error| flags.reader().read(text).map_err(|_| error))?;
            let progress = Arc::new(Progress::default());
            let line = progress_line(progress.clone(), !flags.all && !flags.weak);
            let mut solver = Solver::new(&settings.threads(threads));
            let solved = flags.solve(&record, &mut solver, &flags.limits.limits().progress(&progress));
            line.finish_and_clear();
            let solved = solved?;
            writeln!(io::stdout(), "{}", flags.describe(&record, solved.as_ref()))?;
            if let Some(path) = &self.proof {
                let verdict = solved.map_or(record.outcome().map(Verdict::finished), |solved| solved.solution.verdict);
                let verdict = verdict.context("there is no proof to write: a limit ran out")?;
                write_proof(&mut solver, &record, verdict, &flags.limits.limits(), path)?;
            }
            return Ok(ExitCode::SUCCESS);
        }

        let workers = (0..threads).map(|_| {
            let mut solver = Solver::new(&settings.threads(1).shared_by(threads));
            move |record: &Record| {
                let solved = flags.solve(record, &mut solver, &flags.limits.limits())?;
                Ok(flags.describe(record, solved.as_ref()))
            }
        });
        answer_standard_input(flags.reader(), flags.json, workers)
    }
}

impl SolveFlags {
    fn reader(self) -> LineReader {
        LineReader { wanted: self.game.wanted(), always_scored: self.pons }
    }

    /// None for a game that is over. It has moves only with `--all`.
    fn solve(self, record: &Record, solver: &mut Solver, limits: &Limits) -> Result<Option<AllMoves>> {
        if self.fresh {
            solver.clear();
        }
        let (position, goal) = (record.position(), if self.weak { Goal::Weak } else { Goal::Exact });
        Ok(record.outcome().is_none().then(|| solver.solve_for(position, goal, self.all, limits)).transpose()?)
    }

    fn describe(self, record: &Record, solved: Option<&AllMoves>) -> String {
        match (self.json, record.outcome(), solved) {
            (true, ..) => self.as_json(record, solved),
            (false, Some(outcome), _) => format!("{record}\tover: {}", outcome.in_words()),
            (false, None, Some(AllMoves { moves, .. })) if self.all => self.every_move(record, moves),
            (false, None, Some(AllMoves { solution: Solution { verdict: Some(verdict), best, .. }, .. })) => {
                let result = self.result(record.position(), *verdict);
                match best.filter(|_| !self.weak && verdict.outcome != Outcome::Draw) {
                    _ if record.game().has_scores() => format!("{record} {result}"),
                    Some(best) => format!("{record}\t{result}, best {best}"),
                    None => format!("{record}\t{result}"),
                }
            }
            (false, None, _) => format!("{record}\tunknown"),
        }
    }

    fn result(self, position: &Position, verdict: Verdict) -> String {
        match (position.game().has_scores(), verdict.outcome, verdict.score(position)) {
            (true, _, Some(score)) if !self.weak => score.to_string(),
            (true, Outcome::Win(side), _) => (if side == position.side_to_move() { "win" } else { "loss" }).into(),
            (false, Outcome::Win(side), _) if self.weak => format!("{side} wins"),
            _ => verdict.to_string(),
        }
    }

    fn every_move(self, record: &Record, moves: &[(Move, Option<Verdict>)]) -> String {
        let result = |verdict: Option<Verdict>| {
            verdict.map_or("unknown".into(), |verdict| self.result(record.position(), verdict))
        };
        let results: String = if record.game().has_scores() {
            let in_column = |column| moves.iter().find(|(legal, _)| legal.column() == Some(column));
            let columns = (0..record.game().columns()).map(in_column);
            columns.map(|found| found.map_or(" -".into(), |&(_, verdict)| format!(" {}", result(verdict)))).collect()
        } else {
            moves.iter().map(|&(legal, verdict)| format!("\t{legal}: {}", result(verdict))).collect()
        };
        format!("{record}{results}")
    }

    fn as_json(self, record: &Record, solved: Option<&AllMoves>) -> String {
        let (position, solution) = (record.position(), solved.map(|solved| &solved.solution));
        let verdict = solution.map_or(record.outcome().map(Verdict::finished), |solution| solution.verdict);
        let mut rest = json!({
            "best": solution.and_then(|solution| solution.best).map(|best| best.to_string()),
            "nodes": solution.map_or(0, |solution| solution.nodes),
            "ms": solution.map_or(0.0, |solution| milliseconds(solution.elapsed)),
        });
        if self.all {
            let moves = solved.iter().flat_map(|solved| &solved.moves);
            let mut moves: Vec<_> = moves.map(|&(legal, verdict)| (legal, verdict.map(Value::Proven))).collect();
            moves.sort_by_key(|&(_, value)| Reverse(value.map(|value| value.score(position.side_to_move()))));
            rest["moves"] = moves_json(position, &moves);
        }
        joined_json(json!({ "position": record.to_string() }), verdict_json(position, verdict), rest).to_string()
    }
}

/// A line on the terminal that keeps showing how far a solve has come.
fn progress_line(progress: Arc<Progress>, shows_scores: bool) -> ProgressBar {
    let so_far = move |state: &ProgressState, out: &mut dyn fmt::Write| {
        let scores = progress.scores().filter(|_| shows_scores);
        let scores = scores.map(|scores| format!("the score is {} to {}, ", scores.start(), scores.end()));
        let (nodes, speed) =
            (short_count(progress.nodes() as f64), short_count(per_second(progress.nodes(), state.elapsed())));
        // The line is only a courtesy.
        let _ = write!(out, "{}{nodes} nodes, {speed} a second", scores.unwrap_or_default());
    };
    let line = spinner("{spinner} solving: {so_far}, {elapsed}");
    line.set_style(line.style().with_key("so_far", so_far));
    line.enable_steady_tick(Duration::from_millis(200));
    line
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
