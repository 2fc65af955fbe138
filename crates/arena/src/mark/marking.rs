//! A marking in progress, and its folder of results.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::fs;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use inarow_core::error::{Error, Result};
use inarow_core::language::Language;
use inarow_core::rules::Game;
use inarow_platform::Stop;
use inarow_platform::output::file_error;
use serde_json::json;

use super::assembly::{Inventory, Skeleton};
use super::examination::{Examination, opponents};
use super::findings::{Findings, Line};
use super::marks::{ClassMarks, StudentMarks};
use super::scheme::{MarkOptions, Scheme};
use super::submissions::{Submission, Submissions};
use super::unpacking::{Rejection, Unpacker};
use crate::bots::{Checkout, CourseAgent, CourseSpec, Hosting, Sources, digest_of, write_sources};
use crate::files::{Earlier, Finished, LogKind, Logbook, Outputs, ResultFiles, check_agrees, file_stems};
use crate::matches::MatchSetup;
use crate::players::{Terms, launch};
use crate::workers::{self, Signal, locked};

const MARKS_FILE: LogKind = LogKind { noun: "marking", settings_key: "scheme", newest_format: 1 };

/// A submission that has become a checkout.
pub(super) struct Agent {
    pub spec: CourseSpec,
    /// What its results are stored under.
    pub source: String,
    pub likeness: String,
    pub inventory: Inventory,
}

pub(super) struct Student {
    pub name: String,
    pub agent: Result<Agent, Rejection>,
}

/// How far a marking has come, in agents that needed any work.
pub struct MarkProgress<'a> {
    pub done: usize,
    pub total: usize,
    pub under_way: Vec<&'a str>,
}

pub struct Marking {
    scheme: Scheme,
    /// Of each student's games.
    setup: MatchSetup,
    skeleton: PathBuf,
    students: Vec<Student>,
    findings: HashMap<String, Findings>,
    /// The sources that this run has worked on.
    renewed: HashSet<String>,
    logbook: Logbook,
    files: ResultFiles,
    results: PathBuf,
}

impl Marking {
    /// Takes the folder of `results` with whatever it holds of an earlier run, and makes a checkout of each submission.
    /// `force` replaces files that were changed there, and results that had other settings.
    pub fn new(options: MarkOptions, class: Submissions, skeleton: &Path, results: &Path, force: bool) -> Result<Self> {
        let template = Skeleton::read(skeleton).map_err(|error| error.at("the skeleton"))?;
        let requested = Scheme::new(options.clone())?;
        let mut lineup = opponents(&requested)?;
        launch(&mut lineup, &requested.against, &requested.terms, &Stop::new())?;
        let log = results.join("marks.jsonl");
        check_is_ours(results, &log)?;
        fs::create_dir_all(results).map_err(|error| file_error(results, error))?;
        let mut outputs = Outputs {
            resume: log.is_file(),
            out: Some(log),
            table: Some(results.join("marks.csv")),
            reports: Some(results.join("reports")),
            force,
            ..Outputs::default()
        };

        let mut earlier = Earlier::open(&outputs, MARKS_FILE)?;
        let mut scheme = requested;
        if let Some(stored) = earlier.as_ref().map_or(Ok(None), |earlier| earlier.settings(Scheme::new))? {
            match check_agrees(&outputs, MARKS_FILE, &json!(stored.options()), &json!(options)) {
                Ok(()) => scheme = stored,
                Err(_) if force => {
                    earlier = None;
                    outputs.resume = false;
                }
                Err(error) => {
                    return Err(Error::new(format!(
                        "{error}: choose another folder, or use --force to mark everybody anew"
                    )));
                }
            }
        }
        let header = earlier.as_ref().and_then(Earlier::header).cloned();
        let header = header.unwrap_or_else(|| MARKS_FILE.header(MARKS_FILE.newest_format, &scheme.options()));
        let setup = scheme.games()?.setup().clone();
        let mut findings: HashMap<String, Findings> = HashMap::new();
        if let Some(earlier) = &mut earlier {
            earlier.replay(|line: Line| findings.entry(line.source).or_default().add(line.step, &setup))?;
        }

        let names: Vec<String> = class.all.iter().map(|submission| submission.name.clone()).collect();
        let files = ResultFiles::claim(&outputs, &names, &header)?;
        let mut logbook = Logbook::open(&outputs, earlier, &header)?;
        logbook.begin()?;
        let folders = file_stems(&names).into_iter().map(|stem| results.join("agents").join(stem));
        let students =
            class.all.into_iter().zip(folders).map(|(handed_in, folder)| stage(handed_in, &template, folder));
        Ok(Self {
            students: students.collect::<Result<_>>()?,
            scheme,
            setup,
            skeleton: skeleton.into(),
            findings,
            renewed: HashSet::new(),
            logbook,
            files,
            results: results.into(),
        })
    }

    pub fn terms(&self) -> &Terms {
        &self.scheme.terms
    }

    /// The first student with each source that lacks a result.
    fn unfinished(&self) -> Vec<(String, String, CourseSpec)> {
        let mut seen = HashSet::new();
        let is_done = |source: &str| self.findings.get(source).is_some_and(|found| found.is_complete(&self.setup));
        let agents = self.students.iter().filter_map(|student| Some((&student.name, student.agent.as_ref().ok()?)));
        let waiting = agents.filter(|(_, agent)| !is_done(&agent.source) && seen.insert(&agent.source));
        waiting.map(|(name, agent)| (name.clone(), agent.source.clone(), agent.spec.clone())).collect()
    }

