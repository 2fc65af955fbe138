//! `inarow analyze`: the value of each legal move.

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::{Args, value_parser};
use inarow::{
    Analysis, Analyzer, Balanced, Bound, Choice, Focus, Limits, Move, Player, Position, Record, Stop, Value, Verdict,
};
use inarow_arena::{is_outside, usual_game};
use serde_json::{Value as Json, json};

use crate::arena::ask;
use crate::board::scene;
use crate::options::{LimitFlags, POSITION_HELP, PositionFlags, ResourceFlags, SeedFlag};
use crate::output::{
    joined_json, milliseconds, move_names, moves_json, per_second, short_count, side_name, spinner, value_in_words,
    verdict_json,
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
    /// In five in a row, value so many of the best moves exactly [default: 5]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=400), conflicts_with = "player")]
    lines: Option<u16>,
    /// Search only these moves, such as "g7 j9"
    #[arg(long, value_name = "MOVES", conflicts_with = "player")]
    moves: Option<String>,
    /// Find instead the moves, or the pairs of moves, that leave the game most level
    #[arg(long, value_name = "1|2", value_parser = value_parser!(u32).range(1..=2))]
    #[arg(conflicts_with_all = ["player", "lines", "moves"])]
    balance: Option<u32>,
    /// Show what the opponent would do if the side to move passed
    #[arg(long)]
    threat: bool,
    /// Do not look up Connect Four's openings or the proof of gomoku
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
    /// The best first.
    rows: Vec<Row>,
    line: Vec<Move>,
    /// If there are any, only the rows that they belong to are shown to a person.
    lines: Vec<Vec<Move>>,
    depth: u32,
    nodes: u64,
    elapsed: Duration,
    /// Whether only chosen moves were searched.
    is_partial: bool,
}

/// A move with its mirror images.
struct Row {
    moves: Vec<Move>,
    value: Option<Value>,
    bound: Bound,
}

impl From<Choice> for Findings {
    fn from(choice: Choice) -> Self {
        let Choice { best, value, line, depth, nodes, elapsed, .. } = choice;
        let rows = vec![Row { moves: vec![best], value, bound: Bound::Exact }];
        Self { rows, line, lines: Vec::new(), depth, nodes, elapsed, is_partial: false }
    }
}

impl From<Analysis> for Findings {
    fn from(analysis: Analysis) -> Self {
        let distinct = analysis.moves.iter().filter(|&&(legal, _)| analysis.images(legal)[0] == legal);
        let row = |&(legal, value): &(Move, Value)| Row {
            moves: analysis.images(legal).to_vec(),
            value: Some(value),
            bound: analysis.bound(legal),
        };
        let rows = distinct.map(row).collect();
        let Analysis { line, lines, depth, nodes, elapsed, .. } = analysis;
        Self { rows, line, lines, depth, nodes, elapsed, is_partial: false }
    }
}

impl Row {
    fn value_in_words(&self, position: &Position) -> String {
        let Some(value) = self.value else { return "not searched".into() };
        match (value.chance(position.game()), self.bound) {
            (Some(chance), Bound::Upper) => format!("at most {chance}%"),
            (Some(chance), _) => format!("about {chance}%"),
            (None, _) => value_in_words(position, value),
        }
    }
}

