//! Answering a UGI host, while a search runs on a thread of its own.

use std::fmt::Display;
use std::io::{self, BufRead, Write};
use std::sync::{Mutex, PoisonError};
use std::thread::{self, Scope, ScopedJoinHandle};

use super::command::{Command, Go, Query};
use crate::error::{Error, Result, quoted};
use crate::platform::{Limits, Lines, MAX_THREADS, Settings, Stop};
use crate::player::{Choice, Player, Value};
use crate::rules::{Game, MAX_POSITION_BYTES, Move, Outcome, Position, Record, Side};

const MAX_HASH_MIB: u64 = 1 << 20;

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

/// A binding's own way to pick a move.
type Chooser<'a> = &'a (dyn Fn(&Record, &Limits) -> Result<Move> + Sync);

/// Like [`serve_ugi`], but a chooser, if given, picks the moves in place of the player.
pub fn serve_ugi_with(
    options: UgiOptions,
    chooser: Option<Chooser>,
    input: impl BufRead,
    output: impl Write + Send,
) -> io::Result<()> {
    let player = Mutex::new(Player::new(&options.player, &options.settings).map_err(io::Error::other)?);
    let output = Output(Mutex::new(output));
    thread::scope(|scope| {
        let record = Record::new(Position::new(options.game));
        let mut session =
            Session { scope, output: &output, player: &player, chooser, options, record, games: 0, search: None };
        let result = session.run(input);
        session.stop_search().and(result)
    })
}

struct Output<W>(Mutex<W>);

impl<W: Write> Output<W> {
    fn say(&self, line: impl Display) -> io::Result<()> {
        let mut output = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        output.write_all(format!("{line}\n").as_bytes())?;
        output.flush()
    }

    fn complain(&self, error: impl Display) -> io::Result<()> {
        self.say(format_args!("info string error: {error}"))
    }
}

struct Search<'scope> {
    thread: ScopedJoinHandle<'scope, io::Result<()>>,
    stop: Stop,
    infinite: bool,
}

struct Session<'scope, 'env, W> {
    scope: &'scope Scope<'scope, 'env>,
    output: &'env Output<W>,
    player: &'env Mutex<Player>,
    chooser: Option<Chooser<'env>>,
    options: UgiOptions,
    record: Record,
    games: u64,
    search: Option<Search<'scope>>,
}

impl<W: Write + Send> Session<'_, '_, W> {
    fn run(&mut self, input: impl BufRead) -> io::Result<()> {
        for line in Lines::new(input, MAX_POSITION_BYTES) {
            match line?.map_err(Error::new).and_then(|line| Command::parse(&line)) {
                Ok(Command::Quit) => return Ok(()),
                Ok(command) => self.obey(command)?,
                Err(error) => self.output.complain(error)?,
            }
        }
        // A script that ends with `go depth 8` still wants its answer.
        if self.is_pondering() { Ok(()) } else { self.await_search() }
    }

    fn obey(&mut self, command: Command) -> io::Result<()> {
        match command {
            Command::Nothing | Command::Quit => return Ok(()),
            Command::IsReady => return self.output.say("readyok"),
            Command::Stop => return self.stop_search(),
            _ if self.is_pondering() => return self.output.complain("a search is running: send stop first"),
            _ => self.await_search()?,
        }
        let result = match command {
            Command::Ugi => return self.introduce(),
            Command::Query(query) => return self.output.say(format_args!("response {}", self.answer(query))),
            Command::Go(go) => return self.start_search(go),
            Command::SetOption { name, value } => self.set_option(&name, &value).map_err(|error| error.at("setoption")),
            Command::Position(text) => Record::parse(self.options.game, &text)
                .map(|record| self.record = record)
                .map_err(|error| error.at("position")),
            _ => {
                self.new_game();
                Ok(())
            }
        };
        result.or_else(|error| self.output.complain(error))
    }

    fn introduce(&self) -> io::Result<()> {
        let UgiOptions { game, player, settings } = &self.options;
        self.output.say(format_args!(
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
        ))
    }

