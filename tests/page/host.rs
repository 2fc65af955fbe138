//! Hosts a controller as the page does, but its searches run only when a test says so.

use std::collections::BTreeMap;

use inarow::{Record, Settings, Stop};
use inarow_controller::{
    Amendment, Controller, Edit, Event, JobRunner, JobUpdate, LONGEST_MOVE, Opening, PlayedMove, Playing, Request,
    SavedGame, Saving, Setup, View,
};

pub const PEOPLE: [&str; 2] = ["human", "human"];
pub const AGAINST_EASY: [&str; 2] = ["human", "easy"];

pub fn new_game(game: &str) -> Request {
    Opening::NewGame { game: game.into(), level_start: false, rule: None }.into()
}

pub fn seat(players: [&str; 2]) -> Request {
    Playing::Players { players: players.map(Into::into) }.into()
}

pub struct Host {
    pub controller: Controller,
    pub view: View,
    /// The game on the board, as it was last announced.
    pub saved: SavedGame,
    pub revision: u32,
    /// Every game that was worth storing, by its id.
    pub stored: BTreeMap<String, SavedGame>,
    /// Everything else but views, since the last request.
    pub events: Vec<Event>,
    reloads: u32,
}

impl Host {
    pub fn new(game: &str, position: &str, players: [&str; 2]) -> Self {
        Self::with(Setup {
            game: game.into(),
            position: position.into(),
            players: players.map(Into::into),
            ..Setup::default()
        })
    }

    pub fn with(setup: Setup) -> Self {
        let mut controller = Controller::default();
        let events = controller.request(Opening::Start { setup: Box::new(setup) });
        let [.., Event::Opened { saved, .. } | Event::Changed { saved, .. }, Event::View { view }] = &events[..] else {
            panic!("{events:?}")
        };
        let mut host = Self {
            controller,
            view: *view.clone(),
            saved: *saved.clone(),
            revision: 0,
            stored: BTreeMap::new(),
            events: Vec::new(),
            reloads: 0,
        };
        host.take(events);
        host
    }

    /// Starts a new controller from nothing but the text that the page keeps.
    pub fn reload(&mut self) -> &View {
        self.reloads += 1;
        self.controller = Controller::default();
        let saved = serde_json::from_str(&serde_json::to_string(&self.saved).unwrap()).unwrap();
        let bookmark = self.view.bookmark.clone();
        let id_prefix = self.reloads.to_string();
        let setup = Setup { saved: Some(saved), bookmark, id_prefix, seed: self.reloads, ..Setup::default() };
        self.ask(Opening::Start { setup: Box::new(setup) })
    }

    pub fn take(&mut self, events: Vec<Event>) {
        for event in events {
            match event {
                Event::View { view } => self.view = *view,
                Event::Opened { saved, revision, is_blank } | Event::Changed { saved, revision, is_blank } => {
                    self.revision = revision;
                    if !is_blank {
                        self.stored.insert(saved.id.clone(), *saved.clone());
                    }
                    self.saved = *saved;
                }
                other => self.events.push(other),
            }
        }
    }

    pub fn ask(&mut self, request: impl Into<Request>) -> &View {
        self.events.clear();
        let events = self.controller.request(request);
        self.take(events);
        &self.view
    }

    /// Plays one move, or several with spaces between.
    pub fn play(&mut self, names: &str) -> &View {
        for name in names.split(' ') {
            let cell = self.view.board.cells.iter().position(|cell| cell.name == name).unwrap();
            self.ask(Playing::Play { cell, at: self.view.at.clone() });
        }
        &self.view
    }

    pub fn promote(&mut self) -> &View {
        self.ask(Amendment::Promote { at: self.view.at.clone() })
    }

    pub fn delete_variation(&mut self) -> &View {
        self.ask(Amendment::DeleteVariation { at: self.view.at.clone() })
    }

    /// Opens a game from the list.
    pub fn reopen(&mut self, id: &str) -> &View {
        self.ask(Opening::Reopen { saved: Box::new(self.stored[id].clone()), review: false })
    }

    pub fn edit(&mut self, edit: Edit) -> &View {
        self.ask(edit)
    }

    pub fn open(&mut self, text: &str) -> &View {
        self.ask(Opening::Open { text: text.into(), number: None })
    }

    /// The name and the text of the file that a request gives.
    pub fn file(&mut self, request: Saving) -> (String, String) {
        self.ask(request);
        let [Event::File { name, text }] = &self.events[..] else { panic!("{:?}", self.events) };
        (name.clone(), text.clone())
    }

    /// Runs the wanted job, but does not deliver its result.
    pub fn search(&self) -> JobUpdate {
        let job = self.controller.job().expect("a job is wanted");
        JobRunner::new(Settings::default().hash_mib(1), LONGEST_MOVE).run(job, &Stop::new(), drop)
    }

    pub fn finish_job(&mut self) -> &View {
        let events = self.controller.update(self.search());
        self.take(events);
        &self.view
    }

    /// The faults since the last request.
    pub fn said(&self) -> String {
        let text = |event: &Event| if let Event::Fault { text } = event { Some(text.clone()) } else { None };
        self.events.iter().filter_map(text).collect()
    }

    pub fn note(&self) -> &str {
        self.view.note.as_ref().map_or("", |note| &note.text)
    }

    pub fn position(&self) -> String {
        let query = if self.view.query.is_empty() { "?pos=" } else { &self.view.query };
        Record::parse(self.view.board.game.parse().unwrap(), query).unwrap().position().to_string()
    }

    /// The move list, with a `>` for each level of variation and a `|` between rows.
    pub fn list(&self) -> String {
        let rows = self.view.move_list.iter().map(|row| {
            let names: Vec<&str> = row.moves.iter().map(|listed| listed.name.as_str()).collect();
            format!("{}{}{}", ">".repeat(row.depth), names.join(" "), if row.has_more { "…" } else { "" })
        });
        rows.collect::<Vec<_>>().join(" | ")
    }

    pub fn played(&self) -> &PlayedMove {
        let mut moves = self.events.iter().rev();
        moves.find_map(|event| if let Event::Moved { played } = event { Some(played) } else { None }).expect("a move")
    }
}
