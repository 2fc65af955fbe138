//! The solver's fast paths against its plain ones.

use std::collections::HashMap;

use inarow_core::rules::{Game, Outcome, Position, Record};
use inarow_platform::{Baseline, Budget, Limits, Random, Rehash, Settings, Vectors, with_cpu};

use super::cache::Cache;
use super::driver::{Driver, Scores, Searchable};
use super::forecast::{Claim, Forecast, Forecaster, Net, Settled};
use super::guess::first_target;
use super::guide::Guide;
use super::key::{Key, STIRRER};
use super::node::Node;
use super::search::NullWindow;
use super::table::{Bounds, BoundsTable};
use crate::solve::schedule::Methods;

/// Those that fit one word, and those that need two.
const BOARDS: [&str; 13] =
    ["7x6", "8x7", "9x6", "8x8", "9x7", "7x9", "7x7", "5x4", "9x4", "16x4", "13x4", "10x6", "4x13"];
const WIDE_BOARDS: [&str; 5] = ["9x9", "16x7", "9x13", "11x6", "7x6"];

/// The positions of a seeded game whose moves never lose at once.
fn safe_game(size: &str, seed: u64) -> Vec<Position> {
    let (mut random, mut game) = (Random::new(seed), vec![Position::new(format!("drop:{size}:4").parse().unwrap())]);
    loop {
        let is_safe = |child: &Position| {
            child.outcome().is_none() && child.children().all(|(_, reply)| reply.outcome().is_none())
        };
        let safe: Vec<_> = game[game.len() - 1].children().map(|(_, child)| child).filter(is_safe).collect();
        if safe.is_empty() {
            return game;
        }
        game.push(safe[random.below(safe.len())]);
    }
}

fn driver<B: Searchable>(game: Game) -> Driver<B> {
    Driver::new(game, &Settings::default().hash_mib(1).book(false)).unwrap()
}

/// The bound if a few nodes find it, and the nodes.
fn search<B: Searchable>(cpu: impl Vectors<B>, position: &Position, target: i32) -> (Option<i32>, u64) {
    let (Driver::<B> { layout, orders, history, journal, .. }, limits) =
        (&driver(position.game()), Limits::default().nodes(4000));
    let (table, cache, budget) =
        (&BoundsTable::new(1 << 16, Key::bits(layout)).unwrap(), &mut Cache::new(), Budget::new(&limits));
    let mut search = NullWindow {
        layout,
        orders,
        guide: Guide::new(layout, history, u64::MAX),
        use_book: false,
        table,
        cache,
        journal,
        busy: None,
        meter: budget.meter(),
        probe_end: u64::MAX,
    };
    (search.bound(cpu, &Node::new(layout, position), target).ok(), search.meter.nodes())
}

#[test]
fn every_width_of_vector_searches_alike() {
    macro_rules! compare {
        ($boards:expr, $word:ty) => {
            let mut proved = 0;
            for (size, seed) in $boards.into_iter().zip(0..) {
                for (position, target) in safe_game(size, seed).iter().rev().take(36).zip((-4..6).cycle()) {
                    let plain = search::<$word>(Baseline, position, target);
                    proved += usize::from(plain.0.is_some() && plain.1 > 20);
                    assert_eq!(with_cpu!(cpu => search::<$word>(cpu, position, target)), plain, "{position} for {target}");
                    let widest = with_cpu!(cpu with lanes => search::<$word>(cpu, position, target));
                    assert_eq!(widest, plain, "{position} for {target}");
                }
            }
            assert!(proved > 10, "only {proved} searches tell anything");
        };
    }
    compare!(BOARDS, u64);
    compare!(WIDE_BOARDS, u128);
}

