//! A review written into its record, as comments and variations.

use inarow::{Move, Record, Value};
use inarow_controller::{Words, mistake_in_words};
use inarow_core::formats::Transcript;
use inarow_core::formats::properties::value_of;
use inarow_engine::coach::{Mistake, MistakeKind};
use inarow_engine::player::Review;

use crate::output::value_in_words;

/// SGF's judgements of a move, of which a node may have one.
const JUDGEMENTS: [&str; 4] = ["BM", "TE", "DO", "IT"];

/// Adds to a record whose main line was reviewed. All that it had stays, and a second review repeats nothing.
pub fn annotate(transcript: &mut Transcript, words: &Words, findings: &Review, mistakes: &[Mistake]) {
    transcript.document = None;
    let record = transcript.main_line();
    let nodes: Vec<Option<usize>> = [None].into_iter().chain(transcript.main_nodes().into_iter().map(Some)).collect();
    // A variation from the last position must not pass for more of the game.
    transcript.notes_at_mut(nodes[nodes.len() - 1]).set_ends_line(true);
    for mistake in mistakes {
        let ply = mistake.ply;
        say(transcript, nodes[ply + 1], &mistake_in_words(words, &record, mistake));
        let notes = transcript.notes_at_mut(nodes[ply + 1]);
        if JUDGEMENTS.iter().all(|name| value_of(&notes.properties, name).is_none()) {
            notes.add_properties(if mistake.kind == MistakeKind::Estimate { "DO[]" } else { "BM[1]" });
        }
        let idea = mistake.idea.as_ref().map_or(&[][..], |idea| &idea.line);
        let own_idea = if mistake.is_own_idea && idea.first() == Some(&mistake.better) { idea } else { &[] };
        let better = if own_idea.is_empty() { std::slice::from_ref(&mistake.better) } else { own_idea };
        add_line(transcript, nodes[ply], record.up_to(ply), &moves_named(&record, better));

        let point = findings.turning_points.iter().find(|point| point.ply == ply && !point.refutation.is_empty());
        let punishment = match point {
            Some(point) => point.refutation.clone(),
            None if mistake.is_own_idea => Vec::new(),
            None => moves_named(&record, idea),
        };
        add_line(transcript, nodes[ply + 1], record.up_to(ply + 1), &punishment);
    }
    for ((&node, position), value) in nodes.iter().zip(record.positions()).zip(&findings.values) {
        if let Some(value) = value.filter(|_| position.outcome().is_none()) {
            let whose = if let Value::Estimate(_) = value {
                format!(" for {}", words.side(position.side_to_move()))
            } else {
                String::new()
            };
            say(transcript, node, &format!("Value: {}{whose}.", value_in_words(position, value)));
        }
    }
}

fn say(transcript: &mut Transcript, node: Option<usize>, sentence: &str) {
    let notes = transcript.notes_at_mut(node);
    if !notes.comment.contains(sentence) {
        notes.add_comment(sentence);
    }
}

fn moves_named(record: &Record, names: &[String]) -> Vec<Move> {
    names.iter().map_while(|name| Move::parse(record.game(), name).ok()).collect()
}

/// Follows the moves that the record has, and adds the others after them.
fn add_line(transcript: &mut Transcript, mut node: Option<usize>, mut record: Record, line: &[Move]) {
    for &played in line.iter().take_while(|&&played| record.play(played).is_ok()) {
        let known = transcript.nodes.iter().position(|child| child.parent == node && child.played == played);
        node = Some(known.unwrap_or_else(|| transcript.push(node, played)));
    }
}
