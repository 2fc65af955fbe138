//! Seats, clocks, actions and results.

use std::time::Duration;

use inarow_core::error::Result;
use inarow_core::referee::Seat::{First, Second};
use inarow_core::referee::{Action, GameResult, Objection, OpeningRule, Reason, Referee, Task, TimeControl, Zone};
use inarow_core::rules::{Game, Move, Outcome, Position, Record, Side};

fn connect4(moves: &str) -> Referee {
    Referee::new(Record::parse(Game::CONNECT4, moves).unwrap())
}

fn column(number: usize) -> Action {
    Action::Play(Move::in_column(number - 1))
}

fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

fn won(winner: Side, reason: Reason) -> Option<GameResult> {
    Some(GameResult { outcome: Outcome::Win(winner), reason })
}

fn objection(result: Result<()>) -> Objection {
    result.unwrap_err().cause::<Objection>().unwrap().clone()
}

fn renju() -> Game {
    "renju".parse().unwrap()
}

/// Takes `swap`, `stay`, `extend`, a number, a cell, or `?` and a cell to offer it.
fn act(referee: &mut Referee, word: &str) -> Result<()> {
    let cell = |name| Move::parse(renju(), name).unwrap();
    let action = match word {
        "swap" => Action::Swap,
        "stay" => Action::Stay,
        "extend" => Action::Extend,
        _ if let Ok(count) = word.parse() => Action::Declare(count),
        _ if let Some(name) = word.strip_prefix('?') => Action::Offer(cell(name)),
        _ => Action::Play(cell(word)),
    };
    referee.act(referee.to_act().unwrap(), referee.ply(), action)
}

fn opened(rule: &str, words: &str) -> Referee {
    let mut referee = Referee::with_opening_rule(renju(), OpeningRule::named(rule).unwrap()).unwrap();
    for word in words.split_whitespace() {
        act(&mut referee, word).unwrap_or_else(|error| panic!("{rule}: {word}: {error}"));
    }
    referee
}

#[test]
fn an_action_that_is_repeated_out_of_turn_or_illegal_changes_nothing() {
    let mut referee = connect4("44444");
    assert_eq!(objection(referee.act(First, 5, column(4))), Objection::OutOfTurn);
    referee.act(Second, 5, column(4)).unwrap();
    assert_eq!(objection(referee.act(First, 5, column(3))), Objection::OtherPly);
    assert_eq!(referee.act(First, 6, column(4)).unwrap_err().to_string(), "column 4 is full");
    assert_eq!(objection(referee.act(First, 6, Action::Swap)), Objection::MustPlay);
    assert_eq!(referee.record().to_string(), "444444");
    assert_eq!((referee.ply(), referee.to_act()), (6, Some(First)));
}

#[test]
fn the_first_result_stands() {
    let mut referee = connect4("121212");
    referee.act(First, 6, column(1)).unwrap();
    referee.forfeit(First, Reason::Crash);
    assert!(referee.act(First, 7, Action::Resign).is_err());
    assert_eq!(referee.result(), won(Side::X, Reason::Line));
    assert_eq!(referee.result(), connect4("1212121").result());

    let mut referee = connect4("44");
    referee.act(Second, 0, Action::Resign).unwrap();
    assert_eq!(referee.result(), won(Side::X, Reason::Resignation));
    assert_eq!(objection(referee.play(Move::in_column(0))), Objection::GameOver);
}

#[test]
fn the_margin_of_a_games_time_is_spent_once() {
    let mut referee = connect4("startpos");
    let control = TimeControl { game: Some(seconds(10)), increment: seconds(1), action: None, margin: seconds(3) };
    referee.set_clock(First, control);
    referee.spend(seconds(12));
    referee.act(First, 0, column(4)).unwrap();
    assert_eq!(referee.clock(First).left(), Some(seconds(1)));

    referee.spend(seconds(1000));
    referee.act(Second, 1, column(4)).unwrap();
    referee.spend(seconds(2));
    assert_eq!(referee.result(), None);
    referee.spend(Duration::from_nanos(1));
    assert_eq!(referee.result(), won(Side::O, Reason::Time));

    referee.resume_from(Record::parse(Game::CONNECT4, "4").unwrap()).unwrap();
    assert_eq!(referee.result(), won(Side::O, Reason::Time));
}

