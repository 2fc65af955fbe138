//! SGF's properties, which are kept as the text that they came in, so that unknown ones survive.

/// The name under which a node keeps a variation that our rules cannot follow. No file can use it.
pub(in crate::formats) const FOLDED: &str = "+";
/// Those whose values are points, or rectangles given by two corners.
const AREAS: [&str; 14] = ["B", "W", "AB", "AW", "AE", "CR", "MA", "SL", "SQ", "TR", "DD", "VW", "TB", "TW"];
/// Those whose values run from one point to another.
const ARROWS: [&str; 2] = ["AR", "LN"];

/// A name with its values, as in `LB[aa:1][bb:2]`. A bracket or a semicolon is one with no values.
#[derive(Clone, Copy, Debug)]
pub struct Property<'a> {
    pub name: &'a str,
    /// All of it, as it is written.
    pub text: &'a str,
}

impl<'a> Property<'a> {
    /// The values with their escapes still in them.
    pub fn raw_values(self) -> impl Iterator<Item = &'a str> {
        let mut rest = &self.text[self.name.len()..];
        std::iter::from_fn(move || {
            let (value, after) = split_value(rest)?;
            rest = after;
            Some(value)
        })
    }

    /// The first value, as plain text.
    pub fn value(self) -> String {
        unescaped(self.raw_values().next().unwrap_or_default())
    }

    /// Whether more values can be added to it, as with marks.
    pub(in crate::formats) fn is_list(self) -> bool {
        AREAS[2..].contains(&self.name) || ARROWS.contains(&self.name) || ["LB", FOLDED].contains(&self.name)
    }
}

/// The value in the brackets at the start of a text, and what follows it.
fn split_value(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix('[')?;
    let mut is_escaped = false;
    let end = inside.bytes().position(|byte| {
        let is_end = byte == b']' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        is_end
    })?;
    Some((&inside[..end], &inside[end + 1..]))
}

/// The properties in a text that has no space between them.
pub fn properties(mut text: &str) -> impl Iterator<Item = Property<'_>> {
    std::iter::from_fn(move || {
        let is_punctuation = text.starts_with(['(', ')', ';']);
        let (name, mut rest) = text.split_at(if is_punctuation { 1 } else { text.find('[')? });
        while let Some((_, after)) = split_value(rest) {
            rest = after;
        }
        let whole = &text[..text.len() - rest.len()];
        text = rest;
        (!whole.is_empty()).then_some(Property { name, text: whole })
    })
}

/// The plain text of the first property of that name.
pub fn value_of(text: &str, name: &str) -> Option<String> {
    properties(text).find(|property| property.name == name).map(Property::value)
}

pub fn without(text: &str, names: &[&str]) -> String {
    properties(text).filter(|property| !names.contains(&property.name)).map(|property| property.text).collect()
}

/// A property with one value of plain text. Nothing, if that is empty.
pub fn property(name: &str, value: &str) -> String {
    if value.is_empty() { String::new() } else { format!("{name}[{}]", escaped(value)) }
}

pub fn escaped(value: &str) -> String {
    value.replace('\\', "\\\\").replace(']', "\\]")
}

/// A line break after a backslash is only there to keep the file's lines short.
pub fn unescaped(value: &str) -> String {
    let mut plain = String::with_capacity(value.len());
    let mut symbols = value.chars();
    while let Some(symbol) = symbols.next() {
        plain.extend(if symbol == '\\' { symbols.next().filter(|&next| next != '\n') } else { Some(symbol) });
    }
    plain
}

/// The name of a row and a column.
pub fn point((row, column): (usize, usize)) -> String {
    [column, row].iter().map(|&index| char::from(b'a' + index as u8)).collect()
}

/// A point's row and column.
pub fn place_of(point: &str) -> Option<(usize, usize)> {
    match *point.trim().as_bytes() {
        [column @ b'a'..=b'z', row @ b'a'..=b'z'] => Some((usize::from(row - b'a'), usize::from(column - b'a'))),
        _ => None,
    }
}

/// The rows and columns of a point, or of a rectangle such as `aa:cc`.
pub fn area(value: &str) -> Option<impl Iterator<Item = (usize, usize)> + use<>> {
    let (first, last) = value.split_once(':').unwrap_or((value, value));
    let (top, left) = place_of(first)?;
    let (bottom, right) = place_of(last)?;
    let columns = left.min(right)..=left.max(right);
    Some((top.min(bottom)..=top.max(bottom)).flat_map(move |row| columns.clone().map(move |column| (row, column))))
}

/// The same text for a board of so many rows that is turned upside down.
pub(in crate::formats) fn flipped(text: &str, rows: usize) -> String {
    let mut turned = String::with_capacity(text.len());
    for property in properties(text) {
        turned += property.name;
        for value in property.raw_values() {
            turned.push('[');
            turned += flipped_value(property.name, value, rows).as_deref().unwrap_or(value);
            turned.push(']');
        }
    }
    turned
}

/// None if it names no point of the board.
fn flipped_value(name: &str, value: &str, rows: usize) -> Option<String> {
    let flip = |text| place_of(text).and_then(|(row, column)| Some((rows.checked_sub(row + 1)?, column)));
    let Some((first, second)) = value.split_once(':') else {
        return flip(value).filter(|_| AREAS.contains(&name)).map(point);
    };
    if name == FOLDED {
        Some(format!("{first}:{}", escaped(&flipped(&unescaped(second), rows))))
    } else if name == "LB" {
        Some(format!("{}:{second}", point(flip(first)?)))
    } else if ARROWS.contains(&name) {
        Some(format!("{}:{}", point(flip(first)?), point(flip(second)?)))
    } else if AREAS.contains(&name) {
        // A rectangle begins at its upper left corner.
        let (bottom, left) = flip(first)?;
        let (top, right) = flip(second)?;
        Some(format!("{}:{}", point((top, left)), point((bottom, right))))
    } else {
        None
    }
}
