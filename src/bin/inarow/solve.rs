//! `inarow solve`: proven results for one position or a stream of them.

use std::cmp::Reverse;
use std::fmt;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

use anyhow::{Context, Result};
use clap::Args;
use inarow::{Attack, Bound, Limits, Move, Outcome, Position, Record, Settings, Solver, Stop, Value, Verdict};
use inarow_core::formats::LineReader;
use inarow_engine::solve::{AllMoves, Goal};
use inarow_job::{Job, Request, Worker};
use inarow_platform::Progress;
use inarow_platform::output::{Destination, Existing, file_error};
use indicatif::{ProgressBar, ProgressState};
use serde_json::json;

use crate::analyze::bounded_moves_json;
use crate::batch::answer_standard_input;
use crate::options::{LimitFlags, POSITION_HELP, PositionFlags, ResourceFlags};
use crate::output::{joined_json, milliseconds, move_names, per_second, short_count, spinner, verdict_json};

const OUTPUT_HELP: &str = "\
With no POSITION it reads one a line from standard input, and prints one line for each, in order.
A drop game prints the position and its score for the side to move: 0 is a draw, and a win is
positive and larger the sooner it comes. With --all it prints the score of each column, or - for
a full one. Scores after the moves on an input line are ignored.
When a limit or Ctrl-C ends a solve, it prints what it has proved.";

/// The exit status of a program that Ctrl-C has ended.
const INTERRUPTED: u8 = 130;

#[derive(Args)]
#[command(after_help = OUTPUT_HELP)]
pub struct Solve {
    #[arg(help = POSITION_HELP)]
    position: Option<String>,
    #[command(flatten)]
    flags: SolveFlags,
    /// Write a proof of the win or the draw to this file, for `inarow verify`
    #[arg(long, value_name = "FILE", requires = "position")]
    proof: Option<PathBuf>,
    /// Replace the proof file if it exists
    #[arg(long, requires = "proof")]
    force: bool,
    /// Keep the work in this folder, so that the same command goes on from there
    #[arg(long, value_name = "FOLDER", requires = "position", conflicts_with_all = ["proof", "depth", "by"])]
    job: Option<PathBuf>,
    /// Do not look up Connect Four's openings or the proof of gomoku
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
    /// In five in a row, admit only a win of the side to move by fours, or by fours and threes
    #[arg(long, value_name = "fours|threats", conflicts_with_all = ["all", "weak", "proof"])]
    by: Option<Attack>,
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
        let settings = self.resources.settings().book(!self.no_book);
        match &self.position {
            Some(text) => self.solve_one(text, &settings.threads(threads)),
            None => self.solve_stream(threads, &settings),
        }
    }

    fn solve_one(&self, text: &str, settings: &Settings) -> Result<ExitCode> {
        let flags = self.flags;
        let record = flags.game.record(Some(text)).or_else(|error| flags.reader().read(text).map_err(|_| error))?;
        let claim = |path: &Path| Destination::new(path, Existing::replace_if(self.force), &[Path::new(text)]);
        let destination = self.proof.as_deref().map(claim).transpose()?;
        let stop = Stop::new();
        let limits = flags.limits.limits().stop(&stop);
        ctrlc::set_handler(move || {
            if stop.is_requested() {
                std::process::exit(INTERRUPTED.into());
            }
            stop.request();
        })?;

        let mut worker = Worker::new(settings);
        if let Some(attack) = flags.by.filter(|_| record.outcome().is_none()) {
            writeln!(io::stdout(), "{}", flags.solve_by(attack, &record, &mut worker.solver, &limits)?)?;
            return Ok(ExitCode::SUCCESS);
        }
        let solved = match self.job.as_deref().filter(|_| record.outcome().is_none()) {
            Some(folder) => flags.solve_as_job(&record, folder, &mut worker, &limits)?,
            None => {
                let progress = Arc::new(Progress::default());
                let line = progress_line(progress.clone(), !flags.all && !flags.weak);
                let solved = flags.solve(&record, &mut worker.solver, &limits.clone().progress(&progress));
                line.finish_and_clear();
                solved?
            }
        };
        let mut solver = worker.solver;
        writeln!(io::stdout(), "{}", flags.describe(&record, &solved, &mut solver)?)?;
        if let Some(bounds) = &solved.solution.bounds
            && solved.solution.score.is_none()
            && !(flags.json || flags.weak || flags.all)
        {
            writeln!(io::stderr(), "note: the score is from {} to {}", bounds.start(), bounds.end())?;
        }
        if let Some(destination) = destination {
            let verdict = solved.solution.verdict.context("there is no proof to write: a limit ran out")?;
            write_proof(&mut solver, record.position(), verdict, &limits, &destination)?;
        }
        Ok(ExitCode::SUCCESS)
    }

    fn solve_stream(&self, threads: usize, settings: &Settings) -> Result<ExitCode> {
        let flags = self.flags;
        let interruption = Interruption::watch()?;
        let workers = (0..threads).map(|_| {
            let mut solver = Solver::new(&settings.threads(1).shared_by(threads));
            let interruption = interruption.clone();
            let limits = flags.limits.limits().stop(&interruption.stop);
            move |record: &Record| {
                interruption.guard(|| {
                    if let Some(attack) = flags.by.filter(|_| record.outcome().is_none()) {
                        return flags.solve_by(attack, record, &mut solver, &limits);
                    }
                    let solved = flags.solve(record, &mut solver, &limits)?;
                    flags.describe(record, &solved, &mut solver)
                })
            }
        });
        let status = answer_standard_input(flags.reader(), flags.json, workers)?;
        Ok(if interruption.stop.is_requested() { INTERRUPTED.into() } else { status })
    }
}

