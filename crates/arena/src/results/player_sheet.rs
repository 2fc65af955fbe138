//! One player's row and report after a match.

use inarow_core::language::Language;
use inarow_core::rules::{Record, Side};

use super::standings::{Effort, Results, Standing};
use super::{Rating, Standings};
use crate::files::{Sheet, as_text, figure};
use crate::layout::{
    Table, analysis_command, counted, grouped, milliseconds, or_dash, percent, printable, question_command,
};
use crate::matches::{Played, Winner};
use crate::players::spec_of;

impl Standings {
    pub(crate) fn sheets(&self) -> Vec<Sheet> {
        let sheet = |(index, player): (usize, &Standing)| {
            let spec = spec_of(&self.setup.players[index]);
            Sheet {
                name: self.setup.names[index].clone(),
                player: spec.into(),
                cells: self.cells(player),
                language: Language::En,
                report: self.report_on(player, spec),
                partial: self.partial(),
            }
        };
        self.players.iter().enumerate().map(sheet).collect()
    }

    pub(crate) fn cells(&self, player: &Standing) -> Vec<(String, String)> {
        let results = player.results();
        let effort = player.effort;
        let elo = player.pairs().elo();
        let [as_x, as_o] = player.by_colour;
        let fault = player.first_fault.as_ref().and_then(Played::forfeit).map(|(_, fault)| fault.headline());
        let totals = [
            ("games", results.games().to_string()),
            ("wins", results.wins.to_string()),
            ("draws", results.draws.to_string()),
            ("losses", results.losses.to_string()),
            ("score", figure(results.score(), 4)),
            ("x_wins", as_x.wins.to_string()),
            ("o_wins", as_o.wins.to_string()),
            ("elo", figure(elo.map(|elo| elo.value), 1)),
            ("elo_error", figure(elo.and_then(Rating::error), 1)),
            ("forfeits", player.forfeits.to_string()),
            ("ms", figure(effort.ms.get(), 3)),
            ("longest_ms", figure(effort.longest(), 3)),
            ("nodes", figure(effort.nodes.get(), 0)),
            ("depth", figure(effort.depth.get(), 1)),
            ("first_fault", as_text(&fault.unwrap_or_default())),
        ];
        let mut cells = Vec::from(totals.map(|(title, cell)| (title.to_owned(), cell)));
        for host in 0..self.setup.gauntlet.unwrap_or(0) {
            for side in Side::BOTH {
                let score = player.against[host].by_colour[side as usize].score();
                cells.push((format!("{side} against {}", self.setup.names[host]), figure(score, 4)));
            }
        }
        cells
    }

    fn report_on(&self, player: &Standing, spec: &str) -> String {
        let games = counted(player.results().games(), "game");
        let mut paragraphs = vec![
            format!("{}: {games}, shown as +won =drawn -lost", self.setup.game),
            self.opponents_table(player).to_string().trim_end().into(),
        ];
        paragraphs.extend(effort_in_words(&player.effort));
        if let Some(game) = &player.first_fault
            && let Some((_, fault)) = game.forfeit()
        {
            let count = counted(player.forfeits, "game");
            paragraphs.push(format!("It forfeited {count}. The first was game {}, {fault}", game.number()));
            let question = self.command(game, |record| question_command(record, spec, self.setup.terms.depth));
            paragraphs.push(format!("To ask it for that move again:\n  {question}"));
        }
        for game in &player.first_losses {
            let side = if game.winner == Winner::X { Side::O } else { Side::X };
            let winner = if game.winner == Winner::X { &game.x } else { &game.o };
            let review = self.command(game, |record| analysis_command("review", record));
            paragraphs.push(format!("Lost as {side} to {}:\n  {review}", printable(winner)));
        }
        paragraphs.join("\n\n")
    }

    pub(crate) fn opponents_table(&self, player: &Standing) -> Table {
        let row = |label: &str, by_colour: [Results; 2]| {
            let [as_x, as_o] = by_colour.map(|results| results.to_string());
            vec![label.into(), or_dash(Results::sum(by_colour).score(), percent), as_x, as_o]
        };
        let met = self.setup.names.iter().zip(&player.against).filter(|(_, meetings)| meetings.results().games() > 0);
        let rows = met.map(|(name, meetings)| row(name, meetings.by_colour)).chain([row("all", player.by_colour)]);
        Table::new(&["Against", "Score", "As x (first)", "As o (second)"], rows)
    }

    fn command(&self, game: &Played, about: impl FnOnce(&Record) -> String) -> String {
        game.replay(self.setup.game).as_ref().map_or(String::new(), about)
    }
}

fn effort_in_words(effort: &Effort) -> Option<String> {
    let mean = milliseconds(effort.ms.get()?);
    let longest = milliseconds(effort.longest()?);
    let nodes =
        effort.nodes.get().map_or(String::new(), |nodes| format!(" and {} nodes", grouped(nodes.round() as u64)));
    Some(format!("A move took {mean}{nodes} on average. The longest took {longest}."))
}
