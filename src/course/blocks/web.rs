//! `html run`, `html exercise` and `js run dom`: the parts that make a block a web program.

use super::Block;
use super::fenced::{Fenced, caption, check_marks};
use crate::compile::{ACTIONS, CSS, HTML, MAIN};
use crate::course::imports::rebased;
use crate::course::info::{Info, Role};
use crate::course::program::Parts;
use crate::course::project::Reader;
use crate::course::web::PageParts;
use crate::course::{Code, Companion, Fence, Program};
use crate::diagnostic::Diagnostic;

/// What the page calls the part that is in a block's language.
pub fn file_of(info: &Info) -> &'static str {
    [HTML, CSS].into_iter().find(|name| info.language == *name).unwrap_or(MAIN)
}

/// Gives the parts of a new block a page, if it is a web program.
pub fn begin(info: &Info, parts: &mut Parts) {
    if info.is_web() {
        let code = std::mem::take(&mut parts.code);
        (parts.page, parts.language) = (Some(PageParts::default()), "js".into());
        put(info, code, parts);
    }
}

/// Puts code in the place of the part that is in its language. False if there was no such part.
pub fn put(info: &Info, code: Code, parts: &mut Parts) -> bool {
    match (file_of(info), &mut parts.page) {
        (HTML, Some(page)) => page.html.replace(code).is_some(),
        (CSS, Some(page)) => page.css.replace(code).is_some(),
        (MAIN, page) => {
            parts.code = code;
            if parts.language != "ts" {
                parts.language.clone_from(&info.language);
            }
            page.as_mut().is_none_or(|page| std::mem::replace(&mut page.has_script, true))
        }
        _ => false,
    }
}

impl Block {
    /// Takes in a part or the actions, and compiles the program again.
    pub(super) fn add_part(
        &mut self,
        Fenced { fence, info, file, .. }: &Fenced,
        parts: &mut Parts,
        reader: &mut Reader,
    ) -> Result<(), Diagnostic> {
        let Some(page) = &mut parts.page else {
            let error = fence.span.error(format!("`{}` belongs to a web program", info.name()));
            return Err(error
                .related(&self.program.fence.span, "but this is the nearest program above it")
                .hint("start the program with `html run`, or write `js run dom`"));
        };
        let is_second = match info.role {
            Role::Actions => {
                page.actions.replace(Companion::compile_as(ACTIONS, info, fence)?.module).is_some()
            }
            _ => {
                check_marks(info, fence)?;
                self.tabs.push((file_of(info), caption(info)));
                let home = file.as_ref().and_then(|file| file.parent()).unwrap_or(&reader.folder);
                let is_script = file_of(info) == MAIN;
                let code = match is_script {
                    true => rebased(&fence.code, info.dialect(), home, &parts.folder),
                    false => fence.code.clone(),
                };
                put(info, code, parts)
            }
        };
        if is_second {
            return Err(second(info, fence));
        }
        let Program { fence: first, conditions, input, .. } = self.program.clone();
        self.program = Program::compile(&first, parts, conditions, reader)?;
        (self.program.input, self.program.last) = (input, Some(fence.clone()));
        Ok(())
    }
}

fn second(info: &Info, fence: &Fence) -> Diagnostic {
    let what = if info.role == Role::Actions { "its actions" } else { "a part in this language" };
    fence.span.error(format!("this program has {what} already")).hint("join the two blocks")
}
