//! Builds the view of the controller's state.

use super::draft::Draft;
use super::messages::Colour;
use super::mode::Mode;
use super::narration::{self, landing_cell};
use super::view::{BoardView, CellView, Note, Stage, TrinityView, View};
use super::{Controller, Notice, findings, move_list, sharing};
use crate::rules::{Move, Side};

impl Controller {
    pub(crate) fn view(&self) -> View {
        let (words, tree, stage) = (&self.words, &self.game.tree, self.stage());
        let (position, draft) = (tree.position(), self.mode.draft());
        let at_rest = matches!(stage, Stage::Person | Stage::Paused);
        let held = self.mode != Mode::Play && draft.is_none();
        let looking_back = held && tree.has_later_moves();
        View {
            board: self.board(stage),
            status: self.status(stage),
            note: self.note(looking_back),
            goal: words.goal(position.game()),
            warning: self.warning(),
            stage,
            side: match (draft, tree.shown().outcome()) {
                (Some(draft), _) => Some(draft.side),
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
            players: self.game.players.specs().clone(),
            chosen_players: self.chosen_players.specs().clone(),
            move_list: move_list::rows(tree),
            node: tree.current(),
            ply: tree.ply(),
            plies: tree.line().len() - 1,
            comment: tree.node(tree.current()).comment.clone(),
            looking_back,
            in_variation: tree.variation_start().is_some(),
            can_undo: if draft.is_some() { !self.drafts.earlier.is_empty() } else { self.game.undo_target().is_some() },
            can_hint: at_rest,
            can_step: held && stage != Stage::Over && self.game.players.is_duel(),
            retrying: self.review.is_some() && self.mode != Mode::Review && draft.is_none(),
            seeking: self.annotations.query.is_some(),
            engine: self.last_search.as_ref().map(|(position, found)| findings::search(words, position, found)),
            analysis: self.analyzing.then(|| {
                let analysis = &self.annotations.analysis;
                let found = analysis.found.as_ref().filter(|_| draft.is_none());
                findings::analysis(words, position, found, at_rest && !analysis.done)
            }),
            review: (self.shown_review())
                .map(|review| findings::review(words, &tree.record(review.end), tree.ply(), &review.progress)),
            query: sharing::query(tree.shown()),
            bookmark: self.bookmark(),
        }
    }

    fn phase_and_left(&self) -> Option<(usize, usize)> {
        let position = self.game.tree.position();
        let played = (position.phase()?, position.placements_left());
        Some(self.mode.draft().map_or(played, |draft| (draft.phase, draft.left)))
    }

    fn status(&self, stage: Stage) -> String {
        let tree = &self.game.tree;
        let key = match stage {
            Stage::Over => return narration::result(&self.words, tree.shown(), self.annotations.person_won),
            Stage::Editing => "status.editing",
            Stage::Person if self.game.players.lone_person().is_some() => "status.yourTurn",
            Stage::Person => "status.turn",
            Stage::Thinking if tree.position().legal_moves() == [Move::PASS] => "status.mustPass",
            Stage::Thinking => "status.thinking",
            Stage::Paused => "status.paused",
        };
        self.words.fill(key, &[("side", &self.words.side(tree.position().side_to_move()))])
    }

    fn counts(&self, key: &str, draft: &Draft) -> String {
        let [x, o] = draft.counts();
        self.words.fill(key, &[("x", &x), ("o", &o), ("side", &self.words.side(draft.side))])
    }

    fn warning(&self) -> Option<String> {
        let position = self.game.tree.position();
        let draft = self.mode.draft().cloned().unwrap_or_else(|| Draft::new(position));
        let has_turn = self.mode.draft().is_some() || position.outcome().is_none();
        (has_turn && draft.is_miscounted(position.game())).then(|| self.counts("edit.miscounted", &draft))
    }

    /// The most pressing thing that is true of the screen.
    fn note(&self, looking_back: bool) -> Option<Note> {
        let (words, tree, annotations) = (&self.words, &self.game.tree, &self.annotations);
        let news = |text| Note { text, is_news: true };
        let plain = |text| Note { text, is_news: false };
        if let Some(draft) = self.mode.draft() {
            return Some(self.warning().map_or_else(|| plain(self.counts("edit.counts", draft)), news));
        }
        let answer = match (&annotations.notice, &annotations.advice) {
            (Some(Notice::Phrase(key)), _) => Some(words.get(key)),
            (Some(Notice::Messages(messages)), _) => {
                Some(messages.iter().map(|message| narration::sentence(words, message)).collect::<Vec<_>>().join(" "))
            }
            _ if annotations.query.is_some() => Some(words.get("notice.seeking")),
            (_, advice) => {
                advice.as_ref().map(|(query, found)| findings::advice(words, tree.position(), *query, found))
            }
        };
        let remark = || narration::runs(words, tree.shown()).or_else(|| narration::remark(words, tree.shown()));
        let place = || {
            let place = words.fill("note.lookingBack", &[("ply", &tree.ply()), ("plies", &(tree.line().len() - 1))]);
            format!("{place} {}", remark().unwrap_or_else(|| words.get("note.variation")))
        };
        let warning = || self.warning().filter(|_| tree.ply() == 0);
        let text = answer.or_else(|| looking_back.then(place)).or_else(remark).or_else(warning);
        text.map(news).or_else(|| tree.is_empty().then(|| plain(words.goal(tree.position().game()))))
    }

    fn board(&self, stage: Stage) -> BoardView {
        let (shown, draft) = (self.game.tree.shown(), self.mode.draft());
        let (position, game) = (shown.position(), shown.game());
        let in_play = !matches!(stage, Stage::Over | Stage::Editing);
        let landing = |chosen: Move| {
            if game.has_gravity() { position.landing(chosen) } else { chosen.row().zip(chosen.column()) }
        };
        let legal: Vec<_> = position.legal_moves().into_iter().filter_map(landing).collect();
        let forbidden = position.forbidden_points();
        let phase = self.phase_and_left().filter(|_| stage != Stage::Over).map(|(phase, _)| phase);
        let cells = game.places().enumerate().map(|(cell, (row, column))| CellView {
            name: game.move_at_place(row, column).to_string(),
            stone: draft.map_or(position.stone(row, column).map(Into::into), |draft| draft.stones[cell]),
            power: narration::power(position, row, column),
            legal: in_play && legal.contains(&(row, column)),
            forbidden: in_play && forbidden.contains(&(row, column)),
            in_phase: phase.is_some() && phase == game.phase_of(row, column),
        });
        let cell_of = |&index: &usize| landing_cell(&shown.positions()[index], shown.moves()[index]);
        // A turn that was only a pass leaves the rings on the one before it.
        let turn = |turns| Some(narration::last_turns(shown, turns).iter().filter_map(cell_of).collect::<Vec<_>>());
        let mut last = turn(1).filter(|cells| !cells.is_empty()).or_else(|| turn(2)).unwrap_or_default();
        last.retain(|&cell| draft.is_none() && position.stone(cell / game.columns(), cell % game.columns()).is_some());
        let advised = self.annotations.advice.as_ref().and_then(|(_, found)| found.best.as_ref());
        let advised = advised.filter(|_| in_play).and_then(|name| position.parse_move(name).ok());
        let winning = if stage == Stage::Over { position.winning_cells() } else { Vec::new() };
        let can_flip = !game.has_gravity() && position.phase().is_none();
        BoardView {
            game: game.to_string(),
            drops: game.has_gravity(),
            phased: position.phase().is_some(),
            row_one_at_bottom: can_flip.then_some(self.game.row_one_at_bottom),
            columns: game.columns(),
            rows: game.rows(),
            line_length: game.line_length(),
            cells: cells.collect(),
            last,
            hint: advised.and_then(|chosen| landing_cell(position, chosen)),
            winning: winning.into_iter().map(|(row, column)| row * game.columns() + column).collect(),
        }
    }
}
