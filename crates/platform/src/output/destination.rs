//! Files that are written whole: beside their place first, and then renamed.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use inarow_core::error::Result;
use tempfile::{NamedTempFile, TempPath};

use super::{Refusal, file_error, is_same_file, is_stream, resolve};

/// What becomes of a file that is already there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Existing {
    /// It stays, and ours is refused.
    Keep,
    /// It gives way, once ours is complete.
    Replace,
}

impl Existing {
    /// The meaning of `--force`.
    pub fn replace_if(force: bool) -> Self {
        if force { Self::Replace } else { Self::Keep }
    }
}

/// A place where a file may be written. Make it before the work starts, so that a refusal wastes nothing.
#[derive(Clone, Debug)]
pub struct Destination {
    /// As the user gave it, for messages.
    path: PathBuf,
    /// With links followed, so that a link stays a link.
    resolved: PathBuf,
    existing: Existing,
}

impl Destination {
    /// Checks that writing to `path` can work and loses nothing. None of the `inputs` is ever replaced.
    pub fn new(path: &Path, existing: Existing, inputs: &[&Path]) -> Result<Self> {
        if is_stream(path) {
            return Ok(Self { path: path.into(), resolved: path.into(), existing });
        }
        if inputs.iter().any(|input| input.exists() && is_same_file(input, path)) {
            return Err(Refusal::IsInput.of(path));
        }
        match fs::metadata(path) {
            Ok(found) if found.is_dir() => return Err(Refusal::IsFolder.of(path)),
            _ if existing == Existing::Keep && fs::symlink_metadata(path).is_ok() => {
                return Err(Refusal::Exists.of(path));
            }
            // A rename would pay no heed to this.
            Ok(found) if found.permissions().readonly() => return Err(Refusal::ReadOnly.of(path)),
            _ => {}
        }
        let destination = Self { path: path.into(), resolved: resolve(path)?, existing };
        // Only trying shows whether the folder takes a file.
        destination.draft().map_err(|error| file_error(path, error.kind()))?;
        Ok(destination)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The same place, for a file that is ours from now on, and may be written again and again.
    #[must_use]
    pub fn renewable(self) -> Self {
        Self { existing: Existing::Replace, ..self }
    }

    /// Writes the whole file at once.
    pub fn write(&self, contents: impl AsRef<[u8]>) -> Result<()> {
        let mut file = self.create()?;
        file.write_all(contents.as_ref()).map_err(|error| file_error(&self.path, error))?;
        file.finish()
    }

    /// Starts the file. Nothing shows at its path until [`WholeFile::finish`].
    pub fn create(&self) -> Result<WholeFile> {
        let opened = if is_stream(&self.resolved) {
            File::options().write(true).open(&self.resolved).map(|stream| (stream, None))
        } else {
            self.draft().map(NamedTempFile::into_parts).map(|(file, draft)| (file, Some(draft)))
        };
        let (file, draft) = opened.map_err(|error| file_error(&self.path, error))?;
        Ok(WholeFile { file: BufWriter::new(file), draft, destination: self.clone() })
    }

    /// An empty, hidden file in the same folder, with the permissions that the finished one should have.
    fn draft(&self) -> io::Result<NamedTempFile> {
        let folder = self.resolved.parent().expect("a resolved file is in a folder");
        let draft = (tempfile::Builder::new().prefix(".inarow-").suffix(".part"))
            .make_in(folder, |path| File::create_new(path))?;
        if let Ok(replaced) = fs::metadata(&self.resolved) {
            draft.as_file().set_permissions(replaced.permissions())?;
        }
        Ok(draft)
    }
}

/// A file that is being written. Dropped unfinished, it leaves nothing behind.
#[derive(Debug)]
pub struct WholeFile {
    file: BufWriter<File>,
    /// A device or a pipe has none.
    draft: Option<TempPath>,
    destination: Destination,
}

impl WholeFile {
    /// Puts the file in its place. If the place has been taken since, the error says where ours is.
    pub fn finish(self) -> Result<()> {
        let Destination { path, resolved, existing } = self.destination;
        let file = self.file.into_inner().map_err(|error| file_error(&path, error.into_error()))?;
        let Some(draft) = self.draft else { return Ok(()) };
        // Otherwise a crash of the machine could keep the rename and lose the contents.
        file.sync_all().map_err(|error| file_error(&path, error))?;
        drop(file);
        let placed = match existing {
            Existing::Keep => draft.persist_noclobber(resolved),
            Existing::Replace => draft.persist(resolved),
        };
        placed.map_err(|failure| match failure.path.keep() {
            Ok(kept) => file_error(&path, format!("{}; what was to go there is in {}", failure.error, kept.display())),
            Err(_) => file_error(&path, failure.error),
        })
    }
}

impl Write for WholeFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
