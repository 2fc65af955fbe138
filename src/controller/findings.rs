//! The results of searches, put into words: proofs as proofs, and estimates as estimates.

use super::jobs::{Mistake, Rating, ReviewResult, SearchResult};
use super::messages::Colour;
use super::narration::{landing_cell, move_phrase};
use super::view::{AnalysisView, ChartPoint, MoveValue, ReviewView, SearchView, TurningPointView, ValueKind};
use super::words::Words;
use super::{Progress, Query};
use crate::language::Phrase;
use crate::rules::{Position, Record, Side};

/// The estimate that is drawn halfway to the highest that an estimate can reach.
const CHART_SCALE: f32 = 150.0;
const MOST_GHOSTS: usize = 9;

fn kind(rating: Rating, mover: Side) -> ValueKind {
    match rating {
        Rating::Estimate(_) => ValueKind::Estimate,
        Rating::Draw => ValueKind::Draw,
        Rating::Win { winner, .. } if winner == mover.into() => ValueKind::Win,
        Rating::Win { .. } => ValueKind::Loss,
    }
}

fn signed(score: i32) -> String {
    if score == 0 { "0".into() } else { format!("{score:+}").replace('-', "−") }
}

/// A position's value as a sentence, such as "Red wins in 7 moves".
fn verdict(words: &Words, position: &Position, rating: Rating) -> String {
    match rating {
        Rating::Estimate(score) => {
            words.fill("verdict.estimate", &[("side", &words.side(position.side_to_move())), ("score", &signed(score))])
        }
        Rating::Draw => words.get("verdict.draw"),
        Rating::Win { winner, plies: Some(0), .. } => words.fill("status.win", &[("side", &words.side(winner))]),
        Rating::Win { .. } => {
            let phrase = rating.proof().map(|proof| proof.phrase(position.game(), |side| words.side(side)));
            let verdict = phrase.map(|phrase| phrase.worded(words.language())).unwrap_or_default();
            words.fill("verdict.proven", &[("verdict", &verdict)])
        }
    }
}

fn move_value(words: &Words, position: &Position, name: &str, rating: Rating, best: bool) -> MoveValue {
    let kind = kind(rating, position.side_to_move());
    let stem = if kind == ValueKind::Win { "value.win" } else { "value.loss" };
    let (label, figure) = match rating {
        Rating::Estimate(score) => (words.get("value.estimate"), signed(score)),
        Rating::Draw => (words.get("value.draw"), String::new()),
        Rating::Win { .. } => match rating.proof().and_then(|proof| proof.length(position.game())) {
            None => (words.get(stem), String::new()),
            Some(length) => {
                (words.get(&format!("{stem}In")), format!("{}{}", if length.is_exact { "" } else { "≤" }, length.count))
            }
        },
    };
    let cell = position.parse_move(name).ok().and_then(|chosen| landing_cell(position, chosen));
    let text = format!("{label} {figure}").trim_end().to_owned();
    MoveValue { name: name.to_owned(), cell, kind, best, label, figure, text }
}

pub(super) fn search(words: &Words, position: &Position, found: &SearchResult) -> SearchView {
    let speed = words.amount(found.nodes.saturating_mul(1_000_000) / found.micros.max(1));
    let effort = [("depth", found.depth.to_string()), ("nodes", words.amount(found.nodes)), ("speed", speed)];
    let key = if found.depth == 0 { "effort.solved" } else { "effort" };
    SearchView {
        verdict: found.rating.map(|rating| verdict(words, position, rating)).unwrap_or_default(),
        line: found.line.join(" "),
        effort: words.fill(key, &effort.each_ref().map(|(name, value)| (*name, value as _))),
    }
}

pub(super) fn analysis(
    words: &Words,
    position: &Position,
    found: Option<&SearchResult>,
    running: bool,
) -> AnalysisView {
    let moves = found.into_iter().flat_map(|found| {
        let value = |(name, rating): &(String, Rating)| {
            move_value(words, position, name, *rating, found.rating == Some(*rating))
        };
        found.moves.iter().map(value)
    });
    AnalysisView { running, search: found.map(|found| search(words, position, found)), moves: moves.collect() }
}

pub(super) fn advice(words: &Words, position: &Position, query: Query, found: &SearchResult) -> String {
    let best = move_phrase(words, position.game(), found.best.as_deref().unwrap_or_default());
    let proof = found.rating.filter(|rating| !matches!(rating, Rating::Estimate(_)));
    let key = match (query, proof) {
        (Query::Solve, None) => "advice.unsolved",
        (Query::Solve, Some(_)) => "advice.solved",
        (_, None) => "advice.guess",
        (_, Some(_)) => "advice.hint",
    };
    let verdict = proof.map(|rating| verdict(words, position, rating)).unwrap_or_default();
    words.fill(key, &[("move", &best), ("verdict", &verdict)])
}

