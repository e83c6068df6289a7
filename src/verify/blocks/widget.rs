//! `js widget`: it is linked and, where there is a browser, mounted.

use super::{Answer, Check, Checker, Findings, Verdict};
use crate::compile::{MAIN, Module};
use crate::course::{Block, Program};
use crate::diagnostic::Diagnostic;
use crate::run::{Job, Trouble};
use crate::verify::explain::Blame;

pub struct Widget;

impl Check for Widget {
    fn plan(&self, checker: &Checker, block: &Block) -> Vec<Job> {
        super::plan_companions(checker, block)
    }

    fn judge(
        &self,
        checker: &Checker,
        block: &Block,
        answers: &[Answer],
        findings: &mut Findings,
    ) -> Option<Verdict> {
        let (program, at) = (&block.program, &block.program.fence.span);
        // Modules are all linked before the first one runs, and the first one here ends the run.
        let stop = Module::generated("stop", "throw 0;".into());
        let artifact = program
            .artifact
            .imported_by(format!("import \"stop\"; import {{ mount }} from \"{MAIN}\";"), &[stop]);
        let job = Job { artifact, ..checker.unshown_job(program) };
        let blame = Blame::program(&job, at);
        findings.keep(checker.remember(("widget", &job), |trial| {
            let part = trial.run_once(&job, at)?.map_err(|halt| blame.halt(&halt))?;
            match part.failure.filter(|failure| failure.text != "Uncaught 0") {
                Some(failure) if failure.detail.contains("'mount'") => {
                    Err(at.error("a widget must export `mount(element)`"))
                }
                Some(failure) => Err(blame.failure(&failure)),
                None => Ok(()),
            }
        }))?;
        findings.keep(mount(checker, program))?;
        super::judge_companions(checker, block, answers, findings)
    }
}

fn mount(checker: &Checker, program: &Program) -> Result<(), Diagnostic> {
    let Some(stamp) = checker.runner.browser.stamp() else { return Ok(()) };
    let job = Job { browser: Some(stamp.into()), ..checker.unshown_job(program) };
    let blame = Blame::program(&job, &program.fence.span);
    let mounted = checker.remember(("mount", &job), |_| match checker.runner.browser.run(&job) {
        Ok((outcome, _)) => {
            outcome.parts.iter().flat_map(|part| &part.failure).next().map_or(Ok(()), |failure| {
                Err(Some(
                    blame.failure(failure).hint("this was when the widget was mounted in a browser; mend it"),
                ))
            })
        }
        Err(Trouble::NoBrowser(_)) => Err(None),
        Err(trouble) => Err(Some(blame.trouble(&trouble))),
    });
    mounted.or_else(|error| error.map_or(Ok(()), Err))
}
