//! Builds the view of a viewer's state.

use inarow_core::referee::Action;
use inarow_core::rules::{Move, Position};
use inarow_study::explorer::opening_name;

use super::analysis::{Answer, Question};
use super::draft::Draft;
use super::preview::Preview;
use super::{Mode, Notice, Viewer};
use crate::exchange;
use crate::game::{Impossibility, LiveGame, impossibility};
use crate::messages::{AnalysisView, ClocksView, Colour, Note, ReviewView, Stage, TrinityView, View};
use crate::present::steps::Steps;
use crate::present::{coaching, findings, move_list, narration, notes, table};

impl Viewer {
    pub(crate) fn view(&self, game: &LiveGame) -> View {
        let cursor = &self.cursor;
        let seats = self.seats(game);
        let stage = self.stage(game);
        let is_held = self.mode != Mode::Play && stage != Stage::Editing;
        let looking_back = is_held && cursor.has_later_moves();
        let has_level_starts = !game.rules().openings().level_starts.is_empty();
        let last_search = self.analysis.last_search.as_ref();
        let board = self.board(game);
        let is_free = game.live_table().is_none();
        let is_startable = stage != Stage::Over && *cursor.position() != Position::new(game.rules());
        View {
            legend: self.legend(&board),
            board,
            line: self.line_view(game),
            clocks: self.clocks(game),
            table: game.table().map(|shared| table::view(&self.words, shared)),
            rule: game.rule().map(|rule| rule.name),
            steps: self.steps_view(game),
            opening_name: opening_name(cursor.shown()),
            start: is_startable.then(|| cursor.position().to_string()),
            at: game.position_id(cursor.node()),
            status: self.status(game, stage),
            note: self.note(game, looking_back),
            reason: self.reason(game),
            goal: self.words.goal(game.rules()),
            warning: self.warning(game),
            stage,
            side: self.side_shown(game),
            trinity: self.trinity(),
            level_start: has_level_starts.then_some(self.choices.level_start),
            players: seats.specs().clone(),
            chosen_players: self.choices.seats.specs().clone(),
            move_list: move_list::rows(game.tree(), cursor),
            node: cursor.node(),
            ply: cursor.ply(),
            plies: cursor.plies(),
            comment: game.tree()[cursor.node()].notes.comment.clone(),
            notes: notes::view(&self.words, game, cursor.node()),
            looking_back,
            in_variation: cursor.variation_start(game.tree()).is_some(),
            can_restore_variation: game.can_restore_variation(),
            can_undo: is_free && self.can_undo(game),
            can_hint: is_free && stage.is_at_rest(),
            can_step: is_held && stage != Stage::Over && seats.is_duel(),
            retrying: self.review.is_some() && self.mode != Mode::Review && stage != Stage::Editing,
            seeking: self.analysis.question.is_some(),
            engine: last_search.map(|search| findings::search(&self.words, &search.position, &search.found)),
            analysis: self.analysis_view(stage),
            review: self.review_view(game),
            query: self.query(game),
            position_query: exchange::query(cursor.shown()),
            bookmark: self.bookmark(game),
        }
    }

    /// A shared game has a link of its own, for as long as its end is shown or is yet to come.
    fn query(&self, game: &LiveGame) -> String {
        match game.table() {
            Some(table) if table.is_live() || self.cursor.node() == game.played() => exchange::table_query(table),
            _ if let Some(rule) = game.live_opening().and(game.rule()) => {
                format!("?game={}&rule={}", game.rules(), rule.name)
            }
            _ => exchange::query(self.cursor.shown()),
        }
    }

    fn clocks(&self, game: &LiveGame) -> Option<ClocksView> {
        let running = game.clocks_run().then(|| self.cursor.position().side_to_move().into());
        Some(ClocksView { left_ms: game.left_ms()?, running })
    }

    pub(super) fn draft(&self) -> Option<&Draft> {
        self.editor.as_ref().map(|editor| &editor.draft)
    }

    fn can_undo(&self, game: &LiveGame) -> bool {
        match &self.editor {
            Some(editor) => editor.can_undo(),
            None if game.live_opening().is_some() => game.last_persons_step().is_some(),
            None => self.has_just_deleted(game) || self.undo_target(game).is_some(),
        }
    }

    fn side_shown(&self, game: &LiveGame) -> Option<Colour> {
        let terminated = game.termination_at(self.cursor.node()).map(|(outcome, _)| outcome);
        let previewed = self.previewed();
        let shown = previewed.as_ref().unwrap_or(self.cursor.shown());
        match (self.draft(), shown.outcome().or(terminated)) {
            (Some(draft), _) => Some(draft.side),
            (None, Some(outcome)) => Colour::of_winner(outcome),
            (None, None) => Some(shown.position().side_to_move().into()),
        }
    }

    fn trinity(&self) -> Option<TrinityView> {
        let played = TrinityView::of(self.cursor.position())?;
        let drafted = self.draft().map(|draft| TrinityView::new(draft.phase, draft.left, played.runs_of_four));
        drafted.or(Some(played))
    }

