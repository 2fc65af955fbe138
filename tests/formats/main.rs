//! Reading games as other people and programs write them.

mod columns;
mod documents;
#[cfg(feature = "cli")]
mod explorer;
mod lists;
mod pictures;
#[cfg(feature = "cli")]
mod program;
mod records;
mod robustness;
#[cfg(feature = "cli")]
mod samples;

use inarow_core::formats::{self, Transcript, Wanted};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

/// Where `4453` leads.
const AFTER_4453: &str = "7/7/7/7/3o3/2oxx2 x";

struct Dice(Xoshiro256PlusPlus);

impl Dice {
    fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}

fn sample(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn game(name: &str) -> Wanted {
    Wanted { game: Some(name.parse().unwrap()), ..Wanted::default() }
}

fn number(number: usize) -> Wanted {
    Wanted { number: Some(number), ..Wanted::default() }
}

fn on_screen(name: &str) -> Wanted {
    Wanted { current: Some(name.parse().unwrap()), ..Wanted::default() }
}

const ANY: Wanted = Wanted { game: None, current: None, number: None, columns_from: None };

#[track_caller]
fn read(text: &str, wanted: Wanted) -> Transcript {
    formats::read(text, wanted).unwrap_or_else(|error| panic!("{error}, in:\n{text}"))
}

/// The game and its main line, then each remark; or the error.
fn told(text: &str, wanted: Wanted) -> String {
    match formats::read(text, wanted) {
        Ok(read) => {
            let remarks: String = read.remarks.iter().map(|remark| format!(" ({remark})")).collect();
            format!("{}: {}{remarks}", read.start.game(), read.main_line())
        }
        Err(error) => format!("error: {error}"),
    }
}

#[track_caller]
fn assert_told(cases: &[(&str, Wanted, &str)]) {
    let wrong = cases.iter().map(|&(text, wanted, expected)| (text, expected, told(text, wanted)));
    let wrong = wrong.filter(|(_, expected, found)| found != expected);
    let wrong: Vec<_> =
        wrong.map(|(text, expected, found)| format!("{text}\n  expected {expected}\n  found    {found}")).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
