//! What an analysis says of each move: its bound, its mirror images and its line.

use inarow::{Analysis, Analyzer, Bound, Limits, Move, Record, Value};

use crate::support::*;

fn analyze(start: &Record, limits: &Limits) -> Analysis {
    Analyzer::new(&settings()).analyze(start, limits, |_| {}).unwrap()
}

fn value_of(analysis: &Analysis, legal: Move) -> Value {
    analysis.moves.iter().find(|&&(other, _)| other == legal).unwrap().1
}

#[test]
fn a_value_that_is_only_a_bound_is_marked() {
    let start = record(game("renju"), "h8 i9 j6");
    let analysis = analyze(&start, &Limits::default().nodes(60_000));
    let bounds: Vec<_> = analysis.moves.iter().map(|&(legal, _)| analysis.bound(legal)).collect();
    assert_eq!(bounds[..5], [Bound::Exact; 5]);
    assert!(bounds.iter().filter(|&&bound| bound == Bound::Upper).count() > 200);
    assert_eq!(analysis.bound(start.position().parse_move("c7").unwrap()), Bound::Upper);

    let drop = analyze(&record(game("drop:8x7:4"), "45"), &Limits::default().depth(6));
    assert!(drop.moves.iter().all(|&(legal, _)| drop.bound(legal) == Bound::Exact));
}

#[test]
fn mirror_images_have_one_value_and_one_line() {
    let empty = analyze(&record(game("drop:8x8:4"), "startpos"), &Limits::default().depth(12));
    for column in 0..4 {
        let images = [column, 7 - column].map(Move::in_column);
        assert_eq!(empty.images(images[1]), images);
        assert_eq!(value_of(&empty, images[0]), value_of(&empty, images[1]));
    }

    let centre = analyze(&record(game("renju"), "h8"), &Limits::default().nodes(20_000));
    let offset = |legal: Move| {
        let mut offset = [legal.row(), legal.column()].map(|at| at.unwrap().abs_diff(7));
        offset.sort_unstable();
        offset
    };
    assert_eq!(centre.moves.len(), 224);
    for &(legal, value) in &centre.moves {
        assert!(centre.moves.iter().all(|&(other, same)| offset(other) != offset(legal) || same == value), "{legal}");
    }
    let shown: std::collections::HashSet<_> = centre.lines.iter().map(|line| offset(line[0])).collect();
    assert_eq!(shown.len(), 5);
}

#[test]
fn a_proven_line_runs_to_the_five_against_real_defences() {
    let won = record(game("renju"), RENJU_WIN);
    let lost = record(game("renju"), &format!("{RENJU_WIN} l6"));
    for start in [won, lost] {
        let analysis = analyze(&start, &Limits::default().nodes(300_000));
        for line in &analysis.lines {
            let verdict = value_of(&analysis, line[0]).verdict().unwrap();
            assert_wins_by(start.position(), line, verdict);
        }
        assert_eq!(analysis.line, analysis.lines[0]);
        assert_eq!(Some(analysis.line.len() as u32), analysis.moves[0].1.verdict().unwrap().plies);
    }
}

#[test]
fn a_win_has_its_whole_line_though_other_moves_use_up_the_limit() {
    let start = record(game("drop:8x7:4"), "4455");
    let analysis = analyze(&start, &Limits::default().nodes(20_000));
    assert!(analysis.moves.iter().any(|(_, value)| value.verdict().is_none()));
    assert_wins_by(start.position(), &analysis.line, analysis.moves[0].1.verdict().unwrap());
}