/// What Ctrl-C does to a stream: the positions that were begun are printed as far as they are proved, and no more.
#[derive(Default)]
struct Interruption {
    stop: Stop,
    /// How many positions are being solved.
    busy: AtomicUsize,
}

impl Interruption {
    fn watch() -> Result<Arc<Self>> {
        const PRINTING_TIME: Duration = Duration::from_millis(250);
        let interruption = Arc::new(Self::default());
        let shared = interruption.clone();
        ctrlc::set_handler(move || {
            shared.stop.request();
            while shared.busy.load(SeqCst) > 0 {
                std::thread::sleep(Duration::from_millis(10));
            }
            std::thread::sleep(PRINTING_TIME);
            // The main thread may be waiting for input.
            std::process::exit(INTERRUPTED.into());
        })?;
        Ok(interruption)
    }

    /// Does one position's work, unless Ctrl-C has come: then it waits for the program to end.
    fn guard<T>(&self, work: impl FnOnce() -> T) -> T {
        while self.stop.is_requested() {
            std::thread::park();
        }
        self.busy.fetch_add(1, SeqCst);
        let answer = work();
        self.busy.fetch_sub(1, SeqCst);
        answer
    }
}

impl SolveFlags {
    fn reader(self) -> LineReader {
        LineReader { wanted: self.game.wanted(), always_scored: self.pons }
    }

    /// It has moves only with `--all`, in a game that is not over.
    fn solve(self, record: &Record, solver: &mut Solver, limits: &Limits) -> Result<AllMoves> {
        if self.fresh {
            solver.clear();
        }
        if let Some(outcome) = record.outcome() {
            return Ok(AllMoves::finished(record.position(), outcome));
        }
        solver.expect_game(record);
        Ok(solver.solve_for(record.position(), self.goal(), self.all, limits)?)
    }

    fn solve_as_job(self, record: &Record, folder: &Path, worker: &mut Worker, limits: &Limits) -> Result<AllMoves> {
        let request = Request { position: *record.position(), goal: self.goal(), every_move: self.all };
        let mut job = Job::open(folder, request)?;
        let line = spinner("{spinner} {wide_msg}");
        line.enable_steady_tick(Duration::from_millis(200));
        let worked = job.run(worker, limits, |status| line.set_message(status.to_string()));
        line.finish_and_clear();
        worked?;
        if !job.is_finished() {
            writeln!(io::stderr(), "note: the same command goes on from here: {}", job.status())?;
        }
        Ok(job.solution(&mut worker.solver)?)
    }

    /// Its answer has the whole line, which is what such a win is asked for.
    fn solve_by(self, attack: Attack, record: &Record, solver: &mut Solver, limits: &Limits) -> Result<String> {
        let (solution, line) = solver.solve_by(record.position(), attack, limits)?;
        Ok(match solution.verdict {
            _ if self.json => self.as_json(record, &AllMoves { solution, moves: Vec::new() }, &line),
            Some(verdict) => format!("{record}\t{verdict}: {}", move_names(&line).join(" ")),
            None => format!("{record}\tunknown"),
        })
    }