#[test]
fn facts_carry_a_solvers_work_to_another() {
    for (size, moves) in [("7x6", "44444123"), ("13x4", "1 1 1 1 2 2 2 2 4 3 3 3 3 4 4 4 13 13 13 13 12 12")] {
        let game: Game = format!("drop:{size}:4").parse().unwrap();
        let position = *Record::parse(game, moves).unwrap().position();
        let limits = Limits::default();
        let mut first = driver::<u64>(game);
        first.add_facts(&[], 6).ok().unwrap();
        let budget = Budget::new(&limits);
        let score = first.score(&Node::new(&first.layout, &position), -50, 50, &budget).ok();
        // It lays the board out in another way.
        let mut second = driver::<u128>(game);
        second.add_facts(&first.take_facts(), u8::MAX).ok().unwrap();
        let later = Budget::new(&limits);
        assert_eq!(second.score(&Node::new(&second.layout, &position), -50, 50, &later).ok(), score);
        assert!(later.nodes_spent() * 10 < budget.nodes_spent(), "{} of {}", later.nodes_spent(), budget.nodes_spent());
    }
}

#[test]
fn one_word_and_two_give_the_same_scores() {
    let (limits, mut compared) = (Limits::default().nodes(30_000), 0);
    for (size, seed) in BOARDS.into_iter().cycle().zip(0..27) {
        let game = safe_game(size, seed);
        let (mut narrow, mut wide) = (driver::<u64>(game[0].game()), driver::<u128>(game[0].game()));
        for position in game.iter().rev() {
            let Ok(score) = narrow.score(&Node::new(&narrow.layout, position), -50, 50, &Budget::new(&limits)) else {
                break;
            };
            let unlimited = Limits::default();
            assert_eq!(
                wide.score(&Node::new(&wide.layout, position), -50, 50, &Budget::new(&unlimited)).ok(),
                Some(score),
                "{position}"
            );
            compared += 1;
        }
    }
    assert!(compared > 200, "only {compared} positions were solved");
}

fn forecast<B: Searchable>(position: &Position, target: i32) -> Forecast {
    let layout = driver::<B>(position.game()).layout;
    let claim = Claim { node: Node::new(&layout, position), target };
    Forecaster::default().forecast(Net::fitted(), &layout, claim)
}

#[test]
fn what_is_settled_is_true_and_most_forecasts_are_right() {
    let limits = Limits::default();
    let [mut settled, mut right, mut wrong] = [0; 3];
    for (size, seed) in BOARDS.into_iter().cycle().zip(0..80) {
        let game = safe_game(size, seed);
        let mut driver = driver::<u64>(game[0].game());
        for position in game.iter().filter(|position| position.empty_cells() <= 24) {
            let node = Node::new(&driver.layout, position);
            let score = driver.score(&node, -50, 50, &Budget::new(&limits)).ok().unwrap();
            // As many claims hold as do not, and each is near the truth.
            for target in score - 1..=score + 2 {
                match (Claim { node, target }).settle(&driver.layout) {
                    Settled::Decided { holds } => {
                        assert_eq!(holds, score >= target, "{position} for {target}");
                        settled += 1;
                    }
                    _ if (forecast::<u64>(position, target).logit > 0.0) == (score >= target) => right += 1,
                    _ => wrong += 1,
                }
            }
        }
    }
    assert!(settled > 100 && right > 100 && right > 2 * wrong, "{settled} settled, {right} right, {wrong} wrong");
}

#[test]
fn a_guess_is_nearer_to_the_score_than_a_draw_is() {
    let limits = Limits::default();
    let [mut from_guess, mut from_draw] = [0; 2];
    for (size, seed) in BOARDS.into_iter().cycle().zip(0..80) {
        let game = safe_game(size, seed);
        let mut driver = driver::<u64>(game[0].game());
        for position in game.iter().filter(|position| (20..=24).contains(&position.empty_cells())) {
            let (node, budget) = (Node::new(&driver.layout, position), Budget::new(&limits));
            let scores = Scores::of(&node);
            let target = first_target(&driver, &node, scores, 2, budget.meter()).unwrap();
            assert_eq!(scores.nearest_open(target), target, "{position}");
            let score = driver.score(&node, -50, 50, &budget).ok().unwrap();
            let steps = |target: i32| (score - target).max(target - 1 - score);
            from_guess += steps(target);
            from_draw += steps(1);
        }
    }
    assert!(from_draw > 200 && 2 * from_guess < from_draw, "{from_guess} steps against {from_draw}");
}

