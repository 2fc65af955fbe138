//! Bounds on how many of something there may be at once, in all and for one address.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex};

/// Whom a request counts against. Every request carries one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Visitor(IpAddr);

impl Visitor {
    /// One subscriber has a whole /64 of IPv6 addresses to choose from.
    pub fn at(address: IpAddr) -> Self {
        Self(match address.to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        })
    }

    pub fn address(self) -> IpAddr {
        self.0
    }
}

pub(crate) struct Quota {
    most: usize,
    most_for_one: usize,
    taken: Arc<Mutex<Taken>>,
}

#[derive(Default)]
struct Taken {
    total: usize,
    by_visitor: HashMap<Option<Visitor>, usize>,
}

/// One of a quota, until it is dropped.
pub(crate) struct Place {
    visitor: Option<Visitor>,
    taken: Arc<Mutex<Taken>>,
}

impl Quota {
    pub fn new(most: usize, most_for_one: usize) -> Self {
        Self { most, most_for_one, taken: Arc::default() }
    }

    /// With no visitor, only the total is bounded.
    pub fn take(&self, visitor: Option<Visitor>) -> Option<Place> {
        let mut taken = self.taken.lock().expect("counting does not panic");
        let own = visitor.and(taken.by_visitor.get(&visitor)).copied().unwrap_or(0);
        if taken.total >= self.most || own >= self.most_for_one {
            return None;
        }
        taken.total += 1;
        *taken.by_visitor.entry(visitor).or_default() += 1;
        Some(Place { visitor, taken: Arc::clone(&self.taken) })
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let mut taken = self.taken.lock().expect("counting does not panic");
        taken.total -= 1;
        let own = taken.by_visitor.get_mut(&self.visitor).expect("a place is counted");
        *own -= 1;
        if *own == 0 {
            taken.by_visitor.remove(&self.visitor);
        }
    }
}