    fn goal(self) -> Goal {
        if self.weak { Goal::Weak } else { Goal::Exact }
    }

    fn describe(self, record: &Record, solved: &AllMoves, solver: &mut Solver) -> Result<String> {
        if self.json {
            let line = solver.line(record.position(), &solved.solution)?;
            return Ok(self.as_json(record, solved, &line));
        }
        if let Some(outcome) = record.outcome() {
            return Ok(format!("{record}\tover: {}", outcome.in_words()));
        }
        if self.all {
            return Ok(self.every_move(record, &solved.moves));
        }
        let Some(verdict) = solved.solution.verdict else { return Ok(format!("{record}\tunknown")) };
        let result = self.result(record.position(), verdict);
        let gap = gap_before_scores(record);
        Ok(match solved.solution.best {
            _ if record.game().has_scores() && (self.weak || verdict.shortest) => format!("{record}{gap}{result}"),
            _ if self.weak || verdict.outcome == Outcome::Draw => format!("{record}\t{result}"),
            Some(best) => format!("{record}\t{verdict}, best {best}"),
            None => format!("{record}\t{verdict}"),
        })
    }

    /// A verdict in one word or number in a drop game, and in a few words in any other.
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
            let scores: Vec<_> =
                columns.map(|found| found.map_or("-".into(), |&(_, verdict)| result(verdict))).collect();
            format!("{}{}", gap_before_scores(record), scores.join(" "))
        } else {
            moves.iter().map(|&(legal, verdict)| format!("\t{legal}: {}", result(verdict))).collect()
        };
        format!("{record}{results}")
    }

    fn as_json(self, record: &Record, solved: &AllMoves, line: &[Move]) -> String {
        let position = record.position();
        let solution = &solved.solution;
        let mut proved = verdict_json(position, solution.verdict);
        if let Some(bounds) = &solution.bounds {
            proved.insert("bounds".into(), json!([bounds.start(), bounds.end()]));
        }
        let mut rest = json!({
            "best": solution.best.map(|best| best.to_string()),
            "line": move_names(line),
            "nodes": solution.nodes,
            "ms": milliseconds(solution.elapsed),
        });
        if self.all {
            let mut moves: Vec<_> =
                solved.moves.iter().map(|&(legal, verdict)| (legal, verdict.map(Value::Proven))).collect();
            moves.sort_by_key(|&(_, value)| Reverse(value.map(|value| value.score(position.side_to_move()))));
            rest["moves"] = bounded_moves_json(position, &moves, |_| Bound::Exact);
        }
        joined_json(json!({ "position": record.to_string() }), proved, rest).to_string()
    }
}

/// Where spaces stand between the moves, a score must not look like one more.
fn gap_before_scores(record: &Record) -> char {
    if record.game().has_digit_moves() { ' ' } else { '\t' }
}

/// A line on the terminal that keeps showing how far a solve has come.
fn progress_line(progress: Arc<Progress>, shows_scores: bool) -> ProgressBar {
    let so_far = move |state: &ProgressState, out: &mut dyn fmt::Write| {
        let scores = progress.scores().filter(|_| shows_scores);
        let scores = scores.map(|scores| format!("the score is {} to {}, ", scores.start(), scores.end()));
        let nodes = short_count(progress.nodes() as f64);
        let speed = short_count(per_second(progress.nodes(), state.elapsed()));
        // The line is only a courtesy.
        let _ = write!(out, "{}{nodes} nodes, {speed} a second", scores.unwrap_or_default());
    };
    let line = spinner("{spinner} solving: {so_far}, {elapsed}");
    line.set_style(line.style().with_key("so_far", so_far));
    line.enable_steady_tick(Duration::from_millis(200));
    line
}

fn write_proof(
    solver: &mut Solver,
    start: &Position,
    verdict: Verdict,
    limits: &Limits,
    to: &Destination,
) -> Result<()> {
    let proof = solver.proof(start, verdict, limits)?;
    let mut file = to.create()?;
    let positions = proof.write(&mut file).map_err(|error| file_error(to.path(), error))?;
    file.finish()?;
    Ok(writeln!(io::stderr(), "Wrote a proof of {positions} positions to {}.", to.path().display())?)
}
