//! Games of a network against itself, many at a time, so that each batch has a leaf from every one.

use inarow_core::rules::{Cell, Game, Record};
use inarow_platform::Random;

use super::planes::{self, plane_count};
use super::puct::{Descent, Leaf, Network, Puct};
use crate::player::worth;
use crate::search::MAX_DEPTH;

/// Dirichlet noise gives about this many moves a share that matters, however many there are.
const NOISY_MOVES: f64 = 10.0;

/// How a network plays itself.
#[derive(Clone, Debug)]
pub struct SelfPlay {
    /// Unfinished games of one kind, which are taken in turn.
    pub starts: Vec<Record>,
    pub games: usize,
    /// How many are under way at once.
    pub batch: usize,
    /// For each move.
    pub simulations: u32,
    pub exploration: f64,
    /// The share of the root's priors that is noise.
    pub noise: f32,
    /// For so many plies a move is drawn by its visits. After that the most visited is played.
    pub sampled_plies: usize,
    pub seed: u64,
}

/// What there is to learn from. All but `games` have a row for each position in which a move was chosen.
#[derive(Debug, Default)]
pub struct Experience {
    /// As the side to move sees them.
    pub planes: Vec<u8>,
    /// Each action's share of the visits.
    pub policies: Vec<f32>,
    /// 1, 0 or -1: how the game ended for the side to move.
    pub results: Vec<f32>,
    /// In the order of the rows.
    pub games: Vec<Record>,
}

/// A game under way.
struct Episode {
    record: Record,
    search: Puct,
    /// For each ply since the start that it was given.
    policies: Vec<Vec<f32>>,
}

impl SelfPlay {
    /// Plays every game, unless the network ends that. `on_game` is told how many are over.
    pub fn run(&self, network: &mut Network, mut on_game: impl FnMut(usize)) -> Option<Experience> {
        debug_assert!(self.simulations > 0 && self.batch > 0);
        let game = self.starts[0].game();
        let mut random = Random::new(self.seed);
        let mut starts = self.starts.iter().cycle().take(self.games);
        let mut episodes: Vec<Episode> = Vec::new();
        let mut experience = Experience::default();
        let mut planes = Vec::new();
        let mut leaves = Vec::new();
        loop {
            // 1. A leaf from each game. One that ends makes room for the next.
            while leaves.len() < self.batch {
                let place = leaves.len();
                if place == episodes.len() {
                    let Some(start) = starts.next() else { break };
                    episodes.push(Episode {
                        search: self.search_of(start),
                        record: start.clone(),
                        policies: Vec::new(),
                    });
                }
                match self.next_leaf(&mut episodes[place], &mut planes, &mut random) {
                    Some(leaf) => leaves.push(leaf),
                    None => {
                        experience.add(episodes.swap_remove(place));
                        on_game(experience.games.len());
                    }
                }
            }
            if leaves.is_empty() {
                return Some(experience);
            }

            // 2. The network's word on them all.
            let predictions = network(&planes)?;
            planes.clear();
            for ((episode, leaf), (priors, value)) in
                episodes.iter_mut().zip(leaves.drain(..)).zip(predictions.each(game))
            {
                episode.search.answer(leaf, priors, value);
                if episode.search.simulations() == 0 && self.noise > 0.0 {
                    let noise = dirichlet(episode.search.root_moves().len(), &mut random);
                    episode.search.mix_in(self.noise, &noise);
                }
            }
        }
    }

    fn search_of(&self, record: &Record) -> Puct {
        Puct::new(*record.position(), self.exploration, MAX_DEPTH)
    }

    /// Searches and plays on until the network is needed, or the game is over.
    fn next_leaf(&self, episode: &mut Episode, planes: &mut Vec<u8>, random: &mut Random) -> Option<Leaf> {
        loop {
            if episode.search.simulations() == self.simulations {
                let cell = self.choose(episode, random);
                episode.policies.push(policy(&episode.search, episode.record.game()));
                let chosen = episode.record.position().move_at(cell);
                episode.record.play(chosen).expect("a search chooses a legal move");
                if episode.record.outcome().is_some() {
                    return None;
                }
                episode.search = self.search_of(&episode.record);
            }
            match episode.search.descend(planes) {
                Descent::Leaf(leaf) => return Some(leaf),
                Descent::Finished => {}
                Descent::Collision => unreachable!("a game has one leaf in a batch"),
            }
        }
    }

    fn choose(&self, episode: &Episode, random: &mut Random) -> Cell {
        if episode.policies.len() >= self.sampled_plies {
            return episode.search.best().best().cell;
        }
        let visit = random.below(self.simulations as usize) as u32;
        let mut passed = 0;
        let drawn = episode.search.root_moves().find(|tried| {
            passed += tried.visits;
            passed > visit
        });
        drawn.expect("each simulation visited a move").cell
    }
}

fn policy(search: &Puct, game: Game) -> Vec<f32> {
    let mut shares = vec![0.0; game.action_count()];
    for tried in search.root_moves() {
        shares[tried.action] = tried.visits as f32 / search.simulations() as f32;
    }
    shares
}

impl Experience {
    fn add(&mut self, Episode { record, policies, .. }: Episode) {
        let game = record.game();
        let outcome = record.outcome().expect("the game is over");
        let positions = &record.positions()[record.moves().len() - policies.len()..];
        for (position, policy) in positions.iter().zip(policies) {
            let start = self.planes.len();
            self.planes.resize(start + game.cells() * plane_count(game), 0);
            planes::draw(position, position.side_to_move(), &mut self.planes[start..]);
            self.policies.extend(policy);
            self.results.push(worth(outcome, position.side_to_move()) as f32);
        }
        self.games.push(record);
    }
}

fn dirichlet(count: usize, random: &mut Random) -> Vec<f32> {
    let alpha = (NOISY_MOVES / count as f64).min(1.0);
    let weights: Vec<f64> = (0..count).map(|_| gamma(alpha, random)).collect();
    let sum: f64 = weights.iter().sum();
    weights.into_iter().map(|weight| (weight / sum) as f32).collect()
}

/// Jöhnk's method, for a shape of at most 1.
fn gamma(shape: f64, random: &mut Random) -> f64 {
    const STEPS: usize = 1 << 24;
    let mut uniform = || (random.below(STEPS) as f64 + 0.5) / STEPS as f64;
    loop {
        let part = libm::pow(uniform(), 1.0 / shape);
        let rest = libm::pow(uniform(), 1.0 / (1.0 - shape));
        if part + rest <= 1.0 {
            return -libm::log(uniform()) * part / (part + rest);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gamma_has_its_shape_as_mean_and_as_variance() {
        let mut random = Random::new(1);
        for shape in [0.05, 0.4, 1.0] {
            let draws: Vec<f64> = (0..40_000).map(|_| gamma(shape, &mut random)).collect();
            let mean = draws.iter().sum::<f64>() / draws.len() as f64;
            let variance = draws.iter().map(|draw| (draw - mean).powi(2)).sum::<f64>() / draws.len() as f64;
            assert!((mean / shape - 1.0).abs() < 0.1 && (variance / shape - 1.0).abs() < 0.2, "{mean} {variance}");
        }
    }
}
