//! The recorded searches, and Monte Carlo search against its description.

use inarow::{Limits, Move, Outcome, Player, Position, Record, Side};
use inarow_engine::search::{SearchTree, TreeError};
use proptest::collection::vec;
use proptest::prelude::*;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::properties::{crowded_trinity, games};
use crate::support::*;

fn tree(player: &str, record: &Record) -> SearchTree {
    Player::new(player, &settings()).unwrap().tree(record, &Limits::default()).unwrap()
}

fn starts() -> impl Strategy<Value = Record> {
    let played = (games(5), vec(any::<usize>(), 0..40)).prop_map(|(game, picks)| wander(Position::new(game), &picks));
    prop_oneof![played, crowded_trinity(10).prop_map(Record::new)]
}

/// Checks that a node's children and pruned moves are its legal ones, and that its value and their windows follow.
fn check_node(tree: &SearchTree, children: &[Vec<usize>], index: usize, position: &Position, prunes: bool) {
    let node = &tree.nodes[index];
    assert_eq!(node.side, position.side_to_move());
    if children[index].is_empty() {
        return;
    }
    let maximising = node.side == tree.start.side_to_move();
    let mut alpha = node.alpha;
    let mut beta = node.beta;
    let mut moves = node.pruned.clone();
    let mut values = Vec::new();
    let is_closed = |alpha: Option<i32>, beta: Option<i32>| alpha.zip(beta).is_some_and(|(alpha, beta)| alpha >= beta);
    for &index in &children[index] {
        let child = &tree.nodes[index];
        assert!((child.alpha, child.beta) == (alpha, beta) && !is_closed(alpha, beta));
        check_node(tree, children, index, &position.after(child.played.unwrap()).unwrap(), prunes);
        match (prunes, maximising) {
            (true, true) => alpha = alpha.max(Some(child.value)),
            (true, false) => beta = Some(beta.map_or(child.value, |beta| beta.min(child.value))),
            _ => {}
        }
        moves.extend(child.played);
        values.push(child.value);
    }
    assert!(node.pruned.is_empty() || is_closed(alpha, beta));
    assert_eq!(Some(&node.value), if maximising { values.iter().max() } else { values.iter().min() });
    moves.sort();
    assert_eq!(moves, position.legal_moves());
}

/// UCT as the manual describes it.
#[derive(Default)]
struct Plain {
    visits: u32,
    /// For the side that moved here.
    wins: f64,
    draws: u32,
    children: Vec<(Move, Plain)>,
}

impl Plain {
    fn visit(&mut self, position: Position, mover: Side, is_new: bool, c: f64, random: &mut impl Rng) -> Outcome {
        let moves = position.legal_moves();
        let outcome = if is_new || moves.is_empty() {
            let end = (0..400).fold(position, |position, _| match position.legal_moves() {
                moves if moves.is_empty() => position,
                moves => position.after(moves[(random.next_u64() % moves.len() as u64) as usize]).unwrap(),
            });
            end.outcome().unwrap_or(Outcome::Draw)
        } else {
            self.children.extend(moves.get(self.children.len()).map(|&untried| (untried, Plain::default())));
            let total = f64::from(self.visits);
            let bound = |child: &Plain| match f64::from(child.visits) {
                0.0 => f64::MAX,
                visits => child.wins / visits + c * (libm::log(total) / visits).sqrt(),
            };
            let (chosen, child) =
                self.children.iter_mut().rev().max_by(|a, b| bound(&a.1).total_cmp(&bound(&b.1))).unwrap();
            child.visit(position.after(*chosen).unwrap(), position.side_to_move(), child.visits == 0, c, random)
        };
        self.visits += 1;
        self.draws += u32::from(outcome == Outcome::Draw);
        self.wins +=
            [(Outcome::Win(mover), 1.0), (Outcome::Draw, 0.5)].iter().find(|it| it.0 == outcome).map_or(0.0, |it| it.1);
        outcome
    }

