//! The opening rules of five in a row. Each is a table of steps, after which play is as usual.

use std::str::FromStr;

use crate::error::{Error, quoted};
use crate::rules::{Game, Side};

/// A named table of steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OpeningRule {
    pub name: &'static str,
    pub(super) steps: &'static [Step],
}

/// One thing that must be done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Step {
    /// It falls to whoever holds this colour at the time, whatever the colour of a stone that it puts.
    pub holder: Side,
    pub task: StepTask,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum StepTask {
    Place(Zone),
    /// To swap or stay, and go on with the next step.
    Choose,
    /// The same, or to extend, and go on with these steps instead.
    ChooseOr(&'static [Step]),
    /// To name a number of fifth moves, of at most this.
    Declare(usize),
    /// To offer so many fifth moves, or with `None` as many as were declared.
    Offer(Option<usize>),
    /// To keep one of them.
    Keep,
}

/// Where a stone may go. A square is given by its side, and lies about the centre of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zone {
    Anywhere,
    Inside(usize),
    Outside(usize),
}

const fn black(task: StepTask) -> Step {
    Step { holder: Side::X, task }
}

const fn white(task: StepTask) -> Step {
    Step { holder: Side::O, task }
}

/// Yamaguchi's rule sets no limit. This one leaves room for offers that do not clash, however symmetrical the stones.
const MOST_FIFTH_MOVES: usize = 20;

impl OpeningRule {
    /// Every rule.
    #[rustfmt::skip]
    pub const ALL: &[Self] = {
        use StepTask::{Choose, ChooseOr, Declare, Keep, Offer, Place};
        use Zone::{Anywhere, Inside, Outside};

        const TWO_MORE_STONES: &[Step] = &[white(Place(Anywhere)), white(Place(Anywhere)), black(Choose)];
        const TEN_OFFERS: &[Step] = &[black(Offer(Some(10))), white(Keep)];
        &[
            Self { name: "pro", steps: &[
                black(Place(Inside(1))), white(Place(Anywhere)), black(Place(Outside(5))),
            ] },
            Self { name: "swap2", steps: &[
                black(Place(Anywhere)), black(Place(Anywhere)), black(Place(Anywhere)),
                white(ChooseOr(TWO_MORE_STONES)),
            ] },
            Self { name: "rif", steps: &[
                black(Place(Inside(1))), black(Place(Inside(3))), black(Place(Inside(5))),
                white(Choose),
                white(Place(Anywhere)),
                black(Offer(Some(2))), white(Keep),
            ] },
            Self { name: "yamaguchi", steps: &[
                black(Place(Inside(1))), black(Place(Inside(3))), black(Place(Inside(5))),
                black(Declare(MOST_FIFTH_MOVES)), white(Choose),
                white(Place(Anywhere)),
                black(Offer(None)), white(Keep),
            ] },
            Self { name: "soosorv", steps: &[
                black(Place(Inside(1))), black(Place(Inside(3))), black(Place(Inside(5))),
                white(Choose),
                white(Place(Anywhere)), white(Declare(8)), black(Choose),
                black(Offer(None)), white(Keep),
            ] },
            Self { name: "taraguchi", steps: &[
                black(Place(Inside(1))), white(Choose),
                white(Place(Inside(3))), black(Choose),
                black(Place(Inside(5))), white(Choose),
                white(Place(Inside(7))), black(ChooseOr(TEN_OFFERS)),
                black(Place(Inside(9))), white(Choose),
            ] },
        ]
    };

    /// Whether it confines a stone to a square about the centre, or keeps one out of it.
    pub(super) fn needs_centre(self) -> bool {
        self.steps.iter().any(|step| matches!(step.task, StepTask::Place(Zone::Inside(_) | Zone::Outside(_))))
    }

    /// What it is played with, unless another game is named: renju if it has offers, and otherwise exact five.
    pub fn usual_game(self) -> Game {
        let has_offers = |steps: &[Step]| steps.iter().any(|step| matches!(step.task, StepTask::Offer(_)));
        let may_offer = |step: &Step| matches!(step.task, StepTask::ChooseOr(steps) if has_offers(steps));
        let name = if has_offers(self.steps) || self.steps.iter().any(may_offer) { "renju" } else { "gomoku-exact" };
        name.parse().expect("it is a game")
    }

    /// The rule of this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|rule| rule.name.eq_ignore_ascii_case(name))
    }
}

impl FromStr for OpeningRule {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::named(name.trim()).ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|rule| rule.name).collect();
            Error::new(format!("there is no opening rule {}: choose from {}", quoted(name), names.join(", ")))
        })
    }
}
