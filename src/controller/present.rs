//! Builds the view of the controller's state.

use super::messages::{Colour, HUMAN};
use super::narration::{self, landing_cell, phase_of};
use super::view::{BoardView, CellView, PlayedMove, Stage, TrinityView, View};
use super::{Controller, Errand, findings, sharing};
use crate::rules::{Move, Side};

impl Controller {
    pub(crate) fn view(&self) -> View {
        let (words, table, stage) = (&self.words, &self.table, self.stage());
        let position = table.position();
        let goal = if !position.game().alternates() { "goal.trinity" } else { "goal" };
        let moves = table.whole.moves().iter().zip(table.whole.positions());
        let seeking = self.moment.errand.is_some_and(|errand| errand != Errand::Step);
        let advice = self.moment.advice.as_ref().filter(|_| self.draft.is_none());
        View {
            board: self.board(stage),
            status: self.status(stage),
            goal: words.fill(goal, &[("n", &position.game().line_length())]),
            stage,
            side: match (&self.draft, table.shown.outcome()) {
                (Some(draft), _) => Some(draft.side.into()),
                (None, Some(outcome)) => Colour::of_winner(outcome),
                (None, None) => Some(position.side_to_move().into()),
            },
            trinity: self.phase_and_left().map(|(phase, left)| TrinityView {
                phase,
                next_phase: (phase + 1) % 3,
                left,
                runs_of_four: Side::BOTH.map(|side| position.runs_of_four(side).unwrap_or(0)),
                level_start: self.level_start,
            }),
            players: table.players.clone(),
            names: Side::BOTH.map(|side| match table.players[side as usize].as_str() {
                HUMAN if table.lone_person().is_some() => words.get("you"),
                HUMAN => words.side(side),
                spec => words.player(spec),
            }),
            score: table.score,
            moves: moves
                .map(|(chosen, before)| PlayedMove { name: chosen.to_string(), side: before.side_to_move().into() })
                .collect(),
            ply: table.ply(),
            can_undo: stage != Stage::Editing && table.undo_target().is_some(),
            retrying: stage != Stage::Editing && self.reviewed.is_some(),
            can_hint: matches!(stage, Stage::Person | Stage::Paused),
            seeking,
            advice: advice.map(|(errand, thought)| findings::advice(words, position, *errand, thought)),
            engine: self.last_thought.as_ref().map(|(position, thought)| findings::search(words, position, thought)),
            analysis: self.analyzing.then(|| {
                let running = matches!(stage, Stage::Person | Stage::Paused) && !self.moment.analysis.done;
                let found = self.moment.analysis.found.as_ref().filter(|_| self.draft.is_none());
                findings::analysis(words, position, found, running)
            }),
            review: (self.review.as_ref().filter(|_| self.draft.is_none()))
                .map(|review| findings::review(words, &table.whole, table.ply(), review)),
            texts: sharing::texts(&table.whole, &table.shown),
        }
    }

    fn phase_and_left(&self) -> Option<(usize, usize)> {
        let position = self.table.position();
        let played = (position.phase()?, position.placements_left());
        Some(self.draft.as_ref().map_or(played, |draft| (draft.phase, draft.left)))
    }

    fn status(&self, stage: Stage) -> String {
        let (table, side) = (&self.table, self.table.position().side_to_move());
        let key = match stage {
            Stage::Over => return narration::result(&self.words, &table.shown, table.lone_person()),
            Stage::Editing => "status.editing",
            Stage::Person if table.lone_person().is_some() => "status.yourTurn",
            Stage::Person => "status.turn",
            Stage::Thinking if table.position().legal_moves() == [Move::PASS] => "status.mustPass",
            Stage::Thinking => "status.thinking",
            Stage::Paused => "status.paused",
        };
        self.words.fill(key, &[("side", &self.words.side(side))])
    }

    fn board(&self, stage: Stage) -> BoardView {
        let (shown, position) = (&self.table.shown, self.table.position());
        let game = position.game();
        let drops = game.has_gravity();
        let in_play = !matches!(stage, Stage::Over | Stage::Editing);
        let legal: Vec<_> = position.legal_moves().into_iter().filter_map(|chosen| position.landing(chosen)).collect();
        let phase = self.phase_and_left().filter(|_| stage != Stage::Over).map(|(phase, _)| phase);
        let cells = game.places().enumerate().map(|(cell, (row, column))| CellView {
            name: if drops { (column + 1).to_string() } else { Move::on_cell(row, column).to_string() },
            stone: self.draft.as_ref().map_or(position.stone(row, column), |draft| draft.stones[cell]).map(Into::into),
            power: narration::power(position, row, column),
            legal: in_play && legal.contains(&(row, column)),
            in_phase: phase == Some(phase_of(row, column)),
        });
        let last = shown
            .moves()
            .iter()
            .zip(shown.positions())
            .rev()
            .find_map(|(&chosen, before)| landing_cell(before, chosen));
        let advised =
            self.moment.advice.as_ref().and_then(|(_, thought)| position.parse_move(thought.best.as_ref()?).ok());
        let winning = if stage == Stage::Over { position.winning_cells() } else { Vec::new() };
        BoardView {
            game: game.to_string(),
            drops,
            columns: game.columns(),
            rows: game.rows(),
            line_length: game.line_length(),
            cells: cells.collect(),
            last: last.filter(|_| stage != Stage::Editing),
            hint: advised.filter(|_| in_play).and_then(|chosen| landing_cell(position, chosen)),
            winning: winning.into_iter().map(|(row, column)| row * game.columns() + column).collect(),
        }
    }
}
