//! One check for each kind of block.

mod bot;
mod command;
mod exercise;
mod play;
mod puzzle;
mod run;
mod widget;

use super::{Answer, Checker, Findings, Verdict, companions};
use crate::course::{Block, Kind};
use crate::run::Job;

/// How a kind of block is checked.
pub trait Check: Sync {
    /// The jobs that it needs. They are settled together with those of other blocks. A kind that cannot know them
    /// beforehand, such as a bot, runs its own in `judge`.
    fn plan(&self, _: &Checker, _: &Block) -> Vec<Job> {
        Vec::new()
    }

    /// Judges their answers, and adds to `findings`. None if the block's own program does not hold, since what
    /// depends on it would only repeat its error.
    fn judge(
        &self,
        checker: &Checker,
        block: &Block,
        answers: &[Answer],
        findings: &mut Findings,
    ) -> Option<Verdict>;
}

/// `ts check`. Types are checked for all kinds at once, so nothing is left to do for this one.
struct OnlyTyped;

impl Check for OnlyTyped {
    fn judge(&self, _: &Checker, _: &Block, _: &[Answer], _: &mut Findings) -> Option<Verdict> {
        Some(Verdict::default())
    }
}

pub fn check_of(block: &Block) -> &dyn Check {
    match &block.kind {
        Kind::Run(run) => run,
        Kind::Exercise(exercise) => exercise,
        Kind::Bot(bot) => bot,
        Kind::Command(command) => command,
        Kind::Check => &OnlyTyped,
        Kind::Play(play) => play,
        Kind::Widget => &widget::Widget,
    }
}

/// For a block that draws: its program needs a run only if companions follow it.
fn plan_companions(checker: &Checker, block: &Block) -> Vec<Job> {
    let job = checker.unshown_job(&block.program).with_probes(companions::probes(block));
    if job.probes.is_empty() && block.parity.is_empty() { Vec::new() } else { vec![job] }
}

fn judge_companions(
    checker: &Checker,
    block: &Block,
    answers: &[Answer],
    findings: &mut Findings,
) -> Option<Verdict> {
    Some(
        answers.first().map(|answer| companions::judge(checker, block, answer, findings)).unwrap_or_default(),
    )
}
