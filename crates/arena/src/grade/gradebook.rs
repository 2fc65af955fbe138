//! The answers of every player, and how they compare.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::fmt;

use inarow_core::language::Language;
use serde_json::{Value, json};

use super::Exam;
use super::exam::Questions;
use super::marks::Grades;
use super::paper::{Asked, Paper};
use super::question::{STAGES, Unfit};
use crate::files::{Sheet, as_text, figure};
use crate::layout::{Table, counted, grouped, or_dash, percent, printable};
use crate::players::spec_of;

/// How the players did.
pub struct Gradebook {
    exam: Exam,
    asked: Vec<Asked>,
    /// The indices of the positions that were not asked, by the reason.
    unfit: BTreeMap<Unfit, Vec<u64>>,
    repeats: u64,
    /// The positions that are done with, in any of these ways.
    done: u64,
}

impl Gradebook {
    pub(super) fn new(exam: Exam, papers: BTreeMap<u64, Paper>) -> Self {
        let mut book = Self { exam, asked: Vec::new(), unfit: BTreeMap::new(), repeats: 0, done: papers.len() as u64 };
        let mut seen = HashSet::new();
        for (index, paper) in papers {
            match paper {
                Paper::Asked(asked) if seen.insert(*asked.question.record.position()) => book.asked.push(asked),
                Paper::Asked(_) => book.repeats += 1,
                Paper::Unfit(why) => book.unfit.entry(why).or_default().push(index),
            }
        }
        book
    }

    fn grades(&self) -> impl Iterator<Item = Grades<'_>> {
        self.exam.names.iter().enumerate().map(|(player, name)| Grades {
            name,
            game: self.exam.game,
            answers: self.asked.iter().map(|asked| (&asked.question, &asked.answers[player])).collect(),
        })
    }

    fn unreached(&self) -> u64 {
        self.exam.positions() - self.done
    }

    /// What was asked, and what became of the rest.
    fn heading(&self) -> String {
        let Exam { game, seed, .. } = self.exam;
        let asked = counted(self.asked.len() as u64, "position");
        let mut lines = vec![format!("{game}: {asked} in which the move matters, seed {seed}")];
        if self.repeats > 0 {
            lines.push(format!("Left out as repeats: {}.", grouped(self.repeats)));
        }
        for (why, indices) in &self.unfit {
            let why = match why {
                Unfit::Unproven => "too hard to prove",
                Unfit::Indifferent => "every move gives the same result",
            };
            let example = match &self.exam.questions {
                Questions::Given(list) => format!(", such as \"{}\"", list[indices[0] as usize]),
                Questions::Drawn(_) => String::new(),
            };
            lines.push(format!("Left out as {why}: {}{example}.", grouped(indices.len() as u64)));
        }
        if self.unreached() > 0 {
            lines.push(format!("Grading was interrupted, with {} still to go.", counted(self.unreached(), "position")));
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

    pub(super) fn sheets(&self) -> Vec<Sheet> {
        self.grades().zip(&self.exam.players).map(|(grades, typed)| self.sheet(&grades, typed)).collect()
    }

    fn sheet(&self, grades: &Grades, typed: &str) -> Sheet {
        let all = grades.marks(None);
        let fault = grades.forfeits().next().map(|(_, fault)| fault.headline());
        let totals = [
            ("positions", all.positions.to_string()),
            ("kept", all.kept.to_string()),
            ("best", all.best.to_string()),
            ("kept_share", figure(all.share(all.kept), 4)),
            ("best_share", figure(all.share(all.best), 4)),
            ("forfeits", grades.forfeits().count().to_string()),
            ("first_fault", as_text(&fault.unwrap_or_default())),
        ];
        let progress =
            || format!("the grade was interrupted after {} of {} positions", self.done, self.exam.positions());
        Sheet {
            name: grades.name.into(),
            player: spec_of(typed).into(),
            cells: totals.into_iter().map(|(title, cell)| (title.into(), cell)).collect(),
            language: Language::En,
            report: format!("{}\n\n{grades}", self.heading()),
            partial: (self.unreached() > 0).then(progress),
        }
    }
}

/// A player's row in the comparison of several.
fn row(grades: &Grades) -> Vec<String> {
    let [kept, best] = grades.marks(None).percentages();
    let mut row = vec![grades.name.into(), kept];
    for stage in 0..STAGES.len() {
        let marks = grades.marks(Some(stage));
        row.push(or_dash(marks.share(marks.kept), percent));
    }
    row.extend([best, grades.forfeits().count().to_string()]);
    row
}

impl fmt::Display for Gradebook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n\n", self.heading())?;
        let mut ranking: Vec<Grades> = self.grades().collect();
        if let [only] = &ranking[..] {
            return only.fmt(f);
        }
        ranking.sort_by_cached_key(|grades| {
            let marks = grades.marks(None);
            Reverse((marks.kept, marks.best))
        });
        let header = [&["Player", "Kept the result"][..], &STAGES, &["Best move", "No move"]].concat();
        f.write_str(Table::new(&header, ranking.iter().map(row)).to_string().trim_end())?;
        for grades in &ranking {
            if let Some((question, forfeit)) = grades.forfeits().next() {
                let name = printable(grades.name);
                write!(f, "\n\n{name} gave no move in \"{}\", {}", question.record, forfeit.clone().abridged())?;
            }
        }
        Ok(())
    }
}
