//! The lines of JSON between tickbook and a worker. `site/engines/node.ts` speaks them too.

use serde::{Deserialize, Serialize};

use super::job::{Budget, Duel, Engine, Resource};

/// A line to a worker. Its sender borrows the job and the code, and the worker owns them.
#[derive(Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Request<Job, Code> {
    /// Answered with an `Outcome`.
    Run { engine: Engine, job: Job, limits: Budget },
    /// Answered with what each script prints, if both engines plainly agree on it. The limits are for each.
    Batch { scripts: Vec<Code>, limits: Budget },
    /// Answered with the game's record. If it is traced, the worker names each player in an `Ask` before its move.
    Duel { duel: Duel<Code>, is_traced: bool },
}

/// A line from a worker. After `Ask` it waits for the reference's reply; after the last three it is not used again.
#[derive(Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Reply<Answer = ()> {
    Ask {
        call: String,
        args: String,
    },
    Done(Answer),
    /// Done, but it now holds so much memory that the next program would be blamed for it.
    Bloated(Answer),
    Exceeded(Resource),
    Crashed(String),
}
