//! Many games, each moved one step at a time by an action from outside.

use inarow_core::error::{Error, Result};
use inarow_core::rules::{Bits, Board, Game, Outcome, Position, Record, Side, with_board};
use inarow_platform::{Limits, Random};

use super::planes::{self, plane_count};
use crate::player::Player;

/// A player that answers the learner's moves.
#[derive(Debug)]
pub struct Opponent {
    /// One player serves every game.
    pub player: Player,
    /// The learner's side. With none, it is the side to move in a given start, or else is tossed for.
    pub learner: Option<Side>,
}

/// Where a step writes what it finds, game after game. It must be all zeros beforehand.
#[derive(Debug)]
pub struct Report<'a> {
    /// The board, as the learner sees it, or else the side to move.
    pub planes: &'a mut [u8],
    /// 1 for each legal action. Once a game is over any action will do, so all are marked.
    pub masks: &'a mut [u8],
    /// 1, 0 or -1 in two's complement, for the side that acted.
    pub rewards: &'a mut [u8],
    /// 1 if the game is over. Its next step begins another.
    pub ended: &'a mut [u8],
    /// Who sees the board: 0 for `x` and 1 for `o`.
    pub viewers: &'a mut [u8],
}

/// A fixed number of games.
pub struct Environment(Box<dyn Step + Send + Sync>);

impl Environment {
    /// Games whose first step begins them, each from one of the unfinished `starts` if there are any.
    pub fn new(game: Game, count: usize, starts: Vec<Record>, opponent: Option<Opponent>) -> Self {
        debug_assert!(starts.iter().all(|start| start.game() == game && start.outcome().is_none()));
        with_board!(Position::new(game), board => Self(Box::new(Games::new(*board, count, starts, opponent))))
    }

    /// Abandons every game, so that the next step begins them. With a seed, what follows repeats.
    pub fn reset(&mut self, seed: Option<u64>) {
        self.0.reset(seed);
    }

    /// Plays an action in each game. One that is illegal loses. `limits` are for the opponent's moves.
    ///
    /// A game that is marked in `idle`, which may be empty, is only reported.
    pub fn step(&mut self, actions: &[usize], idle: &[u8], limits: &Limits, report: Report) -> Result<()> {
        self.0.step(actions, idle, limits, report)
    }
}

trait Step {
    fn reset(&mut self, seed: Option<u64>);
    fn step(&mut self, actions: &[usize], idle: &[u8], limits: &Limits, report: Report) -> Result<()>;
}

/// What is the same in every game.
struct Layout<B: Board> {
    game: Game,
    start: B,
    /// The bits that each action may stand for.
    targets: Vec<B::Bits>,
    /// What each bit stands for.
    cells: Vec<CellIndices>,
}

#[derive(Clone, Copy)]
struct CellIndices {
    action: usize,
    /// In reading order.
    place: usize,
}

struct Slot<B> {
    board: B,
    outcome: Option<Outcome>,
    learner: Option<Side>,
    /// Kept only for an opponent, or for a referee that must see repetitions.
    record: Option<Box<Record>>,
}

struct Games<B: Board> {
    layout: Layout<B>,
    starts: Vec<Record>,
    slots: Vec<Slot<B>>,
    /// Each game's stones in reading order, as `x` sees them.
    stones: Vec<[u8; 2]>,
    opponent: Option<Opponent>,
    random: Random,
}

impl<B: Board> Games<B> {
    fn new(start: B, count: usize, starts: Vec<Record>, opponent: Option<Opponent>) -> Self {
        let grid = start.grid();
        let game = start.grid().game;
        let mut layout = Layout { game, start, targets: vec![B::Bits::EMPTY; game.action_count()], cells: Vec::new() };
        for cell in 0..B::Bits::CAPACITY {
            let action = game.action_of(grid.move_at(cell));
            let place = if grid.cells.has(cell) { game.index_of(grid.place(cell)) } else { 0 };
            layout.cells.push(CellIndices { action, place });
            if let Some(target) = layout.targets.get_mut(action) {
                *target = *target | B::Bits::bit(cell);
            }
        }
        let slot = |_| Slot { board: start, outcome: Some(Outcome::Draw), learner: None, record: None };
        let stones = vec![[0; 2]; count * game.cells()];
        Self { layout, starts, slots: (0..count).map(slot).collect(), stones, opponent, random: Random::new(0) }
    }
}

