//! `inarow play`: one game in the terminal.

use std::io::{self, StdinLock, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use inarow::internal::arena::{Bot, Contestant, Forfeit, Span, Terms, Turn};
use inarow::internal::platform::Lines;
use inarow::internal::player::is_human;
use inarow::internal::rules::{MAX_POSITION_BYTES, Special};
use inarow::{Game, Limits, Move, Outcome, Player, Position, Record, Settings, Side, Stop};
use serde_json::json;

use crate::board::{draw, painted_name, status};
use crate::options::{LimitFlags, POSITION_HELP, PositionFlags, ResourceFlags, SeedFlag};
use crate::output::{move_names, value_in_words};

const PLAYERS_HELP: &str = "\
Players:
  human, random, easy, medium, hard, perfect, exhaustive, inteligente, ninja1 to ninja4
  engine:time=100ms,depth=12,nodes=1M,threads=2
  minimax:depth=4,eval=windows
  alphabeta:depth=7,eval=windows,ordering=on
  \"ugi:python3 bot.py\"";

#[derive(Args)]
#[command(after_help = PLAYERS_HELP)]
pub struct Play {
    /// The first player
    #[arg(default_value = "human")]
    x_player: String,
    /// The second player
    #[arg(default_value = "medium")]
    o_player: String,
    #[arg(long, value_name = "POSITION", help = POSITION_HELP)]
    from: Option<String>,
    #[command(flatten)]
    game: PositionFlags,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    resources: ResourceFlags,
    #[command(flatten)]
    seed: SeedFlag,
    /// Print only the game, as JSON; the boards and prompts go to standard error
    #[arg(long)]
    json: bool,
}

enum Seat {
    Human,
    Computer(Box<Player>),
    Outside(Box<Bot>),
}

impl Seat {
    fn new(name: &str, game: Game, settings: &Settings) -> Result<Self> {
        if let Some(command) = Bot::command_in(name) {
            return Ok(Self::Outside(Box::new(Bot::new(command, game)?)));
        }
        if is_human(name) {
            return Ok(Self::Human);
        }
        Ok(Self::Computer(Box::new(Player::new(name, settings)?)))
    }
}

/// What a person wants at the prompt.
enum Input {
    Move(Move),
    Undo,
    Quit,
}

struct TerminalGame {
    record: Record,
    seats: [Seat; 2],
    limits: Limits,
    /// The same limits, for an outside bot.
    terms: Terms,
    /// The side whose bot lost by a fault.
    forfeited: Option<Side>,
    settings: Settings,
    input: Lines<StdinLock<'static>>,
    out: Box<dyn Write>,
}

impl Play {
    pub fn run(self) -> Result<ExitCode> {
        let (settings, seed) = (self.resources.settings().shared_by(2), self.seed.seed());
        let record = self.game.record(self.from.as_deref())?;
        let LimitFlags { depth, time, nodes } = self.limits;
        let mut terminal = TerminalGame {
            seats: [
                Seat::new(&self.x_player, record.game(), &settings.seed(seed))?,
                Seat::new(&self.o_player, record.game(), &settings.seed(!seed))?,
            ],
            record,
            limits: self.limits.limits(),
            terms: Terms { depth, nodes, time: time.map(Span::new), ..Terms::default() },
            forfeited: None,
            settings,
            input: Lines::new(io::stdin().lock(), MAX_POSITION_BYTES),
            out: if self.json { Box::new(io::stderr()) } else { Box::new(io::stdout()) },
        };
        terminal.play(seed)?;
        let record = &terminal.record;
        if self.json {
            let game = json!({
                "game": record.game().to_string(),
                "x": self.x_player,
                "o": self.o_player,
                "start": record.start().to_string(),
                "moves": move_names(record.moves()),
                "winner": terminal.forfeited.map(|side| Outcome::Win(!side)).or(record.outcome()).map(|outcome| outcome.to_string()),
            });
            writeln!(io::stdout(), "{game}")?;
        }
        Ok(ExitCode::SUCCESS)
    }
}

impl TerminalGame {
    fn play(&mut self, seed: u64) -> Result<()> {
        let (terms, stop) = (self.terms, Stop::new());
        let turn = Turn::new(&terms, &stop);
        for (side, seed) in [(Side::X, seed), (Side::O, !seed)] {
            if let Seat::Outside(bot) = &mut self.seats[side as usize]
                && let Err(fault) = bot.new_game(seed, &turn)
            {
                return self.forfeit(side, &fault);
            }
        }
        if self.seats.iter().any(|seat| matches!(seat, Seat::Human)) {
            writeln!(self.out, "{}", self.instructions())?;
        }
        loop {
            let position = *self.record.position();
            let watching = !self.seats.iter().any(|seat| matches!(seat, Seat::Human));
            if watching || self.record.outcome().is_some() || self.is_decision(&position) {
                writeln!(self.out, "\n{}\n\n{}", draw(&self.record), status(&self.record))?;
            }
            if self.record.outcome().is_some() {
                return Ok(writeln!(self.out, "Game: {}", self.record)?);
            }
            let (chosen, unproven) = match &mut self.seats[position.side_to_move() as usize] {
                Seat::Computer(player) => {
                    player.choose(&self.record, &self.limits).map(|choice| (choice.best, choice.fell_back))?
                }
                Seat::Outside(bot) => match bot.reply(&self.record, &turn) {
                    Ok(reply) => (reply.chosen, false),
                    Err(fault) => return self.forfeit(position.side_to_move(), &fault),
                },
                Seat::Human if position.legal_moves() == [Move::PASS] => (Move::PASS, false),
                Seat::Human => match self.ask()? {
                    Input::Move(chosen) => (chosen, false),
                    Input::Undo => continue,
                    Input::Quit => {
                        return Ok(writeln!(
                            self.out,
                            "\nTo go on later: --game {} --from \"{}\"",
                            position.game(),
                            self.record
                        )?);
                    }
                },
            };
            self.record.play(chosen)?;
            let note = if unproven { " (Not proven in time, so chosen as Hard would.)" } else { "" };
            writeln!(self.out, "{}{note}", describe(&position, chosen))?;
        }
    }

    fn forfeit(&mut self, side: Side, fault: &Forfeit) -> Result<()> {
        self.forfeited = Some(side);
        let [loser, winner] = [side, !side].map(|side| painted_name(self.record.position(), side));
        Ok(writeln!(self.out, "\n{loser} forfeits, {fault}\n{winner} wins.\nGame: {}", self.record)?)
    }

    fn instructions(&self) -> String {
        let game = self.record.game();
        let how = match game.has_gravity() {
            true => format!("a column from 1 to {}", game.columns()),
            false => "a cell such as b2 (or row,column from 0)".into(),
        };
        format!("Get {} in a row. Type {how}, or hint, undo, help or quit.", game.line_length())
    }

    /// Whether a person has a choice to make in this position.
    fn is_decision(&self, position: &Position) -> bool {
        matches!(self.seats[position.side_to_move() as usize], Seat::Human) && position.legal_moves() != [Move::PASS]
    }

    /// Asks until the answer is a legal move, or changes the game.
    fn ask(&mut self) -> Result<Input> {
        loop {
            write!(self.out, "> ")?;
            self.out.flush()?;
            let Some(line) = self.input.next().transpose()? else { return Ok(Input::Quit) };
            let position = *self.record.position();
            let reply = match line.map(|line| line.trim().to_lowercase()).as_deref() {
                Ok("quit" | "q" | "exit") => return Ok(Input::Quit),
                Ok("undo" | "u") if self.undo() => return Ok(Input::Undo),
                Ok("undo" | "u") => "There is no move of yours to take back.".into(),
                Ok("hint" | "h") => self.hint()?,
                Ok("help" | "?" | "") => {
                    format!("{}\nLegal moves: {}", self.instructions(), move_names(&position.legal_moves()).join(" "))
                }
                Ok(text) => match position.parse_move(text) {
                    Ok(chosen) => return Ok(Input::Move(chosen)),
                    Err(error) => format!("{error}. Try again."),
                },
                Err(error) => format!("{error}. Try again."),
            };
            writeln!(self.out, "{reply}")?;
        }
    }

    /// Returns to a person's last decision, if there was one.
    fn undo(&mut self) -> bool {
        let earlier = &self.record.positions()[..self.record.moves().len()];
        let last = earlier.iter().rposition(|position| self.is_decision(position));
        last.map(|plies| self.record = self.record.up_to(plies)).is_some()
    }

    fn hint(&self) -> Result<String> {
        let choice = Player::new("hard", &self.settings)?.choose(&self.record, &self.limits)?;
        let Some(value) = choice.value.filter(|value| value.verdict().is_some()) else {
            return Ok(format!("Hint: {}.", choice.best));
        };
        Ok(format!("Hint: {}. With best play: {}.", choice.best, value_in_words(self.record.position(), value)))
    }
}

fn describe(before: &Position, chosen: Move) -> String {
    let side = before.side_to_move();
    let name = painted_name(before, side);
    let Some((row, column)) = before.landing(chosen) else { return format!("{name} has no legal cell, and passes.") };
    match before.special(row, column) {
        Some(Special::Mystic) => format!("{name} plays {chosen}, a mystic cell, which costs no placement."),
        Some(Special::Bomb) => format!("{name} plays {chosen}, a bomb, which empties its row and column."),
        Some(Special::Sabotage) => {
            format!("{name} plays {chosen}, a sabotage cell: the stone is {}'s.", painted_name(before, !side))
        }
        None => format!("{name} plays {chosen}."),
    }
}
