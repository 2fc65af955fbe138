//! Reading lines of untrusted length, however they were saved.

use std::io::{self, BufRead, Read};

/// A line was longer than the limit, and is skipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the line is longer than {0} bytes")]
pub struct LineTooLong(usize);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Encoding {
    Undecided,
    Utf8,
    Utf16 { big_endian: bool },
}

/// The lines of a stream, in bounded memory. Takes any line ending, and UTF-8 or marked UTF-16.
pub struct Lines<R> {
    input: R,
    limit: usize,
    encoding: Encoding,
    after_return: bool,
    /// A long line is refused at once, so its rest is still to be passed over.
    skipping: bool,
}

impl<R: BufRead> Lines<R> {
    /// Lines of at most `limit` bytes.
    pub fn new(input: R, limit: usize) -> Self {
        Self { input, limit, encoding: Encoding::Undecided, after_return: false, skipping: false }
    }

    fn next_unit(&mut self) -> io::Result<Option<u16>> {
        let mut byte = || (&mut self.input).bytes().next().transpose();
        let Some(first) = byte()? else { return Ok(None) };
        let big_endian = match (self.encoding, first) {
            (Encoding::Undecided, 0xfe | 0xff) => first == 0xfe,
            (Encoding::Utf16 { big_endian }, _) => big_endian,
            _ => {
                self.encoding = Encoding::Utf8;
                return Ok(Some(first.into()));
            }
        };
        let pair = [first, byte()?.unwrap_or(0)];
        self.encoding = Encoding::Utf16 { big_endian };
        Ok(Some(if big_endian { u16::from_be_bytes(pair) } else { u16::from_le_bytes(pair) }))
    }

    fn next_line(&mut self) -> io::Result<Option<Result<String, LineTooLong>>> {
        const NEWLINE: u16 = b'\n' as u16;
        const RETURN: u16 = b'\r' as u16;
        let mut units = Vec::new();
        loop {
            let unit = self.next_unit()?;
            let after_return = std::mem::replace(&mut self.after_return, unit == Some(RETURN));
            match unit {
                None if units.is_empty() => return Ok(None),
                Some(NEWLINE) if after_return => {}
                Some(unit) if self.skipping => self.skipping = !matches!(unit, NEWLINE | RETURN),
                None | Some(NEWLINE | RETURN) => break,
                Some(unit) if units.len() < self.limit => units.push(unit),
                Some(_) => {
                    self.skipping = true;
                    return Ok(Some(Err(LineTooLong(self.limit))));
                }
            }
        }
        let line = match self.encoding {
            Encoding::Utf16 { .. } => String::from_utf16_lossy(&units),
            _ => String::from_utf8_lossy(&units.iter().map(|&unit| unit as u8).collect::<Vec<_>>()).into_owned(),
        };
        Ok(Some(Ok(line.trim_start_matches('\u{feff}').to_owned())))
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = io::Result<Result<String, LineTooLong>>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_line().transpose()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_line_is_refused_before_its_end_and_the_next_is_read() {
        let mut endless = Lines::new(io::BufReader::new(io::repeat(b'4')), 3);
        assert_eq!(endless.next().unwrap().unwrap(), Err(LineTooLong(3)));
        let lines: Vec<_> = Lines::new(&b"1234\r\n123\n123456\r\r1234"[..], 3).map(|line| line.unwrap().ok()).collect();
        assert_eq!(lines, [None, Some("123".to_owned()), None, Some(String::new()), None]);
    }
}
