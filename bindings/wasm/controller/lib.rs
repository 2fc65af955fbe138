//! The controller, for the static site. Everything crosses to JavaScript as JSON.
//!
//! It links no search, so it comes sooner than the engine, and the board can take a move while that is on its way.

use inarow_controller::{self as controller, Event, JobUpdate};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};
use web_time::Instant;

/// The game in progress. It never searches, so it always answers at once.
#[wasm_bindgen]
pub struct Controller {
    controller: controller::Controller,
    began: Instant,
}

impl Default for Controller {
    fn default() -> Self {
        Self { controller: controller::Controller::default(), began: Instant::now() }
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
        self.apply(|controller| controller.request_json(request))
    }

    /// Takes an update on a job, and returns a list of events.
    pub fn update(&mut self, update: &str) -> Result<String, JsError> {
        let update = serde_json::from_str(update)?;
        self.apply(|controller| controller.update(update))
    }

    /// Takes word that a job's worker failed, and returns a list of events.
    pub fn fail(&mut self, id: u32, reason: &str) -> Result<String, JsError> {
        self.apply(|controller| controller.update(JobUpdate::failure(id, reason)))
    }

    /// The job that should be running, or `null`.
    pub fn job(&self) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.controller.job())?)
    }

    fn apply(&mut self, action: impl FnOnce(&mut controller::Controller) -> Vec<Event>) -> Result<String, JsError> {
        self.controller.set_time(self.began.elapsed());
        Ok(serde_json::to_string(&action(&mut self.controller))?)
    }
}