impl<B: Board> Step for Games<B> {
    fn reset(&mut self, seed: Option<u64>) {
        self.slots.iter_mut().for_each(|slot| slot.outcome = Some(Outcome::Draw));
        if let Some(seed) = seed {
            self.random = Random::new(seed);
            self.opponent.iter_mut().for_each(|opponent| opponent.player.new_game(seed));
        }
    }

    fn step(&mut self, actions: &[usize], idle: &[u8], limits: &Limits, report: Report) -> Result<()> {
        let Self { layout, starts, slots, stones, opponent, random } = self;
        let game = layout.game;
        let action_count = layout.targets.len();
        if let Some(index) = actions.iter().position(|&action| action >= action_count) {
            let last = action_count - 1;
            let action = actions[index].cast_signed();
            return Err(Error::new(format!("actions[{index}] is {action}, but those of {game} are 0 to {last}")));
        }
        let views = report.planes.chunks_exact_mut(game.cells() * plane_count(game));
        let outputs = views.zip(report.masks.chunks_exact_mut(action_count));
        let games = slots.iter_mut().zip(stones.chunks_exact_mut(game.cells())).zip(actions);
        for (index, (((slot, stones), &action), (view, mask))) in games.zip(outputs).enumerate() {
            // 1. The action, or a new game.
            let actor = slot.board.side();
            let is_active = idle.get(index).is_none_or(|&is_idle| is_idle == 0);
            if is_active && slot.outcome.is_some() {
                let start = (!starts.is_empty()).then(|| &starts[random.below(starts.len())]);
                let mover = start.map(|start| start.position().side_to_move());
                let side_against =
                    |them: &Opponent| them.learner.or(mover).unwrap_or_else(|| Side::BOTH[random.below(2)]);
                slot.begin(layout, stones, start, opponent.as_ref().map(side_against));
            } else if is_active {
                slot.play(layout, stones, action)?;
            }

            // 2. The opponent's turn.
            while let (Some(opponent), Some(record), None) = (opponent.as_mut(), &slot.record, slot.outcome)
                && slot.learner != Some(slot.board.side())
            {
                let action = game.action_of(opponent.player.choose(record, limits)?.best);
                slot.play(layout, stones, action)?;
            }

            // 3. The report.
            let viewer = slot.learner.unwrap_or(slot.board.side());
            match slot.record.as_ref().filter(|_| game.has_phases()) {
                Some(record) => planes::draw(record.position(), viewer, view),
                None => planes::copy(stones, viewer, view),
            }
            report.viewers[index] = viewer as u8;
            let Some(outcome) = slot.outcome else {
                slot.board.moves().cells().for_each(|cell| mask[layout.cells[cell as usize].action] = 1);
                continue;
            };
            mask.fill(1);
            report.ended[index] = 1;
            if let Outcome::Win(winner) = outcome {
                report.rewards[index] = if winner == actor { 1 } else { (-1_i8).cast_unsigned() };
            }
        }
        Ok(())
    }
}

impl<B: Board> Slot<B> {
    fn begin(&mut self, layout: &Layout<B>, stones: &mut [[u8; 2]], start: Option<&Record>, learner: Option<Side>) {
        let keeps_record = learner.is_some() || layout.game.has_phases() || layout.game.can_repeat();
        let record = || start.cloned().unwrap_or_else(|| Record::new(Position::new(layout.game)));
        *self = Self { board: layout.start, outcome: None, learner, record: keeps_record.then(|| Box::new(record())) };
        stones.fill([0; 2]);
        if let Some(start) = start {
            self.board = *start.position().as_board().expect("a start is of this game");
            for side in Side::BOTH {
                self.board
                    .stones(side)
                    .cells()
                    .for_each(|cell| stones[layout.cells[cell as usize].place][side as usize] = 1);
            }
        }
    }

    #[inline(always)]
    fn play(&mut self, layout: &Layout<B>, stones: &mut [[u8; 2]], action: usize) -> Result<()> {
        let side = self.board.side();
        let target = self.board.moves() & layout.targets[action];
        if !target.any() {
            self.outcome = Some(Outcome::Win(!side));
            return Ok(());
        }
        let cell = target.first();
        self.board = self.board.play(cell);
        self.outcome = self.board.outcome();
        stones[layout.cells[cell as usize].place] = (1_u16 << (8 * side as u32)).to_le_bytes();
        if let Some(record) = &mut self.record {
            record.play(self.board.grid().move_at(cell))?;
            self.outcome = record.outcome();
        }
        Ok(())
    }
}
