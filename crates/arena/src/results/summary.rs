//! The standings in words, tables and JSON.

use std::fmt;

use serde_json::{Map, Value, json};

use super::standings::{Results, Standing};
use super::stats::FEWEST_UNEVEN_PAIRS;
use super::{Hypothesis, Rating, Sprt, Standings};
use crate::layout::{Table, counted, grouped, milliseconds, or_dash, percent, printable};
use crate::matches::Played;

/// A cross table with more columns than this would not fit a screen.
const WIDEST_CROSS_TABLE: usize = 12;

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [losses, draws, wins] = self.0;
        write!(f, "+{wins} ={draws} -{losses}")
    }
}

impl Standings {
    pub(crate) fn is_duel(&self) -> bool {
        self.players.len() == 2
    }

    /// The players as the tables list them: two as given, more by rank.
    fn listed(&self) -> impl Iterator<Item = (String, &Standing)> {
        let order = if self.is_duel() { vec![0, 1] } else { self.ranking() };
        order.into_iter().map(|player| (self.setup.names[player].clone(), &self.players[player]))
    }

    /// A few words for a progress bar.
    pub fn headline(&self) -> String {
        let first = &self.players[0];
        let standing = match (self.is_duel(), self.setup.sprt) {
            (false, _) => format!("{} leads", printable(&self.setup.names[self.ranking()[0]])),
            (true, Some(test)) => format!("{}, LLR {:.2}", first.results(), test.llr(first.pairs())),
            (true, None) => format!("{}, Elo {}", first.results(), or_dash(first.pairs().elo(), |elo| elo.to_string())),
        };
        match self.forfeits() {
            0 => standing,
            forfeits => format!("{standing}, {}", counted(forfeits, "forfeit")),
        }
    }

    fn forfeits(&self) -> u64 {
        self.players.iter().map(|player| player.forfeits).sum()
    }

    pub(crate) fn title(&self) -> String {
        let games = counted(self.games(), "game");
        format!("{}: {games}, {} distinct, seed {}", self.setup.game, grouped(self.distinct()), self.setup.seed)
    }

    pub(crate) fn tables(&self) -> Vec<Table> {
        let results = self.listed().map(|(name, player)| {
            let [as_x, as_o] = player.by_colour.map(|results| results.to_string());
            let elo = or_dash(player.pairs().elo(), |elo| elo.to_string());
            vec![name, or_dash(player.results().score(), percent), elo, player.results().to_string(), as_x, as_o]
        });
        let efforts = self.listed().map(|(name, Standing { effort, forfeits, .. })| {
            vec![
                name,
                or_dash(effort.ms.get(), milliseconds),
                or_dash(effort.ms.get().and(Some(effort.longest_ms)), milliseconds),
                or_dash(effort.nodes.get(), |nodes| grouped(nodes.round() as u64)),
                or_dash(effort.depth.get(), |depth| format!("{depth:.1}")),
                grouped(*forfeits),
            ]
        });
        let mut tables =
            vec![Table::new(&["Player", "Score", "Elo (95%)", "+won =drawn -lost", "As x", "As o"], results)];
        tables.extend(self.cross_table());
        tables.push(Table::new(&["For a move", "Time", "Longest", "Nodes", "Depth", "Games forfeited"], efforts));
        tables
    }

    /// Everyone's score against the hosts of a gauntlet, or against everyone else.
    fn cross_table(&self) -> Option<Table> {
        let mut ranking = self.ranking();
        let names = &self.setup.names;
        let (columns, titles): (Vec<usize>, Vec<String>) = match self.setup.gauntlet {
            Some(hosts) => (0..hosts).map(|host| (host, names[host].clone())).unzip(),
            None => ranking.iter().enumerate().map(|(rank, &player)| (player, format!("{}.", rank + 1))).unzip(),
        };
        ranking.retain(|&player| player >= self.setup.gauntlet.unwrap_or(0));
        let row = |(rank, &player): (usize, &usize)| {
            let score = |&other: &usize| or_dash(self.players[player].against[other].results().score(), percent);
            std::iter::once(format!("{}. {}", rank + 1, names[player])).chain(columns.iter().map(score)).collect()
        };
        let header = std::iter::once("Score against".into()).chain(titles).collect();
        let is_wanted = !self.is_duel() && (2..=WIDEST_CROSS_TABLE).contains(&columns.len());
        is_wanted.then(|| Table { header, rows: ranking.iter().enumerate().map(row).collect() })
    }

