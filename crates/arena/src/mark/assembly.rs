//! Puts a student's agent into the teacher's skeleton, so that everybody plays by the same rules.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use inarow_core::error::Result;
use inarow_platform::files::decode;
use inarow_platform::output::file_error;

use super::unpacking::{Rejection, Unpacker, shown};
use crate::bots::{Checkout, Sources, without_layout};
use crate::digest::Digest;

const AGENT_STEM: &str = "AgenteEstudiante";
const AGENT_FOLDER: &str = "Comportamiento_Agente";
/// What any file system takes in a name.
const LONGEST_NAME: usize = 200;

/// Whether a file is the agent or its header, perhaps as a platform or a browser has renamed it.
pub(super) fn is_agent_file(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    name.starts_with(&AGENT_STEM.to_ascii_lowercase()) && (name.ends_with(".cpp") || name.ends_with(".hpp"))
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

fn code_of(bytes: &[u8]) -> String {
    without_layout(&decode(bytes))
}

pub(super) struct Skeleton {
    sources: Sources,
    /// The places of the agent and of its header.
    agent: PathBuf,
    header: PathBuf,
}

/// Which of a submission's files count, by their paths in it.
#[derive(Default)]
pub(super) struct Inventory {
    pub marked: Vec<String>,
    pub other_agents: Vec<String>,
    /// Those of the skeleton's that the student has changed.
    pub replaced: Vec<String>,
}

pub(super) struct Assembled {
    /// A whole checkout.
    pub sources: Sources,
    /// Equal for two agents that differ only in comments and spacing.
    pub likeness: String,
    pub inventory: Inventory,
}

impl Skeleton {
    pub fn read(root: &Path) -> Result<Self> {
        let failed = |error| file_error(root, error);
        let checkout = Checkout::read(root).map_err(failed)?;
        let agent = checkout.agent().map_err(failed)?.to_owned();
        let sources = checkout.sources();
        let header = sources.keys().find(|path| name_of(path) == format!("{AGENT_STEM}.hpp"));
        let header = header.cloned().unwrap_or_else(|| agent.with_extension("hpp"));
        Ok(Self { sources, agent, header })
    }

    pub fn assemble(&self, handed_in: Unpacker) -> Result<Assembled, Rejection> {
        let files = &handed_in.sources;
        let Some(agent) = self.likeliest_agent(files) else {
            return Err(handed_in.unopened.unwrap_or(Rejection::NoAgent));
        };
        let folder = agent.parent().unwrap_or(Path::new(""));
        let project = if name_of(folder) == AGENT_FOLDER { folder.parent().unwrap_or(folder) } else { folder };
        let mut own = vec![(agent, self.agent.clone())];
        own.extend(nearest_header(files, agent).map(|header| (header, self.header.clone())));
        let mut inventory = Inventory::default();
        for (path, bytes) in files.iter().filter(|&(path, _)| path != agent) {
            let name = name_of(path);
            let teachers = self.sources.iter().find(|(known, _)| name_of(known).eq_ignore_ascii_case(&name));
            if is_agent_file(&name) && path.extension() == agent.extension() {
                inventory.other_agents.extend((*bytes != files[agent]).then(|| shown(path)));
            } else if own.iter().any(|&(taken, _)| taken == path) || !path.starts_with(project) {
                continue;
            } else if let Some((_, original)) = teachers {
                inventory.replaced.extend((code_of(bytes) != code_of(original)).then(|| shown(path)));
            } else if let Some(place) = self.place_of_helper(path, folder, project) {
                own.push((path, place));
            }
        }

        let mut sources = self.sources.clone();
        sources.extend(own.iter().map(|(path, place)| (place.clone(), files[*path].clone())));
        inventory.marked = own.iter().map(|(path, _)| shown(path)).collect();
        // A header that was left out is the skeleton's, and a helper's name is no part of its code.
        let places = own.iter().map(|(_, place)| place).chain([&self.header]);
        let codes: BTreeSet<String> =
            places.filter_map(|place| sources.get(place)).map(|bytes| code_of(bytes)).collect();
        let likeness = codes.iter().fold(Digest::default(), Digest::with).hex();
        Ok(Assembled { sources, likeness, inventory })
    }

    /// One that was worked on comes before a copy of the skeleton's, then the right name, the right folder, the nearest.
    fn likeliest_agent<'a>(&self, files: &'a Sources) -> Option<&'a PathBuf> {
        let untouched = code_of(&self.sources[&self.agent]);
        let is_agent = |path: &&PathBuf| is_agent_file(&name_of(path)) && !is_header(path);
        files.keys().filter(is_agent).min_by_key(|&path| {
            let is_elsewhere = path.parent().is_none_or(|folder| name_of(folder) != AGENT_FOLDER);
            (code_of(&files[path]) == untouched, name_of(path).len(), is_elsewhere, path.components().count())
        })
    }

    /// Where a file of the student's own goes: those beside the agent or below its folder, and headers in `include`.
    fn place_of_helper(&self, path: &Path, folder: &Path, project: &Path) -> Option<PathBuf> {
        let beside_agent = self.agent.parent().expect("a source is in a folder");
        let below = if path.parent() == Some(&project.join("include")) {
            path.file_name().map(Path::new)
        } else {
            path.strip_prefix(folder).ok().filter(|below| folder != project || below.components().count() == 1)
        };
        let is_plain = |part: &std::ffi::OsStr| {
            let name = part.to_string_lossy();
            name.len() <= LONGEST_NAME
                && !name.contains(|symbol: char| symbol.is_control() || "<>:\"|?*".contains(symbol))
        };
        // A folder that is named like a source could stand where one of the files must.
        let is_in_plain_folders = |below: &Path| below.ancestors().skip(1).all(|above| !crate::bots::is_source(above));
        let below = below.filter(|below| below.components().count() <= 4 && below.iter().all(is_plain));
        below.filter(|below| is_in_plain_folders(below)).map(|below| beside_agent.join(below))
    }
}

fn is_header(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("hpp"))
}

/// The header that shares most of the agent's path, and has the plainest name.
fn nearest_header<'a>(files: &'a Sources, agent: &Path) -> Option<&'a PathBuf> {
    let headers = files.keys().filter(|path| is_agent_file(&name_of(path)) && is_header(path));
    headers.min_by_key(|path| {
        let shared = path.components().zip(agent.components()).take_while(|(a, b)| a == b).count();
        (std::cmp::Reverse(shared), name_of(path).len())
    })
}
