//! Reading lines of untrusted length, however they were saved.

use std::io::{self, BufRead, Read};

use super::Decoded;

/// A line was longer than the limit, and is skipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the line is longer than {0} bytes")]
pub struct LineTooLong(usize);

/// The lines of a stream in UTF-8 or marked UTF-16.
pub type Lines<R> = Utf8Lines<Decoded<R>>;

/// The lines of a text with any line ending, in bounded memory.
pub struct Utf8Lines<R> {
    input: R,
    limit: usize,
    after_return: bool,
    /// A long line is refused at once, so its rest is still to be passed over.
    skipping: bool,
}

impl<R: BufRead> Lines<R> {
    /// Lines of at most `limit` bytes.
    pub fn new(input: R, limit: usize) -> Self {
        Self::of(Decoded::new(input, None), limit)
    }
}

impl<R: BufRead> Utf8Lines<R> {
    /// Lines of at most `limit` bytes, from text that needs no decoding.
    pub fn of(input: R, limit: usize) -> Self {
        Self { input, limit, after_return: false, skipping: false }
    }

    fn next_line(&mut self) -> io::Result<Option<Result<String, LineTooLong>>> {
        let mut bytes = Vec::new();
        loop {
            let byte = (&mut self.input).bytes().next().transpose()?;
            let after_return = std::mem::replace(&mut self.after_return, byte == Some(b'\r'));
            match byte {
                None if bytes.is_empty() => return Ok(None),
                Some(b'\n') if after_return => {}
                Some(byte) if self.skipping => self.skipping = !matches!(byte, b'\n' | b'\r'),
                None | Some(b'\n' | b'\r') => break,
                Some(byte) if bytes.len() < self.limit => bytes.push(byte),
                Some(_) => {
                    self.skipping = true;
                    return Ok(Some(Err(LineTooLong(self.limit))));
                }
            }
        }
        // Files that were joined have a mark at each seam.
        Ok(Some(Ok(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').to_owned())))
    }
}

impl<R: BufRead> Iterator for Utf8Lines<R> {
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

    #[test]
    fn a_short_first_line_does_not_wait_for_more() {
        struct Silent;
        impl Read for Silent {
            fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
                Err(io::ErrorKind::WouldBlock.into())
            }
        }
        let mut lines = Lines::new(b"4\n".chain(io::BufReader::new(Silent)), 3);
        assert_eq!(lines.next().unwrap().unwrap(), Ok("4".to_owned()));
    }
}