    /// Does what is new, changed or unfinished, for so many students at a time, unless `watch` breaks off.
    pub fn run(
        &mut self,
        concurrency: usize,
        stop: &Stop,
        mut watch: impl FnMut(MarkProgress) -> ControlFlow<()>,
    ) -> Result<()> {
        let jobs = self.unfinished();
        if jobs.is_empty() {
            return Ok(());
        }
        // Otherwise the whole class would be blamed for it.
        let skeleton = CourseSpec { folder: self.skeleton.clone(), ..CourseSpec::default() };
        match CourseAgent::compile(&skeleton, Game::TRINITY, &Hosting::trusted(self.terms(), stop)) {
            Err(_) if stop.is_requested() => return Ok(()),
            compiled => compiled.map_err(|error| error.at("the skeleton"))?,
        };

        let scheme = self.scheme.clone();
        let outputs = [self.results.clone()];
        let waiting = Mutex::new(jobs.iter());
        let under_way = Mutex::new(BTreeSet::new());
        let shared = Mutex::new(self);
        let work = |_worker, signal: &Signal| {
            while !signal.stop.is_requested() {
                let Some((name, source, spec)) = locked(&waiting).next() else { break };
                locked(&under_way).insert(name.as_str());
                let earlier = locked(&shared).findings.get(source).cloned().unwrap_or_default();
                let hosting =
                    Hosting { terms: &scheme.terms, stop: signal.stop, is_on_roster: true, outputs: &outputs };
                let outcome = Examination { scheme: &scheme, spec, hosting }.run(&earlier, |step| {
                    if signal.is_stopping() {
                        return Err(Error::new("the marking was interrupted"));
                    }
                    locked(&shared).record(Line { source: source.clone(), step })
                });
                if !signal.is_stopping() {
                    outcome?;
                }
                locked(&under_way).remove(name.as_str());
            }
            Ok(())
        };
        workers::run((0..concurrency.min(jobs.len())).collect(), work, || {
            let begun = jobs.len() - locked(&waiting).len();
            let under_way: Vec<&str> = locked(&under_way).iter().copied().collect();
            watch(MarkProgress { done: begun.saturating_sub(under_way.len()), total: jobs.len(), under_way })
        })
    }

    fn record(&mut self, line: Line) -> Result<()> {
        self.logbook.append(&line)?;
        self.renewed.insert(line.source.clone());
        self.findings.entry(line.source).or_default().add(line.step, &self.setup)
    }

    /// Writes the table and the reports, whether or not all is done. The players' processes must have ended.
    pub fn finish(mut self, language: Language) -> Result<Finished<ClassMarks>> {
        let logged = self.logbook.finish();
        let mut alike: BTreeMap<String, Vec<String>> = BTreeMap::new();
        for student in &self.students {
            if let Ok(agent) = &student.agent {
                alike.entry(agent.likeness.clone()).or_default().push(student.name.clone());
            }
        }
        let mut students = Vec::new();
        for student in self.students {
            let agent = student.agent.as_ref().ok();
            let findings = agent.and_then(|agent| self.findings.get(&agent.source)).cloned().unwrap_or_default();
            let mut same_as = agent.map(|agent| alike[&agent.likeness].clone()).unwrap_or_default();
            same_as.retain(|name| *name != student.name);
            let is_renewed = agent.is_some_and(|agent| self.renewed.contains(&agent.source));
            students.push(StudentMarks::new(student, findings, same_as, is_renewed, &self.scheme)?);
        }
        let marks = ClassMarks { students, results: self.results };
        let closed = self.files.add_sheets(|| marks.sheets(language));
        let written = self.files.write();
        Ok(Finished { summary: marks, saved: logged.and(closed).and(written) })
    }
}

/// The checkouts in it are replaced without asking, so it must not be a folder of other things.
fn check_is_ours(results: &Path, log: &Path) -> Result<()> {
    if results.join("agents").exists() && !log.is_file() {
        return Err(file_error(results, "it has a folder named agents, but no marks.jsonl: choose another folder"));
    }
    Ok(())
}

/// Makes `folder` the skeleton with this student's agent, unless it is that already.
fn stage(submission: Submission, skeleton: &Skeleton, folder: PathBuf) -> Result<Student> {
    let Submission { name, parts, spec } = submission;
    let assembled = Unpacker::read(&parts).and_then(|handed_in| skeleton.assemble(handed_in));
    let is_current = |sources: &Sources| Checkout::read(&folder).is_ok_and(|found| found.sources() == *sources);
    if !assembled.as_ref().is_ok_and(|assembled| is_current(&assembled.sources)) {
        if folder.exists() {
            fs::remove_dir_all(&folder).map_err(|error| file_error(&folder, error))?;
        }
        if let Ok(assembled) = &assembled {
            write_sources(&folder, &assembled.sources)?;
        }
    }
    let agent = assembled.map(|assembled| Agent {
        source: digest_of(&assembled.sources).with(spec.options()).hex(),
        spec: CourseSpec { folder, ..spec },
        likeness: assembled.likeness,
        inventory: assembled.inventory,
    });
    Ok(Student { name, agent })
}
