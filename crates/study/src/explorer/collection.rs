//! Games and libraries that have been taken in, with an index of every position in the games.

use std::cmp::Reverse;
use std::collections::HashMap;

use inarow_core::error::Error;
use inarow_core::formats::properties::value_of;
use inarow_core::formats::{Document, Numbered, Remark, Salvaged, Transcript, Wanted, salvage};
use inarow_core::rules::{Game, Move, Outcome};
use inarow_core::text::Decoder;

use super::keys::Keys;
use super::library::Library;
use super::reading;

/// A game of a collection.
#[derive(Clone, Debug)]
pub struct Listed {
    /// Which of the collection's files has it, and its number there from 1.
    pub file: usize,
    pub number: usize,
    pub game: Game,
    pub players: [Option<String>; 2],
    pub date: Option<String>,
    /// Its tournament, or its own name.
    pub event: Option<String>,
    pub result: Option<Outcome>,
    pub moves: Vec<Move>,
}

/// A position of a game.
#[derive(Clone, Copy)]
pub(super) struct Occurrence {
    key: u64,
    pub game: u32,
    pub ply: u16,
    /// The frame that gave the key.
    pub frame: u8,
}

/// Call [`index`](Self::index) after adding files.
#[derive(Default)]
pub struct Collection {
    pub files: Vec<String>,
    pub games: Vec<Listed>,
    pub(super) libraries: Vec<Library>,
    occurrences: Vec<Occurrence>,
    is_indexed: bool,
    /// Which way up its first record draws the board.
    pub row_one_at_bottom: bool,
    /// They are listed, but not explored.
    pub caro_games: usize,
    /// How many files or games could not be read whole, and what was wrong with the first.
    pub faults: usize,
    pub first_fault: Option<Error>,
}

impl Collection {
    /// Takes in a file of any form. `wanted` says what the game is where the file does not.
    pub fn add(&mut self, name: &str, bytes: &[u8], decode: Decoder, wanted: Wanted) {
        self.files.push(name.into());
        self.is_indexed = false;
        reading::each_game(name, bytes, decode, wanted, &mut |Numbered { number, read }| match salvage(read) {
            Ok(Salvaged { transcript, damage }) => {
                if let Some(damage) = damage {
                    self.note_fault(damage.at(name.to_owned()));
                }
                self.add_record(number, transcript);
            }
            Err(error) => self.note_fault(error.at(name.to_owned())),
        });
    }

    pub(super) fn note_fault(&mut self, fault: Error) {
        self.faults += 1;
        self.first_fault.get_or_insert(fault);
    }

    /// A tree with no players and no result is analysis, and nobody's game. Caro's games are of other rules than ours.
    fn add_record(&mut self, number: usize, transcript: Transcript) {
        let file = self.files.len() - 1;
        let library = Library::of(file, &transcript);
        let is_game = library.is_none() || transcript.players != [None, None] || states_result(&transcript);
        self.libraries.extend(library);
        let moves: Vec<Move> = transcript.main_nodes().into_iter().map(|node| transcript.nodes[node].played).collect();
        if self.games.is_empty() {
            self.row_one_at_bottom = transcript.row_one_at_bottom == Some(true);
        }
        if transcript.remarks.contains(&Remark::Caro) {
            self.caro_games += 1;
        } else if is_game {
            self.add_positions(&transcript, &moves);
        }
        let Transcript { start, players, date, result, notes, .. } = transcript;
        let event = ["EV", "GN", "N"].into_iter().find_map(|name| value_of(&notes.properties, name));
        self.games.push(Listed { file, number, game: start.game(), players, date, event, result, moves });
    }

    fn add_positions(&mut self, transcript: &Transcript, moves: &[Move]) {
        let mut position = transcript.start;
        let mut keys = Keys::of(&position);
        for ply in 0..=moves.len() {
            let (key, frame) = keys.canonical(&position);
            self.occurrences.push(Occurrence {
                key,
                game: self.games.len() as u32,
                ply: ply as u16,
                frame: frame as u8,
            });
            if let Some(&played) = moves.get(ply) {
                let next = position.after_recorded(played).expect("a transcript holds what a record can");
                keys.follow(&position, played, &next);
                position = next;
            }
        }
    }

    /// Makes the collection ready to be explored.
    pub fn index(&mut self) {
        self.occurrences.sort_unstable_by_key(|found| (found.key, found.game, found.ply));
        // A game counts once, however often it comes to a position.
        self.occurrences.dedup_by_key(|found| (found.key, found.game));
        self.is_indexed = true;
    }

    pub(super) fn occurrences(&self, key: u64) -> &[Occurrence] {
        assert!(self.is_indexed, "a collection is indexed before it is explored");
        let rest = &self.occurrences[self.occurrences.partition_point(|found| found.key < key)..];
        &rest[..rest.partition_point(|found| found.key == key)]
    }

    /// How many records there are of each game, the commonest first.
    pub fn census(&self) -> Vec<(Game, usize)> {
        let mut counts = HashMap::new();
        for listed in &self.games {
            *counts.entry(listed.game).or_insert(0) += 1;
        }
        let mut census: Vec<(Game, usize)> = counts.into_iter().collect();
        census.sort_by_key(|&(game, count)| (Reverse(count), game.id()));
        census
    }

    /// Each library's file, and the moves in all its variations.
    pub fn library_sizes(&self) -> impl Iterator<Item = (&str, usize)> {
        self.libraries.iter().map(|library| (self.files[library.file].as_str(), library.moves))
    }
}

fn states_result(transcript: &Transcript) -> bool {
    transcript.document.as_ref().is_some_and(|document| value_of(&document.properties(Document::ROOT), "RE").is_some())
}
