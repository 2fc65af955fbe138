//! One person's place in a game, and what they are doing there. Every request comes from a viewer.

mod amending;
mod analysis;
mod bookmark;
mod draft;
mod drawing;
mod editor;
mod navigation;
mod opening;
mod playing;
mod preview;
mod review;
mod scheduling;
mod screen;
mod sharing;
mod steps;

use std::fmt::Display;
use std::mem;

use analysis::Analysis;
pub(crate) use analysis::Question;
use editor::Editor;
use inarow_core::error::Error;
use inarow_core::language::Language;
use inarow_core::referee::OpeningRule;
use preview::Preview;
use review::Review;
use scheduling::Schedule;
use serde::{Deserialize, Serialize};

use crate::exchange;
use crate::game::{ClockChoice, Cursor, LiveGame, Seats};
use crate::messages::{Edit, Event, Navigation, Request, Saving, Stage};
use crate::present::narration;
use crate::present::qr_code::qr_code;
use crate::words::Words;

/// What the person is doing with the game, which decides whether the computer may move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Mode {
    /// The computer moves when it is its turn, also where that starts a variation.
    Play,
    /// The computer makes only the moves that Step has asked for.
    Paused { steps: u32 },
    /// An earlier position is shown. The computer waits for a move, for Resume, or for the end of the line.
    LookBack,
    /// A position of the reviewed line is shown, with the review.
    Review,
}

impl Mode {
    const PAUSED: Self = Self::Paused { steps: 0 };

    fn lets_computer_move(self) -> bool {
        matches!(self, Self::Play | Self::Paused { steps: 1.. })
    }
}

/// What the person should be told until they next do something. It is worded for each view, in its language.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Notice {
    /// Sentences of the library's, such as why a move is illegal.
    Messages(Vec<Error>),
    Paused,
    /// The computer had to move without the proof that it wanted.
    FellBack,
    /// The move that was played for the person is not proven.
    PlayedGuess,
    /// The players who have been chosen are not the game's own.
    OtherPlayers,
    /// The clock that has been chosen is for the next game.
    OtherClock,
    VariationDeleted,
    /// The players of a shared game have agreed to go back.
    TakenBack,
    /// The copy here is ahead of the link that was opened.
    OlderLink,
    /// A link has moves of this player's that the copy here did not.
    PlayedElsewhere,
}

/// How new games begin.
#[derive(Clone, Debug, Default)]
struct Choices {
    seats: Seats,
    level_start: bool,
    rule: Option<OpeningRule>,
    clock: Option<ClockChoice>,
    row_one_at_bottom: bool,
    id_prefix: String,
    /// It goes up with every game.
    seed: u32,
}

/// Somebody who looks at a game, and may have a say in it.
#[derive(Debug)]
pub(crate) struct Viewer {
    words: Words,
    choices: Choices,
    /// The game that the rest belongs to.
    game_serial: u32,
    cursor: Cursor,
    mode: Mode,
    /// Who moves on this board in place of the game's own players.
    stand_ins: Option<Seats>,
    review: Option<Review>,
    editor: Option<Editor>,
    analysis: Analysis,
    preview: Option<Preview>,
    notice: Option<Notice>,
    /// Whether a person has just beaten the computer.
    has_won: bool,
    schedule: Schedule,
    events: Vec<Event>,
}

impl Viewer {
    pub fn new(game: &LiveGame) -> Self {
        let mut viewer = Self {
            words: Words::new(Language::En),
            choices: Choices::default(),
            game_serial: game.serial(),
            cursor: Cursor::new(game.tree(), game.played()),
            mode: Mode::Play,
            stand_ins: None,
            review: None,
            editor: None,
            analysis: Analysis::default(),
            preview: None,
            notice: None,
            has_won: false,
            schedule: Schedule::default(),
            events: Vec::new(),
        };
        viewer.enter(game);
        viewer
    }

    /// Does what is asked, as far as the game allows. The last of the events is the view.
    pub fn request(&mut self, game: &mut LiveGame, request: impl Into<Request>) -> Vec<Event> {
        let request = request.into();
        self.follow(game);
        let is_barred_by_table = game.live_table().is_some() && request.needs_own_game();
        let is_barred_by_rule = game.live_opening().is_some() && request.needs_settled_game();
        if !is_barred_by_table && !is_barred_by_rule {
            self.obey(game, request);
        }
        self.settle(game)
    }

    pub(crate) fn request_json(&mut self, game: &mut LiveGame, message: &str) -> Vec<Event> {
        match serde_json::from_str::<Request>(message) {
            Ok(request) => self.request(game, request),
            Err(error) => {
                self.internal_fault("fault.request", &error);
                self.request(game, Request::Refresh)
            }
        }
    }

    fn obey(&mut self, game: &mut LiveGame, request: Request) {
        let has_just_deleted = self.has_just_deleted(game);
        if request.is_persons_act() {
            self.notice = None;
            self.preview = None;
        }
        self.mark_place_in_review(game);
        match request {
            Request::Language { language } => {
                self.words = Words::new(language);
                self.words.set_game(game.rules());
            }
            Request::Refresh => {}
            Request::QrCode { text } => self.events.extend(qr_code(text)),
            Request::Sharing(sharing) => self.share(game, sharing),
            Request::Opening(opening) => self.open(game, opening),
            Request::Saving(saving) => self.save(game, saving),
            Request::Edit { edit } => self.edit(game, edit),
            Request::Navigation(Navigation::Undo) if self.editor.is_some() => self.edit(game, Edit::Undo),
            Request::Navigation(Navigation::Redo) if self.editor.is_some() => self.edit(game, Edit::Redo),
            _ if self.editor.is_some() && request.needs_game_shown() => {}
            Request::Navigation(Navigation::Undo) if has_just_deleted => self.restore_variation(game),
            Request::Navigation(Navigation::Undo) if game.live_opening().is_some() => self.take_back_step(game),
            Request::Navigation(navigation) => self.navigate(game, navigation),
            Request::Playing(playing) => self.take_part(game, playing),
            Request::Amendment(amendment) => self.amend(game, amendment),
            Request::Asking(asking) => self.analysis.ask(asking, self.stage(game).is_at_rest()),
            Request::Reviewing(reviewing) => self.steer_review(game, reviewing),
            Request::Previewing(previewing) => self.steer_preview(game, previewing),
        }
    }

