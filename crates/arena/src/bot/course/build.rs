//! Compiles a student's agent against our adapter, and keeps the program until a source changes.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use etcetera::BaseStrategy;
use inarow_platform::fresh_seed;

use crate::Forfeit;
use crate::bot::program::{CannotStart, words_of};

const ADAPTER: &str = include_str!("adapter.cpp");
const FLAGS: [&str; 5] = ["-std=gnu++17", "-O3", "-DNDEBUG", "-pthread", "-fno-access-control"];
const AGENT: &str = "AgenteEstudiante.cpp";
const BOARD: &str = "Tablero.cpp";
/// Where the course keeps its sources. A flat folder works too.
const FOLDERS: [&str; 4] = ["Comportamiento_Agente", "src", "include", "."];
/// The course's own program. Its ninjas call a remote server.
const NEVER_COMPILED: [&str; 4] = ["main", "GUI", "ControladorJuego", "AgenteNinja"];
const UNIT_EXTENSIONS: [&str; 3] = ["cpp", "cc", "cxx"];
const HEADER_EXTENSIONS: [&str; 7] = ["hpp", "h", "hh", "hxx", "inc", "ipp", "tpp"];
const MOST_SOURCE_BYTES: u64 = 32 << 20;

#[derive(Hash)]
struct Source {
    /// From the checkout's root.
    path: PathBuf,
    bytes: Vec<u8>,
}

impl Source {
    fn mentions(&self, text: &str) -> bool {
        String::from_utf8_lossy(&self.bytes).contains(text)
    }
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|known| found.eq_ignore_ascii_case(known)))
}

struct Checkout<'a> {
    root: &'a Path,
    sources: Vec<Source>,
    bytes: u64,
}

impl<'a> Checkout<'a> {
    fn read(root: &'a Path) -> io::Result<Self> {
        let mut checkout = Self { root, sources: Vec::new(), bytes: 0 };
        checkout.gather(Path::new("."), 0)?;
        for folder in FOLDERS.into_iter().filter(|&folder| folder != "." && root.join(folder).is_dir()) {
            checkout.gather(Path::new(folder), 3)?;
        }
        checkout.sources.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(checkout)
    }

    fn gather(&mut self, folder: &Path, levels: u32) -> io::Result<()> {
        for entry in fs::read_dir(self.root.join(folder))? {
            let name = entry?.file_name();
            let (path, full) = (folder.join(&name), self.root.join(folder).join(&name));
            if name.as_encoded_bytes().starts_with(b".") {
                continue;
            } else if full.is_dir() && levels > 0 {
                self.gather(&path, levels - 1)?;
            } else if full.is_file() && has_extension(&path, &[&UNIT_EXTENSIONS[..], &HEADER_EXTENSIONS].concat()) {
                self.bytes += full.metadata()?.len();
                if self.bytes > MOST_SOURCE_BYTES {
                    return Err(io::Error::other(format!("its sources exceed {} MiB", MOST_SOURCE_BYTES >> 20)));
                }
                self.sources.push(Source { path, bytes: fs::read(full)? });
            }
        }
        Ok(())
    }

    fn find(&self, name: &str) -> io::Result<&Path> {
        let at = |folder: &str| self.sources.iter().find(|source| source.path == Path::new(folder).join(name));
        let missing = || io::Error::other(format!("it has no {name}: name the root of the course's checkout"));
        FOLDERS.into_iter().find_map(at).map(|source| source.path.as_path()).ok_or_else(missing)
    }

    /// The agent, the board, and the helper files beside the agent.
    fn units(&self) -> io::Result<Vec<&Path>> {
        let (agent, board) = (self.find(AGENT)?, self.find(BOARD)?);
        let is_helper = |source: &&Source| {
            let path = &source.path;
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let included = ['"', '/'].map(|before| format!("{before}{name}\""));
            // A copy of the agent, a test program, or a file that another includes would define things twice.
            let clashes = ["AgenteEstudiante::AgenteEstudiante(", "int main(", "int main ("];
            path.parent() == agent.parent()
                && has_extension(path, &UNIT_EXTENSIONS)
                && ![agent, board].contains(&path.as_path())
                && !NEVER_COMPILED.iter().any(|stem| path.file_stem().is_some_and(|own| own.eq_ignore_ascii_case(stem)))
                && !clashes.iter().any(|text| source.mentions(text))
                && !self.sources.iter().any(|other| included.iter().any(|text| other.mentions(text)))
        };
        let helpers = self.sources.iter().filter(is_helper).map(|source| source.path.as_path());
        Ok([agent, board].into_iter().chain(helpers).collect())
    }
}

/// The program for a checkout. Nothing is written in the checkout itself.
pub(super) fn build(root: &Path) -> Result<PathBuf, CannotStart> {
    let in_folder = |error: io::Error| CannotStart::new(format!("{}: {error}", root.display()));
    let checkout = Checkout::read(root).map_err(in_folder)?;
    let units = checkout.units().map_err(in_folder)?;
    let compiler = std::env::var("CXX").ok().and_then(|command| words_of(&command));
    let compiler = compiler.filter(|words| !words.is_empty()).unwrap_or_else(|| vec!["c++".into()]);
    let mut hasher = DefaultHasher::new();
    (ADAPTER, FLAGS, &compiler, &checkout.sources).hash(&mut hasher);

    let cache = etcetera::choose_base_strategy().map_err(CannotStart::new)?.cache_dir().join("inarow").join("course");
    let program = cache.join(format!("{:016x}{}", hasher.finish(), std::env::consts::EXE_SUFFIX));
    if program.is_file() {
        return Ok(program);
    }
    // Others may be compiling the same sources, so the program takes its name only when it is whole.
    let scratch = cache.join(format!("scratch-{:016x}", fresh_seed()));
    let (adapter, output) = (scratch.join("inarow-adapter.cpp"), scratch.join("agent.exe"));
    let in_cache = |error: io::Error| CannotStart::new(format!("{}: {error}", cache.display()));
    let mut command = Command::new(&compiler[0]);
    command.args(&compiler[1..]).args(FLAGS).args(FOLDERS.map(|folder| format!("-I{folder}")));
    command.args(units).arg(&adapter).arg("-o").arg(&output).current_dir(root);
    let built = (fs::create_dir_all(&scratch).and_then(|()| fs::write(&adapter, ADAPTER)).map_err(in_cache))
        .and_then(|()| compile(command, root))
        .and_then(|()| fs::rename(&output, &program).map_err(in_cache));
    fs::remove_dir_all(&scratch).ok();
    built.map(|()| program)
}

fn compile(mut command: Command, root: &Path) -> Result<(), CannotStart> {
    let output = command.stdin(Stdio::null()).output().map_err(|error| {
        let compiler = command.get_program();
        CannotStart::new(format!("cannot run the C++ compiler {compiler:?}: {error}; install one, or set CXX"))
    })?;
    if output.status.success() {
        return Ok(());
    }
    let stderr = String::from_utf8_lossy(&output.stderr).trim_end().to_owned();
    Err(CannotStart(Forfeit {
        stderr,
        ..CannotStart::new(format!("the agent in {} does not compile", root.display())).0
    }))
}
