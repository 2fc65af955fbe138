//! Reads the C++ sources of a submission into memory, out of any folders and archives. Nothing is unpacked to disk.

use std::fs::{self, File};
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::path::{Path, PathBuf};

use flate2::read::MultiGzDecoder;
use inarow_core::language::phrases;
use zip::ZipArchive;

use super::submissions::Part;
use crate::bots::{MOST_SOURCE_BYTES, Sources, is_source};
use crate::layout::printable;

/// Enough for a checkout with its history and a build.
const MOST_UNPACKED_BYTES: u64 = 256 << 20;
const MOST_ENTRIES: u64 = 50_000;
/// Archives within archives.
const DEEPEST_ARCHIVE: u32 = 4;
const DEEPEST_PATH: usize = 64;
const ENDINGS: [&str; 4] = [".zip", ".tar.gz", ".tgz", ".tar"];
const UNKNOWN_ENDINGS: [&str; 5] = [".rar", ".7z", ".tar.xz", ".tar.bz2", ".tar.zst"];

phrases! {
    /// Why a submission cannot be marked.
    pub enum Rejection {
        Damaged { file: String, cause: String },
        TooLarge { file: String, mib: u64, entries: u64 },
        TooMuchCode { file: String, mib: u64 },
        TooDeep { file: String },
        LeavesFolder { file: String, path: String },
        UnknownFormat { file: String },
        Unreadable { file: String, cause: String },
        NoAgent,
    }
}

impl Rejection {
    /// The kind of fault, for the table.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::NoAgent | Self::Unreadable { .. } => "missing",
            _ => "archive",
        }
    }
}

type Unpacked<T = ()> = Result<T, Rejection>;

fn stem_before<'a>(name: &'a str, endings: &[&str]) -> Option<&'a str> {
    let lower = name.to_ascii_lowercase();
    endings.iter().find_map(|ending| lower.strip_suffix(ending)).map(|stem| &name[..stem.len()])
}

/// The name of an archive of any format, without its ending.
pub(super) fn archive_stem(name: &str) -> Option<&str> {
    stem_before(name, &ENDINGS).or_else(|| stem_before(name, &UNKNOWN_ENDINGS))
}

/// What a system or a build leaves beside the files that were meant.
pub(super) fn is_junk(name: &str) -> bool {
    name.starts_with('.') || name == "__MACOSX" || name == "CMakeFiles"
}

#[derive(Default)]
pub(super) struct Unpacker {
    /// By their paths in the submission, where an archive counts as a folder.
    pub sources: Sources,
    /// An archive that could not be opened, and may be where the agent is.
    pub unopened: Option<Rejection>,
    unpacked_bytes: u64,
    source_bytes: u64,
    entries: u64,
}

impl Unpacker {
    pub fn read(parts: &[Part]) -> Unpacked<Self> {
        let mut unpacker = Self::default();
        for part in parts {
            let facts = fs::metadata(&part.path).map_err(|error| unreadable(&part.path, &error))?;
            unpacker.on_disk(&part.path, Path::new(&part.name), facts.file_type())?;
        }
        Ok(unpacker)
    }

    /// Links are not followed, since one may lead to another student's work.
    fn on_disk(&mut self, path: &Path, name: &Path, kind: fs::FileType) -> Unpacked {
        let failed = |error: io::Error| unreadable(name, &error);
        self.count(path.file_name().map_or(name, Path::new), 0)?;
        if name.components().count() > DEEPEST_PATH {
            return Err(Rejection::TooDeep { file: shown(name) });
        }
        if kind.is_dir() {
            let mut entries = fs::read_dir(path).and_then(Iterator::collect::<io::Result<Vec<_>>>).map_err(failed)?;
            entries.retain(|entry| !is_junk(&entry.file_name().to_string_lossy()));
            entries.sort_by_key(fs::DirEntry::file_name);
            for entry in entries {
                self.on_disk(&entry.path(), &name.join(entry.file_name()), entry.file_type().map_err(failed)?)?;
            }
        } else if kind.is_file() && self.is_archive(name) {
            self.archive(BufReader::new(File::open(path).map_err(failed)?), name, 1)?;
        } else if kind.is_file() && is_source(name) {
            self.source(name, File::open(path).map_err(failed)?, name).map_err(failed)??;
        }
        Ok(())
    }

    /// Whether it is one that can be opened. Any other is remembered.
    fn is_archive(&mut self, name: &Path) -> bool {
        let text = name.to_string_lossy();
        if stem_before(&text, &UNKNOWN_ENDINGS).is_some() {
            self.unopened.get_or_insert(Rejection::UnknownFormat { file: shown(name) });
        }
        stem_before(&text, &ENDINGS).is_some()
    }

    /// Goes by its first bytes, since archives get renamed.
    fn archive(&mut self, mut file: impl Read + Seek, name: &Path, level: u32) -> Unpacked {
        if level > DEEPEST_ARCHIVE {
            return Err(Rejection::TooDeep { file: shown(name) });
        }
        let mut start = Vec::new();
        file.by_ref()
            .take(2)
            .read_to_end(&mut start)
            .and_then(|_| file.rewind())
            .map_err(|error| damaged(name, error))?;
        let is_named_zip = name.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip"));
        match &start[..] {
            [0x1f, 0x8b] => self.tar(&mut MultiGzDecoder::new(file), name, level),
            start if start == b"PK" || is_named_zip => self.zip(file, name, level),
            _ => self.tar(&mut file, name, level),
        }
    }