    /// Each game gets the next seed, so that a level varies from game to game and a whole session repeats.
    fn new_game(&mut self) {
        let seed = self.options.settings.seed.wrapping_add(self.games);
        self.player.lock().unwrap_or_else(PoisonError::into_inner).new_game(seed);
        self.record = Record::new(Position::new(self.options.game));
        self.games += 1;
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<()> {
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
            "hash" => options.settings = options.settings.hash_mib(number(1, MAX_HASH_MIB)? as usize),
            "threads" => options.settings = options.settings.threads(number(1, MAX_THREADS as u64)? as usize),
            "seed" => options.settings = options.settings.seed(number(0, u64::MAX)?),
            _ => {
                return Err(Error::new(format!(
                    "unknown option {}: use game, player, hash, threads or seed",
                    quoted(name)
                )));
            }
        }
        *self.player.lock().unwrap_or_else(PoisonError::into_inner) = Player::new(&options.player, &options.settings)?;
        if options.game != self.options.game {
            self.record = Record::new(Position::new(options.game));
        }
        (self.options, self.games) = (options, 0);
        Ok(())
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

    fn start_search(&mut self, go: Go) -> io::Result<()> {
        if self.record.outcome().is_some() {
            return self.output.say("bestmove none");
        }
        let (stop, infinite, record) = (Stop::new(), go.infinite, self.record.clone());
        let limits = go.limits(record.position().side_to_move()).stop(&stop);
        let (player, chooser, output) = (self.player, self.chooser, self.output);
        let thread = thread::Builder::new().spawn_scoped(self.scope, move || {
            let best = match chooser {
                Some(choose) => choose(&record, &limits),
                None => think(&mut player.lock().unwrap_or_else(PoisonError::into_inner), &record, &limits, output)?,
            };
            announce(best, &limits, infinite, output)
        })?;
        self.search = Some(Search { thread, stop, infinite });
        Ok(())
    }

    fn is_pondering(&self) -> bool {
        self.search.as_ref().is_some_and(|search| search.infinite)
    }

    fn stop_search(&mut self) -> io::Result<()> {
        if let Some(search) = &self.search {
            search.stop.request();
            search.thread.thread().unpark();
        }
        self.await_search()
    }

    fn await_search(&mut self) -> io::Result<()> {
        let Some(search) = self.search.take() else { return Ok(()) };
        search.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

fn think(
    player: &mut Player,
    record: &Record,
    limits: &Limits,
    output: &Output<impl Write>,
) -> io::Result<Result<Move>> {
    let side = record.position().side_to_move();
    // If the host has gone, the next line reports it.
    let result = player.choose_with_progress(record, limits, &mut |choice| drop(output.say(info(choice, side))));
    if let Ok(choice) = &result {
        let caveat = if choice.fell_back { "\ninfo string this move is not proven" } else { "" };
        output.say(format_args!("{}{caveat}", info(choice, side)))?;
    }
    Ok(result.map(|choice| choice.best))
}

fn announce(best: Result<Move>, limits: &Limits, infinite: bool, output: &Output<impl Write>) -> io::Result<()> {
    if let Err(error) = &best {
        output.complain(error)?;
    }
    while infinite && !limits.is_stopped() {
        thread::park();
    }
    output.say(format_args!("bestmove {}", best.map_or("none".into(), |best| best.to_string())))
}

fn info(choice: &Choice, side: Side) -> String {
    let score = match choice.value {
        None => String::new(),
        Some(Value::Proven(verdict)) if let (Outcome::Win(winner), Some(plies)) = (verdict.outcome, verdict.plies) => {
            format!(" score mate {}{plies}", if winner == side { "" } else { "-" })
        }
        Some(value) => format!(" score cp {}", value.score(side)),
    };
    let (depth, nodes, time) = (choice.depth, choice.nodes, choice.elapsed.as_millis());
    let speed = (nodes as f64 / choice.elapsed.as_secs_f64().max(1e-6)) as u64;
    let line: Vec<String> = choice.line.iter().map(ToString::to_string).collect();
    format!("info depth {depth}{score} nodes {nodes} time {time} nps {speed} pv {}", line.join(" "))
}
