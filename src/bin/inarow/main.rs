//! The `inarow` program.

mod analyze;
mod arena;
mod batch;
mod bench;
mod board;
mod explore;
mod export;
mod gomocup;
mod host;
mod latency;
mod options;
mod output;
mod perft;
mod play;
mod review;
mod serve;
mod solve;
mod tree;
mod ugi;
mod verify;
mod window;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{CommandFactory, Parser, Subcommand};

const EXAMPLES: &str = "\
Examples:
  inarow                                    Play in the browser
  inarow play human hard                    Connect Four in the terminal
  inarow play --game trinity easy human     Trinity, moving second
  inarow analyze 4453                       The value of each column
  inarow solve < positions.txt              A proven result for each line";

/// Play, analyse and solve Connect Four, Trinity and other n-in-a-row games
#[derive(Parser)]
#[command(version, after_help = EXAMPLES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// A network for five in a row, in place of the built-in one
    #[arg(long, global = true, value_name = "FILE", display_order = 100)]
    weights: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the page and open it in the browser [default]
    Serve(serve::Serve),
    /// Host games between people, who invite each other by link
    Host(host::Host),
    /// Play in a desktop window (cargo feature `desktop`)
    Window(window::Window),
    /// Play one game in the terminal
    Play(play::Play),
    /// Show the value of each legal move, and the best line
    #[command(alias = "analyse")]
    Analyze(analyze::Analyze),
    /// Prove who wins a position, or each position on standard input
    Solve(solve::Solve),
    /// Check a proof file by the rules alone
    Verify(verify::Verify),
    /// Go through a game, and say which mistakes decided it, and why
    Review(review::Review),
    /// Show the moves that your own games and libraries have in a position
    Explore(explore::Explore),
    /// Write a record as SGF or moves, or its last position as a diagram
    Export(export::Export),
    /// Show every node of a minimax, alpha-beta or Monte Carlo search
    Tree(tree::Tree),
    #[command(flatten)]
    Arena(arena::Command),
    /// Run the engine over the Universal Game Interface
    Ugi(ugi::Ugi),
    /// Run the engine over the Gomocup protocol
    Gomocup(gomocup::Gomocup),
    /// Count the move sequences of a given length
    Perft(perft::Perft),
    /// Measure speed on a fixed workload
    Bench(bench::Bench),
    /// Print a shell's completion script
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// A stray word is most often part of a position or a bot's command that was typed without quotes.
fn with_quoting_tip(mut error: clap::Error) -> clap::Error {
    let is_word = error.get(ContextKind::InvalidArg).is_some_and(|argument| !argument.to_string().starts_with('-'));
    if error.kind() == ErrorKind::UnknownArgument && is_word {
        let tip = "put quotes around a position or a player that has spaces, as in \"f1 g1\"";
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error
}

/// Gomocup hosts know an engine by the start of its file's name, and give it no arguments.
fn arguments() -> Vec<OsString> {
    let mut arguments: Vec<_> = std::env::args_os().collect();
    if let [program] = &arguments[..]
        && let Some(name) = Path::new(program).file_stem()
        && (name.as_encoded_bytes().starts_with(b"pbrain-") || name.eq_ignore_ascii_case("engine"))
    {
        arguments.push("gomocup".into());
    }
    arguments
}

fn main() -> ExitCode {
    let cli = Cli::try_parse_from(arguments()).unwrap_or_else(|error| with_quoting_tip(error).exit());
    match run(cli) {
        Ok(status) => status,
        // Whoever read the output, such as `head`, has had enough.
        Err(error) if error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe) => ExitCode::SUCCESS,
        Err(error) => {
            let _ = writeln!(io::stderr(), "error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(cli: Cli) -> anyhow::Result<ExitCode> {
    cli.weights.map(inarow::load_weights).transpose()?;
    match cli.command.unwrap_or_else(|| Command::Serve(serve::Serve::default())) {
        Command::Serve(command) => command.run(),
        Command::Host(command) => command.run(),
        Command::Window(command) => command.run(),
        Command::Play(command) => command.run(),
        Command::Analyze(command) => command.run(),
        Command::Solve(command) => command.run(),
        Command::Verify(command) => command.run(),
        Command::Review(command) => command.run(),
        Command::Explore(command) => command.run(),
        Command::Export(command) => command.run(),
        Command::Tree(command) => command.run(),
        Command::Arena(command) => command.run(),
        Command::Ugi(command) => command.run(),
        Command::Gomocup(command) => command.run(),
        Command::Perft(command) => command.run(),
        Command::Bench(command) => command.run(),
        Command::Completions { shell } => completions(shell),
    }
}

fn completions(shell: clap_complete::Shell) -> anyhow::Result<ExitCode> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "inarow", &mut script);
    io::stdout().write_all(&script)?;
    Ok(ExitCode::SUCCESS)
}
