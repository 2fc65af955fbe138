//! `inarow review`: what decided a game, and why.

mod annotate;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Args;
use inarow::{Analyzer, Game, Outcome, Record, Side, Stop, Value};
use inarow_controller::{Words, mistake_in_words};
use inarow_core::formats::{Remark, Transcript};
use inarow_core::language::Language;
use inarow_engine::coach::{Mistake, MistakeKind, leading};
use inarow_engine::player::{Review as Findings, TurningPoint, worth};
use inarow_platform::output::{Destination, Existing};
use serde_json::{Value as Json, json};

use crate::board::scene;
use crate::options::{LimitFlags, POSITION_HELP, PositionFlags, ResourceFlags};
use crate::output::{joined_json, move_names, side_name, spinner, verdict_json};

const DEFAULT_TIME: Duration = Duration::from_secs(2);

#[derive(Args)]
#[command(after_help = "With no limit each position gets 2 s. Ctrl-C prints what it has so far.")]
pub struct Review {
    #[arg(help = POSITION_HELP)]
    position: String,
    #[command(flatten)]
    game: PositionFlags,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    resources: ResourceFlags,
    /// List every mistake, and the best play after each that changed the result
    #[arg(long)]
    all: bool,
    /// Also write the record as SGF, with the review as comments and variations
    #[arg(short, long, value_name = "FILE.sgf")]
    out: Option<PathBuf>,
    /// Replace that file if it exists
    #[arg(long, requires = "out")]
    force: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Review {
    pub fn run(self) -> Result<ExitCode> {
        let mut transcript = self.game.transcript_in(Game::default(), Some(&self.position))?;
        let destination = self.out.as_deref().map(|path| self.destination(path, &transcript)).transpose()?;
        let record = transcript.main_line();
        let stop = Stop::new();
        let limits = self.limits.limits().or_time(DEFAULT_TIME).stop(&stop);
        ctrlc::set_handler(move || stop.request())?;
        let progress = spinner("{spinner} {pos} of {len} positions");
        progress.set_length(record.positions().len() as u64);
        let mut analyzer = Analyzer::new(&self.resources.settings());
        let findings = analyzer.review(&record, &limits, |so_far| {
            progress.set_position(so_far.values.iter().flatten().count() as u64);
        });
        let reviewed = findings.and_then(|findings| Ok((analyzer.mistakes(&record, &findings, &limits)?, findings)));
        progress.finish_and_clear();
        let (mistakes, findings) = reviewed?;
        let text = match self.json {
            true => as_json(&record, &findings, &mistakes).to_string(),
            false => format!("{}\n\n{}", scene(&transcript, &record), as_text(&record, &findings, &mistakes, self.all)),
        };
        if let Some(destination) = destination {
            annotate::annotate(&mut transcript, &words_for(record.game()), &findings, &mistakes);
            destination.write(transcript.to_sgf())?;
        }
        writeln!(io::stdout(), "{text}")?;
        Ok(ExitCode::SUCCESS)
    }

    fn destination(&self, path: &Path, transcript: &Transcript) -> Result<Destination> {
        let is_sgf = path.extension().is_none_or(|ending| ending.eq_ignore_ascii_case("sgf"));
        ensure!(is_sgf, "{}: a review is written as SGF, so its name should end in .sgf", path.display());
        let is_whole = !transcript.remarks.iter().any(|remark| matches!(remark, Remark::MainLineOnly { .. }));
        if !is_whole {
            writeln!(io::stderr(), "note: {} will have only that line", path.display())?;
        }
        Ok(Destination::new(path, Existing::replace_if(self.force), &[Path::new(&self.position)])?)
    }
}

fn words_for(game: Game) -> Words {
    let mut words = Words::new(Language::En);
    words.name_sides(|side| side_name(game, side));
    words
}

fn as_text(record: &Record, findings: &Findings, mistakes: &[Mistake], lists_all: bool) -> String {
    let game = record.game();
    let mut lines = vec![chart(record, findings), String::new()];
    let words = words_for(game);
    let told = if lists_all { (0..mistakes.len()).collect() } else { leading(record, mistakes, None) };
    for mistake in told.iter().map(|&index| &mistakes[index]) {
        lines.push(mistake_in_words(&words, record, mistake));
        let point = findings.turning_points.iter().find(|point| lists_all && point.ply == mistake.ply);
        if let Some(point) = point.filter(|point| !point.refutation.is_empty()) {
            lines.push(format!("  Best play after it: {}", move_names(&point.refutation).join(" ")));
        }
        let seats =
            if record.positions()[mistake.ply].side_to_move() == Side::X { "human perfect" } else { "perfect human" };
        let flag = if game == Game::default() { String::new() } else { format!(" --game {game}") };
        lines
            .push(format!("  Try again from here: inarow play {seats}{flag} --from \"{}\"", record.up_to(mistake.ply)));
    }
    if told.len() < mistakes.len() {
        lines.push(format!("--all lists all {} mistakes.", mistakes.len()));
    }
    let unproven = findings.values.iter().filter(|value| value.and_then(Value::verdict).is_none()).count();
    if unproven > 0 {
        lines.push(format!(
            "Positions not proven in time, which may hide a turning point: {unproven}. Try a longer --time."
        ));
    } else if findings.turning_points.is_empty() {
        lines.push(match findings.verdict(0).map(|verdict| verdict.outcome) {
            Some(Outcome::Win(side)) => {
                format!("No move changed the result: {} had a forced win from the start.", side_name(game, side))
            }
            _ => "No move changed the result.".into(),
        });
        lines.extend(weakest_defence(record, findings));
    }
    lines.join("\n")
}

/// Even in a game that was lost throughout, there may be a move that gave in much sooner than it had to.
fn weakest_defence(record: &Record, findings: &Findings) -> Option<String> {
    // The plies that the best defence would have lasted, and those that the move did.
    let lengths = |ply: usize| {
        let before = findings.verdict(ply)?;
        let longest = before.plies?.checked_sub(1)?;
        let actual = findings.verdict(ply + 1)?.plies?;
        let is_lost = before.outcome == Outcome::Win(!record.positions()[ply].side_to_move());
        (is_lost && before.shortest && actual < longest).then_some((ply, longest, actual))
    };
    let concessions = (0..record.moves().len()).rev().filter_map(lengths);
    let (ply, longest, actual) = concessions.max_by_key(|&(_, longest, actual)| longest - actual)?;
    let side = side_name(record.game(), record.positions()[ply].side_to_move());
    let played = record.moves()[ply];
    let better = findings.best[ply]?;
    Some(format!(
        "Move {}, {played}, was {side}'s weakest defence: {better} holds out for {longest} more plies, and {played} for at most {actual}.",
        ply + 1
    ))
}

/// A row for each result, and a column for the position after each move.
fn chart(record: &Record, findings: &Findings) -> String {
    let name = |side| format!("{} wins", side_name(record.game(), side));
    let mut lines = Vec::new();
    for (label, level) in
        [(name(Side::X), Some(1)), ("draw".into(), Some(0)), (name(Side::O), Some(-1)), ("not proven".into(), None)]
    {
        let is_here = |value: &Option<Value>| {
            value.and_then(Value::verdict).map(|verdict| worth(verdict.outcome, Side::X)) == level
        };
        if level.is_some() || findings.values.iter().any(is_here) {
            let marks: String = findings.values.iter().map(|value| if is_here(value) { '█' } else { '·' }).collect();
            lines.push(format!("{label:>11} {marks}"));
        }
    }
    let scale: String = (0..findings.values.len()).step_by(5).map(|ply| format!("{ply:<5}")).collect();
    lines.push(format!("{:>11} {}", "after move", scale.trim_end()));
    lines.join("\n")
}

fn as_json(record: &Record, findings: &Findings, mistakes: &[Mistake]) -> Json {
    let values: Vec<Json> = (record.positions().iter().zip(&findings.values))
        .map(|(position, value)| {
            let score = json!({ "value": value.map(|value| value.score(position.side_to_move())) });
            joined_json(score, verdict_json(position, value.and_then(Value::verdict)), json!({}))
        })
        .collect();
    let point = |point: &TurningPoint| {
        json!({
            "ply": point.ply + 1,
            "side": point.side.to_string(),
            "move": point.played.to_string(),
            "before": point.before.outcome.to_string(),
            "after": point.after.outcome.to_string(),
            "best": point.better.to_string(),
            "line": move_names(&point.refutation),
        })
    };
    let points: Vec<Json> = findings.turning_points.iter().map(point).collect();
    let mistake = |mistake: &Mistake| {
        json!({
            "ply": mistake.ply + 1,
            "side": record.positions()[mistake.ply].side_to_move().to_string(),
            "move": record.moves()[mistake.ply].to_string(),
            "best": mistake.better,
            "kind": mistake.kind,
            "proven": mistake.kind != MistakeKind::Estimate,
        })
    };
    json!({
        "position": record.to_string(),
        "moves": move_names(record.moves()),
        "values": values,
        "turning_points": points,
        "mistakes": mistakes.iter().map(mistake).collect::<Vec<_>>(),
    })
}
