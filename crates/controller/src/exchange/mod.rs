//! Games as links and files, for people to share.

mod export;
mod import;
mod message;

pub(crate) use export::{diagram, game_file, position_file, query};
pub(crate) use import::{Defaults, Imported, read};
use inarow_engine::player::{HUMAN, is_human};
pub(crate) use message::{read_message, table_query};

/// What an SGF file calls a person, and what it puts before a built-in player.
const PERSON_NAME: &str = "Human";
const ENGINE_PREFIX: &str = "inarow ";

fn name_of_seat(spec: &str) -> String {
    if is_human(spec) { PERSON_NAME.into() } else { format!("{ENGINE_PREFIX}{spec}") }
}

/// The players of a file that we wrote. It used to leave a person unnamed.
fn seats_of_names(names: &[Option<String>; 2]) -> Option<[String; 2]> {
    let spec = |name: &Option<String>| match name.as_deref() {
        None | Some(PERSON_NAME) => Some(HUMAN.to_owned()),
        Some(name) => name.strip_prefix(ENGINE_PREFIX).map(str::to_owned),
    };
    match names {
        [None, None] => None,
        [x, o] => Some([spec(x)?, spec(o)?]),
    }
}
