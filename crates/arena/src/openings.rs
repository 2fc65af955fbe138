//! Where games start: level openings drawn from a seed, or a user's list.

use std::path::Path;

use inarow_core::error::{Error, Place, Result};
use inarow_core::formats;
use inarow_core::rules::{Game, Record};
use inarow_engine::player::Player;
use inarow_engine::search::MAX_DEPTH;
use inarow_platform::files;
use inarow_platform::{Limits, Settings};

use super::outputs::file_error;
use super::setup::{Stream, derive_seed};
use super::walk::Walker;

const MOST_FILE_MIB: u64 = 16;

/// Makes the opening of any round from the seed alone, so that referees need not confer.
pub(super) struct Openings {
    game: Game,
    seed: u64,
    stems: Vec<&'static str>,
    judge: Player,
}

impl Openings {
    pub fn new(game: Game, seed: u64) -> Result<Self> {
        let mut stems: Vec<_> = game.openings().stored.lines().collect();
        Walker::new(seed).shuffle(&mut stems);
        // The table is made anew for each opening, and a large one would cost more than the search.
        let settings = Settings::default().hash_mib(1).shared_by(16);
        Ok(Self { game, seed, stems, judge: Player::new("engine", &settings)? })
    }

    /// The most level of a few random continuations, unless there is an unused stem.
    pub fn of_round(&mut self, round: u64) -> Result<Record> {
        const CANDIDATES: usize = 4;
        const MOST_CANDIDATES: usize = 24;
        const LOPSIDED: u32 = 1000;

        let stem = round.checked_rem(self.stems.len() as u64).map_or("startpos", |index| self.stems[index as usize]);
        let stem = Record::parse(self.game, stem)?;
        if round < self.stems.len() as u64 {
            return Ok(stem);
        }
        let game = self.game;
        let plies = (game.cells() / 4).min(game.openings().plies);
        // Very long matches are of very quick games, which must not wait on their openings.
        let limits = Limits::default().nodes(if round < 1000 { 4000 } else { 250 });
        // Only the value is wanted, and a search with a depth spends nothing on traps.
        let limits = limits.depth(MAX_DEPTH);
        let mut walker = Walker::new(derive_seed(self.seed, Stream::Opening, round));
        self.judge.new_game(0);
        let mut best = (u32::MAX, stem.clone());
        for tried in 1..=MOST_CANDIDATES {
            let candidate =
                walker.extend(stem.clone(), plies, |legal| game.is_near_centre(legal, game.openings().radius));
            let value = self.judge.choose(&candidate, &limits)?.value;
            let tilt = value.map_or(0, |value| value.score(candidate.position().side_to_move()).unsigned_abs());
            if tilt < best.0 {
                best = (tilt, candidate);
            }
            if tried >= CANDIDATES && best.0 < LOPSIDED {
                break;
            }
        }
        Ok(best.1)
    }
}

/// Reads a file of positions, one a line. Blank lines and `#` comments are skipped.
pub fn read_openings(game: Game, path: &Path) -> Result<Vec<String>> {
    let text = files::read_text(path, "an openings file", MOST_FILE_MIB)?;
    parse_openings(game, text.lines()).map_err(|error| file_error(path, error))
}

/// Checks that each line is an unfinished game, and puts it in its usual form.
pub fn parse_openings<'a>(game: Game, lines: impl IntoIterator<Item = &'a str>) -> Result<Vec<String>> {
    let mut openings = Vec::new();
    for (index, line) in lines.into_iter().enumerate() {
        let text = line.split('#').next().unwrap_or(line);
        if text.chars().all(|symbol| symbol.is_whitespace() || ",;\"".contains(symbol)) {
            continue;
        }
        let opening = formats::opening(game, text).and_then(|opening| opening.check_unfinished().map(|()| opening));
        openings.push(opening.map_err(|error| error.at(Place::Line { number: index + 1 }))?.to_string());
    }
    if openings.is_empty() { Err(Error::new("there are no openings")) } else { Ok(openings) }
}
