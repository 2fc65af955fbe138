//! What each of a Gomocup host's commands does. The protocol calls an engine a brain.

use inarow_core::error::{Error, Result, quoted};
use inarow_core::rules::Record;
use inarow_engine::player::{Analyzer, Choice, Focus, Player};
use inarow_platform::{Settings, Stop};

use super::stones::{Owner, Point, Stones, parse_numbers};
use super::terms::Terms;
use super::{swap2, yixin};

/// Takes what is said while a search goes on.
pub(super) type Remarks<'a> = &'a mut dyn FnMut(String);

pub(super) enum Answer {
    Silence,
    Say(String),
    /// `END` came before the move was made.
    Ended,
}

/// A command whose lines are being read, up to `DONE`.
struct Listing {
    command: String,
    lines: Vec<String>,
}

/// No board has more points.
const MOST_LISTED: usize = 400;

pub(super) struct Brain<'a> {
    player_name: &'a str,
    player: Player,
    /// For several lines, and for a search without some points.
    analyzer: Option<Analyzer>,
    /// What the user asked for.
    settings: Settings,
    /// What the player was built with, once the host's wishes were met.
    player_settings: Settings,
    terms: Terms,
    /// None before `START`.
    stones: Option<Stones>,
    listing: Option<Listing>,
    /// The points that Yixin-Board has ruled out.
    blocked: Vec<Point>,
    end: &'a Stop,
    /// Ends the search of the present command.
    stop: Stop,
}

impl<'a> Brain<'a> {
    pub fn new(player_name: &'a str, settings: Settings, end: &'a Stop) -> Result<Self> {
        Ok(Self {
            player_name,
            player: Player::new(player_name, &settings)?,
            analyzer: None,
            settings,
            player_settings: settings,
            terms: Terms::default(),
            stones: None,
            listing: None,
            blocked: Vec::new(),
            end,
            stop: Stop::new(),
        })
    }