#[test]
fn each_action_of_a_double_turn_has_its_own_limit() {
    let mut referee = Referee::new(Record::parse(Game::TRINITY, "f1").unwrap());
    referee.set_clock(Second, TimeControl { action: Some(seconds(2)), ..TimeControl::default() });
    referee.spend(seconds(2));
    referee.play(Move::parse(Game::TRINITY, "g1").unwrap()).unwrap();
    assert_eq!(referee.to_act(), Some(Second));
    referee.spend(seconds(1));
    assert_eq!(referee.clock(Second).used_this_turn(), seconds(3));
    assert_eq!(referee.clock(Second).allowed(), Some(seconds(1)));
    referee.spend(seconds(2));
    assert_eq!(referee.result(), won(Side::X, Reason::Time));
}

#[test]
fn a_takeback_keeps_the_time_used() {
    let mut referee = connect4("121212");
    referee.spend(seconds(5));
    referee.act(First, 6, column(1)).unwrap();
    referee.resume_from(referee.record().up_to(6)).unwrap();
    assert_eq!((referee.result(), referee.to_act()), (None, Some(First)));
    assert_eq!(referee.clock(First).used(), seconds(5));
    assert_eq!(referee.clock(First).used_this_turn(), Duration::ZERO);
}

#[test]
fn each_opening_rule_gives_each_step_to_the_right_seat() {
    let ten = "?a1 ?a2 ?a3 ?a4 ?a5 ?a6 ?a7 ?a8 ?a9 ?a10";
    let cases = [
        ("pro", "h8 h9 h11 a1", "1212", First),
        ("swap2", "a1 h9 c3 stay d4", "11122", First),
        ("swap2", "a1 h9 c3 swap d4", "11121", Second),
        ("swap2", "a1 h9 c3 extend d4 e9 swap f1", "11122211", Second),
        ("rif", "h8 h9 j10 swap a1 ?b2 ?c3 c3 d4", "111212211", Second),
        ("yamaguchi", "h8 h9 j10 1 stay a1 ?b2 b2 d4", "111122122", First),
        ("soosorv", "h8 h9 j10 swap a1 2 swap ?b2 ?c3 b2 d4", "11121121122", First),
        ("taraguchi", "h8 swap i9 stay j10 swap k11 stay l12 swap a1", "12122121121", Second),
        ("taraguchi", &format!("h8 stay h9 stay j10 stay k11 extend {ten} a3 b1"), "12211221111111111122", First),
    ];
    for (rule, words, seats, black) in cases {
        let referee = opened(rule, words);
        let found: String = referee.actions().iter().map(|&(seat, _)| ['1', '2'][seat as usize]).collect();
        assert_eq!((found.as_str(), referee.seat_of(Side::X)), (seats, black), "{rule}: {words}");
        assert_eq!((referee.task(), referee.to_act()), (Some(Task::Play(Zone::Anywhere)), Some(black)));
    }
}

#[test]
fn a_wrong_step_is_named_and_changes_nothing() {
    let cases = [
        ("pro", "", "h9", Objection::OffCentre),
        ("pro", "h8 h9", "j10", Objection::InsideZone { size: 5 }),
        ("rif", "h8", "h10", Objection::OutsideZone { size: 3 }),
        ("rif", "h8 h9 j10", "extend", Objection::MustChoose),
        ("rif", "h8 h9 j10 stay a1", "b2", Objection::MustOffer),
        ("rif", "h8 h9 j10 stay a1 ?b2 ?c3", "d4", Objection::MustKeep),
        ("soosorv", "h8 h9 j10 stay a1", "9", Objection::MustDeclare { most: 8 }),
    ];
    for (rule, words, wrong, expected) in cases {
        let mut referee = opened(rule, words);
        let before = format!("{referee:?}");
        assert_eq!(objection(act(&mut referee, wrong)), expected);
        assert_eq!(format!("{referee:?}"), before);
    }
    assert!(Referee::with_opening_rule(Game::TRINITY, OpeningRule::ALL[0]).is_err());
}

