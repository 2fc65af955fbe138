//! A picture of a position, as plain shapes that any drawing can be made of.

mod emoji;
mod svg;

pub use emoji::emoji;
use inarow_core::formats::Notes;
use inarow_core::rules::{Game, Record, Side, Special};

use crate::marks::{Mark, marks};

/// Red, green and blue, as in `0xe8392f`.
pub type Colour = u32;
/// Pixels from the left and from the top.
pub type Point = [i32; 2];

const CELL: i32 = 64;
/// Around the cells, for the names of the columns and rows.
const MARGIN: i32 = 40;
const LARGE_TEXT: i32 = 28;
const SMALL_TEXT: i32 = 20;
/// A longer label would cover its neighbours.
const LONGEST_LABEL: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shape {
    Panel { size: Point, radius: i32, colour: Colour },
    Disc { centre: Point, radius: i32, colour: Colour },
    Ring { centre: Point, radius: i32, width: i32, colour: Colour },
    Line { from: Point, to: Point, width: i32, colour: Colour },
    Text { centre: Point, size: i32, text: String, colour: Colour },
}

/// How a position is to be drawn.
#[derive(Clone, Copy, Debug, Default)]
pub struct Style {
    pub row_one_at_bottom: bool,
    /// Whether stones show the moves that placed them.
    pub is_numbered: bool,
}

/// Shapes, the lowest first.
#[derive(Clone, Debug)]
pub struct Diagram {
    pub width: i32,
    pub height: i32,
    /// The game and the position, for whoever cannot see the picture.
    pub title: String,
    pub shapes: Vec<Shape>,
}

/// A fill, and the ink that can be read on it.
#[derive(Clone, Copy)]
struct Paint {
    fill: Colour,
    ink: Colour,
}

struct Palette {
    board: Paint,
    empty: Paint,
    stones: [Paint; 2],
    edges: [Colour; 2],
    accent: Colour,
}

const WOOD: Palette = Palette {
    board: Paint { fill: 0xe6bd74, ink: 0x5c431a },
    empty: Paint { fill: 0xe6bd74, ink: 0x12245c },
    stones: [Paint { fill: 0x1c1d22, ink: 0xffffff }, Paint { fill: 0xfbfaf6, ink: 0x17181d }],
    edges: [0x08080b, 0x6e6a5e],
    accent: 0xd92d20,
};
const RACK: Palette = Palette {
    board: Paint { fill: 0x2450c8, ink: 0xffffff },
    empty: Paint { fill: 0xf7f4ed, ink: 0x12245c },
    stones: [Paint { fill: 0xe8392f, ink: 0xffffff }, Paint { fill: 0xffcb2e, ink: 0x3b2a00 }],
    edges: [0xa81b16, 0xc98d00],
    accent: 0xffffff,
};

impl Diagram {
    /// The end of a record, with the marks in its notes.
    pub fn new(record: &Record, notes: &Notes, style: Style) -> Self {
        let game = record.game();
        let width = 2 * MARGIN + CELL * game.columns() as i32;
        let height = 2 * MARGIN + CELL * game.rows() as i32;
        let palette = if game.is_five_in_a_row() { &WOOD } else { &RACK };
        let panel = Shape::Panel { size: [width, height], radius: 20, colour: palette.board.fill };
        let mut painter = Painter { game, style, palette, shapes: vec![panel] };
        painter.draw_names();
        if game.is_five_in_a_row() {
            painter.draw_lines();
        }
        painter.draw_cells(record, &marks(&notes.properties, game));
        Self { width, height, title: format!("{game}: {record}"), shapes: painter.shapes }
    }
}

struct Painter {
    game: Game,
    style: Style,
    palette: &'static Palette,
    shapes: Vec<Shape>,
}

impl Painter {
    fn centre(&self, (row, column): (usize, usize)) -> Point {
        let is_turned = self.style.row_one_at_bottom && self.game.places_anywhere();
        let line = if is_turned { self.game.rows() - 1 - row } else { row };
        [column, line].map(|index| MARGIN + CELL / 2 + CELL * index as i32)
    }

    fn write(&mut self, centre: Point, size: i32, text: String, colour: Colour) {
        self.shapes.push(Shape::Text { centre, size, text, colour });
    }

    fn draw_names(&mut self) {
        let game = self.game;
        let ink = self.palette.board.ink;
        let near = MARGIN / 2 + 2;
        let far = |cells: usize| 2 * MARGIN + CELL * cells as i32 - near;
        for column in 0..game.columns() {
            let letter = char::from(b'a' + column as u8);
            let name = if game.has_gravity() { (column + 1).to_string() } else { letter.to_string() };
            for y in [near, far(game.rows())] {
                self.write([self.centre((0, column))[0], y], SMALL_TEXT, name.clone(), ink);
            }
        }
        for row in (0..game.rows()).filter(|_| !game.has_gravity()) {
            for x in [near, far(game.columns())] {
                self.write([x, self.centre((row, 0))[1]], SMALL_TEXT, (row + 1).to_string(), ink);
            }
        }
    }