#[test]
fn every_worker_of_a_job_orders_its_top_moves_alike() {
    let game = safe_game("7x6", 1);
    let (new, mut used) = (driver::<u64>(game[0].game()), driver::<u64>(game[0].game()));
    let limits = Limits::default().nodes(300_000);
    assert!(used.score(&Node::new(&new.layout, &game[0]), -50, 50, &Budget::new(&limits)).is_err());
    for position in &game {
        let node = Node::new(&new.layout, position);
        for target in [-4, 0, 1, 4] {
            assert_eq!(used.moves_for_target(&node, target), new.moves_for_target(&node, target), "{position}");
        }
    }
}

#[test]
fn a_forecast_depends_on_neither_the_layout_nor_a_mirror() {
    for (size, moves, mirrored) in [("7x6", "4453312", "4435576"), ("9x7", "5564421199", "5546689911")] {
        let game: Game = format!("drop:{size}:4").parse().unwrap();
        let [position, image] = [moves, mirrored].map(|moves| *Record::parse(game, moves).unwrap().position());
        for target in -3..4 {
            let narrow = forecast::<u64>(&position, target);
            assert!(narrow.logit.abs() < 10.0, "it is the network's");
            assert_eq!(forecast::<u128>(&position, target), narrow);
            assert!((forecast::<u64>(&image, target).logit - narrow.logit).abs() < 1e-3);
        }
    }
}

#[test]
fn blame_is_bounded_and_outlasts_growth() {
    let game = safe_game("7x6", 1);
    let Driver::<u64> { layout, mut history, .. } = driver(game[0].game());
    let node = Node::new(&layout, &game[6]);
    let situation = history.situation(&layout, &node, 3);
    let cells = [node.moves.trailing_zeros(), node.moves.ilog2()];
    (0..1000).for_each(|_| history.add_blame(&layout, &situation, cells[0], 0.6));
    let blames = cells.map(|cell| history.blame(&layout, &situation, cell));
    assert!((28.0..33.0).contains(&blames[0]) && blames[1] == 0.0, "{blames:?}");
    history.keep_up_with(1 << 30);
    assert_eq!(cells.map(|cell| history.blame(&layout, &situation, cell)), blames);
}

/// Plain minimax, which leaves the score of every unfinished position below.
fn plain_score(position: &Position, scores: &mut HashMap<Position, i32>) -> i32 {
    match position.outcome() {
        Some(Outcome::Win(_)) => return -(position.empty_cells() as i32 / 2 + 1),
        Some(_) => return 0,
        None if scores.contains_key(position) => return scores[position],
        None => {}
    }
    let score = position.children().map(|(_, child)| -plain_score(&child, scores)).max().unwrap();
    scores.insert(*position, score);
    score
}

#[test]
fn positions_that_share_a_key_have_one_score() {
    for (size, empty_cells) in [("4x4", 16), ("5x4", 11), ("13x4", 9), ("12x5", 12), ("7x6", 10), ("4x13", 14)] {
        let games: Vec<_> = (0..60).map(|seed| safe_game(size, seed)).collect();
        let mut scores = HashMap::new();
        for position in games.iter().flatten().filter(|position| position.empty_cells() == empty_cells) {
            plain_score(position, &mut scores);
        }
        let layout = driver::<u64>(games[0][0].game()).layout;
        let mut by_key = HashMap::new();
        let mut searched = 0;
        for (position, &score) in &scores {
            let node = Node::new(&layout, position);
            if node.moves != 0 && node.own_threats & layout.playable(node.occupied()) == 0 {
                // A forced position stands for the next.
                let score = if node.moves.is_power_of_two() { -score } else { score };
                let (first, known) = *by_key.entry(Key::of(&layout, &node)).or_insert((position, score));
                assert_eq!(score, known, "{position} and {first}");
                searched += 1;
            }
        }
        assert!(by_key.len() > 500 && 2 * by_key.len() < searched, "{} keys for {searched} on {size}", by_key.len());
    }
}

