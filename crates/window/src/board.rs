//! The board: a picture of the cells, with one button for each column or cell.

use eframe::egui::{
    Align2, Color32, FontId, Painter, Pos2, Rect, Role, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, pos2, vec2,
};
use inarow_controller::{BoardView, CellView, Playing, Stage};

use super::effects::Effect;
use super::theme::rgb;
use super::{Scene, art};

/// The width of the frame, in cells.
const RIM: f32 = 0.36;
const LARGEST_CELL: f32 = 150.0;

/// Where the cells are on screen.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub grid: Rect,
    pub cell: f32,
    columns: usize,
    /// Of a stone, in cells.
    radius: f32,
    /// The number of the last row, if that is drawn at the top.
    top_row: Option<usize>,
}

impl Layout {
    fn new(room: Rect, board: &BoardView) -> Self {
        let cells = vec2(board.columns as f32, board.rows as f32);
        // Discs wait in a row above the board.
        let above = vec2(0.0, if board.drops { 0.9 } else { 0.0 });
        let cell = (room.size() / (cells + above + Vec2::splat(2.0 * RIM))).min_elem().clamp(1.0, LARGEST_CELL).floor();
        Self {
            grid: Rect::from_center_size(room.center() + above * cell / 2.0, cells * cell),
            cell,
            columns: board.columns,
            radius: if board.stones { 0.47 } else { 0.39 },
            top_row: (board.row_one_at_bottom == Some(true)).then_some(board.rows - 1),
        }
    }

    pub fn centre(&self, index: usize) -> Pos2 {
        let row = (index / self.columns).abs_diff(self.top_row.unwrap_or(0));
        self.grid.min + vec2((index % self.columns) as f32 + 0.5, row as f32 + 0.5) * self.cell
    }

    pub fn above(&self, index: usize) -> Pos2 {
        self.centre(index % self.columns) - vec2(0.0, (0.98 + RIM) * self.cell)
    }

    pub fn radius(&self) -> f32 {
        self.cell * self.radius
    }

    fn square(&self, index: usize) -> Rect {
        Rect::from_center_size(self.centre(index), Vec2::splat(self.cell))
    }
}

pub(super) fn show(ui: &mut Ui, scene: &mut Scene<'_>, effect: Option<&Effect>) {
    let board = &scene.view.board;
    let layout = Layout::new(ui.available_rect_before_wrap(), board);
    let painter = ui.painter().clone();
    // An undo can take a stone away in the middle of its animation.
    let effect = effect.filter(|effect| effect.cell().is_some() && effect.cell() == board.last.first().copied());
    let moving = effect.and_then(Effect::cell);

    draw_frame(&painter, layout, board);
    for (index, cell) in board.cells.iter().enumerate() {
        if board.drops {
            painter.circle(
                layout.centre(index),
                layout.radius(),
                scene.palette.page,
                (layout.cell * 0.03, art::FRAME_DEEP),
            );
        } else if !board.stones {
            draw_tile(&painter, layout.square(index), cell, board.phased);
        }
        if cell.forbidden {
            let pen = Stroke::new(layout.cell * 0.07, rgb(0xb3261e));
            let arm = Vec2::splat(layout.cell * 0.16);
            painter.circle(layout.centre(index), layout.cell * 0.22, art::WOOD, pen);
            painter.line_segment([layout.centre(index) - arm, layout.centre(index) + arm], pen);
        }
        if moving != Some(index)
            && let Some(colour) = cell.stone
        {
            art::stone(&painter, layout.centre(index), layout.radius(), scene.piece(colour));
            if *scene.shows_numbers
                && let Some(number) = cell.number
            {
                write(&painter, layout, index, number, scene.piece(colour).ink());
            }
        }
    }
    if let Some(effect) = effect {
        effect.draw(&painter, layout, board, ui.input(|input| input.time));
    }
    draw_marks(&painter, layout, scene, moving.is_some());
    add_buttons(ui, scene, layout);
}

/// The rings on the last move, a winning line and a hint, and the sketch of a win.
fn draw_marks(painter: &Painter, layout: Layout, scene: &Scene<'_>, is_moving: bool) {
    let board = &scene.view.board;
    let ring = |index, width: f32, colour| {
        painter.circle_stroke(layout.centre(index), layout.radius(), (layout.cell * width, colour))
    };
    let bright = if board.stones { rgb(0xd92d20) } else { Color32::WHITE };
    // A disc gets its ring once it has landed.
    if !(board.drops && is_moving) {
        for &index in &board.last {
            ring(index, if board.stones { 0.06 } else { 0.035 }, bright);
        }
    }
    for &index in &board.winning {
        ring(index, 0.09, bright);
    }
    if let Some(sketch) = &board.sketch {
        for (order, &(index, colour)) in sketch.ghosts.iter().enumerate() {
            painter.circle_filled(layout.centre(index), layout.cell * 0.3, scene.piece(colour).fill());
            write(painter, layout, index, order + 1, scene.piece(colour).ink());
        }
        for &index in &sketch.marked {
            ring(index, 0.06, rgb(0xd946ef));
        }
        for &index in &sketch.targets {
            painter.circle_filled(layout.centre(index), layout.cell * 0.3, scene.piece(sketch.side).fill());
            write(painter, layout, index, "!", scene.piece(sketch.side).ink());
        }
    }
    if let Some(index) = board.hint {
        ring(index, 0.07, if board.drops || board.stones { rgb(0x12aa5a) } else { rgb(0x7dffb8) });
    }
}

