//! A bot's `spin` options, as numbers to tune.

use inarow_core::error::{Error, Result};
use inarow_core::rules::Game;

use super::{Dialect, UgiBot, figure_after, words_of};
use crate::bots::Hosting;
use crate::players::{Contestant, Turn};
use crate::process::Launch;
use crate::tune::{Parameter, Tunable};

/// The host sets these itself.
const NOT_TUNED: [&str; 3] = ["hash", "threads", "seed"];

pub struct TunableBot {
    launch: Launch,
    dialect: Dialect,
    game: Game,
    parameters: Vec<Parameter>,
}

impl TunableBot {
    pub fn new(launch: Launch, dialect: Dialect, game: Game, hosting: &Hosting) -> Result<Self> {
        let launch = hosting.admit(launch)?;
        let mut bot = UgiBot::new(launch.clone(), dialect, game);
        let introduction = bot.introduce(&Turn::new(hosting.terms, hosting.stop));
        let lines = introduction.map_err(|fault| Error::new(format!("the bot did not start, {fault}")))?;
        let parameters: Vec<Parameter> = lines.iter().filter_map(|line| spin(line)).collect();
        if parameters.is_empty() {
            return Err(Error::new(
                "the bot has nothing to tune: before ugiok, it must print lines such as\n  \
                 option name Centre type spin default 3 min 0 max 20",
            ));
        }
        Ok(Self { launch, dialect, game, parameters })
    }
}

fn spin(line: &str) -> Option<Parameter> {
    let words = words_of(line);
    let ["option", "name", ref rest @ ..] = words[..] else { return None };
    let (name, facts) = rest.split_at(rest.windows(2).position(|pair| pair == ["type", "spin"])?);
    let name = name.join(" ");
    let low = figure_after(facts, "min")?;
    let high = figure_after(facts, "max")?;
    let is_tuned = low != high && !NOT_TUNED.iter().any(|ours| name.eq_ignore_ascii_case(ours));
    let start = figure_after(facts, "default")?;
    is_tuned.then_some(Parameter { name, place: None, start, low, high, is_whole: true })
}

impl Tunable for TunableBot {
    fn parameters(&self) -> &[Parameter] {
        &self.parameters
    }

    fn contestant(&self, values: &[f64]) -> Result<Box<dyn Contestant>> {
        let mut bot = UgiBot::new(self.launch.clone(), self.dialect, self.game);
        let setting =
            |(parameter, value): (&Parameter, &f64)| format!("setoption name {} value {value}", parameter.name);
        bot.settings = self.parameters.iter().zip(values).map(setting).collect();
        Ok(Box::new(bot))
    }
}
