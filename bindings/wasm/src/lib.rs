//! The controller and the computer's moves, which the static site loads first. Everything crosses to JavaScript as JSON.

use inarow::Game;
use inarow::internal::controller::{self, JobUpdate};
use inarow::internal::controller::{Reading, SavedGame, Services};
use inarow::internal::language::Language;
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

#[wasm_bindgen(raw_module = "../js/services.js")]
extern "C" {
    fn catalogue() -> String;

    #[wasm_bindgen(js_name = readGame)]
    fn read_game(text: &str, details: &str) -> String;

    #[wasm_bindgen(js_name = writeSgf)]
    fn write_sgf(saved: &str) -> Option<String>;
}

/// The page has its own copy of the phrases, and loads the file formats when they are wanted.
#[derive(Debug)]
struct PageServices;

impl Services for PageServices {
    fn catalogue(&self, _: Language) -> String {
        catalogue()
    }

    fn read(&self, text: &str, current: Game, number: Option<usize>, language: Language) -> Reading {
        let details = serde_json::to_string(&(current.to_string(), number, language)).expect("they are plain data");
        serde_json::from_str(&read_game(text, &details)).expect("both modules are of one build")
    }

    fn sgf(&self, saved: &SavedGame) -> Option<String> {
        write_sgf(&serde_json::to_string(saved).expect("a game is plain data"))
    }
}

/// The game in progress. It never searches, so it can run on the main thread.
#[wasm_bindgen]
pub struct Controller(controller::Controller);

impl Default for Controller {
    fn default() -> Self {
        Self(controller::Controller::new(&PageServices))
    }
}

#[wasm_bindgen]
impl Controller {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes a request, and returns a list of events.
    pub fn request(&mut self, request: &str) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.0.request_json(request))?)
    }

    /// Takes a searcher's update, and returns a list of events.
    pub fn update(&mut self, update: &str) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.0.update(serde_json::from_str(update)?))?)
    }

    /// Takes word that a job's worker failed, and returns a list of events.
    pub fn fail(&mut self, id: u32, reason: &str) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.0.update(JobUpdate::failure(id, reason)))?)
    }

    /// The job that should be running, or `null`.
    pub fn job(&self) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.0.job())?)
    }
}

/// Runs jobs in a worker, which is ended to cancel one.
#[wasm_bindgen]
pub struct Searcher(controller::Searcher);

impl Default for Searcher {
    fn default() -> Self {
        Self(controller::Searcher::for_worker())
    }
}

#[wasm_bindgen]
impl Searcher {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Returns the final update of a job that wants no extras.
    pub fn run(&mut self, job: &str) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.0.run_move(&serde_json::from_str(job)?))?)
    }
}

/// Supplies the opening book, which is too large for the first load.
#[wasm_bindgen(js_name = loadBook)]
pub fn load_book(bytes: Vec<u8>) -> Result<(), JsError> {
    Ok(inarow::internal::solve::book::load_book(bytes)?)
}
