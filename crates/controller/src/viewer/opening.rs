//! The ways in which another game comes to the board. The host has already been shown the one that it replaces.

use inarow_core::error::Result;
use inarow_core::referee::{OpeningRule, Referee};
use inarow_core::rules::{Game, Position, Record, mix};
use inarow_engine::player::HUMAN;

use super::analysis::Analysis;
use super::{Choices, Mode, Notice, Viewer};
use crate::errors::Refusal;
use crate::exchange::{self, Defaults, Imported};
use crate::game::{GameKind, Header, LiveGame, MoveTree, SavedGame, Seats, rule_named};
use crate::messages::{Opening, Setup};
use crate::words::Words;

impl Viewer {
    pub(super) fn open(&mut self, game: &mut LiveGame, opening: Opening) {
        match opening {
            Opening::Start { setup } => self.start(game, &setup),
            Opening::NewGame { game: name, level_start, rule } => {
                self.choices.level_start = level_start;
                match game_and_rule(&name, rule.as_deref()) {
                    Ok((rules, rule)) => {
                        self.choices.rule = rule;
                        self.deal(game, rules);
                    }
                    Err(error) => self.fault(game, "fault.game", &error),
                }
            }
            Opening::Restart if game.kind() == GameKind::Record => self.restart(game, self.choices.seats.clone()),
            Opening::Restart => self.restart(game, self.first_seats(game)),
            Opening::Open { text, number } => self.open_text(game, &text, number),
            Opening::Reopen { saved, review } => self.reopen(game, &saved, review),
            Opening::Sync { revision, saved } => match game.sync(revision, &saved) {
                Ok(()) => self.follow(game),
                Err(error) => self.fault(game, "fault.saved", &error),
            },
            Opening::Discard { id } if id == game.id() => self.deal(game, game.rules()),
            Opening::Discard { .. } => {}
        }
    }

    pub(super) fn new_id(&mut self) -> String {
        let id = format!("{}-{}", self.choices.id_prefix, self.choices.seed);
        self.choices.seed = self.choices.seed.wrapping_add(1);
        id
    }

    /// Uses as much of a setup as is sound, so that a bad link still gives a working game.
    fn start(&mut self, game: &mut LiveGame, setup: &Setup) {
        self.words = Words::new(setup.language);
        self.analysis = Analysis::default();
        self.schedule.restart(setup.pace_ms);
        let seats = Seats::new(&setup.players).unwrap_or_else(|error| {
            self.fault(game, "fault.player", &error);
            Seats::default()
        });
        self.choices = Choices {
            seats,
            level_start: setup.level_start,
            rule: None,
            clock: setup.clock,
            row_one_at_bottom: setup.row_one_at_bottom,
            id_prefix: setup.id_prefix.clone(),
            seed: setup.seed,
        };
        if let Some(saved) = &setup.saved {
            match self.load(game, saved) {
                Ok(()) => return self.return_to_place(game, setup),
                Err(error) => self.fault(game, "fault.saved", &error),
            }
        }
        self.open_link(game, setup);
    }

    /// The bookmark knows the place best. Without one, the address still names the position.
    fn return_to_place(&mut self, game: &mut LiveGame, setup: &Setup) {
        if !setup.bookmark.is_empty() {
            self.stand_ins = None;
            return self.return_to_bookmark(game, &setup.bookmark);
        }
        if let Ok(record) = Record::parse(game.rules(), &setup.position)
            && !setup.position.is_empty()
        {
            let address: Vec<String> = record.moves().iter().map(ToString::to_string).collect();
            self.cursor.go_to(game.tree(), game.tree().find(&address.join(" ")));
            self.mode = self.resting_mode(game);
        }
        // Another tab may be showing the game, and have the computer waiting or at work.
        self.hold_computer(game);
    }

    fn open_link(&mut self, game: &mut LiveGame, setup: &Setup) {
        if let Some(rule) = &setup.rule {
            return self.open_link_with_rule(game, setup, rule);
        }
        let rules: Result<Game> = setup.game.parse();
        let fresh = Record::new(Position::new(rules.clone().unwrap_or_default()));
        let record = rules.and_then(|rules| Record::parse(rules, &setup.position)).unwrap_or_else(|error| {
            self.fault(game, "fault.link", &error);
            fresh.clone()
        });
        let is_shared = setup.take_turn && record != fresh;
        let chosen = &self.choices.seats;
        let seats = if is_shared { chosen.with_person_to_move(&record) } else { chosen.clone() };
        let kind = if is_shared && record.outcome().is_some() { GameKind::Record } else { GameKind::Scored };
        let header = Header { row_one_at_bottom: self.choices.row_one_at_bottom, ..Header::default() };
        let mut linked = LiveGame::new(self.new_id(), MoveTree::of_record(&record), seats, kind, header);
        linked.set_dealt(record == fresh);
        self.begin(game, linked.with_clock(self.choices.clock.filter(|_| record == fresh)));
        if let Some(ply) = setup.ply {
            self.cursor.go_to_ply(game.tree(), ply);
        }
        if is_shared || self.cursor.has_later_moves() {
            self.mode = self.resting_mode(game);
        }
    }

