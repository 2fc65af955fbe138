//! The desktop window: a second view on the page's controller, drawn with OpenGL. It holds no rules.

mod art;
mod board;
mod clocks;
mod effects;
mod files;
mod history;
mod moves;
mod panel;
mod review;
mod seats;
mod theme;

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use effects::Effect;
use eframe::egui::{self, Context, Key, Modifiers, RichText, Ui, ViewportBuilder, ViewportCommand};
use files::FileDialog;
use history::History;
use inarow_controller::{
    Colour, Event, JobUpdate, LONGEST_MOVE, LiveGame, Navigation, Opening, Request, Session, Setup, View, Words,
};
use inarow_core::error::{Error, Result};
use inarow_core::language::Language;
use inarow_platform::Settings;
use theme::Palette;

const PANEL_WIDTH: f32 = 330.0;

/// Opens the window, and returns when it is closed. A computer's move may take `time`, if that is more than usual.
pub fn open_window(setup: Setup, settings: Settings, time: Duration) -> Result<()> {
    let viewport = ViewportBuilder::default().with_inner_size([1060.0, 760.0]).with_min_inner_size([640.0, 420.0]);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let create = |creation: &eframe::CreationContext<'_>| {
        Ok(Box::new(Window::new(&creation.egui_ctx, setup, settings, time)?) as Box<dyn eframe::App>)
    };
    // Some of the loaders of the system's graphics libraries panic when theirs is missing.
    let reason = match catch_unwind(AssertUnwindSafe(|| eframe::run_native("inarow", options, Box::new(create)))) {
        Ok(Ok(())) => return Ok(()),
        Ok(Err(eframe::Error::WinitEventLoop(_))) => "there is no display".into(),
        Ok(Err(eframe::Error::NoGlutinConfigs(_, cause))) => format!("OpenGL is not available ({cause})"),
        Ok(Err(error)) => format!("OpenGL is not available ({error})"),
        Err(_) => "the graphics libraries failed".into(),
    };
    Err(Error::new(format!("cannot open the window: {reason}")))
}

/// The language that the system is set to.
pub fn system_language() -> Language {
    Language::of_locale(&sys_locale::get_locale().unwrap_or_default())
}

/// What each part of the window draws from, and where it leaves what the person asked for.
struct Scene<'a> {
    view: &'a View,
    game: &'a LiveGame,
    history: &'a History,
    words: &'a Words,
    palette: Palette,
    shows_numbers: &'a mut bool,
    requests: Vec<Request>,
}

impl Scene<'_> {
    fn ask(&mut self, request: impl Into<Request>) {
        self.requests.push(request.into());
    }

    fn button(&mut self, ui: &mut Ui, key: &str, enabled: bool, request: impl Into<Request>) {
        if ui.add_enabled(enabled, egui::Button::new(self.words.get(key))).clicked() {
            self.ask(request);
        }
    }

    fn piece(&self, colour: Colour) -> art::Piece {
        art::Piece::of(colour, &self.view.board)
    }

    fn muted(&self, ui: &mut Ui, text: impl Into<String>) {
        ui.label(RichText::new(text).color(self.palette.muted));
    }
}

/// The window's contents.
pub struct Window {
    session: Session,
    updates: Receiver<JobUpdate>,
    view: View,
    history: History,
    words: Words,
    shows_numbers: bool,
    effect: Option<Effect>,
    fault: Option<String>,
    dialog: Option<FileDialog>,
}

impl Window {
    /// Fails only if the search thread cannot be started.
    pub fn new(context: &Context, setup: Setup, settings: Settings, time: Duration) -> io::Result<Self> {
        theme::install(context);
        let (sender, updates) = channel();
        let waker = context.clone();
        let session = Session::new(settings, time.max(LONGEST_MOVE), move |update| {
            if sender.send(update).is_ok() {
                waker.request_repaint();
            }
        })?;
        let mut window = Self {
            view: session.controller().view(),
            session,
            updates,
            history: History::default(),
            words: Words::new(setup.language),
            shows_numbers: false,
            effect: None,
            fault: None,
            dialog: None,
        };
        window.ask(Opening::Start { setup: Box::new(setup) }.into(), 0.0);
        Ok(window)
    }

