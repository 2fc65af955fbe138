//! What most visits to the static site never use, and so do not wait for. Everything crosses to JavaScript as JSON.

use inarow::internal::controller::{Builtin, Services};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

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
