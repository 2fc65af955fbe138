//! One player's marks, and their summary.

use std::cmp::Reverse;
use std::fmt;

use inarow_core::rules::{Game, Move, Outcome};
use inarow_engine::solve::Verdict;
use serde_json::{Value, json};

use super::paper::Answer;
use super::question::{Question, STAGES, first_ply};
use crate::layout::{Table, analysis_command, counted, or_dash, percent, printable};
use crate::players::Forfeit;

const BLUNDERS_SHOWN: usize = 5;

#[derive(Clone, Copy, Default)]
pub(super) struct Marks {
    pub positions: u64,
    pub kept: u64,
    pub best: u64,
}

impl Marks {
    /// The share of the positions.
    pub fn share(self, count: u64) -> Option<f64> {
        (self.positions > 0).then(|| count as f64 / self.positions as f64)
    }

    /// The shares of results kept and of best moves.
    pub fn percentages(self) -> [String; 2] {
        [self.kept, self.best].map(|count| or_dash(self.share(count), percent))
    }

    fn row(self, label: String) -> Vec<String> {
        [label, self.positions.to_string()].into_iter().chain(self.percentages()).collect()
    }
}

/// How a player did.
pub(super) struct Grades<'a> {
    pub name: &'a str,
    pub game: Game,
    pub answers: Vec<(&'a Question, &'a Answer)>,
}

/// A move that threw away the result.
struct Blunder<'a> {
    question: &'a Question,
    played: Move,
    after: Verdict,
}

impl Blunder<'_> {
    /// Wins turned into losses sort first, and among equals, those that were the nearest to see.
    fn rank(&self) -> (Reverse<usize>, u32) {
        let (_, before) = self.question.best();
        let wins: Vec<Verdict> =
            [before, self.after].into_iter().filter(|side| side.outcome != Outcome::Draw).collect();
        let nearest = wins.iter().filter_map(|win| win.plies).min().unwrap_or(u32::MAX);
        (Reverse(wins.len()), nearest)
    }
}

impl Grades<'_> {
    /// The marks in one stage, or in all.
    pub fn marks(&self, stage: Option<usize>) -> Marks {
        let mut marks = Marks::default();
        for &(question, answer) in &self.answers {
            if stage.is_some_and(|stage| question.stage != stage) {
                continue;
            }
            marks.positions += 1;
            if let Ok((_, after)) = answer {
                marks.kept += u64::from(after.outcome == question.outcome());
                marks.best += u64::from(question.is_best(*after));
            }
        }
        marks
    }

    /// Each stage's name, first and last ply, and marks.
    fn stages(&self) -> impl Iterator<Item = (&str, [usize; 2], Marks)> {
        STAGES.iter().enumerate().map(|(stage, &name)| {
            let plies = [first_ply(self.game, stage), first_ply(self.game, stage + 1) - 1];
            (name, plies, self.marks(Some(stage)))
        })
    }

    fn worst_blunders(&self) -> Vec<Blunder<'_>> {
        let mut blunders = Vec::new();
        for &(question, answer) in &self.answers {
            if let &Ok((played, after)) = answer
                && after.outcome != question.outcome()
            {
                blunders.push(Blunder { question, played, after });
            }
        }
        blunders.sort_by_cached_key(Blunder::rank);
        blunders.truncate(BLUNDERS_SHOWN);
        blunders
    }

    pub fn forfeits(&self) -> impl Iterator<Item = (&Question, &Forfeit)> {
        self.answers.iter().filter_map(|&(question, answer)| Some((question, answer.as_ref().err()?)))
    }

    /// The same facts as the text.
    pub fn to_json(&self) -> Value {
        let Marks { positions, kept, best } = self.marks(None);
        let stages = self.stages().map(|(stage, plies, Marks { positions, kept, best })| {
            json!({"stage": stage, "plies": plies, "positions": positions, "kept": kept, "best": best})
        });
        let blunders = self.worst_blunders().into_iter().map(|Blunder { question, played, after }| {
            let (best, before) = question.best();
            json!({
                "position": question.record.to_string(),
                "played": played.to_string(),
                "best": best.to_string(),
                "winner": before.outcome.to_string(),
                "plies": before.plies,
                "winner_after": after.outcome.to_string(),
            })
        });
        let forfeits = self.forfeits().map(|(question, Forfeit { reason, detail, stderr })| {
            json!({"position": question.record.to_string(), "reason": reason, "detail": detail, "stderr": stderr})
        });
        json!({
            "player": self.name,
            "positions": positions,
            "kept": kept,
            "best": best,
            "stages": stages.collect::<Vec<_>>(),
            "blunders": blunders.collect::<Vec<_>>(),
            "forfeits": forfeits.collect::<Vec<_>>(),
        })
    }
}

impl fmt::Display for Grades<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let all = self.marks(None);
        let rows =
            self.stages().map(|(name, [first, last], marks)| marks.row(format!("{name} (plies {first}-{last})")));
        let rows = rows.chain([all.row("all".into())]);
        writeln!(f, "{}", Table::new(&["Stage", "Positions", "Kept the result", "Best move"], rows))?;

        let blunders = self.worst_blunders();
        if !blunders.is_empty() {
            writeln!(f, "Worst blunders, with wins counted in plies")?;
        }
        for Blunder { question, played, after } in blunders {
            let mover = question.record.position().side_to_move();
            let (best, before) = question.best();
            writeln!(f, "  {}", analysis_command("analyze", &question.record))?;
            writeln!(f, "    {mover} played {played} ({after}) instead of {best} ({before})\n")?;
        }
        if let Some((question, forfeit)) = self.forfeits().next() {
            let count = counted(self.forfeits().count() as u64, "position");
            writeln!(f, "It gave no move in {count}. The first was \"{}\", {forfeit}\n", question.record)?;
        }
        let player = printable(self.name);
        let [kept, best] = all.percentages();
        match all.positions {
            0 => write!(f, "No position was asked, so {player} has no grade."),
            _ => write!(f, "{player} kept the result in {kept} and played a best move in {best}."),
        }
    }
}
