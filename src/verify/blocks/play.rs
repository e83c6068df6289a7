//! `js play`: the game is played without a screen.

use super::{Answer, Check, Checker, Findings, Verdict};
use crate::compile::{MAIN, Module};
use crate::course::Block;
use crate::run::{Job, Probe, ProbeKind};

pub struct Play;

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
        let program = &block.program;
        let artifact = program.artifact.imported_by(format!("import * as game from \"{MAIN}\";"), &[]);
        let probe = Probe::new(ProbeKind::Play, &Module::generated("probe", "return game.default".into()));
        let job = Job { artifact, probes: vec![probe], ..checker.unshown_job(program) };
        findings.keep(
            checker.remember(("play", &job), |trial| trial.complete(&job, &program.fence.span).map(drop)),
        )?;
        super::judge_companions(checker, block, answers, findings)
    }
}
