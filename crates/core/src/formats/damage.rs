//! A damaged record is an error, unless whoever reads it can tell a person what was kept.

use super::errors::hinted;
use super::{FormatError, Transcript};
use crate::error::{Error, Result};
use crate::language::{Language, Phrase};

#[derive(Debug)]
struct Damaged {
    kept: Transcript,
    fault: Error,
}

impl Phrase for Damaged {
    fn worded(&self, language: Language) -> String {
        self.fault.worded(language)
    }
}

/// The fault, holding the moves that came before it if there are any.
pub(super) fn damaged(kept: Transcript, fault: Error) -> Error {
    if kept.nodes.is_empty() { fault } else { Damaged { kept, fault }.into() }
}

/// A record, or the sound part of one.
#[derive(Debug)]
pub struct Salvaged {
    pub transcript: Transcript,
    /// Where it is damaged, and that only the rest was kept.
    pub damage: Option<Error>,
}

/// Takes what came before the damage in a record. Any other error stays one.
pub fn salvage(read: Result<Transcript>) -> Result<Salvaged> {
    match read {
        Ok(transcript) => Ok(Salvaged { transcript, damage: None }),
        Err(error) => match error.cause::<Damaged>().map(|damaged| damaged.kept.clone()) {
            Some(transcript) => Ok(Salvaged { transcript, damage: Some(hinted(error, FormatError::EarlierKept)) }),
            None => Err(error),
        },
    }
}
