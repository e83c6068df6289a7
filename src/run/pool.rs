//! Long-lived child processes that take one request at a time, as a line of JSON.

use std::io;
use std::sync::Mutex;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Ask, Halt, Question};
use crate::process::{Allowance, Process, Silence};

/// A line from a child. After `Ask` it waits for the reference's reply.
#[derive(Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Reply<Answer = ()> {
    Ask(Question),
    Done(Answer),
    /// Done, and the child takes no more requests.
    Last(Answer),
    /// The child takes no more requests after this either.
    Halted(Halt),
}

/// The children that are idle. They start when they are first needed, and end with the pool.
#[derive(Default)]
pub struct Pool(Mutex<Vec<Process>>);

impl Drop for Pool {
    /// Told at once, the children end side by side.
    fn drop(&mut self) {
        self.0.get_mut().into_iter().flatten().for_each(Process::dismiss);
    }
}

impl Pool {
    pub fn has_idle(&self) -> bool {
        !self.0.lock().unwrap().is_empty()
    }

    /// Hands a request to an idle child, or to one from `start`, and answers its questions until it is done.
    pub fn submit<Answer: DeserializeOwned>(
        &self,
        start: impl FnOnce() -> io::Result<Process>,
        request: &impl Serialize,
        allowance: Allowance,
        ask: Ask,
    ) -> Result<Answer, Halt> {
        let idle = self.0.lock().unwrap().pop();
        let started = idle.map_or_else(start, Ok);
        let mut child = started.map_err(|error| Halt::Crashed(format!("it did not start: {error}")))?;
        let died = || Halt::Crashed("its process died, as it does when its stack overflows".into());
        let mut line = serde_json::to_string(request).expect("a request is JSON");
        child.meter.allow(allowance);
        loop {
            let reply = child.exchange(line).map_err(|silence| match silence {
                Silence::Exceeded(limit) => Halt::Exceeded(limit),
                Silence::Ended => died(),
            })?;
            match serde_json::from_str(&reply).map_err(|_| died())? {
                Reply::Ask(question) => line = ask(&question),
                Reply::Halted(halt) => return Err(halt),
                Reply::Last(answer) => return Ok(answer),
                Reply::Done(answer) => {
                    // The next program would be blamed for the memory that this one has left in use.
                    let is_bloated = child.meter.peak_mb > allowance.memory_mb / 4.0;
                    self.0.lock().unwrap().extend((!is_bloated).then_some(child));
                    return Ok(answer);
                }
            }
        }
    }
}
