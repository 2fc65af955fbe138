//! Random use of the controller, checked against a plain record of every move that was ever on the board.

use std::collections::{BTreeMap, BTreeSet};

use inarow_controller::{
    Amendment, Asking, Colour, Edit, Event, Navigation, NodeId, Opening, Playing, Request, Reviewing, SavedGame, Setup,
    Stage, View,
};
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
    /// What the game had before each deletion, the latest last.
    before_deletions: Vec<BTreeSet<Line>>,
    deletions: usize,
    seen: BTreeSet<NodeId>,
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
    host.ask(Opening::Reopen { saved: Box::new(saved.clone()), review: false });
    let mut lines = BTreeSet::from([Line::new()]);
    let mut seen = BTreeSet::new();
    let mut waiting = Vec::new();
    loop {
        let listed = host.view.move_list.iter().flat_map(|row| &row.moves);
        waiting.extend(listed.map(|listed| listed.node).filter(|&node| seen.insert(node)));
        let Some(node) = waiting.pop() else { return lines };
        lines.insert(line(host.ask(Navigation::GoToMove { node })));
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
        let cell = self.below(self.host.view.board.cells.len());
        let ply = self.below(10);
        let on = self.below(2) == 0;
        let at = self.host.view.at.clone();
        let stored: Vec<_> = self.host.stored.values().chain([&self.host.saved]).cloned().collect();
        let saved = Box::new(self.one_of(&stored));
        self.seen.extend(self.host.view.move_list.iter().flat_map(|row| &row.moves).map(|listed| listed.node));
        // It may have been deleted, or belong to another game.
        let node = self.one_of(&Vec::from_iter(self.seen.clone()));
        match self.below(100) {
            _ if self.host.view.stage == Stage::Editing && on => self
                .one_of(&[
                    Edit::Put { cell, stone: Some(Colour::O) },
                    Edit::Put { cell, stone: None },
                    Edit::Clear,
                    Edit::Finish,
                    Edit::Cancel,
                ])
                .into(),
            0..45 => Playing::Play { cell, at }.into(),
            45..50 => Navigation::GoToMove { node }.into(),
            50..76 => self.one_of(&[
                Navigation::Undo.into(),
                Navigation::Redo.into(),
                Navigation::Back.into(),
                Navigation::Forward.into(),
                Navigation::GoTo { ply }.into(),
                Reviewing::Retry { ply }.into(),
                Playing::Resume.into(),
                Playing::Step.into(),
            ]),
            76..96 => self.one_of(&[
                Amendment::Promote { at: at.clone() }.into(),
                Amendment::DeleteVariation { at: at.clone() }.into(),
                Amendment::DeleteVariation { at }.into(),
                Amendment::RestoreVariation.into(),
                Amendment::RowOneAtBottom { on }.into(),
                Playing::Pause.into(),
                Asking::PlayHint.into(),
                Asking::Solve { on }.into(),
                Asking::Analyze { on }.into(),
                Reviewing::Review { on }.into(),
                Reviewing::BackToReview.into(),
                seat(PEOPLE),
                seat(["random", "human"]),
                seat(["random", "random"]),
                Edit::Begin.into(),
            ]),
            _ => self.one_of(&[
                Opening::Restart.into(),
                new_game("drop:4x4:3"),
                new_game("tictactoe"),
                Opening::Open { text: "?game=tictactoe&pos=a1+b2".into(), number: None }.into(),
                Opening::Open { text: "no game".into(), number: None }.into(),
                Opening::Reopen { saved: saved.clone(), review: on }.into(),
                Opening::Reopen { saved, review: false }.into(),
            ]),
        }
    }

    /// A move by other players carries the game on in a copy, with all that it had.
    fn note_position(&mut self, before: &SavedGame) {
        let id = self.host.saved.id.clone();
        if id != before.id && self.host.events.iter().any(|event| matches!(event, Event::Moved { .. })) {
            self.reached.insert(id.clone(), self.reached.get(&before.id).cloned().unwrap_or_default());
        }
        let line = line(&self.host.view);
        let prefixes = (0..=line.len()).map(|length| line[..length].to_vec());
        self.reached.entry(id).or_default().extend(prefixes);
    }

    fn act(&mut self) {
        let request = self.any_request();
        let view = self.host.view.clone();
        let before = self.host.saved.clone();
        self.host.ask(request.clone());
        let deletes = matches!(request, Request::Amendment(Amendment::DeleteVariation { .. }));
        let may_restore = matches!(request, Request::Amendment(_) | Request::Navigation(Navigation::Undo));
        if deletes && view.in_variation && view.stage != Stage::Editing {
            let first = &line(&view)[..=self.host.view.ply];
            let reached = self.reached.get_mut(&before.id).unwrap();
            self.before_deletions.push(reached.clone());
            reached.retain(|line| !line.starts_with(first));
            self.deletions += 1;
        } else if may_restore && self.host.saved.lines.len() > before.lines.len() {
            self.reached.insert(before.id.clone(), self.before_deletions.pop().unwrap());
        }
        self.note_position(&before);
        let after = self.host.saved.clone();
        if after.id == before.id {
            assert_eq!(after.players, before.players);
            assert!(before.result.is_none() || may_restore || after.result == before.result, "a result changed");
        }
        if self.host.controller.job().is_some() && self.below(3) > 0 {
            self.host.finish_job();
            self.note_position(&after);
        }
        let host = &self.host;
        assert!(!host.said().contains("search failed") && !host.said().contains("saved game"), "{}", host.said());
        assert!(host.view.stage != Stage::Thinking || host.controller.job().is_some());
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
    let mut moves = 0;
    let mut deletions = 0;
    for seed in 0..SEEDS {
        let mut visitor = Visitor {
            host: Host::new("tictactoe", "", ["human", "random"]),
            random: SeedableRng::seed_from_u64(seed),
            reached: BTreeMap::new(),
            before_deletions: Vec::new(),
            deletions: 0,
            seen: BTreeSet::from([NodeId::default()]),
        };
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