    fn open_link_with_rule(&mut self, game: &mut LiveGame, setup: &Setup, rule: &str) {
        let terms = match setup.position.as_str() {
            "" => game_and_rule(&setup.game, Some(rule)),
            _ => Err(Refusal::RuleWithPosition.into()),
        };
        let (rules, rule) = terms.unwrap_or_else(|error| {
            self.fault(game, "fault.link", &error);
            (setup.game.parse().unwrap_or_default(), None)
        });
        self.choices.rule = rule;
        self.deal(game, rules);
    }

    fn deal(&mut self, game: &mut LiveGame, rules: Game) {
        let rule = self.choices.rule.filter(|&rule| Referee::with_opening_rule(rules, rule).is_ok());
        let start = if rule.is_some() { Position::new(rules) } else { self.first_position(rules) };
        let dealt = LiveGame::dealt(self.new_id(), start, self.choices.seats.clone(), self.choices.row_one_at_bottom);
        self.begin(game, dealt.with_clock(self.choices.clock).with_rule(rule).expect("it suits the game"));
    }

    fn first_position(&self, rules: Game) -> Position {
        let openings: Vec<&str> = rules.openings().level_starts.lines().collect();
        if openings.is_empty() || !self.choices.level_start {
            return Position::new(rules);
        }
        let index = mix(u64::from(self.choices.seed) + 1) % openings.len() as u64;
        *Record::parse(rules, openings[index as usize]).expect("the level starts are tested").position()
    }

    pub(super) fn restart(&mut self, game: &mut LiveGame, seats: Seats) {
        let dealt = LiveGame::dealt(self.new_id(), *game.tree().start(), seats, game.header().row_one_at_bottom);
        let dealt = dealt.with_rule(game.rule()).expect("it suited this game before");
        self.begin(game, dealt.with_clock(self.choices.clock));
    }

    /// Who plays this game again. Under an opening rule they may have swapped since it began.
    pub(super) fn first_seats(&self, game: &LiveGame) -> Seats {
        if game.rule().is_some() { self.choices.seats.clone() } else { self.seats(game).clone() }
    }

    /// A new game from a position that has been set up.
    pub(super) fn open_position(&mut self, game: &mut LiveGame, start: Position) {
        let record = Record::new(start);
        let seats = self.seats(game).with_person_to_move(&record);
        let kind = if record.outcome().is_some() { GameKind::Record } else { GameKind::Scored };
        let header = Header { row_one_at_bottom: game.header().row_one_at_bottom, ..Header::default() };
        let brought = LiveGame::new(self.new_id(), MoveTree::new(start), seats, kind, header);
        self.bring(game, brought);
    }

    fn open_text(&mut self, game: &mut LiveGame, text: &str, number: Option<usize>) {
        let defaults = Defaults {
            id: self.new_id(),
            rules: game.rules(),
            seats: &self.choices.seats,
            row_one_at_bottom: self.choices.row_one_at_bottom,
        };
        match exchange::read(text, number, defaults) {
            Ok(Imported { game: brought, remarks }) => {
                self.bring(game, brought);
                if !remarks.is_empty() {
                    self.notice = Some(Notice::Messages(remarks));
                }
            }
            Err(error) => self.fault(game, "fault.open", &error),
        }
    }

    fn reopen(&mut self, game: &mut LiveGame, saved: &SavedGame, review: bool) {
        // The game on the board is kept in step with its stored copy, and may be a move ahead of this one.
        if saved.id == game.id() {
            self.enter(game);
            self.study(game);
        } else if let Err(error) = self.load(game, saved) {
            return self.fault(game, "fault.saved", &error);
        }
        self.announce_jump();
        if review {
            self.open_review();
        }
    }

    fn load(&mut self, game: &mut LiveGame, saved: &SavedGame) -> Result<()> {
        game.replace_with_stored(LiveGame::load(saved)?, saved);
        self.enter(game);
        self.study(game);
        Ok(())
    }

    /// The computer may move at once.
    fn begin(&mut self, game: &mut LiveGame, next: LiveGame) {
        game.replace(next);
        self.enter(game);
        self.mode = Mode::Play;
    }

    /// The computer does not change a position before the person who brought it has seen it.
    fn bring(&mut self, game: &mut LiveGame, next: LiveGame) {
        game.replace(next);
        self.enter(game);
        self.study(game);
        self.hold_computer(game);
    }

    /// In a record the person moves for both sides, until they ask for the computer.
    fn study(&mut self, game: &LiveGame) {
        if game.kind() == GameKind::Record {
            self.set_seats(game, Seats::new(&[HUMAN.into(), HUMAN.into()]).expect("people may take any seat"));
            self.mode = self.resting_mode(game);
        }
    }
}

/// A rule that comes with no game has its usual one.
fn game_and_rule(game: &str, rule: Option<&str>) -> Result<(Game, Option<OpeningRule>)> {
    let Some(rule) = rule.map(rule_named).transpose()? else { return Ok((game.parse()?, None)) };
    let game = if game.is_empty() { rule.usual_game() } else { game.parse()? };
    Referee::with_opening_rule(game, rule).map(|_| (game, Some(rule)))
}