    fn zip(&mut self, file: impl Read + Seek, name: &Path, level: u32) -> Unpacked {
        let mut archive = ZipArchive::new(file).map_err(|error| damaged(name, error))?;
        for index in 0..archive.len() {
            let entry = archive.by_index_raw(index).map_err(|error| damaged(name, error))?;
            let path = inside(name, &String::from_utf8_lossy(entry.name_raw()))?;
            self.count(name, entry.size())?;
            let is_file = entry.is_file();
            drop(entry);
            if let Some(path) = path.filter(|path| is_file && (is_source(path) || self.is_archive(path))) {
                let mut entry = archive.by_index(index).map_err(|error| damaged(name, error))?;
                let size = entry.size();
                self.member(&mut entry, size, &path, name, level)?;
            }
        }
        Ok(())
    }

    fn tar(&mut self, stream: &mut dyn Read, name: &Path, level: u32) -> Unpacked {
        // The library reads a long name whole, and the end of the stream holds its checksum.
        let mut stream = stream.take(MOST_UNPACKED_BYTES);
        let mut read = || {
            for entry in tar::Archive::new(&mut stream).entries().map_err(|error| damaged(name, error))? {
                let mut entry = entry.map_err(|error| damaged(name, error))?;
                let path = inside(name, &String::from_utf8_lossy(&entry.path_bytes()))?;
                let size = entry.size();
                self.count(name, size)?;
                let is_file = entry.header().entry_type().is_file();
                if let Some(path) = path.filter(|path| is_file && (is_source(path) || self.is_archive(path))) {
                    self.member(&mut entry, size, &path, name, level)?;
                }
            }
            io::copy(&mut stream, &mut io::sink()).map(drop).map_err(|error| damaged(name, error))
        };
        let outcome = read();
        if stream.limit() == 0 { Err(too_large(name)) } else { outcome }
    }

    /// A source or another archive in an `archive`, which says that it has this `size`.
    fn member(&mut self, contents: &mut dyn Read, size: u64, path: &Path, archive: &Path, level: u32) -> Unpacked {
        if is_source(path) {
            return self.source(path, contents, archive).map_err(|error| damaged(archive, error))?;
        }
        let mut bytes = Vec::new();
        contents.take(size + 1).read_to_end(&mut bytes).map_err(|error| damaged(archive, error))?;
        if bytes.len() as u64 != size {
            return Err(damaged(archive, "a file in it is not of the size that it gives"));
        }
        self.archive(Cursor::new(bytes), path, level + 1)
    }

    fn source(&mut self, path: &Path, contents: impl Read, holder: &Path) -> io::Result<Unpacked> {
        let mut bytes = Vec::new();
        self.source_bytes += contents.take(MOST_SOURCE_BYTES + 1).read_to_end(&mut bytes)? as u64;
        if self.source_bytes > MOST_SOURCE_BYTES {
            return Ok(Err(Rejection::TooMuchCode { file: shown(holder), mib: MOST_SOURCE_BYTES >> 20 }));
        }
        self.sources.insert(path.into(), bytes);
        Ok(Ok(()))
    }

    fn count(&mut self, holder: &Path, bytes: u64) -> Unpacked {
        self.entries += 1;
        self.unpacked_bytes = self.unpacked_bytes.saturating_add(bytes);
        if self.entries > MOST_ENTRIES || self.unpacked_bytes > MOST_UNPACKED_BYTES {
            Err(too_large(holder))
        } else {
            Ok(())
        }
    }
}

/// The path of an archive's entry, unless it is junk. Windows writes some with backslashes.
fn inside(archive: &Path, entry: &str) -> Unpacked<Option<PathBuf>> {
    let parts: Vec<&str> = entry.split(['/', '\\']).collect();
    let has_drive = |part: &&str| part.as_bytes().get(1) == Some(&b':');
    if entry.starts_with(['/', '\\']) || parts.contains(&"..") || parts.iter().any(has_drive) {
        return Err(Rejection::LeavesFolder { file: shown(archive), path: shown(Path::new(entry)) });
    }
    let parts: Vec<&str> = parts.into_iter().filter(|&part| !part.is_empty() && part != ".").collect();
    if parts.len() > DEEPEST_PATH {
        return Err(Rejection::TooDeep { file: shown(archive) });
    }
    Ok((!parts.iter().any(|part| is_junk(part))).then(|| archive.join(PathBuf::from_iter(parts))))
}

pub(super) fn shown(path: &Path) -> String {
    const LONGEST: usize = 200;
    printable(&path.to_string_lossy().chars().take(LONGEST).collect::<String>())
}

fn damaged(archive: &Path, cause: impl ToString) -> Rejection {
    Rejection::Damaged { file: shown(archive), cause: printable(&cause.to_string()) }
}

fn too_large(holder: &Path) -> Rejection {
    Rejection::TooLarge { file: shown(holder), mib: MOST_UNPACKED_BYTES >> 20, entries: MOST_ENTRIES }
}

fn unreadable(path: &Path, error: &io::Error) -> Rejection {
    Rejection::Unreadable { file: shown(path), cause: error.to_string() }
}
