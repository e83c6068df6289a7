//! `js run`

use super::{Puzzle, Reading, Versions, puzzle};
use crate::course::Companion;
use crate::course::companion::fill;
use crate::course::info::Role;
use crate::diagnostic::Diagnostic;

/// A program whose output is checked.
#[derive(Default)]
pub struct Run {
    pub versions: Versions,
    pub puzzle: Option<Puzzle>,
    pub reference: Option<Companion>,
}

impl Run {
    pub(super) fn take(&mut self, reading: &mut Reading) -> Result<bool, Diagnostic> {
        let (Reading { info, fence, .. }, program) = (&*reading, &*reading.program);
        match info.role {
            Role::Run => self.puzzle = puzzle::parse(info, program)?,
            Role::Reference if program.conditions.varies => {
                let error =
                    fence.span.error("`js reference` belongs to a program whose output does not vary");
                return Err(error.related(&program.fence.span, "but this is the nearest program above it"));
            }
            Role::Reference => {
                fill(&mut self.reference, Companion::compile(info, fence)?, info.role, |it| &it.fence)?
            }
            _ => return self.versions.take(reading),
        }
        Ok(true)
    }

    pub(super) fn describe(&self) -> String {
        let reference = if self.reference.is_some() { ", reference" } else { "" };
        format!("{}{reference}", self.puzzle.as_ref().map_or("run", Puzzle::name))
    }
}
