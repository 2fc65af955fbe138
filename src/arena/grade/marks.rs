//! The marks for each answer, and their summary.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::fmt;

use serde_json::{Value, json};

use super::Exam;
use super::question::{Question, STAGES, first_ply};
use crate::arena::contestant::printable;
use crate::arena::layout::{Table, counted, or_dash, percent};
use crate::arena::{Forfeit, Reason, Reply};
use crate::rules::{Game, Move, Outcome, Position};
use crate::solve::Verdict;

const BLUNDERS_SHOWN: usize = 5;

pub(super) struct Answer {
    number: u64,
    position: Position,
    /// The moves that lead to the position.
    moves: String,
    best: Vec<Move>,
    before: Verdict,
    /// The move played and the result after it.
    played: Result<(Move, Verdict), Forfeit>,
}

impl Answer {
    pub fn mark(number: u64, question: &Question, reply: Result<Reply, Forfeit>) -> Self {
        let played = reply.and_then(|Reply { chosen, .. }| {
            let illegal = || Forfeit::new(Reason::Illegal, format!("{chosen} is not a legal move"));
            Ok((chosen, question.verdict(chosen).ok_or_else(illegal)?))
        });
        let (position, moves) = (*question.record.position(), question.record.to_string());
        Self { number, position, moves, best: question.best_moves(), before: question.moves[0].1, played }
    }

    fn kept_result(&self) -> bool {
        self.played.as_ref().is_ok_and(|(_, after)| after.outcome == self.before.outcome)
    }

    fn is_best(&self) -> bool {
        self.played.as_ref().is_ok_and(|(chosen, _)| self.best.contains(chosen))
    }
}

/// Positions answered, results kept, and best moves.
struct Marks([u64; 3]);

impl Marks {
    fn of<'a>(answers: impl Iterator<Item = &'a Answer>) -> Self {
        Self(answers.fold([0; 3], |[positions, kept, best], answer| {
            [positions + 1, kept + u64::from(answer.kept_result()), best + u64::from(answer.is_best())]
        }))
    }

    fn share(&self, count: u64) -> String {
        or_dash((self.0[0] > 0).then(|| count as f64 / self.0[0] as f64), percent)
    }

    fn row(&self, label: String) -> Vec<String> {
        let [positions, kept, best] = self.0;
        vec![label, positions.to_string(), self.share(kept), self.share(best)]
    }
}

/// How a player did.
pub struct Grades {
    exam: Exam,
    answers: Vec<Answer>,
}

impl Grades {
    pub(super) fn new(exam: Exam, mut answers: Vec<Answer>) -> Self {
        answers.sort_by_key(|answer| answer.number);
        let mut seen = HashSet::new();
        answers.retain(|answer| seen.insert(answer.position));
        Self { exam, answers }
    }

    /// Each stage's name, first and last ply, and marks.
    fn stages(&self) -> impl Iterator<Item = (&str, [usize; 2], Marks)> {
        STAGES.iter().enumerate().map(|(stage, &name)| {
            let plies = [first_ply(self.exam.game, stage), first_ply(self.exam.game, stage + 1) - 1];
            (
                name,
                plies,
                Marks::of(self.answers.iter().filter(|answer| answer.number as usize % STAGES.len() == stage)),
            )
        })
    }

    /// Wins turned into losses come first, and among equals, those that were the nearest to see.
    fn blunders(&self) -> Vec<(&Answer, Move, Verdict)> {
        let mistaken = self.answers.iter().filter(|answer| !answer.kept_result());
        let mut blunders: Vec<_> = mistaken
            .filter_map(|answer| answer.played.as_ref().ok().map(|&(chosen, after)| (answer, chosen, after)))
            .collect();
        blunders.sort_by_key(|(answer, _, after)| {
            let wins = [answer.before, *after].into_iter().filter(|verdict| verdict.outcome != Outcome::Draw);
            (Reverse(wins.clone().count()), wins.filter_map(|verdict| verdict.plies).min().unwrap_or(u32::MAX))
        });
        blunders.truncate(BLUNDERS_SHOWN);
        blunders
    }

    fn forfeits(&self) -> impl Iterator<Item = (&Answer, &Forfeit)> {
        self.answers.iter().filter_map(|answer| Some((answer, answer.played.as_ref().err()?)))
    }

    /// The same facts as the text.
    pub fn to_json(&self) -> Value {
        let [positions, kept, best] = Marks::of(self.answers.iter()).0;
        let stages = self.stages().map(|(stage, plies, Marks([positions, kept, best]))| {
            json!({"stage": stage, "plies": plies, "positions": positions, "kept": kept, "best": best})
        });
        let blunders = self.blunders().into_iter().map(|(answer, chosen, after)| {
            json!({
                "position": answer.moves,
                "played": chosen.to_string(),
                "best": answer.best[0].to_string(),
                "winner": answer.before.outcome.to_string(),
                "plies": answer.before.plies,
                "winner_after": after.outcome.to_string(),
            })
        });
        let forfeits = self.forfeits().map(|(answer, Forfeit { reason, detail, stderr })| {
            json!({"position": answer.moves, "reason": reason, "detail": detail, "stderr": stderr})
        });
        json!({
            "game": self.exam.game.to_string(),
            "player": self.exam.player,
            "seed": self.exam.seed,
            "positions": positions,
            "kept": kept,
            "best": best,
            "stages": stages.collect::<Vec<_>>(),
            "blunders": blunders.collect::<Vec<_>>(),
            "forfeits": forfeits.collect::<Vec<_>>(),
        })
    }
}

impl fmt::Display for Grades {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Exam { game, seed, positions: wanted, .. } = self.exam;
        let all = Marks::of(self.answers.iter());
        let [positions, kept, best] = all.0;
        writeln!(f, "{game}: {} in which the move matters, seed {seed}", counted(positions, "position"))?;
        if positions < wanted {
            writeln!(f, "The other {} were repeats, or could not be proven in time.", wanted - positions)?;
        }
        let rows =
            self.stages().map(|(name, [first, last], marks)| marks.row(format!("{name} (plies {first}-{last})")));
        let rows = rows.chain([all.row("all".into())]);
        writeln!(f, "\n{}", Table::new(&["Stage", "Positions", "Kept the result", "Best move"], rows))?;

        let flag = if game == Game::default() { String::new() } else { format!(" --game {game}") };
        for (rank, (answer, chosen, after)) in self.blunders().into_iter().enumerate() {
            let heading = if rank == 0 { "Worst blunders, with wins counted in plies\n" } else { "" };
            writeln!(f, "{heading}  inarow analyze{flag} \"{}\"", answer.moves)?;
            let mover = answer.position.side_to_move();
            writeln!(f, "    {mover} played {chosen} ({after}) instead of {} ({})\n", answer.best[0], answer.before)?;
        }
        if let Some((answer, forfeit)) = self.forfeits().next() {
            let count = counted(self.forfeits().count() as u64, "position");
            writeln!(f, "It gave no move in {count}. The first was \"{}\", {forfeit}\n", answer.moves)?;
        }
        let player = printable(&self.exam.player);
        match positions {
            0 => write!(f, "No position could be proven, so {player} has no grade."),
            _ => write!(
                f,
                "{player} kept the result in {} and played a best move in {}.",
                all.share(kept),
                all.share(best)
            ),
        }
    }
}
