//! The command line: one file for each command, and the only code that prints.

mod build;
mod check;
mod contest;
mod init;
mod options;
mod print;
mod reference;
mod relay;
mod serve;
mod update;

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use crate::process::{GUARD_COMMAND, TASK_COMMAND};
use crate::run::duel::DUEL_COMMAND;
use crate::run::{BROWSER_COMMAND, BrowserChoice, WORKER_COMMAND};

const EXAMPLES: &str = "\
Examples:
  tickbook init demo      Start a project in demo/
  tickbook serve          Preview lessons/ while you write
  tickbook update         Fill in and refresh the outputs
  tickbook build          Check lessons/ and write the site to dist/

Exit status: 0 all holds, 1 the lessons have errors, 2 the tool could not do its job.";

/// Compiles Markdown lessons into an interactive course, and checks that what each page shows is true.
#[derive(Parser)]
#[command(name = "tickbook", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Build(build::Build),
    Check(check::Check),
    Update(update::Update),
    Serve(serve::Serve),
    Relay(relay::Relay),
    Init(init::Init),
    Reference(reference::Reference),
    Contest(contest::Contest),
    /// Print the completion script for a shell
    #[command(
        after_help = "Example:\n  tickbook completions bash > ~/.local/share/bash-completion/completions/tickbook"
    )]
    Completions {
        shell: clap_complete::Shell,
    },
}

/// Whether the lessons hold. A command that could not find out gives an error instead.
type Holds = bool;

pub fn main() -> ExitCode {
    // These are for tickbook's own children. They are kept from clap so that they stay out of completions.
    let args: Vec<String> = std::env::args_os().skip(1).map(|arg| arg.to_string_lossy().into()).collect();
    let result = match args.split_first() {
        Some((first, _)) if first == WORKER_COMMAND => crate::run::serve_jobs(),
        Some((first, _)) if first == DUEL_COMMAND => crate::run::duel::serve_duels(),
        Some((first, _)) if first == TASK_COMMAND => crate::process::serve_task(),
        Some((first, [program])) if first == BROWSER_COMMAND => {
            crate::run::serve_browser(program).map(|()| true)
        }
        Some((first, command)) if first == GUARD_COMMAND => {
            crate::process::guard(command).map(|()| true).map_err(anyhow::Error::msg)
        }
        _ => with_usual_stack(|| run(Cli::parse().command)),
    };
    match result {
        Ok(holds) => ExitCode::from(u8::from(!holds)),
        Err(error) => {
            print::fatal(&error);
            ExitCode::from(2)
        }
    }
}

/// Gives `work` the 8 MB of stack that a main thread has on Linux and macOS. On Windows it has 1 MB.
fn with_usual_stack(work: fn() -> Result<Holds>) -> Result<Holds> {
    if !cfg!(windows) {
        return work();
    }
    let thread = std::thread::Builder::new().stack_size(8 << 20).spawn(work)?;
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

fn run(command: Command) -> Result<Holds> {
    if matches!(command, Command::Build(_) | Command::Check(_) | Command::Update(_) | Command::Serve(_)) {
        // A misspelt browser must not pass for none, which would leave web programs to the lock.
        BrowserChoice::read().map_err(anyhow::Error::msg)?;
    }
    match command {
        Command::Build(build) => build.run(),
        Command::Check(check) => check.run(),
        Command::Update(update) => update.run(),
        Command::Serve(serve) => serve.run(),
        Command::Relay(relay) => relay.run(),
        Command::Init(init) => init.run(),
        Command::Reference(reference) => reference.run(),
        Command::Contest(contest) => contest.run(),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "tickbook", &mut script);
            print::out(&String::from_utf8(script)?);
            Ok(true)
        }
    }
}
