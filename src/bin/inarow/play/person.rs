//! A person at the prompt, in a seat.

use std::fmt::Arguments;
use std::io::{self, BufReader, Stdin, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::Result;
use inarow::{Analyzer, Game, Limits, Move, Player, Position, Record, Settings};
use inarow_arena::{Contestant, Forfeit, Reason, Reply, Turn};
use inarow_core::referee::{Action, Referee};
use inarow_core::rules::MAX_POSITION_BYTES;
use inarow_core::text::Lines;

use super::opening;
use crate::board::draw;
use crate::output::{move_names, value_in_words};

/// Who is at the terminal, and where the game is shown.
#[derive(Clone, Copy)]
pub struct Terminal {
    /// Whether `x` and `o` are people.
    pub people: [bool; 2],
    /// The stones that an opening rule put, which cannot be taken back.
    pub opening_plies: usize,
    /// Whether standard output is kept for the JSON.
    pub is_quiet: bool,
}

impl Terminal {
    pub fn say(self, text: Arguments) -> io::Result<()> {
        if self.is_quiet {
            io::stderr().write_fmt(text)
        } else {
            io::stdout().write_fmt(text).and_then(|()| io::stdout().flush())
        }
    }

    /// Whether a person has a choice to make in this position.
    pub fn is_decision(self, position: &Position) -> bool {
        self.people[position.side_to_move() as usize] && position.legal_moves() != [Move::PASS]
    }
}

/// Why a person stopped play.
pub enum Wish {
    /// To the game as it stood after so many plies.
    GoBack(usize),
    Quit,
}

/// What a person answers at the prompt.
enum Answer {
    Play(Move),
    Stop(Wish),
}

struct Prompt {
    input: Lines<BufReader<Stdin>>,
    /// For hints. Its tables last through the game.
    analyzer: Analyzer,
    /// Why play was last stopped.
    wish: Result<Wish>,
}

/// Clones share the keyboard, so that people can take both seats.
#[derive(Clone)]
pub struct Person {
    terminal: Terminal,
    prompt: Arc<Mutex<Prompt>>,
}

impl Person {
    pub fn new(terminal: Terminal, settings: Settings) -> Self {
        let prompt = Prompt {
            input: Lines::new(BufReader::new(io::stdin()), MAX_POSITION_BYTES),
            analyzer: Analyzer::new(&settings),
            wish: Ok(Wish::Quit),
        };
        Self { terminal, prompt: Arc::new(Mutex::new(prompt)) }
    }

    fn prompt(&self) -> MutexGuard<'_, Prompt> {
        self.prompt.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn wish(&self) -> Result<Wish> {
        std::mem::replace(&mut self.prompt().wish, Ok(Wish::Quit))
    }

    /// Asks until the answer is a legal move, or something else that ends the turn.
    fn ask(&self, record: &Record) -> Result<Answer> {
        let position = record.position();
        if !self.terminal.is_decision(position) {
            return Ok(Answer::Play(Move::PASS));
        }
        let earlier = &record.positions()[..record.moves().len()];
        let last_decision = earlier.iter().rposition(|position| self.terminal.is_decision(position));
        let last_decision = last_decision.filter(|&plies| plies >= self.terminal.opening_plies);
        loop {
            self.terminal.say(format_args!("> "))?;
            let Some(line) = self.prompt().input.next().transpose()? else { return Ok(Answer::Stop(Wish::Quit)) };
            let reply = match line.map(|line| line.trim().to_lowercase()).as_deref() {
                Ok("quit" | "q" | "exit") => return Ok(Answer::Stop(Wish::Quit)),
                Ok("undo" | "u") if let Some(plies) = last_decision => return Ok(Answer::Stop(Wish::GoBack(plies))),
                Ok("undo" | "u") => "There is no move of yours to take back.".into(),
                Ok("hint" | "h") => self.hint(record)?,
                Ok("help" | "?" | "") => {
                    let legal = move_names(&position.legal_moves()).join(" ");
                    format!("{}\nLegal moves: {legal}", instructions(record.game()))
                }
                Ok(text) => match position.parse_move(text) {
                    Ok(chosen) => return Ok(Answer::Play(chosen)),
                    Err(error) => format!("{error}. Try again."),
                },
                Err(error) => format!("{error}. Try again."),
            };
            self.terminal.say(format_args!("{reply}\n"))?;
        }
    }

    /// Asks until the answer is a step that the rule allows. None is a wish to quit.
    fn ask_step(&self, referee: &Referee) -> Result<Option<Action>> {
        self.terminal.say(format_args!("\n{}\n\n{}\n", draw(referee.record()), opening::request(referee)))?;
        loop {
            self.terminal.say(format_args!("> "))?;
            let Some(line) = self.prompt().input.next().transpose()? else { return Ok(None) };
            let reply = match line.map(|line| line.trim().to_lowercase()).as_deref() {
                Ok("quit" | "q" | "exit") => return Ok(None),
                Ok("undo" | "u") => "A step of the opening cannot be taken back.".into(),
                Ok("hint" | "h") => {
                    format!("Hint: {}.", Player::new("engine", &Settings::default())?.act(referee, &Limits::default())?)
                }
                Ok("help" | "?" | "") => opening::request(referee),
                Ok(text) => match opening::parse(referee, text) {
                    Ok(action) => return Ok(Some(action)),
                    Err(error) => format!("{error}. Try again."),
                },
                Err(error) => format!("{error}. Try again."),
            };
            self.terminal.say(format_args!("{reply}\n"))?;
        }
    }

    fn stop_play(&self, wish: Result<Wish>, turn: &Turn) -> Forfeit {
        self.prompt().wish = wish;
        turn.stop_play();
        Forfeit::new(Reason::Time, "stopped play")
    }

    /// The same person, once the colours are settled.
    pub fn at(&self, terminal: Terminal) -> Self {
        Self { terminal, prompt: self.prompt.clone() }
    }

    /// The game's limits are there to weaken the opponent, so a hint has none of them.
    fn hint(&self, record: &Record) -> Result<String> {
        let hint = self.prompt().analyzer.hint(record, &Limits::default())?;
        Ok(match hint.value.filter(|value| value.verdict().is_some()) {
            Some(proven) => {
                format!("Hint: {}. With best play: {}.", hint.best, value_in_words(record.position(), proven))
            }
            None => format!("Hint: {}. This is a guess: nothing was proved in time.", hint.best),
        })
    }
}

impl Contestant for Person {
    fn new_game(&mut self, _: u64, _: &Turn) -> Result<(), Forfeit> {
        Ok(())
    }

    fn reply(&mut self, record: &Record, turn: &Turn) -> Result<Reply, Forfeit> {
        let wish = match self.ask(record) {
            Ok(Answer::Play(chosen)) => return Ok(Reply::new(chosen, Duration::ZERO)),
            Ok(Answer::Stop(wish)) => Ok(wish),
            Err(error) => Err(error),
        };
        Err(self.stop_play(wish, turn))
    }

    fn act(&mut self, referee: &Referee, turn: &Turn) -> Result<(Action, Duration), Forfeit> {
        match self.ask_step(referee) {
            Ok(Some(action)) => Ok((action, Duration::ZERO)),
            stopped => Err(self.stop_play(stopped.map(|_| Wish::Quit), turn)),
        }
    }
}

pub fn instructions(game: Game) -> String {
    let how = if game.has_gravity() {
        format!("a column from 1 to {}", game.columns())
    } else {
        "a cell such as b2 (or row,column from 0)".into()
    };
    format!("Get {} in a row. Type {how}, or hint, undo, help or quit.", game.line_length())
}
