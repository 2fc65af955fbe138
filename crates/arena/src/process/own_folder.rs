//! The folder in which a roster's player may write, dressed as the folder that it was meant to run in.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs::{self, DirEntry};
use std::io;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{self, Path, PathBuf};

use tempfile::TempDir;

use super::keeper;

/// Of a folder that only leads to the player's, such as `/tmp`, this many entries are linked.
const MOST_LINKS_ON_THE_WAY: usize = 256;
/// How much of the player's own files is copied, smallest first, so that it can write over the log of an earlier run.
const MOST_COPIED_BYTES: u64 = 1 << 20;

/// A temporary mirror of the file system, in which relative paths lead where they did, and new files stay.
///
/// The working folder, those that the command names, and all above them are real folders here. Their other entries are
/// links to the originals, which can be read but not changed.
pub struct OwnFolder {
    root: TempDir,
    working_folder: PathBuf,
    writable: Vec<PathBuf>,
}

impl OwnFolder {
    /// A folder for a command that was to run in `working_folder`.
    /// The `outputs` of the match are left out, so that the player is free to use their names.
    pub fn new(working_folder: &Path, command: &[OsString], outputs: &[PathBuf]) -> io::Result<Self> {
        let root = tempfile::Builder::new().prefix("inarow-player-").tempdir()?;
        let teachers = fs::canonicalize(".")?;
        let working_folder = fs::canonicalize(working_folder)?;
        let named_files = command.iter().map(Path::new).filter(|word| word.is_relative());
        let named_files = named_files.map(|word| working_folder.join(word)).filter(|path| path.is_file());
        let mut used: BTreeSet<PathBuf> = named_files.filter_map(|file| file.parent()?.canonicalize().ok()).collect();
        used.insert(working_folder.clone());

        let outputs: Vec<PathBuf> = outputs.iter().filter_map(|output| in_real_folder(output)).collect();
        let mirror = Mirror { root: path::absolute(root.path())?.join("files"), left_out: &outputs };
        let folders: BTreeSet<&Path> = used.iter().flat_map(|folder| folder.ancestors()).collect();
        for folder in &folders {
            fs::create_dir_all(mirror.of(folder))?;
        }
        for folder in used.iter().filter(|&folder| !teachers.starts_with(folder)) {
            mirror.copy_small_files(folder);
        }
        for folder in folders {
            mirror.link_entries(folder, if used.contains(folder) { usize::MAX } else { MOST_LINKS_ON_THE_WAY })?;
        }
        fs::create_dir(root.path().join("tmp"))?;

        let protected: Vec<PathBuf> = outputs.iter().cloned().chain([teachers]).collect();
        let mut writable = keeper::devices_apart_from(&protected);
        writable.push(path::absolute(root.path())?);
        Ok(Self { working_folder: mirror.of(&working_folder), writable, root })
    }

    pub(super) fn working_folder(&self) -> &Path {
        &self.working_folder
    }

    pub(super) fn temporary_folder(&self) -> PathBuf {
        self.root.path().join("tmp")
    }

    pub(super) fn writable(&self) -> &[PathBuf] {
        &self.writable
    }
}

/// The path of a file that may not exist yet, with no link or `..` in its folder.
fn in_real_folder(file: &Path) -> Option<PathBuf> {
    let file = path::absolute(file).ok()?;
    Some(file.parent()?.canonicalize().ok()?.join(file.file_name()?))
}

struct Mirror<'a> {
    root: PathBuf,
    left_out: &'a [PathBuf],
}

impl Mirror<'_> {
    fn of(&self, original: &Path) -> PathBuf {
        self.root.join(original.strip_prefix("/").unwrap_or(original))
    }

    fn entries(&self, folder: &Path) -> impl Iterator<Item = DirEntry> {
        fs::read_dir(folder).into_iter().flatten().flatten().filter(|entry| !self.left_out.contains(&entry.path()))
    }

    /// Programs stay links, since a temporary folder may forbid running them. So does any file that cannot be copied.
    fn copy_small_files(&self, folder: &Path) {
        let plain_file = |entry: DirEntry| {
            let facts = entry.metadata().ok()?;
            let is_program = facts.permissions().mode() & 0o111 != 0;
            (facts.is_file() && !is_program).then(|| (facts.len(), entry.path()))
        };
        let by_size: BTreeSet<(u64, PathBuf)> = self.entries(folder).filter_map(plain_file).collect();
        let mut copied = 0;
        for (bytes, file) in by_size {
            copied += bytes;
            if copied <= MOST_COPIED_BYTES && fs::copy(&file, self.of(&file)).is_err() {
                fs::remove_file(self.of(&file)).ok();
            }
        }
    }

    fn link_entries(&self, folder: &Path, most: usize) -> io::Result<()> {
        for original in self.entries(folder).take(most).map(|entry| entry.path()) {
            match symlink(&original, self.of(&original)) {
                Err(error) if error.kind() != io::ErrorKind::AlreadyExists => return Err(error),
                _ => {}
            }
        }
        Ok(())
    }
}
