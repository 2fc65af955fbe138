//! The five-in-a-row searches, against plain search and the proof checker.

use inarow::{Analyzer, Attack, Limits, Move, Outcome, Player, Position, Record, Side, Solver, Value};
use inarow_proof::verify_proof;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::*;

/// A fight in the middle of a small board with no four on it, under any of the three rules.
fn fights() -> impl Strategy<Value = Record> {
    let rules = prop::sample::select(&["free:8x8:5", "free:8x8:5:exact", "free:9x9:5:renju"]);
    (rules, vec((1..7usize, 1..7usize), 12..24)).prop_map(|(name, places)| {
        let mut record = Record::new(Position::new(game(name)));
        for (row, column) in places {
            let is_sharp =
                |record: &Record| choose("alphabeta:depth=2", record).value.and_then(Value::verdict).is_some();
            if record.play(Move::on_cell(row, column)).is_ok() && (record.outcome().is_some() || is_sharp(&record)) {
                record.undo();
            }
        }
        record
    })
}

/// Writes out the strategy behind a win, and has the checker follow it by the rules alone.
fn checked_outcome(solver: &mut Solver, start: &Position, verdict: inarow::Verdict) -> Outcome {
    let mut file = Vec::new();
    solver.proof(start, verdict, &Limits::default()).unwrap().write(&mut file).unwrap();
    verify_proof(&file[..]).unwrap().outcome
}

#[test]
fn the_shortest_win_equals_plain_search() {
    let mut lengths = std::collections::HashSet::new();
    for fight in samples(60, fights()) {
        let solution = Solver::new(&settings()).solve(fight.position(), &Limits::default().depth(5)).unwrap();
        // Plain search need go no deeper than the win, to show both that it is one and that none is quicker.
        let depth = solution.verdict.and_then(|verdict| verdict.plies).unwrap_or(5);
        let plain = |record: &Record, depth| choose(&format!("alphabeta:depth={depth}"), record).value?.verdict();
        assert_eq!(solution.verdict, plain(&fight, depth), "{:?}", fight.position());
        if let Some(verdict) = solution.verdict {
            let mut next = fight.clone();
            next.play(solution.best.unwrap()).unwrap();
            let after = plain(&next, depth - 1).unwrap();
            assert_eq!((after.outcome, after.plies), (verdict.outcome, Some(depth - 1)));
            lengths.insert(depth);
        }
    }
    assert!(lengths.contains(&3) && lengths.contains(&5), "{lengths:?}");
}

/// Wins of three plies come from the rules, so only longer ones count.
#[test]
fn what_the_engine_and_the_solver_call_proven_is_proven() {
    let mut claims = [0; 2];
    for fight in samples(60, fights()) {
        let start = fight.position();
        let mut solver = Solver::new(&settings());
        let solved = solver.solve_weak(start, &Limits::default().nodes(20_000)).unwrap().verdict;
        let searched = choose("engine:nodes=5000", &fight).value.and_then(Value::verdict);
        for (claims, verdict) in claims.iter_mut().zip([solved, searched]) {
            let Some((verdict, plies @ 4..=11)) = verdict.and_then(|verdict| Some((verdict, verdict.plies?))) else {
                continue;
            };
            // A fresh solver has no table to take the claim from.
            let shortest =
                Solver::new(&settings()).solve(start, &Limits::default().depth(plies.min(9))).unwrap().verdict;
            assert!(shortest.map_or(plies > 9, |shortest| shortest.outcome == verdict.outcome), "{start:?}");
            assert_eq!(checked_outcome(&mut solver, start, verdict), verdict.outcome);
            *claims += 1;
        }
    }
    assert!(claims.iter().all(|&claims| claims >= 10), "too few claims to tell: {claims:?}");
}

#[test]
fn every_win_by_fours_is_found_at_once() {
    for [text, _] in rows(include_str!("../../../../tests/data/gomoku-fours.tsv")) {
        let solution =
            Solver::new(&settings()).solve_weak(&position(game("gomoku"), text), &Limits::default().nodes(30_000));
        assert_eq!(solution.unwrap().verdict.map(|verdict| verdict.outcome), Some(Outcome::Win(Side::X)), "{text}");
    }
}

#[test]
fn a_win_by_fours_has_a_line_in_which_every_reply_is_forced() {
    for [text, known] in rows(include_str!("../../../../tests/data/gomoku-fours.tsv")) {
        let mut played = position(game("gomoku"), text);
        let (solution, line) = Solver::new(&settings()).solve_by(&played, Attack::Fours, &Limits::default()).unwrap();
        assert_eq!(solution.verdict.unwrap().plies, Some(line.len() as u32));
        assert!(line.len() <= known.split(' ').count(), "{text}");
        for next in line {
            if played.side_to_move() == Side::O {
                let passed = played.after_recorded(Move::PASS).unwrap();
                assert!(passed.children().any(|(_, child)| child.outcome().is_some()), "{played} has no four");
            }
            played = played.after(next).unwrap();
        }
        assert_eq!(played.outcome(), Some(Outcome::Win(Side::X)), "{text}");
    }
}

#[test]
fn a_short_win_on_an_open_board_gets_its_exact_length() {
    let start = position(game("gomoku"), "h8 a1 i8 a15 h9 o1");
    let solution = Solver::new(&settings()).solve(&start, &Limits::default().nodes(2_000_000)).unwrap();
    assert_eq!(solution.verdict.unwrap().to_string(), "x wins in 9");
}

#[test]
fn white_wins_by_a_four_that_black_may_not_block() {
    // After e5, the only block is h8, which would give Black two fours.
    let start = "15/15/2x12/3o11/15/5o9/6o8/8xxxo3/7x7/7x7/7x7/7o7/15/15/15 o";
    let choice = choose("engine:depth=4", &record(game("renju"), start));
    assert_eq!((choice.best.to_string(), choice.value.unwrap().to_string()), ("e5".into(), "o wins within 3".into()));
}

#[test]
fn analysis_values_every_move_and_ranks_the_block_first() {
    let start = record(game("gomoku"), "h8 g8 i8 a1 j8 a3 k8");
    let analysis = Analyzer::new(&settings()).analyze(&start, &Limits::default().depth(3), |_| {}).unwrap();
    assert_eq!((analysis.moves.len(), analysis.moves[0].0.to_string()), (218, "l8".into()));
    assert!(analysis.moves[1..].iter().all(|(_, value)| value.to_string().starts_with("x wins")));
}

#[test]
fn weak_levels_play_near_the_stones() {
    for (level, seed) in ["easy", "medium"].into_iter().flat_map(|level| (0..8).map(move |seed| (level, seed))) {
        for (moves, focus) in [("startpos", 7), ("d4", 3)] {
            let mut player = Player::new(level, &settings().seed(seed)).unwrap();
            let best = player.choose(&record(game("gomoku"), moves), &Limits::default()).unwrap().best;
            assert!([best.row(), best.column()].iter().all(|at| at.unwrap().abs_diff(focus) <= 2), "{level}: {best}");
        }
    }
}
