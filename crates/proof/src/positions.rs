//! A map from the positions of one game, packed tightly, that refuses to grow rather than abort the program.

use std::hash::{BuildHasher, RandomState};

use hashbrown::HashTable;
use inarow_core::error::{Error, Result};
use inarow_core::rules::Position;

const MOST_POSITIONS: usize = 20_000_000;
/// Growing must leave this much for everything else.
const HEADROOM_BYTES: usize = 2 << 20;

pub struct PositionMap<V> {
    /// Each position's words in turn.
    words: Vec<u64>,
    values: Vec<V>,
    indices: HashTable<u32>,
    hasher: RandomState,
}

impl<V> Default for PositionMap<V> {
    fn default() -> Self {
        Self { words: Vec::new(), values: Vec::new(), indices: HashTable::new(), hasher: RandomState::new() }
    }
}

impl<V> PositionMap<V> {
    pub fn values(&self) -> &[V] {
        &self.values
    }

    pub fn get(&self, position: &Position) -> Option<&V> {
        self.index_of(&position.packed()).map(|index| &self.values[index])
    }

    pub fn get_mut(&mut self, position: &Position) -> Option<&mut V> {
        self.index_of(&position.packed()).map(|index| &mut self.values[index])
    }

    /// The position's value, which is `value` if it had none.
    pub fn get_or_insert(&mut self, position: &Position, value: V) -> Result<&mut V> {
        let key = position.packed();
        if let Some(index) = self.index_of(&key) {
            return Ok(&mut self.values[index]);
        }
        let index = self.values.len();
        if index == MOST_POSITIONS {
            return Err(Error::new(format!("a proof may have at most {MOST_POSITIONS} positions")));
        }
        let Self { words, values, indices, hasher } = self;
        let is_full = index == values.capacity() || index == indices.capacity();
        let more = index / 4 + 1024;
        let has_room = !is_full
            || (words.try_reserve_exact(more * key.len()).is_ok()
                && values.try_reserve_exact(more).is_ok()
                && indices.try_reserve(1, |&at| hasher.hash_one(key_at(words, key.len(), at))).is_ok()
                && std::hint::black_box(&mut Vec::<u8>::new()).try_reserve_exact(HEADROOM_BYTES).is_ok());
        if !has_room {
            return Err(Error::new(format!("there is not enough memory for a proof of over {index} positions")));
        }
        words.extend_from_slice(&key);
        values.push(value);
        let hash = hasher.hash_one(&key[..]);
        indices.insert_unique(hash, index as u32, |&at| hasher.hash_one(key_at(words, key.len(), at)));
        Ok(&mut values[index])
    }

    fn index_of(&self, key: &[u64]) -> Option<usize> {
        let found = self.indices.find(self.hasher.hash_one(key), |&at| key_at(&self.words, key.len(), at) == key);
        found.map(|&index| index as usize)
    }
}

fn key_at(words: &[u64], length: usize, index: u32) -> &[u64] {
    &words[index as usize * length..][..length]
}