    /// The figures that fit no table, each with its label.
    pub(crate) fn notes(&self) -> Vec<(&'static str, String)> {
        let mut notes = Vec::new();
        let pairs = self.players[0].pairs();
        if self.is_duel() {
            let first = printable(&self.setup.names[0]);
            notes.push(("Pairs", format!("{:?} gave {first} 0, ½, 1, 1½ and 2 points", pairs.0)));
            notes.extend(pairs.normalised_elo().map(|elo| ("Normalised Elo", elo.to_string())));
        }
        if let Some(test) = self.setup.sprt {
            let state = self.accepted.map_or("undecided".into(), |accepted| format!("{accepted:?} accepted"));
            let Sprt { elo0, elo1 } = test;
            let llr = test.llr(pairs);
            notes.push(("SPRT", format!("H0 {elo0} against H1 {elo1}: LLR {llr:.2} of ±{:.2}, {state}", Sprt::BOUND)));
        }
        let endings: Vec<_> =
            self.reasons.iter().map(|(reason, &games)| format!("{reason} {}", grouped(games))).collect();
        notes.extend((!endings.is_empty()).then(|| ("Endings", endings.join(", "))));
        if let rounds @ ..FEWEST_UNEVEN_PAIRS = self.setup.rounds()
            && !self.is_duel()
        {
            let openings = counted(rounds, "opening");
            notes.push((
                "Openings",
                format!("Each pairing had {openings}, too few to tell two players apart: see --rounds"),
            ));
        }
        if self.distinct() * 4 < self.games() * 3 {
            let repeats = counted(self.games() - self.distinct(), "game");
            notes.push(("Repeats", format!("{repeats} had been played before, so the interval may be too narrow")));
        }
        notes
    }

    /// The player who is shown to be the strongest, if any, and the sentence that says so.
    pub(crate) fn verdict(&self) -> (Option<usize>, String) {
        let name = |player: usize| printable(&self.setup.names[player]);
        let never_played = |player: &Standing| player.forfeits == self.games() && player.effort.ms.get().is_none();
        if let Some(broken) = self.players.iter().position(never_played).filter(|_| self.games() > 0) {
            return (None, format!("The games cannot tell who is stronger: {} never made a move.", name(broken)));
        }
        let independent = self.distinct() as f64 / self.games().max(1) as f64;
        if let Some(hosts) = self.setup.gauntlet.filter(|_| !self.is_duel()) {
            return self.gauntlet_verdict(hosts, independent);
        }
        let ranking = self.ranking();
        let leader = ranking[0];
        let is_beaten = |other: usize, independent: f64| self.is_stronger(leader, other, independent);
        let rival = ranking[1..].iter().copied().find(|&other| !is_beaten(other, independent));
        if let Some(rival) = rival.filter(|&rival| independent < 0.75 && is_beaten(rival, 1.0)) {
            let a = name(leader);
            let b = name(rival);
            let distinct = counted(self.distinct(), "distinct game");
            return (None, format!("The games cannot tell whether {a} or {b} is stronger: there are only {distinct}."));
        }
        if let Some(test) = self.setup.sprt {
            return self.sequential_verdict(test);
        }
        match rival {
            None if self.is_duel() => {
                (Some(leader), format!("{} is stronger than {}.", name(leader), name(ranking[1])))
            }
            None => (Some(leader), format!("{} is stronger than each of the others.", name(leader))),
            Some(rival) => {
                let is_short = self.players[leader].against[rival].pairs.count() < FEWEST_UNEVEN_PAIRS;
                let why = if is_short { ": there are too few" } else { "" };
                (None, format!("The games cannot tell whether {} or {} is stronger{why}.", name(leader), name(rival)))
            }
        }
    }

    fn is_stronger(&self, player: usize, other: usize, independent: f64) -> bool {
        let pairs = self.players[player].against[other].pairs;
        pairs.is_significant(independent) && pairs.elo().is_some_and(|elo| elo.value > 0.0)
    }

    /// Most players never meet, so only one who runs the gauntlet alone can be shown to be the strongest.
    fn gauntlet_verdict(&self, hosts: usize, independent: f64) -> (Option<usize>, String) {
        let others = self.players.len() - hosts;
        if hosts > 1 {
            let score = |player: &Standing| player.results().score().unwrap_or(0.0);
            let mean = self.players[hosts..].iter().map(score).sum::<f64>() / others as f64;
            let players = counted(others as u64, "player");
            let mean = percent(mean);
            return (None, format!("Against the first {hosts}, {players} scored {mean} on average."));
        }
        let name = printable(&self.setup.names[0]);
        let beaten = (1..=others).filter(|&other| self.is_stronger(0, other, independent)).count();
        let beaten_by = (1..=others).filter(|&other| self.is_stronger(other, 0, independent)).count();
        if beaten == others {
            return (Some(0), format!("{name} is stronger than each of the others."));
        }
        if beaten + beaten_by == 0 {
            return (
                None,
                format!("These games do not show that {name} is stronger or weaker than any of the others."),
            );
        }
        (
            None,
            format!(
                "Of the {others} others, {name} is shown to be stronger than {beaten} and weaker than {beaten_by}."
            ),
        )
    }

