//! `js exercise`

use super::Reading;
use crate::course::companion::fill;
use crate::course::info::Role;
use crate::course::program::Parts;
use crate::course::{Companion, Program};
use crate::diagnostic::{Diagnostic, Span};

/// A starter for the learner to complete. One that is not broken has both of these.
#[derive(Default)]
pub struct Exercise {
    /// It has the starter's setup.
    pub solution: Option<Program>,
    pub tests: Option<Companion>,
}

impl Exercise {
    pub(super) fn take(&mut self, reading: &mut Reading) -> Result<bool, Diagnostic> {
        let Reading { info, fence, parts, .. } = *reading;
        match info.role {
            Role::Tests => {
                fill(&mut self.tests, Companion::compile(info, fence)?, info.role, |it| &it.fence)?
            }
            Role::Solution => {
                let (code, language) =
                    (fence.code.clone(), if parts.language == "ts" { "ts" } else { &info.language }.into());
                let parts = Parts { role: info.role, language, code, ..parts.clone() };
                let solution =
                    Program::compile(fence, &parts, reading.program.conditions.clone(), reading.reader)?;
                fill(&mut self.solution, solution, info.role, |it| &it.fence)?
            }
            Role::Input => self
                .solution
                .iter_mut()
                .chain([&mut *reading.program])
                .try_for_each(|it| it.take_input(fence))?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    pub(super) fn check_whole(&self, at: &Span) -> Result<(), Diagnostic> {
        let missing = match (&self.solution, &self.tests) {
            (Some(_), Some(_)) => return Ok(()),
            (None, _) => "js solution",
            (_, None) => "js tests",
        };
        let error = at.error(format!("this exercise has no `{missing}` block in its step"));
        Err(error.hint(
            "an exercise is followed by its `js solution` and its `js tests`, under the same `##` heading",
        ))
    }
}