    /// What is being shown.
    pub fn view(&self) -> &View {
        &self.view
    }

    /// Draws one frame.
    pub fn show(&mut self, ui: &mut Ui) {
        let now = ui.input(|input| input.time);
        self.take_updates(now);
        let palette = Palette::of(ui);
        let mut scene = Scene {
            view: &self.view,
            game: self.session.controller().game(),
            history: &self.history,
            words: &self.words,
            palette,
            shows_numbers: &mut self.shows_numbers,
            requests: Vec::new(),
        };
        if self.dialog.is_none() {
            read_keys(ui, &mut scene);
        }
        let frame = egui::Frame::new().fill(palette.page).inner_margin(14);
        let side = egui::Panel::right("side").exact_size(PANEL_WIDTH).resizable(false).show_separator_line(false);
        side.frame(frame).show(ui, |ui| {
            egui::ScrollArea::vertical().show(ui, |ui| {
                panel::show(ui, &mut scene, &mut self.dialog);
            });
        });
        egui::CentralPanel::default().frame(frame).show(ui, |ui| {
            panel::headline(ui, &scene, self.fault.as_deref());
            board::show(ui, &mut scene, self.effect.as_ref().filter(|effect| effect.is_running(now)));
        });
        files::show(ui, &mut scene, &mut self.dialog, &mut self.fault);

        for request in scene.requests {
            self.ask(request, now);
            ui.ctx().request_repaint();
        }
        self.schedule_repaint(ui, now);
    }

    fn ask(&mut self, request: Request, now: f64) {
        if let Request::Language { language } = request {
            self.words = Words::new(language);
        }
        self.fault = None;
        let events = self.session.apply(|controller| controller.request(request));
        self.take(events, now);
    }

    fn take_updates(&mut self, now: f64) {
        self.session.set_time(Duration::from_secs_f64(now));
        while let Ok(update) = self.updates.try_recv() {
            let events = self.session.apply(|controller| controller.update(update));
            self.take(events, now);
        }
    }

    fn take(&mut self, events: Vec<Event>, now: f64) {
        for event in events {
            match event {
                Event::View { view } => self.view = *view,
                Event::Moved { played } => self.effect = Some(Effect::new(played, now)),
                Event::File { name, text } => self.dialog = Some(FileDialog::to_save(name, text)),
                Event::Opened { saved, is_blank, .. } | Event::Changed { saved, is_blank, .. } => {
                    self.history.note(*saved, is_blank);
                }
                // The widgets speak for themselves.
                Event::Jumped { .. } | Event::Act { .. } | Event::QrCode { .. } | Event::Diagram { .. } => {}
                Event::Fault { text } => self.fault = Some(text),
            }
        }
        self.words.set_game(self.view.board.game.parse().unwrap_or_default());
    }

    /// Nothing is drawn unless something on screen is due to change.
    fn schedule_repaint(&self, ui: &Ui, now: f64) {
        if self.effect.as_ref().is_some_and(|effect| effect.is_running(now)) {
            ui.ctx().request_repaint();
        }
        if ui.input(|input| input.focused)
            && let Some(to_move) = self.view.side
            && let Some(wait) = clocks::next_tick(self.session.controller().game(), to_move)
        {
            ui.ctx().request_repaint_after(wait);
        }
    }
}

fn read_keys(ui: &Ui, scene: &mut Scene<'_>) {
    if ui.ctx().any_popup_open() || ui.ctx().text_edit_focused() {
        return;
    }
    let pressed = |modifiers, key| ui.input_mut(|input| input.consume_key(modifiers, key));
    if pressed(Modifiers::NONE, Key::Escape) {
        ui.ctx().send_viewport_cmd(ViewportCommand::Close);
    }
    if pressed(Modifiers::NONE, Key::R) {
        scene.ask(Opening::Restart);
    }
    if pressed(Modifiers::COMMAND, Key::Z) {
        scene.ask(Navigation::Undo);
    }
    if pressed(Modifiers::COMMAND, Key::Y) {
        scene.ask(Navigation::Redo);
    }
}

impl eframe::App for Window {
    /// Runs even while the window is hidden, so that a duel goes on.
    fn logic(&mut self, context: &Context, _: &mut eframe::Frame) {
        self.take_updates(context.input(|input| input.time));
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}
