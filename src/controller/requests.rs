//! What each request does.

use super::draft::Draft;
use super::messages::{Edit, Event, Request, Setup};
use super::view::Stage;
use super::words::Words;
use super::{Controller, Errand, Moment, Progress, narration, sharing};
use crate::error::{Error, Result};
use crate::rules::{Game, MAX_FILE_BYTES, Move, Position, Record, mix};

const SLOWEST_PACE_MS: u32 = 5000;

impl Controller {
    pub(super) fn obey(&mut self, request: Request) {
        let stage = self.stage();
        let at_rest = matches!(stage, Stage::Person | Stage::Paused);
        match request {
            Request::Start { setup } => self.start(setup),
            Request::Language { language } => self.words = Words::new(language),
            Request::Players { players } => self.seat(players),
            Request::NewGame { game, level_start } => {
                self.level_start = level_start;
                match game.parse().and_then(|game| self.first_position(game)) {
                    Ok(start) => self.begin(Record::new(start)),
                    Err(error) => self.fault("fault.game", &error),
                }
            }
            Request::Restart => self.begin(self.table.whole.up_to(0)),
            Request::Open { text } => self.open(sharing::read(self.game(), &text)),
            Request::OpenFile { bytes } if bytes.len() > MAX_FILE_BYTES => self.open(Err(sharing::too_large())),
            Request::OpenFile { bytes } => self.open(sharing::read(self.game(), &crate::files::decode(&bytes))),
            Request::Edit { edit } => self.edit(edit),
            Request::Analyze { on } => (self.analyzing, self.moment.analysis) = (on, Progress::default()),
            _ if stage == Stage::Editing => {}
            Request::Play { cell } if stage == Stage::Person => self.play_cell(cell),
            Request::Play { .. } if stage == Stage::Paused => self.notice(self.words.get("notice.paused")),
            Request::Undo => self.go_to(self.table.undo_target().unwrap_or(self.table.ply())),
            Request::Redo => self.go_to(self.table.redo_target()),
            Request::GoTo { ply } => self.go_to(ply),
            Request::Pause => self.paused = true,
            Request::Resume => self.resume(),
            Request::Step if stage == Stage::Paused => {
                (self.paused, self.review, self.moment.errand) = (true, None, Some(Errand::Step));
            }
            Request::Hint if at_rest => self.moment.errand = Some(Errand::Hint),
            Request::PlayHint if at_rest => self.moment.errand = Some(Errand::PlayHint),
            Request::Solve { on: true } if at_rest => self.moment.errand = Some(Errand::Solve),
            Request::Solve { on: false } => self.moment.errand = None,
            Request::Review { on } => self.review = on.then(|| self.review.take().unwrap_or_default()),
            Request::Retry { ply } => {
                self.reviewed = self.review.take().map(|review| (self.table.clone(), review)).or(self.reviewed.take());
                self.go_to(ply);
                self.table.take_turn();
                self.resume();
            }
            Request::BackToReview => {
                if let Some((table, review)) = self.reviewed.take() {
                    (self.table, self.review) = (table, Some(review));
                    (self.moment, self.last_thought) = (Moment::default(), None);
                }
            }
            // These came at the wrong time, as a tap does while the computer thinks.
            Request::Play { .. } | Request::Step | Request::Hint | Request::PlayHint | Request::Solve { .. } => {}
        }
    }

    fn game(&self) -> Game {
        self.table.whole.game()
    }

    fn notice(&mut self, text: String) {
        self.events.push(Event::Notice { text });
    }

