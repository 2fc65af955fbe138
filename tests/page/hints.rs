//! A hint in Connect Four never throws a result away.

use std::collections::HashSet;

use inarow::{Game, Outcome, Position, Record, Settings, Side, Stop};
use inarow_controller::{Asking, JobRunner, LONGEST_MOVE, Opening, Setup};
use inarow_engine::solve::book::book_score;

use crate::host::{Host, PEOPLE};

/// Asks for hints as a tab does, with one runner for all of them.
struct Adviser {
    host: Host,
    runner: JobRunner,
}

/// The column that was ringed, from 0, and the result that was claimed for it.
struct Hint {
    column: usize,
    outcome: Outcome,
}

impl Adviser {
    fn new() -> Self {
        let runner = JobRunner::new(Settings::default().threads(1).hash_mib(32), LONGEST_MOVE);
        Self { host: Host::new("connect4", "", PEOPLE), runner }
    }

    fn hint(&mut self, moves: &str) -> Hint {
        let setup = Setup { position: moves.into(), players: PEOPLE.map(Into::into), ..Setup::default() };
        self.host.ask(Opening::Start { setup: Box::new(setup) });
        self.host.ask(Asking::Hint);
        // The move comes first. The search for its idea would take far longer.
        let stop = Stop::new();
        let update = self.runner.run(self.host.controller.job().unwrap(), &stop, |_| stop.request());
        let events = self.host.controller.update(update);
        self.host.take(events);
        let outcome = match self.host.note() {
            note if note.contains("Proven: Red wins") => Outcome::Win(Side::X),
            note if note.contains("Proven: Yellow wins") => Outcome::Win(Side::O),
            note if note.contains("Proven") => Outcome::Draw,
            note => panic!("after {moves}: {note}"),
        };
        Hint { column: self.host.view.board.hint.unwrap() % 7, outcome }
    }
}

/// Each line has the moves, then each column's score from public solvers: above 0 is a win, and `x` a full column.
#[test]
fn a_hint_keeps_the_best_result_in_positions_from_real_games() {
    let mut adviser = Adviser::new();
    for line in include_str!("../data/connect4-played.txt").lines() {
        let (moves, scores) = line.split_once(' ').unwrap();
        let results: Vec<_> = scores.split(' ').map(|score| score.parse().ok().map(i32::signum)).collect();
        assert_eq!(results[adviser.hint(moves).column], *results.iter().max().unwrap(), "after {moves}");
    }
}

#[test]
fn a_hint_keeps_the_best_result_in_every_position_of_up_to_six_discs() {
    let mut adviser = Adviser::new();
    let mut records = vec![Record::new(Position::new(Game::CONNECT4))];
    let mut seen = HashSet::new();
    while let Some(record) = records.pop() {
        let position = record.position();
        let hint = adviser.hint(&record.to_string());
        let hinted = position.after(position.parse_move(&(hint.column + 1).to_string()).unwrap()).unwrap();
        let score = book_score(position).unwrap();
        let mover = position.side_to_move();
        let outcome = [Outcome::Win(!mover), Outcome::Draw, Outcome::Win(mover)][(score.signum() + 1) as usize];
        assert_eq!(hint.outcome, outcome, "after {record}");
        assert!(hinted.outcome().is_some() || book_score(&hinted) == Some(-score), "after {record}");
        for chosen in position.legal_moves() {
            let mut next = record.clone();
            next.play(chosen).unwrap();
            if next.moves().len() <= 6 && seen.insert(*next.position()) {
                records.push(next);
            }
        }
    }
    assert_eq!(seen.len(), 7 + 49 + 238 + 1120 + 4263 + 16_422);
}
