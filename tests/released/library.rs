//! The public Rust API.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;
use std::time::Duration;

use inarow::{
    Analysis, Analyzer, Choice, Error, Game, Limits, Move, Outcome, Player, Position, Record, Settings, Side, Solution,
    Solver, Stop, Value, Verdict,
};

use crate::ENDGAME;

type Result<T> = std::result::Result<T, Error>;

macro_rules! implement {
    ($($type:ty),+: $($bounds:tt)+) => {{
        const fn check<T: $($bounds)+>() {}
        $(check::<$type>();)+
    }};
}

const _TRAITS: () = {
    implement!(Game, Move, Outcome, Position, Side: Copy + Debug + Display + Eq + Hash);
    implement!(Value, Verdict: Copy + Debug + Display + Eq);
    implement!(Error, Record: Clone + Debug + Display + Eq);
    implement!(Analysis, Choice, Solution: Clone + Debug);
    implement!(Limits, Stop: Clone + Debug + Default);
    implement!(Settings: Copy + Debug + Default + Eq);
    implement!(Analyzer, Player, Solver: Debug);
    implement!(Error: std::error::Error);
    implement!(Game: FromStr<Err = Error>);
    implement!(Move: Ord);
    implement!(Side: std::ops::Not<Output = Side>);
    implement!(
        Analysis, Analyzer, Choice, Error, Game, Limits, Move, Outcome, Player, Position, Record, Settings, Side,
        Solution, Solver, Stop, Value, Verdict: Send + Sync + Unpin + 'static
    );
    implement!(
        Analysis, Choice, Error, Game, Move, Outcome, Position, Record, Settings, Side, Solution, Stop, Value, Verdict:
        UnwindSafe + RefUnwindSafe
    );
};

const _SIGNATURES: () = {
    let _: [fn(Game) -> usize; 3] = [Game::columns, Game::rows, Game::line_length];
    let _: [usize; 3] = [Game::CONNECT4.columns(), Game::TRINITY.rows(), Game::TRINITY.line_length()];
    let _: [fn(Move) -> Option<usize>; 2] = [Move::row, Move::column];

    let _: fn(Game) -> Position = Position::new;
    let _: fn(&str) -> Result<Position> = Position::from_board_file;
    let _: fn(&Position) -> Game = Position::game;
    let _: fn(&Position) -> Side = Position::side_to_move;
    let _: fn(&Position) -> Option<Outcome> = Position::outcome;
    let _: fn(&Position, usize, usize) -> Option<Side> = Position::stone;
    let _: fn(&Position) -> Option<usize> = Position::phase;
    let _: fn(&Position) -> usize = Position::placements_left;
    let _: fn(&Position) -> Vec<Move> = Position::legal_moves;
    let _: fn(&Position, &str) -> Result<Move> = Position::parse_move;
    let _: fn(&Position, Move) -> Result<Position> = Position::after;

    let _: fn(Position) -> Record = Record::new;
    let _: fn(Game, &str) -> Result<Record> = Record::parse;
    let _: fn(&Record) -> Game = Record::game;
    let _: [fn(&Record) -> &Position; 2] = [Record::start, Record::position];
    let _: fn(&Record) -> &[Move] = Record::moves;
    let _: fn(&mut Record, Move) -> Result<()> = Record::play;
    let _: fn(&mut Record) -> Option<Move> = Record::undo;
    let _: fn(&Record) -> Option<Outcome> = Record::outcome;

    let _: fn() -> Stop = Stop::new;
    let _: fn(&Stop) = Stop::request;
    let _: fn(&Stop) -> bool = Stop::is_requested;
    let _: fn(Limits, u32) -> Limits = Limits::depth;
    let _: fn(Limits, Duration) -> Limits = Limits::time;
    let _: fn(Limits, u64) -> Limits = Limits::nodes;
    let _: fn(Limits, &Stop) -> Limits = Limits::stop;
    let _: [fn(Settings, usize) -> Settings; 2] = [Settings::threads, Settings::hash_mib];
    let _: fn(Settings, u64) -> Settings = Settings::seed;
    let _: fn(Settings, bool) -> Settings = Settings::book;

    let _: fn(&str, &Settings) -> Result<Player> = Player::new;
    let _: fn(&mut Player, &Record, &Limits) -> Result<Choice> = Player::choose;
    let _: fn(&Settings) -> Analyzer = Analyzer::new;
    let _: fn(&Settings) -> Solver = Solver::new;
    let _: fn(&mut Solver, &Position, &Limits) -> Result<Solution> = Solver::solve;
    let _: fn(&mut Solver, &Position, &Limits) -> Result<Solution> = Solver::solve_weak;
};

fn connect4(moves: &str) -> Record {
    Record::parse(Game::CONNECT4, moves).unwrap()
}

