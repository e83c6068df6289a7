//! `tickbook contest`

use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use anyhow::Result;

use super::Holds;
use super::contest_play::Play;
use super::contest_print::{announce, print_table};
use super::print::{self, Progress};
use super::serve::Listening;
use crate::contest::{Folder, Pages, Ranker, Standings, Upload, read_bot, routes};
use crate::disk::OutputFolder;
use crate::serve::http;

const EXAMPLES: &str = "\
Examples:
  tickbook contest play mine.js yours.js     Play two bots against each other
  tickbook contest serve --host 0.0.0.0      Run a contest for a class
  tickbook contest submit mine.js --author Ada
  tickbook contest rank";

/// How often the server looks for entries that another process has submitted.
const LOOK_AGAIN: Duration = Duration::from_secs(1);

/// Play Web Worker bots, and run a contest with a Top 30
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Contest {
    #[command(subcommand)]
    command: Command,
    /// The contest folder
    #[arg(long, global = true, default_value = "contest")]
    dir: PathBuf,
}

#[derive(clap::Subcommand)]
enum Command {
    Play(Play),
    /// Add a challenger to the contest folder
    Submit {
        /// The bot's file
        bot: PathBuf,
        /// Who wrote it
        #[arg(long)]
        author: String,
        /// Up to 25 of A-Z, a-z, 0-9, _ and - [default: the file's name]
        #[arg(long)]
        name: Option<String>,
    },
    /// Play the waiting challengers and save the Top 30
    Rank,
    /// Serve the Game, Upload and Top 30 pages, and rank uploads as they come
    Serve(Listening),
    /// Write the Game and Top 30 pages as a static site
    Publish {
        /// Where the site goes
        #[arg(long, short, default_value = "contest-site")]
        out: PathBuf,
    },
    /// Take an entry out of the contest
    Remove {
        name: String,
    },
}

impl Contest {
    pub fn run(self) -> Result<Holds> {
        let dir = &self.dir;
        match self.command {
            Command::Play(play) => play.run(dir),
            Command::Submit { bot, author, name } => {
                submit(dir, &bot, &name.unwrap_or_else(|| name_of(&bot)), &author)
            }
            Command::Rank => rank(&Folder::open(dir)?),
            Command::Serve(listening) => serve(dir, &listening),
            Command::Publish { out } => publish(dir, &out),
            Command::Remove { name } => {
                Folder::open(dir)?.remove(&name).map(|()| print::status("Removed", &name))
            }
        }
        .map(|()| true)
    }
}

/// What a bot is called after its file.
pub fn name_of(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().into()
}

fn submit(dir: &Path, bot: &Path, name: &str, author: &str) -> Result<()> {
    let code = read_bot(bot)?;
    let upload = Upload::new(name, author, code.as_bytes())?;
    let place = Folder::open_or_start(dir)?.submit(upload)?;
    print::status("Submitted", &format!("{name}, number {place} in the queue"));
    Ok(())
}

fn rank(folder: &Folder) -> Result<()> {
    let ranker = Ranker::new(folder)?;
    let progress = Progress::new(Standings::current(folder)?.games_left(), "games");
    while let Some(arrival) = ranker.rank_next(&|| progress.step())? {
        progress.pause(|| announce(&arrival));
    }
    drop(progress);
    print_table(&Standings::current(folder)?.table());
    Ok(())
}

fn serve(dir: &Path, listening: &Listening) -> Result<()> {
    let folder = Arc::new(Folder::open_or_start(dir)?);
    let ranker = Ranker::new(&folder)?;
    let (bell, rung) = mpsc::channel();
    let routes = routes(folder.clone(), bell)?;
    let (listener, ready) = listening.bind()?;
    // Some systems keep their interfaces secret, and the server works there too.
    let urls = http::network_urls(&listener).unwrap_or_default();
    let server = std::thread::spawn(|| http::run(listener, routes));
    ready();
    urls.iter().for_each(|url| print::out(&format!("Others open {url}\n")));
    let mut last_problem = String::new();
    while !server.is_finished() {
        match ranker.rank_next(&|| ()) {
            Ok(Some(arrival)) => {
                announce(&arrival);
                continue;
            }
            Ok(None) => last_problem.clear(),
            // The organiser can mend the folder while the server stays up.
            Err(error) if error.to_string() != last_problem => {
                print::fatal(&error);
                last_problem = error.to_string();
            }
            Err(_) => {}
        }
        let _ = rung.recv_timeout(LOOK_AGAIN);
    }
    Ok(server.join().expect("the server does not panic")?)
}

fn publish(dir: &Path, out: &Path) -> Result<()> {
    let files = Pages::new(Arc::new(Folder::open(dir)?), false)?.files()?;
    OutputFolder::open(out, &dunce::canonicalize(dir)?)?.write(&files)?;
    print::status("Published", &format!("{} in `{}`", print::count(files.len(), "file"), out.display()));
    Ok(())
}
