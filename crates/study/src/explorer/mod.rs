//! The moves that a person's own collections have in a position, in any order of moves and any orientation.

mod collection;
#[cfg(not(target_family = "wasm"))]
mod folders;
mod json;
mod keys;
mod library;
mod opening_names;
mod reading;
mod values;

use std::cmp::Reverse;

pub use collection::{Collection, Listed};
#[cfg(not(target_family = "wasm"))]
pub use folders::contents;
use inarow_core::rules::{Move, Outcome, Record, Side};
use inarow_engine::player::Value;
use keys::Keys;
use library::Page;
pub use opening_names::opening_name;
pub use reading::{each_game, read_game, text_of};
pub use values::MOST_SEARCHED;

/// Some games and their results. One with no result counts only among the games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub games: usize,
    pub x_wins: usize,
    pub draws: usize,
    pub o_wins: usize,
}

impl Tally {
    fn count(&mut self, result: Option<Outcome>) {
        self.games += 1;
        match result {
            Some(Outcome::Win(Side::X)) => self.x_wins += 1,
            Some(Outcome::Win(Side::O)) => self.o_wins += 1,
            Some(Outcome::Draw) => self.draws += 1,
            None => {}
        }
    }

    fn add(&mut self, other: Self) {
        self.games += other.games;
        self.x_wins += other.x_wins;
        self.draws += other.draws;
        self.o_wins += other.o_wins;
    }
}

/// A move, together with its mirror images where the position has any.
#[derive(Clone, Debug)]
pub struct ExploredMove {
    /// The image that a library has, whose labels stand around it, or else the one that was played most.
    pub played: Move,
    pub tally: Tally,
    /// How many moves the libraries have from it on, and what they say of it.
    pub library_moves: usize,
    pub label: Option<String>,
    pub comment: Option<String>,
    /// For the side that would make it. See [`Exploration::add_values`].
    pub value: Option<Value>,
}

/// A game that came to the position.
#[derive(Clone, Debug)]
pub struct Example<'a> {
    /// Which of the collections has it.
    pub collection: usize,
    pub file: &'a str,
    pub listed: &'a Listed,
    /// After how many moves, and what it then played, turned to fit the position.
    pub ply: usize,
    pub next: Option<Move>,
}

/// What some collections have in one position.
#[derive(Clone, Debug)]
pub struct Exploration<'a> {
    record: &'a Record,
    pub opening_name: Option<String>,
    /// Games that ended here are among these, but under no move.
    pub tally: Tally,
    /// The most played first, and then as the libraries have them.
    pub moves: Vec<ExploredMove>,
    pub examples: Vec<Example<'a>>,
    /// What the libraries say of the position, and the labels that they put on its points.
    pub comment: Option<String>,
    pub labels: Vec<((usize, usize), String)>,
}

/// Explores the end of a record, and gives at most `most_examples` of the games.
pub fn explore<'a>(collections: &[&'a Collection], record: &'a Record, most_examples: usize) -> Exploration<'a> {
    let keys = Keys::of(record.position());
    let mut exploration = Exploration {
        record,
        opening_name: opening_name(record),
        tally: Tally::default(),
        moves: Vec::new(),
        examples: Vec::new(),
        comment: None,
        labels: Vec::new(),
    };
    exploration.add_games(collections, &keys, most_examples);
    for library in collections.iter().flat_map(|collection| &collection.libraries) {
        for page in library.pages(record.position()) {
            exploration.add_page(page, &keys);
        }
    }
    exploration.moves.sort_by_key(|explored| Reverse(explored.tally.games));
    exploration
}

impl<'a> Exploration<'a> {
    fn add_games(&mut self, collections: &[&'a Collection], keys: &Keys, most_examples: usize) {
        let game = self.record.game();
        let (key, own_frame) = keys.canonical(self.record.position());
        // A pass comes after the cells.
        let mut by_action = vec![(Move::PASS, Tally::default()); game.cells() + 1];
        for (index, collection) in collections.iter().enumerate() {
            for found in collection.occurrences(key) {
                let listed = &collection.games[found.game as usize];
                let frame = usize::from(found.frame);
                let turned = |played| match keys.agree(frame, own_frame) {
                    true => played,
                    false => keys.frames[own_frame].unmap(keys.frames[frame].map(played)),
                };
                let next = listed.moves.get(usize::from(found.ply)).copied().map(turned);
                self.tally.count(listed.result);
                if let Some(next) = next {
                    let (played, tally) = &mut by_action[game.action_of(next)];
                    *played = next;
                    tally.count(listed.result);
                }
                if self.examples.len() < most_examples {
                    let file = &collection.files[listed.file];
                    self.examples.push(Example { collection: index, file, listed, ply: found.ply.into(), next });
                }
            }
        }
        by_action.retain(|(_, tally)| tally.games > 0);
        by_action.sort_by_key(|(_, tally)| Reverse(tally.games));
        for (played, tally) in by_action {
            self.entry(played, keys).tally.add(tally);
        }
    }

    fn add_page(&mut self, page: Page, keys: &Keys) {
        let game = self.record.game();
        join(&mut self.comment, page.comment);
        for branch in page.branches {
            let label =
                page.labels.iter().find(|&&((row, column), _)| game.move_at_place(row, column) == branch.played);
            let entry = self.entry(branch.played, keys);
            if entry.library_moves == 0 {
                entry.played = branch.played;
            }
            entry.library_moves += branch.size;
            entry.label = entry.label.take().or(label.map(|(_, text)| text.clone()));
            join(&mut entry.comment, branch.comment);
        }
        for (place, text) in page.labels {
            if self.labels.iter().all(|(known, _)| *known != place) {
                self.labels.push((place, text));
            }
        }
    }

    /// The entry of a move or of a mirror image of it, which is made if there is none.
    fn entry(&mut self, played: Move, keys: &Keys) -> &mut ExploredMove {
        let images = keys.images_of(played);
        let index = self.moves.iter().position(|known| images.contains(&known.played)).unwrap_or_else(|| {
            let tally = Tally::default();
            self.moves.push(ExploredMove { played, tally, library_moves: 0, label: None, comment: None, value: None });
            self.moves.len() - 1
        });
        &mut self.moves[index]
    }
}

/// A library often says the same along each way to a position.
fn join(comments: &mut Option<String>, comment: String) {
    match comments {
        _ if comment.is_empty() => {}
        Some(known) if known.contains(&comment) => {}
        Some(known) => known.extend(["\n", &comment]),
        None => *comments = Some(comment),
    }
}
