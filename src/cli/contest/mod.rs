//! `tickbook contest`

mod play;
mod report;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, mpsc};
use std::time::{Duration, Instant};

use anyhow::Result;

use self::play::Play;
use self::report::{announce, print_table};
use super::Holds;
use super::print::{self, Progress};
use super::serve::Listening;
use crate::contest::{Folder, Pages, Ranker, Standings, Upload, name_of, read_bot, routes};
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

/// A problem that comes back within this time is taken to be the same one, and is not printed again.
const SAME_PROBLEM: Duration = Duration::from_secs(60);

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
        /// The entry's name, which stays taken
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
    let pages = Arc::new(Pages::new(folder.clone(), true)?);
    let routes = routes(pages.clone(), bell, complain);
    let (listener, ready) = listening.bind()?;
    let server = std::thread::spawn(|| http::run(listener, routes));
    ready();
    while !server.is_finished() {
        let ranked = ranker.rank_next(&|| pages.set_stalled(false)).inspect_err(complain);
        pages.set_stalled(ranked.is_err());
        match ranked {
            Ok(Some(arrival)) => announce(&arrival),
            Ok(None) | Err(_) => _ = rung.recv_timeout(LOOK_AGAIN),
        }
    }
    Ok(server.join().expect("the server does not panic")?)
}

/// Tells the organiser what to mend while the server stays up. The ranker and every visitor meet it again and again.
fn complain(error: &anyhow::Error) {
    static LAST_MET: Mutex<BTreeMap<String, Instant>> = Mutex::new(BTreeMap::new());
    let before = LAST_MET.lock().unwrap().insert(format!("{error:#}"), Instant::now());
    if before.is_none_or(|before| before.elapsed() > SAME_PROBLEM) {
        print::fatal(error);
    }
}

fn publish(dir: &Path, out: &Path) -> Result<()> {
    let pages = Pages::new(Arc::new(Folder::open(dir)?), false)?;
    let output = OutputFolder::open(out, &dunce::canonicalize(dir)?)?;
    let files = pages.files()?;
    output.write(&files)?;
    print::status("Published", &format!("{} in `{}`", print::count(files.len(), "file"), out.display()));
    Ok(())
}
