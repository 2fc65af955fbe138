//! What must be as it was, if a match or a grade is to go on.

use std::collections::BTreeSet;

use inarow_core::error::{Error, Result, quoted};
use serde_json::Value;

use super::{LogKind, Outputs};
use crate::layout::printable;
use crate::players::Fingerprints;

fn cannot_resume(outputs: &Outputs, cause: String) -> Error {
    let error = Error::new(cause).at("cannot resume");
    match &outputs.out {
        Some(path) => error.at(path.display().to_string()),
        None => error,
    }
}

/// Refuses a request that gives any setting another value than is `stored`. One that it leaves out is null.
pub fn check_agrees(outputs: &Outputs, kind: LogKind, stored: &Value, given: &Value) -> Result<()> {
    let mut settings = given.as_object().into_iter().flatten();
    let Some((name, value)) = settings.find(|&(name, value)| !value.is_null() && *value != stored[name]) else {
        return Ok(());
    };
    let shown = |value: &Value| value.as_str().map_or_else(|| value.to_string(), quoted);
    let difference = match (&stored[name], value) {
        (Value::Array(earlier), Value::Array(now)) if name == "players" => other_players(earlier, now),
        (Value::Array(_), _) | (_, Value::Array(_)) => format!("other {name}"),
        (Value::Null, _) => format!("no {name}, not {}", shown(value)),
        (earlier, _) => format!("{name} {}, not {}", shown(earlier), shown(value)),
    };
    Err(cannot_resume(outputs, format!("the {} was begun with {difference}", kind.noun)))
}

fn other_players(earlier: &[Value], now: &[Value]) -> String {
    match earlier.iter().zip(now).find(|(earlier, now)| earlier != now) {
        Some((earlier, now)) => format!("players such as {earlier}, not {now}"),
        None => format!("players that number {}, not {}", earlier.len(), now.len()),
    }
}

/// The players whose code is no longer that which gave their stored results.
pub struct Edits<'a> {
    pub players: BTreeSet<usize>,
    pub names: &'a [String],
    pub fingerprints: &'a Fingerprints,
}

impl Edits<'_> {
    /// Refuses to pass off old results as the new code's, or to mix the two.
    pub fn check(mut self, outputs: &Outputs, is_over: bool, seed: u64) -> Result<()> {
        if is_over {
            // Its files can still be written when the players are long gone.
            self.players.retain(|&player| !outputs.force && !self.fingerprints.is_missing(player));
        }
        if self.players.is_empty() {
            return Ok(());
        }
        let names: Vec<String> = self.players.iter().map(|&player| printable(&self.names[player])).collect();
        let names = names.join(", ");
        let otherwise = if is_over {
            "To write the results of the earlier code, add --force"
        } else {
            "To finish with the earlier code, put it back"
        };
        let cause = format!(
            "the source of {names} has changed since it played.\n\
             To mark {names} again, run the same command without --resume, with no other students, --seed {seed} and \
             other file names.\n{otherwise}."
        );
        Err(cannot_resume(outputs, cause))
    }
}
