//! Obeying a UGI host's commands. Nothing here waits for a search, so `stop` is always heard.

use std::io::{self, BufRead, Write};
use std::sync::mpsc::Sender;
use std::thread::Thread;

use inarow_core::error::{Error, Result};
use inarow_core::rules::{Game, MAX_POSITION_BYTES, Outcome, Position, Record, Side};
use inarow_core::text::Lines;
use inarow_engine::player::Player;
use inarow_platform::Stop;

use super::UgiOptions;
use super::command::{Command, Go, Query, Setup};
use super::replies::{Replies, complaint};
use super::worker::Job;

/// The most open-ended `go` since the last `stop`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Searching {
    Nothing,
    Limited,
    Infinite,
}

#[derive(PartialEq, Eq)]
enum Ending {
    Quit,
    EndOfInput,
}

/// The game as the host last gave it.
struct HostsGame {
    record: Record,
    /// Whether the side to move went on to make an illegal move. Hosts leave it to the engine to notice.
    is_forfeited: bool,
}

impl HostsGame {
    fn new(game: Game) -> Self {
        Self { record: Record::new(Position::new(game)), is_forfeited: false }
    }

    fn side_to_move(&self) -> Side {
        self.record.position().side_to_move()
    }

    fn outcome(&self) -> Option<Outcome> {
        let forfeit = self.is_forfeited.then(|| Outcome::Win(!self.side_to_move()));
        self.record.outcome().or(forfeit)
    }

    fn answer(&self, query: Query) -> String {
        match query {
            Query::FirstPlayersTurn => (self.side_to_move() == Side::X).to_string(),
            Query::GameOver => self.outcome().is_some().to_string(),
            Query::Result => match self.outcome() {
                Some(Outcome::Win(Side::X)) => "p1win".into(),
                Some(Outcome::Win(Side::O)) => "p2win".into(),
                Some(Outcome::Draw) => "draw".into(),
                None => "none".into(),
            },
        }
    }
}

pub(super) struct Session<'a, W> {
    options: UgiOptions,
    game: HostsGame,
    /// How many games have begun since the options last changed.
    games_begun: u64,
    replies: &'a Replies<W>,
    jobs: Sender<Job>,
    worker: Thread,
    /// Ends the running search and those that are queued.
    stop: Stop,
    searching: Searching,
}

impl<'a, W: Write> Session<'a, W> {
    pub fn new(options: UgiOptions, replies: &'a Replies<W>, jobs: Sender<Job>, worker: Thread) -> Self {
        Self {
            game: HostsGame::new(options.game),
            options,
            games_begun: 0,
            replies,
            jobs,
            worker,
            stop: Stop::new(),
            searching: Searching::Nothing,
        }
    }

    pub fn run(mut self, input: impl BufRead) -> io::Result<()> {
        let ending = self.read(input);
        // A script that ends with `go depth 8` still wants its answer.
        let is_script = matches!(ending, Ok(Ending::EndOfInput));
        if !is_script || self.searching == Searching::Infinite {
            self.stop_searches();
        }
        ending.map(drop)
    }

    fn read(&mut self, input: impl BufRead) -> io::Result<Ending> {
        for line in Lines::new(input, MAX_POSITION_BYTES) {
            match line?.map_err(Error::new).and_then(|line| Command::parse(&line)) {
                Ok(Command::Quit) => return Ok(Ending::Quit),
                Ok(command) => self.obey(command)?,
                Err(error) => self.say_before_searches(complaint(error))?,
            }
        }
        Ok(Ending::EndOfInput)
    }

    fn obey(&mut self, command: Command) -> io::Result<()> {
        match command {
            Command::Nothing | Command::Quit => Ok(()),
            Command::Ugi => self.replies.say_in_turn(self.options.introduction()),
            Command::IsReady => self.say_before_searches("readyok".into()),
            Command::Query(query) => self.replies.say_in_turn(format!("response {}", self.game.answer(query))),
            Command::NewGame => self.new_game(),
            Command::Go(go) => self.search(go),
            Command::Stop => {
                self.stop_searches();
                Ok(())
            }
            Command::SetOption { name, value } => match self.set_option(&name, &value) {
                Ok(player) => self.send(Job::Seat(Box::new(player))),
                Err(error) => self.replies.say_in_turn(complaint(error.at("setoption"))),
            },
            Command::Position(setup) => match self.set_position(&setup) {
                Ok(()) => Ok(()),
                Err(error) => self.replies.say_in_turn(complaint(error.at("position"))),
            },
        }
    }

    /// The worker ends early only when it cannot write, which it reports itself.
    fn send(&self, job: Job) -> io::Result<()> {
        self.jobs.send(job).map_err(|_| io::ErrorKind::BrokenPipe.into())
    }

    /// Overtakes a search, unless that has been stopped.
    fn say_before_searches(&self, line: String) -> io::Result<()> {
        match self.searching {
            Searching::Nothing => self.replies.say_in_turn(line),
            Searching::Limited | Searching::Infinite => self.replies.say_at_once(line),
        }
    }

    /// Each game gets the next seed, so that a level varies from game to game and a whole session repeats.
    fn new_game(&mut self) -> io::Result<()> {
        let seed = self.options.settings.seed.wrapping_add(self.games_begun);
        self.game = HostsGame::new(self.options.game);
        self.games_begun += 1;
        self.send(Job::NewGame { seed })
    }

    /// Returns the player that the new options describe.
    fn set_option(&mut self, name: &str, value: &str) -> Result<Player> {
        let options = self.options.with(name, value)?;
        let player = Player::new(&options.player, &options.settings)?;
        if options.game != self.options.game {
            self.game = HostsGame::new(options.game);
        }
        self.options = options;
        self.games_begun = 0;
        Ok(player)
    }

    /// A bad start changes nothing, but a bad move ends the game.
    fn set_position(&mut self, setup: &Setup) -> Result<()> {
        let mut record = setup.start(self.options.game)?;
        let played = record.play_list(&setup.moves);
        self.game = HostsGame { record, is_forfeited: played.is_err() };
        played
    }

    fn search(&mut self, go: Go) -> io::Result<()> {
        if self.game.outcome().is_some() {
            return self.replies.say_in_turn("bestmove none".into());
        }
        let is_infinite = go.is_infinite;
        let limits = go.limits(self.game.side_to_move()).stop(&self.stop);
        self.searching = self.searching.max(if is_infinite { Searching::Infinite } else { Searching::Limited });
        self.replies.begin_search(is_infinite);
        self.send(Job::Search { record: self.game.record.clone(), limits, is_infinite })
    }

    fn stop_searches(&mut self) {
        self.replies.stop_searches();
        std::mem::take(&mut self.stop).request();
        self.searching = Searching::Nothing;
        self.worker.unpark();
    }
}
