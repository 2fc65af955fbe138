//! A diagram as PNG. Each shape is known by the distance to its edge, which also smooths that edge.

use anyhow::Result;
use inarow_study::diagram::{Colour, Diagram, Point, Shape};
use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};

/// Text of at least this size gets the larger of the two fonts.
const LARGE_TEXT: i32 = 24;

struct Canvas {
    width: i32,
    height: i32,
    /// Red, green, blue and opacity, row by row.
    pixels: Vec<[u8; 4]>,
}

pub fn encode(diagram: &Diagram) -> Result<Vec<u8>> {
    let &Diagram { width, height, .. } = diagram;
    let mut canvas = Canvas { width, height, pixels: vec![[0; 4]; (width * height) as usize] };
    for shape in &diagram.shapes {
        canvas.draw(shape);
    }
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder.add_itxt_chunk("Title".into(), diagram.title.clone())?;
    let mut writer = encoder.write_header()?;
    writer.write_image_data(canvas.pixels.as_flattened())?;
    writer.finish()?;
    Ok(bytes)
}

impl Canvas {
    fn draw(&mut self, shape: &Shape) {
        match *shape {
            Shape::Panel { size, radius, colour } => self.fill([0, 0], size, 0, colour, |x, y| {
                let beyond = |at: f32, length: i32| (at - at.clamp(radius as f32, (length - radius) as f32)).abs();
                beyond(x, size[0]).hypot(beyond(y, size[1])) - radius as f32
            }),
            Shape::Disc { centre, radius, colour } => {
                self.fill(centre, centre, radius, colour, |x, y| distance(centre, centre, x, y) - radius as f32);
            }
            Shape::Ring { centre, radius, width, colour } => {
                self.fill(centre, centre, radius + width, colour, |x, y| {
                    (distance(centre, centre, x, y) - radius as f32).abs() - width as f32 / 2.0
                })
            }
            Shape::Line { from, to, width, colour } => {
                self.fill(from, to, width, colour, |x, y| distance(from, to, x, y) - width as f32 / 2.0);
            }
            Shape::Text { centre, size, ref text, colour } => self.write(centre, size, text, colour),
        }
    }

    /// Paints where `outside` is negative, which is within `reach` of the box that two corners span.
    fn fill(&mut self, one: Point, other: Point, reach: i32, colour: Colour, outside: impl Fn(f32, f32) -> f32) {
        let span = |axis: usize| one[axis].min(other[axis]) - reach..=one[axis].max(other[axis]) + reach;
        for y in span(1) {
            for x in span(0) {
                self.blend([x, y], colour, (0.5 - outside(x as f32 + 0.5, y as f32 + 0.5)).clamp(0.0, 1.0));
            }
        }
    }

    /// The font has only ASCII.
    fn write(&mut self, centre: Point, size: i32, text: &str, colour: Colour) {
        let height = if size >= LARGE_TEXT { RasterHeight::Size32 } else { RasterHeight::Size24 };
        let advance = get_raster_width(FontWeight::Bold, height) as i32;
        let left = centre[0] - advance * text.chars().count() as i32 / 2;
        let top = centre[1] - height.val() as i32 / 2;
        let raster = |symbol| get_raster(symbol, FontWeight::Bold, height);
        for (glyph, index) in text.chars().filter_map(|symbol| raster(symbol).or(raster('?'))).zip(0..) {
            for (row, y) in glyph.rows().zip(top..) {
                for (&ink, x) in row.iter().zip(left + index * advance..) {
                    self.blend([x, y], colour, f32::from(ink) / 255.0);
                }
            }
        }
    }

    fn blend(&mut self, [x, y]: Point, colour: Colour, share: f32) {
        if share == 0.0 || !(0..self.width).contains(&x) || !(0..self.height).contains(&y) {
            return;
        }
        let [_, red, green, blue] = colour.to_be_bytes();
        let pixel = &mut self.pixels[(y * self.width + x) as usize];
        if pixel[3] == 0 {
            *pixel = [red, green, blue, 0];
        }
        for (old, new) in pixel.iter_mut().zip([red, green, blue, u8::MAX]) {
            *old = (f32::from(*old) * (1.0 - share) + f32::from(new) * share).round() as u8;
        }
    }
}

/// From a pixel to the nearest point between two others.
fn distance(from: Point, to: Point, x: f32, y: f32) -> f32 {
    let run = (to[0] - from[0]) as f32;
    let rise = (to[1] - from[1]) as f32;
    let across = x - from[0] as f32;
    let down = y - from[1] as f32;
    let along = ((across * run + down * rise) / (run * run + rise * rise).max(1.0)).clamp(0.0, 1.0);
    (across - along * run).hypot(down - along * rise)
}