fn write(painter: &Painter, layout: Layout, index: usize, text: impl ToString, ink: Color32) {
    painter.text(layout.centre(index), Align2::CENTER_CENTER, text, FontId::proportional(layout.cell * 0.42), ink);
}

/// The lines on which stones stand, and the star points that help the eye.
fn draw_lines(painter: &Painter, layout: Layout, board: &BoardView) {
    let lines = layout.grid.shrink(layout.cell / 2.0);
    let pen = Stroke::new(1.0, art::WOOD_INK);
    for column in 0..board.columns {
        painter.vline(layout.centre(column).x, lines.y_range(), pen);
    }
    for row in 0..board.rows {
        painter.hline(lines.x_range(), layout.centre(row * board.columns).y, pen);
    }
    for &index in &board.stars {
        painter.circle_filled(layout.centre(index), layout.cell * 0.09, art::WOOD_INK);
    }
}

fn draw_frame(painter: &Painter, layout: Layout, board: &BoardView) {
    let rim = layout.cell * RIM;
    let face = if board.stones { art::WOOD } else { art::FRAME };
    let deep = if board.stones { art::WOOD_DEEP } else { art::FRAME_DEEP };
    let ink = if board.stones { art::WOOD_INK } else { rgb(0xdbe4ff) };
    let frame = layout.grid.expand(rim);
    let rounding = (rim * 1.2).min(24.0);
    painter.rect_filled(frame.translate(vec2(0.0, (layout.cell * 0.08).min(6.0))), rounding, deep);
    painter.rect_filled(frame, rounding, face);
    if board.stones {
        draw_lines(painter, layout, board);
    }
    let font = FontId::proportional((rim * 0.65).clamp(7.0, 14.0));
    let label = |at, text: &str| painter.text(at, Align2::CENTER_CENTER, text, font.clone(), ink);
    let out = (layout.cell + rim) / 2.0;
    for (index, cell) in board.cells.iter().enumerate() {
        let (column, row) = cell.name.split_at(if board.drops { cell.name.len() } else { 1 });
        if index < board.columns {
            label(pos2(layout.centre(index).x, layout.grid.bottom() + rim / 2.0), column);
        }
        if index % board.columns == 0 {
            label(layout.centre(index) - vec2(out, 0.0), row);
        }
    }
}

/// Only where few cells are legal, as in Trinity, are they marked.
fn draw_tile(painter: &Painter, square: Rect, cell: &CellView, mark_legal: bool) {
    let size = square.width();
    let tile = square.shrink((size * 0.04).max(1.0));
    let plain = if cell.in_phase { art::TILE_LIT } else { art::TILE };
    painter.rect_filled(tile, size * 0.15, cell.power.map_or(plain, art::power_fill));
    if let Some(power) = cell.power {
        art::sign(painter, tile.center(), size * 0.27, power);
    }
    if cell.legal && mark_legal {
        painter.rect_stroke(tile, size * 0.15, (size * 0.04, Color32::WHITE), StrokeKind::Inside);
        if cell.power.is_none() {
            painter.circle_filled(tile.center(), size * 0.11, Color32::WHITE);
        }
    }
}

fn add_buttons(ui: &Ui, scene: &mut Scene<'_>, layout: Layout) {
    let view = scene.view;
    let board = &view.board;
    let count = if board.drops { board.columns } else { board.cells.len() };
    for (index, cell) in board.cells.iter().enumerate().take(count) {
        let mut area = layout.square(index);
        let mut centre = layout.centre(index);
        let mut name = cell.name.clone();
        let mut open = cell.legal;
        if board.drops {
            centre = layout.above(index);
            area.min.y = centre.y - layout.radius();
            area.max.y = layout.grid.max.y;
            name = scene.words.fill("board.column", &[("column", &cell.name)]);
            open = board.cells.iter().any(|other| other.legal && other.name == cell.name);
        }
        let response = ui.interact(area, ui.make_persistent_id(("cell", index)), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));
        let is_aimed_at = open && view.stage == Stage::Person && (response.hovered() || response.has_focus());
        if is_aimed_at && let Some(colour) = view.side {
            let mut faint = ui.painter().clone();
            faint.multiply_opacity(if board.drops { 1.0 } else { 0.6 });
            art::stone(&faint, centre, layout.radius() * 0.9, scene.piece(colour));
        } else if board.drops && open {
            let arrow =
                [vec2(-0.12, -0.06), vec2(0.0, 0.06), vec2(0.12, -0.06)].map(|point| centre + point * layout.cell);
            ui.painter().line(arrow.to_vec(), Stroke::new(layout.cell * 0.04, scene.palette.muted));
        }
        if response.has_focus() {
            ui.painter().rect_stroke(area, 6.0, (2.0, rgb(0x7dffb8)), StrokeKind::Inside);
        }
        if response.clicked() {
            scene.ask(Playing::Play { cell: index, at: view.at.clone() });
        }
    }
}
