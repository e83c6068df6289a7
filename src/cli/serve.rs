//! `tickbook serve`

use std::net::TcpListener;
use std::path::PathBuf;

use anyhow::Result;

use super::Holds;
use super::options::{DEFAULT_DIR, require_folder};
use super::print::{self, Format, Report};
use crate::serve::{Voice, http, serve};

/// Preview the lessons, and update the page on every save
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  tickbook serve --open\n  tickbook serve courses --host 0.0.0.0 --port 8080"
)]
pub struct Serve {
    /// One course, or a folder of courses
    #[arg(default_value = DEFAULT_DIR)]
    dir: PathBuf,
    #[command(flatten)]
    listening: Listening,
    /// Look for changes five times a second, where the file system does not report them
    #[arg(long)]
    poll: bool,
}

/// Where a server listens.
#[derive(clap::Args)]
pub struct Listening {
    /// [default: the first free one from 3000]
    #[arg(long, short)]
    port: Option<u16>,
    /// The address to listen on; 0.0.0.0 lets other machines in
    #[arg(long, default_value = "127.0.0.1")]
    host: String,
    /// Open the site in the browser
    #[arg(long)]
    open: bool,
}

impl Listening {
    /// Takes the port, and gives what announces the server once it is ready.
    pub fn bind(&self) -> Result<(TcpListener, impl FnOnce() + use<>)> {
        // Many systems start a process with 256 or 1,024 file descriptors. Each connection takes one, and macOS lets a
        // process watch only a twelfth as many folders. A small server works without more.
        let _ = rlimit::increase_nofile_limit(2 * crate::relay::CONNECTIONS as u64);
        let listener = http::bind(&self.host, self.port)?;
        let (url, opens) = (http::url(&listener)?, self.open);
        // Some systems keep their interfaces secret, and the server works there too.
        let others = http::network_urls(&listener).unwrap_or_default();
        let ready = move || {
            print::out(&format!("Serving at {url}\n"));
            others.iter().for_each(|(url, name)| print::out(&format!("Others open {url} ({name})\n")));
            if let Some(Err(error)) = opens.then(|| open::that_detached(&url)) {
                print::fatal(&anyhow::Error::new(error).context("cannot open a browser"));
            }
        };
        Ok((listener, ready))
    }
}

impl Serve {
    pub fn run(self) -> Result<Holds> {
        require_folder(&self.dir)?;
        let (listener, ready) = self.listening.bind()?;
        let checked = |findings| Report::new(findings, Vec::new()).print(Format::Human);
        let voice = Voice { describe: |error| print::render(error, false), ready: Box::new(ready), checked };
        serve(&self.dir, listener, self.poll, voice)?;
        Ok(true)
    }
}
