//! Reading a UGI host's commands. Nothing here waits for a search, so `stop` is always heard.

use std::io::{self, BufRead, Write};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::mpsc::{Sender, channel};
use std::thread::{self, Thread};

use inarow_core::error::{Error, Result, quoted};
use inarow_core::rules::{Game, MAX_POSITION_BYTES, Outcome, Position, Record, Side};
use inarow_core::text::Lines;
use inarow_engine::player::Player;
use inarow_platform::{MAX_HASH_MIB, MAX_THREADS, Settings, Stop};

use super::command::{Command, Go, Query};
use super::worker::{Chooser, Output, Step, Worker, complaint};

/// Searches recurse once for each ply of a game.
const STACK_BYTES: usize = 16 << 20;

/// What a host can change with `setoption`.
#[derive(Clone, Debug)]
pub struct UgiOptions {
    /// The game.
    pub game: Game,
    /// The player's name and options.
    pub player: String,
    /// Its threads, memory and seed.
    pub settings: Settings,
}

/// Speaks UGI until `quit` or the end of the input.
pub fn serve_ugi(options: UgiOptions, input: impl BufRead, output: impl Write + Send) -> io::Result<()> {
    serve_ugi_with(options, None, input, output)
}

/// Like [`serve_ugi`], but a chooser, if given, picks the moves in place of the player.
pub fn serve_ugi_with(
    options: UgiOptions,
    chooser: Option<Chooser>,
    input: impl BufRead,
    output: impl Write + Send,
) -> io::Result<()> {
    let player = Player::new(&options.player, &options.settings).map_err(io::Error::other)?;
    let (output, owed) = (&Output::new(output), &AtomicUsize::new(0));
    let (steps, queue) = channel();
    thread::scope(|scope| {
        let worker = Worker { player, chooser, output, owed };
        let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || worker.run(queue))?;
        let record = Record::new(Position::new(options.game));
        let (thread, stop) = (worker.thread().clone(), Stop::new());
        let session =
            Session { output, steps, thread, owed, stop, status: SearchStatus::Idle, options, record, games: 0 };
        let result = session.run(input);
        worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).and(result)
    })
}

/// The last `go` since the last `stop`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum SearchStatus {
    Idle,
    Limited,
    Infinite,
}

/// Reads every command as it comes. What must wait for a search is queued for the worker, which keeps the answers in order.
struct Session<'a, W> {
    output: &'a Output<W>,
    steps: Sender<Step>,
    thread: Thread,
    /// How many of the worker's steps have yet to answer.
    owed: &'a AtomicUsize,
    /// Ends the running search and those that are queued.
    stop: Stop,
    status: SearchStatus,
    options: UgiOptions,
    record: Record,
    games: u64,
}

