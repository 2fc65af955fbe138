//! The engine's side of the Gomocup protocol, for Piskvork, c-gomoku-cli and their like.

mod brain;
mod stones;
mod terms;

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
        let read = read_commands(input, sender, &end).inspect_err(|_| end.request());
        let answered = answering.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        answered.and(read)
    })
}

/// Sends on each line in capitals. A script that ends with no `END` still gets all its answers.
fn read_commands(input: impl BufRead, commands: Sender<Result<String>>, end: &Stop) -> io::Result<()> {
    for line in Lines::new(input, MAX_POSITION_BYTES) {
        let command = line?.map(|line| line.trim().to_ascii_uppercase()).map_err(Error::new);
        if command.as_deref() == Ok("END") {
            end.request();
            break;
        }
        if commands.send(command).is_err() {
            break;
        }
    }
    Ok(())
}

fn answer_commands(mut brain: Brain, commands: Receiver<Result<String>>, mut output: impl Write) -> io::Result<()> {
    for command in commands {
        match command.and_then(|command| brain.obey(&command)) {
            Ok(Answer::Silence) => {}
            Ok(Answer::Say(text)) => write_line(&mut output, text)?,
            Ok(Answer::Ended) => break,
            Err(error) => write_line(&mut output, format_args!("ERROR {error}"))?,
        }
    }
    Ok(())
}
