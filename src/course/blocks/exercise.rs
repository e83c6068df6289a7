//! `js exercise`

use super::{Becomes, Reading, web};
use crate::compile::calls;
use crate::course::companion::fill;
use crate::course::info::Role;
use crate::course::program::Parts;
use crate::course::{Companion, Conditions, Fence, Program};
use crate::diagnostic::{Diagnostic, Span};

/// A starter for the learner to complete. Unless its block is broken, it has a solution, and tests or an output.
#[derive(Default)]
pub struct Exercise {
    /// It has the starter's setup.
    pub solution: Option<Box<Program>>,
    /// The blocks that it is made of, each with the name of the file that it replaces.
    pub solved: Vec<(&'static str, Fence)>,
    /// What it was compiled from. Another part of it, or a wrong answer, starts from these.
    parts: Option<Box<Parts>>,
    pub tests: Option<Companion>,
    /// What an answer must print.
    pub output: Option<Fence>,
    pub wrong: Vec<Wrong>,
    /// The file that its solution is.
    pub becomes: Option<Becomes>,
}

/// A `js wrong` block: a likely wrong answer.
pub struct Wrong {
    pub program: Program,
    /// What a learner is told whose answer fails in the same way.
    pub title: String,
}

impl Exercise {
    /// The code of its tests as the page runs it, which reports each call into the answer.
    pub fn watched_tests(&self) -> String {
        let watch = |(tests, solution): (&Companion, &Program)| {
            calls::watch(&tests.module.code, &solution.code.text, solution.form().language)
        };
        self.tests.as_ref().zip(self.solution.as_deref()).map(watch).unwrap_or_default()
    }

    pub(super) fn take(&mut self, reading: &mut Reading) -> Result<bool, Diagnostic> {
        let Reading { info, fence, .. } = *reading;
        match info.role {
            Role::Exercise => self.take_file(reading)?,
            Role::Solution if let Some(Becomes { written, .. }) = &self.becomes => {
                let error = fence.span.error(format!("`{written}` is the solution of this exercise already"));
                return Err(error.hint("take this block away, or take `becomes=` off the exercise"));
            }
            Role::Tests => {
                fill(&mut self.tests, Companion::compile(info, fence)?, info.role, |it| &it.fence)?
            }
            Role::Output => fill(&mut self.output, fence.clone(), info.role, |fence| fence)?,
            Role::Solution => {
                let file = web::file_of(info);
                let mut first =
                    self.solved.iter().find(|(other, _)| *other == file).map(|(_, it)| it.clone());
                fill(&mut first, fence.clone(), info.role, |fence| fence)?;
                self.solved.push((file, fence.clone()));
                let (solution, parts) = self.compile_answer(reading)?;
                reading.program.take_imports_if_unreadable(&solution);
                (self.solution, self.parts) = (Some(Box::new(solution)), Some(Box::new(parts)));
            }
            Role::Wrong => {
                let untitled = || {
                    let error = fence.span.error("this wrong answer has no `title`");
                    error.hint("add `title=\"…\"`, with what to tell a learner who makes this mistake")
                };
                let title = info.text("title").ok_or_else(untitled)?.to_owned();
                self.wrong.push(Wrong { program: self.compile_answer(reading)?.0, title });
            }
            Role::Input => self
                .solution
                .as_deref_mut()
                .into_iter()
                .chain(self.wrong.iter_mut().map(|wrong| &mut wrong.program))
                .chain([&mut *reading.program])
                .try_for_each(|it| it.take_input(fence))?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Takes the file that `becomes=` names as the solution.
    fn take_file(&mut self, reading: &mut Reading) -> Result<(), Diagnostic> {
        let Reading { info, fence, program: starter, parts, reader, .. } = reading;
        let Some(becomes) = Becomes::read(info, fence, reader)? else { return Ok(()) };
        let parts = Parts { role: Role::Solution, code: becomes.code.clone(), ..parts.clone() };
        let conditions = Conditions { throws: false, ..starter.conditions.clone() };
        let solution = Program::compile(fence, &parts, conditions, reader)?;
        becomes.check_starter(starter, &solution)?;
        starter.take_imports(&solution);
        (self.solution, self.becomes) = (Some(Box::new(solution)), Some(becomes));
        Ok(())
    }

    pub(super) fn check_whole(&self, at: &Span) -> Result<(), Diagnostic> {
        let missing = match (&self.solution, &self.tests, &self.output) {
            (None, ..) => "js solution",
            (_, None, None) => "js tests",
            _ => return Ok(()),
        };
        let error = at.error(format!("this exercise has no `{missing}` block in its step"));
        Err(error.hint(
            "an exercise is followed by its `js solution`, and its `js tests` or `output`, under the same `##` heading",
        ))
    }

    /// The solution so far, or else the starter, with this block's code in the place of its own.
    fn compile_answer(
        &self,
        Reading { info, fence, program, parts, reader, .. }: &mut Reading,
    ) -> Result<(Program, Parts), Diagnostic> {
        let before = self.parts.as_deref().filter(|_| parts.page.is_some()).unwrap_or(parts);
        let mut parts = Parts { role: info.role, ..before.clone() };
        if !web::put(info, fence.code.clone(), &mut parts) {
            let error = fence.span.error(format!(
                "the exercise has no {} for this block to replace",
                info.language.to_uppercase()
            ));
            return Err(error
                .hint("give it such a part, which may be empty, so that the learner has a place to write"));
        }
        let conditions = Conditions { throws: info.has("throws"), ..program.conditions.clone() };
        Ok((Program::compile(fence, &parts, conditions, reader)?, parts))
    }
}
