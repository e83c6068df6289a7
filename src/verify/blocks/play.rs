//! `js play`: the game is played without a screen.

use super::{Answer, Check, Checker, Findings, Verdict};
use crate::compile::{MAIN, Module};
use crate::course::{Block, Play, Program};
use crate::diagnostic::Diagnostic;
use crate::run::{Job, Probe, ProbeKind};
use crate::verify::explain::Blame;

impl Check for Play {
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
        findings.keep(play(checker, &block.program))?;
        for edit in &self.versions.edits {
            findings.summary.edits += 1;
            findings.keep(play(checker, &edit.program));
        }
        super::judge_companions(checker, block, answers, findings)
    }
}

fn play(checker: &Checker, program: &Program) -> Result<(), Diagnostic> {
    let artifact = program.artifact.imported_by(format!("import * as game from \"{MAIN}\";"), &[]);
    let probe = Probe::new(ProbeKind::Play, &Module::generated("probe", "return game.default".into()));
    let job = Job { artifact, probes: vec![probe], throws: false, ..checker.unshown_job(program) };
    let (at, throws) = (&program.fence.span, program.conditions.throws);
    checker.remember(("play", &job, throws), |trial| {
        if !throws {
            return trial.complete(&job, at).map(drop);
        }
        let part = trial.run_once(&job, at)?.map_err(|halt| Blame::last(&job, at).halt(&halt))?;
        let error = || at.error("this edit says `throws`, but the game plays without an error");
        part.failure.map(drop).ok_or_else(|| error().hint("take `throws` away"))
    })
}