    fn visits_in_order(&self) -> Vec<u32> {
        [self.visits].into_iter().chain(self.children.iter().flat_map(|(_, child)| child.visits_in_order())).collect()
    }
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn a_tree_is_the_search_that_the_player_makes(
        start in starts(),
        player in prop::sample::select(&["minimax:", "alphabeta:", "alphabeta:ordering=off,"]),
        depth in 1..=3u32,
        eval in 0..3,
    ) {
        let player = format!("{player}depth={depth},eval={eval}");
        let tree = tree(&player, &start);
        let choice = choose(&player, &start);
        prop_assert_eq!(tree.nodes.len() as u64, choice.nodes);
        prop_assert_eq!(tree.nodes[0].value, choice.value.unwrap().score(start.position().side_to_move()));
        check_node(&tree, &tree.children(), 0, start.position(), player.starts_with("alphabeta"));
    }

    #[test]
    fn mcts_equals_its_description(start in starts(), playouts in 1..150u32, c in prop::sample::select(&[0.0, 0.7, 1.4])) {
        let player = format!("mcts:nodes={playouts},c={c}");
        let position = *start.position();
        let mut plain = Plain::default();
        let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
        for _ in 0..playouts {
            plain.visit(position, position.side_to_move(), false, c, &mut random);
        }
        let tree = tree(&player, &start);
        let choice = choose(&player, &start);
        let visits: Vec<_> = tree.nodes.iter().map(|node| node.playouts.unwrap().visits()).collect();
        prop_assert_eq!(visits, plain.visits_in_order());
        // The playouts, as they were written down, add up to every node's own count.
        let mut tallies = vec![[0; 3]; tree.nodes.len()];
        for simulation in &tree.simulations {
            prop_assert_eq!(simulation.outcome, simulation.end.outcome().unwrap_or(Outcome::Draw));
            let mover = position.side_to_move();
            let results = [Outcome::Win(mover), Outcome::Draw, Outcome::Win(!mover)];
            let result = results.iter().position(|&result| result == simulation.outcome).unwrap();
            for node in std::iter::successors(Some(simulation.leaf), |&node| tree.nodes[node].parent) {
                tallies[node][result] += 1;
            }
        }
        let counts = tree.nodes.iter().map(|node| node.playouts.map(|it| [it.wins, it.draws, it.losses]).unwrap());
        prop_assert_eq!(tallies, counts.collect::<Vec<_>>());
        let points = |node: usize| tree.nodes[node].playouts.map_or(0.0, |it| f64::from(2 * it.wins + it.draws) / 2.0);
        prop_assert_eq!(points(0), plain.wins);
        prop_assert_eq!(tree.nodes[0].playouts.unwrap().draws, plain.draws);
        let wins_below: f64 = tree.children()[0].iter().map(|&child| points(child)).sum();
        prop_assert_eq!(wins_below, plain.wins);
        let most_visited = plain.children.iter().rev().max_by_key(|(_, child)| child.visits).unwrap().0;
        prop_assert_eq!((choice.best, choice.nodes), (most_visited, u64::from(playouts)));
        let chosen = tree.nodes.iter().find(|node| node.parent == Some(0) && node.played == Some(choice.best)).unwrap();
        prop_assert_eq!(chosen.value, choice.value.unwrap().score(position.side_to_move()));
    }
}

#[test]
fn a_tree_that_cannot_be_shown_is_refused() {
    let too_large = TreeError::TooLarge { most: 100_000 };
    for (player, cause) in [
        ("minimax:depth=40", &too_large),
        ("mcts:nodes=1G", &too_large),
        ("alphabeta:nodes=50", &TreeError::Unfinished),
        ("hard", &TreeError::NotShown),
    ] {
        let refusal = Player::new(player, &settings()).unwrap().tree(&record(CONNECT4, "4"), &Limits::default());
        assert_eq!(refusal.unwrap_err().cause(), Some(cause), "{player}");
    }
}

#[test]
fn mcts_goes_on_when_its_memory_is_full() {
    let mut player = Player::new("mcts:nodes=6000", &settings().hash_mib(1).shared_by(1024)).unwrap();
    let choice = player.choose(&record(CONNECT4, "12121"), &Limits::default()).unwrap();
    assert!(choice.nodes == 6000 && choice.depth <= 9 && choice.best.to_string() == "1", "{choice:?}");
}
