//! Puzzles are graded by their output, so there must be one, and a wrong answer must change it.

use crate::course::{Program, Puzzle};
use crate::diagnostic::Diagnostic;
use crate::run::{Job, Settled};
use crate::verify::Checker;
use crate::verify::text::printed_text;
use crate::verify::trial::Trial;

pub fn check(
    checker: &Checker,
    puzzle: &Puzzle,
    program: &Program,
    right: &Settled,
) -> Result<(), Diagnostic> {
    let (span, output) = (&program.fence.span, printed_text(&right.part));
    if output.trim().is_empty() {
        return Err(span.error("this puzzle is graded by its output, and it prints nothing"));
    }
    let (job, code) = (checker.job(program), &program.code.text);
    let is_caught = |trial: &Trial, answer: String| {
        let attempt = Job { artifact: program.with_code(&answer), ..job.clone() };
        trial
            .experiment(&attempt, right.standing, "", &|_| String::new())
            .is_none_or(|part| printed_text(&part) != output)
    };
    match puzzle {
        Puzzle::Predict => Ok(()),
        Puzzle::Order => checker.remember(("order", &job, code), |trial| {
            let lines: Vec<_> = code.split_inclusive('\n').collect();
            let rotations = (1..lines.len()).map(|cut| [&lines[cut..], &lines[..cut]].concat().concat());
            let mut shuffles = [lines.iter().rev().copied().collect()].into_iter().chain(rotations);
            let error = || span.error("the order of these lines makes no difference to the output");
            shuffles.any(|answer| is_caught(trial, answer)).then_some(()).ok_or_else(error)
        }),
        Puzzle::Blanks { gaps, decoys } => checker.remember(("blanks", &job, code, gaps, decoys), |trial| {
            let bank: Vec<&str> =
                gaps.iter().map(|gap| &code[gap.clone()]).chain(decoys.iter().map(String::as_str)).collect();
            for gap in gaps {
                let word = &code[gap.clone()];
                let mut others = bank.iter().filter(|other| **other != word);
                if !others
                    .any(|other| is_caught(trial, [&code[..gap.start], other, &code[gap.end..]].concat()))
                {
                    let line = program.code.origin_of(gap.start).unwrap_or_else(|| span.clone());
                    let error = line
                        .error(format!("every word in the bank gives the same output in place of `{word}`"));
                    return Err(
                        error.hint("print something that depends on this gap, or add a decoy that is wrong")
                    );
                }
            }
            Ok(())
        }),
    }
}
