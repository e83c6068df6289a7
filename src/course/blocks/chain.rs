//! `continue`: which program a program goes on from.

use super::{Block, Kind};
use crate::course::info::{Info, Role};
use crate::diagnostic::{Diagnostic, Span};

/// The `run` programs and `ts check` blocks of a lesson so far.
#[derive(Default)]
pub struct Chain {
    /// Each one's index among the blocks, and its name.
    programs: Vec<(usize, Option<String>)>,
}

impl Chain {
    /// Adds the program that will be the next of `blocks`, and gives the index of the one that it goes on from.
    pub fn add(
        &mut self,
        info: &Info,
        span: &Span,
        blocks: &[Block],
        by_default: bool,
    ) -> Result<Option<usize>, Diagnostic> {
        if !matches!(info.role, Role::Run | Role::Check) || info.is_web() {
            return Ok(None);
        }
        let (before, name) = (self.predecessor(info, span, blocks, by_default), info.text("name"));
        let first = name.and_then(|name| self.find(name));
        self.programs.push((blocks.len(), name.map(str::to_owned)));
        first.map_or(before, |first| {
            let error = span.error(format!("there are two programs named `{}`", name.unwrap_or_default()));
            Err(error.related(&blocks[first].program.fence.span, "the first"))
        })
    }

    fn predecessor(
        &self,
        info: &Info,
        span: &Span,
        blocks: &[Block],
        by_default: bool,
    ) -> Result<Option<usize>, Diagnostic> {
        // What is only checked leaves no state for a program that runs.
        let fits = |index: &usize| info.role == Role::Check || matches!(blocks[*index].kind, Kind::Run(_));
        let mut above = self.programs.iter().rev().map(|(index, _)| *index).filter(fits);
        match (info.has("continue"), info.text("continue")) {
            (true, _) if info.has("fresh") => {
                Err(span.error("a program cannot have both `continue` and `fresh`"))
            }
            (true, Some(name)) => self.find(name).filter(fits).map(Some).ok_or_else(|| {
                let error = span.error(format!("no `run` program above this one is named `{name}`"));
                let names = self.programs.iter().filter_map(|(_, name)| name.as_deref());
                error.hint(format!("add `name={name}` to the one that it goes on from")).suggest(name, names)
            }),
            (true, None) => above.next().map(Some).ok_or_else(|| {
                span.error("there is no `run` program above this one to go on from")
                    .hint("take `continue` away")
            }),
            _ => Ok(above
                .find(|&index| !blocks[index].program.conditions.throws)
                .filter(|_| by_default && !info.has("fresh"))),
        }
    }

    fn find(&self, name: &str) -> Option<usize> {
        self.programs.iter().find(|(_, known)| known.as_deref() == Some(name)).map(|(index, _)| *index)
    }
}
