//! A class's marks: the table's rows, and the teacher's summary.

use std::fmt;
use std::path::PathBuf;

use inarow_core::error::Result;
use inarow_core::language::Language;
use inarow_core::rules::{Position, Side};
use serde_json::{Value, json};

use super::findings::Findings;
use super::marking::Student;
use super::report::report;
use super::scheme::Scheme;
use crate::check::Example;
use crate::files::{Sheet, as_text, figure};
use crate::layout::{Table, counted, or_dash, percent, printable};
use crate::matches::Played;
use crate::players::{Forfeit, Reason};
use crate::results::{Standing, Standings};

pub(super) struct StudentMarks {
    pub student: Student,
    pub findings: Findings,
    pub standings: Standings,
    pub is_complete: bool,
    same_as: Vec<String>,
    /// Whether this run did any of the work.
    is_renewed: bool,
}

impl StudentMarks {
    pub fn new(
        student: Student,
        mut findings: Findings,
        same_as: Vec<String>,
        is_renewed: bool,
        scheme: &Scheme,
    ) -> Result<Self> {
        let setup = scheme.games()?.setup().clone();
        let is_complete = student.agent.is_err() || findings.is_complete(&setup);
        let rejection = student.agent.as_ref().err().map(|rejection| Forfeit::new(Reason::Crash, rejection));
        if let Some(fault) = rejection.or(findings.uncompiled.clone()) {
            let absent = setup.players.len() - 1;
            let forfeited = |index| {
                let side = if setup.seats(index)[0] == absent { Side::X } else { Side::O };
                Played::unplayed(&setup, index, Position::new(setup.game), side, fault.clone())
            };
            findings.games = (0..setup.games).map(forfeited).collect();
        }
        let standings = findings.contest(scheme)?.finish().summary;
        Ok(Self { student, findings, standings, is_complete, same_as, is_renewed })
    }

    pub fn standing(&self) -> &Standing {
        self.standings.players.last().expect("the student comes last")
    }

    fn slips(&self) -> [Option<&Example>; 2] {
        [&self.findings.alphabeta, &self.findings.minimax].map(|checked| checked.as_ref()?.fault.as_ref())
    }

    /// The kind of the first fault in the report, but for a forfeit, which has columns of its own.
    fn check(&self) -> Option<String> {
        if let Err(rejection) = &self.student.agent {
            return Some(rejection.kind().into());
        }
        if self.findings.uncompiled.is_some() {
            return Some("compile".into());
        }
        let in_status = self.findings.status.as_ref().and_then(|solving| solving.fault.as_ref());
        let evidence = self.slips().into_iter().flatten().map(|example| &example.evidence);
        evidence.chain(in_status.map(|fault| &fault.evidence)).next().map(|evidence| evidence.fault().to_string())
    }

    fn status_share(&self) -> Option<f64> {
        self.findings.status.as_ref().map(|solving| solving.right as f64 / solving.positions as f64)
    }

    fn slip_names(&self) -> [Option<&'static str>; 2] {
        self.slips().map(|example| example.map(|example| example.advice.name()))
    }

    fn sheet(&self, language: Language, has_partial_column: bool) -> Sheet {
        let [alphabeta, minimax] = self.slip_names().map(|name| name.unwrap_or_default().to_owned());
        let own = [
            ("check", self.check().unwrap_or_default()),
            ("same_as", as_text(&self.same_as.join("; "))),
            ("alphabeta_slip", alphabeta),
            ("minimax_slip", minimax),
            ("status", figure(self.status_share(), 4)),
        ];
        let partial = has_partial_column.then(|| ("partial", if self.is_complete { "" } else { "unfinished" }.into()));
        let mut cells = self.standings.cells(self.standing());
        cells.extend(own.into_iter().chain(partial).map(|(title, cell)| (title.to_owned(), cell)));
        let player = |spec: &crate::CourseSpec| format!("course:{}{}", spec.folder.display(), spec.options());
        Sheet {
            name: self.student.name.clone(),
            player: self.student.agent.as_ref().map_or(String::new(), |agent| player(&agent.spec)),
            cells,
            language,
            report: report(self, language),
            partial: None,
        }
    }

    fn to_json(&self) -> Value {
        let results = self.standing().results();
        let [alphabeta, minimax] = self.slip_names();
        json!({
            "name": self.student.name,
            "check": self.check(),
            "same_as": self.same_as,
            "alphabeta_slip": alphabeta,
            "minimax_slip": minimax,
            "status": self.status_share(),
            "wins": results.wins,
            "draws": results.draws,
            "losses": results.losses,
            "score": results.score(),
            "forfeits": self.standing().forfeits,
            "renewed": self.is_renewed,
            "finished": self.is_complete,
        })
    }

    fn row(&self) -> Vec<String> {
        let results = self.standing().results();
        let slip = self.slip_names().into_iter().flatten().next();
        let check = match (self.check(), slip) {
            (Some(kind), Some(slip)) => format!("{kind} ({slip})"),
            (Some(kind), None) => kind,
            (None, _) if self.is_complete => "ok".into(),
            (None, _) => "unfinished".into(),
        };
        let name = self.student.name.clone();
        vec![name, check, or_dash(self.status_share(), percent), results.to_string(), or_dash(results.score(), percent)]
    }
}

/// The result of a marking.
pub struct ClassMarks {
    pub(super) students: Vec<StudentMarks>,
    pub(super) results: PathBuf,
}

impl ClassMarks {
    fn count(&self, holds: impl Fn(&StudentMarks) -> bool) -> u64 {
        self.students.iter().filter(|marks| holds(marks)).count() as u64
    }

    pub(super) fn sheets(&self, language: Language) -> Vec<Sheet> {
        let is_partial = self.count(|marks| !marks.is_complete) > 0;
        self.students.iter().map(|marks| marks.sheet(language, is_partial)).collect()
    }

    /// The same facts as the text.
    pub fn to_json(&self) -> Value {
        json!({
            "submissions": self.students.len(),
            "renewed": self.count(|marks| marks.is_renewed),
            "interrupted": self.count(|marks| !marks.is_complete) > 0,
            "students": self.students.iter().map(StudentMarks::to_json).collect::<Vec<_>>(),
        })
    }
}

impl fmt::Display for ClassMarks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.students.iter().map(StudentMarks::row);
        writeln!(f, "{}", Table::new(&["Student", "Check", "Status", "Games", "Score"], rows))?;
        for (index, marks) in self.students.iter().enumerate() {
            let is_first = self.students[..index].iter().all(|earlier| !marks.same_as.contains(&earlier.student.name));
            if is_first && !marks.same_as.is_empty() {
                let names = printable(&format!("{}; {}", marks.student.name, marks.same_as.join("; ")));
                writeln!(f, "The same but for comments and spacing: {names}\n")?;
            }
        }
        let submissions = counted(self.students.len() as u64, "submission");
        let faulty = self.count(|marks| marks.check().is_some());
        let renewed = self.count(|marks| marks.is_renewed);
        writeln!(f, "{submissions}: {faulty} with a fault, and {renewed} with new results.")?;
        match self.count(|marks| !marks.is_complete) {
            0 => {}
            unfinished => writeln!(f, "The marks are partial: {unfinished} unfinished.")?,
        }
        let [table, reports] = ["marks.csv", "reports"].map(|name| self.results.join(name));
        write!(f, "The table is {}, and the reports are in {}.", table.display(), reports.display())
    }
}
