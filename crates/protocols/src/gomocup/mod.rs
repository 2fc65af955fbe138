//! The engine's side of the Gomocup protocol, for Piskvork, c-gomoku-cli and their like.

mod stones;
mod terms;

use std::io::{self, BufRead, Write};

use inarow_core::error::{Error, Result, quoted};
use inarow_core::rules::MAX_POSITION_BYTES;
use inarow_core::text::Lines;
use inarow_engine::player::Player;
use inarow_platform::Settings;
use stones::{Owner, Stones, parse_numbers};
use terms::Terms;

/// Answers a host until `END` or the end of the input.
pub fn serve_gomocup(player: &str, settings: Settings, input: impl BufRead, mut output: impl Write) -> io::Result<()> {
    let seated = (settings, Player::new(player, &settings).map_err(io::Error::other)?);
    let mut brain = Brain { name: player, settings, seated, terms: Terms::default(), stones: None, listing: None };
    for line in Lines::new(input, MAX_POSITION_BYTES) {
        let line = line?.map(|line| line.trim().to_ascii_uppercase()).map_err(Error::new);
        if line.as_deref() == Ok("END") {
            break;
        }
        if let Some(answer) =
            line.and_then(|line| brain.obey(&line)).unwrap_or_else(|error| Some(format!("ERROR {error}")))
        {
            output.write_all(format!("{answer}\n").as_bytes())?;
            output.flush()?;
        }
    }
    Ok(())
}

struct Brain<'a> {
    name: &'a str,
    settings: Settings,
    /// The player, with the settings that the host's limit on memory left it.
    seated: (Settings, Player),
    terms: Terms,
    /// None before `START`.
    stones: Option<Stones>,
    /// The stones since `BOARD`, or the first fault among them.
    listing: Option<Result<Stones>>,
}

impl Brain<'_> {
    /// The answer to a line, if it has one.
    fn obey(&mut self, line: &str) -> Result<Option<String>> {
        let (command, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match (command, self.listing.take()) {
            ("", listing) => self.listing = listing,
            ("DONE", Some(listing)) => return self.reply_to(listing?),
            (_, Some(listing)) => self.listing = Some(listing.and_then(|stones| stones.with_listed(line))),
            ("BOARD", None) => self.listing = Some(self.stones().map(Stones::emptied)),
            ("INFO", None) => self.terms.set(rest)?,
            ("START", None) => return self.start(parse_numbers(rest).and_then(|[size]| Stones::new(size, size))),
            ("RECTSTART", None) => {
                return self.start(parse_numbers(rest).and_then(|[columns, rows]| Stones::new(columns, rows)));
            }
            ("RESTART", None) => return self.start(self.stones().map(Stones::emptied)),
            ("BEGIN", None) => return self.reply_to(self.stones()?.clone()),
            ("TURN", None) => {
                return self.reply_to(self.stones()?.clone().with(parse_numbers(rest)?, Owner::Opponent)?);
            }
            ("TAKEBACK", None) => {
                self.stones = Some(self.stones()?.clone().without(parse_numbers(rest)?)?);
                return Ok(Some("OK".into()));
            }
            ("ABOUT", None) => {
                let version = env!("CARGO_PKG_VERSION");
                return Ok(Some(format!(r#"name="inarow", version="{version}", author="the inarow team""#)));
            }
            _ => return Ok(Some(format!("UNKNOWN command {}", quoted(command)))),
        }
        Ok(None)
    }

    fn stones(&self) -> Result<&Stones> {
        self.stones.as_ref().ok_or_else(|| Error::new("there is no board yet: send START first"))
    }

    fn start(&mut self, stones: Result<Stones>) -> Result<Option<String>> {
        self.stones = Some(stones?);
        self.terms.new_game();
        // As in UGI, each game gets the next seed.
        self.settings = self.settings.seed(self.settings.seed.wrapping_add(1));
        self.seated.1.new_game(self.settings.seed);
        self.seated.0 = self.seated.0.seed(self.settings.seed);
        Ok(Some("OK".into()))
    }

    /// Moves in a position, which becomes the game only if that succeeds.
    fn reply_to(&mut self, stones: Stones) -> Result<Option<String>> {
        let settings = self.terms.within_memory(self.settings);
        if settings != self.seated.0 {
            self.seated = (settings, Player::new(self.name, &settings)?);
        }
        let record = stones.record(self.terms.rule()?)?;
        let choice = self.seated.1.choose(&record, &self.terms.limits())?;
        self.terms.spend(choice.elapsed);
        let place = [choice.best.column(), choice.best.row()].map(Option::unwrap_or_default);
        self.stones = Some(stones.with(place, Owner::Engine)?);
        let value = choice.value.map_or(String::new(), |value| format!(", value {value}"));
        Ok(Some(format!("MESSAGE depth {}, nodes {}{value}\n{},{}", choice.depth, choice.nodes, place[0], place[1])))
    }
}
