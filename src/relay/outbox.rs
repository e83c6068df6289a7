//! What waits to be sent to one member. It is bounded in bytes, and putting something in never waits.

use std::sync::Arc;

use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::limits::OUTBOX_BYTES;

/// What a frame takes besides its text, so that empty ones fill an outbox too.
const OVERHEAD: usize = 64;

/// A frame, which keeps its space in the outbox until it is dropped.
type Letter = (String, OwnedSemaphorePermit);

/// The room's end. Dropping it ends the connection, once that has sent what is left.
pub struct Outbox {
    letters: UnboundedSender<Letter>,
    space: Arc<Semaphore>,
}

/// The connection's end.
pub struct Outgoing {
    letters: UnboundedReceiver<Letter>,
    space: Arc<Semaphore>,
}

pub fn outbox() -> (Outbox, Outgoing) {
    let ((sender, receiver), space) = (mpsc::unbounded_channel(), Arc::new(Semaphore::new(OUTBOX_BYTES)));
    (Outbox { letters: sender, space: space.clone() }, Outgoing { letters: receiver, space })
}

impl Outbox {
    /// Says whether there was space for the frame.
    pub fn put(&self, frame: String) -> bool {
        let space = self.space.clone().try_acquire_many_owned((frame.len() + OVERHEAD) as u32);
        space.is_ok_and(|space| self.letters.send((frame, space)).is_ok())
    }

    pub fn leads_to(&self, outgoing: &Outgoing) -> bool {
        Arc::ptr_eq(&self.space, &outgoing.space)
    }
}

impl Outgoing {
    /// Waits for a frame, and gives all that are waiting by then. None once the room has dropped its end.
    pub async fn take(&mut self) -> Option<impl Iterator<Item = String> + use<>> {
        let mut letters = Vec::new();
        self.letters.recv_many(&mut letters, usize::MAX).await;
        (!letters.is_empty()).then(|| letters.into_iter().map(|(frame, _)| frame))
    }

    /// The frames that are waiting now.
    #[cfg(test)]
    pub fn drain(&mut self) -> Vec<String> {
        std::iter::from_fn(|| self.letters.try_recv().ok()).map(|(frame, _)| frame).collect()
    }
}
