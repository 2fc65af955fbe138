//! A review and its mistakes, put into words that a beginner knows.

use inarow_core::rules::{Move, Outcome, Position, Record, Side};
use inarow_engine::coach::{Idea, Mistake, MistakeKind, Motif, leading};
use inarow_engine::player::WHOLE;

use super::findings::verdict;
use super::narration::{move_phrase, power};
use crate::jobs::{Progress, Rating, ReviewResult};
use crate::messages::{ChartPoint, MistakeView, Power, ReviewView};
use crate::words::Words;

/// Wins that are more plies away than this are all charted alike.
const DISTANT_WIN: u32 = 40;
/// Stones given away fill up the mistakes that are told first, to this number.
const MOST_LEADING_GIFTS: usize = 3;

/// How `side` wins, as a clause.
pub(crate) fn idea_clause(words: &Words, idea: &Idea, side: Side) -> String {
    let key = match idea.motif {
        Motif::Line => "idea.line",
        Motif::OnTop => "idea.onTop",
        Motif::Fork => "idea.fork",
        Motif::Chain => "idea.chain",
        Motif::LaterFork => "idea.laterFork",
        Motif::OddRow => "idea.oddRow",
        Motif::EvenRow => "idea.evenRow",
        Motif::Window => "idea.window",
        Motif::Foul => "idea.foul",
    };
    words.fill(key, &[("side", &words.side(side)), ("other", &words.side(!side)), ("n", &idea.line.len().div_ceil(2))])
}

/// What was wrong with a move of the record, why, and what to play instead.
pub fn mistake_in_words(words: &Words, record: &Record, mistake: &Mistake) -> String {
    let game = record.game();
    let side = record.positions()[mistake.ply].side_to_move();
    let key = match (mistake.kind, mistake.expectations) {
        (MistakeKind::MissedWin, _) => "mistake.missedWin",
        _ if mistake.idea.as_ref().is_some_and(|idea| idea.motif == Motif::OnTop) => "mistake.under",
        (MistakeKind::MissedBlock, _) => "mistake.missedBlock",
        (MistakeKind::Result, [WHOLE, 0]) => "mistake.winToLoss",
        (MistakeKind::Result, [WHOLE, _]) => "mistake.winToDraw",
        (MistakeKind::Result, _) => "mistake.drawToLoss",
        (MistakeKind::Estimate, [WHOLE, _]) => "mistake.winToDoubt",
        (MistakeKind::Estimate, [_, 0]) => "mistake.doubtToLoss",
        (MistakeKind::Estimate, _) => "mistake.estimate",
    };
    let played = move_phrase(words, game, &record.moves()[mistake.ply].to_string());
    let what = words.fill(key, &[("number", &(mistake.ply + 1)), ("move", &played), ("side", &words.side(side))]);
    let better = move_phrase(words, game, &mistake.better);
    let because = |key, idea: String| words.fill(key, &[("idea", &idea), ("better", &better)]);
    let why = match &mistake.idea {
        Some(idea) if mistake.is_own_idea => because("mistake.why.missed", idea_clause(words, idea, side)),
        Some(idea) => because("mistake.why.allowed", idea_clause(words, idea, !side)),
        None => words.fill("mistake.why.none", &[("better", &better)]),
    };
    format!("{what} {why}")
}

/// The number of moves on the board when a mistake is shown: the position from which its idea is played.
pub(crate) fn shown_ply(mistake: &Mistake) -> usize {
    mistake.ply + usize::from(!mistake.is_own_idea)
}

