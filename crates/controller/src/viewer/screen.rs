//! Builds the view of a viewer's state.

use inarow_core::rules::{Move, Record, Side};
use inarow_engine::coach::{Mistake, leading};

use super::analysis::{Answer, Question};
use super::draft::Draft;
use super::{Mode, Notice, Viewer};
use crate::exchange;
use crate::game::LiveGame;
use crate::messages::{AnalysisView, BoardView, Colour, Note, ReviewView, Sketch, Stage, TrinityView, View};
use crate::present::{coaching, findings, move_list, narration};

impl Viewer {
    pub(crate) fn view(&self, game: &LiveGame) -> View {
        let cursor = &self.cursor;
        let seats = self.seats(game);
        let stage = self.stage(game);
        let is_held = self.mode != Mode::Play && stage != Stage::Editing;
        let looking_back = is_held && cursor.has_later_moves();
        let has_level_starts = !game.rules().openings().level_starts.is_empty();
        let last_search = self.analysis.last_search.as_ref();
        View {
            board: self.board(game),
            at: game.position_id(cursor.node()),
            status: self.status(game, stage),
            note: self.note(game, looking_back),
            reason: self.reason(game),
            goal: self.words.goal(game.rules()),
            warning: self.warning(),
            stage,
            side: self.side_shown(),
            trinity: self.trinity(),
            level_start: has_level_starts.then_some(self.choices.level_start),
            players: seats.specs().clone(),
            chosen_players: self.choices.seats.specs().clone(),
            move_list: move_list::rows(game.tree(), cursor),
            node: cursor.node(),
            ply: cursor.ply(),
            plies: cursor.plies(),
            comment: game.tree()[cursor.node()].comment.clone(),
            looking_back,
            in_variation: cursor.variation_start(game.tree()).is_some(),
            can_restore_variation: game.can_restore_variation(),
            can_undo: self.can_undo(game),
            can_hint: stage.is_at_rest(),
            can_step: is_held && stage != Stage::Over && seats.is_duel(),
            retrying: self.review.is_some() && self.mode != Mode::Review && stage != Stage::Editing,
            seeking: self.analysis.question.is_some(),
            engine: last_search.map(|search| findings::search(&self.words, &search.position, &search.found)),
            analysis: self.analysis_view(stage),
            review: self.review_view(game),
            query: exchange::query(cursor.shown()),
            bookmark: self.bookmark(game),
        }
    }

    pub(super) fn draft(&self) -> Option<&Draft> {
        self.editor.as_ref().map(|editor| &editor.draft)
    }

    fn can_undo(&self, game: &LiveGame) -> bool {
        match &self.editor {
            Some(editor) => editor.can_undo(),
            None => self.has_just_deleted(game) || self.undo_target(game).is_some(),
        }
    }

    fn side_shown(&self) -> Option<Colour> {
        match (self.draft(), self.cursor.shown().outcome()) {
            (Some(draft), _) => Some(draft.side),
            (None, Some(outcome)) => Colour::of_winner(outcome),
            (None, None) => Some(self.cursor.position().side_to_move().into()),
        }
    }

    fn trinity(&self) -> Option<TrinityView> {
        let position = self.cursor.position();
        let played_phase = position.phase()?;
        let phase = self.draft().map_or(played_phase, |draft| draft.phase);
        Some(TrinityView {
            phase,
            next_phase: (phase + 1) % 3,
            left: self.draft().map_or(position.placements_left(), |draft| draft.left),
            runs_of_four: Side::BOTH.map(|side| position.runs_of_four(side).unwrap_or(0)),
        })
    }

    fn analysis_view(&self, stage: Stage) -> Option<AnalysisView> {
        if !self.analysis.is_on {
            return None;
        }
        let values = &self.analysis.values;
        let found = if stage == Stage::Editing { None } else { values.found.as_ref() };
        Some(findings::analysis(&self.words, self.cursor.position(), found, stage.is_at_rest() && !values.done))
    }

    fn review_view(&self, game: &LiveGame) -> Option<ReviewView> {
        let review = self.shown_review()?;
        Some(coaching::review(&self.words, &game.tree().record(review.end), self.pupil(game), &review.progress))
    }

    fn status(&self, game: &LiveGame, stage: Stage) -> String {
        let position = self.cursor.position();
        let key = match stage {
            Stage::Over => return narration::result(&self.words, self.cursor.shown(), self.has_won),
            Stage::Editing => "status.editing",
            Stage::Person if self.seats(game).lone_person().is_some() => "status.yourTurn",
            Stage::Person => "status.turn",
            Stage::Thinking if position.legal_moves() == [Move::PASS] => "status.mustPass",
            Stage::Thinking => "status.thinking",
            Stage::Paused => "status.paused",
        };
        self.words.fill(key, &[("side", &self.words.side(position.side_to_move()))])
    }

