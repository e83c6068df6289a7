//! Puzzles are graded by their output, so there must be one, and a wrong answer must change it.

use super::task::Task;
use super::text::printed_text;
use super::trial::Trial;
use super::{Checker, Output};
use crate::course::{Program, Puzzle};
use crate::diagnostic::Diagnostic;

pub fn check(checker: &Checker, program: &Program, output: &Output) -> Result<(), Diagnostic> {
    let Some(puzzle) = &program.puzzle else { return Ok(()) };
    let span = &program.fence.span;
    if output.text.trim().is_empty() {
        return Err(span.error("this puzzle is graded by its output, and it prints nothing"));
    }
    let task = Task::of(program, checker.limits());
    let code = &program.bundle.code.text;
    let is_caught = |trial: &mut Trial, answer: String| {
        let attempt = task.clone().with_answer(&program.bundle, &answer);
        trial
            .experiment(&attempt, &mut |_, _| String::new())
            .is_none_or(|outcome| printed_text(&outcome) != output.text)
    };
    match puzzle {
        Puzzle::Predict => Ok(()),
        Puzzle::Order => checker.remember(&task, ("order", code), |trial| {
            let lines: Vec<_> = code.split_inclusive('\n').collect();
            let rotations = (1..lines.len()).map(|cut| [&lines[cut..], &lines[..cut]].concat().concat());
            let mut shuffles = [lines.iter().rev().copied().collect()].into_iter().chain(rotations);
            let error = || span.error("the order of these lines makes no difference to the output");
            shuffles.any(|answer| is_caught(trial, answer)).then_some(()).ok_or_else(error)
        }),
        Puzzle::Blanks { gaps, decoys } => checker.remember(&task, ("blanks", code, gaps, decoys), |trial| {
            let bank: Vec<&str> =
                gaps.iter().map(|gap| &code[gap.clone()]).chain(decoys.iter().map(String::as_str)).collect();
            for gap in gaps {
                let word = &code[gap.clone()];
                let mut others = bank.iter().filter(|other| **other != word);
                if !others
                    .any(|other| is_caught(trial, [&code[..gap.start], other, &code[gap.end..]].concat()))
                {
                    let line = program.bundle.code.origin_of(gap.start).unwrap_or_else(|| span.clone());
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