    /// Uses as much of a setup as is sound, so that a bad link still gives a working game.
    fn start(&mut self, setup: Setup) {
        *self = Self {
            words: Words::new(setup.language),
            level_start: setup.level_start,
            seed: setup.seed,
            pace_ms: setup.pace_ms.min(SLOWEST_PACE_MS),
            jobs_issued: self.jobs_issued,
            ..Self::default()
        };
        self.seat(setup.players);
        let game: Result<Game> = setup.game.parse();
        let fresh = Record::new(Position::new(game.clone().unwrap_or(Game::CONNECT4)));
        let record = game.and_then(|game| Record::parse(game, &setup.position)).unwrap_or_else(|error| {
            self.fault("fault.link", &error);
            fresh.clone()
        });
        let is_fresh = record == fresh;
        self.begin(record);
        self.table.score = setup.score;
        self.table.go_to(setup.ply.unwrap_or(usize::MAX));
        if setup.take_turn && !is_fresh {
            self.hand_over();
        }
    }

    fn seat(&mut self, players: [String; 2]) {
        match self.table.seat(players) {
            Ok(()) => (self.paused, self.moment.errand) = (false, None),
            Err(error) => self.fault("fault.player", &error),
        }
    }

    fn first_position(&self, game: Game) -> Result<Position> {
        let openings: Vec<&str> = game.openings().level_starts.lines().collect();
        if openings.is_empty() || !self.level_start {
            return Ok(Position::new(game));
        }
        let index = mix(u64::from(self.seed) + 1) % openings.len() as u64;
        Ok(*Record::parse(game, openings[index as usize])?.position())
    }

    fn begin(&mut self, record: Record) {
        self.table.replace_game(record);
        self.seed = self.seed.wrapping_add(1);
        self.moment = Moment::default();
        (self.last_thought, self.draft, self.review, self.reviewed, self.paused) = (None, None, None, None, false);
    }

    fn open(&mut self, record: Result<Record>) {
        match record {
            Ok(record) => {
                self.begin(record);
                self.hand_over();
            }
            Err(error) => self.fault("fault.open", &error),
        }
    }

    /// Keeps the computer from changing a position before the person who brought it has seen it.
    fn hand_over(&mut self) {
        self.table.take_turn();
        self.paused = self.table.is_duel();
    }

    fn resume(&mut self) {
        self.table.drop_later_moves();
        (self.paused, self.review, self.moment.errand) = (false, None, None);
    }

    fn go_to(&mut self, ply: usize) {
        let (from, before) = (self.table.ply(), *self.table.position());
        self.table.go_to(ply);
        if self.table.ply() == from {
            return;
        }
        if self.table.ply() == from + 1 {
            let step = narration::step(&self.words, &before, self.table.whole.moves()[from], self.table.position());
            self.events.push(Event::Moved { step });
        }
        (self.moment, self.last_thought) = (Moment::default(), None);
        self.paused |= self.table.is_duel();
    }

    fn play_cell(&mut self, cell: usize) {
        let (position, game) = (*self.table.position(), self.game());
        if cell >= game.cells() {
            return self.fault("fault.request", &Error::new(format!("{game} has no cell {cell}")));
        }
        let (row, column) = (cell / game.columns(), cell % game.columns());
        let drops = game.has_gravity();
        let meant = |chosen: &Move| chosen.column() == Some(column) && (drops || chosen.row() == Some(row));
        match position.legal_moves().into_iter().find(meant).map(|chosen| self.play(chosen)) {
            Some(Ok(())) => self.paused = false,
            _ => self.notice(narration::objection(&self.words, &position, row, column)),
        }
    }

    fn edit(&mut self, edit: Edit) {
        match (edit, &mut self.draft) {
            (Edit::Begin, _) => self.draft = Some(Draft::new(self.table.position())),
            (Edit::Cancel, _) | (_, None) => self.draft = None,
            (Edit::Put { cell, stone }, Some(draft)) => draft.put(cell, stone.map(Into::into)),
            (Edit::Turn { side, phase, left }, Some(draft)) => draft.set_turn(side.into(), phase, left),
            (Edit::Clear, Some(draft)) => draft.clear(),
            (Edit::Finish, Some(draft)) => {
                let record = draft.finish().map(Record::new);
                self.open(record);
            }
        }
    }
}