#[test]
fn a_game_is_played_printed_and_taken_back() {
    let mut game = connect4("121212");
    let winning = game.position().parse_move("1").unwrap();
    assert_eq!((winning.row(), winning.column()), (None, Some(0)));
    game.play(winning).unwrap();
    // These enums are exhaustive, so users may match them with no wildcard.
    let winner = match game.outcome().unwrap() {
        Outcome::Win(Side::X) => "x",
        Outcome::Win(Side::O) => "o",
        Outcome::Draw => "draw",
    };
    assert_eq!((winner, game.outcome().unwrap().to_string()), ("x", "x".into()));
    assert_eq!((game.to_string(), game.position().to_string()), ("1212121".into(), "7/7/x6/xo5/xo5/xo5 o".into()));
    assert!(game.position().legal_moves().is_empty() && game.play(winning).is_err());
    assert_eq!((game.undo(), game.moves().len(), game.start()), (Some(winning), 6, &Position::new(Game::CONNECT4)));
    assert_eq!((game.position().stone(5, 1), game.position().stone(9, 9)), (Some(!Side::X), None));
    assert_eq!(Record::parse(Game::CONNECT4, "4444444").unwrap_err().to_string(), "move 7: column 4 is full");
}

#[test]
fn trinity_has_phases_and_double_turns() {
    let start = Position::new(Game::TRINITY);
    assert_eq!((start.phase(), start.placements_left(), start.side_to_move()), (Some(2), 1, Side::X));
    let chosen = start.parse_move("0,5").unwrap();
    assert_eq!((chosen, chosen.to_string()), (start.legal_moves()[0], "f1".into()));
    let next = start.after(chosen).unwrap();
    assert_eq!((next.phase(), next.placements_left(), next.side_to_move()), (Some(0), 2, Side::O));
}

#[test]
fn a_player_tells_what_it_knew() {
    let mut player = Player::new("hard", &Settings::default().threads(1).hash_mib(8).seed(1)).unwrap();
    let choice = player.choose(&connect4("121212"), &Limits::default().nodes(100_000)).unwrap();
    let _: (u32, u64, Duration) = (choice.depth, choice.nodes, choice.elapsed);
    let (best, value, line, fell_back): (Move, Option<Value>, Vec<Move>, bool) =
        (choice.best, choice.value, choice.line, choice.fell_back);
    assert_eq!((best.to_string(), line[0], fell_back), ("1".into(), best, false));
    assert!(matches!(value, Some(Value::Proven(Verdict { outcome: Outcome::Win(Side::X), plies: Some(1), .. }))));
    assert_eq!(Value::Estimate(120_i32).to_string(), "+120");
    assert!(Player::new("nobody", &Settings::default()).is_err());
    assert!(player.choose(&connect4("1212121"), &Limits::default()).is_err());
}

#[test]
fn an_analysis_values_every_move() {
    // The callback need not be `Send`.
    let updates = std::rc::Rc::new(std::cell::Cell::new(0));
    let count = |_: &Analysis| updates.set(updates.get() + 1);
    let analysis: Result<Analysis> =
        Analyzer::new(&Settings::default()).analyze(&connect4("4455"), &Limits::default().depth(6), count);
    let Analysis { moves, line, depth, nodes, elapsed, .. } = analysis.unwrap();
    let _: (u32, u64, Duration) = (depth, nodes, elapsed);
    let (moves, line): (Vec<(Move, Value)>, Vec<Move>) = (moves, line);
    assert_eq!((moves.len(), moves[0].1.to_string(), line[0]), (7, "x wins in 3".into(), moves[0].0));
    assert!(updates.get() > 0);
}

#[test]
fn a_solver_proves_results_until_it_is_stopped() {
    let (mut solver, game) = (Solver::new(&Settings::default().book(false)), connect4(ENDGAME));
    let Solution { verdict, best, score, nodes, elapsed, .. } =
        solver.solve(game.position(), &Limits::default()).unwrap();
    let _: (u64, Duration) = (nodes, elapsed);
    let (verdict, best, score): (Verdict, Option<Move>, Option<i32>) = (verdict.unwrap(), best, score);
    assert_eq!((verdict.outcome, verdict.plies, verdict.shortest), (Outcome::Win(Side::O), Some(15_u32), true));
    assert_eq!((score, verdict.to_string(), best.is_some()), (Some(2), "o wins in 15".into(), true));
    let weak = solver.solve_weak(game.position(), &Limits::default()).unwrap();
    assert_eq!(weak.verdict.unwrap().outcome, Outcome::Win(Side::O));

    let stop = Stop::new();
    let limits = Limits::default().stop(&stop);
    stop.clone().request();
    assert!(stop.is_requested());
    assert_eq!(solver.solve(&Position::new(Game::TRINITY), &limits).unwrap().verdict, None);
}
