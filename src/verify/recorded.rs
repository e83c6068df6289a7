//! Puts what only Node could decide in the lock, and takes it from there where Node is not installed.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Answer, Checker, lock};
use crate::compile::Module;
use crate::run::{Job, Part, Probe, Question, Ruling, Settled};

pub const NODE: &str = "node";

#[derive(Deserialize, Serialize)]
struct Decided {
    parts: Vec<Settled>,
    /// A hash of what references answered.
    replies: String,
}

impl Checker {
    /// The same answer, or the lock's if this one failed for want of Node.
    pub(super) fn with_lock(&self, mut answer: Answer) -> Answer {
        let key = || job_key(&answer.job, "");
        match answer.rulings.iter().map(Ruling::as_ref).collect::<Result<Vec<_>, _>>() {
            Ok(parts)
                if parts.iter().any(|it| it.standing.needs_node)
                    && !answer.job.has_failed(&parts[0].part) =>
            {
                let steady =
                    |it: &&Settled| Settled { part: steady(&it.part, &answer.job), standing: it.standing };
                let parts: Vec<_> = parts.iter().map(steady).collect();
                self.record(NODE, key(), &Decided { replies: self.replies_to(&parts), parts });
            }
            Err(_) if !self.has_node() => {
                let decided = self.stand_in(&key(), |it: &Decided| {
                    !it.parts.is_empty() && it.replies == self.replies_to(&it.parts)
                });
                decided.into_iter().for_each(|it| answer.rulings = it.parts.into_iter().map(Ok).collect());
            }
            _ => {}
        }
        answer
    }

    fn replies_to(&self, parts: &[Settled]) -> String {
        let reply = |Question { call, args }: &Question| self.references.ask(call, args).ok();
        let replies: Vec<_> = parts.iter().flat_map(|it| &it.part.questions).map(reply).collect();
        if replies.is_empty() { String::new() } else { lock::key(&replies) }
    }
}

/// The key of a job. `variant` tells apart runs of it that hear different things from references.
pub fn job_key(job: &Job, variant: &str) -> String {
    let module = |module: &Module| json!([module.path, module.source.text, module.lines.is_empty()]);
    let probes = |probes: &[Probe]| {
        Value::from_iter(probes.iter().map(|it| json!([it.kind, module(&it.module), it.input])))
    };
    let modules = Value::from_iter(job.artifact.all_modules().map(|it| module(it)));
    let packages = Value::from_iter(job.artifact.packages.iter().map(|it| &*it.digest));
    let earlier =
        Value::from_iter(job.earlier.iter().map(|it| json!([it.chance, it.throws, it.varies, it.input])));
    let files = job.artifact.data.as_ref().map(|data| &data.files);
    let terms = json!([job.chance, job.throws, job.varies, job.input, job.shift]);
    lock::key(&json!([modules, packages, files, probes(&job.probes), terms, earlier, variant]))
}

/// A part without what changes from run to run or with the version of Node, and is never compared.
pub fn steady(part: &Part, job: &Job) -> Part {
    let mut part = part.clone();
    if job.varies {
        part.output.clear();
    }
    if let Some(failure) = &mut part.failure {
        failure.frames.clear();
        failure.detail = if failure.detail == failure.text {
            failure.text.clone()
        } else {
            format!("{}: …", failure.text)
        };
    }
    part
}
