//! Code that runs after a program and sees its names: hidden blocks, and the expressions of values in prose.

use std::sync::Arc;

use super::info::{Info, Role};
use super::{Code, Fence, ProseValue};
use crate::compile::{Compiled, Form, Language, Module};
use crate::diagnostic::Diagnostic;

/// The path of every companion's module. No import can have it, since imports have an extension.
const PATH: &str = "companion";

/// A block that runs after its program.
pub struct Companion {
    pub fence: Fence,
    pub module: Arc<Module>,
}

/// A value in prose, with the code that computes it.
pub struct ValueClaim {
    pub prose: ProseValue,
    pub module: Arc<Module>,
}

impl Companion {
    pub(super) fn compile(info: &Info, fence: &Fence) -> Result<Self, Diagnostic> {
        Self::compile_as(PATH, info, fence)
    }

    pub(super) fn compile_as(path: &str, info: &Info, fence: &Fence) -> Result<Self, Diagnostic> {
        let module =
            compile(path, fence.code.clone(), info.dialect(), &format!("a `{}` block", info.role.name()))?;
        Ok(Self { fence: fence.clone(), module })
    }
}

impl ValueClaim {
    pub(super) fn compile(prose: ProseValue) -> Result<Self, Diagnostic> {
        // The value comes back in an array, so that a promise is not awaited by accident.
        let mut code = prose.expression.clone();
        code.text = format!("return [({})]", code.text);
        Ok(Self { module: compile(PATH, code, Language::JavaScript, "a value in prose")?, prose })
    }
}

fn compile(path: &str, code: Code, language: Language, what: &str) -> Result<Arc<Module>, Diagnostic> {
    let code = Compiled::new(code, Form { language, ..Form::default() });
    let syntax = &code.syntax;
    let import = syntax.requests.first().map(|request| request.literal.start).or(syntax.computed_import);
    if let Some(span) = import.and_then(|offset| code.origin_of(offset)) {
        return Err(span.error(format!("{what} cannot import")).hint(
            "it sees the program's top-level names: put `use=path/to/file.js` on the program, or import the file there",
        ));
    }
    match syntax.error.as_ref().and_then(|(offset, message)| Some((code.origin_of(*offset)?, message))) {
        Some((span, message)) => Err(span.error(format!("SyntaxError in {what}: {message}"))),
        None => Ok(Module::new(path.into(), code, Vec::new())),
    }
}

/// Fills a slot that takes one block of this role.
pub fn fill<T>(slot: &mut Option<T>, new: T, role: Role, fence: fn(&T) -> &Fence) -> Result<(), Diagnostic> {
    let second = fence(&new).span.error(format!("this is a second `{}` block", role.name()));
    slot.replace(new).map_or(Ok(()), |first| Err(second.related(&fence(&first).span, "the first")))
}
