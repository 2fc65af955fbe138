//! A student's sources, and which of them are compiled.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use inarow_platform::files::decode;

use crate::digest::Digest;

/// Where the course keeps its sources. A flat folder works too.
pub(super) const FOLDERS: [&str; 4] = ["Comportamiento_Agente", "src", "include", "."];
/// How far below those folders sources are looked for.
const DEEPEST_LEVEL: u32 = 3;
const AGENT: &str = "AgenteEstudiante.cpp";
const BOARD: &str = "Tablero.cpp";
/// The course's own program. Its ninjas call a remote server.
const NEVER_COMPILED: [&str; 4] = ["main", "GUI", "ControladorJuego", "AgenteNinja"];
/// What a copy of the agent or a test program defines, which would then be there twice.
const CLASHES: [&str; 3] = ["AgenteEstudiante::AgenteEstudiante(", "int main(", "int main ("];
const UNIT_EXTENSIONS: [&str; 3] = ["cpp", "cc", "cxx"];
const HEADER_EXTENSIONS: [&str; 7] = ["hpp", "h", "hh", "hxx", "inc", "ipp", "tpp"];
const MOST_SOURCE_BYTES: u64 = 32 << 20;

struct Source {
    /// From the checkout's root.
    path: PathBuf,
    /// As they are on disk, which a digest must tell apart.
    bytes: Vec<u8>,
    text: String,
}

impl Source {
    fn mentions(&self, text: &str) -> bool {
        self.text.contains(text)
    }
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|known| found.eq_ignore_ascii_case(known)))
}

pub struct Checkout<'a> {
    root: &'a Path,
    sources: Vec<Source>,
    bytes: u64,
}

impl<'a> Checkout<'a> {
    pub fn read(root: &'a Path) -> io::Result<Self> {
        let mut checkout = Self { root, sources: Vec::new(), bytes: 0 };
        checkout.gather(Path::new("."), 0)?;
        for folder in FOLDERS.into_iter().filter(|&folder| folder != "." && root.join(folder).is_dir()) {
            checkout.gather(Path::new(folder), DEEPEST_LEVEL)?;
        }
        checkout.sources.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(checkout)
    }

    fn gather(&mut self, folder: &Path, levels: u32) -> io::Result<()> {
        for entry in fs::read_dir(self.root.join(folder))? {
            let name = entry?.file_name();
            if name.as_encoded_bytes().starts_with(b".") {
                continue;
            }
            let path = folder.join(&name);
            let on_disk = self.root.join(&path);
            let is_source = has_extension(&path, &UNIT_EXTENSIONS) || has_extension(&path, &HEADER_EXTENSIONS);
            if on_disk.is_dir() && levels > 0 {
                self.gather(&path, levels - 1)?;
            } else if on_disk.is_file() && is_source {
                self.bytes += on_disk.metadata()?.len();
                if self.bytes > MOST_SOURCE_BYTES {
                    return Err(io::Error::other(format!("its sources exceed {} MiB", MOST_SOURCE_BYTES >> 20)));
                }
                let bytes = fs::read(on_disk)?;
                self.sources.push(Source { path, text: decode(&bytes), bytes });
            }
        }
        Ok(())
    }

    /// The path of each source, as the root was given.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        self.sources.iter().map(|source| self.root.join(&source.path))
    }

    /// Stands for every source's name and text, wherever the checkout is.
    pub fn digest(&self) -> Digest {
        let add = |digest: Digest, source: &Source| {
            digest.with(source.path.to_string_lossy().replace('\\', "/")).with(&source.bytes)
        };
        self.sources.iter().fold(Digest::default(), add)
    }

    /// The agent, the board, and the helper files beside the agent, each from the root.
    pub(super) fn units(&self) -> io::Result<Vec<&Path>> {
        let agent = self.find(AGENT)?;
        let mut units = vec![agent, self.find(BOARD)?];
        for source in &self.sources {
            let path = source.path.as_path();
            if path.parent() == agent.parent() && !units.contains(&path) && self.is_helper(source) {
                units.push(path);
            }
        }
        Ok(units)
    }

    fn find(&self, name: &str) -> io::Result<&Path> {
        let at = |folder: &str| self.sources.iter().find(|source| source.path == Path::new(folder).join(name));
        match FOLDERS.into_iter().find_map(at) {
            Some(source) => Ok(&source.path),
            None => Err(io::Error::other(format!("it has no {name}: name the root of the course's checkout"))),
        }
    }

    fn is_helper(&self, source: &Source) -> bool {
        let stem = source.path.file_stem().unwrap_or_default();
        has_extension(&source.path, &UNIT_EXTENSIONS)
            && !NEVER_COMPILED.iter().any(|never| stem.eq_ignore_ascii_case(never))
            && !CLASHES.iter().any(|text| source.mentions(text))
            && !self.is_included(source)
    }

    fn is_included(&self, source: &Source) -> bool {
        let name = source.path.file_name().unwrap_or_default().to_string_lossy();
        let includes = ['"', '/'].map(|before| format!("{before}{name}\""));
        self.sources.iter().any(|other| includes.iter().any(|text| other.mentions(text)))
    }
}
