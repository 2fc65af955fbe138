//! A grade in progress: proves each position once, asks every player, and saves the answers.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;
use std::sync::Mutex;

use inarow_core::error::{Error, Result};
use inarow_core::rules::{Game, Record};
use inarow_engine::solve::Solver;
use inarow_platform::{Settings, Stop};
use serde_json::json;

use super::exam::Questions;
use super::paper::{Paper, StoredPaper};
use super::question;
use super::{Exam, ExamOptions, Gradebook};
use crate::files::{Earlier, Edits, Finished, LogKind, Logbook, Outputs, ResultFiles, check_agrees};
use crate::players::{Entrants, Fingerprints, Lineup, MOST_AWAKE, Turn, ask_once, free_of_limits, launch};
use crate::seeds::{Stream, derive_seed};
use crate::workers::{self, Signal, locked};

const GRADE_FILE: LogKind = LogKind { noun: "grade", settings_key: "exam", newest_format: 1 };
/// In a class, a player answers this many positions before it gives up its process.
const POSITIONS_A_SITTING: usize = 10;
const SOLVER_HASH_MIB: usize = 16;

pub struct Grading {
    exam: Exam,
    on_roster: usize,
    fingerprints: Fingerprints,
    /// By the index of the position.
    papers: BTreeMap<u64, Paper>,
    logbook: Logbook,
    files: ResultFiles,
}

impl Grading {
    /// Checks the request against the files, and takes in the answers that a resumed grade has.
    /// A grade that is dropped before [`begin`](Self::begin) leaves every file as it was.
    ///
    /// The user's own positions, if any, are read once the game is known, which may be from the grade's file.
    pub fn new(
        request: ExamOptions,
        outputs: Outputs,
        questions: impl FnOnce(Game) -> Result<Option<Vec<String>>>,
    ) -> Result<Self> {
        let on_roster = request.on_roster;
        let outputs = outputs.sparing(&request.players);
        let mut earlier = Earlier::open(&outputs, GRADE_FILE)?;
        let exam = settle(request, earlier.as_ref(), &outputs, questions)?;
        let header = match earlier.as_ref().and_then(Earlier::header) {
            Some(header) => header.clone(),
            None => GRADE_FILE.header(GRADE_FILE.newest_format, &exam.request()),
        };
        let fingerprints = Fingerprints::take(&exam.players, on_roster);

        let mut papers = BTreeMap::new();
        if let Some(earlier) = &mut earlier {
            let mut edits = Edits { players: BTreeSet::new(), names: &exam.names, fingerprints: &fingerprints };
            earlier.replay(|stored: StoredPaper| {
                let index = stored.index;
                edits.players.extend(fingerprints.changed(0..exam.players.len(), &stored.sources));
                match papers.insert(index, stored.read(&exam)?) {
                    Some(_) => Err(Error::new(format!("position {} is there twice", index + 1))),
                    None => Ok(()),
                }
            })?;
            edits.check(&outputs, papers.len() as u64 == exam.positions(), exam.seed)?;
        }
        let files = ResultFiles::claim(&outputs, &exam.names, &header)?;
        let logbook = Logbook::open(&outputs, earlier, &header)?;
        Ok(Self { exam, on_roster, fingerprints, papers, logbook, files })
    }

    pub fn exam(&self) -> &Exam {
        &self.exam
    }