    fn counts(&self, key: &str, draft: &Draft) -> String {
        let [x, o] = draft.counts();
        self.words.fill(key, &[("x", &x), ("o", &o), ("side", &self.words.side(draft.side))])
    }

    fn warning(&self) -> Option<String> {
        let position = self.cursor.position();
        let draft = match self.draft() {
            Some(draft) => draft,
            // Nobody is to move, so the counts say nothing.
            None if position.outcome().is_some() => return None,
            None => &Draft::new(position),
        };
        draft.is_miscounted(position.game()).then(|| self.counts("edit.miscounted", draft))
    }

    /// The most pressing thing that is true of the screen.
    fn note(&self, game: &LiveGame, looking_back: bool) -> Option<Note> {
        if let Some(text) = self.news(looking_back) {
            return Some(Note { text, is_news: true });
        }
        let text = match self.draft() {
            Some(draft) => self.counts("edit.counts", draft),
            None if game.tree().is_empty() => self.words.goal(game.rules()),
            None => return None,
        };
        Some(Note { text, is_news: false })
    }

    fn news(&self, looking_back: bool) -> Option<String> {
        let words = &self.words;
        let shown = self.cursor.shown();
        if self.editor.is_some() {
            return self.warning();
        }
        if let Some(notice) = &self.notice {
            return Some(self.notice_text(notice));
        }
        if let Some(Answer { question, found }) = &self.analysis.answer {
            return Some(findings::advice(words, shown.position(), *question, found));
        }
        if self.analysis.question.is_some() {
            return Some(words.get("notice.seeking"));
        }
        let remark = narration::runs(words, shown).or_else(|| narration::remark(words, shown));
        if looking_back {
            let place = words.fill("note.lookingBack", &[("ply", &self.cursor.ply()), ("plies", &self.cursor.plies())]);
            return Some(format!("{place} {}", remark.unwrap_or_else(|| words.get("note.variation"))));
        }
        if remark.is_none() && self.cursor.ply() == 0 { self.warning() } else { remark }
    }

    fn notice_text(&self, notice: &Notice) -> String {
        let key = match notice {
            Notice::Messages(messages) => {
                let sentences: Vec<_> = messages.iter().map(|error| narration::sentence(&self.words, error)).collect();
                return sentences.join(" ");
            }
            Notice::Paused => "notice.paused",
            Notice::FellBack => "notice.fellBack",
            Notice::PlayedGuess => "notice.playedGuess",
            Notice::OtherPlayers => "notice.otherPlayers",
            Notice::VariationDeleted => "notice.variationDeleted",
        };
        self.words.get(key)
    }

    fn reason(&self, game: &LiveGame) -> Option<String> {
        match &self.analysis.answer {
            _ if self.editor.is_some() => None,
            Some(Answer { question: Question::Solve, .. }) => None,
            Some(Answer { found, .. }) => findings::why(&self.words, self.cursor.position(), found),
            None => {
                let (mistake, record) = self.shown_mistake(game)?;
                Some(coaching::mistake_in_words(&self.words, &record, mistake))
            }
        }
    }

    /// The mistake whose reason belongs on the position shown, with the reviewed game.
    fn shown_mistake(&self, game: &LiveGame) -> Option<(&Mistake, Record)> {
        let review = self.shown_review()?;
        let mistakes = &review.progress.found.as_ref()?.mistakes;
        let record = game.tree().record(review.end);
        // Where one side allowed a win and the other missed it, the one that was told first comes first.
        let told = leading(&record, mistakes, self.pupil(game)).into_iter().map(|index| &mistakes[index]);
        let mistake = told.chain(mistakes).find(|mistake| coaching::shown_ply(mistake) == self.cursor.ply())?;
        Some((mistake, record))
    }

    fn board(&self, game: &LiveGame) -> BoardView {
        let shown = self.cursor.shown();
        let position = shown.position();
        let mut board = BoardView::new(shown, game.header().row_one_at_bottom);
        if let Some(draft) = self.draft() {
            draft.draw_on(&mut board, game.rules());
        } else if let Some(Answer { found, .. }) = &self.analysis.answer {
            board.hint = found.best.as_ref().and_then(|name| narration::named_cell(position, name));
            board.sketch = found.idea.as_ref().map(|idea| Sketch::new(position, idea, position.side_to_move()));
        } else if let Some((mistake, _)) = self.shown_mistake(game) {
            let before = &shown.positions()[mistake.ply];
            let winner = if mistake.is_own_idea { before.side_to_move() } else { !before.side_to_move() };
            board.hint = narration::named_cell(before, &mistake.better);
            board.sketch = mistake.idea.as_ref().map(|idea| Sketch::new(position, idea, winner));
        }
        board
    }
}