pub(super) fn review(words: &Words, record: &Record, ply: usize, progress: &Progress<ReviewResult>) -> ReviewView {
    let found = progress.found.clone().unwrap_or_default();
    let point = |(ply, position)| Some(chart_point(words, position, (*found.ratings.get::<usize>(ply)?)?));
    let chart: Vec<_> = record.positions().iter().enumerate().map(point).collect();
    let unproven = chart.iter().filter(|point| !point.as_ref().is_some_and(|point| point.proven)).count();
    let summary = match (progress.done, found.mistakes.len()) {
        (false, _) => words.fill("review.running", &[("n", &chart.iter().flatten().count()), ("total", &chart.len())]),
        (true, 0) if unproven == 0 => without_mistakes(words, record, &found),
        (true, n) => {
            let count = words.fill(if n == 0 { "review.none" } else { "review.found" }, &[("n", &n)]);
            if unproven == 0 {
                count
            } else {
                format!("{count} {}", words.fill("review.unproven", &[("n", &unproven)]))
            }
        }
    };
    let just_played = found.mistakes.iter().find(|mistake| mistake.ply + 1 == ply);
    ReviewView {
        running: !progress.done,
        summary,
        chart,
        turning_points: found.mistakes.iter().filter_map(|mistake| turning_point(words, record, mistake)).collect(),
        ghosts: just_played.map(|mistake| ghosts(record.positions()[ply], &mistake.refutation)).unwrap_or_default(),
    }
}

/// A loser who made no turning point should learn that there was nothing to be done.
fn without_mistakes(words: &Words, record: &Record, found: &ReviewResult) -> String {
    let Some(&Some(Rating::Win { winner, .. })) = found.ratings.first() else { return words.get("review.flawless") };
    let foregone = words.fill("review.foregone", &[("side", &words.side(winner))]);
    let game = record.game();
    if *record.start() == Position::new(game) && !game.openings().level_starts.is_empty() {
        format!("{foregone} {}", words.get("review.levelStart"))
    } else {
        foregone
    }
}

fn chart_point(words: &Words, position: &Position, rating: Rating) -> ChartPoint {
    let for_x = |side: Side| if side == Side::X { 1.0 } else { -1.0 };
    let height = match rating {
        Rating::Estimate(score) => {
            for_x(position.side_to_move()) * 0.5 * score as f32 / ((score as f32).abs() + CHART_SCALE)
        }
        Rating::Draw => 0.0,
        // The nearer the win, the higher it stands.
        Rating::Win { winner, plies, .. } => for_x(winner.into()) * (1.0 - plies.unwrap_or(40).min(40) as f32 / 100.0),
    };
    ChartPoint { height, proven: !matches!(rating, Rating::Estimate(_)), text: verdict(words, position, rating) }
}

fn turning_point(words: &Words, record: &Record, mistake: &Mistake) -> Option<TurningPointView> {
    let (played, position) = (record.moves().get(mistake.ply)?, &record.positions()[mistake.ply]);
    let side = position.side_to_move();
    let keeps_win = || move_value(words, position, &mistake.better, mistake.before, true).text;
    let (key, value) = match (kind(mistake.before, side), kind(mistake.after, side)) {
        (ValueKind::Win, ValueKind::Draw) => ("turning.winToDraw", keeps_win()),
        (ValueKind::Win, _) => ("turning.winToLoss", keeps_win()),
        _ => ("turning.drawToLoss", words.get("turning.holds")),
    };
    let (played, better) = (
        move_phrase(words, position.game(), &played.to_string()),
        move_phrase(words, position.game(), &mistake.better),
    );
    let text =
        words.fill(key, &[("number", &(mistake.ply + 1)), ("move", &played), ("better", &better), ("value", &value)]);
    let refutation = words.fill("turning.refutation", &[("line", &mistake.refutation.join(" "))]);
    let refutation = Some(refutation).filter(|_| !mistake.refutation.is_empty());
    Some(TurningPointView { ply: mistake.ply, side: side.into(), text, refutation })
}

/// Where a line's stones land, as far as one picture can show them: up to the first that meets another stone.
fn ghosts(start: Position, line: &[String]) -> Vec<(usize, Colour)> {
    let (mut position, mut ghosts) = (start, Vec::new());
    for name in line.iter().take(MOST_GHOSTS) {
        let Ok(chosen) = position.parse_move(name) else { break };
        let (Some((row, column)), Ok(next)) = (position.landing(chosen), position.after(chosen)) else { break };
        let cell = row * start.game().columns() + column;
        if start.stone(row, column).is_some() || ghosts.iter().any(|&(taken, _)| taken == cell) {
            break;
        }
        ghosts.extend(next.stone(row, column).map(|side| (cell, side.into())));
        position = next;
    }
    ghosts
}
