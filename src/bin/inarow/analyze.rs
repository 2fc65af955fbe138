//! `inarow analyze`: the value of each legal move.

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use inarow::{Analysis, Analyzer, Limits, Move, Player, Record, Stop, Value, Verdict};
use inarow_arena::{is_outside, usual_game};
use serde_json::{Value as Json, json};

use crate::arena::ask;
use crate::board::{draw, status};
use crate::options::{LimitFlags, POSITION_HELP, PositionFlags, ResourceFlags, SeedFlag};
use crate::output::{
    joined_json, milliseconds, move_names, moves_json, per_second, short_count, spinner, value_in_words, verdict_json,
};

const DEFAULT_TIME: Duration = Duration::from_secs(3);

#[derive(Args)]
#[command(after_help = "With no limit it works for 3 s. Ctrl-C prints what it has so far.")]
pub struct Analyze {
    #[arg(help = POSITION_HELP)]
    position: Option<String>,
    /// Show one player's move, value and nodes instead, such as minimax:depth=4,eval=centre or course:.
    #[arg(short, long)]
    player: Option<String>,
    /// Do not look up Connect Four openings
    #[arg(long)]
    no_book: bool,
    #[command(flatten)]
    game: PositionFlags,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    resources: ResourceFlags,
    #[command(flatten)]
    seed: SeedFlag,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// What is printed, whether it came from an analysis or from one player.
#[derive(Default)]
struct Findings {
    moves: Vec<(Move, Option<Value>)>,
    line: Vec<Move>,
    /// If there are any, only the moves that begin them are shown to a person.
    lines: Vec<Vec<Move>>,
    depth: u32,
    nodes: u64,
    elapsed: Duration,
}

impl Analyze {
    pub fn run(self) -> Result<ExitCode> {
        let record = self.game.record_in(usual_game(self.player.as_slice()), self.position.as_deref())?;
        let stop = Stop::new();
        let limits = self.limits.limits().stop(&stop);
        let interrupt = stop.clone();
        ctrlc::set_handler(move || interrupt.request())?;
        if let Some(player) = self.player.as_ref().filter(|player| is_outside(player) && record.outcome().is_none()) {
            writeln!(io::stdout(), "{}", ask(player, &record, self.limits, self.seed.seed(), self.json, &stop)?)?;
            return Ok(ExitCode::SUCCESS);
        }
        let findings = match record.outcome() {
            Some(_) => Findings::default(),
            None => self.investigate(&record, limits)?,
        };
        let text = if self.json { as_json(&record, &findings).to_string() } else { as_text(&record, &findings) };
        writeln!(io::stdout(), "{text}")?;
        Ok(ExitCode::SUCCESS)
    }

    fn investigate(&self, record: &Record, limits: Limits) -> Result<Findings> {
        let settings = self.resources.settings().book(!self.no_book).seed(self.seed.seed());
        if let Some(player) = &self.player {
            let choice = Player::new(player, &settings)?.choose(record, &limits)?;
            let moves = vec![(choice.best, choice.value)];
            return Ok(Findings {
                moves,
                line: choice.line,
                lines: Vec::new(),
                depth: choice.depth,
                nodes: choice.nodes,
                elapsed: choice.elapsed,
            });
        }
        let progress = spinner("{spinner} {wide_msg}");
        let analysis = Analyzer::new(&settings).analyze(record, &limits.or_time(DEFAULT_TIME), |analysis| {
            let (best, value) = analysis.moves[0];
            progress.set_message(format!(
                "depth {}: {best}, {}",
                analysis.depth,
                value_in_words(record.position(), value)
            ));
        });
        progress.finish_and_clear();
        let Analysis { moves, line, lines, depth, nodes, elapsed, .. } = analysis?;
        let moves = moves.into_iter().map(|(candidate, value)| (candidate, Some(value))).collect();
        Ok(Findings { moves, line, lines, depth, nodes, elapsed })
    }
}

fn as_text(record: &Record, findings: &Findings) -> String {
    let mut lines = vec![draw(record), String::new(), status(record)];
    if findings.moves.is_empty() {
        return lines.join("\n");
    }
    lines.extend(if findings.lines.is_empty() { every_move(record, findings) } else { best_few(record, findings) });
    let Findings { depth, nodes, elapsed, .. } = *findings;
    lines.push(format!(
        "Depth {depth}, {nodes} nodes in {elapsed:.2?}, {} nodes/s",
        short_count(per_second(nodes, elapsed))
    ));
    lines.join("\n")
}

fn every_move(record: &Record, findings: &Findings) -> Vec<String> {
    let mut lines = vec!["\nMove  Value".into()];
    for &(candidate, value) in &findings.moves {
        let words = value.map_or("not searched".into(), |value| value_in_words(record.position(), value));
        lines.push(format!("{candidate:>4}  {words}"));
    }
    if findings.moves.iter().any(|(_, value)| matches!(value, Some(Value::Estimate(_)))) {
        lines.push("Numbers are estimates, and higher is better for the side to move.".into());
    }
    lines.push(format!("\nBest line: {}", move_names(&findings.line).join(" ")));
    lines
}

fn best_few(record: &Record, findings: &Findings) -> Vec<String> {
    let words = |value: Value| match value.chance(record.game()) {
        Some(chance) => format!("about {chance}%"),
        None => value_in_words(record.position(), value),
    };
    let values: Vec<_> =
        findings.moves[..findings.lines.len()].iter().filter_map(|&(_, value)| value.map(words)).collect();
    let width = values.iter().map(String::len).max().unwrap_or(0);
    let row = |(line, value): (&Vec<Move>, &String)| {
        format!("{:>4}  {value:width$}  {}", line[0], move_names(&line[1..]).join(" "))
    };
    let mut lines = vec![format!("\nMove  {:width$}  Then", "Value")];
    lines.extend(findings.lines.iter().zip(&values).map(row));
    lines.push("A percentage is the engine's estimate of the mover's chances. --json lists every move.\n".into());
    lines
}

fn as_json(record: &Record, findings: &Findings) -> Json {
    let position = record.position();
    let score = |value: Option<Value>| value.map(|value| value.score(position.side_to_move()));
    let proven = |value: Option<Value>| value.and_then(Value::verdict);
    let best = findings.moves.first().and_then(|&(_, value)| value);
    // The best move's win settles the position, but its length, a draw or a loss needs every move.
    let all_exact = findings.moves.iter().all(|&(_, value)| proven(value).is_some_and(|verdict| verdict.shortest));
    let all_proven = findings.moves.iter().all(|&(_, value)| proven(value).is_some());
    let mut verdict =
        proven(best).filter(|_| all_proven || score(best) > Some(0)).or(record.outcome().map(Verdict::finished));
    verdict.iter_mut().for_each(|verdict| verdict.shortest &= all_exact);
    joined_json(
        json!({ "position": record.to_string(), "value": score(best) }),
        verdict_json(position, verdict),
        json!({
            "best": findings.line.first().map(ToString::to_string),
            "moves": moves_json(position, &findings.moves),
            "line": move_names(&findings.line),
            "depth": findings.depth,
            "nodes": findings.nodes,
            "ms": milliseconds(findings.elapsed),
        }),
    )
}