#[test]
fn there_are_184_openings() {
    let cells = Position::new(renju()).legal_moves();
    let follow = |referee: &Referee| -> Vec<Referee> {
        let after = |&cell| {
            let mut next = referee.clone();
            next.play(cell).ok().map(|()| next)
        };
        cells.iter().filter_map(after).collect()
    };
    let openings = (0..3).fold(vec![opened("rif", "")], |games, _| games.iter().flat_map(follow).collect());
    assert_eq!(openings.len(), 184);
}

#[test]
fn offers_that_are_symmetrical_about_the_stones_clash() {
    let cases = [
        ("h8 h9 h6 stay h10 ?g7", "?i7", true),
        ("h8 h9 i8 stay i9 ?g7", "?j7", true),
        ("h8 h9 i8 stay i9 ?j10", "?g10", true),
        ("h8 i9 i7 stay j8 ?g7", "?h6", true),
        ("h8 i9 i7 stay j8 ?g7", "?g7", true),
        // This mirror keeps the stones only by exchanging their colours.
        ("h8 h9 i8 stay i9 ?g7", "?g10", false),
        ("h8 h9 j10 stay a1 ?g7", "?i7", false),
    ];
    for (words, offer, clashes) in cases {
        assert_eq!(act(&mut opened("rif", words), offer).is_err(), clashes, "{words} {offer}");
    }
}

#[test]
fn a_takeback_under_an_opening_rule_keeps_the_swaps_before_it() {
    let mut referee = opened("swap2", "a1 h9 c3 swap d4 e5");
    referee.resume_from(Record::parse(renju(), "a1 h9 c3 d5").unwrap()).unwrap();
    assert_eq!((referee.seat_of(Side::X), referee.ply()), (Second, 5));
    assert_eq!(objection(referee.resume_from(Record::parse(renju(), "a1 h9 c4 d5").unwrap())), Objection::MustChoose);
    assert_eq!(referee.record().to_string(), "a1 h9 c3 d5");
}

#[test]
fn an_action_is_read_back_from_its_text() {
    let position = *opened("rif", "h8 h9 j10").record().position();
    for text in ["g7", "swap", "stay", "extend", "declare 3", "offer g7", "resign"] {
        assert_eq!(Action::parse(text, &position).unwrap().to_string(), text);
        assert_eq!(Action::parse(&format!(" {} ", text.to_uppercase()), &position).unwrap().to_string(), text);
    }
    for text in ["", "h8", "offer h8", "offer", "declare", "declare -1", "swap now", "g7 g8"] {
        assert!(Action::parse(text, &position).is_err(), "{text}");
    }
    assert_eq!(Action::parse("4", &Position::new(Game::CONNECT4)).unwrap(), column(4));
}

#[test]
fn a_takeback_undoes_swaps_and_results_but_not_clocks() {
    let mut referee = opened("swap2", "h8 h9 j10 swap g7");
    referee.set_time_left(First, seconds(7));
    referee.agree_draw();
    assert_eq!(referee.result(), Some(GameResult { outcome: Outcome::Draw, reason: Reason::Agreement }));
    assert_eq!(objection(referee.take_back_to(6)), Objection::OtherPly);

    referee.take_back_to(3).unwrap();
    assert_eq!(referee.actions(), opened("swap2", "h8 h9 j10").actions());
    assert_eq!((referee.to_act(), referee.seat_of(Side::X)), (Some(Second), First));
    assert_eq!(referee.rule(), OpeningRule::named("swap2"));
    assert_eq!(referee.clock(First).left(), Some(seconds(7)));

    let mut referee = connect4("1212121");
    referee.take_back_to(5).unwrap();
    assert_eq!((referee.record().to_string(), referee.result()), ("12121".into(), None));
}
