//! Who handed in what: the entries of a learning platform's export, or the rows of a roster.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use inarow_core::error::{Error, Result, quoted};
use inarow_platform::output::{file_error, is_same_file};

use super::assembly::is_agent_file;
use super::unpacking::{archive_stem, is_junk};
use crate::bots::CourseSpec;
use crate::players::{Kind, name_of, spec_of};

const MOST_SUBMISSIONS: usize = 5000;

/// A file or a folder, and its name without whatever the platform put before it.
#[derive(Clone, Debug)]
pub(super) struct Part {
    pub path: PathBuf,
    pub name: String,
}

#[derive(Clone, Debug)]
pub struct Submission {
    pub(super) name: String,
    pub(super) parts: Vec<Part>,
    /// The options that a roster gave.
    pub(super) spec: CourseSpec,
}

/// What a class handed in.
#[derive(Default)]
pub struct Submissions {
    pub(super) all: Vec<Submission>,
    /// Files of the folder that are nobody's.
    pub skipped: Vec<String>,
}

/// Whose an entry of the folder is.
#[derive(Debug, PartialEq, Eq)]
struct Owner<'a> {
    name: &'a str,
    /// What tells namesakes apart.
    id: &'a str,
    own_name: &'a str,
}

impl Submissions {
    /// Adds each student's entries in a folder, but for those in `apart`.
    pub fn add_folder(&mut self, folder: &Path, apart: &[&Path]) -> Result<()> {
        if folder.is_file() {
            return Err(file_error(folder, "it is a file: unpack the platform's archive, and name its folder"));
        }
        let mut parts = entries(folder)?;
        parts.retain(|part| !apart.iter().any(|path| is_same_file(path, &part.path)));
        // Unpacking often puts the export in a folder of its own.
        if let [only] = &parts[..]
            && by_platform(&only.name).is_none()
            && let Ok(inner) = entries(&only.path)
            && inner.iter().any(|part| by_platform(&part.name).is_some())
        {
            parts = inner;
        }
        if parts.iter().any(|part| part.name == "Comportamiento_Agente" || part.name == "AgenteEstudiante.cpp") {
            return Err(file_error(folder, "this is one student's work: name the folder that holds everybody's"));
        }
        let mut owned: BTreeMap<(&str, &str), Vec<Part>> = BTreeMap::new();
        for part in &parts {
            match by_platform(&part.name).or_else(|| by_own_name(part)) {
                Some(Owner { name, id, own_name }) => {
                    owned.entry((name, id)).or_default().push(Part { path: part.path.clone(), name: own_name.into() });
                }
                None => self.skipped.push(part.name.clone()),
            }
        }
        if owned.is_empty() {
            return Err(file_error(folder, "it holds no submissions"));
        }
        for (&(name, id), parts) in &owned {
            let has_namesake = owned.keys().any(|&other| other.0 == name && other.1 != id);
            let name = if has_namesake && !id.is_empty() { format!("{name} ({id})") } else { name.into() };
            self.add(Submission { name, parts: parts.clone(), spec: CourseSpec::default() })?;
        }
        Ok(())
    }

    /// Adds a roster's players, each as `NAME=course:PATH` or `NAME=PATH`.
    pub fn add_roster(&mut self, players: &[String]) -> Result<()> {
        for typed in players {
            let name = name_of(typed);
            let spec = match Kind::of(typed).map_err(|error| error.at(quoted(name)))? {
                Kind::Course(spec) => spec,
                Kind::Builtin(path) => CourseSpec { folder: path.into(), ..CourseSpec::default() },
                Kind::Ugi(..) | Kind::Gomocup(_) => {
                    let advice = "only the course's agents are marked; for bots, use 'inarow match --roster'";
                    return Err(Error::new(format!("{} is {}: {advice}", quoted(name), quoted(spec_of(typed)))));
                }
            };
            let own_name = spec.folder.file_name().unwrap_or_default().to_string_lossy().into();
            let parts = vec![Part { path: spec.folder.clone(), name: own_name }];
            self.add(Submission { name: name.into(), parts, spec: CourseSpec { folder: PathBuf::new(), ..spec } })?;
        }
        Ok(())
    }

    fn add(&mut self, submission: Submission) -> Result<()> {
        if self.all.iter().any(|other| other.name == submission.name) {
            return Err(Error::new(format!("there are two submissions by {}", quoted(&submission.name))));
        }
        if self.all.len() == MOST_SUBMISSIONS {
            return Err(Error::new(format!("a class has at most {MOST_SUBMISSIONS} submissions")));
        }
        self.all.push(submission);
        Ok(())
    }
}

fn entries(folder: &Path) -> Result<Vec<Part>> {
    let mut parts = Vec::new();
    for entry in fs::read_dir(folder).map_err(|error| file_error(folder, error))? {
        let entry = entry.map_err(|error| file_error(folder, error))?;
        parts.push(Part { path: entry.path(), name: entry.file_name().to_string_lossy().into() });
    }
    parts.retain(|part| !is_junk(&part.name));
    parts.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(parts)
}

fn by_platform(entry: &str) -> Option<Owner<'_>> {
    moodle(entry).or_else(|| blackboard(entry)).or_else(|| canvas(entry))
}

/// `Ana Ruiz_1234_assignsubmission_file_FILE`, where a folder has no `FILE`.
fn moodle(entry: &str) -> Option<Owner<'_>> {
    let (student, rest) = entry.split_once("_assignsubmission_")?;
    let (name, id) = student.rsplit_once('_').unwrap_or((student, ""));
    Some(Owner { name, id, own_name: rest.split_once('_').map_or("", |(_, file)| file) })
}

/// `Task_aruiz_attempt_2030-01-31-10-00-00_FILE`, in English or Spanish.
fn blackboard(entry: &str) -> Option<Owner<'_>> {
    let (before, rest) = entry.split_once("_attempt_").or_else(|| entry.split_once("_intento_"))?;
    let (_, name) = before.rsplit_once('_')?;
    let has_date = rest.split('-').next().is_some_and(|year| year.len() == 4 && is_number(year));
    has_date.then(|| Owner { name, id: "", own_name: rest.split_once('_').map_or(rest, |(_, file)| file) })
}

/// `ruizana_1234_56789_FILE`, with `_LATE` after the name if it was.
fn canvas(entry: &str) -> Option<Owner<'_>> {
    let (name, rest) = entry.split_once('_')?;
    let (id, rest) = rest.strip_prefix("LATE_").unwrap_or(rest).split_once('_')?;
    let (file_id, own_name) = rest.split_once('_')?;
    (is_number(id) && is_number(file_id)).then_some(Owner { name, id, own_name })
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// A folder or an archive bears its student's name, and so does the start of `ana_AgenteEstudiante.cpp`.
fn by_own_name(part: &Part) -> Option<Owner<'_>> {
    let entry = part.name.as_str();
    if part.path.is_dir() {
        return Some(Owner { name: entry, id: "", own_name: "" });
    }
    if let Some(name) = archive_stem(entry) {
        return Some(Owner { name, id: "", own_name: entry });
    }
    let (at, _) = entry.char_indices().skip(1).find(|&(at, _)| is_agent_file(&entry[at..]))?;
    Some(Owner { name: entry[..at].trim_end_matches(['_', '-', ' ', '.']), id: "", own_name: &entry[at..] })
}
