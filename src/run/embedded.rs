//! The backend that needs nothing installed: boa and QuickJS, in a `worker`.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::pool::Pool;
use super::{Ask, Backend, Bend, Budget, Halt, Job, Outcome, Part, WORKER_COMMAND};
use crate::compile::Module;
use crate::process::{Process, own_command};

/// A run of more of QuickJS's steps is a long computation. A step is a call or a turn of a loop.
pub const LONG_STEPS: u64 = 60_000;

#[derive(Default)]
pub struct Embedded(Pool);

/// An embedded engine, with the point at which it gives up.
#[derive(Clone, Copy, Deserialize, Serialize)]
pub enum Engine {
    Boa { max_depth: usize },
    QuickJs { watch: Option<Bend>, max_steps: Option<u64> },
}

/// What a script of a batch printed, and its trace as JSON.
pub type Printed = (String, String);

/// A line to a worker. It hands the job and the scripts to the runtime as the JSON that they are.
#[derive(Deserialize, Serialize)]
pub enum Request<Json, List> {
    /// Answered with an outcome, unless the engine gave up.
    Run { engine: Engine, job: Json },
    /// Answered with what each script prints, if both engines print the same and neither throws.
    Batch { scripts: List, output_mb: f64 },
}

impl Backend for Embedded {
    type Mode = Engine;

    fn run(&self, job: &Job, engine: Engine, ask: Ask) -> Result<Outcome, Halt> {
        self.submit::<Result<Outcome, Halt>>(&Request::Run { engine, job }, job.budget, ask)?
    }
}

impl Embedded {
    /// Runs small scripts in both engines, and spares the engines most of their set-up. The budget is for all of them.
    pub fn run_batch(&self, scripts: Vec<&Module>, budget: Budget) -> Vec<Option<Part>> {
        let request = Request::Batch { scripts, output_mb: budget.output_mb };
        let printed: Vec<Option<Printed>> =
            self.submit(&request, budget, &|_| String::new()).unwrap_or_default();
        let part = |(output, trace): Printed| {
            Some(Part { output, trace: serde_json::from_str(&trace).ok()?, ..Part::default() })
        };
        printed.into_iter().map(|printed| part(printed?)).collect()
    }

    fn submit<Answer: DeserializeOwned>(
        &self,
        request: &Request<&Job, Vec<&Module>>,
        budget: Budget,
        ask: Ask,
    ) -> Result<Answer, Halt> {
        let start = || {
            let mut worker = Process::start(own_command(WORKER_COMMAND)?.env("TZ", "UTC"))?;
            worker.meter.expect_no_descendants();
            Ok(worker)
        };
        self.0.submit(start, request, budget.allowance(), ask)
    }
}