    /// A test that stops when it likes its result spoils the usual one, so only its own finding is reported.
    fn sequential_verdict(&self, Sprt { elo0, elo1 }: Sprt) -> (Option<usize>, String) {
        let [a, b] = [0, 1].map(|player| printable(&self.setup.names[player]));
        match self.accepted {
            Some(Hypothesis::H1) if elo0 >= 0.0 => (Some(0), format!("The test passed: {a} is stronger than {b}.")),
            Some(Hypothesis::H0) if elo1 <= 0.0 => (Some(1), format!("The test failed: {b} is stronger than {a}.")),
            Some(Hypothesis::H1) => {
                (None, format!("The test passed: {b} is not stronger than {a} by {} normalised Elo.", -elo0))
            }
            Some(Hypothesis::H0) => {
                (None, format!("The test failed: {a} is not stronger than {b} by {elo1} normalised Elo."))
            }
            None => (None, format!("The test is undecided: the games cannot tell whether {a} or {b} is stronger.")),
        }
    }

    /// All of the summary. With two players, the first one's figures also stand at the top level.
    pub fn to_json(&self) -> Value {
        let (stronger, verdict) = self.verdict();
        let setup = &self.setup;
        let mut summary = json!({
            "game": setup.game.to_string(),
            "seed": setup.seed,
            "games": self.games(),
            "distinct": self.distinct(),
            "interrupted": !self.is_over(),
        });
        if self.is_duel() {
            merge(&mut summary, rated(&self.players[0]));
        }
        if let Some(test) = setup.sprt {
            summary["sprt"] = json!({
                "elo0": test.elo0,
                "elo1": test.elo1,
                "llr": test.llr(self.players[0].pairs()),
                "bound": Sprt::BOUND,
                "accepted": self.accepted.map(|accepted| format!("{accepted:?}")),
            });
        }
        let players: Vec<_> = (0..self.players.len()).map(|player| self.player_json(player)).collect();
        let stronger = stronger.map(|player| &setup.names[player]);
        merge(
            &mut summary,
            json!({"reasons": self.reasons, "players": players, "stronger": stronger, "verdict": verdict}),
        );
        summary
    }

    fn player_json(&self, index: usize) -> Value {
        let player = &self.players[index];
        let names = &self.setup.names;
        let others = (0..names.len()).filter(|&other| other != index);
        let against: Map<_, _> =
            others.map(|other| (names[other].clone(), tally(player.against[other].results()))).collect();
        let mut entry = json!({"name": names[index]});
        merge(&mut entry, rated(player));
        let details = json!({
            "x": tally(player.by_colour[0]),
            "o": tally(player.by_colour[1]),
            "against": against,
            "forfeits": player.forfeits,
            "first_fault": player.first_fault.as_ref().map(|game| {
                json!({"index": game.index, "reason": game.reason, "detail": game.detail, "stderr": game.stderr})
            }),
            "ms": player.effort.ms.get(),
            "longest_ms": player.effort.longest_ms,
            "nodes": player.effort.nodes.get(),
            "depth": player.effort.depth.get(),
        });
        merge(&mut entry, details);
        entry
    }
}

fn tally(results: Results) -> Value {
    let [losses, draws, wins] = results.0;
    json!({"wins": wins, "losses": losses, "draws": draws, "score": results.score()})
}

/// JSON has no infinity, so an infinite figure becomes null.
fn rated(player: &Standing) -> Value {
    let pairs = player.pairs();
    let mut entry = tally(player.results());
    let ratings = json!({
        "elo": pairs.elo().map(|elo| elo.value),
        "elo_error": pairs.elo().and_then(Rating::error),
        "normalised_elo": pairs.normalised_elo().map(|elo| elo.value),
        "normalised_elo_error": pairs.normalised_elo().and_then(Rating::error),
        "pairs": pairs.0,
    });
    merge(&mut entry, ratings);
    entry
}

fn merge(object: &mut Value, more: Value) {
    if let (Value::Object(object), Value::Object(more)) = (object, more) {
        object.extend(more);
    }
}

impl fmt::Display for Standings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n", self.title())?;
        if let Some(progress) = self.partial() {
            writeln!(f, "Partial results: {progress}.\n")?;
        }
        self.tables().iter().try_for_each(|table| writeln!(f, "{table}"))?;
        self.notes().iter().try_for_each(|(label, text)| writeln!(f, "{label:16}{text}"))?;
        let faults: Vec<&Played> = self.players.iter().filter_map(|player| player.first_fault.as_ref()).collect();
        for (game, (player, forfeit)) in faults.iter().filter_map(|game| Some((game, game.forfeit()?))) {
            let forfeit = if self.is_duel() { forfeit } else { forfeit.abridged() };
            writeln!(f, "\nGame {} was forfeited by {}, {forfeit}", game.number(), printable(player))?;
        }
        if let unquoted @ 1.. = self.forfeits() - faults.len() as u64 {
            writeln!(f, "\nAnd {} by the same players.", counted(unquoted, "more forfeit"))?;
        }
        write!(f, "\n{}", self.verdict().1)
    }
}
