//! Following a document's variations by our rules. Where one leaves them, its rest is kept as text.

use super::set_up::{self, WHOLE_POSITION};
use crate::error::{Error, Place, Result, quoted};
use crate::formats::document::Play;
use crate::formats::document::properties::{flipped, point, properties, without};
use crate::formats::five::replay::{Replay, Standing};
use crate::formats::notes::Folded;
use crate::formats::{Document, FormatError, MAX_TRANSCRIBED_NODES, Notes, Remark, Transcript};
use crate::rules::{Game, Move, Position};

/// What a transcript has in its fields: the comment of any node, and the rest of those that set up the start.
const TAKEN: [&str; 6] = ["C", "AB", "AW", "AE", "PL", WHOLE_POSITION];

/// How a document is to be read.
#[derive(Clone, Copy)]
pub(super) struct Terms {
    pub game: Game,
    pub row_one_at_bottom: bool,
    /// Whether play may go on after the end, which otherwise suggests other rules.
    pub may_overrun: bool,
    /// Whether a five ends the game only if the record ends there too.
    pub is_caro: bool,
}

/// A node that is still to be read, and where it stands.
struct Visit {
    node: usize,
    /// The index of the last move so far.
    parent: Option<usize>,
    standing: Standing,
    /// How many nodes from here on belong to the set-up.
    set_up_nodes: usize,
    is_main: bool,
    /// What a variation says before its first move. It is none once the line has no rival.
    preface: Option<Notes>,
    /// Where that variation begins.
    branch: usize,
}

/// Why a line cannot be followed.
enum Stop {
    Fault(Error),
    Remark(Remark),
    /// It has no move, and ends.
    Empty,
}

struct Transcriber<'a> {
    document: &'a Document,
    terms: Terms,
    replay: Replay,
    /// For the start and then for each move, the moves that follow it, and how many variations are folded.
    children: Vec<(Vec<usize>, usize)>,
    is_excerpt: bool,
    variations_folded: usize,
}

pub(super) fn replay(document: &Document, terms: Terms) -> Result<Replay> {
    let first_nodes = set_up::first_nodes(document, Document::ROOT);
    let set_up: String = first_nodes.iter().map(|&node| properties_of(document, node, terms)).collect();
    let first_mover = document.main_line(Document::ROOT).find_map(|node| document.play(node)).map(|play| play.side);
    let start = set_up::position(&set_up, terms.game, first_mover)?;
    let mut transcriber = Transcriber {
        document,
        terms,
        replay: Replay { transcript: Transcript { result: start.outcome(), ..Transcript::new(start) }, fault: None },
        children: vec![(Vec::new(), 0)],
        is_excerpt: document.size(Document::ROOT) > MAX_TRANSCRIBED_NODES,
        variations_folded: 0,
    };
    transcriber.walk(first_nodes.len());
    Ok(transcriber.finish())
}

/// With its points by our names.
fn properties_of(document: &Document, node: usize, terms: Terms) -> String {
    by_our_names(document.properties(node), terms)
}

fn by_our_names(text: String, terms: Terms) -> String {
    if terms.row_one_at_bottom { flipped(&text, terms.game.rows()) } else { text }
}

