//! The report's plots, as SVG. The style sheet recolours their greys for a dark page.

use std::error::Error;
use std::ops::Range;

use plotters::coord::Shift;
use plotters::coord::ranged1d::ValueFormatter;
use plotters::prelude::*;

use crate::layout::{grouped, milliseconds};
use crate::results::Rating;

type Drawn<T = ()> = Result<T, Box<dyn Error>>;

const SIZE: (u32, u32) = (460, 270);
const GREY: RGBColor = RGBColor(0x80, 0x86, 0x92);
/// Okabe and Ito's colours, which stay apart for colour-blind readers.
const COLOURS: [RGBColor; 7] = [
    RGBColor(0x00, 0x72, 0xb2),
    RGBColor(0xe6, 0x9f, 0x00),
    RGBColor(0x00, 0x9e, 0x73),
    RGBColor(0xcc, 0x79, 0xa7),
    RGBColor(0xd5, 0x5e, 0x00),
    RGBColor(0x56, 0xb4, 0xe9),
    GREY,
];

fn colour(player: usize) -> RGBColor {
    COLOURS[player % COLOURS.len()]
}

pub(super) fn css_colour(player: usize) -> String {
    let RGBColor(red, green, blue) = colour(player);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn svg(draw: impl FnOnce(&DrawingArea<SVGBackend, Shift>) -> Drawn) -> Drawn<String> {
    let mut text = String::new();
    draw(&SVGBackend::with_string(&mut text, SIZE).into_drawing_area())?;
    Ok(text)
}

/// Draws the axes, with a label for each and a way to write the vertical figures.
fn chart<'a, 'b, Y>(
    area: &'a DrawingArea<SVGBackend<'b>, Shift>,
    (across, x_label): (Range<f64>, &str),
    (up, y_label): (Y, &dyn Fn(&f64) -> String),
) -> Drawn<ChartContext<'a, SVGBackend<'b>, Cartesian2d<plotters::coord::types::RangedCoordf64, Y::CoordDescType>>>
where
    Y: plotters::coord::ranged1d::AsRangedCoord<Value = f64>,
    Y::CoordDescType: ValueFormatter<f64>,
{
    let mut builder = ChartBuilder::on(area);
    builder.margin_top(12).margin_right(26).x_label_area_size(44).y_label_area_size(72);
    let mut chart = builder.build_cartesian_2d(across, up)?;
    chart
        .configure_mesh()
        .disable_x_mesh()
        .max_light_lines(0)
        .bold_line_style(GREY.mix(0.22))
        .axis_style(GREY)
        .label_style(("sans-serif", 16).into_font().color(&GREY))
        .x_labels(7)
        .y_labels(7)
        .x_desc(x_label)
        .x_label_formatter(&whole)
        .y_label_formatter(y_label)
        .draw()?;
    Ok(chart)
}

/// Counts have no fractions, so such ticks go unlabelled.
fn whole(figure: &f64) -> String {
    if figure.fract() == 0.0 { grouped(*figure as u64) } else { String::new() }
}

/// Each player's rating and its interval against the number of games.
pub(super) fn elo(histories: &[Vec<(u64, Rating)>], games: u64) -> Drawn<String> {
    // The first intervals are huge, and would flatten the rest.
    let settled = histories.iter().flatten().filter(|(after, _)| after * 8 >= games);
    let ends = settled.flat_map(|(_, elo)| [elo.low, elo.high]).filter(|end| end.is_finite());
    let (low, high) = ends.fold((-10.0_f64, 10.0_f64), |(low, high), end| (low.min(end), high.max(end)));
    let padding = (high - low) / 10.0;
    let low = low - padding;
    let high = high + padding;
    svg(|area| {
        let last = games.max(2) as f64;
        let mut chart = chart(area, (0.0..last, "Games"), (low..high, &|elo| format!("{:.0}", elo + 0.0)))?;
        chart.draw_series(LineSeries::new([(0.0, 0.0), (last, 0.0)], GREY))?;
        for (player, history) in histories.iter().enumerate() {
            let trace = |part: fn(&Rating) -> f64| {
                history.iter().map(move |(after, elo)| (*after as f64, part(elo).clamp(low, high)))
            };
            let band: Vec<_> = trace(|elo| elo.low).chain(trace(|elo| elo.high).rev()).collect();
            chart.draw_series([Polygon::new(band, colour(player).mix(0.18))])?;
            chart.draw_series(LineSeries::new(trace(|elo| elo.value), colour(player).stroke_width(2)))?;
        }
        Ok(())
    })
}

/// Each tuned number's place in its range against the number of games, with a key beside it. It stands by itself.
pub fn paths(paths: &[(String, Vec<(f64, f64)>)], games: u64) -> Drawn<String> {
    const PLOT: (u32, u32) = (640, 380);
    const LINE_HEIGHT: u32 = 24;
    const LETTER_WIDTH: u32 = 8;
    let longest = paths.iter().map(|(label, _)| label.chars().count()).max().unwrap_or(0) as u32;
    let size = (PLOT.0 + 50 + LETTER_WIDTH * longest, PLOT.1.max(LINE_HEIGHT * (paths.len() as u32 + 1)));
    let mut text = String::new();
    {
        let area = SVGBackend::with_string(&mut text, size).into_drawing_area();
        area.fill(&WHITE)?;
        let (plot, key) = area.split_horizontally(PLOT.0);
        let place = |share: &f64| match (100.0 * share).round() {
            0.0 => "lowest".into(),
            100.0 => "highest".into(),
            percent => format!("{percent}%"),
        };
        let mut chart = chart(&plot, (0.0..games.max(2) as f64, "Games"), (0.0..1.0, &place))?;
        for (index, (label, points)) in paths.iter().enumerate() {
            // Once the colours run out, they come round again thinner.
            let style = colour(index).stroke_width(if index < COLOURS.len() { 2 } else { 1 });
            chart.draw_series(LineSeries::new(points.iter().copied(), style))?;
            let top = (LINE_HEIGHT * index as u32) as i32 + 12;
            key.draw(&PathElement::new([(0, top + 6), (24, top + 6)], style))?;
            key.draw(&Text::new(label.as_str(), (32, top), ("sans-serif", 16).into_font()))?;
        }
    }
    Ok(text)
}

/// How many games lasted each number of plies.
pub(super) fn lengths(games_by_length: &[u64]) -> Drawn<String> {
    // Bars span two plies or more, since odd and even lengths belong to different winners.
    let width = 2 * games_by_length.len().div_ceil(60).max(1);
    let bars: Vec<u64> = games_by_length.chunks(width).map(|lengths| lengths.iter().sum()).collect();
    let tallest = bars.iter().copied().max().unwrap_or(0).max(1) as f64;
    svg(|area| {
        let across = 0.0..(bars.len().max(1) * width) as f64;
        let mut chart = chart(area, (across, "Plies"), (0.0..tallest * 1.1, &whole))?;
        chart.draw_series(bars.iter().enumerate().filter(|&(_, &games)| games > 0).map(|(bar, &games)| {
            let left = (bar * width) as f64;
            let width = width as f64;
            Rectangle::new([(left + width * 0.08, 0.0), (left + width * 0.92, games as f64)], GREY.filled())
        }))?;
        Ok(())
    })
}

/// Each player's mean time at each ply, on a logarithmic scale.
pub(super) fn times(ms_by_ply: &[Vec<(usize, f64)>]) -> Drawn<String> {
    const FINEST_MS: f64 = 0.001;
    let points = || ms_by_ply.iter().flatten().map(|&(ply, ms)| (ply as f64 + 1.0, ms.max(FINEST_MS)));
    let low = points().map(|(_, ms)| ms).reduce(f64::min).unwrap_or(FINEST_MS).log10().floor();
    let high = points().map(|(_, ms)| ms).fold(FINEST_MS, f64::max).log10().floor() + 1.0;
    let last = points().map(|(ply, _)| ply).fold(2.0, f64::max);
    let label = |power: &f64| if power.fract() == 0.0 { milliseconds(10_f64.powf(*power)) } else { String::new() };
    svg(|area| {
        let short = |power: &f64| label(power).replace(".00 ", " ").replace(".0 ", " ");
        let mut chart = chart(area, (0.0..last, "Ply"), (low..high + 0.01, &short))?;
        for (player, times) in ms_by_ply.iter().enumerate() {
            let trace = times.iter().map(|&(ply, ms)| (ply as f64 + 1.0, ms.max(FINEST_MS).log10()));
            chart.draw_series(LineSeries::new(trace, colour(player).stroke_width(2)))?;
        }
        Ok(())
    })
}
