//! What each of a Gomocup host's commands does. The protocol calls an engine a brain.

use inarow_core::error::{Error, Result, quoted};
use inarow_engine::player::Player;
use inarow_platform::{Settings, Stop};

use super::stones::{Owner, Point, Stones, parse_numbers};
use super::terms::Terms;

pub(super) enum Answer {
    Silence,
    Say(String),
    /// `END` came before the move was made.
    Ended,
}

pub(super) struct Brain<'a> {
    player_name: &'a str,
    player: Player,
    /// What the user asked for.
    settings: Settings,
    /// What the player was built with, once the host's limit on memory was met.
    player_settings: Settings,
    terms: Terms,
    /// None before `START`.
    stones: Option<Stones>,
    /// The stones since `BOARD`, or the first fault among them.
    listing: Option<Result<Stones>>,
    end: &'a Stop,
}

impl<'a> Brain<'a> {
    pub fn new(player_name: &'a str, settings: Settings, end: &'a Stop) -> Result<Self> {
        Ok(Self {
            player_name,
            player: Player::new(player_name, &settings)?,
            settings,
            player_settings: settings,
            terms: Terms::default(),
            stones: None,
            listing: None,
            end,
        })
    }

    /// Takes a trimmed line in capitals.
    pub fn obey(&mut self, line: &str) -> Result<Answer> {
        if line.is_empty() {
            return Ok(Answer::Silence);
        }
        if let Some(listing) = self.listing.take() {
            return self.continue_listing(listing, line);
        }
        let (command, arguments) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match command {
            "START" => {
                let [size] = parse_numbers(arguments)?;
                Ok(self.start(Stones::new(size, size)?))
            }
            "RECTSTART" => {
                let [columns, rows] = parse_numbers(arguments)?;
                Ok(self.start(Stones::new(columns, rows)?))
            }
            "RESTART" => Ok(self.start(self.stones()?.emptied())),
            "INFO" => self.terms.set(arguments).map(|()| Answer::Silence),
            "BEGIN" => self.play(self.stones()?),
            "TURN" => self.play(self.stones()?.with(Point::parse(arguments)?, Owner::Opponent)?),
            "BOARD" => {
                self.listing = Some(self.stones().map(|stones| stones.emptied()));
                Ok(Answer::Silence)
            }
            "TAKEBACK" => {
                self.stones = Some(self.stones()?.without(Point::parse(arguments)?)?);
                Ok(Answer::Say("OK".into()))
            }
            "ABOUT" => {
                let version = env!("CARGO_PKG_VERSION");
                Ok(Answer::Say(format!(r#"name="inarow", version="{version}", author="the inarow team""#)))
            }
            _ => Ok(Answer::Say(format!("UNKNOWN command {}", quoted(command)))),
        }
    }

    fn continue_listing(&mut self, listing: Result<Stones>, line: &str) -> Result<Answer> {
        if line == "DONE" {
            return self.play(listing?);
        }
        self.listing = Some(listing.and_then(|stones| stones.with_listed(line)));
        Ok(Answer::Silence)
    }

    /// A copy, so that a command that fails changes nothing.
    fn stones(&self) -> Result<Stones> {
        self.stones.clone().ok_or_else(|| Error::new("there is no board yet: send START first"))
    }

    fn start(&mut self, stones: Stones) -> Answer {
        self.stones = Some(stones);
        self.terms.new_game();
        // As in UGI, each game gets the next seed.
        let seed = self.settings.seed.wrapping_add(1);
        self.settings = self.settings.seed(seed);
        self.player_settings = self.player_settings.seed(seed);
        self.player.new_game(seed);
        Answer::Say("OK".into())
    }

    /// Moves in a position, which becomes the game only if that succeeds.
    fn play(&mut self, stones: Stones) -> Result<Answer> {
        let settings = self.terms.within_memory(self.settings);
        if settings != self.player_settings {
            self.player = Player::new(self.player_name, &settings)?;
            self.player_settings = settings;
        }
        let record = stones.record(self.terms.rule()?)?;
        let choice = self.player.choose(&record, &self.terms.limits().stop(self.end))?;
        if self.end.is_requested() {
            return Ok(Answer::Ended);
        }
        self.terms.spend(choice.elapsed);
        let point = Point::of(choice.best);
        self.stones = Some(stones.with(point, Owner::Engine)?);
        let value = choice.value.map_or(String::new(), |value| format!(", value {value}"));
        Ok(Answer::Say(format!("MESSAGE depth {}, nodes {}{value}\n{point}", choice.depth, choice.nodes)))
    }
}