impl Transcriber<'_> {
    fn walk(&mut self, set_up_nodes: usize) {
        let mut visits = vec![Visit {
            node: Document::ROOT,
            parent: None,
            standing: Standing::new(self.replay.transcript.start),
            set_up_nodes,
            is_main: true,
            preface: None,
            branch: Document::ROOT,
        }];
        while let Some(mut visit) = visits.pop() {
            if let Err(stop) = self.read_node(&mut visit) {
                self.stop(&visit, stop);
                continue;
            }
            let most = if self.is_excerpt { 1 } else { usize::MAX };
            let children: Vec<usize> = self.document.children(visit.node).take(most).collect();
            if children.len() > 1 {
                self.add_preface(&mut visit);
            }
            visits.extend(children.iter().enumerate().rev().map(|(rank, &node)| Visit {
                node,
                set_up_nodes: visit.set_up_nodes.saturating_sub(1),
                is_main: visit.is_main && rank == 0,
                preface: if children.len() > 1 { Some(Notes::default()) } else { visit.preface.clone() },
                branch: if children.len() == 1 && visit.preface.is_some() { visit.branch } else { node },
                ..visit
            }));
        }
    }

    fn read_node(&mut self, visit: &mut Visit) -> Result<(), Stop> {
        let text = properties_of(self.document, visit.node, self.terms);
        let number = visit.standing.plies + 1;
        if visit.set_up_nodes == 0 && set_up::adds_stones(&text) {
            return Err(Stop::Remark(Remark::LaterSetUp { number }));
        }
        let play = self.document.play(visit.node);
        if let Some(stray) = properties(&text).find(|property| ["B", "W"].contains(&property.name)) {
            let fault = match play {
                Some(_) => FormatError::Malformed { form: "SGF" },
                None => FormatError::OffBoard { text: quoted(&stray.value()), game: self.terms.game },
            };
            return Err(Stop::Fault(Error::from(fault).at(Place::Move { number })));
        }
        let is_last = self.document.children(visit.node).next().is_none();
        match play {
            Some(play) => self.play(visit, play)?,
            None if is_last && visit.preface.is_some() => return Err(Stop::Empty),
            None => {}
        }

        let taken = if visit.set_up_nodes > 0 { &TAKEN[..] } else { &TAKEN[..1] };
        let notes = visit.preface.as_mut().unwrap_or(self.replay.transcript.notes_at_mut(visit.parent));
        if !text.is_empty() {
            notes.add_comment(&self.document.comment(visit.node));
            notes.add_properties(&without(&text, taken));
        }
        Ok(())
    }

    fn play(&mut self, visit: &mut Visit, play: Play) -> Result<(), Stop> {
        let number = visit.standing.plies + 1;
        if visit.standing.is_over() && self.terms.may_overrun {
            return Err(Stop::Remark(Remark::AfterTheEnd { number }));
        }
        // Two moves running by one side mean that the other passed.
        let has_passed = play.side != visit.standing.position.side_to_move();
        let passed = has_passed.then(|| visit.standing.after(Move::PASS)).transpose().map_err(Stop::Fault)?;
        let before = passed.unwrap_or(visit.standing);
        let played =
            self.move_of(play, &before.position).map_err(|error| Stop::Fault(error.at(Place::Move { number })))?;
        let after = before.after(played).map_err(Stop::Fault)?;
        let goes_on = || self.document.main_line(visit.node).skip(1).any(|later| self.document.play(later).is_some());
        if self.terms.is_caro && after.is_over() && goes_on() {
            return Err(Stop::Remark(Remark::CaroFive { number }));
        }

        if has_passed {
            visit.parent = Some(self.child(visit.parent, Move::PASS));
        }
        visit.parent = Some(self.child(visit.parent, played));
        visit.standing = after;
        self.add_preface(visit);
        if visit.is_main {
            self.replay.note_foul(&after);
            self.replay.transcript.result = after.result;
        }
        Ok(())
    }

    fn move_of(&self, play: Play, position: &Position) -> Result<Move> {
        let game = self.terms.game;
        let is_old_pass = play.place == Some((19, 19)) && game.columns().max(game.rows()) < 20;
        let Some((drawn_row, column)) = play.place.filter(|_| !is_old_pass) else { return Ok(Move::PASS) };
        let off_board = || FormatError::OffBoard { text: quoted(&point((drawn_row, column))), game }.into();
        if drawn_row >= game.rows() || column >= game.columns() {
            return Err(off_board());
        }
        let row = if self.terms.row_one_at_bottom { game.rows() - 1 - drawn_row } else { drawn_row };
        let played = game.move_at_place(row, column);
        let floats = game.has_gravity() && position.landing(played).is_some_and(|landing| landing != (row, column));
        if floats { Err(off_board()) } else { Ok(played) }
    }

    /// The index of a move, which is added unless an earlier variation began with it.
    fn child(&mut self, parent: Option<usize>, played: Move) -> usize {
        let transcript = &mut self.replay.transcript;
        let (siblings, _) = &mut self.children[parent.map_or(0, |parent| parent + 1)];
        if let Some(&known) = siblings.iter().find(|&&sibling| transcript.nodes[sibling].played == played) {
            return known;
        }
        let index = transcript.push(parent, played);
        siblings.push(index);
        self.children.push((Vec::new(), 0));
        index
    }

    fn add_preface(&mut self, visit: &mut Visit) {
        if let Some(preface) = visit.preface.take() {
            let notes = self.replay.transcript.notes_at_mut(visit.parent);
            notes.add_comment(&preface.comment);
            notes.add_properties(&preface.properties);
        }
    }

    /// Keeps the rest of a line as text.
    fn stop(&mut self, visit: &Visit, stop: Stop) {
        let is_bare = matches!(stop, Stop::Empty) && self.document.size(visit.branch) == 1;
        match stop {
            Stop::Empty => {}
            Stop::Fault(fault) if visit.is_main => self.replay.fault = Some(fault),
            Stop::Remark(remark) if visit.is_main => self.replay.transcript.remarks.push(remark),
            Stop::Fault(_) | Stop::Remark(_) => self.variations_folded += 1,
        }
        if self.is_excerpt {
            return;
        }
        let own = self.document.properties(visit.branch);
        let mut sgf = String::new();
        if !(is_bare && own.is_empty()) {
            self.document.write(visit.branch, &own, "", &mut sgf);
        }
        let (siblings, folded) = &mut self.children[visit.parent.map_or(0, |parent| parent + 1)];
        let rank = siblings.len() + *folded;
        *folded += 1;
        self.replay.transcript.notes_at_mut(visit.parent).fold(Folded { rank, sgf: by_our_names(sgf, self.terms) });
    }

    fn finish(mut self) -> Replay {
        let remarks = &mut self.replay.transcript.remarks;
        if self.variations_folded > 0 {
            remarks.push(Remark::VariationsCut { count: self.variations_folded });
        }
        if self.is_excerpt {
            remarks.push(Remark::MainLineOnly { moves: self.document.moves() });
        }
        self.replay
    }
}