    pub fn entrants(&self) -> Entrants<'_> {
        let Exam { players, game, terms, .. } = &self.exam;
        Entrants { players, on_roster: self.on_roster, game: *game, terms, outputs: self.files.outputs().paths() }
    }

    /// How many positions are done with.
    pub fn done(&self) -> u64 {
        self.papers.len() as u64
    }

    /// Refuses to grade a lone player that does not start.
    pub fn launch(&self, lineup: &mut Lineup, stop: &Stop) -> Result<()> {
        if lineup.len() == 1 { launch(lineup, &self.exam.players, &self.exam.terms, stop) } else { Ok(()) }
    }

    /// Commits to the grade's file, once the players are known to be sound.
    pub fn begin(&mut self) -> Result<()> {
        self.logbook.begin()
    }

    /// Asks the rest of the positions, with a thread for each lineup. `watch` is told how many are done.
    pub fn run(&mut self, lineups: Vec<Lineup>, mut watch: impl FnMut(u64) -> ControlFlow<()>) -> Result<()> {
        let exam = self.exam.clone();
        let to_ask: Vec<u64> = (0..exam.positions()).filter(|index| !self.papers.contains_key(index)).collect();
        let at_once = if exam.players.len() > MOST_AWAKE { POSITIONS_A_SITTING } else { 1 };
        let sittings = Mutex::new(to_ask.chunks(at_once));
        let shared = Mutex::new(self);
        let work = |mut lineup: Lineup, signal: &Signal| {
            free_of_limits(&mut lineup, &exam.players, &exam.unlimited)?;
            let mut solver = Solver::new(&Settings::default().hash_mib(SOLVER_HASH_MIB));
            loop {
                let Some(indices) = locked(&sittings).next() else { return Ok(()) };
                let papers = sit(&exam, indices, &mut lineup, &mut solver, signal.stop)?;
                if signal.is_stopping() {
                    return Ok(());
                }
                for (&index, paper) in indices.iter().zip(papers) {
                    locked(&shared).record(index, paper)?;
                }
            }
        };
        workers::run(lineups, work, || {
            let done = locked(&shared).done();
            watch(done)
        })
    }

    fn record(&mut self, index: u64, paper: Paper) -> Result<()> {
        let sources = self.fingerprints.of(0..self.exam.players.len());
        self.logbook.append(&StoredPaper::new(index, &paper, sources))?;
        self.papers.insert(index, paper);
        Ok(())
    }

    /// Writes the files, whether or not every position was asked. The players' processes must have ended.
    pub fn finish(mut self) -> Finished<Gradebook> {
        let logged = self.logbook.finish();
        let gradebook = Gradebook::new(self.exam, self.papers);
        let closed = self.files.add_sheets(|| gradebook.sheets());
        let written = self.files.write();
        Finished { summary: gradebook, saved: logged.and(closed).and(written) }
    }
}

/// The settings: those that are stored, if the request agrees with them, or else the request's.
fn settle(
    mut request: ExamOptions,
    earlier: Option<&Earlier>,
    outputs: &Outputs,
    questions: impl FnOnce(Game) -> Result<Option<Vec<String>>>,
) -> Result<Exam> {
    let stored = earlier.map_or(Ok(None), |earlier| earlier.settings(Exam::from_stored))?;
    let Some(exam) = stored else {
        request.questions = questions(request.game()?)?;
        return Exam::from_request(request);
    };
    if request.game.is_some() {
        request.game = Some(request.game()?.to_string());
    }
    let stored = json!(exam.request());
    // Positions that are meant for another game would be refused for the wrong cause.
    check_agrees(outputs, GRADE_FILE, &stored, &json!(request))?;
    request.questions = questions(exam.game)?;
    check_agrees(outputs, GRADE_FILE, &stored, &json!(request))?;
    Ok(exam)
}

/// Proves some positions, and has each player in turn answer them all.
fn sit(exam: &Exam, indices: &[u64], lineup: &mut Lineup, solver: &mut Solver, stop: &Stop) -> Result<Vec<Paper>> {
    let mut papers = Vec::new();
    for &index in indices {
        papers.push(match &exam.questions {
            Questions::Drawn(_) => question::draw(exam.game, exam.seed, index, solver, stop)?,
            Questions::Given(list) => question::given(Record::parse(exam.game, &list[index as usize])?, solver, stop)?,
        });
    }
    let turn = Turn::new(&exam.terms, stop);
    for player in lineup.iter_mut().take_while(|_| !stop.is_requested()) {
        for (&index, paper) in indices.iter().zip(&mut papers) {
            let Paper::Asked(asked) = paper else { continue };
            let seed = derive_seed(exam.seed, Stream::Player, index);
            let reply = ask_once(player.as_mut(), seed, &asked.question.record, &turn);
            asked.add_answer(reply.map(|reply| reply.chosen));
        }
        if exam.players.len() > MOST_AWAKE {
            player.rest();
        }
    }
    Ok(papers)
}
