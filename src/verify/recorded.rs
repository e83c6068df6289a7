//! Puts what only Node or a browser could decide in the lock, and takes it from there where that is not installed.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Answer, Checker, lock};
use crate::compile::Module;
use crate::run::{Failure, FailureKind, Halt, Job, Part, Probe, Question, Ruling, Settled, Trouble};

pub const NODE: &str = "node";
pub const BROWSER: &str = "browser";

#[derive(Deserialize, Serialize)]
struct Decided {
    parts: Vec<Settled>,
    /// A hash of what references answered.
    replies: String,
}

impl Checker {
    /// The same answer, or the lock's if this one failed for want of Node or a browser.
    pub(super) fn with_lock(&self, mut answer: Answer) -> Answer {
        let (job, is_web) = (&answer.job, answer.job.artifact.page.is_some());
        let lacks_tool = |ruling: &Ruling| match ruling {
            Err(trouble) => matches!(trouble, Trouble::NoBrowser(_)) || !is_web && !self.has_node(),
            Ok(_) => false,
        };
        let needs_tool = is_web || answer.rulings.iter().flatten().any(|it| it.standing.needs_node);
        let has_failed = answer.rulings[0].as_ref().is_ok_and(|program| job.has_failed(&program.part));
        if answer.rulings.iter().any(lacks_tool) {
            let fits = |it: &Decided| !it.parts.is_empty() && it.replies == self.replies_to(&it.parts);
            let decided = self.stand_in(&job_key(job, ""), fits);
            decided.into_iter().for_each(|it| answer.rulings = it.parts.into_iter().map(Ok).collect());
        } else if needs_tool && !has_failed {
            let for_lock = |ruling: &Ruling| match ruling {
                Ok(it) => Some(Settled { part: steady(&it.part, job), standing: it.standing }),
                // An exercise's starter may do that on purpose.
                Err(Trouble::Halted(Halt::Exceeded(_) | Halt::Flooded)) if is_web => Some(endless()),
                Err(_) => None,
            };
            if let Some(parts) = answer.rulings.iter().map(for_lock).collect::<Option<Vec<_>>>() {
                let decided = Decided { replies: self.replies_to(&parts), parts };
                self.record(if is_web { BROWSER } else { NODE }, job_key(job, ""), &decided);
            }
        }
        answer
    }

    fn replies_to(&self, parts: &[Settled]) -> String {
        let reply = |Question { call, args }: &Question| self.references.ask(call, args).ok();
        let replies: Vec<_> = parts.iter().flat_map(|it| &it.part.questions).map(reply).collect();
        if replies.is_empty() { String::new() } else { lock::key(&replies) }
    }
}

fn endless() -> Settled {
    let text = String::from("this block never finishes");
    let failure = Failure { kind: FailureKind::Stuck, detail: text.clone(), text, frames: Vec::new() };
    Settled { part: Part { failure: Some(failure), ..Part::default() }, ..Settled::default() }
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
    let files = match &job.artifact.page {
        Some(page) => {
            json!([page.html.text, page.css.text, page.actions.as_deref().map(module), page.home, page.files])
        }
        None => json!(job.artifact.data.as_ref().map(|data| &data.files)),
    };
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