impl Analyze {
    pub fn run(self) -> Result<ExitCode> {
        let transcript = self.game.transcript_in(usual_game(self.player.as_slice()), self.position.as_deref())?;
        let record = if self.threat { transcript.main_line().after_pass()? } else { transcript.main_line() };
        let stop = Stop::new();
        let limits = self.limits.limits().stop(&stop);
        let interrupt = stop.clone();
        ctrlc::set_handler(move || interrupt.request())?;
        if let Some(player) = self.player.as_ref().filter(|player| is_outside(player) && record.outcome().is_none()) {
            writeln!(io::stdout(), "{}", ask(player, &record, self.limits, self.seed.seed(), self.json, &stop)?)?;
            return Ok(ExitCode::SUCCESS);
        }
        if let Some(plies) = self.balance {
            let balanced =
                Analyzer::new(&self.resources.settings()).balance(&record, plies, &limits.or_time(DEFAULT_TIME))?;
            let text = match self.json {
                true => balanced_json(&record, &balanced).to_string(),
                false => balanced_text(scene(&transcript, &record), record.position(), &balanced),
            };
            writeln!(io::stdout(), "{text}")?;
            return Ok(ExitCode::SUCCESS);
        }
        let findings = match record.outcome() {
            Some(_) => Findings::default(),
            None => self.investigate(&record, limits)?,
        };
        let text = if self.json {
            as_json(&record, &findings).to_string()
        } else {
            let passer = side_name(record.game(), !record.position().side_to_move());
            let remark = if self.threat { format!(" {passer} has passed, to show the threat.") } else { String::new() };
            as_text(scene(&transcript, &record) + &remark, &record, &findings)
        };
        writeln!(io::stdout(), "{text}")?;
        Ok(ExitCode::SUCCESS)
    }

    fn investigate(&self, record: &Record, limits: Limits) -> Result<Findings> {
        let settings = self.resources.settings().book(!self.no_book).seed(self.seed.seed());
        if let Some(player) = &self.player {
            return Ok(Player::new(player, &settings)?.choose(record, &limits)?.into());
        }
        let chosen = self.moves.iter().flat_map(|list| list.split([' ', '\t', ','])).filter(|name| !name.is_empty());
        let chosen =
            chosen.map(|name| record.position().parse_move(name)).collect::<Result<Vec<_>, _>>().context("--moves")?;
        ensure!(self.moves.is_none() || !chosen.is_empty(), "--moves names no move");
        let focus = Focus::default().moves(&chosen);
        let focus = self.lines.map_or(focus.clone(), |lines| focus.lines(lines.into()));
        let progress = spinner("{spinner} {wide_msg}");
        let analysis =
            Analyzer::new(&settings).analyze_with(record, &focus, &limits.or_time(DEFAULT_TIME), |analysis| {
                let (best, value) = analysis.moves[0];
                progress.set_message(format!(
                    "depth {}: {best}, {}",
                    analysis.depth,
                    value_in_words(record.position(), value)
                ));
            });
        progress.finish_and_clear();
        Ok(Findings { is_partial: !chosen.is_empty(), ..analysis?.into() })
    }
}