impl<W: Write> Session<'_, W> {
    fn run(mut self, input: impl BufRead) -> io::Result<()> {
        let has_ended = self.read(input);
        // A script that ends with `go depth 8` still wants its answer.
        if !matches!(has_ended, Ok(true)) || self.status == SearchStatus::Infinite {
            self.stop_searches();
        }
        has_ended.map(drop)
    }

    /// Whether the input ended with no `quit`.
    fn read(&mut self, input: impl BufRead) -> io::Result<bool> {
        for line in Lines::new(input, MAX_POSITION_BYTES) {
            match line?.map_err(Error::new).and_then(|line| Command::parse(&line)) {
                Ok(Command::Quit) => return Ok(false),
                Ok(command) => self.obey(command)?,
                Err(error) => self.say_at_once(complaint(error))?,
            }
        }
        Ok(true)
    }

    fn obey(&mut self, command: Command) -> io::Result<()> {
        let step = match command {
            Command::Nothing | Command::Quit => return Ok(()),
            Command::IsReady => return self.say_at_once("readyok".into()),
            Command::Stop => {
                self.stop_searches();
                return Ok(());
            }
            _ if self.status == SearchStatus::Infinite => {
                return self.say_at_once(complaint("a search is running: send stop first"));
            }
            Command::Ugi => Step::Say(self.introduce()),
            Command::Query(query) => Step::Say(format!("response {}", self.answer(query))),
            Command::Go(go) => self.search(go),
            Command::NewGame => self.new_game(),
            Command::SetOption { name, value } => {
                self.set_option(&name, &value).unwrap_or_else(|error| Step::Say(complaint(error.at("setoption"))))
            }
            Command::Position(setup) => match setup.record(self.options.game) {
                Ok(record) => {
                    self.record = record;
                    return Ok(());
                }
                Err(error) => Step::Say(complaint(error.at("position"))),
            },
        };
        self.queue(step)
    }

    /// The worker ends early only when it cannot write, which it reports itself.
    fn queue(&self, step: Step) -> io::Result<()> {
        match step {
            Step::Say(line) if self.owed.load(SeqCst) == 0 => self.output.say(line),
            step => {
                self.owed.fetch_add(usize::from(step.answers()), SeqCst);
                self.steps.send(step).map_err(|_| io::ErrorKind::BrokenPipe.into())
            }
        }
    }

    /// Overtakes a search, unless that has been stopped.
    fn say_at_once(&self, line: String) -> io::Result<()> {
        if self.status == SearchStatus::Idle { self.queue(Step::Say(line)) } else { self.output.say(line) }
    }

    fn introduce(&self) -> String {
        let UgiOptions { game, player, settings } = &self.options;
        format!(
            "id name inarow {}\nid author the inarow team\n\
             option name game type string default {game}\n\
             option name player type string default {player}\n\
             option name hash type spin default {} min 1 max {MAX_HASH_MIB}\n\
             option name threads type spin default {} min 1 max {MAX_THREADS}\n\
             option name seed type string default {}\nugiok",
            env!("CARGO_PKG_VERSION"),
            settings.hash_bytes >> 20,
            settings.threads,
            settings.seed,
        )
    }

    /// Each game gets the next seed, so that a level varies from game to game and a whole session repeats.
    fn new_game(&mut self) -> Step {
        let seed = self.options.settings.seed.wrapping_add(self.games);
        self.record = Record::new(Position::new(self.options.game));
        self.games += 1;
        Step::NewGame { seed }
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<Step> {
        let number = |least: u64, most: u64| {
            let number = value.parse().ok().filter(|number| (least..=most).contains(number));
            number.ok_or_else(|| {
                Error::new(format!("{name} is a whole number from {least} to {most}, not {}", quoted(value)))
            })
        };
        let mut options = self.options.clone();
        match name {
            "game" => options.game = value.parse()?,
            "player" => options.player = value.into(),
            "hash" => options.settings = options.settings.hash_mib(number(1, MAX_HASH_MIB as u64)? as usize),
            "threads" => options.settings = options.settings.threads(number(1, MAX_THREADS as u64)? as usize),
            "seed" => options.settings = options.settings.seed(number(0, u64::MAX)?),
            _ => {
                return Err(Error::new(format!(
                    "unknown option {}: use game, player, hash, threads or seed",
                    quoted(name)
                )));
            }
        }
        let player = Player::new(&options.player, &options.settings)?;
        if options.game != self.options.game {
            self.record = Record::new(Position::new(options.game));
        }
        (self.options, self.games) = (options, 0);
        Ok(Step::Seat(Box::new(player)))
    }

    fn answer(&self, query: Query) -> String {
        match (query, self.record.outcome()) {
            (Query::FirstPlayersTurn, _) => (self.record.position().side_to_move() == Side::X).to_string(),
            (Query::GameOver, outcome) => outcome.is_some().to_string(),
            (Query::Result, Some(Outcome::Win(side))) => format!("p{}win", side as u8 + 1),
            (Query::Result, Some(Outcome::Draw)) => "draw".into(),
            (Query::Result, None) => "none".into(),
        }
    }

    fn search(&mut self, go: Go) -> Step {
        if self.record.outcome().is_some() {
            return Step::Say("bestmove none".into());
        }
        let (infinite, record) = (go.infinite, self.record.clone());
        self.status = if infinite { SearchStatus::Infinite } else { SearchStatus::Limited };
        Step::Search { limits: go.limits(record.position().side_to_move()).stop(&self.stop), record, infinite }
    }

    fn stop_searches(&mut self) {
        std::mem::take(&mut self.stop).request();
        self.status = SearchStatus::Idle;
        self.thread.unpark();
    }
}
