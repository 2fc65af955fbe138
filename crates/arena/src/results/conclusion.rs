//! Who the games show to be stronger, if anybody.

use inarow_core::statistics::FEWEST_UNEVEN_PAIRS;

use super::standings::Standing;
use super::{Hypothesis, Sprt, Standings};
use crate::layout::{counted, percent, printable};

/// With a smaller share of distinct games than this, the repeats are worth a word.
pub(super) const FEW_DISTINCT: f64 = 0.75;

pub(super) struct Conclusion {
    /// The player who is shown to be the strongest.
    pub stronger: Option<usize>,
    pub sentence: String,
}

impl Conclusion {
    fn open(sentence: String) -> Self {
        Self { stronger: None, sentence }
    }

    fn won_by(player: usize, sentence: String) -> Self {
        Self { stronger: Some(player), sentence }
    }
}

impl Standings {
    pub(super) fn conclusion(&self) -> Conclusion {
        let never_played = |player: &Standing| player.forfeits == self.games() && player.effort.ms.get().is_none();
        if self.games() > 0
            && let Some(broken) = self.players.iter().position(never_played)
        {
            let name = self.name(broken);
            return Conclusion::open(format!("The games cannot tell who is stronger: {name} never made a move."));
        }
        match self.setup.gauntlet {
            Some(1) if !self.is_duel() => self.lone_hosts_conclusion(),
            Some(hosts @ 2..) => self.hosts_conclusion(hosts),
            _ => self.leaders_conclusion(),
        }
    }

    /// The share of the games that are not repeats, and so count as evidence.
    pub(super) fn distinct_share(&self) -> f64 {
        if self.games() == 0 { 1.0 } else { self.distinct() as f64 / self.games() as f64 }
    }

    pub(super) fn name(&self, player: usize) -> String {
        printable(&self.setup.names[player])
    }

    fn is_stronger(&self, player: usize, other: usize, distinct_share: f64) -> bool {
        let pairs = self.players[player].against[other].pairs;
        pairs.is_significant(distinct_share) && pairs.elo().is_some_and(|elo| elo.value > 0.0)
    }

    /// Where everybody meets, the leader must be shown to be stronger than each of the others.
    fn leaders_conclusion(&self) -> Conclusion {
        let ranking = self.ranking();
        let leader = ranking[0];
        let name = self.name(leader);
        let distinct_share = self.distinct_share();
        let rival = ranking[1..].iter().copied().find(|&other| !self.is_stronger(leader, other, distinct_share));
        let cannot_tell = |rival: usize, why: &str| {
            Conclusion::open(format!("The games cannot tell whether {name} or {} is stronger{why}.", self.name(rival)))
        };
        match (rival, self.setup.sprt) {
            (Some(rival), _) if distinct_share < FEW_DISTINCT && self.is_stronger(leader, rival, 1.0) => {
                cannot_tell(rival, &format!(": there are only {}", counted(self.distinct(), "distinct game")))
            }
            (_, Some(test)) => self.sequential_conclusion(test),
            (Some(rival), None) if self.players[leader].against[rival].pairs.count() < FEWEST_UNEVEN_PAIRS => {
                cannot_tell(rival, ": there are too few")
            }
            (Some(rival), None) => cannot_tell(rival, ""),
            (None, None) => {
                let others = if self.is_duel() { self.name(ranking[1]) } else { "each of the others".into() };
                Conclusion::won_by(leader, format!("{name} is stronger than {others}."))
            }
        }
    }

    /// Most players never meet, so nobody can be shown to be the strongest.
    fn hosts_conclusion(&self, hosts: usize) -> Conclusion {
        let guests = &self.players[hosts..];
        let total: f64 = guests.iter().filter_map(|guest| guest.results().score()).sum();
        let mean = percent(total / guests.len() as f64);
        let players = counted(guests.len() as u64, "player");
        Conclusion::open(format!("Against the first {hosts}, {players} scored {mean} on average."))
    }

    fn lone_hosts_conclusion(&self) -> Conclusion {
        let name = self.name(0);
        let others = self.players.len() - 1;
        let distinct_share = self.distinct_share();
        let weaker = (1..=others).filter(|&other| self.is_stronger(0, other, distinct_share)).count();
        let stronger = (1..=others).filter(|&other| self.is_stronger(other, 0, distinct_share)).count();
        if weaker == others {
            return Conclusion::won_by(0, format!("{name} is stronger than each of the others."));
        }
        Conclusion::open(if weaker + stronger == 0 {
            format!("These games do not show that {name} is stronger or weaker than any of the others.")
        } else {
            format!("Of the {others} others, {name} is shown to be stronger than {weaker} and weaker than {stronger}.")
        })
    }

    /// A test that stops when it likes its result spoils the usual one, so only its own finding is reported.
    fn sequential_conclusion(&self, Sprt { elo0, elo1 }: Sprt) -> Conclusion {
        let first = self.name(0);
        let second = self.name(1);
        match self.accepted {
            Some(Hypothesis::H1) if elo0 >= 0.0 => {
                Conclusion::won_by(0, format!("The test passed: {first} is stronger than {second}."))
            }
            Some(Hypothesis::H0) if elo1 <= 0.0 => {
                Conclusion::won_by(1, format!("The test failed: {second} is stronger than {first}."))
            }
            Some(Hypothesis::H1) => Conclusion::open(format!(
                "The test passed: {second} is not stronger than {first} by {} normalised Elo.",
                -elo0
            )),
            Some(Hypothesis::H0) => Conclusion::open(format!(
                "The test failed: {first} is not stronger than {second} by {elo1} normalised Elo."
            )),
            None => Conclusion::open(format!(
                "The test is undecided: the games cannot tell whether {first} or {second} is stronger."
            )),
        }
    }
}
