//! What a viewer's board shows: the position, and over it a hint, a mistake's reason or a line that is stepped through.

use inarow_core::rules::{Move, Record, Side};
use inarow_engine::coach::{Idea, Mistake, leading};

use super::Viewer;
use super::analysis::Answer;
use super::preview::Preview;
use crate::game::LiveGame;
use crate::messages::{BoardView, LineView, Sketch};
use crate::present::{coaching, findings, narration, table};

impl Viewer {
    /// The mistake whose reason belongs on the position shown, with the reviewed game.
    pub(super) fn shown_mistake(&self, game: &LiveGame) -> Option<(&Mistake, Record)> {
        let review = self.shown_review()?;
        let mistakes = &review.progress.found.as_ref()?.mistakes;
        let record = game.tree().record(review.end);
        // Where one side allowed a win and the other missed it, the one that was told first comes first.
        let told = leading(&record, mistakes, self.pupil(game)).into_iter().map(|index| &mistakes[index]);
        let mistake = told.chain(mistakes).find(|mistake| coaching::shown_ply(mistake) == self.cursor.ply())?;
        Some((mistake, record))
    }

    /// The win that a hint or a mistake is about, and whose it is.
    fn shown_idea(&self, game: &LiveGame) -> Option<(&Idea, Side)> {
        match &self.analysis.answer {
            _ if self.editor.is_some() => None,
            Some(Answer { found, .. }) => Some((found.idea.as_ref()?, self.cursor.position().side_to_move())),
            None => {
                let (mistake, record) = self.shown_mistake(game)?;
                let mover = record.positions()[mistake.ply].side_to_move();
                Some((mistake.idea.as_ref()?, if mistake.is_own_idea { mover } else { !mover }))
            }
        }
    }

    /// The line that is being stepped through, or else that of the idea shown.
    pub(super) fn line_view(&self, game: &LiveGame) -> Option<LineView> {
        let (names, shown) = match &self.preview {
            Some(preview) => (preview.line.iter().map(Move::to_string).collect(), preview.shown),
            None => (self.shown_idea(game)?.0.line.clone(), 0),
        };
        let moves = findings::line_moves(self.cursor.position(), &names);
        (!moves.is_empty()).then_some(LineView { moves, shown })
    }

    pub(super) fn legend(&self, board: &BoardView) -> Option<String> {
        let sketch = board.sketch.as_ref().filter(|sketch| !sketch.targets.is_empty())?;
        Some(self.words.fill("sketch.legend", &[("side", &self.words.side(sketch.side))]))
    }

    pub(super) fn board(&self, game: &LiveGame) -> BoardView {
        if let Some((preview, record)) = self.preview.as_ref().zip(self.previewed()) {
            return self.previewed_board(game, preview, &record);
        }
        let shown = self.cursor.shown();
        let position = shown.position();
        let mut board = BoardView::new(shown, game.header().row_one_at_bottom);
        if let Some(draft) = self.draft() {
            draft.draw_on(&mut board, game.rules());
        } else if let Some(Answer { found, .. }) = &self.analysis.answer {
            board.hint = found.best.as_ref().and_then(|name| narration::named_cell(position, name));
        } else if let Some((mistake, _)) = self.shown_mistake(game) {
            board.hint = narration::named_cell(&shown.positions()[mistake.ply], &mistake.better);
        }
        board.sketch = self.shown_idea(game).and_then(|(idea, winner)| Sketch::new(position, idea, 0, winner));
        if let Some(shared) = game.live_table() {
            table::steps(&self.words, shared).mark_board(&mut board, self.cursor.node() == game.played());
        } else if let Some(steps) = self.steps(game).filter(|_| self.editor.is_none()) {
            steps.mark_board(&mut board, self.cursor.node() == game.played());
        } else if game.termination_at(self.cursor.node()).is_some() {
            board.close();
        }
        board
    }

    fn previewed_board(&self, game: &LiveGame, preview: &Preview, record: &Record) -> BoardView {
        let mut board = BoardView::new(record, game.header().row_one_at_bottom);
        board.close();
        let names: Vec<String> = preview.line.iter().map(Move::to_string).collect();
        let idea = self.shown_idea(game).filter(|(idea, _)| idea.line == names);
        board.sketch = idea.and_then(|(idea, winner)| Sketch::new(record.position(), idea, preview.shown, winner));
        board
    }
}
