//! What may follow any block: values in prose, a replay, and parity blocks.

use serde::Deserialize;

use super::{Answer, Checker, Findings, Verdict, parity};
use crate::compile::Artifact;
use crate::course::{Block, Conditions, ValueClaim};
use crate::diagnostic::Diagnostic;
use crate::run::{Chance, Job, Part, Probe, ProbeKind};

/// What an expression gave.
#[derive(Deserialize)]
struct Computed {
    /// As `typeof` says.
    kind: String,
    text: String,
}

/// The probes that must follow a block's program.
pub fn probes(block: &Block) -> impl Iterator<Item = Probe> {
    let replay = block.replay.iter().map(|replay| Probe::new(ProbeKind::Replay, &replay.module));
    replay.chain(block.values.iter().map(probe_of))
}

/// Judges them, once the program itself has held.
pub fn judge(checker: &Checker, block: &Block, answer: &Answer, findings: &mut Findings) -> Verdict {
    let mut verdict = Verdict::default();
    for parity in &block.parity {
        if findings.keep(parity::check(checker, &answer.job, parity)).is_none() {
            findings.withhold_fixes();
            return verdict;
        }
        findings.summary.parity_cases += parity.cases;
        verdict.parity.push((parity.game.clone(), parity.cases));
    }
    let replay = block.replay.as_ref().map(|replay| answer.probe(&replay.module, &replay.fence.span));
    verdict.replay = replay.and_then(|replay| Some(findings.keep(replay)?.part.result.clone()));
    let is_pinned = block.program.conditions.seed.is_some();
    judge_values(checker, answer, &block.values, is_pinned, findings);
    verdict
}

/// Checks values that follow no program of the author's, but this code.
pub fn check_values_after(checker: &Checker, code: String, values: &[ValueClaim], findings: &mut Findings) {
    if !values.is_empty() {
        let job = checker.job_under(&Conditions::default(), Artifact::generated(code));
        let answers = checker.answer(vec![job.with_probes(values.iter().map(probe_of))]);
        judge_values(checker, &answers[0], values, true, findings);
    }
}

fn judge_values(
    checker: &Checker,
    answer: &Answer,
    values: &[ValueClaim],
    is_pinned: bool,
    findings: &mut Findings,
) {
    findings.summary.values += values.len();
    for value in values {
        let judged = answer.probe(&value.module, &value.prose.span).and_then(|settled| {
            let was_checked = settled.standing.in_browser && answer.job.chance == Chance::Forbidden;
            if settled.part.used_chance && !is_pinned && !was_checked {
                check_steady(checker, &answer.job, value, &settled.part)?;
            }
            let Computed { kind, text } =
                Computed::deserialize(&settled.part.result).expect("the runtime gives this");
            value.prose.compare(&kind, &text)
        });
        findings.keep(judged);
    }
}

/// Without a seed of the author's, a value must not be true of the checker's seed alone.
fn check_steady(checker: &Checker, job: &Job, value: &ValueClaim, first: &Part) -> Result<(), Diagnostic> {
    let (job, span) = (job.with_probes([probe_of(value)]), &value.prose.span);
    checker.remember(("steady", &job), |trial| {
        (2..10).try_for_each(|seed| {
            let again =
                trial.settle(Job { chance: Chance::Seed(seed), shift: 1 + seed as u8 % 2, ..job.clone() });
            let error =
                || span.error("this value changes from run to run").hint("pin the program with `seed=7`");
            (again.probe(&value.module, span)?.part.result == first.result).then_some(()).ok_or_else(error)
        })
    })
}

fn probe_of(value: &ValueClaim) -> Probe {
    Probe::new(ProbeKind::Value, &value.module)
}
