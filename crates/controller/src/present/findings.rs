//! The results of searches, put into words: proofs as proofs, and estimates as estimates.

use inarow_core::language::Phrase;
use inarow_core::rules::{Game, Move, Position, Record, Side};
use inarow_engine::coach::Motif;
use inarow_engine::player::can_survive;

use super::coaching::idea_clause;
use super::narration::{move_phrase, named_cell, sentence};
use crate::jobs::{RatedMove, Rating, SearchResult};
use crate::messages::{AnalysisView, Focus, LineMove, MoveValue, SearchView, Tool, ValueKind};
use crate::viewer::Question;
use crate::words::Words;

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
pub(crate) fn verdict(words: &Words, position: &Position, rating: Rating) -> String {
    let mover = words.side(position.side_to_move());
    if let Some(chance) = rating.value().chance(position.game()) {
        return words.fill("verdict.chance", &[("side", &mover), ("n", &chance)]);
    }
    match rating {
        Rating::Estimate(score) => words.fill("verdict.estimate", &[("side", &mover), ("score", &signed(score))]),
        Rating::Draw => words.get("verdict.draw"),
        Rating::Win { winner, plies: Some(0), .. } => words.fill("status.win", &[("side", &words.side(winner))]),
        Rating::Win { .. } => {
            let proof = rating.verdict().expect("a win is proven");
            let phrase = proof.phrase(position.game(), |side| words.side(side));
            words.fill("verdict.proven", &[("verdict", &phrase.worded(words.language()))])
        }
    }
}

/// The words before a move's figure, such as "wins in".
fn label(words: &Words, kind: ValueKind, has_figure: bool) -> String {
    words.get(match (kind, has_figure) {
        (ValueKind::Estimate, _) => "value.estimate",
        (ValueKind::Draw, _) => "value.draw",
        (ValueKind::Win, true) => "value.winIn",
        (ValueKind::Win, false) => "value.win",
        (ValueKind::Loss, true) => "value.lossIn",
        (ValueKind::Loss, false) => "value.loss",
    })
}

/// An estimate, or the length of a win. A length that is only a bound is marked.
fn figure(game: Game, rating: Rating) -> String {
    if let Some(chance) = rating.value().chance(game) {
        return format!("{chance}%");
    }
    match rating {
        Rating::Estimate(score) => signed(score),
        Rating::Draw => String::new(),
        Rating::Win { .. } => match rating.verdict().and_then(|proof| proof.length(game)) {
            Some(length) if length.is_exact => length.count.to_string(),
            Some(length) => format!("≤{}", length.count),
            None => String::new(),
        },
    }
}

pub(crate) fn move_value(words: &Words, position: &Position, rated: &RatedMove, best: bool) -> MoveValue {
    let kind = kind(rated.rating, position.side_to_move());
    let figure = figure(position.game(), rated.rating);
    let label = label(words, kind, !figure.is_empty());
    MoveValue {
        name: rated.name.clone(),
        cell: named_cell(position, &rated.name),
        kind,
        best,
        text: format!("{label} {figure}").trim_end().to_owned(),
        label,
        figure,
        line: rated.line.as_ref().map(|line| line.join(" ")),
    }
}

/// As much of a line as can be played from a position.
pub(crate) fn line_moves(start: &Position, names: &[String]) -> Vec<LineMove> {
    let mut record = Record::new(*start);
    let step = |name: &String| {
        let side = record.position().side_to_move().into();
        Move::parse(start.game(), name).and_then(|chosen| record.play_recorded(chosen)).ok()?;
        Some(LineMove { name: name.clone(), side })
    };
    names.iter().map_while(step).collect()
}

pub(crate) fn search(words: &Words, position: &Position, found: &SearchResult) -> SearchView {
    let nodes = words.amount(found.nodes);
    let speed = words.amount(found.nodes.saturating_mul(1_000_000) / found.micros.max(1));
    let key = if found.depth == 0 { "effort.solved" } else { "effort" };
    SearchView {
        verdict: found.rating.map(|rating| verdict(words, position, rating)).unwrap_or_default(),
        line: line_moves(position, &found.line),
        effort: words.fill(key, &[("depth", &found.depth), ("nodes", &nodes), ("speed", &speed)]),
    }
}

pub(crate) fn analysis(
    words: &Words,
    shown: &Record,
    focus: &Focus,
    found: Option<&SearchResult>,
    running: bool,
) -> AnalysisView {
    let objection = focus.chosen_moves(shown.position()).err().filter(|_| focus.tool == Tool::Best);
    let view = AnalysisView {
        running,
        focus: shown.game().is_five_in_a_row().then(|| focus.clone()),
        objection: objection.map(|error| sentence(words, &error)),
        search: None,
        moves: Vec::new(),
    };
    let Some(found) = found else { return view };
    let passed = shown.after_pass().ok().filter(|_| focus.tool == Tool::Threat);
    let position = passed.as_ref().unwrap_or(shown).position();
    let value = |(rank, rated): (usize, &RatedMove)| {
        // A list of the best few has one at its head, while on the board all that are as good are marked.
        let is_best = found.rating == Some(rated.rating) && (rank == 0 || rated.line.is_none());
        move_value(words, position, rated, is_best)
    };
    let moves = found.moves.iter().enumerate().map(value).collect();
    let mut search = search(words, position, found);
    let side = words.side(shown.position().side_to_move());
    let about = |key| words.fill(key, &[("side", &side), ("verdict", &search.verdict)]);
    match focus.tool {
        Tool::Best => {}
        Tool::Threat => search.verdict = about("tool.threat.found"),
        Tool::LevelMove | Tool::LevelPair => search.verdict = about("tool.level.found"),
        Tool::Fours | Tool::Threats if found.best.is_none() => search.verdict = about("tool.noWin"),
        Tool::Fours | Tool::Threats => {}
    }
    if found.nodes == 0 && focus.tool != Tool::Best {
        search.effort.clear();
    }
    AnalysisView { search: Some(search), moves, ..view }
}

pub(crate) fn advice(words: &Words, position: &Position, question: Question, found: &SearchResult) -> String {
    let best = move_phrase(words, position.game(), found.best.as_deref().unwrap_or_default());
    let verdict = found.proof().map(|rating| verdict(words, position, rating));
    match (question, verdict) {
        (Question::Solve, None) => words.get("advice.unsolved"),
        (Question::Solve, Some(verdict)) => words.fill("advice.solved", &[("move", &best), ("verdict", &verdict)]),
        (_, None) => words.fill("advice.guess", &[("move", &best)]),
        (_, Some(verdict)) => words.fill("advice.hint", &[("move", &best), ("verdict", &verdict)]),
    }
}

/// Why a move is advised, where a proof or the rules say.
pub(crate) fn why(words: &Words, position: &Position, found: &SearchResult) -> Option<String> {
    let side = position.side_to_move();
    let wins_now = found.idea.as_ref().is_some_and(|idea| idea.motif == Motif::Line);
    if !wins_now && is_only_defence(position, found.best.as_deref()?) {
        return Some(words.fill("advice.only", &[("other", &words.side(!side))]));
    }
    Some(words.fill("advice.idea", &[("idea", &idea_clause(words, found.idea.as_ref()?, side))]))
}

/// Whether there are other moves, and each lets the opponent win at once.
fn is_only_defence(position: &Position, name: &str) -> bool {
    let defences = position.children().filter(|(_, child)| can_survive(child, position.side_to_move()));
    let names: Vec<String> = defences.map(|(chosen, _)| chosen.to_string()).collect();
    position.legal_moves().len() > 1 && names == [name]
}
