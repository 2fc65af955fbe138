//! Bytes as text.

use std::io::{self, BufRead, Read};

use encoding_rs::{Decoder, Encoding, UTF_8};

/// A stream turned into UTF-8 as it arrives, so that it never waits for more than a person has typed.
pub struct Decoded<R> {
    input: R,
    /// None once the input has ended.
    decoder: Option<Decoder>,
    text: String,
    read: usize,
}

impl<R: BufRead> Decoded<R> {
    /// The encoding is the one that a byte-order mark shows, or else the one with this name, or else UTF-8.
    pub fn new(input: R, charset: Option<&[u8]>) -> Self {
        let encoding = charset.and_then(Encoding::for_label_no_replacement).map_or(UTF_8, Encoding::output_encoding);
        Self { input, decoder: Some(encoding.new_decoder()), text: String::with_capacity(8192), read: 0 }
    }
}

impl<R: BufRead> BufRead for Decoded<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while let Some(decoder) = self.decoder.as_mut().filter(|_| self.read == self.text.len()) {
            let bytes = self.input.fill_buf()?;
            self.text.clear();
            self.read = 0;
            let (_, used, _) = decoder.decode_to_string(bytes, &mut self.text, bytes.is_empty());
            self.decoder.take_if(|_| bytes.is_empty());
            self.input.consume(used);
        }
        Ok(&self.text.as_bytes()[self.read..])
    }

    fn consume(&mut self, amount: usize) {
        self.read += amount;
    }
}

impl<R: BufRead> Read for Decoded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let amount = self.fill_buf()?.read(buffer)?;
        self.consume(amount);
        Ok(amount)
    }
}
