//! The engine's side of the Universal Game Interface.
//!
//! A `Session` reads the host's commands, a `Worker` searches on another thread, and `Replies` keeps their lines in order.

mod command;
mod options;
mod replies;
mod session;
mod worker;

use std::io::{self, BufRead, Write};
use std::sync::mpsc::channel;
use std::thread;

use inarow_engine::player::Player;

pub use self::options::UgiOptions;
use self::replies::Replies;
use self::session::Session;
use self::worker::{Chooser, Worker};
use crate::SEARCH_STACK_BYTES;

/// Speaks UGI until `quit` or the end of the input.
pub fn serve_ugi(options: UgiOptions, input: impl BufRead, output: impl Write + Send) -> io::Result<()> {
    serve_ugi_with(options, None, input, output)
}

/// Like [`serve_ugi`], but a chooser, if given, picks the moves in place of the player.
pub fn serve_ugi_with(
    options: UgiOptions,
    chooser: Option<Chooser>,
    input: impl BufRead,
    output: impl Write + Send,
) -> io::Result<()> {
    let player = Player::new(&options.player, &options.settings).map_err(io::Error::other)?;
    let replies = Replies::new(output);
    let worker = Worker { player, chooser, replies: &replies };
    let (sender, jobs) = channel();
    thread::scope(|scope| {
        let working =
            thread::Builder::new().stack_size(SEARCH_STACK_BYTES).spawn_scoped(scope, move || worker.run(jobs))?;
        let read = Session::new(options, &replies, sender, working.thread().clone()).run(input);
        let worked = working.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        worked.and(read)
    })
}
