//! The one way from bytes to text.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// Bytes that are all in memory, in the encoding of that name. This is the [`Decoder`](super::Decoder) of the programs.
pub fn decode(bytes: &[u8], charset: &str) -> String {
    encoding_named(Some(charset.as_bytes())).decode(bytes).0.into_owned()
}

fn encoding_named(charset: Option<&[u8]>) -> &'static Encoding {
    charset.and_then(Encoding::for_label_no_replacement).map_or(UTF_8, Encoding::output_encoding)
}

/// A stream turned into UTF-8 as it arrives, so that it never waits for more than a person has typed.
pub struct Decoded<R>(BufReader<DecodeReaderBytes<ShortFirstLine<R>, Vec<u8>>>);

impl<R: Read> Decoded<R> {
    /// The encoding is the one that a byte-order mark shows, or else the one with this name, or else UTF-8.
    pub fn new(input: R, charset: Option<&[u8]>) -> Self {
        let encoding = encoding_named(charset);
        let input = ShortFirstLine { input, bytes_read: 0, is_pausing: false };
        Self(BufReader::new(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).bom_override(true).build(input)))
    }
}

impl<R: Read> BufRead for Decoded<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.0.fill_buf()
    }

    fn consume(&mut self, amount: usize) {
        self.0.consume(amount);
    }
}

impl<R: Read> Read for Decoded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

/// The decoder looks for a mark in the first three bytes, and would wait for the third after a person has typed `4`
/// and Enter. So a first line that short is followed by one empty read, which ends the search for a mark.
struct ShortFirstLine<R> {
    input: R,
    bytes_read: usize,
    is_pausing: bool,
}

impl<R: Read> Read for ShortFirstLine<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        const MARK_BYTES: usize = 3;
        if std::mem::take(&mut self.is_pausing) {
            return Ok(0);
        }
        let amount = self.input.read(buffer)?;
        self.bytes_read = self.bytes_read.saturating_add(amount);
        if self.bytes_read < MARK_BYTES && matches!(buffer[..amount], [.., b'\n' | b'\r']) {
            self.is_pausing = true;
            self.bytes_read = MARK_BYTES;
        }
        Ok(amount)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Gives one byte at a time.
    struct Trickle<'a>(&'a [u8]);

    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            (&mut self.0).take(1).read(buffer)
        }
    }

    #[test]
    fn text_is_the_same_however_its_bytes_arrive() {
        for (bytes, text) in [
            (&b"\n\n\n4"[..], "\n\n\n4"),
            (b"4\r\n5", "4\r\n5"),
            (b"\xef\xbb\xbf4\n\xc3\xa5", "4\nå"),
            (b"\xff\xfe\n\x004\x00", "\n4"),
            (b"\xfe\xff\x00\n\x004", "\n4"),
            (b"4\xff", "4\u{fffd}"),
        ] {
            assert_eq!(io::read_to_string(Decoded::new(bytes, None)).unwrap(), text);
            assert_eq!(io::read_to_string(Decoded::new(Trickle(bytes), None)).unwrap(), text);
        }
    }
}
