//! Links to other sites that carry a game: gomocalc's, and PlayOK's. Both have row 1 at the bottom.

use base64::Engine;
use base64::alphabet::URL_SAFE;
use base64::engine::DecodePaddingMode::Indifferent;
use base64::engine::{GeneralPurpose, GeneralPurposeConfig};

use super::replay::Replay;
use super::{FiveRule, Heading, Size, playok};
use crate::error::Result;
use crate::formats::{FormatError, Transcript, Wanted};
use crate::rules::{Position, Record};

const BASE64: GeneralPurpose =
    GeneralPurpose::new(&URL_SAFE, GeneralPurposeConfig::new().with_decode_padding_mode(Indifferent));

/// None unless the line is a link that is not one of ours.
pub(in crate::formats) fn read(line: &str, wanted: Wanted) -> Option<Result<Transcript>> {
    let link = line.trim().trim_matches(['"', '\'', '<', '>']);
    let lower = link.to_ascii_lowercase();
    let is_link =
        ["http://", "https://", "www.", "playok.com", "gomocalc.com"].iter().any(|start| lower.starts_with(start));
    if !is_link || ["?pos=", "&pos=", "?game=", "&game="].iter().any(|field| lower.contains(field)) {
        return None;
    }
    let after = |mark: &str| {
        let rest = &link[lower.find(mark)? + mark.len()..];
        rest.split(['#', '&']).next().filter(|found| !found.is_empty())
    };
    let has_cells = |moves: &&str| moves.contains(|symbol: char| symbol.is_ascii_digit()) && !moves.contains('/');
    Some(if let Some(moves) = after("g=gm+").or(after("g=gm%2b")).or(after("g=gm%20")) {
        read_moves(moves, FiveRule::Exact, wanted)
    } else if let Some(record) = after("g=gm.") {
        read_record(record, wanted)
    } else if let Some(moves) = after("#/").filter(has_cells) {
        read_moves(moves, FiveRule::Freestyle, wanted)
    } else {
        Err(FormatError::LinkWithoutMoves.into())
    })
}

fn read_moves(moves: &str, usual: FiveRule, wanted: Wanted) -> Result<Transcript> {
    let mut replay = Heading { size: Size::square(15), named: None, usual }.replay(wanted, &|game| {
        let record = Record::parse(game, moves)?;
        Ok(Replay::of_line(Position::new(game), record.moves().iter().copied().map(Ok)))
    })?;
    replay.transcript.row_one_at_bottom = Some(true);
    replay.finish()
}

fn read_record(encoded: &str, wanted: Wanted) -> Result<Transcript> {
    let encoded = encoded.replace('+', "-").replace('/', "_").replace("%3D", "=");
    let record = BASE64.decode(encoded).map_err(|_| FormatError::Malformed { form: "PlayOK" })?;
    playok::read(&mut &record[..], Wanted { number: None, ..wanted })
}
