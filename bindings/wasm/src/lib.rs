//! The controller and its searcher for the static site. Everything crosses to JavaScript as JSON.

use inarow::internal::controller::{self, LONGEST_MOVE, Report};
use inarow::{Settings, Stop};
use wasm_bindgen::prelude::{JsError, JsValue, wasm_bindgen};

/// For all of a worker's tables together. A phone's browser ends a tab that takes much memory.
const HASH_MIB: usize = 64;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "(report: string) => void")]
    pub type Listener;

    #[wasm_bindgen(method)]
    fn call(this: &Listener, receiver: &JsValue, report: &str);
}

/// The game in progress. It never searches, so it can run on the main thread.
#[wasm_bindgen]
#[derive(Default)]
pub struct Controller(controller::Controller);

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

    /// Takes a searcher's report, and returns a list of events.
    pub fn report(&mut self, report: &str) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.0.report(serde_json::from_str(report)?))?)
    }

    /// Takes word that a job's worker failed, and returns a list of events.
    pub fn fail(&mut self, id: u32, reason: &str) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.0.report(Report::failure(id, reason)))?)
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
        Self(controller::Searcher::new(Settings::default().hash_mib(HASH_MIB), LONGEST_MOVE))
    }
}

#[wasm_bindgen]
impl Searcher {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Returns the final report, and passes any before it to the listener.
    pub fn run(&mut self, job: &str, listener: &Listener) -> Result<String, JsError> {
        let forward =
            |report| listener.call(&JsValue::NULL, &serde_json::to_string(&report).expect("reports are plain data"));
        Ok(serde_json::to_string(&self.0.run(&serde_json::from_str(job)?, &Stop::new(), forward))?)
    }
}

/// Supplies the opening book, which is too large for the first load.
#[wasm_bindgen(js_name = loadBook)]
pub fn load_book(bytes: Vec<u8>) -> Result<(), JsError> {
    Ok(inarow::internal::solve::book::load_book(bytes)?)
}

/// Runs the fixed workload of `inarow bench`, and returns its signature and the time of each part.
#[wasm_bindgen]
pub fn bench() -> Result<String, JsError> {
    let mut microseconds = Vec::new();
    let signature = inarow::internal::bench::bench(&mut |part| microseconds.push(part.elapsed.as_micros() as u64))?;
    Ok(serde_json::to_string(&(signature, microseconds))?)
}