    fn draw_lines(&mut self) {
        let colour = self.palette.board.ink;
        let last_row = self.game.rows() - 1;
        let last_column = self.game.columns() - 1;
        let across = (0..=last_row).map(|row| ((row, 0), (row, last_column)));
        let down = (0..=last_column).map(|column| ((0, column), (last_row, column)));
        for (from, to) in across.chain(down) {
            self.shapes.push(Shape::Line { from: self.centre(from), to: self.centre(to), width: 2, colour });
        }
        for star in stars(self.game) {
            self.shapes.push(Shape::Disc { centre: self.centre(star), radius: 6, colour });
        }
    }

    fn draw_cells(&mut self, record: &Record, marks: &[((usize, usize), Mark)]) {
        let position = record.position();
        let landings: Vec<_> =
            record.positions().iter().zip(record.moves()).map(|(before, &played)| before.landing(played)).collect();
        let winning = position.winning_cells();
        for place in self.game.places() {
            let centre = self.centre(place);
            let stone = position.stone(place.0, place.1);
            let mark = marks.iter().find(|(at, _)| *at == place).map(|(_, mark)| mark);
            let ink = self.draw_stone(centre, stone, mark.is_some());
            let number = landings.iter().rposition(|&landing| landing == Some(place)).filter(|_| stone.is_some());
            let is_last = number.is_some_and(|index| index + 1 == landings.len());
            match (mark, number, position.special(place.0, place.1)) {
                (Some(mark), ..) => self.draw_mark(centre, mark, ink),
                (_, Some(index), _) if self.style.is_numbered => self.draw_label(centre, &(index + 1).to_string(), ink),
                _ if is_last => self.shapes.push(Shape::Disc { centre, radius: 7, colour: ink }),
                (_, _, Some(special)) if stone.is_none() => self.draw_label(centre, initial(special), ink),
                _ => {}
            }
            if winning.contains(&place) || (is_last && self.style.is_numbered) {
                self.shapes.push(Shape::Ring { centre, radius: 29, width: 4, colour: self.palette.accent });
            }
        }
    }

    /// Returns the ink that can be read there. A mark on an empty crossing hides the lines under it.
    fn draw_stone(&mut self, centre: Point, stone: Option<Side>, is_marked: bool) -> Colour {
        let has_lines = self.game.is_five_in_a_row();
        let radius = if has_lines { 30 } else { 27 };
        let Some(side) = stone else {
            if is_marked || !has_lines {
                self.shapes.push(Shape::Disc { centre, radius: radius.min(27), colour: self.palette.empty.fill });
            }
            return self.palette.empty.ink;
        };
        let paint = self.palette.stones[side as usize];
        self.shapes.push(Shape::Disc { centre, radius, colour: self.palette.edges[side as usize] });
        self.shapes.push(Shape::Disc { centre, radius: radius - 2, colour: paint.fill });
        paint.ink
    }

    fn draw_label(&mut self, centre: Point, label: &str, ink: Colour) {
        let text: String = label.chars().take(LONGEST_LABEL).collect();
        let size = if text.chars().count() > 2 { SMALL_TEXT } else { LARGE_TEXT };
        self.write(centre, size, text, ink);
    }

    fn draw_mark(&mut self, centre: Point, mark: &Mark, colour: Colour) {
        let strokes: &[&[Point]] = match mark {
            Mark::Label(text) => return self.draw_label(centre, text, colour),
            Mark::Circle => return self.shapes.push(Shape::Ring { centre, radius: 14, width: 4, colour }),
            Mark::Triangle => &[&[[0, -17], [15, 10], [-15, 10], [0, -17]]],
            Mark::Square => &[&[[-12, -12], [12, -12], [12, 12], [-12, 12], [-12, -12]]],
            Mark::Cross => &[&[[-12, -12], [12, 12]], &[[-12, 12], [12, -12]]],
        };
        let at = |[x, y]: Point| [centre[0] + x, centre[1] + y];
        for ends in strokes.iter().flat_map(|corners| corners.windows(2)) {
            self.shapes.push(Shape::Line { from: at(ends[0]), to: at(ends[1]), width: 4, colour });
        }
    }
}

fn initial(special: Special) -> &'static str {
    match special {
        Special::Mystic => "M",
        Special::Bomb => "B",
        Special::Sabotage => "S",
    }
}

/// The crossings that bear a dot: the centre, and the fourth point in from each corner of a board that has room for them.
pub fn stars(game: Game) -> impl Iterator<Item = (usize, usize)> {
    let rows = game.rows();
    let columns = game.columns();
    game.places().filter(move |&(row, column)| {
        let in_from_edge = [row.min(rows - 1 - row), column.min(columns - 1 - column)];
        let is_centre = 2 * row + 1 == rows && 2 * column + 1 == columns;
        game.is_five_in_a_row() && (is_centre || (rows.min(columns) > 10 && in_from_edge == [3, 3]))
    })
}
