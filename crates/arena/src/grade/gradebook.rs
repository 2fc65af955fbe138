//! The answers of every player, and how they compare.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::fmt;

use inarow_core::error::Result;
use serde_json::{Value, json};

use super::marks::{Answer, Grades};
use super::question::{Question, STAGES, Unfit};
use super::{Exam, Paper, Questions};
use crate::Outputs;
use crate::contestant::printable;
use crate::entry::split_name;
use crate::layout::{Table, counted, grouped, or_dash, percent};
use crate::setup::numbered;
use crate::sheets::{self, Sheet, figure};
use crate::spreadsheet::as_text;

/// How the players did.
pub struct Gradebook {
    exam: Exam,
    names: Vec<String>,
    asked: Vec<(Question, Vec<Answer>)>,
    /// The positions that were not asked, by their numbers.
    unfit: Vec<(u64, Unfit)>,
    repeats: u64,
}

impl Gradebook {
    pub(super) fn new(exam: Exam, mut papers: Vec<Paper>) -> Self {
        papers.sort_by_key(|&(number, _)| number);
        let mut book = Self { names: numbered(&exam.players), exam, asked: Vec::new(), unfit: Vec::new(), repeats: 0 };
        let mut seen = HashSet::new();
        for (number, paper) in papers {
            match paper {
                Ok(paper) if seen.insert(*paper.0.record.position()) => book.asked.push(paper),
                Ok(_) => book.repeats += 1,
                Err(why) => book.unfit.push((number, why)),
            }
        }
        book
    }

    fn grades(&self) -> impl Iterator<Item = Grades<'_>> {
        self.names.iter().enumerate().map(|(player, name)| Grades {
            name,
            game: self.exam.game,
            answers: self.asked.iter().map(|(question, answers)| (question, &answers[player])).collect(),
        })
    }

    fn unreached(&self) -> u64 {
        self.exam.questions.count() - (self.asked.len() + self.unfit.len()) as u64 - self.repeats
    }

    /// What was asked, and what became of the rest.
    fn heading(&self) -> String {
        let Exam { game, seed, .. } = self.exam;
        let asked = counted(self.asked.len() as u64, "position");
        let mut lines = vec![format!("{game}: {asked} in which the move matters, seed {seed}")];
        lines.extend((self.repeats > 0).then(|| format!("Left out as repeats: {}.", grouped(self.repeats))));
        for (why, words) in
            [(Unfit::Unproven, "too hard to prove"), (Unfit::Indifferent, "every move gives the same result")]
        {
            let numbers: Vec<_> = self.unfit.iter().filter(|unfit| unfit.1 == why).map(|unfit| unfit.0).collect();
            let example = match (&self.exam.questions, numbers.first()) {
                (_, None) => continue,
                (Questions::Given(list), Some(&first)) => format!(", such as \"{}\"", list[first as usize]),
                (Questions::Drawn(_), _) => String::new(),
            };
            lines.push(format!("Left out as {words}: {}{example}.", grouped(numbers.len() as u64)));
        }
        if let unreached @ 1.. = self.unreached() {
            lines.push(format!("Grading was interrupted, with {} still to go.", counted(unreached, "position")));
        }
        lines.join("\n")
    }

    /// The same facts as the text. A lone player's also stand at the top level.
    pub fn to_json(&self) -> Value {
        let players: Vec<Value> = self.grades().map(|grades| grades.to_json()).collect();
        let mut summary = if let [only] = &players[..] { only.clone() } else { json!({"positions": self.asked.len()}) };
        summary["game"] = json!(self.exam.game.to_string());
        summary["seed"] = json!(self.exam.seed);
        summary["interrupted"] = json!(self.unreached() > 0);
        summary["players"] = json!(players);
        summary
    }

    /// Writes the table and the reports, if they are wanted.
    pub fn write(&self, outputs: &Outputs) -> Result<()> {
        sheets::write(outputs, || {
            self.grades().zip(&self.exam.players).map(|(grades, typed)| self.sheet(&grades, typed)).collect()
        })
    }

    fn sheet(&self, grades: &Grades, typed: &str) -> Sheet {
        let all = grades.marks(None);
        let fault = grades.forfeits().next().map(|(_, fault)| format!("{}: {}", fault.reason, fault.detail));
        let totals = [
            ("positions", all.positions.to_string()),
            ("kept", all.kept.to_string()),
            ("best", all.best.to_string()),
            ("kept_share", figure(all.share(all.kept), 4)),
            ("best_share", figure(all.share(all.best), 4)),
            ("forfeits", grades.forfeits().count().to_string()),
            ("first_fault", as_text(&fault.unwrap_or_default())),
        ];
        Sheet {
            name: grades.name.into(),
            player: split_name(typed).1.into(),
            cells: totals.into_iter().map(|(title, cell)| (title.into(), cell)).collect(),
            report: format!("{}\n\n{grades}", self.heading()),
        }
    }
}

impl fmt::Display for Gradebook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n\n", self.heading())?;
        let mut ranking: Vec<_> = self.grades().map(|grades| (grades.marks(None), grades)).collect();
        if let [(_, only)] = &ranking[..] {
            return only.fmt(f);
        }
        ranking.sort_by_key(|(marks, _)| Reverse((marks.kept, marks.best)));
        let rows = ranking.iter().map(|(all, grades)| {
            let stages = (0..STAGES.len()).map(|stage| grades.marks(Some(stage)));
            let stages = stages.map(|marks| or_dash(marks.share(marks.kept), percent));
            let [kept, best] = all.percentages();
            [grades.name.into(), kept]
                .into_iter()
                .chain(stages)
                .chain([best, grades.forfeits().count().to_string()])
                .collect()
        });
        let header = [&["Player", "Kept the result"][..], &STAGES, &["Best move", "No move"]].concat();
        f.write_str(Table::new(&header, rows).to_string().trim_end())?;
        for (_, grades) in &ranking {
            if let Some((question, forfeit)) = grades.forfeits().next() {
                let (name, forfeit) = (printable(grades.name), forfeit.clone().abridged());
                write!(f, "\n\n{name} gave no move in \"{}\", {forfeit}", question.record)?;
            }
        }
        Ok(())
    }
}