    /// Takes a trimmed line in capitals.
    pub fn obey(&mut self, line: &str, stop: Stop, remarks: Remarks) -> Result<Answer> {
        self.stop = stop;
        if line.is_empty() {
            return Ok(Answer::Silence);
        }
        if let Some(listing) = self.listing.take_if(|_| line == "DONE") {
            return self.finish(listing, remarks);
        }
        if let Some(listing) = &mut self.listing {
            // One too many is enough for an error.
            listing.lines.extend((listing.lines.len() <= MOST_LISTED).then(|| line.into()));
            return Ok(Answer::Silence);
        }
        let (command, arguments) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        self.terms.is_yixin |= command.starts_with("YX");
        match command {
            "START" | "RECTSTART" => {
                let sizes = arguments.split_whitespace().collect::<Vec<_>>().join(",");
                let [columns, rows] = match command {
                    "RECTSTART" => parse_numbers(arguments)?,
                    // Yixin-Board sends both sides.
                    _ => parse_numbers(&sizes).or_else(|_| parse_numbers(arguments).map(|[size]| [size; 2]))?,
                };
                Ok(self.start(Stones::new(columns, rows)?))
            }
            "RESTART" => Ok(self.start(self.stones()?.emptied())),
            "INFO" => self.terms.set(arguments).map(|()| Answer::Silence),
            "BEGIN" => self.play(self.stones()?, None, remarks),
            "TURN" => self.play(self.stones()?.with(Point::parse(arguments)?, Owner::Opponent)?, None, remarks),
            _ if ["BOARD", "YXBOARD", "SWAP2BOARD"].contains(&command)
                || yixin::LISTING_COMMANDS.contains(&command) =>
            {
                self.listing = Some(Listing { command: command.into(), lines: Vec::new() });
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
            "YXSHOWINFO" => Ok(Answer::Say(yixin::limits())),
            "YXSHOWFORBID" => Ok(Answer::Say(yixin::forbidden(&self.stones()?.position(self.terms.rule()?)?))),
            "YXNBEST" => {
                let [lines] = parse_numbers(arguments)?;
                self.play(self.stones()?, Some(lines), remarks)
            }
            "YXHASHCLEAR" => {
                self.player.new_game(self.settings.seed);
                self.analyzer = None;
                Ok(Answer::Silence)
            }
            "YXBLOCKRESET" => {
                self.blocked.clear();
                Ok(Answer::Silence)
            }
            // The reader has ended the search, if there was one.
            "YXSTOP" | "YXBLOCKPATHRESET" => Ok(Answer::Silence),
            _ => Ok(Answer::Say(format!("UNKNOWN command {}", quoted(command)))),
        }
    }

    fn finish(&mut self, Listing { command, lines }: Listing, remarks: Remarks) -> Result<Answer> {
        let points = || lines.iter().map(|line| Point::parse(line)).collect::<Result<Vec<_>>>();
        let board = || lines.iter().try_fold(self.stones()?.emptied(), |stones, line| stones.with_listed(line));
        match command.as_str() {
            "BOARD" => return self.play(board()?, None, remarks),
            "SWAP2BOARD" => return self.open(&points()?),
            "YXBOARD" => self.stones = Some(board()?),
            "YXBLOCK" => self.blocked.extend(points()?),
            "YXBLOCKUNDO" => {
                let freed = points()?;
                self.blocked.retain(|point| !freed.contains(point));
            }
            "YXSETBESTMOVEDATABASE" => return Ok(Answer::Say("ERROR this engine keeps no database".into())),
            // Yixin-Board asks its engine's database after every move. With none, there is nothing to tell or to delete.
            _ => {}
        }
        Ok(Answer::Silence)
    }

    /// A copy, so that a command that fails changes nothing.
    fn stones(&self) -> Result<Stones> {
        self.stones.clone().ok_or_else(|| Error::new("there is no board yet: send START first"))
    }

    fn start(&mut self, stones: Stones) -> Answer {
        self.stones = Some(stones);
        // Yixin-Board starts again before every board, and is still in the same game.
        if !self.terms.is_yixin {
            self.terms.new_game();
            // As in UGI, each game gets the next seed.
            let seed = self.settings.seed.wrapping_add(1);
            self.settings = self.settings.seed(seed);
            self.player_settings = self.player_settings.seed(seed);
            self.player.new_game(seed);
        }
        Answer::Say("OK".into())
    }

    fn meet_terms(&mut self) -> Result<()> {
        let settings = self.terms.settings(self.settings);
        if settings != self.player_settings {
            self.analyzer = None;
            self.player = Player::new(self.player_name, &settings)?;
            self.player_settings = settings;
        }
        Ok(())
    }

    fn open(&mut self, stones: &[Point]) -> Result<Answer> {
        self.meet_terms()?;
        let game = self.stones()?.game(self.terms.rule()?)?;
        let limits = |searches| self.terms.shared_by(searches).limits().stop(&self.stop);
        let (line, elapsed) = swap2::answer(game, stones, &mut self.player, limits)?;
        self.terms.spend(elapsed);
        Ok(if self.end.is_requested() { Answer::Ended } else { Answer::Say(line) })
    }

    /// Moves in a position, which becomes the game only if that succeeds. So many of the best `lines` are told first.
    fn play(&mut self, stones: Stones, lines: Option<usize>, remarks: Remarks) -> Result<Answer> {
        self.meet_terms()?;
        let record = stones.record(self.terms.rule()?)?;
        let is_yixin = self.terms.is_yixin;
        let mover = record.position().side_to_move();
        let choice = if lines.is_some() || !self.blocked.is_empty() {
            self.analyze(&record, lines, remarks)?
        } else {
            let mut on_depth = |choice: &Choice| {
                if is_yixin {
                    remarks(yixin::progress(choice, mover));
                }
            };
            self.player.choose_with_progress(&record, &self.terms.limits().stop(&self.stop), &mut on_depth)?
        };
        if self.end.is_requested() {
            return Ok(Answer::Ended);
        }
        self.terms.spend(choice.elapsed);
        let point = Point::of(choice.best);
        self.stones = Some(stones.with(point, Owner::Engine)?);
        let value = choice.value.map_or(String::new(), |value| format!(", value {value}"));
        Ok(Answer::Say(format!("MESSAGE depth {}, nodes {}{value}\n{point}", choice.depth, choice.nodes)))
    }

    fn analyze(&mut self, record: &Record, lines: Option<usize>, remarks: Remarks) -> Result<Choice> {
        let mut free = record.position().legal_moves();
        free.retain(|&legal| !self.blocked.contains(&Point::of(legal)));
        // With every point blocked, it must still move.
        let focus = Focus::default().lines(lines.unwrap_or(1).max(1)).moves(&free);
        let analyzer = self.analyzer.get_or_insert_with(|| Analyzer::new(&self.player_settings));
        let limits = self.terms.limits().stop(&self.stop);
        let limits = if limits.has_game_clock() { limits } else { limits.or_time(ANALYSIS_TIME) };
        let mover = record.position().side_to_move();
        let on_update = |analysis: &_| remarks(yixin::progress(&Choice::of_analysis(analysis), mover));
        let analysis = analyzer.analyze_with(record, &focus, &limits, on_update)?;
        remarks(yixin::ranking(&analysis));
        Ok(Choice::of_analysis(&analysis))
    }
}

/// For a host that sets no limit.
const ANALYSIS_TIME: std::time::Duration = std::time::Duration::from_secs(3);
