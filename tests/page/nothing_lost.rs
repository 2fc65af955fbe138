//! Random use of the controller, checked against a plain record of every move that was ever on the board.

use std::collections::{BTreeMap, BTreeSet};

use inarow_controller::{Colour, Edit, Event, Request, SavedGame, Setup, Stage, View};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::host::{Host, PEOPLE, new_game, seat};

const SEEDS: u64 = 8;
const REQUESTS: usize = 1000;

type Line = Vec<String>;

struct Visitor {
    host: Host,
    random: Xoshiro256PlusPlus,
    /// For each game, the moves that led to each position that was reached and not deleted.
    reached: BTreeMap<String, BTreeSet<Line>>,
    deletions: usize,
}

/// The moves on the board, by the link to them, which owes nothing to the move list.
fn line(view: &View) -> Line {
    let query = if view.query.is_empty() { "?pos=" } else { &view.query };
    let record = inarow::Record::parse(view.board.game.parse().unwrap(), query).unwrap();
    record.moves().iter().map(ToString::to_string).collect()
}

/// Every position that a person can get to by reopening a game and picking moves in its list.
fn reachable(saved: &SavedGame) -> BTreeSet<Line> {
    let mut host = Host::with(Setup { id_prefix: "another tab".into(), ..Setup::default() });
    host.ask(Request::Reopen { saved: Box::new(saved.clone()), review: false });
    let (mut lines, mut seen, mut waiting) = (BTreeSet::from([Line::new()]), BTreeSet::new(), Vec::new());
    loop {
        let listed = host.view.move_list.iter().flat_map(|row| &row.moves);
        waiting.extend(listed.map(|listed| listed.node).filter(|&node| seen.insert(node)));
        let Some(node) = waiting.pop() else { return lines };
        lines.insert(line(host.ask(Request::GoToMove { node })));
    }
}

impl Visitor {
    fn below(&mut self, bound: usize) -> usize {
        self.random.next_u32() as usize % bound
    }

    fn one_of<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    fn any_request(&mut self) -> Request {
        let edit = |edit| Request::Edit { edit };
        let (cell, ply, on) = (self.below(self.host.view.board.cells.len()), self.below(10), self.below(2) == 0);
        let stored: Vec<_> = self.host.stored.values().chain([&self.host.saved]).collect();
        let saved = Box::new(stored[self.random.next_u32() as usize % stored.len()].clone());
        let nodes = self.host.view.move_list.iter().map(|row| row.moves.len()).sum::<usize>();
        match self.below(100) {
            _ if self.host.view.stage == Stage::Editing && on => self.one_of(&[
                edit(Edit::Put { cell, stone: Some(Colour::O) }),
                edit(Edit::Put { cell, stone: None }),
                edit(Edit::Clear),
                edit(Edit::Finish),
                edit(Edit::Cancel),
            ]),
            0..45 => Request::Play { cell },
            45..50 => Request::GoToMove { node: self.below(2 * nodes + 1) },
            50..76 => self.one_of(&[
                Request::Undo,
                Request::Redo,
                Request::Back,
                Request::Forward,
                Request::GoTo { ply },
                Request::Retry { ply },
                Request::Resume,
                Request::Step,
            ]),
            76..96 => self.one_of(&[
                Request::Promote,
                Request::DeleteVariation,
                Request::Pause,
                Request::PlayHint,
                Request::Solve { on },
                Request::Analyze { on },
                Request::Review { on },
                Request::BackToReview,
                Request::RowOneAtBottom { on },
                seat(PEOPLE),
                seat(["random", "human"]),
                seat(["random", "random"]),
                edit(Edit::Begin),
            ]),
            _ => self.one_of(&[
                Request::Restart,
                new_game("drop:4x4:3"),
                new_game("tictactoe"),
                Request::Open { text: "?game=tictactoe&pos=a1+b2".into(), number: None },
                Request::Open { text: "no game".into(), number: None },
                Request::Reopen { saved: saved.clone(), review: on },
                Request::Reopen { saved, review: false },
            ]),
        }
    }

    fn note_position(&mut self) {
        let line = line(&self.host.view);
        let prefixes = (0..=line.len()).map(|length| line[..length].to_vec());
        self.reached.entry(self.host.saved.id.clone()).or_default().extend(prefixes);
    }

    fn act(&mut self) {
        let (request, before) = (self.any_request(), self.host.view.clone());
        let result = (self.host.saved.id.clone(), self.host.saved.result.clone());
        let deletes = request == Request::DeleteVariation && before.in_variation && before.stage != Stage::Editing;
        let after = self.host.ask(request).ply;
        if deletes {
            let first = &line(&before)[..=after];
            self.reached.get_mut(&self.host.saved.id).unwrap().retain(|line| !line.starts_with(first));
            self.deletions += 1;
        }
        self.note_position();
        if self.host.controller.job().is_some() && self.below(3) > 0 {
            self.host.finish_job();
            self.note_position();
        }
        let host = &self.host;
        assert!(!host.said().contains("search failed") && !host.said().contains("saved game"), "{}", host.said());
        assert!(host.view.stage != Stage::Thinking || host.controller.job().is_some());
        assert!(result.0 != host.saved.id || result.1.is_none() || result.1 == host.saved.result, "a result changed");
    }

    fn reload(&mut self) {
        let screen = |host: &Host| {
            let view = &host.view;
            let stones: Vec<_> = view.board.cells.iter().map(|cell| cell.stone).collect();
            let flags = (view.stage, view.retrying, view.review.is_some(), view.looking_back);
            (host.saved.clone(), host.list(), view.status.clone(), view.query.clone(), stones, flags)
        };
        let before = screen(&self.host);
        self.host.reload();
        assert_eq!(screen(&self.host), before);
        assert!(!self.host.events.iter().any(|event| matches!(event, Event::Fault { .. })));
    }

    fn check(&self, id: &str) {
        let found = self.host.stored.get(id).map_or_else(|| BTreeSet::from([Line::new()]), reachable);
        assert_eq!(found, self.reached[id], "game {id}");
    }
}

#[test]
fn every_move_played_stays_in_reach_unless_it_is_deleted() {
    let (mut moves, mut deletions) = (0, 0);
    for seed in 0..SEEDS {
        let (host, random) = (Host::new("tictactoe", "", ["human", "random"]), SeedableRng::seed_from_u64(seed));
        let mut visitor = Visitor { host, random, reached: BTreeMap::new(), deletions: 0 };
        for _ in 0..REQUESTS {
            visitor.act();
            if visitor.below(15) == 0 {
                visitor.reload();
                visitor.check(&visitor.host.saved.id);
            }
        }
        visitor.reached.keys().for_each(|id| visitor.check(id));
        moves += visitor.reached.values().map(|lines| lines.len() - 1).sum::<usize>();
        deletions += visitor.deletions;
    }
    assert!(moves > 1000 && deletions > 20, "only {moves} moves and {deletions} deletions were tried");
}
