//! Files that are not text: RenLib's, and those that can only be named.

use super::five::renlib;
use super::lines::too_large;
use super::{FormatError, Transcript, Wanted};
use crate::error::Result;
use crate::text::Decoder;

/// The most that a RenLib library may take.
pub const MAX_BINARY_BYTES: usize = 64 << 20;

const ARCHIVES: [(&[u8], &str); 4] =
    [(b"Rar!\x1a", "RAR"), (b"PK\x03\x04", "ZIP"), (b"7z\xbc\xaf", "7z"), (b"\x1f\x8b", "gzip")];
const OTHER_FILES: [(&[u8], &str); 4] =
    [(b"\x89PNG", "PNG"), (b"\xff\xd8\xff", "JPEG"), (b"GIF8", "GIF"), (b"%PDF", "PDF")];

/// Whether a file is for [`read_binary`], by its name and its first kilobyte or more.
pub fn is_binary(name: &str, head: &[u8]) -> bool {
    let extension = extension_of(name);
    renlib::is_library(&extension, head) || renlib::is_pos(&extension, head) || refusal(head).is_some()
}

/// Reads a file that is not text.
pub fn read_binary(name: &str, bytes: &[u8], decode: Decoder, wanted: Wanted) -> Result<Transcript> {
    let extension = extension_of(name);
    if renlib::is_pos(&extension, bytes) {
        renlib::read_pos(bytes, wanted)
    } else if !renlib::is_library(&extension, bytes) {
        Err(refusal(bytes).unwrap_or(FormatError::NotText).into())
    } else if bytes.len() > MAX_BINARY_BYTES {
        Err(too_large(MAX_BINARY_BYTES))
    } else {
        renlib::read_library(bytes, decode, wanted)
    }
}

fn extension_of(name: &str) -> String {
    name.rsplit_once('.').map_or("", |(_, extension)| extension).to_ascii_lowercase()
}

fn refusal(head: &[u8]) -> Option<FormatError> {
    let kind_in =
        |kinds: &[(&[u8], &'static str)]| kinds.iter().find(|(mark, _)| head.starts_with(mark)).map(|kind| kind.1);
    let archive = kind_in(&ARCHIVES).map(|kind| FormatError::Archive { kind });
    archive.or(kind_in(&OTHER_FILES).map(|kind| FormatError::OtherFile { kind }))
}
