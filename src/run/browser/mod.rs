//! The backend for web programs: Chrome, Chromium or Edge, if one is installed.
//!
//! This file is tickbook's end. A child process, the `driver`, starts the browser and passes each job to the page that
//! `site/engines/browser/` makes. So the browser has a child's limits, and ends as any child does.

mod driver;

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;
use std::sync::{Mutex, OnceLock};

use chromiumoxide::detection::{DetectionOptions, default_executable};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::pool::Pool;
use super::{Halt, Job, Outcome, Part, Standing, Trouble};
use crate::process::{Allowance, Process, guard_command};
pub use driver::serve_browser;

/// The hidden command that makes tickbook drive a browser.
pub const BROWSER_COMMAND: &str = "__browser";

/// Names the browser, or turns it off with `none`.
pub const BROWSER_VARIABLE: &str = "TICKBOOK_BROWSER";

const START: Allowance = Allowance::new(120.0, 4096.0);

/// What the browser itself may use beside a program, which it runs up to four times.
const OVERHEAD: Allowance = Allowance::new(3.0, 512.0);

/// A line to the driver, which hands it to the page.
#[derive(Serialize, TS)]
pub struct BrowserRequest<'a> {
    /// A web program, or else a widget to mount.
    job: &'a Job,
    /// Whether one run will do, with no others to find what its output depends on.
    is_once: bool,
    /// Its packages' units and its files, apart from those that the page has already.
    units: BTreeMap<&'a str, &'a str>,
}

/// What the page answers.
#[derive(Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum BrowserReply {
    Flooded,
    /// Unless the program's part is steady, it has `…` for what depends on the device.
    #[serde(untagged)]
    Done {
        parts: Vec<Part>,
        is_steady: bool,
    },
}

/// What the user asks for with [`BROWSER_VARIABLE`].
pub enum BrowserChoice {
    Any,
    Off,
    Named(PathBuf),
}

#[derive(Default)]
pub struct Browser {
    found: OnceLock<Result<Installed, String>>,
    /// Jobs take turns, so that all the browser's work is one job's.
    running: Mutex<Running>,
}

struct Installed {
    program: PathBuf,
    /// Changes when the program does.
    stamp: String,
}

#[derive(Default)]
struct Running {
    /// None until it has started, and again once a job has ended it.
    driver: Option<Pool>,
    /// The digest of each unit that its page has.
    units: HashSet<u128>,
    /// Why it did not start. It is not tried again.
    refusal: Option<String>,
}

impl BrowserChoice {
    pub fn read() -> Result<Self, String> {
        match std::env::var(BROWSER_VARIABLE).unwrap_or_default().trim() {
            "" => Ok(Self::Any),
            "none" => Ok(Self::Off),
            name => which::which(name).map(Self::Named).map_err(|_| {
                format!("{BROWSER_VARIABLE} is `{name}`, which is no program; name a browser, or `none`")
            }),
        }
    }
}

impl Browser {
    /// What a result that it gave is kept under. None if there is no browser. This starts none.
    pub fn stamp(&self) -> Option<&str> {
        self.installed().ok().map(|installed| &*installed.stamp)
    }

    /// False once it has been found not to start.
    pub fn is_usable(&self) -> bool {
        self.installed().is_ok() && self.running.lock().unwrap().refusal.is_none()
    }

    pub fn run(&self, job: &Job) -> Result<(Outcome, Standing), Trouble> {
        self.submit(job, false)
    }

    /// For a job of which nothing is promised.
    pub fn run_once(&self, job: &Job) -> Result<Outcome, Trouble> {
        Ok(self.submit(job, true)?.0)
    }

    fn submit(&self, job: &Job, is_once: bool) -> Result<(Outcome, Standing), Trouble> {
        let program = &self.installed().map_err(|reason| Trouble::NoBrowser(reason.clone()))?.program;
        let mut running = self.running.lock().unwrap();
        let driver = running.driver.take().map_or_else(|| running.start(program), Ok)?;
        let units = job.artifact.units().filter(|(_, digest, _)| running.units.insert(*digest));
        let request =
            BrowserRequest { job, is_once, units: units.map(|(id, _, content)| (id, content)).collect() };
        let allowance = Allowance {
            // A browser is never quite idle.
            busy_ms: 1000,
            ..Allowance::new(job.budget.seconds + OVERHEAD.seconds, job.budget.memory_mb + OVERHEAD.memory_mb)
        };
        let gone = || Err(std::io::ErrorKind::BrokenPipe.into());
        let reply = driver.submit(gone, &request, allowance, &|_| String::new()).map_err(Trouble::Halted)?;
        running.driver = Some(driver).filter(Pool::has_idle);
        match reply {
            BrowserReply::Flooded => Err(Trouble::Halted(Halt::Flooded)),
            BrowserReply::Done { parts, is_steady } => {
                Ok((Outcome { parts, ..Outcome::default() }, Standing::in_browser(is_steady)))
            }
        }
    }

    fn installed(&self) -> Result<&Installed, &String> {
        let find = || {
            let program = match BrowserChoice::read()? {
                BrowserChoice::Off => Err(format!("{BROWSER_VARIABLE} is `none`")),
                BrowserChoice::Any => which::which("google-chrome")
                    .or_else(|_| default_executable(DetectionOptions::default()))
                    .map(|path| if path.is_dir() { path.join("chrome") } else { path })
                    .map_err(|_| "none is installed".into()),
                BrowserChoice::Named(program) => Ok(program),
            }?;
            let file = program.metadata().map_err(|_| "none is installed")?;
            Ok(Installed { stamp: format!("{:?} {}", file.modified().ok(), file.len()), program })
        };
        self.found.get_or_init(find).as_ref()
    }
}

impl Running {
    fn start(&mut self, program: &PathBuf) -> Result<Pool, Trouble> {
        let (driver, start) =
            (Pool::default(), || Process::start(guard_command(BROWSER_COMMAND)?.arg(program)));
        if self.refusal.is_none() {
            self.refusal = driver.submit::<()>(start, &(), START, &|_| String::new()).err().map(|halt| {
                let reason = if let Halt::Crashed(reason) = halt { reason } else { "it hangs".into() };
                format!("`{}` did not start: {reason}", program.display())
            });
        }
        self.units.clear();
        self.refusal.clone().map_or(Ok(driver), |reason| Err(Trouble::NoBrowser(reason)))
    }
}
