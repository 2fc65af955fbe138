//! Short names for contents, which are the same on every machine and in every version.

use std::io::{self, Read};

use sha2::{Digest as _, Sha256};

/// Half of a SHA-256 is plenty where nobody looks for a collision.
const BYTES_KEPT: usize = 16;

#[derive(Clone, Default)]
pub struct Digest(Sha256);

impl Digest {
    /// Adds a part, which cannot run into the next.
    pub fn with(mut self, part: impl AsRef<[u8]>) -> Self {
        self.0.update((part.as_ref().len() as u64).to_le_bytes());
        self.0.update(part);
        self
    }

    /// Adds a last part of any size.
    pub fn with_stream(mut self, mut stream: impl Read) -> io::Result<Self> {
        let mut buffer = vec![0; 1 << 16];
        loop {
            match stream.read(&mut buffer) {
                Ok(0) => return Ok(self),
                Ok(length) => self.0.update(&buffer[..length]),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
    }

    pub fn hex(self) -> String {
        self.0.finalize()[..BYTES_KEPT].iter().map(|byte| format!("{byte:02x}")).collect()
    }
}
