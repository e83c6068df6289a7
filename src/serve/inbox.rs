//! Gathers bursts of file events and verdicts, so that each burst is acted on once.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

/// A save is several events. They are taken together once there has been none for this long.
const QUIET: Duration = Duration::from_millis(2);
/// An editor that empties or deletes a file before it writes gets this long to finish.
const GRACE: Duration = Duration::from_millis(100);
/// Verdicts that come in a stream are published together.
const BATCH: Duration = Duration::from_millis(50);

pub enum Message {
    Changed(Vec<PathBuf>),
    Checked,
}

pub struct Inbox(Receiver<Message>);

impl Inbox {
    pub fn new() -> (Sender<Message>, Self) {
        let (sender, messages) = mpsc::channel();
        (sender, Self(messages))
    }

    /// Waits for news, and gives the paths that changed. There are none if only verdicts came.
    pub fn gather(
        &self,
        is_checking: impl Fn() -> bool,
        looks_half_saved: impl Fn(&Path) -> bool,
    ) -> Vec<PathBuf> {
        let mut changed = Vec::new();
        let mut message = self.0.recv().ok();
        let since = Instant::now();
        while let Some(next) = message {
            if let Message::Changed(paths) = next {
                changed.extend(paths);
            }
            let patience = match changed.is_empty() {
                true if is_checking() => BATCH.saturating_sub(since.elapsed()),
                true => Duration::ZERO,
                false if since.elapsed() > GRACE => break,
                false if changed.iter().any(|path| looks_half_saved(path)) => GRACE,
                false => QUIET,
            };
            message = self.0.recv_timeout(patience).ok();
        }
        changed.sort();
        changed.dedup();
        changed
    }
}
