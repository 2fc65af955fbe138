//! The results of searches, put into words: proofs as proofs, and estimates as estimates.

use inarow_core::language::Phrase;
use inarow_core::rules::{Position, Side};
use inarow_engine::coach::Motif;
use inarow_engine::player::can_survive;

use super::Query;
use super::coaching::idea_clause;
use super::jobs::{SearchResult, WireValue};
use super::narration::{landing_cell, move_phrase};
use super::view::{AnalysisView, MoveValue, SearchView, ValueKind};
use super::words::Words;

fn kind(rating: WireValue, mover: Side) -> ValueKind {
    match rating {
        WireValue::Estimate(_) => ValueKind::Estimate,
        WireValue::Draw => ValueKind::Draw,
        WireValue::Win { winner, .. } if winner == mover.into() => ValueKind::Win,
        WireValue::Win { .. } => ValueKind::Loss,
    }
}

fn signed(score: i32) -> String {
    if score == 0 { "0".into() } else { format!("{score:+}").replace('-', "−") }
}

/// A position's value as a sentence, such as "Red wins in 7 moves".
pub(super) fn verdict(words: &Words, position: &Position, rating: WireValue) -> String {
    match rating {
        _ if let Some(chance) = rating.value().chance(position.game()) => {
            words.fill("verdict.chance", &[("side", &words.side(position.side_to_move())), ("n", &chance)])
        }
        WireValue::Estimate(score) => {
            words.fill("verdict.estimate", &[("side", &words.side(position.side_to_move())), ("score", &signed(score))])
        }
        WireValue::Draw => words.get("verdict.draw"),
        WireValue::Win { winner, plies: Some(0), .. } => words.fill("status.win", &[("side", &words.side(winner))]),
        WireValue::Win { .. } => {
            let phrase = rating.proof().map(|proof| proof.phrase(position.game(), |side| words.side(side)));
            let verdict = phrase.map(|phrase| phrase.worded(words.language())).unwrap_or_default();
            words.fill("verdict.proven", &[("verdict", &verdict)])
        }
    }
}

fn move_value(words: &Words, position: &Position, name: &str, rating: WireValue, best: bool) -> MoveValue {
    let kind = kind(rating, position.side_to_move());
    let stem = if kind == ValueKind::Win { "value.win" } else { "value.loss" };
    let (label, figure) = match rating {
        _ if let Some(chance) = rating.value().chance(position.game()) => {
            (words.get("value.estimate"), format!("{chance}%"))
        }
        WireValue::Estimate(score) => (words.get("value.estimate"), signed(score)),
        WireValue::Draw => (words.get("value.draw"), String::new()),
        WireValue::Win { .. } => match rating.proof().and_then(|proof| proof.length(position.game())) {
            None => (words.get(stem), String::new()),
            Some(length) => {
                (words.get(&format!("{stem}In")), format!("{}{}", if length.is_exact { "" } else { "≤" }, length.count))
            }
        },
    };
    let cell = position.parse_move(name).ok().and_then(|chosen| landing_cell(position, chosen));
    let text = format!("{label} {figure}").trim_end().to_owned();
    MoveValue { name: name.to_owned(), cell, kind, best, label, figure, text, line: None }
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
        let value = |(index, (name, rating)): (usize, &(String, WireValue))| MoveValue {
            line: found.lines.get(index).map(|line| line[1..].join(" ")),
            ..move_value(
                words,
                position,
                name,
                *rating,
                found.rating == Some(*rating) && (index == 0 || found.lines.is_empty()),
            )
        };
        found.moves.iter().enumerate().map(value)
    });
    AnalysisView { running, search: found.map(|found| search(words, position, found)), moves: moves.collect() }
}

pub(super) fn advice(words: &Words, position: &Position, query: Query, found: &SearchResult) -> String {
    let best = move_phrase(words, position.game(), found.best.as_deref().unwrap_or_default());
    let proof = found.rating.filter(|rating| !matches!(rating, WireValue::Estimate(_)));
    let key = match (query, proof) {
        (Query::Solve, None) => "advice.unsolved",
        (Query::Solve, Some(_)) => "advice.solved",
        (_, None) => "advice.guess",
        (_, Some(_)) => "advice.hint",
    };
    let verdict = proof.map(|rating| verdict(words, position, rating)).unwrap_or_default();
    words.fill(key, &[("move", &best), ("verdict", &verdict)])
}

/// Why a move is advised, where a proof or the rules say.
pub(super) fn why(words: &Words, position: &Position, found: &SearchResult) -> Option<String> {
    let side = position.side_to_move();
    let saving =
        position.children().filter(|(_, child)| can_survive(child, side)).map(|(chosen, _)| chosen.to_string());
    let wins_now = found.idea.as_ref().is_some_and(|idea| idea.motif == Motif::Line);
    if !wins_now && found.best.is_some() && position.legal_moves().len() > 1 && saving.eq(found.best.clone()) {
        return Some(words.fill("advice.only", &[("other", &words.side(!side))]));
    }
    found.idea.as_ref().map(|idea| words.fill("advice.idea", &[("idea", &idea_clause(words, idea, side))]))
}
