//! What a student gets back. It leads with what is wrong, and how to see it.

use inarow_core::language::{Language, Phrase, phrases};
use inarow_core::rules::{Game, Record, Side};

use super::assembly::Inventory;
use super::exhaustive::Misjudged;
use super::findings::Checked;
use super::marks::StudentMarks;
use crate::check::{Evidence, Example};
use crate::layout::{analysis_command, milliseconds, player_command, printable, question_command};
use crate::matches::{Played, Winner};

phrases! {
    /// The parts of a student's report.
    pub enum Feedback {
        Title { name: String },
        Wrong,
        Right,
        NothingWrong,
        Unfinished,
        Games,
        Files,
        DoesNotCompile,
        Alphabeta,
        Minimax,
        Exhaustive,
        Agrees { search: String, depth: u32 },
        Solved { search: String, right: u64, positions: u64 },
        InPosition { position: String, game: String, what: String },
        Forfeited { count: u64, fault: String },
        ToSeeIt,
        Against,
        Score,
        AsFirst,
        AsSecond,
        All,
        Effort { mean: String, longest: String },
        Lost { side: String, opponent: String },
        Marked { files: String },
        OtherAgents { files: String },
        Replaced { files: String },
    }
}

pub(super) fn report(marks: &StudentMarks, language: Language) -> String {
    let mut writer = Writer { marks, language, wrong: Vec::new(), right: Vec::new() };
    writer.judge();
    let mut parts = Vec::new();
    if !marks.is_complete {
        parts.push(writer.say(Feedback::Unfinished));
    } else if writer.wrong.is_empty() {
        parts.push(writer.say(Feedback::NothingWrong));
    }
    let numbered = |(index, fault): (usize, &String)| format!("{}. {}", index + 1, fault.replace('\n', "\n   "));
    parts.extend(writer.section(Feedback::Wrong, writer.wrong.iter().enumerate().map(numbered).collect(), "\n\n"));
    parts.extend(writer.section(Feedback::Right, writer.right.clone(), "\n"));
    if let Ok(agent) = &marks.student.agent {
        if marks.findings.uncompiled.is_none() {
            parts.extend(writer.section(Feedback::Games, writer.games(), "\n\n"));
        }
        parts.extend(writer.section(Feedback::Files, writer.files(&agent.inventory), "\n"));
    }
    parts.join("\n\n")
}

struct Writer<'a> {
    marks: &'a StudentMarks,
    language: Language,
    wrong: Vec<String>,
    right: Vec<String>,
}

