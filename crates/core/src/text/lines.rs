//! Reading lines of untrusted length, however they were saved.

use std::io::{self, BufRead, Read};

use super::{Decoded, unmarked};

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
    is_after_return: bool,
    /// A long line is refused at once, so its rest is still to be passed over.
    is_skipping: bool,
}

impl<R: Read> Lines<R> {
    /// Lines of at most `limit` bytes.
    pub fn new(input: R, limit: usize) -> Self {
        Self::of(Decoded::new(input, None), limit)
    }
}

impl<R: BufRead> Utf8Lines<R> {
    /// Lines of at most `limit` bytes, from text that needs no decoding.
    pub fn of(input: R, limit: usize) -> Self {
        Self { input, limit, is_after_return: false, is_skipping: false }
    }

    /// The next byte, with any line ending as one `\n`. A `\r` ends its line at once, with no wait for what follows.
    fn next_byte(&mut self) -> Option<io::Result<u8>> {
        loop {
            let byte = (&mut self.input).bytes().next()?;
            let was_after_return = std::mem::replace(&mut self.is_after_return, matches!(byte, Ok(b'\r')));
            match byte {
                Ok(b'\n') if was_after_return => {}
                Ok(b'\r') => return Some(Ok(b'\n')),
                other => return Some(other),
            }
        }
    }
}

impl<R: BufRead> Iterator for Utf8Lines<R> {
    type Item = io::Result<Result<String, LineTooLong>>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut bytes = Vec::new();
        loop {
            match self.next_byte() {
                Some(Err(error)) => return Some(Err(error)),
                None if bytes.is_empty() => return None,
                Some(Ok(byte)) if self.is_skipping => self.is_skipping = byte != b'\n',
                None | Some(Ok(b'\n')) => break,
                Some(Ok(byte)) if bytes.len() < self.limit => bytes.push(byte),
                Some(Ok(_)) => {
                    self.is_skipping = true;
                    return Some(Ok(Err(LineTooLong(self.limit))));
                }
            }
        }
        // Files that were joined have a mark at each seam.
        Some(Ok(Ok(unmarked(&String::from_utf8_lossy(&bytes)).to_owned())))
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
