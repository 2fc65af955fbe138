//! The records of China's computer games contest: `{[C5][black][white][result][date][event];B(H,8);W(I,9)}`.

use std::io::{self, BufRead, Read};

use super::replay::Replay;
use super::{FiveRule, Heading, Size};
use crate::error::{Error, Place, Result};
use crate::formats::document::properties::property;
use crate::formats::lines::too_large;
use crate::formats::transcript::stated;
use crate::formats::{FormatError, Transcript, Wanted};
use crate::rules::{Game, MAX_FILE_BYTES, Move, Outcome, Position, Side};

const MALFORMED: FormatError = FormatError::Malformed { form: "CCGC" };
/// "The first player wins", and "the second".
const WINS: [(&str, Side); 2] = [("先手胜", Side::X), ("后手胜", Side::O)];

pub(in crate::formats) fn read(input: &mut dyn BufRead, wanted: Wanted) -> Result<Transcript> {
    let text = io::read_to_string(input.take(MAX_FILE_BYTES as u64 + 1)).map_err(Error::new)?;
    if text.len() > MAX_FILE_BYTES {
        return Err(too_large(MAX_FILE_BYTES));
    }
    let inside = text.trim().strip_prefix('{').and_then(|rest| rest.strip_suffix('}')).ok_or(MALFORMED)?;
    let (header, moves) = inside.split_once("];").unwrap_or((inside, ""));
    let fields: Vec<&str> = header.split(']').map(|field| field.trim().trim_start_matches('[')).collect();
    let field = |index: usize| fields.get(index).copied().and_then(stated);
    let moves = || moves.split(';').map(str::trim).filter(|text| !text.is_empty()).zip(1..);

    let mut replay =
        Heading { size: Size::square(15), named: None, usual: FiveRule::Renju }.replay(wanted, &|game| {
            let parse = |(text, number)| move_in(game, text).map_err(|error| error.at(Place::Move { number }));
            Ok(Replay::of_line(Position::new(game), moves().map(parse)))
        })?;
    let transcript = &mut replay.transcript;
    let winner = WINS.into_iter().find(|(words, _)| field(3).as_deref() == Some(words));
    transcript.players = [1, 2].map(field);
    transcript.result = winner.map(|(_, side)| Outcome::Win(side)).or(transcript.result);
    transcript.date = field(4);
    transcript.notes.properties = property("EV", &field(5).unwrap_or_default());
    transcript.row_one_at_bottom = Some(true);
    wanted.only(replay.finish()?)
}

/// A judgement such as `MARK[1]` may follow the point.
fn move_in(game: Game, text: &str) -> Result<Move> {
    let point = text.split_once('(').and_then(|(_, rest)| rest.split_once(')')).ok_or(MALFORMED)?.0;
    Move::parse(game, &point.replace([',', ' '], ""))
}
