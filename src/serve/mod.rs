//! The live preview. `watch` notices changes, `inbox` gathers them, `session` reloads what they touch and puts it
//! in the `queue` for checking, and `preview` serves the latest snapshot and tells open pages about the next. `http` is
//! what any of tickbook's servers needs, and `built` serves a site that is on the disk.

pub mod built;
pub mod http;
mod inbox;
mod preview;
mod queue;
mod renames;
mod session;
mod watch;

use std::collections::HashMap;
use std::net::TcpListener;
use std::path::Path;
use std::sync::Arc;
use std::thread;

use anyhow::Result;

use crate::diagnostic::Diagnostic;
use crate::render::Site;
use crate::verify::Findings;
use session::Session;

/// The site as it is now.
#[derive(Default)]
struct Snapshot {
    /// None until the settings and the theme have loaded once.
    site: Option<Arc<Site>>,
    errors: Vec<Diagnostic>,
    /// Changes whenever something that pages load does, such as an image.
    assets: u64,
    /// The new address of each lesson that has been renamed.
    moved: HashMap<String, String>,
}

/// How the server tells its user things.
pub struct Voice {
    /// A diagnostic as plain text.
    pub describe: fn(&Diagnostic) -> String,
    /// Called once the first pages can be served.
    pub ready: Box<dyn FnOnce()>,
    /// Called each time that all the checks have finished.
    pub checked: fn(Findings),
}

/// Serves the lessons in `dir` until the process ends. With `poll`, files are looked at rather than reported on.
pub fn serve(dir: &Path, listener: TcpListener, poll: bool, voice: Voice) -> Result<()> {
    let (snapshots, latest) = tokio::sync::watch::channel(Arc::default());
    let session = Session::start(dir, poll, snapshots, voice.checked)?;
    (voice.ready)();
    let routes = preview::routes(latest, voice.describe);
    thread::spawn(move || http::run_with_relay(listener, routes).expect("a bound listener can be served"));
    session.run()
}
