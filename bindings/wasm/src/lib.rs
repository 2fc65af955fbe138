//! The engine, for the static site's workers. Everything crosses to JavaScript as JSON.

use std::collections::BTreeMap;

use inarow_controller::{self as controller, Words};
use inarow_core::language::Language;
use inarow_platform::Stop;
use wasm_bindgen::prelude::{JsError, JsValue, wasm_bindgen};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "(update: string) => void")]
    pub type Listener;

    #[wasm_bindgen(method)]
    fn call(this: &Listener, receiver: &JsValue, update: &str);

    type TextDecoder;

    #[wasm_bindgen(constructor, catch)]
    fn new(charset: &str) -> Result<TextDecoder, JsValue>;

    #[wasm_bindgen(method)]
    fn decode(this: &TextDecoder, bytes: &[u8]) -> String;
}

/// Runs any job in a worker, which is ended to cancel one.
#[wasm_bindgen]
pub struct JobRunner(controller::JobRunner);

impl Default for JobRunner {
    fn default() -> Self {
        Self(controller::JobRunner::for_worker())
    }
}

#[wasm_bindgen]
impl JobRunner {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Returns the final update, and passes any before it to the listener.
    pub fn run(&mut self, job: &str, listener: &Listener) -> Result<String, JsError> {
        let forward =
            |update| listener.call(&JsValue::NULL, &serde_json::to_string(&update).expect("updates are plain data"));
        Ok(serde_json::to_string(&self.0.run(&serde_json::from_str(job)?, &Stop::new(), forward))?)
    }
}

/// Holds the files that a person has brought, in a worker of its own.
#[wasm_bindgen]
pub struct Desk(controller::Desk);

impl Default for Desk {
    /// The browser knows every encoding, so the module need not carry their tables.
    fn default() -> Self {
        Self(controller::Desk::new(|bytes, charset| {
            TextDecoder::new(charset)
                .map_or_else(|_| String::from_utf8_lossy(bytes).into(), |known| known.decode(bytes))
        }))
    }
}

#[wasm_bindgen]
impl Desk {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn answer(&mut self, message: Vec<u8>) -> String {
        self.0.answer(message)
    }
}

/// Supplies the opening book.
#[wasm_bindgen(js_name = loadBook)]
pub fn load_book(bytes: Vec<u8>) -> Result<(), JsError> {
    Ok(inarow_engine::solve::book::load_book(bytes)?)
}

/// Records a search for the Search view.
#[wasm_bindgen]
pub fn tree(request: &str) -> String {
    controller::search_tree_json(request, &Stop::new())
}

/// Answers the Practice view.
#[wasm_bindgen]
pub fn practice(request: &str) -> String {
    controller::practice_json(request, &Stop::new())
}

/// The page's phrases by language, which the site's build puts in its script.
#[wasm_bindgen]
pub fn catalogues() -> Result<String, JsError> {
    let catalogues = Language::ALL.map(|language| (language.code(), Words::templates(language)));
    Ok(serde_json::to_string(&BTreeMap::from(catalogues))?)
}

/// Runs the fixed workload of `inarow bench`, and returns its signature and the time of each part.
#[wasm_bindgen]
pub fn bench() -> Result<String, JsError> {
    let mut microseconds = Vec::new();
    let signature = inarow_engine::bench::bench(&mut |part| microseconds.push(part.elapsed.as_micros() as u64))?;
    Ok(serde_json::to_string(&(signature, microseconds))?)
}