    fn analysis_view(&self, stage: Stage) -> Option<AnalysisView> {
        if !self.analysis.is_on {
            return None;
        }
        let values = &self.analysis.values;
        let found = if stage == Stage::Editing { None } else { values.found.as_ref() };
        let is_running = stage.is_at_rest() && !values.done;
        Some(findings::analysis(
            &self.words,
            self.cursor.shown(),
            &self.analysis.focus(self.cursor.position()),
            found,
            is_running,
        ))
    }

    fn review_view(&self, game: &LiveGame) -> Option<ReviewView> {
        let review = self.shown_review()?;
        Some(coaching::review(&self.words, &game.tree().record(review.end), self.pupil(game), &review.progress))
    }

    fn status(&self, game: &LiveGame, stage: Stage) -> String {
        if let Some(record) = self.previewed() {
            let side = self.words.side(record.position().side_to_move());
            return match record.outcome() {
                Some(_) => narration::result(&self.words, &record, false),
                None => self.words.fill("status.paused", &[("side", &side)]),
            };
        }
        let position = self.cursor.position();
        let key = match stage {
            Stage::Over if let Some((outcome, termination)) = game.termination_at(self.cursor.node()) => {
                return narration::termination(&self.words, outcome, termination);
            }
            _ if let Some(shared) = game.live_table() => return table::status(&self.words, shared),
            Stage::Over => return narration::result(&self.words, self.cursor.shown(), self.has_won),
            Stage::Editing => "status.editing",
            _ if let Some(steps) = self.steps(game) => return steps.status(stage),
            Stage::Person if self.seats(game).lone_person().is_some() => "status.yourTurn",
            Stage::Person | Stage::Waiting => "status.turn",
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

    fn warning(&self, game: &LiveGame) -> Option<String> {
        let rules = game.rules();
        let draft = match self.draft() {
            Some(draft) => draft,
            None if *game.tree().start() == Position::new(rules) => return None,
            None => &Draft::new(self.cursor.position()),
        };
        let found = match draft.finish(rules) {
            Ok(position) => impossibility(&position)?,
            Err(_) => draft.is_miscounted(rules).then_some(Impossibility::Counts)?,
        };
        Some(match found {
            Impossibility::Counts => self.counts("edit.miscounted", draft),
            Impossibility::LateLine(side) => self.words.fill("edit.lateLine", &[("side", &self.words.side(side))]),
            Impossibility::Stacking => self.words.get("edit.stacking"),
        })
    }

    /// The most pressing thing that is true of the screen.
    fn note(&self, game: &LiveGame, looking_back: bool) -> Option<Note> {
        if let Some(text) = self.news(game, looking_back) {
            return Some(Note { text, is_news: true });
        }
        let text = match self.draft() {
            Some(draft) => self.counts("edit.counts", draft),
            None if game.tree().is_empty() => self.words.goal(game.rules()),
            None => return None,
        };
        Some(Note { text, is_news: false })
    }

    fn news(&self, game: &LiveGame, looking_back: bool) -> Option<String> {
        let words = &self.words;
        let shown = self.cursor.shown();
        if self.editor.is_some() {
            return self.warning(game);
        }
        if let Some(notice) = &self.notice {
            return Some(self.notice_text(notice));
        }
        if let Some(Preview { line, shown: played @ 1.. }) = &self.preview {
            return Some(words.fill("note.preview", &[("ply", played), ("plies", &line.len())]));
        }
        if let Some(news) = self.news_of_steps(game).filter(|_| !looking_back) {
            return Some(news);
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
            let is_free = game.live_table().is_none() && game.live_opening().is_none();
            let advice = is_free.then(|| words.get("note.variation"));
            return Some(remark.or(advice).map_or(place.clone(), |more| format!("{place} {more}")));
        }
        if remark.is_none() && self.cursor.ply() == 0 { self.warning(game) } else { remark }
    }

    fn news_of_steps(&self, game: &LiveGame) -> Option<String> {
        if let Some(shared) = game.live_table() {
            return table::steps(&self.words, shared).news();
        }
        let steps = Steps::on_screen(&self.words, game.fresh_opening()?, game.seats());
        match &self.analysis.answer {
            Some(Answer { found, .. }) => {
                let action = Action::parse(found.step.as_ref()?, self.cursor.position()).ok()?;
                Some(self.words.fill("advice.guess", &[("move", &steps.label(action))]))
            }
            None => steps.news().filter(|_| self.analysis.question.is_none()),
        }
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
            Notice::OtherClock => "notice.otherClock",
            Notice::TakenBack => "notice.takenBack",
            Notice::OlderLink => "notice.olderLink",
            Notice::PlayedElsewhere => "notice.playedElsewhere",
            Notice::VariationDeleted => "notice.variationDeleted",
        };
        self.words.get(key)
    }

    fn reason(&self, game: &LiveGame) -> Option<String> {
        match &self.analysis.answer {
            _ if self.editor.is_some() || game.live_opening().is_some() => None,
            Some(Answer { question: Question::Solve, .. }) => None,
            Some(Answer { found, .. }) => findings::why(&self.words, self.cursor.position(), found),
            None => {
                let (mistake, record) = self.shown_mistake(game)?;
                Some(coaching::mistake_in_words(&self.words, &record, mistake))
            }
        }
    }
}
