//! A student's sources, and which of them are compiled.

use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use inarow_platform::files::decode;
use inarow_platform::output::{Destination, Existing, file_error};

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
pub const MOST_SOURCE_BYTES: u64 = 32 << 20;

/// Files by their paths from a root.
pub type Sources = BTreeMap<PathBuf, Vec<u8>>;

pub fn is_source(path: &Path) -> bool {
    has_extension(path, &UNIT_EXTENSIONS) || has_extension(path, &HEADER_EXTENSIONS)
}

/// Stands for every source's name and text, wherever they are.
pub fn digest_of(sources: &Sources) -> Digest {
    let add = |digest: Digest, (path, bytes): (&PathBuf, _)| {
        digest.with(path.to_string_lossy().replace('\\', "/")).with(bytes)
    };
    sources.iter().fold(Digest::default(), add)
}

/// Makes a checkout where there was none.
pub fn write_sources(root: &Path, sources: &Sources) -> inarow_core::error::Result<()> {
    for (path, bytes) in sources {
        let path = root.join(path);
        let folder = path.parent().expect("it is below the root");
        fs::create_dir_all(folder).map_err(|error| file_error(folder, error))?;
        Destination::new(&path, Existing::Replace, &[])?.write(bytes)?;
    }
    Ok(())
}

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
            if on_disk.is_dir() && levels > 0 {
                self.gather(&path, levels - 1)?;
            } else if on_disk.is_file() && is_source(&path) {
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

    pub fn sources(&self) -> Sources {
        self.sources.iter().map(|source| (source.path.clone(), source.bytes.clone())).collect()
    }

    pub fn digest(&self) -> Digest {
        digest_of(&self.sources())
    }

    /// The agent's own file, from the root.
    pub fn agent(&self) -> io::Result<&Path> {
        self.find(AGENT)
    }

    /// The agent, the board, and the helper files beside the agent, each from the root.
    pub(super) fn units(&self) -> io::Result<Vec<&Path>> {
        let agent = self.agent()?;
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
