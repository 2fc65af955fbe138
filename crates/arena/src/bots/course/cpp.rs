//! Just enough of C++'s lexical rules to tell code from comments and literals.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Code,
    Comment,
    /// A string or a character, with its quotes.
    Literal,
}

pub(super) fn is_word(symbol: char) -> bool {
    symbol.is_alphanumeric() || symbol == '_'
}

pub(super) fn words(code: &str) -> impl DoubleEndedIterator<Item = &str> {
    code.split(|symbol| !is_word(symbol)).filter(|word| !word.is_empty())
}

/// The whole text, piece by piece.
pub(super) fn pieces(text: &str) -> Vec<(Kind, Range<usize>)> {
    let mut pieces = Vec::new();
    let mut code_start = 0;
    let mut at = 0;
    while let Some(found) = text[at..].find(['/', '"', '\'']) {
        at += found;
        let Some((kind, length)) = piece_at(text, at) else {
            at += 1;
            continue;
        };
        pieces.push((Kind::Code, code_start..at));
        pieces.push((kind, at..at + length));
        at += length;
        code_start = at;
    }
    pieces.push((Kind::Code, code_start..text.len()));
    pieces
}

/// The comment or literal that begins here, with its length.
fn piece_at(text: &str, at: usize) -> Option<(Kind, usize)> {
    let (before, rest) = text.split_at(at);
    let through = |end: &str, from: usize| rest[from..].find(end).map_or(rest.len(), |found| from + found + end.len());
    if rest.starts_with("//") {
        Some((Kind::Comment, rest.find('\n').unwrap_or(rest.len())))
    } else if rest.starts_with("/*") {
        Some((Kind::Comment, through("*/", 2)))
    } else if rest.starts_with('"') && before.ends_with('R') {
        let delimiter = rest[1..].split('(').next().unwrap_or_default();
        Some((Kind::Literal, through(&format!("){delimiter}\""), 1)))
    } else if rest.starts_with('/') || (rest.starts_with('\'') && before.ends_with(|last: char| last.is_ascii_digit()))
    {
        // A division, or a mark between the digits of a number.
        None
    } else {
        Some((Kind::Literal, quoted_length(rest)))
    }
}

/// One that is left open ends with its line.
fn quoted_length(rest: &str) -> usize {
    let bytes = rest.as_bytes();
    let mut is_escaped = false;
    for (at, &byte) in bytes.iter().enumerate().skip(1) {
        if !is_escaped && (byte == bytes[0] || byte == b'\n') {
            return at + 1;
        }
        is_escaped = !is_escaped && byte == b'\\';
    }
    rest.len()
}

/// The text with spaces for its comments and literals. Every offset and line stays where it was.
pub(super) fn only_code(text: &str) -> String {
    let mut code = String::with_capacity(text.len());
    for (kind, range) in pieces(text) {
        match kind {
            Kind::Code => code.push_str(&text[range]),
            _ => code.extend(text[range].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' })),
        }
    }
    code
}

/// The text with no comments, and no space but between two words.
pub fn without_layout(text: &str) -> String {
    let mut bare = String::new();
    for (kind, range) in pieces(text) {
        match kind {
            Kind::Comment => {}
            Kind::Literal => bare.push_str(&text[range]),
            Kind::Code => {
                for run in text[range].split_whitespace() {
                    if bare.ends_with(is_word) && run.starts_with(is_word) {
                        bare.push(' ');
                    }
                    bare.push_str(run);
                }
            }
        }
    }
    bare
}

/// Where the bracket at `open` is closed.
pub(super) fn closing(code: &str, open: usize) -> Option<usize> {
    let mut depth = 0_usize;
    let found = code[open..].find(|symbol| {
        match symbol {
            '(' | '{' | '[' => depth += 1,
            ')' | '}' | ']' => depth -= 1,
            _ => {}
        }
        depth == 0
    });
    found.map(|length| open + length)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_comments_and_spacing_are_layout() {
        let plain = without_layout("int a = 1'000 / b; puts(\"x // y\");");
        assert_eq!(plain, "int a=1'000/b;puts(\"x // y\");");
        assert_eq!(without_layout("int/* it's */a\n\t=1'000/ b ;// \"ñ\nputs ( \"x // y\" ) ; /* open"), plain);
        for other in ["inta = 1'000 / b; puts(\"x // y\");", "int a = 1'000 / b; puts(\"x  // y\");"] {
            assert_ne!(without_layout(other), plain);
        }
    }

    #[test]
    fn brackets_in_comments_and_literals_are_not_code() {
        let text = "f('\\'', \"\\\")ñ\", R\"x()\")x\") /* ) */ {'}'}";
        let code = only_code(text);
        assert_eq!(code.len(), text.len());
        assert_eq!(code.replace(' ', ""), "f(,,R){}");
        assert_eq!(closing(&code, 1), text.find(") /*"));
    }
}
