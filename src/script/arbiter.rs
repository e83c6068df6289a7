//! Decides which result stands: the one on which boa and the witness agree, else Node's.

use std::time::{Duration, Instant};

use serde_json::Value;

use super::job::{Budget, Engine, Halt, Job, Outcome, Role};
use super::pool::{Ask, Runner};
use super::protocol::Request;

/// A program that takes the witness longer gains little from a used realm.
const SMALL: Duration = Duration::from_millis(10);

/// An outcome that can be relied on.
pub struct Settled {
    pub outcome: Outcome,
    pub by_node: bool,
    /// Whether it rests on something that the standard leaves to the engine.
    pub engine_defined: bool,
}

/// Why a job has no outcome.
pub enum Trouble {
    Halted(Halt),
    /// The embedded engines cannot settle it, and there is no Node.
    Undecided {
        doubts: Vec<String>,
        boa: Box<Result<Outcome, Halt>>,
        witness: Box<Result<Outcome, Halt>>,
    },
}

impl Runner {
    /// Runs the code of jobs that are lone scripts, and gives what each printed where the engines plainly agree. That is
    /// far sooner than `settle`, which has the last word on the others.
    pub fn agree_on_all(&self, scripts: Vec<&str>, limits: Budget) -> Vec<Option<String>> {
        self.submit(&Request::Batch { scripts, limits }, &mut |_, _| String::new()).unwrap_or_default()
    }

    pub fn settle(&self, job: &Job, limits: Budget, ask: Ask) -> Result<Settled, Trouble> {
        let mut run = |engine, limits| self.run(engine, job, limits, ask);
        let started = Instant::now();
        // The witness is the faster engine, so what it cannot do within the limits is not tried again.
        let mut witness = run(Engine::Witness(1), limits);
        if let Err(Halt::Exceeded(resource)) = witness {
            return Err(Trouble::Halted(Halt::Exceeded(resource)));
        }
        // What other programs left in a used realm can cause any trouble at all, so only plain agreement counts there.
        let used = (job.is_tidy() && started.elapsed() < SMALL)
            .then(|| run(Engine::UsedBoa, Budget { seconds: limits.seconds.min(1.0), ..limits }))
            .filter(|boa| agree(job, &witness, boa) && boa.iter().all(|boa| boa.ending.doubts.is_empty()));
        let boa = used.unwrap_or_else(|| run(Engine::Boa, limits));
        let mut doubts: Vec<_> =
            witness.iter().chain(&boa).flat_map(|outcome| outcome.ending.doubts.clone()).collect();
        if witness.as_ref().is_ok_and(|outcome| outcome.ending.inexact)
            && !agree(job, &witness, &run(Engine::Witness(-1), limits))
        {
            doubts.push("the last digits of `Math` functions or `**`".into());
        }
        doubts.sort();
        doubts.dedup();

        // boa cannot report a stack overflow. The block fails either way, and the witness can say where.
        let fails_anyway =
            matches!((&witness, &boa), (Ok(outcome), Err(Halt::Crashed(_))) if is_unexpected(job, outcome));
        let stands = agree(job, &witness, &boa) || fails_anyway && self.node().is_none();
        if let (true, true, Ok(outcome)) = (stands, doubts.is_empty(), &mut witness) {
            return Ok(Settled { outcome: std::mem::take(outcome), by_node: false, engine_defined: false });
        }
        if self.node().is_none() {
            return Err(Trouble::Undecided { doubts, boa: boa.into(), witness: witness.into() });
        }

        let node = run(Engine::Node, limits);
        let engine_defined = !doubts.is_empty() || !agree(job, &witness, &node);
        let mut outcome = node.map_err(Trouble::Halted)?;
        // Node cannot tell where a syntax error is, or where something other than an error was thrown.
        let witnessed = witness.ok().and_then(|witness| witness.ending.failure);
        if let Some((failure, witnessed)) = outcome.ending.failure.as_mut().zip(witnessed) {
            failure.frames.extend(witnessed.frames);
        }
        Ok(Settled { outcome, by_node: true, engine_defined })
    }
}

fn is_unexpected(job: &Job, outcome: &Outcome) -> bool {
    outcome.ending.failure.is_some() && (!job.throws || job.companion.is_some())
}

fn agree(job: &Job, a: &Result<Outcome, Halt>, b: &Result<Outcome, Halt>) -> bool {
    let (Ok(a), Ok(b)) = (a, b) else { return false };
    if is_unexpected(job, a) && is_unexpected(job, b) {
        return true;
    }
    let last_line = |outcome: &Outcome| outcome.ending.failure.as_ref().map(|failure| failure.text.clone());
    let same_result = match job.companion.as_ref().map(|companion| companion.role) {
        // Engines word the reason for a failed test in their own ways.
        Some(Role::Tests) => statuses(&a.ending.result).eq(statuses(&b.ending.result)),
        _ => a.ending.result == b.ending.result,
    };
    a.output == b.output && last_line(a) == last_line(b) && same_result
}

fn statuses(tests: &Value) -> impl Iterator<Item = (&Value, &Value)> {
    tests.as_array().into_iter().flatten().map(|test| (&test["name"], &test["status"]))
}