#[test]
fn late_positions_have_keys_of_their_own_on_the_fullest_boards() {
    for size in ["8x8", "9x7", "7x9", "16x4"] {
        let layout = driver::<u64>(safe_game(size, 0)[0].game()).layout;
        let mut seen = HashMap::new();
        // Full columns are where a key has least room, so these differ only in their tops.
        for pattern in 0..1_u32 << (2 * layout.game.columns()).min(14) {
            let tops = |bit| {
                (0..7)
                    .filter(|column| pattern >> (2 * column + bit) & 1 == 1)
                    .fold(0, |tops, column| tops | layout.columns[layout.game.columns() - 1 - column] & layout.top)
            };
            let (own, other) = (tops(0), tops(1) & !tops(0) | layout.cells & !layout.top);
            let node = Node { own, other, own_threats: 0, other_threats: 0, moves: 3, empty: 0 };
            assert_eq!(*seen.entry(Key::of(&layout, &node)).or_insert((own, other)), (own, other), "{size}");
        }
    }
}

/// Keys that differ in few bits, each with bounds that no neighbour has.
fn entries(key_bits: u32) -> impl Iterator<Item = (Key, Bounds)> {
    (0..key_bits * key_bits).filter(move |pair| pair / key_bits <= pair % key_bits).map(move |pair| {
        let (one, other) = (pair / key_bits, pair % key_bits);
        let key = 1_u128 << one | 1 << other;
        (
            Key { low: key as u64, high: (key >> 64) as u64 },
            Bounds::new((one as i32 - 63).min(63), (other as i32 - 63).min(63), 1),
        )
    })
}

#[test]
fn entries_stay_exact_as_the_table_grows() {
    for key_bits in [20, 49, 63, 64, 72, 90, 91, 128] {
        let mut table = BoundsTable::new(512 << 10, key_bits).unwrap();
        entries(key_bits).for_each(|(key, bounds)| table.put(key, bounds));
        for bytes in [3 << 20, 20 << 20, 21 << 20] {
            let larger = table.resized(bytes).unwrap();
            (0..table.buckets()).for_each(|bucket| table.copy_bucket(bucket, &larger));
            table = larger;
            assert!(
                entries(key_bits).all(|(key, bounds)| [bounds, Bounds::UNKNOWN].contains(&table.get(key))),
                "{key_bits}"
            );
            let kept = entries(key_bits).filter(|&(key, bounds)| table.get(key) == bounds).count();
            assert!(kept * 10 > entries(key_bits).count() * 9, "{kept} entries of {key_bits} bits are left");
        }
    }
}

#[test]
fn the_cache_gives_no_key_the_bounds_of_another() {
    let mut cache = Cache::new();
    entries(128).for_each(|(key, bounds)| cache.put(key, bounds));
    let limits = |bounds: Bounds| (bounds.lower(), bounds.upper());
    let (kept, lost): (Vec<_>, Vec<_>) = entries(128).partition(|&(key, _)| cache.get(key) != Bounds::UNKNOWN);
    assert!(kept.iter().all(|&(key, bounds)| limits(cache.get(key)) == limits(bounds)));
    assert!(!lost.is_empty() && kept.len() > 2 * lost.len(), "{} kept and {} lost", kept.len(), lost.len());
}

#[test]
fn racing_threads_never_mix_two_entries() {
    race(&BoundsTable::new(0, 90).unwrap(), 0);
    race(&BoundsTable::new(0, 128).unwrap(), 60);
}

/// The keys differ in three bits of their high words, from `shift` on.
fn race(table: &BoundsTable, shift: u32) {
    std::thread::scope(|scope| {
        for seed in 0..2 {
            scope.spawn(move || {
                let mut random = Random::new(seed);
                for _ in 0..300_000 {
                    // More keys than their one bucket has room for.
                    let number = random.below(8);
                    let high = (number as u64) << shift;
                    let (key, bounds) = (
                        Key { low: 1 ^ high.wrapping_mul(STIRRER), high },
                        Bounds::new(number as i32, number as i32, 1),
                    );
                    assert!([bounds, Bounds::UNKNOWN].contains(&table.get(key)));
                    table.put(key, bounds);
                }
            });
        }
    });
}
