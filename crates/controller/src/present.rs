//! Builds the view of the controller's state.

use inarow_core::rules::{Move, Position, Record, Side};
use inarow_engine::coach::{Mistake, leading};

use super::draft::Draft;
use super::messages::Colour;
use super::mode::Mode;
use super::narration::{self, landing_cell};
use super::view::{BoardView, Note, Sketch, Stage, TrinityView, View};
use super::{Controller, Notice, Query, coaching, findings, move_list, sharing};

impl Controller {
    pub(crate) fn view(&self) -> View {
        let (words, tree, stage) = (&self.words, &self.game.tree, self.stage());
        let (position, draft) = (tree.position(), self.mode.draft());
        let at_rest = matches!(stage, Stage::Person | Stage::Paused);
        let held = self.mode != Mode::Play && draft.is_none();
        let looking_back = held && tree.has_later_moves();
        View {
            board: self.board(),
            status: self.status(stage),
            note: self.note(looking_back),
            reason: self.reason(),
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
            }),
            level_start: (!position.game().openings().level_starts.is_empty()).then_some(self.level_start),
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
                .map(|review| coaching::review(words, &tree.record(review.end), self.game.pupil(), &review.progress)),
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

    fn reason(&self) -> Option<String> {
        match &self.annotations.advice {
            _ if self.mode.draft().is_some() => None,
            Some((Query::Solve, _)) => None,
            Some((_, found)) => findings::why(&self.words, self.game.tree.position(), found),
            None => {
                self.shown_mistake().map(|(mistake, record)| coaching::mistake_in_words(&self.words, &record, mistake))
            }
        }
    }

    /// The mistake whose reason belongs on the position shown, with the reviewed game.
    fn shown_mistake(&self) -> Option<(&Mistake, Record)> {
        let (review, tree) = (self.shown_review()?, &self.game.tree);
        let (record, mistakes) = (tree.record(review.end), &review.progress.found.as_ref()?.mistakes);
        // Where one side allowed a win and the other missed it, the one that was told first comes first.
        let told = leading(&record, mistakes, self.game.pupil()).into_iter().map(|index| &mistakes[index]);
        let mistake = told.chain(mistakes).find(|mistake| coaching::shown_ply(mistake) == tree.ply())?;
        Some((mistake, record))
    }

    fn board(&self) -> BoardView {
        let (shown, position) = (self.game.tree.shown(), self.game.tree.position());
        let mut board = BoardView::new(shown, self.game.row_one_at_bottom);
        let landing = |position: &Position, name: &str| landing_cell(position, position.parse_move(name).ok()?);
        if let Some(draft) = self.mode.draft() {
            let phase = self.phase_and_left().map(|(phase, _)| phase);
            for ((cell, &stone), (row, column)) in board.cells.iter_mut().zip(&draft.stones).zip(shown.game().places())
            {
                (cell.stone, cell.number, cell.legal, cell.forbidden) = (stone, None, false, false);
                cell.in_phase = phase.is_some() && phase == shown.game().phase_of(row, column);
            }
            (board.last, board.winning) = (Vec::new(), Vec::new());
        } else if let Some((_, found)) = &self.annotations.advice {
            board.hint = found.best.as_ref().and_then(|name| landing(position, name));
            board.sketch = found.idea.as_ref().map(|idea| Sketch::new(position, idea, position.side_to_move()));
        } else if let Some((mistake, _)) = self.shown_mistake() {
            let before = &shown.positions()[mistake.ply];
            let winner = if mistake.is_own_idea { before.side_to_move() } else { !before.side_to_move() };
            board.hint = landing(before, &mistake.better);
            board.sketch = mistake.idea.as_ref().map(|idea| Sketch::new(position, idea, winner));
        }
        board
    }
}
