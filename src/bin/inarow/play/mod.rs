//! `inarow play`: one game in the terminal.

mod opening;
mod person;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::Args;
use inarow::{Move, Outcome, Position, Record, Side, Stop};
use inarow_arena::{
    Contestant, GameEnd, Reply, Seats, Span, Terms, Turn, check_opens, contestant_with, is_outside, usual_game,
};
use inarow_core::referee::{OpeningRule, Referee};
use inarow_core::rules::Special;
use inarow_engine::player::is_human;
use person::{Person, Terminal, Wish, instructions};
use serde_json::json;

use crate::board::{draw_turned, painted_name, status};
use crate::options::{LimitFlags, POSITION_HELP, PositionFlags, ResourceFlags, SeedFlag};
use crate::output::move_names;

const PLAYERS_HELP: &str = "\
Players:
  human, random, easy, medium, hard, perfect, exhaustive, inteligente, ninja1 to ninja4
  engine:time=100ms,depth=12,nodes=1M,threads=2
  minimax:depth=4,eval=windows
  alphabeta:depth=7,eval=windows,ordering=on
  mcts:nodes=20k
  course:FOLDER,depth=7,eval=1,mode=inteligente
  \"ugi:python3 bot.py\"
  gomocup:pbrain-NAME";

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
    /// Begin under pro, swap2, rif, yamaguchi, soosorv or taraguchi [default game: gomoku-exact or renju]
    #[arg(long, value_name = "RULE", conflicts_with = "from")]
    opening_rule: Option<OpeningRule>,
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

impl Play {
    pub fn run(self) -> Result<ExitCode> {
        let mut players = [&self.x_player, &self.o_player];
        let usual = self.opening_rule.map_or(usual_game(&players), OpeningRule::usual_game);
        let start = self.game.transcript_in(usual, self.from.as_deref())?;
        let mut record = start.main_line();
        let mut steps = Vec::new();
        let outcome = self.play(&mut players, &mut record, &mut steps, start.row_one_at_bottom == Some(true))?;
        if self.json {
            let mut game = json!({
                "game": record.game().to_string(),
                "x": players[0],
                "o": players[1],
                "start": record.start().to_string(),
                "moves": move_names(record.moves()),
                "winner": outcome.map(|outcome| outcome.to_string()),
            });
            if self.opening_rule.is_some() {
                game["steps"] = json!(steps);
            }
            writeln!(io::stdout(), "{game}")?;
        }
        Ok(ExitCode::SUCCESS)
    }

    /// Plays until the game is over, or a person quits. It leaves the players in the order of their last colours.
    fn play(
        &self,
        players: &mut [&String; 2],
        record: &mut Record,
        steps: &mut Vec<String>,
        row_one_at_bottom: bool,
    ) -> Result<Option<Outcome>> {
        let settings = self.resources.settings().shared_by(2);
        let seed = self.seed.seed();
        let LimitFlags { depth, time, nodes } = self.limits;
        let terms = Terms { depth, nodes, time: time.map(Span::new), ..Terms::default() };
        let mut terminal =
            Terminal { people: players.map(|player| is_human(player)), opening_plies: 0, is_quiet: self.json };
        let person = Person::new(terminal, settings);
        let mut referee = self.opening_rule.map(|rule| Referee::with_opening_rule(record.game(), rule)).transpose()?;
        let seat = |player: &String| -> Result<Box<dyn Contestant>> {
            if is_human(player) {
                return Ok(Box::new(person.clone()));
            }
            self.opening_rule.map(|rule| check_opens(player, rule)).transpose()?;
            Ok(contestant_with(player, record.game(), &terms, &settings)?)
        };
        let mut contestants = [seat(players[0])?, seat(players[1])?];
        if terminal.people.contains(&true) {
            terminal.say(format_args!("{}\n", instructions(record.game())))?;
        }

        let stop = Stop::new();
        let turn = Turn::new(&terms, &stop).with_value();
        let [first, second] = &mut contestants;
        let mut seats = Seats([first.as_mut(), second.as_mut()]);
        let mut early_end = seats.ready([seed, !seed], &turn);
        if let Some(referee) = referee.as_mut().filter(|_| early_end.is_none()) {
            early_end = seats.open(referee, &turn, |before, action| {
                steps.push(action.to_string());
                terminal.say(format_args!("{}\n", opening::deed(before, action)))
            })?;
            *record = referee.record().clone();
            let swaps = referee.seat_of(Side::X) as usize;
            players.rotate_left(swaps);
            contestants.rotate_left(swaps);
            terminal.people.rotate_left(swaps);
            terminal.opening_plies = record.moves().len();
            for side in (0..2).filter(|&side| terminal.people[side]) {
                contestants[side] = Box::new(person.at(terminal));
            }
            if matches!(early_end, Some(GameEnd::Stopped)) {
                return person.wish().map(|_| None);
            }
        }
        let [x, o] = &mut contestants;
        let mut seats = Seats([x.as_mut(), o.as_mut()]);

        let show = |record: &Record| {
            let is_shown =
                terminal.people == [false; 2] || record.outcome().is_some() || terminal.is_decision(record.position());
            if is_shown {
                terminal.say(format_args!("\n{}\n\n{}\n", draw_turned(record, row_one_at_bottom), status(record)))
            } else {
                Ok(())
            }
        };
        let on_move = |record: &Record, reply: &Reply| {
            let before = &record.positions()[record.moves().len() - 1];
            let is_outsider = is_outside(players[before.side_to_move() as usize]);
            terminal.say(format_args!("{}{}\n", describe(before, reply.chosen), remark(reply, is_outsider)))?;
            show(record)
        };
        show(record)?;
        let mut end = early_end.map_or_else(|| seats.play_on(record, &turn, on_move), Ok)?;
        loop {
            match end {
                GameEnd::Finished(outcome, _) => {
                    terminal.say(format_args!("Game: {record}\n"))?;
                    return Ok(Some(outcome));
                }
                GameEnd::Forfeited(side, fault) if is_outside(players[side as usize]) => {
                    let [loser, winner] = [side, !side].map(|side: Side| painted_name(record.position(), side));
                    terminal.say(format_args!("\n{loser} forfeits, {fault}\n{winner} wins.\nGame: {record}\n"))?;
                    return Ok(Some(Outcome::Win(!side)));
                }
                GameEnd::Forfeited(_, fault) => bail!(fault.detail),
                GameEnd::Stopped => match person.wish()? {
                    Wish::GoBack(plies) => *record = record.up_to(plies),
                    Wish::Quit => {
                        terminal
                            .say(format_args!("\nTo go on later: --game {} --from \"{record}\"\n", record.game()))?;
                        return Ok(None);
                    }
                },
            }
            show(record)?;
            end = seats.play_on(record, &Turn::new(&terms, &Stop::new()).with_value(), on_move)?;
        }
    }
}

/// What is worth saying of the search behind a move. Only another program's author wants its figures.
fn remark(reply: &Reply, is_outsider: bool) -> String {
    if !is_outsider {
        return if reply.was_cut_short { " (Not proven in time, so chosen as Hard would.)" } else { "" }.into();
    }
    let facts = [
        reply.value.map(|value| format!("value {value}")),
        reply.nodes.map(|nodes| format!("{nodes} nodes")),
        reply.was_cut_short.then(|| "out of time".into()),
    ];
    let facts = facts.into_iter().flatten().collect::<Vec<_>>().join(", ");
    if facts.is_empty() { facts } else { format!(" ({facts})") }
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
