//! A controller whose searches run only when a test says so.

use inarow::internal::controller::{Controller, Event, LONGEST_MOVE, Report, Request, Searcher, Setup, Step, View};
use inarow::{Settings, Stop};

pub struct Table {
    pub controller: Controller,
    pub view: View,
    /// Everything but views, since the last request.
    pub events: Vec<Event>,
}

impl Table {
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
        let mut events = controller.request(Request::Start { setup });
        let Some(Event::View { view }) = events.pop() else { panic!("a view ends each batch") };
        Self { controller, view: *view, events }
    }

    pub fn take(&mut self, events: Vec<Event>) {
        for event in events {
            match event {
                Event::View { view } => self.view = *view,
                other => self.events.push(other),
            }
        }
    }

    pub fn ask(&mut self, request: Request) -> &View {
        self.events.clear();
        let events = self.controller.request(request);
        self.take(events);
        &self.view
    }

    pub fn play(&mut self, name: &str) -> &View {
        let cell = self.view.board.cells.iter().position(|cell| cell.name == name).unwrap();
        self.ask(Request::Play { cell })
    }

    /// Runs the wanted job, but does not deliver its report.
    pub fn search(&self) -> Report {
        let job = self.controller.job().expect("a job is wanted");
        Searcher::new(Settings::default().hash_mib(4), LONGEST_MOVE).run(job, &Stop::new(), drop)
    }

    pub fn finish_job(&mut self) -> &View {
        let events = self.controller.report(self.search());
        self.take(events);
        &self.view
    }

    /// The notices and faults since the last request.
    pub fn said(&self) -> String {
        let text = |event: &Event| match event {
            Event::Notice { text } | Event::Fault { text } => Some(text.clone()),
            _ => None,
        };
        self.events.iter().filter_map(text).collect()
    }

    pub fn step(&self) -> &Step {
        let step = self
            .events
            .iter()
            .rev()
            .find_map(|event| if let Event::Moved { step } = event { Some(step) } else { None });
        step.expect("a move was made")
    }
}
