//! Version 2: lemmas and strategies, each a tree that is checked as it is read.

use std::collections::HashMap;

use inarow_core::error::{Error, Result, quoted};
use inarow_core::rules::{Bits, MAX_PLIES, Move, Outcome, Position, Record, Side};

use crate::line::playable;
use crate::text::Text;
use crate::zone::{self, Point, Points, Stones, Windows, Zone, passed, set_of};
use crate::{MAX_LEMMAS, MAX_TREE_PLIES, Verified};

struct Checker<'a, 'text> {
    text: &'a mut Text<'text>,
    windows: Option<&'a Windows>,
    /// The side whose strategy is being read, and whether a draw is enough for it.
    player: Side,
    may_draw: bool,
    lemmas: HashMap<u32, Box<Lemma>>,
    /// The moves from the root of the tree. An error leaves them there.
    path: Vec<Move>,
    positions: usize,
}

/// A position, with its stones if the game has zones.
struct Node<'a> {
    position: Position,
    stones: Option<Stones<'a>>,
}

/// What is known of a tree that holds.
struct Checked {
    zone: Option<Zone>,
    /// Its longest line, from the end.
    longest: Vec<Move>,
}

#[derive(Clone)]
struct Lemma {
    position: Position,
    zoned: Option<zone::Lemma>,
    longest: Vec<Move>,
}

pub(crate) fn check(text: &mut Text, start: Position, outcome: Outcome) -> Result<Verified> {
    let windows = Windows::of(start.game());
    let mut unproved = match outcome {
        Outcome::Win(winner) => vec![winner],
        Outcome::Draw => Side::BOTH.to_vec(),
    };
    let mut checker = Checker {
        text,
        windows: windows.as_ref(),
        player: Side::X,
        may_draw: outcome == Outcome::Draw,
        lemmas: HashMap::new(),
        path: Vec::new(),
        positions: 0,
    };
    let mut longest = Vec::new();
    while let Some(&player) = unproved.first() {
        let heading = checker.text.word()?.to_owned();
        if heading == "lemma" {
            checker.read_lemma(&start, player)?;
        } else if heading == "strategy" && checker.text.word()? == player.to_string() {
            longest = checker.read_tree(&checker.root(start, player), player)?.longest;
            unproved.remove(0);
        } else {
            return Err(Error::new(format!("expected a lemma or 'strategy {player}', at {}", quoted(&heading))));
        }
    }
    if checker.text.has_more()? {
        return Err(Error::new(format!("{} follows the end of the proof", quoted(checker.text.word()?))));
    }
    longest.reverse();
    let longest = if checker.may_draw { Vec::new() } else { playable(start, &longest) };
    Ok(Verified { start, outcome, positions: checker.positions, longest })
}

