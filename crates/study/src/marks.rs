//! What a record draws on the board, and how it judges a move.

use inarow_core::formats::Notes;
use inarow_core::formats::properties::{area, escaped, place_of, point, properties, unescaped, value_of};
use inarow_core::rules::Game;

/// A row and a column.
type Place = (usize, usize);

/// What may stand on a point.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mark {
    Triangle,
    Square,
    Circle,
    Cross,
    Label(String),
}

const LABEL: &str = "LB";
const SHAPES: [(&str, Mark); 4] =
    [("TR", Mark::Triangle), ("SQ", Mark::Square), ("CR", Mark::Circle), ("MA", Mark::Cross)];

fn shape_named(name: &str) -> Option<Mark> {
    SHAPES.into_iter().find(|(known, _)| *known == name).map(|(_, shape)| shape)
}

/// The marks in some properties, in reading order. Of two on one point, the later counts.
pub fn marks(text: &str, game: Game) -> Vec<(Place, Mark)> {
    let mut found = vec![None; game.cells()];
    let mut put = |place: Place, mark| {
        if place.0 < game.rows() && place.1 < game.columns() {
            found[game.index_of(place)] = Some((place, mark));
        }
    };
    for property in properties(text) {
        for value in property.raw_values() {
            if let Some(shape) = shape_named(property.name) {
                area(value).into_iter().flatten().for_each(|place| put(place, shape.clone()));
            } else if let (LABEL, Some((at, label))) = (property.name, value.split_once(':'))
                && let Some(place) = place_of(at)
            {
                put(place, Mark::Label(unescaped(label)));
            }
        }
    }
    found.into_iter().flatten().collect()
}

/// Puts a mark on a point in place of any other, or clears the point.
pub fn set_mark(notes: &mut Notes, place: Place, mark: Option<&Mark>) {
    let mut kept = String::new();
    for property in properties(&notes.properties) {
        if property.name != LABEL && shape_named(property.name).is_none() {
            kept += property.text;
            continue;
        }
        let values: String = property.raw_values().map(|value| without_place(property.name, value, place)).collect();
        if !values.is_empty() {
            kept.extend([property.name, &values]);
        }
    }
    notes.properties = kept;
    match (mark, SHAPES.iter().find(|(_, shape)| Some(shape) == mark)) {
        (Some(Mark::Label(text)), _) => notes.add_properties(&format!("{LABEL}[{}:{}]", point(place), escaped(text))),
        (_, Some((name, _))) => notes.add_properties(&format!("{name}[{}]", point(place))),
        _ => {}
    }
}

/// A value in its brackets. A rectangle that loses a point becomes a list.
fn without_place(name: &str, value: &str, place: Place) -> String {
    let points = if name == LABEL { value.split(':').next().unwrap_or_default() } else { value };
    let covered: Vec<Place> = area(points).into_iter().flatten().collect();
    if !covered.contains(&place) {
        return format!("[{value}]");
    }
    covered.into_iter().filter(|&other| other != place).map(|other| format!("[{}]", point(other))).collect()
}

/// The sign that follows a move which the record calls good, bad, doubtful or interesting, or has marked.
pub fn judgement(notes: &Notes) -> &'static str {
    const SIGNS: [(&str, [&str; 2]); 5] =
        [("TE", ["!", "!!"]), ("BM", ["?", "??"]), ("DO", ["?!"; 2]), ("IT", ["!?"; 2]), ("HO", ["★"; 2])];
    let sign = |(name, signs): (_, [_; 2])| Some(signs[usize::from(value_of(&notes.properties, name)? == "2")]);
    SIGNS.into_iter().find_map(sign).unwrap_or_default()
}