    fn save(&mut self, game: &LiveGame, saving: Saving) {
        let file = match saving {
            Saving::SaveGame => exchange::game_file(game),
            Saving::SavePosition => exchange::position_file(game, self.cursor.shown()),
            Saving::Diagram { numbered } => exchange::diagram(game, &self.cursor, numbered),
            Saving::Export { saved } => match LiveGame::load(&saved) {
                Ok(other) => exchange::game_file(&other),
                Err(error) => return self.fault(game, "fault.saved", &error),
            },
        };
        self.events.push(file);
    }

    /// Takes up a game where it stands.
    fn enter(&mut self, game: &LiveGame) {
        self.words.set_game(game.rules());
        self.game_serial = game.serial();
        self.cursor = Cursor::new(game.tree(), game.played());
        self.stand_ins = None;
        self.review = None;
        self.editor = None;
        self.forget_position();
        self.mode = self.resting_mode(game);
    }

    /// Keeps this viewer's place in a game that has changed under it, as nearly as it can.
    fn follow(&mut self, game: &LiveGame) {
        if self.game_serial != game.serial() {
            return self.enter(game);
        }
        let before = self.cursor.node();
        let had_later_moves = self.cursor.has_later_moves();
        self.cursor.follow(game.tree());
        self.review.take_if(|review| !game.tree().contains(review.end));
        let is_overtaken = self.mode == Mode::Play && self.cursor.has_later_moves() && !had_later_moves;
        let is_stranded = self.mode == Mode::Review && !self.is_on_reviewed_line(game);
        let has_nothing_ahead = self.mode == Mode::LookBack && !self.cursor.has_later_moves();
        if self.cursor.node() != before {
            self.announce_jump();
            self.arrive(game);
        } else if is_overtaken || is_stranded || has_nothing_ahead {
            self.mode = self.resting_mode(game);
        }
    }

    /// Drops what held only for the position that was shown.
    fn forget_position(&mut self) {
        self.analysis.forget_position();
        self.preview = None;
        self.notice = None;
        self.has_won = false;
    }

    /// The engine is off while a shared game goes on, however the person came to it.
    fn drop_help(&mut self, game: &LiveGame) {
        self.analysis = Analysis::default();
        self.review = None;
        self.editor = None;
        self.stand_ins = None;
        self.mode = self.resting_mode(game);
    }

    /// Who moves on this board.
    fn seats<'a>(&'a self, game: &'a LiveGame) -> &'a Seats {
        self.stand_ins.as_ref().unwrap_or(game.seats())
    }

    fn set_seats(&mut self, game: &LiveGame, seats: Seats) {
        self.stand_ins = (seats != *game.seats()).then_some(seats);
    }

    fn stage(&self, game: &LiveGame) -> Stage {
        if self.editor.is_some() {
            Stage::Editing
        } else if self.cursor.shown().outcome().is_some() || game.termination_at(self.cursor.node()).is_some() {
            Stage::Over
        } else if let Some(table) = game.live_table() {
            let is_due = table.is_own_turn() && !table.must_pass() && self.cursor.node() == game.played();
            if is_due { Stage::Person } else { Stage::Waiting }
        } else if game.live_opening().is_some() && self.cursor.node() != game.played() {
            Stage::Waiting
        } else if self.person_decides(game) {
            Stage::Person
        } else if self.mode.lets_computer_move() {
            Stage::Thinking
        } else {
            Stage::Paused
        }
    }

    fn person_decides(&self, game: &LiveGame) -> bool {
        match game.opening_actor() {
            Some(side) => game.seats().is_person(side),
            None => self.seats(game).person_decides(self.cursor.position()),
        }
    }

    /// A person's clock waits for the game's first move, so that a window just opened is at rest.
    fn is_on_the_clock(&self, game: &LiveGame) -> bool {
        match self.stage(game) {
            _ if game.live_opening().is_some() => false,
            Stage::Thinking => true,
            Stage::Person => self.cursor.ply() > 0 && self.mode != Mode::Review,
            Stage::Paused | Stage::Waiting | Stage::Over | Stage::Editing => false,
        }
    }

    fn fault(&mut self, game: &LiveGame, key: &str, error: &Error) {
        let reason = narration::reason(&self.words, game.rules(), error);
        self.events.push(Event::Fault { text: self.words.fill(key, &[("reason", &reason)]) });
    }

    /// For a fault of our own or the system's, whose cause has no translation.
    fn internal_fault(&mut self, key: &str, cause: &dyn Display) {
        self.events.push(Event::Fault { text: self.words.with_english(key, cause) });
    }

    /// Brings the job and the clocks up to date, and hands over what has happened.
    fn settle(&mut self, game: &mut LiveGame) -> Vec<Event> {
        debug_assert!(self.game_serial == game.serial() && game.tree().contains(self.cursor.line_end()));
        if game.live_table().is_some() {
            self.drop_help(game);
        }
        self.plan_job(game);
        game.set_clocks(&self.cursor, self.is_on_the_clock(game));
        let mut events = mem::take(&mut self.events);
        events.extend(game.take_news());
        events.push(Event::View { view: Box::new(self.view(game)) });
        events
    }
}