impl Writer<'_> {
    fn say(&self, phrase: impl Phrase) -> String {
        phrase.worded(self.language)
    }

    fn section(&self, title: Feedback, items: Vec<String>, between: &str) -> Option<String> {
        let title = self.say(title);
        let rule = "-".repeat(title.chars().count());
        (!items.is_empty()).then(|| format!("{title}\n{rule}\n{}", items.join(between)))
    }

    fn to_see_it(&self, commands: &[String]) -> String {
        format!("{}\n  {}", self.say(Feedback::ToSeeIt), commands.join("\n  "))
    }

    /// Sorts the findings into the wrong and the right.
    fn judge(&mut self) {
        let StudentMarks { student, findings, .. } = self.marks;
        let agent = match &student.agent {
            Ok(agent) => agent,
            Err(rejection) => return self.wrong.push(self.say(rejection.clone())),
        };
        if let Some(fault) = &findings.uncompiled {
            let errors = if fault.stderr.is_empty() { &fault.detail } else { &fault.stderr };
            let errors: String = errors.lines().map(|line| format!("\n  | {}", printable(line))).collect();
            let command = self.to_see_it(&["inarow check course:.".into()]);
            return self.wrong.push(format!("{}{errors}\n{command}", self.say(Feedback::DoesNotCompile)));
        }
        for (search, checked, player, ours) in [
            (Feedback::Alphabeta, &findings.alphabeta, "course:.,eval=0", "alphabeta:eval=centre,ordering=off"),
            (Feedback::Minimax, &findings.minimax, "course:.,mode=minimax,eval=0", "minimax:eval=centre"),
        ] {
            let search = self.say(search);
            match checked {
                Some(Checked { fault: Some(example), .. }) => {
                    self.wrong.push(format!("{search}\n{}", self.slip(example, [player, ours])))
                }
                &Some(Checked { depth, .. }) => self.right.push(self.say(Feedback::Agrees { search, depth })),
                None => {}
            }
        }
        if let Some(solving) = &findings.status {
            let search = self.say(Feedback::Exhaustive);
            let totals = self.say(Feedback::Solved { search, right: solving.right, positions: solving.positions });
            match &solving.fault {
                Some(fault) => self.wrong.push(format!("{totals}\n{}", self.misjudged(fault))),
                None => self.right.push(totals),
            }
        }
        let standing = self.marks.standing();
        if let Some(game) = &standing.first_fault
            && let Some((_, fault)) = game.forfeit()
        {
            let player = format!("course:.{}", agent.spec.options());
            let command = question_command(&replayed(game), &player, self.marks.standings.setup.terms.depth);
            let what = self.say(Feedback::Forfeited { count: standing.forfeits, fault: fault.to_string() });
            self.wrong.push(format!("{what}\n{}", self.to_see_it(&[command])));
        }
    }

    /// With the commands that show the student's search beside ours.
    fn slip(&self, example: &Example, players: [&str; 2]) -> String {
        let record = Record::parse(Game::TRINITY, &example.position).expect("it was read when it was recorded");
        let verbs: &[&str] =
            if matches!(example.evidence, Evidence::Crash(_)) { &["analyze"] } else { &["analyze", "tree"] };
        let pair = |verb: &&str| players.map(|player| player_command(verb, &record, player, Some(example.depth)));
        let commands: Vec<String> = verbs.iter().flat_map(pair).collect();
        [example.what_happened(self.language), example.likely_slip(self.language), self.to_see_it(&commands)].join("\n")
    }

    fn misjudged(&self, Misjudged { game, position, evidence }: &Misjudged) -> String {
        let record =
            game.parse().and_then(|game| Record::parse(game, position)).expect("it was read when it was recorded");
        let commands = [question_command(&record, "course:.,mode=status", None), analysis_command("analyze", &record)];
        let what = Feedback::InPosition {
            position: position.clone(),
            game: game.clone(),
            what: evidence.worded(self.language),
        };
        format!("{}\n{}", self.say(what), self.to_see_it(&commands))
    }

    fn games(&self) -> Vec<String> {
        let standing = self.marks.standing();
        if standing.results().games() == 0 {
            return Vec::new();
        }
        let mut table = self.marks.standings.opponents_table(standing);
        table.header = [Feedback::Against, Feedback::Score, Feedback::AsFirst, Feedback::AsSecond]
            .map(|title| self.say(title))
            .into();
        table.rows.last_mut().expect("the last row has the totals")[0] = self.say(Feedback::All);
        let mut paragraphs = vec![table.to_string().trim_end().to_owned()];
        if let Some((mean, longest)) = standing.effort.ms.get().zip(standing.effort.longest()) {
            paragraphs.push(self.say(Feedback::Effort { mean: milliseconds(mean), longest: milliseconds(longest) }));
        }
        for game in &standing.first_losses {
            let (side, opponent) = if game.winner == Winner::X { (Side::O, &game.x) } else { (Side::X, &game.o) };
            let lost = self.say(Feedback::Lost { side: side.to_string(), opponent: printable(opponent) });
            paragraphs.push(format!("{lost}\n  {}", analysis_command("review", &replayed(game))));
        }
        paragraphs
    }

    fn files(&self, inventory: &Inventory) -> Vec<String> {
        let line = |files: &[String], phrase: fn(String) -> Feedback| {
            (!files.is_empty()).then(|| self.say(phrase(files.join(", "))))
        };
        let lines = [
            line(&inventory.marked, |files| Feedback::Marked { files }),
            line(&inventory.other_agents, |files| Feedback::OtherAgents { files }),
            line(&inventory.replaced, |files| Feedback::Replaced { files }),
        ];
        lines.into_iter().flatten().collect()
    }
}

fn replayed(game: &Played) -> Record {
    game.replay(Game::TRINITY).expect("it was replayed when it was recorded")
}