impl<'a> Checker<'a, '_> {
    fn root(&self, position: Position, player: Side) -> Node<'a> {
        Node { position, stones: self.windows.map(|windows| windows.stones(&position, player)) }
    }

    fn read_lemma(&mut self, start: &Position, player: Side) -> Result<()> {
        let number = lemma_number(self.text.word()?)?;
        let position = *Record::parse(start.game(), &self.text.rest_of_line())?.position();
        if position.side_to_move() != player || position.outcome().is_some() {
            return Err(Error::new(format!("it is not {player}'s turn in this position")));
        }
        let node = self.root(position, player);
        let checked = self.read_tree(&node, player).map_err(|error| error.at(format!("lemma {number}")))?;
        let zoned = node.stones.zip(checked.zone).map(|(stones, zone)| stones.lemma(zone));
        self.lemmas.insert(number, Box::new(Lemma { position, zoned, longest: checked.longest }));
        Ok(())
    }

    fn read_tree(&mut self, root: &Node, player: Side) -> Result<Checked> {
        self.player = player;
        let checked = self.tree(root).map_err(|error| {
            let moves: Vec<String> = self.path.iter().map(Move::to_string).collect();
            error.at(if moves.is_empty() { "at the start".into() } else { format!("after {}", moves.join(" ")) })
        })?;
        if root.position.game().can_repeat() && checked.longest.len() > MAX_PLIES {
            return Err(Error::new(format!("a line goes on for more than the game's {MAX_PLIES} plies")));
        }
        Ok(checked)
    }

    fn tree(&mut self, node: &Node) -> Result<Checked> {
        if let Some(outcome) = node.position.outcome() {
            if outcome != Outcome::Win(self.player) && !(outcome == Outcome::Draw && self.may_draw) {
                return Err(Error::new(format!("the game is over, and the result is {outcome}")));
            }
            return Ok(Checked { zone: node.stones.as_ref().map(Stones::finished), longest: Vec::new() });
        }
        let is_own_turn = node.position.side_to_move() == self.player;
        match self.text.word()? {
            word if is_own_turn && let Some(name) = word.strip_prefix('@') => {
                let (number, symmetry) = name.split_once('/').unwrap_or((name, "0"));
                let symmetry = symmetry.parse().map_err(|_| Error::new(format!("{} is no lemma", quoted(word))))?;
                let number = lemma_number(number)?;
                self.use_lemma(node, number, symmetry)
            }
            word if is_own_turn => {
                let chosen = Move::parse(node.position.game(), word)?;
                self.positions += 1;
                let mut checked = self.follow(node, chosen, node.position.after(chosen)?)?;
                if let Some(zone) = &mut checked.zone {
                    zone.points = zone.points | Points::bit(point_of(node, chosen));
                }
                Ok(checked)
            }
            "(" => self.replies(node),
            "[" if self.may_draw
                && let Some(stones) = &node.stones =>
            {
                self.pairing(node, stones)
            }
            word => Err(Error::new(format!("expected '(' and the replies of {}, not {}", !self.player, quoted(word)))),
        }
    }

    /// Checks the tree after a move.
    fn follow(&mut self, node: &Node, played: Move, position: Position) -> Result<Checked> {
        if self.path.len() == MAX_TREE_PLIES {
            self.path.truncate(10);
            return Err(Error::new(format!("a line goes on for more than {MAX_TREE_PLIES} plies")));
        }
        let is_own = node.position.side_to_move() == self.player;
        let stones = node.stones.as_ref().map(|stones| stones.after(point_of(node, played), is_own));
        self.path.push(played);
        let mut checked = self.tree(&Node { position, stones })?;
        self.path.pop();
        checked.longest.push(played);
        Ok(checked)
    }

    /// Every legal reply must have a branch of its own, or be harmless to the strategy of another.
    fn replies(&mut self, node: &Node) -> Result<Checked> {
        let game = node.position.game();
        let mut unanswered = match &node.stones {
            Some(stones) => stones.empty(),
            None => set_of(node.position.legal_moves().into_iter().map(|legal| point_of(node, legal))),
        };
        let mut zone = node.stones.as_ref().map(|stones| stones.unloaded(Points::EMPTY));
        let mut longest = Vec::new();
        loop {
            let (reply, position) = match self.text.word()? {
                ")" => break,
                "pass" if node.stones.is_some() => (Move::PASS, passed(&node.position)),
                word => {
                    let reply = Move::parse(game, word)?;
                    (reply, node.position.after(reply)?)
                }
            };
            let branch = self.follow(node, reply, position)?;
            unanswered = unanswered & !Points::bit(point_of(node, reply));
            if let (Some(windows), Some(zone), Some(branch)) = (self.windows, &mut zone, &branch.zone) {
                let spared = unanswered & branch.harmless(windows);
                zone.add_branch(windows, branch, spared);
                unanswered = unanswered & !spared;
            }
            if branch.longest.len() >= longest.len() {
                longest = branch.longest;
            }
        }
        match unanswered.cells().next().and_then(|point| game.move_of(point as usize)) {
            Some(reply) => Err(Error::new(format!("the proof has no answer to {reply}"))),
            None => Ok(Checked { zone, longest }),
        }
    }

    /// The pairs must be empty and apart, and every window that is not dead must hold one.
    fn pairing(&mut self, node: &Node, stones: &Stones) -> Result<Checked> {
        let game = node.position.game();
        let mut points = Vec::new();
        let mut used = Points::EMPTY;
        while let word = self.text.word()?
            && word != "]"
        {
            let point = point_of(node, node.position.parse_move(word)?);
            if used.has(point) {
                return Err(Error::new(format!("the pairing has {word} twice")));
            }
            used.toggle(point);
            points.push(point);
        }
        if points.len() % 2 == 1 {
            return Err(Error::new("the pairing's last point has no partner"));
        }
        let has_pair = |window: Points| points.chunks(2).any(|pair| window.has(pair[0]) && window.has(pair[1]));
        if let Some((window, _)) = stones.live_windows().find(|&(window, _)| !has_pair(window)) {
            let names: Vec<_> = window.cells().flat_map(|point| game.move_of(point as usize)).collect();
            return Err(Error::new(format!("the pairing has no pair in the line {names:?}")));
        }
        Ok(Checked { zone: Some(stones.unloaded(used)), longest: Vec::new() })
    }

    /// A lemma serves in its own position, and in any other that its zone admits.
    fn use_lemma(&self, node: &Node, number: u32, symmetry: usize) -> Result<Checked> {
        let lemma = self.lemmas.get(&number).ok_or_else(|| Error::new(format!("there is no lemma {number} yet")))?;
        let image;
        let lemma = if symmetry == 0 {
            lemma
        } else {
            image = lemma.mapped(self.windows, symmetry)?;
            &image
        };
        let longest = lemma.longest.clone();
        if lemma.position == node.position {
            return Ok(Checked { zone: lemma.zoned.as_ref().map(|zoned| zoned.zone.clone()), longest });
        }
        let zoned = lemma.zoned.as_ref().filter(|_| lemma.position.side_to_move() == self.player);
        match node.stones.as_ref().zip(zoned).and_then(|(stones, zoned)| stones.apply(zoned)) {
            Some(zone) => Ok(Checked { zone: Some(zone), longest }),
            None => Err(Error::new(format!("lemma {number} does not hold in this position"))),
        }
    }
}

impl Lemma {
    fn mapped(&self, windows: Option<&Windows>, number: usize) -> Result<Self> {
        let game = self.position.game();
        let symmetry = game.symmetries().nth(number - 1);
        let symmetry = symmetry.ok_or_else(|| Error::new(format!("{game} has no symmetry {number}")))?;
        Ok(Self {
            position: self.position.mapped(symmetry),
            zoned: self.zoned.as_ref().zip(windows).map(|(zoned, windows)| zoned.mapped(windows, number)),
            longest: self.longest.iter().map(|played| played.mapped(game, symmetry)).collect(),
        })
    }
}

fn point_of(node: &Node, played: Move) -> Point {
    node.position.game().action_of(played) as Point
}

fn lemma_number(word: &str) -> Result<u32> {
    let number = word.parse().ok().filter(|&number| number < MAX_LEMMAS);
    number.ok_or_else(|| Error::new(format!("a lemma's number must be below {MAX_LEMMAS}, not {}", quoted(word))))
}
