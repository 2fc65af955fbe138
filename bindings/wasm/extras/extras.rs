//! What a first game on the static site does not wait for: file formats, analysis, puzzles and five in a row.
//! Everything crosses to JavaScript as JSON.

use inarow::Stop;
use inarow::internal::controller::{self, Builtin, Services};
use wasm_bindgen::prelude::{JsError, JsValue, wasm_bindgen};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "(update: string) => void")]
    pub type Listener;

    #[wasm_bindgen(method)]
    fn call(this: &Listener, receiver: &JsValue, update: &str);
}

#[wasm_bindgen(start)]
fn start() {
    inarow::internal::five::link();
}

/// Reads a game in any form. `details` holds the game on the board, the number wanted and the language.
#[wasm_bindgen(js_name = readGame)]
pub fn read_game(text: &str, details: &str) -> Result<String, JsError> {
    let (current, number, language): (String, _, _) = serde_json::from_str(details)?;
    Ok(serde_json::to_string(&Builtin.read(text, current.parse()?, number, language))?)
}

/// A saved game as SGF, if it has that form.
#[wasm_bindgen(js_name = writeSgf)]
pub fn write_sgf(saved: &str) -> Result<Option<String>, JsError> {
    Ok(Builtin.sgf(&serde_json::from_str(saved)?))
}

/// Runs any job in a worker, which is ended to cancel one.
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

    /// Returns the final update, and passes any before it to the listener.
    pub fn run(&mut self, job: &str, listener: &Listener) -> Result<String, JsError> {
        let forward =
            |update| listener.call(&JsValue::NULL, &serde_json::to_string(&update).expect("updates are plain data"));
        Ok(serde_json::to_string(&self.0.run(&serde_json::from_str(job)?, &Stop::new(), forward))?)
    }
}

/// Supplies the opening book.
#[wasm_bindgen(js_name = loadBook)]
pub fn load_book(bytes: Vec<u8>) -> Result<(), JsError> {
    Ok(inarow::internal::solve::book::load_book(bytes)?)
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

/// Runs the fixed workload of `inarow bench`, and returns its signature and the time of each part.
#[wasm_bindgen]
pub fn bench() -> Result<String, JsError> {
    let mut microseconds = Vec::new();
    let signature = inarow::internal::bench::bench(&mut |part| microseconds.push(part.elapsed.as_micros() as u64))?;
    Ok(serde_json::to_string(&(signature, microseconds))?)
}