pub(crate) fn review(
    words: &Words,
    record: &Record,
    person: Option<Side>,
    progress: &Progress<ReviewResult>,
) -> ReviewView {
    let found = progress.found.clone().unwrap_or_default();
    let mut chart = Vec::new();
    for (ply, position) in record.positions().iter().enumerate() {
        let rating = found.ratings.get(ply).copied().flatten();
        chart.push(rating.map(|rating| chart_point(words, position, rating)));
    }
    let unproven = chart.iter().filter(|point| !point.as_ref().is_some_and(|point| point.proven)).count();
    let is_steady = found.mistakes.iter().all(|mistake| mistake.expectations[0] == mistake.expectations[1]);
    let summary = match (progress.done, unproven) {
        (false, _) => words.fill("review.running", &[("n", &chart.iter().flatten().count()), ("total", &chart.len())]),
        (true, 0) if is_steady => without_turns(words, record, &found),
        (true, 0) => String::new(),
        (true, n) if found.mistakes.is_empty() => {
            format!("{} {}", words.get("review.none"), words.fill("review.unproven", &[("n", &n)]))
        }
        (true, n) => words.fill("review.unproven", &[("n", &n)]),
    };
    let view = |mistake: &Mistake| MistakeView {
        ply: mistake.ply,
        shown_ply: shown_ply(mistake),
        side: record.positions()[mistake.ply].side_to_move().into(),
        text: mistake_in_words(words, record, mistake),
    };
    let mut mistakes: Vec<_> = found.mistakes.iter().map(view).collect();
    let mut leading: Vec<_> =
        leading(record, &found.mistakes, person).iter().map(|&index| mistakes[index].ply).collect();
    if progress.done {
        let mut gifts = gifts(words, record);
        gifts.retain(|gift| mistakes.iter().all(|mistake| mistake.ply != gift.ply));
        let own = gifts.iter().filter(|gift| person.is_none_or(|side| gift.side == side.into()));
        leading.extend(own.take(MOST_LEADING_GIFTS.saturating_sub(leading.len())).map(|gift| gift.ply));
        mistakes.extend(gifts);
        mistakes.sort_by_key(|mistake| mistake.ply);
    }
    let leading = leading.iter().filter_map(|&ply| mistakes.iter().position(|mistake| mistake.ply == ply)).collect();
    ReviewView { running: !progress.done, summary, chart, mistakes, leading }
}

/// The moves by which a side that did not win gave stones away, though it had moves that would not have. In a lost game
/// they change no value, but they are what a beginner has to learn.
fn gifts(words: &Words, record: &Record) -> Vec<MistakeView> {
    let gift = |(ply, (before, &played)): (usize, (&Position, &Move))| {
        let side = before.side_to_move();
        let is_gift = stones_given(before, &record.positions()[ply + 1]) > 0;
        let has_choice = || before.children().any(|(_, child)| stones_given(before, &child) == 0);
        if !is_gift || record.outcome() == Some(Outcome::Win(side)) || !has_choice() {
            return None;
        }
        let is_bomb = before.landing(played).and_then(|(row, column)| power(before, row, column)) == Some(Power::Bomb);
        let key = if is_bomb { "mistake.ownBomb" } else { "mistake.sabotage" };
        let text = words.fill(key, &[("number", &(ply + 1)), ("move", &played), ("side", &words.side(side))]);
        Some(MistakeView { ply, shown_ply: ply + 1, side: side.into(), text })
    };
    if !record.game().has_special_cells() {
        return Vec::new();
    }
    record.positions().iter().zip(record.moves()).enumerate().filter_map(gift).collect()
}

/// How far a move cuts the mover's lead in stones.
fn stones_given(before: &Position, after: &Position) -> usize {
    let mover = before.side_to_move();
    let count = |position: &Position, side| {
        position.game().places().filter(|&(row, column)| position.stone(row, column) == Some(side)).count()
    };
    (count(before, mover) + count(after, !mover)).saturating_sub(count(after, mover) + count(before, !mover))
}

/// A loser who never changed the result should learn that there was nothing to be done.
fn without_turns(words: &Words, record: &Record, found: &ReviewResult) -> String {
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
    let lead = rating.value().expectation_for(position, Side::X) as f32 / WHOLE as f32 - 0.5;
    let height = match rating {
        // The nearer the win, the higher it stands.
        Rating::Win { plies, .. } => 2.0 * lead * (1.0 - plies.unwrap_or(DISTANT_WIN).min(DISTANT_WIN) as f32 / 100.0),
        _ => lead,
    };
    ChartPoint { height, proven: rating.verdict().is_some(), text: verdict(words, position, rating) }
}