fn as_text(scene: String, record: &Record, findings: &Findings) -> String {
    let mut lines = vec![scene];
    if findings.rows.is_empty() {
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
    let names: Vec<_> = findings.rows.iter().map(|row| move_names(&row.moves).join(", ")).collect();
    let width = names.iter().map(String::len).fold("Move".len(), usize::max);
    let mut lines = vec![format!("\n{:>width$}  Value", "Move")];
    for (row, names) in findings.rows.iter().zip(&names) {
        let words = row.value.map_or("not searched".into(), |value| value_in_words(record.position(), value));
        lines.push(format!("{names:>width$}  {words}"));
    }
    if findings.rows.iter().any(|row| matches!(row.value, Some(Value::Estimate(_)))) {
        lines.push("Numbers are estimates, and higher is better for the side to move.".into());
    }
    lines.push(format!("\nBest line: {}", move_names(&findings.line).join(" ")));
    lines
}

fn best_few(record: &Record, findings: &Findings) -> Vec<String> {
    let rows = &findings.rows[..findings.lines.len()];
    let values: Vec<_> = rows.iter().map(|row| row.value_in_words(record.position())).collect();
    let width = values.iter().map(String::len).max().unwrap_or(0);
    let mut lines = vec![format!("\nMove  {:width$}  Then", "Value")];
    for (line, value) in findings.lines.iter().zip(&values) {
        lines.push(format!("{:>4}  {value:width$}  {}", line[0], move_names(&line[1..]).join(" ")));
    }
    let images = rows.iter().filter(|row| row.moves.len() > 1);
    let images: Vec<_> = images.map(|row| move_names(&row.moves).join(" = ")).collect();
    if !images.is_empty() {
        lines.push(format!("Mirror images: {}.", images.join("; ")));
    }
    lines.push("A percentage is the engine's estimate of the mover's chances. --json lists every move.\n".into());
    lines
}

fn as_json(record: &Record, findings: &Findings) -> Json {
    let position = record.position();
    let side = position.side_to_move();
    let mut moves = Vec::new();
    for row in &findings.rows {
        moves.extend(row.moves.iter().map(|&legal| (legal, row.value)));
    }
    let bound =
        |legal| findings.rows.iter().find(|row| row.moves.contains(&legal)).map_or(Bound::Exact, |row| row.bound);
    let mut verdicts: Vec<_> =
        findings.rows.iter().map(|row| (row.moves[0], row.value.and_then(Value::verdict))).collect();
    // A move that was left out might be better than all of these.
    let is_listed = |legal: &Move| moves.iter().any(|(listed, _)| listed == legal);
    if findings.is_partial {
        verdicts
            .extend(position.legal_moves().into_iter().filter(|legal| !is_listed(legal)).map(|legal| (legal, None)));
    }
    let verdict = match record.outcome() {
        Some(outcome) => Some(Verdict::finished(outcome)),
        None => Verdict::of_best_move(side, &verdicts).map(|(_, verdict)| verdict),
    };
    let value = findings.rows.first().and_then(|row| row.value);
    let mut head = json!({ "position": record.to_string(), "value": value.map(|value| value.score(side)) });
    let mut listed = bounded_moves_json(position, &moves, bound);
    // Only the engine of five in a row gives several lines. A player's own numbers say nothing of chances.
    if !findings.lines.is_empty() {
        let chances = |value: Option<Value>| json!(value.and_then(|value| value.chances(position)));
        head["chances"] = chances(value);
        for (index, &(_, value)) in moves.iter().enumerate() {
            listed[index]["chances"] = chances(value);
        }
    }
    joined_json(
        head,
        verdict_json(position, verdict),
        json!({
            "best": findings.line.first().map(ToString::to_string),
            "moves": listed,
            "line": move_names(&findings.line),
            "depth": findings.depth,
            "nodes": findings.nodes,
            "ms": milliseconds(findings.elapsed),
        }),
    )
}

fn balanced_text(scene: String, position: &Position, balanced: &[Balanced]) -> String {
    let row = |found: &Balanced| {
        let row = Row { moves: Vec::new(), value: Some(found.value), bound: Bound::Exact };
        format!("\n{:>7}  {}", move_names(&found.moves).join(" "), row.value_in_words(position))
    };
    format!(
        "{scene}\n\nThe most level, with the value for the side to move:{}",
        balanced.iter().map(row).collect::<String>()
    )
}

fn balanced_json(record: &Record, balanced: &[Balanced]) -> Json {
    let position = record.position();
    let object = |Balanced { moves, value, .. }: &Balanced| {
        let points = value.score(position.side_to_move());
        json!({ "moves": move_names(moves), "value": points, "chances": value.chances(position) })
    };
    json!({ "position": record.to_string(), "balanced": balanced.iter().map(object).collect::<Json>() })
}

/// [`moves_json`], with each move's `bound`.
pub fn bounded_moves_json(position: &Position, moves: &[(Move, Option<Value>)], bound: impl Fn(Move) -> Bound) -> Json {
    let mut objects = moves_json(position, moves);
    for (index, &(legal, value)) in moves.iter().enumerate() {
        objects[index]["bound"] = json!(value.map(|_| bound(legal).to_string()));
    }
    objects
}
