//! One player's row and report after a match.

use inarow_core::rules::{Record, Side};

use super::standings::{Results, Standing};
use super::{Rating, Standings};
use crate::files::{Sheet, as_text, figure};
use crate::layout::{
    Table, analysis_command, counted, grouped, milliseconds, or_dash, percent, printable, question_command,
};
use crate::matches::{Played, Winner};
use crate::players::spec_of;

impl Standings {
    pub(crate) fn sheets(&self) -> Vec<Sheet> {
        let sheet = |(index, player): (usize, &Standing)| Sheet {
            name: self.setup.names[index].clone(),
            player: spec_of(&self.setup.players[index]).into(),
            cells: self.cells(player),
            report: self.report_on(player, spec_of(&self.setup.players[index])),
            partial: self.partial(),
        };
        self.players.iter().enumerate().map(sheet).collect()
    }

    fn cells(&self, player: &Standing) -> Vec<(String, String)> {
        let results = player.results();
        let effort = player.effort;
        let elo = player.pairs().elo();
        let [losses, draws, wins] = results.0.map(|count| count.to_string());
        let fault = player.first_fault.as_ref().and_then(Played::forfeit);
        let fault = fault.map_or(String::new(), |(_, fault)| fault.headline());
        let cells = [
            ("games", results.games().to_string()),
            ("wins", wins),
            ("draws", draws),
            ("losses", losses),
            ("score", figure(results.score(), 4)),
            ("x_wins", player.by_colour[0].0[2].to_string()),
            ("o_wins", player.by_colour[1].0[2].to_string()),
            ("elo", figure(elo.map(|elo| elo.value), 1)),
            ("elo_error", figure(elo.and_then(Rating::error), 1)),
            ("forfeits", player.forfeits.to_string()),
            ("ms", figure(effort.ms.get(), 3)),
            ("longest_ms", figure(effort.ms.get().and(Some(effort.longest_ms)), 3)),
            ("nodes", figure(effort.nodes.get(), 0)),
            ("depth", figure(effort.depth.get(), 1)),
            ("first_fault", as_text(&fault)),
        ];
        let hosts = (0..self.setup.gauntlet.unwrap_or(0)).flat_map(|host| {
            let score = |side: Side| figure(player.against[host].by_colour[side as usize].score(), 4);
            Side::BOTH.map(|side| (format!("{side} against {}", self.setup.names[host]), score(side)))
        });
        cells.into_iter().map(|(title, cell)| (title.into(), cell)).chain(hosts).collect()
    }

    fn report_on(&self, player: &Standing, typed: &str) -> String {
        let row = |label: &str, by_colour: [Results; 2]| {
            let score = or_dash(Results::sum(by_colour).score(), percent);
            vec![label.into(), score, by_colour[0].to_string(), by_colour[1].to_string()]
        };
        let met = self.setup.names.iter().zip(&player.against).filter(|(_, meetings)| meetings.results().games() > 0);
        let rows = met.map(|(name, meetings)| row(name, meetings.by_colour)).chain([row("all", player.by_colour)]);
        let mut parts = vec![
            format!("{}: {}, shown as +won =drawn -lost", self.setup.game, counted(player.results().games(), "game")),
            Table::new(&["Against", "Score", "As x (first)", "As o (second)"], rows).to_string().trim_end().into(),
        ];
        if let Some(ms) = player.effort.ms.get() {
            let nodes = player.effort.nodes.get().map(|nodes| format!(" and {} nodes", grouped(nodes.round() as u64)));
            let mean = milliseconds(ms);
            let longest = milliseconds(player.effort.longest_ms);
            parts.push(format!(
                "A move took {mean}{} on average. The longest took {longest}.",
                nodes.unwrap_or_default()
            ));
        }
        if let Some((game, (_, fault))) = player.first_fault.as_ref().and_then(|game| Some((game, game.forfeit()?))) {
            let count = counted(player.forfeits, "game");
            parts.push(format!("It forfeited {count}. The first was game {}, {fault}", game.number()));
            let question = self.command(game, |record| question_command(record, typed, self.setup.terms.depth));
            parts.push(format!("To ask it for that move again:\n  {question}"));
        }
        parts.extend(player.first_losses.iter().map(|game| {
            let (side, winner) = if game.winner == Winner::X { (Side::O, &game.x) } else { (Side::X, &game.o) };
            let review = self.command(game, |record| analysis_command("review", record));
            format!("Lost as {side} to {}:\n  {review}", printable(winner))
        }));
        parts.join("\n\n")
    }

    fn command(&self, game: &Played, about: impl FnOnce(&Record) -> String) -> String {
        game.replay(self.setup.game).as_ref().map_or(String::new(), about)
    }
}
