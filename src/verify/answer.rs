//! A job with the rulings on it, from which a check takes what it needs or an error.

use std::sync::Arc;

use super::explain::{self, Blame};
use crate::compile::Module;
use crate::diagnostic::{Diagnostic, Span};
use crate::reference::Outage;
use crate::run::{Job, Ruling, Settled};

/// What came of a job.
pub struct Answer {
    pub job: Job,
    /// On the program, and then on each probe unless the program failed.
    pub rulings: Vec<Ruling>,
    /// Each call that a reference failed to answer.
    pub outages: Vec<(String, Outage)>,
}

impl Answer {
    /// What the program did. A failure is left in it. `at` is blamed for what has no line of its own.
    pub fn program(&self, at: &Span) -> Result<&Settled, Diagnostic> {
        self.rulings[0].as_ref().map_err(|trouble| Blame::program(&self.job, at).trouble(trouble))
    }

    /// What the probe with this code did, if it reached its end.
    pub fn probe(&self, module: &Arc<Module>, at: &Span) -> Result<&Settled, Diagnostic> {
        let blame = Blame::probe(&self.job, module, at);
        let settled = self.ruling_on(module).as_ref().map_err(|trouble| blame.trouble(trouble))?;
        let was_asked = |call: &String| settled.part.questions.iter().any(|question| question.call == *call);
        match (self.outages.iter().find(|(call, _)| was_asked(call)), &settled.part.failure) {
            (Some((_, outage)), _) => Err(explain::outage(outage, at)),
            (_, Some(failure)) => Err(blame.failure(failure)),
            _ => Ok(settled),
        }
    }

    /// The ruling on a probe or, if the program failed before it, on the program.
    pub fn ruling_on(&self, module: &Arc<Module>) -> &Ruling {
        let index = self.job.probes.iter().position(|probe| Arc::ptr_eq(&probe.module, module));
        self.rulings.get(index.expect("the check planned this probe") + 1).unwrap_or(&self.rulings[0])
    }
}
