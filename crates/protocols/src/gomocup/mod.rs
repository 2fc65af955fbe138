//! The engine's side of the Gomocup protocol, for Piskvork, c-gomoku-cli and their like, with Yixin-Board's additions.

mod brain;
mod stones;
mod swap2;
mod terms;
mod yixin;

use std::io::{self, BufRead, Write};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;

use inarow_core::error::{Error, Result};
use inarow_core::rules::MAX_POSITION_BYTES;
use inarow_core::text::Lines;
use inarow_platform::{Settings, Stop};

use self::brain::{Answer, Brain};
use crate::{SEARCH_STACK_BYTES, write_line};

/// Answers a host until `END` or the end of the input. The brain has a thread of its own, so `END` is always heard.
pub fn serve_gomocup(
    player: &str,
    settings: Settings,
    input: impl BufRead,
    output: impl Write + Send,
) -> io::Result<()> {
    let end = Stop::new();
    let brain = Brain::new(player, settings, &end).map_err(io::Error::other)?;
    let (sender, commands) = channel();
    thread::scope(|scope| {
        let answering = thread::Builder::new()
            .stack_size(SEARCH_STACK_BYTES)
            .spawn_scoped(scope, move || answer_commands(brain, commands, output))?;
        let read = read_commands(input, sender, &end);
        let answered = answering.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        answered.and(read)
    })
}

/// A line, with the signal that ends any search that it starts.
type Command = (Result<String>, Stop);

/// Sends on each line in capitals. A script that ends with no `END` still gets all its answers.
fn read_commands(input: impl BufRead, commands: Sender<Command>, end: &Stop) -> io::Result<()> {
    let mut stop = Stop::new();
    for line in Lines::new(input, MAX_POSITION_BYTES) {
        let line = line.inspect_err(|_| [end, &stop].into_iter().for_each(Stop::request))?;
        let command = line.map(|line| line.trim().to_ascii_uppercase()).map_err(Error::new);
        if command.as_deref() == Ok("END") {
            [end, &stop].into_iter().for_each(Stop::request);
            break;
        }
        if command.as_deref() == Ok("YXSTOP") {
            std::mem::take(&mut stop).request();
        }
        if commands.send((command, stop.clone())).is_err() {
            break;
        }
    }
    Ok(())
}

fn answer_commands(mut brain: Brain, commands: Receiver<Command>, mut output: impl Write) -> io::Result<()> {
    for (command, stop) in commands {
        // If a remark cannot be written, nor can the answer.
        let mut remark = |text| drop(write_line(&mut output, text));
        match command.and_then(|command| brain.obey(&command, stop, &mut remark)) {
            Ok(Answer::Silence) => {}
            Ok(Answer::Say(text)) => write_line(&mut output, text)?,
            Ok(Answer::Ended) => break,
            Err(error) => write_line(&mut output, format_args!("ERROR {error}"))?,
        }
    }
    Ok(())
}
