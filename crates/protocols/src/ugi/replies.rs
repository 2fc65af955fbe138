//! The order of what is said to a UGI host: an answer follows the searches before it, unless they would never end.

use std::collections::VecDeque;
use std::fmt::Display;
use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::write_line;

pub(super) struct Replies<W>(Mutex<Queue<W>>);

struct Queue<W> {
    output: W,
    /// Empty, or else it begins with the search that is running.
    owed: VecDeque<Owed>,
}

enum Owed {
    Line(String),
    BestMove { awaits_stop: bool },
}

pub(super) fn complaint(error: impl Display) -> String {
    format!("info string error: {error}")
}

impl<W: Write> Replies<W> {
    pub fn new(output: W) -> Self {
        Self(Mutex::new(Queue { output, owed: VecDeque::new() }))
    }

    pub fn say_at_once(&self, line: impl Display) -> io::Result<()> {
        write_line(&mut self.lock().output, line)
    }

    pub fn say_in_turn(&self, line: String) -> io::Result<()> {
        let mut queue = self.lock();
        queue.owed.push_back(Owed::Line(line));
        queue.say_what_is_due()
    }

    /// Keeps a place for a search's move.
    pub fn begin_search(&self, is_infinite: bool) {
        self.lock().owed.push_back(Owed::BestMove { awaits_stop: is_infinite });
    }

    /// From now on every search will end, so later answers wait for them.
    pub fn stop_searches(&self) {
        for owed in &mut self.lock().owed {
            if let Owed::BestMove { awaits_stop } = owed {
                *awaits_stop = false;
            }
        }
    }

    /// Gives the earliest search's move, and the answers that waited for it.
    pub fn end_search(&self, line: impl Display) -> io::Result<()> {
        let mut queue = self.lock();
        let ended = queue.owed.pop_front();
        debug_assert!(matches!(ended, Some(Owed::BestMove { .. })));
        write_line(&mut queue.output, line)?;
        queue.say_what_is_due()
    }

    fn lock(&self) -> MutexGuard<'_, Queue<W>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<W: Write> Queue<W> {
    fn say_what_is_due(&mut self) -> io::Result<()> {
        let mut is_behind_infinite_search = false;
        let mut index = 0;
        while let Some(owed) = self.owed.get(index) {
            match owed {
                Owed::Line(line) => {
                    write_line(&mut self.output, line)?;
                    self.owed.remove(index);
                }
                Owed::BestMove { awaits_stop } if *awaits_stop || is_behind_infinite_search => {
                    is_behind_infinite_search = true;
                    index += 1;
                }
                Owed::BestMove { .. } => break,
            }
        }
        Ok(())
    }
}
